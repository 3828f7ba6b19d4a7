"""A stored page's running text, where a link could be added, and its headings."""

import re
from typing import NamedTuple

from turbohtml import Text

from crawldb.extract import main_content, stored, text
from crawldb.extract.blocks import Blocks
from crawldb.model import StoredFile

_HEADINGS = "h1,h2,h3,h4,h5,h6"
_TAKES_NO_LINK = f"a[href],pre,button,{_HEADINGS}"
_OPEN, _CLOSE = "\ue000", "\ue001"  # private-use characters
_MARKED = re.compile(f"{_OPEN}[^{_CLOSE}]*{_CLOSE}")
_NO_MARKS = str.maketrans("", "", _OPEN + _CLOSE)


class Prose(NamedTuple):
    text: str  # a line for each block of main text that has any words outside links
    linkable: str  # the same, letter for letter, with NULs where no link can be added


def prose(file: StoredFile) -> Prose:
    content = main_content.find(stored.parse(file).tree)
    own = set(map(_tidy, Blocks(content).main_text(file.template).split("\n")))
    for element in content.root.select(_TAKES_NO_LINK):
        if not (element.parent and element.parent.closest(_TAKES_NO_LINK)):
            element.insert(0, Text(_OPEN))
            element.append(Text(_CLOSE))
    marked = content.text().replace("\xa0", " ")
    blanked = _MARKED.sub(lambda span: re.sub(r"[^\n\ue000\ue001]", "\0", span[0]), marked)
    pairs = zip(*(one.translate(_NO_MARKS).split("\n") for one in (marked, blanked)), strict=True)
    kept = [pair for pair in pairs if pair[1].strip("\0 ") and _tidy(pair[0]) in own]
    return Prose(*("\n".join(pair[side] for pair in kept) for side in (0, 1)))


def headings(file: StoredFile) -> list[tuple[str, str]]:
    """The tag and text of each in its main content."""
    content = main_content.find(stored.parse(file).tree)
    return [(one.tag, text.label(one)) for one in content.copy().select(_HEADINGS)]


def _tidy(line: str) -> str:
    return line.strip("¶ ")
