"""A link in a source file, and what it has in common with the link on the built page."""

import html
import re
from bisect import bisect_left
from collections.abc import Callable, Iterator
from typing import NamedTuple
from urllib.parse import unquote

_PAGE_ENDING = re.compile(r"\.(?:md|mdx|markdown|rst|html?)$")
# Either syntax may hold HTML, a template's tags or JSX, and a bare URL.
_IN_RAW_TEXT = re.compile(
    r"""\b(?:href|src|to)=[{"']+(?:\{\{[^"'}]*["'])?([^"'\s>{}]+)"""
    r"""|(?<![<"'=])(https?://[^\s<>"'`\])]*[^\s<>"'`\]).,;:])"""
)


class Written(NamedTuple):
    line: int
    destination: str
    text: str | None  # None if it is not written beside the destination


def name_of(href: str) -> tuple[str, str]:
    """What a generator leaves as it is in a link: its last name, less any ending, and fragment."""
    path, _, fragment = unquote(href.strip()).lower().partition("#")
    names = _PAGE_ENDING.sub("", path.partition("?")[0]).split("/")
    meant = [name for name in names if name not in ("", ".", "..", "index", "_index", "readme")]
    return meant[-1] if meant else "", fragment


def in_raw_text(text: str) -> Iterator[tuple[int, str]]:
    """The offset of each destination, and the destination."""
    for found in _IN_RAW_TEXT.finditer(text):
        group = found.lastindex or 0
        yield found.start(group), html.unescape(found[group])


def line_finder(text: str, first: int = 1) -> Callable[[int], int]:
    """From an offset in the text to its line."""
    line_ends = [found.start() for found in re.finditer("\n", text)]
    return lambda offset: first + bisect_left(line_ends, offset)


def prose_of(source: str) -> str:
    """Roughly what is shown of it: no front matter, destinations, tags or directives."""
    return re.sub(
        r"(?ms)\A(---|\+\+\+)$.*?^\1$|\]\([^)\n]*\)|<[^>\n]*>|\{[{%][^\n]*?[}%]\}|:[\w:]+:(?=`)"
        r"|^[ \t]*(?:\.\. |\[[^\]\n]+\]:)[^\n]*",
        " ",
        source,
    )
