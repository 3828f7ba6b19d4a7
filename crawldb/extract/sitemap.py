"""Sitemaps: XML, indexes of them, RSS and Atom feeds, plain text, and any of these gzipped."""

import re
from contextlib import suppress
from typing import NamedTuple, NoReturn
from xml.parsers import expat

from crawldb import limits
from crawldb.web import content_codings, media, urls

# Many generators leave a URL's ampersands as they are. In CDATA, that is right.
_BARE_AMPERSAND = re.compile(rb"(<!\[CDATA\[.*?(?:\]\]>|\Z))|&(?!#?\w+;|\0)", re.DOTALL)


class Listing(NamedTuple):
    pages: list[str]
    sitemaps: list[str]


def parse(body: bytes) -> Listing:
    """Raises `UnreadableError` past a limit. What precedes a syntax error still counts."""
    if body.startswith(content_codings.GZIP_MAGIC):
        body = content_codings.decode(body, "gzip", limits.SITEMAP_BYTES)
        if len(body) > limits.SITEMAP_BYTES:
            raise media.too_large(limits.SITEMAP_BYTES)
    body = body.removeprefix(b"\xef\xbb\xbf").lstrip()
    if b"<" in body[:4]:
        return _parse_xml(_BARE_AMPERSAND.sub(lambda found: found[1] or b"&amp;", body))
    lines = map(str.strip, body.decode(errors="replace").splitlines())
    return Listing([line for line in lines if line.lower().startswith(urls.WEB)], [])


def _parse_xml(body: bytes) -> Listing:
    listing = Listing([], [])
    # By an element's parent and its name, since an image's or a video's <loc> lies deeper.
    lists: dict[tuple[str, ...], list[str]] = {
        ("url", "loc"): listing.pages,
        ("item", "link"): listing.pages,
        ("sitemap", "loc"): listing.sitemaps,
    }
    path: list[str] = []
    text: list[str] = []

    def start(name: str, attributes: dict[str, str]) -> None:
        path.append(name.rpartition(":")[2])
        text.clear()
        if len(path) > 100:
            raise expat.ExpatError
        if path[-2:] == ["entry", "link"] and attributes.get("rel", "alternate") == "alternate":
            listing.pages.append(attributes.get("href", "").strip())

    def end(_name: str) -> None:
        if (found := lists.get(tuple(path[-2:]))) is not None:
            found.append("".join(text).strip())
        path.pop()

    def refuse(*_declaration: object) -> NoReturn:
        raise media.UnreadableError("declares XML entities")

    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler, parser.EntityDeclHandler = text.append, refuse
    with suppress(expat.ExpatError, ValueError, LookupError):
        parser.Parse(body, True)
    return listing
