"""What every method of `Database` stands on: which crawl it shows, and a snapshot of that."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from typing import Any, Self

from crawldb.analysis.content.index_use import crawls_to_index
from crawldb.analysis.results import (
    OnIndexing,
)
from crawldb.errors import UsageError
from crawldb.messages import Message, NextRun, command
from crawldb.model import Crawl, Rows
from crawldb.options import GraphFilter
from crawldb.options.arguments import with_checked_methods
from crawldb.options.declaring import Location
from crawldb.store import streams
from crawldb.store.locations import open_store
from crawldb.store.read import crawls, queries
from crawldb.store.sql import Sql


@with_checked_methods
class OpenCrawl:
    def __init__(self, db: Location, crawl: int | None = None) -> None:
        self._store, self._was_named = open_store(db), crawl is not None
        self.was_finished = False  # set when `resume` found nothing to do
        self._again: NextRun | None = None  # set by `crawldb.check`, for a crawl that is not kept
        with self._store.reading() as sql:
            shown = crawls.shown(sql) if crawl is None else self._find(sql, crawl)
            newest = crawls.newest(sql) if crawl is None else shown
        if shown is None or newest is None:
            raise self._store.missing()
        self.sites = newest.settings.sites  # its first few starts and seeds, for a message
        self._shown_id, self._newest_id = shown.id, newest.id  # these differ during a recrawl

    def __repr__(self) -> str:
        return f"<crawldb.Database {self._store.name}>"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        """There is nothing to release."""

    @contextmanager
    def _read(self, newest: bool = False) -> Iterator[tuple[Sql, Crawl]]:
        with self._store.reading() as sql:
            yield sql, self._find(sql, self._newest_id if newest else self._shown_id)

    def _index(self, crawl_id: int, progress: OnIndexing | None = None, wait: bool = True) -> None:
        from crawldb.analysis.indexing import ensure_indexed

        find = partial(self._find, crawl_id=crawl_id)
        ensure_indexed(self._store, find, progress or (lambda *_: None), wait)

    def _index_for(self, query: str | None, crawl_id: int) -> None:
        if query:
            with self._store.reading() as sql:
                needed = crawls_to_index(sql, query, crawl_id)
            for one in needed:
                self._index(one)

    def _read_graph(self, graph_filter: GraphFilter) -> AbstractContextManager[tuple[Sql, Crawl]]:
        self._index_for(graph_filter.get("where"), self._shown_id)
        return self._read()

    def _latest(self, sql: Sql) -> Crawl:
        """For the methods that look across crawls, and so see later ones too."""
        newest = None if self._was_named else crawls.newest(sql)
        return newest or self._find(sql, self._shown_id)

    def _find(self, sql: Sql, crawl_id: int) -> Crawl:
        if crawl := crawls.find(sql, crawl_id):
            return crawl
        raise UsageError(
            Message(
                "{} has no crawl {}. {} lists them.", self._store.name, crawl_id, command("history")
            )
        )

    def _rows(self, ask: Callable[[Sql, Crawl], Rows]) -> Rows:
        @contextmanager
        def asked() -> Iterator[Rows]:
            with self._read() as (sql, crawl):
                yield ask(sql, crawl)

        return self._stream(asked())

    @contextmanager
    def _query(self, query: str, params: Mapping[str, Any], crawl_id: int) -> Iterator[Rows]:
        self._index_for(query, crawl_id)
        with self._store.reading() as sql:
            crawl = self._find(sql, crawl_id)
            with queries.user_query(sql, query, params, crawl.id) as rows:
                yield rows

    def _stream(self, source: AbstractContextManager[Rows]) -> Rows:
        return streams.stream(source, self._store.identity)
