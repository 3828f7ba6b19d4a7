"""The one object behind the API and the CLI. Nothing here touches the network.

Each call reads one consistent snapshot on a connection of its own, so there is nothing to close,
and calls work during a crawl. Analyses are imported where they are used: most need NumPy, and a
small query should not wait for it.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from itertools import accumulate
from typing import Any, Literal, Self, Unpack

from crawldb.analysis import status as standing
from crawldb.analysis.choice import Choice
from crawldb.analysis.coverage import coverage
from crawldb.analysis.results import Diff, Finding, Gate, Matrix, Ranking
from crawldb.errors import UsageError
from crawldb.model import Rows, as_list
from crawldb.settings import DEEP, JUMP, MAX_ITERATIONS, TOLERANCE, Location
from crawldb.store import crawls, queries, streams
from crawldb.store.backend import open_store
from crawldb.store.crawls import Crawl
from crawldb.store.sql import Sql


class Database:
    """A stored crawl. The methods are named for the commands, and give the same rows."""

    def __init__(self, db: Location, crawl: int | None = None) -> None:
        self._store, self._crawl_id = open_store(db), crawl
        self.was_finished = False  # set when `crawl` or `resume` found nothing to do
        with self._read():
            pass  # so that a wrong path or id fails here

    def __repr__(self) -> str:
        return f"<crawldb.Database {self._store.name}>"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        """There is nothing to release."""

    def status(self) -> dict[str, Any]:
        """Where the newest crawl stands, finished or not."""
        with self._read(newest=True) as (sql, crawl):
            return standing.status(sql, crawl)

    def caveats(self) -> list[str]:
        """What the newest crawl left out, and how to take it up, in sentences."""
        with self._read(newest=True) as (sql, crawl):
            return coverage(sql, crawl).sentences

    def shortfall(self) -> str | None:
        """A sentence, if the other methods do not answer from a whole and newest crawl."""
        with self._read() as (sql, crawl):
            return standing.shortfall(crawl, None if self._crawl_id else crawls.newest(sql))

    def pages(self) -> Rows:
        return self._rows(lambda sql, crawl: queries.pages(sql, crawl.id))

    def distances(self, **choice: Unpack[Choice]) -> Rows:
        with self._read() as (sql, crawl):
            if any(choice.values()):
                from crawldb.analysis.site import pages_by_distance

                counts: Sequence[Sequence[int]] = pages_by_distance(sql, crawl, choice)
            else:
                counts = queries.pages_by_distance(sql, crawl.id)
        running = zip(counts, accumulate(pages for _, pages in counts), strict=True)
        return Rows(("distance", "pages", "within"), [(*row, within) for row, within in running])

    def broken(
        self, status: Sequence[int] = (), kind: Sequence[str] = (), internal: bool | None = None
    ) -> Rows:
        """Every place that a broken link stands, grouped by cause, worst first."""
        from crawldb.analysis.fixes import broken

        only = queries.BrokenFilter(status, as_list(kind), internal)
        return self._rows(lambda sql, crawl: broken(sql, crawl, only))

    def matrix(self, transition: bool = False, **choice: Unpack[Choice]) -> Matrix:
        from crawldb.analysis.network import matrix

        with self._read() as (sql, crawl):
            return matrix(sql, crawl, transition, choice)

    def rank(
        self,
        *,
        by: Literal["pagerank", "hub", "authority"] = "pagerank",
        jump: float = JUMP,
        jump_to: Sequence[str] = (),
        tolerance: float = TOLERANCE,
        max_iterations: int = MAX_ITERATIONS,
        top: int | None = None,
        **choice: Unpack[Choice],
    ) -> Ranking:
        from crawldb.analysis.ranks import Method, rank

        with self._read() as (sql, crawl):
            return rank(
                sql, crawl, Method(by, jump, tolerance, max_iterations, jump_to), top, choice
            )

    def sql(self, query: str, params: Mapping[str, Any] | None = None) -> Rows:
        """Run one read-only statement. `params` gives the values of its :names."""
        return self._stream(self._query(query, params or {}, self._crawl_id))

    @staticmethod
    def schema() -> Rows:
        return queries.schema()

    def show(self, page: str, most: int | None = None) -> dict[str, Any]:
        """`most` shortens each list of links."""
        from crawldb.analysis.page import show

        with self._read() as (sql, crawl):
            return show(sql, crawl, page, most)

    def path(self, source: str, target: str, **choice: Unpack[Choice]) -> Rows:
        from crawldb.analysis.route import path

        return self._rows(lambda sql, crawl: path(sql, crawl, source, target, choice))

    def audit(self, only: Sequence[str] = (), deep: int = DEEP) -> Rows:
        from crawldb.analysis.audit import audit

        return self._rows(lambda sql, crawl: audit(sql, crawl, only, deep))

    def export(self, file: Location, **choice: Unpack[Choice]) -> None:
        """Write .graphml, .gexf, .dot or .csv, or a sitemap as .xml, as the name ends."""
        from crawldb.analysis.network import network
        from crawldb.render.exports import exporter

        write = exporter(file)
        with self._read() as (sql, crawl):
            loaded = network(sql, crawl, choice)
        write(loaded)

    def report(self, file: Location) -> None:
        """Write the HTML report."""
        from crawldb.analysis.survey import survey
        from crawldb.render.report import write_report

        with self._read() as (sql, crawl):
            write_report(survey(sql, crawl), file)

    def history(self, page: str | None = None) -> Rows:
        from crawldb.analysis import history

        with self._read() as (sql, crawl):
            return history.list_crawls(sql) if page is None else history.of_page(sql, crawl, page)

    def diff(self, old: int | None = None, new: int | None = None) -> Diff:
        """By default `new` is the newest crawl, and `old` the last to finish before it."""
        from crawldb.analysis import history

        with self._read(newest=True) as (sql, newest):
            after = newest if new is None else self._find(sql, new)
            before = crawls.previous(sql, after) if old is None else self._find(sql, old)
        if before is None:
            raise UsageError(
                f"No finished crawl comes before crawl {after.id}. Run `crawldb recrawl` first."
            )
        changes = self._rows(lambda sql, _: Rows(Diff.COLUMNS, history.diff(sql, before, after)))
        return Diff(changes.tuples, before.id, after.id, history.caveat(before, after))

    def check(
        self, new_only: bool = False, accept: Sequence[str] = (), assert_empty: Sequence[str] = ()
    ) -> Gate:
        """Judge the newest crawl, finished or not."""
        from crawldb.analysis import gate

        with self._read(newest=True) as (sql, crawl):
            shadowed = crawl.id if self._crawl_id or not crawl.finished_at else None
        asserted: list[Finding] = []
        for query in as_list(assert_empty):
            with self._query(query, {}, shadowed) as rows:
                asserted += gate.assert_empty(crawl.settings, query, rows)
        with self._store.reading() as sql:
            return gate.check(sql, crawl, new_only, accept, asserted if assert_empty else None)

    def prune(self, keep: int) -> list[int]:
        """Drop all but the newest `keep` finished crawls, free the space, and return their ids."""
        if keep < 1:
            raise UsageError(f"--keep must be 1 or more, not {keep}.")
        with self._store.writing() as sql, sql.transaction():
            dropped = crawls.prune(sql, keep)
        if dropped:
            self._store.compact()
        return dropped

    @contextmanager
    def _read(self, newest: bool = False) -> Iterator[tuple[Sql, Crawl]]:
        with self._store.reading() as sql:
            if self._crawl_id is not None:
                yield sql, self._find(sql, self._crawl_id)
            elif crawl := crawls.newest(sql) if newest else crawls.find(sql):
                yield sql, crawl
            else:
                raise self._store.missing()

    def _find(self, sql: Sql, crawl_id: int) -> Crawl:
        if crawl := crawls.find(sql, crawl_id):
            return crawl
        raise UsageError(
            f"{self._store.name} has no crawl {crawl_id}. `crawldb history` lists them."
        )

    def _rows(self, ask: Callable[[Sql, Crawl], Rows]) -> Rows:
        @contextmanager
        def asked() -> Iterator[Rows]:
            with self._read() as (sql, crawl):
                yield ask(sql, crawl)

        return self._stream(asked())

    @contextmanager
    def _query(self, query: str, params: Mapping[str, Any], crawl_id: int | None) -> Iterator[Rows]:
        with self._store.reading() as sql, queries.user_query(sql, query, params, crawl_id) as rows:
            yield rows

    def _stream(self, source: AbstractContextManager[Rows]) -> Rows:
        return streams.stream(source, self._store.identity)
