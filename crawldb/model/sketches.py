"""What a page says, in forms that the engine compares while it crawls. Neither is stored."""

from typing import NamedTuple


class Sketch(NamedTuple):
    """Hashes of a page's title and main content, which show whether any of it is new."""

    words: bytes  # uint64: its words, and the names of the images and files that it offers
    phrases: bytes  # uint64: its runs of four words, and its numbers
    title: int  # less any numbers, so that it is the same in each version of a manual
    whole: int


class Appearance(NamedTuple):
    """A whole page, to be compared with the answer for a URL that cannot exist."""

    lines: tuple[str, ...]
    hrefs: tuple[str, ...]
    main_words: int
    main_objects: int  # links, images, form fields and the like
    has_scripts: bool
    has_app_root: bool  # an element that a script framework fills
