"""The one object behind the API and the CLI. Nothing here touches the network.

Each call reads one consistent snapshot on a connection of its own, so there is nothing to close,
and calls work during a crawl. Analyses are imported where they are used: most need NumPy, and a
small query should not wait for it.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from itertools import accumulate, islice
from pathlib import Path
from typing import Any, Literal, Unpack, overload

from crawldb.analysis.results import (
    Audit,
    Diff,
    Gate,
    Imported,
    Matrix,
    Moves,
    OnIndexing,
    Ranking,
    Suggestions,
)
from crawldb.analysis.summary import unseen
from crawldb.analysis.summary.coverage import coverage, totals
from crawldb.analysis.summary.status import shortfall, status
from crawldb.api.open_crawl import OpenCrawl
from crawldb.errors import CrawldbError, no_earlier_crawl
from crawldb.messages import Message, NextRun
from crawldb.model import Rows, Totals
from crawldb.options import DEEP, JUMP, MAX_ITERATIONS, TOLERANCE, GraphFilter
from crawldb.options.arguments import with_checked_methods
from crawldb.options.declaring import ONE_OR_MORE, Location
from crawldb.store.read import crawls, queries
from crawldb.store.read.broken import BrokenFilter
from crawldb.store.write.crawls import drop

RuleFormat = Literal["netlify", "nginx"]

_FOR_A_TABLE = Message("{into} makes a table")


@with_checked_methods
class Database(OpenCrawl):
    """A stored crawl. The methods are named for the commands, and give the same rows.

    It keeps to the crawl that it was opened on, whatever is crawled later.
    """

    def status(self) -> dict[str, Any]:
        """Where the newest crawl stands, finished or not."""
        with self._read(newest=True) as (sql, crawl):
            return status(sql, crawl)

    def caveats(self) -> list[str]:
        """What the newest crawl left out, and how to take it up, in sentences."""
        with self._read(newest=True) as (sql, crawl):
            return coverage(sql, crawl).sentences

    def traps(self) -> list[str]:
        """Those of the `caveats` that name the URLs that multiplied."""
        with self._read(newest=True) as (sql, crawl):
            again = NextRun.of(crawl.settings.logged_in)
            return list(unseen.of_traps(sql, crawl, totals(sql, crawl), again))

    def shortfall(self) -> str | None:
        """A sentence, if the other methods do not answer from a whole and newest crawl."""
        with self._read() as (sql, crawl):
            return shortfall(crawl, crawls.find(sql, self._newest_id))

    def totals(self) -> Totals:
        """The counts of `status`, for the crawl that the other methods answer from."""
        with self._read() as (sql, crawl):
            return totals(sql, crawl)

    def pages(self) -> Rows:
        return self._rows(lambda sql, crawl: queries.pages(sql, crawl.id, bool(crawl.totals)))

    def distances(self, **graph_filter: Unpack[GraphFilter]) -> Rows:
        with self._read_graph(graph_filter) as (sql, crawl):
            if any(graph_filter.values()):
                from crawldb.analysis.links.site import pages_by_distance

                counts: Sequence[Sequence[int]] = pages_by_distance(sql, crawl, graph_filter)
            else:
                counts = queries.pages_by_distance(sql, crawl.id)
        running = zip(counts, accumulate(pages for _, pages in counts), strict=True)
        return Rows(("distance", "pages", "within"), [(*row, within) for row, within in running])

    def broken(
        self,
        status: Sequence[int] = (),
        kind: Sequence[str] = (),
        internal: bool | None = None,
        sources: Location | None = None,
    ) -> Rows:
        """Every place that a broken link stands, grouped by cause, worst first."""
        from crawldb.analysis.broken.fixes import located

        only = BrokenFilter(status, kind, internal)
        return self._rows(lambda sql, crawl: located(sql, crawl, only, sources))

    def matrix(self, transition: bool = False, **graph_filter: Unpack[GraphFilter]) -> Matrix:
        from crawldb.analysis.links.network import matrix

        with self._read_graph(graph_filter) as (sql, crawl):
            return matrix(sql, crawl, transition, graph_filter)

    def rank(
        self,
        *,
        by: Literal["pagerank", "hub", "authority"] = "pagerank",
        jump: float = JUMP,
        jump_to: Sequence[str] | Mapping[str, float] = (),
        tolerance: float = TOLERANCE,
        max_iterations: int = MAX_ITERATIONS,
        top: int | None = None,
        **graph_filter: Unpack[GraphFilter],
    ) -> Ranking:
        from crawldb.analysis.links.ranks import Method, rank

        with self._read_graph(graph_filter) as (sql, crawl):
            return rank(
                sql, crawl, Method(by, jump, tolerance, max_iterations, jump_to), top, graph_filter
            )

    def sql(self, query: str, params: Mapping[str, Any] | None = None) -> Rows:
        """Run one read-only statement. `params` gives the values of its :names."""
        return self._stream(self._query(query, params or {}, self._shown_id))

    def search(
        self, query: str, top: int | None = None, progress: OnIndexing | None = None
    ) -> Rows:
        """The pages whose title or main text has all the words, best first.

        The first search of a crawl builds an index, and tells `progress` how many pages are done
        out of how many.
        """
        from crawldb.analysis.content.search import search

        self._index(self._shown_id, progress)
        return self._rows(lambda sql, crawl: search(sql, crawl, query, top))

    def suggest(
        self, page: str | None = None, top: int | None = None, progress: OnIndexing | None = None
    ) -> Suggestions:
        """The `top` pages that should link to a page. With none, links for the `top` least linked.

        It uses the index of `search`, and builds that in the same way.
        """
        from crawldb.analysis.suggestions import suggest

        self._index(self._shown_id, progress)
        with self._read() as (sql, crawl):
            return suggest(sql, crawl, page, top)

    def extract(
        self, *columns: str | Mapping[str, str], all: bool = False, into: str | None = None
    ) -> Rows:
        """A row for each page. A column is "NAME=SELECTOR"; several can be a dict.

        Each value is the first match, or a list of `all`. `into` keeps the rows as a table.
        """
        from crawldb.analysis.content.selection import Selection
        from crawldb.store.write.user_tables import check_name

        selection = Selection(columns, all)
        if into is None:
            return self._rows(selection.rows)
        table = check_name(into)
        with self._store.writing(purpose=_FOR_A_TABLE) as sql, sql.transaction():
            selection.store(sql, self._find(sql, self._shown_id), table)
        return self.sql(f'SELECT * FROM "{table}"')

    def import_(
        self,
        file: Location,
        into: str,
        *,
        column: str | None = None,
        sheet: str | None = None,
        decimal: Literal["point", "comma"] | None = None,
    ) -> Imported:
        """Keep a CSV file or a spreadsheet as a table, with a `url` column spelled as in `pages`.

        The other options are needed only where the file is ambiguous, and an error then says so.
        """
        from crawldb.analysis.imports import import_table
        from crawldb.store.write.user_tables import check_name

        table = check_name(into)
        with self._store.writing(purpose=_FOR_A_TABLE) as sql, sql.transaction():
            crawl = self._find(sql, self._shown_id)
            return import_table(sql, crawl, file, table, column, sheet, decimal)

    @overload
    def cat(self, page: str) -> bytes: ...

    @overload
    def cat(self, page: str, as_: Literal["source", "text", "markdown"]) -> str: ...

    def cat(self, page: str, as_: str | None = None) -> bytes | str:
        """The stored bytes; or else its source, its main text, or its main content as Markdown."""
        from crawldb.analysis.content.reading import cat

        with self._read() as (sql, crawl):
            return cat(sql, crawl, page, as_)

    @staticmethod
    def schema() -> Rows:
        return queries.schema()

    def show(self, page: str, most: int | None = None) -> dict[str, Any]:
        """All that is known of one URL, and `why` it has its outcome. `most` shortens each list."""
        from crawldb.api.showing import show

        with self._read() as (sql, crawl):
            return show(sql, crawl, page, most)

    def path(self, source: str, target: str, **graph_filter: Unpack[GraphFilter]) -> Rows:
        from crawldb.analysis.links.route import path

        self._index_for(graph_filter.get("where"), self._shown_id)
        return self._rows(lambda sql, crawl: path(sql, crawl, source, target, graph_filter))

    def audit(
        self, only: Sequence[str] = (), deep: int = DEEP, exclude: Sequence[str] = ()
    ) -> Audit:
        """`exclude` has patterns for the pages, and the links' targets, to leave out."""
        from crawldb.analysis.audit import audit, notes

        with self._read() as (sql, crawl):
            passed_over = notes(sql, crawl, only)
        rows = self._rows(lambda sql, crawl: audit(sql, crawl, only, deep, exclude=exclude))
        return Audit(rows, passed_over)

    def export(self, file: Location, **graph_filter: Unpack[GraphFilter]) -> None:
        """Write a workbook, the graph, a sitemap, or the pages themselves, as the name ends."""
        from crawldb.api.exporting import export

        with self._read_graph(graph_filter) as (sql, crawl):
            export(sql, crawl, Path(file), graph_filter)

    def report(self, file: Location, progress: OnIndexing | None = None) -> None:
        """Write the HTML report. To suggest links it builds the index of `search`, if it can."""
        from crawldb.analysis.report import report_data, wants_index
        from crawldb.output.report import check_name, write_report

        check_name(file)
        with self._read() as (sql, crawl):
            is_wanted = wants_index(crawl)
        if is_wanted:
            with suppress(CrawldbError):  # the report then says that it has no suggestions
                self._index(self._shown_id, progress, wait=False)
        with self._read() as (sql, crawl):
            write_report(report_data(sql, crawl), file)

    def history(self, page: str | None = None) -> Rows:
        from crawldb.analysis.history import diff

        with self._store.reading() as sql:
            if page is None:
                return diff.list_crawls(sql)
            return diff.of_page(sql, self._latest(sql), page)

    def diff(self, old: int | None = None, new: int | None = None) -> Diff:
        """By default `new` is the newest crawl, and `old` the last to finish before it."""
        from crawldb.analysis.history import diff

        with self._store.reading() as sql:
            after = self._latest(sql) if new is None else self._find(sql, new)
            before = crawls.previous(sql, after) if old is None else self._find(sql, old)
        if before is None:
            raise no_earlier_crawl(after.id)

        @contextmanager
        def changes() -> Iterator[Rows]:
            with self._store.reading() as sql:
                yield diff.diff(sql, before, after)

        rows = self._stream(changes())
        return Diff(rows.tuples, before.id, after.id, diff.caveat(before, after))

    def moves(self) -> Moves:
        """What became of each page that an earlier crawl had at another address, best first."""
        from crawldb.analysis.history.moves.verdicts import moves

        with self._read() as (sql, crawl):
            return moves(sql, crawl)

    def redirect_rules(self, file: Location, format: RuleFormat | None = None) -> list[str]:
        """Add the redirects that `moves` finds wanting to a file. Returns notes on what was done.

        By default a name that ends in .conf gets nginx's format, and any other Netlify's.
        """
        from crawldb.output.redirect_rules import update_file

        return update_file(self.moves(), file, format)

    def check(
        self,
        new_only: bool = False,
        accept: Sequence[str] = (),
        assert_empty: Sequence[str] = (),
        *,
        baseline: Location | None = None,
        update_baseline: bool = False,
        sources: Location | None = None,
    ) -> Gate:
        """Judge the newest crawl, finished or not."""
        from crawldb.analysis import gate
        from crawldb.api.checking import read_policy, write_baseline

        policy = read_policy(new_only, accept, baseline, update_baseline, sources)
        asserted = []
        for query in assert_empty:
            with self._query(query, {}, self._newest_id) as rows:
                asserted.append((query, list(islice(rows, gate.MOST_ROWS_PER_ASSERTION))))
        with self._read(newest=True) as (sql, crawl):
            judged, entries = gate.check(sql, crawl, policy, asserted, self._again)
        return write_baseline(judged, entries, baseline) if baseline and update_baseline else judged

    def prune(self, keep: int) -> list[int]:
        """Drop all but the newest `keep` finished crawls, free the space, and return their ids.

        If none of those saw the whole site, the last crawl that did is kept too.
        """
        from crawldb.analysis.history.pruning import to_drop

        ONE_OR_MORE.check("keep", keep)
        with self._store.writing() as sql, sql.transaction():
            drop(sql, dropped := to_drop(sql, keep))
        if dropped:
            self._store.compact()
        return dropped
