"""What a body is, and how much of it is wanted."""

import re
from collections.abc import Mapping
from functools import lru_cache

from crawldb import limits
from crawldb.model import Fault, Mode
from crawldb.web import endings

HTML, XHTML, CSS = "text/html", "application/xhtml+xml", "text/css"

_UNKNOWN_TYPES = ("unknown/unknown", "application/unknown", "*/*")
_MEDIA_TYPE = re.compile(r"\s*([\w!#$%&'*+.^`|~-]+/[\w!#$%&'*+.^`|~-]+)\s*(?:[;,]|$)", re.ASCII)
_CHARSET = re.compile(r';\s*charset="?([^";,\s]+)', re.IGNORECASE)
# MIME Sniffing Standard, "identifying a resource with an unknown MIME type".
_HTML_SIGNATURE = re.compile(
    rb"(?:\xef\xbb\xbf)?\s*<(?:!--|(?:!doctype html|html|head|script|iframe|h1|div|font|table|a"
    rb"|style|title|b|body|br|p)[ >])",
    re.IGNORECASE,
)


class UnreadableError(Exception):
    def __init__(self, reason: str, fault: Fault = Fault.LIMIT) -> None:
        self.reason, self.fault = reason, fault


def too_large(limit: int) -> UnreadableError:
    return UnreadableError(f"body over {limit // limits.MB} MB")


@lru_cache(maxsize=64)
def parse_content_type(header: str) -> tuple[str | None, str | None]:
    """The media type and the charset label, each None if not given."""
    media, charset = _MEDIA_TYPE.match(header), _CHARSET.search(header)
    media_type = media[1].lower()[:100] if media else None
    return (None if media_type in _UNKNOWN_TYPES else media_type), charset[1] if charset else None


def charset_in(headers: Mapping[str, str]) -> str | None:
    return parse_content_type(headers.get("content-type", ""))[1]


def sniff(body: bytes) -> str | None:
    return HTML if _HTML_SIGNATURE.match(body[:1445]) else None


def seems_unread(mode: Mode, url: str) -> bool:
    """Whether one of the site's URLs seems, by its ending, to have a body that is not wanted."""
    ending = endings.of(url)
    return (
        ending in endings.DOWNLOADS if mode == Mode.PAGE else mode == Mode.ASSET and ending != "css"
    )


def wanted_bytes(mode: Mode, status: int, media_type: str | None) -> int:
    """The most that is read of such an answer; 0 if its status is all that matters."""
    if mode == Mode.RESOURCE:
        return limits.PAGE_BYTES
    if not 200 <= status < 300:
        return 0
    if mode == Mode.ROBOTS:
        return limits.ROBOTS_BYTES
    if mode == Mode.SITEMAP:
        return limits.SITEMAP_BYTES
    if mode == Mode.ANCHORS:
        return limits.EXTERNAL_PAGE_BYTES if media_type in (HTML, XHTML) else 0
    is_page = mode == Mode.PAGE and media_type in (HTML, XHTML, None)
    return (
        limits.PAGE_BYTES
        if is_page or (mode in (Mode.PAGE, Mode.ASSET) and media_type == CSS)
        else 0
    )
