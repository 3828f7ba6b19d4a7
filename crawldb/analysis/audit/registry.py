"""Declaring a check: one function that yields (url, detail), named for its check."""

from collections.abc import Callable, Iterator
from enum import Enum, auto
from typing import NamedTuple

from crawldb.analysis.audit.context import Context

Findings = Iterator[tuple[str, str]]
Find = Callable[[Context], Findings]


class Needs(Enum):
    """What a check reads that not every crawl has."""

    CONTENT_FACTS = auto()
    BODIES = auto()


class Check(NamedTuple):
    title: str
    meaning: str
    advice: str  # what to do about a finding
    find: Find
    needs: Needs | None
    only_indexable: bool


CHECKS: dict[str, Check] = {}  # in the order in which they are reported


def check(
    title: str, meaning: str, advice: str, needs: Needs | None = None, only_indexable: bool = False
) -> Callable[[Find], Find]:
    """With `only_indexable`, the check's `audit.pages()` has only those."""

    def declare(find: Find) -> Find:
        name = find.__name__.replace("_", "-")
        CHECKS[name] = Check(title, meaning, advice, find, needs, only_indexable)
        return find

    return declare
