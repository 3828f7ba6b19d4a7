"""Reading a stored page again: its source, its tree, and its main content as text or Markdown."""

from collections.abc import Iterator
from dataclasses import replace

import webencodings

from crawldb.compression import decompress
from crawldb.extract import links, main_content, parsers, style_sheets
from crawldb.extract.blocks import Blocks
from crawldb.model import Response, StoredFile
from crawldb.options import ExtractOptions
from crawldb.web import media

LinkKey = tuple[str, str, int, str]  # a link's target, fragment, line and text


def source(file: StoredFile) -> str:
    body = decompress(file.response.body)
    if file.media_type == media.CSS:
        return parsers.decode_css(body, media.charset_in(file.response.headers))
    return webencodings.decode(body, parse(file).encoding)[0]


def parse(file: StoredFile) -> parsers.Parsed:
    charset = media.charset_in(file.response.headers)
    return parsers.parse_page(decompress(file.response.body), file.media_type, charset, "turbohtml")


def main_text(file: StoredFile) -> str:
    return Blocks(main_content.find(parse(file).tree)).main_text(file.template)


def hrefs(options: ExtractOptions, file: StoredFile) -> tuple[str, dict[LinkKey, str | None]]:
    """For each place in `file.extra`. By target alone, where another parser gave no line."""
    written: dict[tuple[object, ...], str] = {}
    targets = {place[0] for place in file.extra}
    for link in _written_links(file, options):
        if link[0] in targets:
            written.setdefault(link[:4], link[4])
            written.setdefault(link[:2], link[4])
    return file.url, {place: written.get(place) or written.get(place[:2]) for place in file.extra}


def _written_links(
    file: StoredFile, options: ExtractOptions
) -> Iterator[tuple[str, str, int, str, str]]:
    """The target, fragment, line, text and href of each of its links."""
    if file.media_type == media.CSS:
        found, lines, hrefs = style_sheets.read_links(source(file), file.url, options)
        return (
            (k.target, k.fragment, n, "", h) for k, n, h in zip(found, lines, hrefs, strict=True)
        )
    response = Response(file.response.status, file.response.headers)
    own = links.read_page(file.url, response, *parse(file), replace(options, ignore=())).links
    return zip(own.targets, own.fragments, own.lines, own.texts, own.hrefs, strict=True)


def markdown(file: StoredFile) -> str:
    from crawldb.extract.markdown import main_markdown

    return main_markdown(file.url, parse(file), file.template)
