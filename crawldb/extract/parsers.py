"""Bytes into a tree. Both parsers give the same kind of tree, so the link rules exist once."""

import html
import re
from typing import NamedTuple

import turbohtml
import webencodings

from crawldb.web.media import XHTML

Tree = turbohtml.Document | turbohtml.Element

_XML_ENCODING = re.compile(rb"""\s*<\?xml[^>]{0,100}?encoding\s*=\s*["']([\w.:-]+)""")
_CSS_CHARSET = re.compile(rb'@charset "([\w.:-]+)";')
_SELF_CLOSED = re.compile(r"""<([A-Za-z][\w:-]*+)(?:[^<>"']++|"[^"<]*+"|'[^'<]*+')*+(?<=/)>""")
_CDATA = re.compile(r"<!\[CDATA\[(.*?)(?:\]\]>|\Z)", re.DOTALL)


class Parsed(NamedTuple):
    tree: Tree
    encoding: str


def parse_page(body: bytes, media_type: str, charset: str | None, parser: str) -> Parsed:
    if media_type == XHTML:
        text, encoding = _decode(body, charset, _XML_ENCODING)
        body, charset = _as_html(text).encode(), "utf-8"
    known = charset if charset and webencodings.lookup(charset) else None
    document = turbohtml.parse(body, encoding=known, allow_declarative_shadow_roots=False)
    tree: Tree = document
    read_as = document.encoding or "utf-8"
    if media_type != XHTML:
        encoding = read_as
    if parser == "html5lib":
        from crawldb.extract import html5lib_tree

        # html5lib reads undeclared UTF-8 as windows-1252, so it is handed text.
        tree = html5lib_tree.parse(webencodings.decode(body, read_as)[0])
    return Parsed(tree, encoding)


def decode_css(body: bytes, charset: str | None) -> str:
    return _decode(body, charset, _CSS_CHARSET)[0]


def check_selector(selector: str) -> None:
    """Raise ValueError unless this is valid CSS."""
    turbohtml.Element("p").select(selector)


def _decode(body: bytes, charset: str | None, declaration: re.Pattern[bytes]) -> tuple[str, str]:
    declared = declaration.match(body)
    label = charset or (declared[1].decode() if declared else "")
    text, encoding = webencodings.decode(body, webencodings.lookup(label) or webencodings.UTF8)
    return text, encoding.name


def _as_html(xhtml: str) -> str:
    """Respell what XML reads differently from HTML. An XML parser would give no line numbers."""
    xhtml = _CDATA.sub(lambda section: html.escape(section[1], quote=False), xhtml)
    return _SELF_CLOSED.sub(lambda tag: f"{tag[0][:-2]}></{tag[1]}>", xhtml)
