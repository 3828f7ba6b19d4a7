"""Filling the full-text index. It holds each distinct text once, whichever crawls have it."""

import time
from collections.abc import Callable, Iterator
from itertools import chain, islice

from crawldb.analysis.content.availability import require_bodies
from crawldb.analysis.content.reading import read_main_content
from crawldb.analysis.results import OnIndexing
from crawldb.errors import BusyError
from crawldb.extract import stored, words
from crawldb.model import Crawl, StoredFile
from crawldb.store.base import Store
from crawldb.store.read import texts
from crawldb.store.schema import tables
from crawldb.store.sql import Sql

_PURPOSE = "The first search of a crawl builds an index"
_WAIT_SECONDS = 10
_TEXTS_AT_ONCE = 50


def ensure_indexed(
    store: Store, find: Callable[[Sql], Crawl], progress: OnIndexing, wait: bool = True
) -> None:
    """Another search may be doing this just now, so a writer is given some time to end."""
    deadline = time.monotonic() + _WAIT_SECONDS * wait
    while True:
        with store.reading() as sql:
            require_bodies(sql, crawl := find(sql))
            if crawl.totals and not texts.count_unindexed(sql, crawl.id):
                return None
        try:
            with store.writing(purpose=_PURPOSE) as sql:
                with sql.transaction():
                    crawl = find(sql)
                return _index(store, sql, crawl, progress)
        except BusyError:
            if time.monotonic() > deadline:
                raise BusyError(
                    f"{_PURPOSE}, but another crawldb is writing to {store.name}. Search again "
                    "when it has ended."
                ) from None
            time.sleep(0.2)


def _index(store: Store, sql: Sql, crawl: Crawl, progress: OnIndexing) -> None:
    if not crawl.totals:  # it was killed, so its template and ranks are still to be worked out
        from crawldb.analysis.finalize import finalize

        crawl = finalize(store, sql, crawl, finished=False)
    with sql.transaction():
        total, first_id, done = texts.count_unindexed(sql, crawl.id), sql.next_id(tables.indexed), 0
        progress(done, total)
        entries = read_main_content(sql, crawl, texts.unindexed(crawl.id), _entry)
        for some in _batches(entries):
            numbered = list(enumerate(some, first_id + done))
            sql.index_texts([(i, title, text) for i, (_, title, text) in numbered])
            sql.insert(tables.indexed, ("id", "digest"), [(i, entry[0]) for i, entry in numbered])
            done += len(some)
            progress(done, total)
        store.analyse(sql)


def _batches(entries: Iterator[tuple[int, str, str]]) -> Iterator[list[tuple[int, str, str]]]:
    return (list(chain([first], islice(entries, _TEXTS_AT_ONCE - 1))) for first in entries)


def _entry(file: StoredFile) -> tuple[int, str, str]:
    """A block that a page repeats, as in a table, makes it no more relevant, so is indexed once."""
    blocks = dict.fromkeys(stored.main_text(file).split("\n"))
    return file.extra[0], words.fold(file.title or ""), words.fold("\n".join(blocks))
