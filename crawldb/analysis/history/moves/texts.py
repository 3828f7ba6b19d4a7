"""Reading the pages that are to be matched."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator
from functools import partial
from itertools import chain
from typing import NamedTuple, TypeVar

from crawldb.analysis.content.reading import read_main_content
from crawldb.extract import stored, words
from crawldb.graph import overlap
from crawldb.model import Crawl, StoredFile
from crawldb.store.read import responses
from crawldb.store.schema.tables import visit
from crawldb.store.sql import Sql

Answer = TypeVar("Answer")

_USES_OF_A_SUBJECT = 3


class Text(NamedTuple):
    title: str | None
    runs: overlap.Runs


def read(sql: Sql, crawl: Crawl, urls: Collection[str], size: int) -> dict[str, Text]:
    """Those that were stored, with samples of this size."""
    return _read_each(sql, crawl, urls, partial(_text, size))


def siblings(
    sql: Sql, crawls: tuple[Crawl, Crawl], own_words: dict[tuple[str, str], list[set[str]]]
) -> Iterator[tuple[str, str]]:
    """The pairs that say the same of two subjects, as of a red kettle and a blue one.

    Each pair of an old and a new URL comes with the words that only one has in its title or name.
    """
    wanted = set().union(*(some for sides in own_words.values() for some in sides))
    old, new = (
        _read_each(sql, crawl, [pair[side] for pair in own_words], partial(_uses, wanted))
        for side, crawl in enumerate(crawls)
    )
    for pair, (lost, gained) in own_words.items():
        before, after = old[pair[0]], new[pair[1]]
        fewer, more = (
            _uses_that_gave_way(lost, before, after),
            _uses_that_gave_way(gained, after, before),
        )
        if (fewer and more) or fewer + more >= _USES_OF_A_SUBJECT:
            yield pair


def _uses_that_gave_way(some: set[str], here: Counter[str], there: Counter[str]) -> int:
    return max((here[word] for word in some if here[word] >= 2 * there[word]), default=0)


def _read_each(
    sql: Sql, crawl: Crawl, urls: Collection[str], of: Callable[[StoredFile], tuple[str, Answer]]
) -> dict[str, Answer]:
    query = responses.pages(crawl.id).where(responses.is_among(urls))
    return dict(read_main_content(sql, crawl, query.where(visit.c.response_id.is_not(None)), of))


def _text(size: int, file: StoredFile) -> tuple[str, Text]:
    said = words.fold(stored.main_text(file)).encode().split()
    return file.url, Text(file.title, overlap.sample(said, size))


def _uses(wanted: set[str], file: StoredFile) -> tuple[str, Counter[str]]:
    """Apart from a heading that only repeats the title."""
    title = set(words.fold(file.title or "").split())
    lines = map(str.split, words.fold(stored.main_text(file)).split("\n"))
    said = chain.from_iterable(line for line in lines if not title.issuperset(line))
    return file.url, Counter(filter(wanted.__contains__, said))
