"""Sitemaps: XML, indexes of them, plain text, and any of these gzipped."""

from contextlib import suppress
from typing import NamedTuple, NoReturn
from xml.parsers import expat

from crawldb import limits, media, urls


class Listing(NamedTuple):
    pages: list[str]
    sitemaps: list[str]


def parse(body: bytes) -> Listing:
    """Raises `UnreadableError` past a limit. What precedes a syntax error still counts."""
    if body.startswith(media.GZIP_MAGIC):
        body = media.decode(body, "gzip", limits.SITEMAP_BYTES)
        if len(body) > limits.SITEMAP_BYTES:
            raise media.too_large(limits.SITEMAP_BYTES)
    body = body.removeprefix(b"\xef\xbb\xbf").lstrip()
    if b"<" in body[:4]:
        return _parse_xml(body)
    lines = map(str.strip, body.decode(errors="replace").splitlines())
    return Listing([line for line in lines if line.lower().startswith(urls.WEB)], [])


def _parse_xml(body: bytes) -> Listing:
    listing = Listing([], [])
    lists = {"url": listing.pages, "sitemap": listing.sitemaps}
    path: list[str] = []
    text: list[str] = []

    def start(name: str, _attributes: object) -> None:
        path.append(name.rpartition(":")[2])
        text.clear()
        if len(path) > 100:
            raise expat.ExpatError

    def end(_name: str) -> None:
        # Only <url><loc>: an image's or a video's <loc> lies deeper.
        if path.pop() == "loc" and path and path[-1] in lists:
            lists[path[-1]].append("".join(text).strip())

    def refuse(*_declaration: object) -> NoReturn:
        raise media.UnreadableError("declares XML entities")

    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler, parser.EntityDeclHandler = text.append, refuse
    with suppress(expat.ExpatError, ValueError, LookupError):
        parser.Parse(body, True)
    return listing
