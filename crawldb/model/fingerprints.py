"""What a page says, in forms that the engine compares while it crawls."""

from typing import NamedTuple


class Fingerprint(NamedTuple):
    """Of a page's title and main content. Traps, soft 404s and refusals are all judged by this.

    Each part in bytes is a set of 64-bit hashes. Dates, times and the page's own URL are in none.
    """

    key: int  # the same for pages with the same words and as many links; only this is stored
    words: bytes  # outside its links, and the names of its images
    link_words: bytes
    numbers: bytes  # and any word that has a digit in it
    hrefs: bytes  # as written
    url_words: bytes  # which were left out of the other parts
    links: int


class Appearance(NamedTuple):
    """What a visitor sees of a page, which shows whether an app has loaded."""

    lines: tuple[str, ...]
    hrefs: tuple[str, ...]
    main_words: int
    main_objects: int  # links, images, form fields and the like
    form_fields: int
    has_scripts: bool
    has_app_root: bool  # an element that a script framework fills
    says_loading: bool
