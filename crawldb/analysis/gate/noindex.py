"""One page may be hidden from search engines on purpose. A start, or most pages, are a mistake."""

from collections.abc import Callable, Iterator
from itertools import filterfalse

from crawldb.analysis.broken.locations import built_file
from crawldb.analysis.gate.findings import fingerprint
from crawldb.analysis.results import Finding
from crawldb.analysis.summary.coverage import totals
from crawldb.model import Crawl, Rebase, count
from crawldb.options import without_made_up_host
from crawldb.store.read import queries
from crawldb.store.sql import Sql


class Noindex:
    def __init__(self, sql: Sql, before: Crawl, crawl: Crawl) -> None:
        self._sql, self._before, self._crawl = sql, before, crawl
        self._respell = Rebase.between(before, crawl).respell
        hidden = queries.noindex_pages(sql, crawl.id)
        self._hidden_before = queries.noindex_pages(sql, before.id) if hidden else []
        # New pages too, as a relaunch brings.
        self.turned = sorted(set(hidden).difference(map(self._respell, self._hidden_before)))

    def findings(self, is_accepted: Callable[[str], bool]) -> Iterator[Finding]:
        turned = list(filterfalse(is_accepted, self.turned))
        if not turned:
            return
        were_open = {self._respell(url) for url in self._starts(self._before, noindex=False)}
        for url in filterfalse(is_accepted, self._starts(self._crawl, noindex=True)):
            if url in were_open:
                said = f"The start page, {without_made_up_host(url)}, has turned noindex."
                yield self._finding(url, said, "start")
        pages, pages_before = map(self._count_pages, (self._crawl, self._before))
        was_mostly_open = 2 * len(self._hidden_before) <= pages_before
        if (
            len(turned) > 1
            and 2 * len(turned) > pages - len(self._hidden_before)
            and was_mostly_open
        ):
            said = (
                f"{len(turned):,} of {count(pages, 'page')} have turned noindex, this among them."
            )
            yield self._finding(turned[0], said, "most")

    def _starts(self, crawl: Crawl, noindex: bool) -> list[str]:
        """By the pages where they land."""
        starts = queries.start_pages(self._sql, crawl.id, crawl.settings.entrances)
        return [start.url for start in starts if start.noindex == noindex]

    def _count_pages(self, crawl: Crawl) -> int:
        return totals(self._sql, crawl).pages

    def _finding(self, url: str, message: str, key: str) -> Finding:
        file = built_file(self._crawl.settings, url)
        return Finding("noindex", url, message, file=file, fingerprint=fingerprint("noindex", key))
