"""A stored page's running text, where a link could be added, and the names in its headings."""

import re
from functools import cached_property
from typing import NamedTuple

from turbohtml import Element, Text

from crawldb.extract import main_content, stored, text, words
from crawldb.extract.blocks import Blocks
from crawldb.model import StoredFile

CLAUSE_END = re.compile(r"[.!?;,](?=\s)|[。！？，]")

_TAKES_NO_LINK = "a[href],pre,button,h1,h2,h3,h4,h5,h6,dt[id]"
_CODE = "code,kbd,samp,tt"
# Unicode's noncharacters, put around those elements before the text is read.
_AROUND_NO_LINK, _AROUND_CODE = "\ufdd0\ufdd1", "\ufdd2\ufdd3"
_NO_LINK = re.compile("(\ufdd0[^\ufdd1]*)")
_NOT_A_MARK = re.compile("[^\ufdd0-\ufdd3]+")
_NOT_CODE = re.compile("((?:^|\ufdd3)[^\ufdd2]*)")


class Prose:
    """A page's main text in several versions, which match letter for letter."""

    def __init__(self, marked: str) -> None:
        self._marked = marked
        self.text = _unmarked(marked)

    @cached_property
    def linkable(self) -> str:
        """This has NULs where no link can be added."""
        return _blanked(_NO_LINK, self._marked)

    @cached_property
    def code(self) -> str:
        """This is `linkable` with NULs wherever it is not marked as code."""
        return _blanked(_NOT_CODE, self._marked)

    @cached_property
    def in_clauses(self) -> str:
        """This is `linkable` with NULs between clauses."""
        return CLAUSE_END.sub("\0", self.linkable)

    @cached_property
    def linkable_words(self) -> frozenset[str]:
        return frozenset(words.fold(self.linkable).split())


class OwnNames(NamedTuple):
    headings: list[tuple[str, str]]  # the tag and text of each
    in_code: set[str]  # what its h1 marks as code
    defined: list[str]  # the ids of its terms, which a reference manual gives to what it describes
    text: str  # of its paragraphs


def prose(file: StoredFile) -> Prose:
    content = main_content.find(stored.parse(file).tree)
    own = set(map(_tidy, Blocks(content).main_text(file.template).split("\n")))
    _mark(content.root, _TAKES_NO_LINK, _TAKES_NO_LINK, _AROUND_NO_LINK)
    _mark(content.root, _CODE, f"{_CODE},{_TAKES_NO_LINK}", _AROUND_CODE)
    marked = content.text().replace("\xa0", " ")
    lines = zip(marked.split("\n"), _unmarked(marked).split("\n"), strict=True)
    # A line that goes leaves its marks, since a link may hold several lines.
    kept = (line if _tidy(plain) in own else _NOT_A_MARK.sub("", line) for line, plain in lines)
    return Prose("\n".join(filter(None, kept)))


def names(file: StoredFile) -> OwnNames:
    root = main_content.find(stored.parse(file).tree).copy()
    return OwnNames(
        [(one.tag, text.label(one)) for one in root.select("h1,h2,h3")],
        {text.label(one) for one in root.select(f"h1 :is({_CODE})")},
        [str(one.attr("id")) for one in root.select("dt[id]")],
        "\n".join(one.text for one in root.select("p")),
    )


def _mark(root: Element, selector: str, unless_within: str, marks: str) -> None:
    for element in root.select(selector):
        if not (element.parent and element.parent.closest(unless_within)):
            element.insert(0, Text(marks[0]))
            element.append(Text(marks[1]))


def _unmarked(marked: str) -> str:
    for mark in _AROUND_NO_LINK + _AROUND_CODE:
        marked = marked.replace(mark, "")
    return marked


def _blanked(pattern: re.Pattern[str], marked: str) -> str:
    parts = _unmarked("\ufdd4".join(pattern.split(marked))).split("\ufdd4")
    parts[1::2] = ["\0" * len(part) for part in parts[1::2]]
    return "".join(parts)


def _tidy(line: str) -> str:
    return line.strip("¶ ")
