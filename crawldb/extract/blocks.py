"""From a page's main content to its blocks and their `Outline`, and on to its main text."""

import re
from collections.abc import Iterator, Set

from xxhash import xxh3_64_intdigest, xxh32_intdigest

from crawldb.extract import words
from crawldb.extract.main_content import MainContent
from crawldb.model.outlines import MIDDLE, MOST_WORDS, Outline

# How many lines from either end a template can reach: within marked main content, and otherwise.
# Most blocks have a blank line after them.
_REACH_IN_MAIN, _REACH = 24, 1000
_BLANK_LINES = re.compile(r"\n\s*\n")


class Blocks:
    def __init__(self, content: MainContent) -> None:
        self._is_marked = content.is_marked
        text = content.text().encode(errors="replace")
        reach = _REACH_IN_MAIN if content.is_marked else _REACH
        *head, rest = text.split(b"\n", reach)
        middle, *tail = rest.rsplit(b"\n", reach)
        if len(tail) < reach:
            head, middle, tail = [*head, middle, *tail], b"", []
        # With their indentation. The middle, if there is one, is many blocks as one.
        self._lines = list(filter(bytes.strip, head))
        self._middle, self._middle_at = middle, len(self._lines)
        if tail:
            self._lines += [b"", *filter(bytes.strip, tail)]

    def outline(self) -> Outline:
        keys = list(map(xxh32_intdigest, map(bytes.strip, self._lines)))
        sizes = words.count_each(self._lines)
        total = sum(sizes)
        if total > MOST_WORDS:
            sizes = [min(size, MOST_WORDS) for size in sizes]
        if self._middle_at < len(keys):
            keys[self._middle_at] = MIDDLE
            total += words.count(self._middle)
        return Outline(self._is_marked, total, xxh3_64_intdigest(self._middle), keys, sizes)

    def parts(self, template: Set[int]) -> Iterator[tuple[str, bool]]:
        """All the text in order, each part with whether it is the template's."""
        dropped = set(self.outline().template_blocks(template)) if template else set()
        for at, line in enumerate(self._lines):
            yield (line or self._middle).decode(), at in dropped

    def main_text(self, template: Set[int]) -> str:
        """A line for each block, less the ¶ that many generators put after a heading."""
        text = "\n".join(part for part, repeats in self.parts(template) if not repeats) + "\n"
        return _BLANK_LINES.sub("\n", text.replace("¶\n", "\n").replace("\xa0", " ")).strip("\n ")
