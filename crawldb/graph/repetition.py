"""Template links, found by repetition: those on over half the pages of a site or of a section."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from crawldb.graph.graph import Ints

FEWEST_PAGES = 3


class Section(NamedTuple):
    """The pages numbered from `low` up to `high`, whose URLs start with `prefix`."""

    prefix: str
    low: int
    high: int


class Sections:
    """Collects the directories of URLs that arrive in sorted order."""

    def __init__(self) -> None:
        self._open: list[tuple[str, int]] = [("", 0)]
        self._closed: list[Section] = []
        self._count = 0

    def add(self, url: str) -> None:
        directory = url[: url.partition("?")[0].rfind("/", 0, 500) + 1]
        while not directory.startswith(self._open[-1][0]):
            self._close()
        at = len(self._open[-1][0]) or len("https://")
        while at := directory.find("/", at) + 1:
            self._open.append((directory[:at], self._count))
        self._count += 1

    def outermost_first(self) -> list[Section]:
        """The whole site, then each directory that is large enough and not the same pages again."""
        while self._open:
            self._close()
        by_pages = {(section.low, section.high): section for section in self._closed}
        return sorted(by_pages.values())

    def _close(self) -> None:
        prefix, low = self._open.pop()
        if self._count - low >= FEWEST_PAGES:
            self._closed.append(Section(prefix, low, self._count))


def repeated_links(
    sections: list[Section], starts: Ints, links: Ints, in_content: Callable[[list[int]], list[int]]
) -> Iterator[tuple[Section, Ints]]:
    """Each section, with the links that repeat in it and in no section around it.

    Page i has the distinct link ids `links[starts[i]:starts[i + 1]]`. A link that `in_content`
    keeps must repeat across the whole site: pages on one subject do cite the same things.
    """
    around: list[tuple[str, set[int]]] = []
    for section in sections:
        while around and not section.prefix.startswith(around[-1][0]):
            around.pop()
        needed = max((section.high - section.low) // 2 + 1, FEWEST_PAGES)
        found = _occurring(links[starts[section.low] : starts[section.high]], needed)
        for _, already in around:
            found -= already
        if section.prefix and found:
            found.difference_update(in_content(list(found)))
        if found:
            around.append((section.prefix, found))
            yield section, np.array(sorted(found), links.dtype)


def _occurring(values: Ints, times: int) -> set[int]:
    ordered = np.sort(values)
    heads, tails = ordered[: max(len(ordered) - times + 1, 0)], ordered[times - 1 :]
    return set(np.unique(heads[heads == tails]).tolist())
