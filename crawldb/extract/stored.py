"""Reading a stored page again: its source, its tree, and its main content as text or Markdown."""

import webencodings

from crawldb import media
from crawldb.compression import decompress
from crawldb.extract import main_content, parsers
from crawldb.extract.blocks import Blocks
from crawldb.model import StoredFile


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


def markdown(file: StoredFile) -> str:
    from crawldb.extract.markdown import main_markdown

    return main_markdown(file.url, parse(file), file.template)
