"""What is extracted from a page or a style sheet."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from crawldb.model.fingerprints import Appearance, Fingerprint

CLICKS = ("a", "frame", "refresh")
KINDS = (*CLICKS, "img", "script", "link", "media", "css")
REGIONS = ("head", "header", "nav", "main", "aside", "footer", "body")


class Link(NamedTuple):
    """A reference, apart from where it stands. No field holds a tab or a line end."""

    target: str
    fragment: str
    kind: str
    region: str
    rel: str
    text: str


class PageFacts(NamedTuple):
    """The links are packed in columns, so that they cross processes cheaply."""

    digest: str  # of all the rest
    values: Mapping[str, Any]  # one for each declaration in crawldb.extract.facts
    links: bytes  # a line for each `Link`, with tabs between its fields
    link_digests: bytes  # int64 for each link
    lines: bytes  # int32 for each link; 0 where unknown
    actions: bytes  # int32: for each target that only links that act lead to, one link's position
    anchors: bytes  # the ids, one per line, through `compression.shrink_text`
    anchor_keys: bytes  # int64, sorted
    # These are for the engine, and are no part of the digest.
    is_dead_end: bool = False  # no click on it leads to another page of its host
    looks_like_an_error: bool = False  # by its title or heading
    is_file: bool = False  # by its validators, so no program made it up
    fingerprint: Fingerprint | None = None  # a static file has none, since its bytes will do
    appearance: Appearance | None = None

    @property
    def link_count(self) -> int:
        return len(self.lines) // 4


def aliases(url: str, in_folder: bool) -> list[tuple[str, str]]:
    """The pairs (alias, page) that a URL is in. They are one page if they have the same content."""
    if not in_folder:
        other = index_alias(url)
        return [] if other is None else [(url, other) if url.endswith("/") else (other, url)]
    if url.endswith("/index.htm"):
        return [(url + "l", url)]
    if not url.endswith(".html"):
        return [(url, url + ".html")]
    return [(url.removesuffix(".html"), url), *[(url, url[:-1])] * url.endswith("/index.html")]


def index_alias(url: str) -> str | None:
    """`dir/index.html` for `dir/`, and the other way round."""
    if "?" in url:
        return None
    if url.endswith("/"):
        return url + "index.html"
    return url.removesuffix("index.html") if url.endswith("/index.html") else None
