"""The stages of one crawl. Each can be run again, so a resume simply runs them all."""

from collections import Counter
from collections.abc import Callable

from crawldb import levels
from crawldb.crawler import errands
from crawldb.crawler.access import Access
from crawldb.crawler.engine import Engine
from crawldb.crawler.errands import Errand
from crawldb.crawler.listings import Sitemaps
from crawldb.crawler.request import Secrets
from crawldb.crawler.scope import Scope
from crawldb.crawler.watch import Watch
from crawldb.crawler.workers import Workers
from crawldb.errors import IncompleteError, StartError
from crawldb.model import Mode, Outcome, Progress
from crawldb.store.crawls import Crawl
from crawldb.store.frontier import Frontier, Gate
from crawldb.store.sql import Row, Sql
from crawldb.store.writer import Writer

_MOST_LOOP_RETRIES = 3


class Traversal:
    def __init__(
        self,
        sql: Sql,
        crawl: Crawl,
        secrets: Secrets,
        workers: Workers,
        progress: Callable[[Progress], None] | None,
    ) -> None:
        self._crawl, self._settings, self._journal = crawl, crawl.settings, crawl.journal
        self._scope = Scope(crawl.settings, crawl.journal)
        self._access = Access(crawl.settings, secrets, self._scope, crawl.journal)
        self._frontier = Frontier(sql, crawl)
        self._writer = Writer(sql, crawl, self._scope.admit)
        self._watch = Watch(progress, self._frontier, self._writer.tally)
        self._engine = Engine(
            crawl,
            self._frontier,
            self._writer,
            self._scope,
            self._access,
            workers,
            self._watch.tick,
        )
        self._loop_retries: Counter[int] = Counter()
        self._cookie_changes = -1 if crawl.journal.cookies else 0

    def run(self, readmit: bool) -> None:
        """`readmit` says that the settings have changed since the URLs were judged."""
        with self._watch:
            try:
                self._writer.readmit() if readmit else self._writer.save_crawl()
                self._run_stages()
            except (KeyboardInterrupt, IncompleteError):
                self._engine.commit()
                raise

    def _run_stages(self) -> None:
        settings, journal, writer = self._settings, self._journal, self._writer
        resumed = journal.started
        if not resumed:
            writer.offer(settings.starts + settings.seeds, 0)
            self._fetch_pages(Gate(high=levels.CLICK - 1))
        starts = self._frontier.starts()
        if not resumed:
            _check_starts(starts, settings.starts, settings.seeds)
            journal.started = True
            writer.save_crawl()
        self._engine.rely_on(
            {start.final_url for start in starts.values() if start.outcome == "ok"}
        )
        if (resumed or journal.only_broken) and journal.cookies and not settings.folder:
            self._run_errand(self._collect_cookies())

        self._fetch_pages(Gate())
        whole = not self._frontier.was_cut_short()
        if whole and not journal.listed:
            self._read_listings()
            self._fetch_pages(Gate())
            whole = not self._frontier.was_cut_short()
        if settings.include or not whole:
            self._engine.check(self._frontier.assets_among_unread_pages())
        self._drain(Gate(low=levels.ASSET))
        if journal.base and whole:
            writer.offer(self._frontier.vanished(), levels.PROBE)
            self._drain(Gate(low=levels.PROBE))

    def _fetch_pages(self, gate: Gate) -> None:
        """Under --max-pages go in rounds that cannot overshoot, so the same pages win each time."""
        if not (most := self._settings.max_pages):
            self._drain(gate)
            return
        while (room := most - self._frontier.downloaded()) > 0:
            if not (next_round := self._frontier.next_round(room, gate.high)):
                break
            self._drain(next_round)

    def _drain(self, gate: Gate) -> None:
        """A redirect loop may be a cookie check, so ask it again whenever cookies have changed."""
        self._engine.drain(gate)
        while self._cookie_changes != self._access.cookie_changes:
            self._cookie_changes = self._access.cookie_changes
            hopeless = [i for i, tries in self._loop_retries.items() if tries >= _MOST_LOOP_RETRIES]
            self._loop_retries.update(self._writer.ask_loops_again(hopeless))
            self._engine.drain(gate)

    def _run_errand(self, errand: Errand[None]) -> None:
        self._engine.begin(errand)
        self._engine.drain(None)

    def _collect_cookies(self) -> Errand[None]:
        """Cookies are never stored, so the start is visited again as a new visitor would."""
        for start in self._settings.entrances:
            yield from errands.fetch(
                start, Mode.CHECK, self._settings.retries, self._scope.contains
            )

    def _read_listings(self) -> None:
        settings, writer = self._settings, self._writer
        if self._journal.only_broken and not settings.folder:
            writer.offer(self._frontier.listed_before(), levels.ORPHAN, in_sitemap=True)
        else:
            sitemaps = Sitemaps(self._crawl, self._engine, self._scope, writer)
            for root in self._journal.roots:
                self._run_errand(sitemaps.read(root))
        if settings.folder and settings.folder_url:
            from crawldb.web.folder import html_urls

            writer.offer(html_urls(settings.folder, settings.folder_url), levels.ORPHAN)
        self._journal.listed = True
        writer.save_crawl()


def _check_starts(ends: dict[str, Row], starts: tuple[str, ...], seeds: tuple[str, ...]) -> None:
    """Every start must work. Of seeds alone, one must."""
    failed = [url for url in starts or seeds if not _works(ends[url])]
    if not failed or (not starts and len(failed) < len(seeds)):
        return
    url, end = failed[0], ends[failed[0]]
    if not end.internal:
        raise StartError(
            f"{url} redirects to {end.final_url}, outside its scope. Crawl that instead."
        )
    if end.outcome == Outcome.BLOCKED:
        raise StartError(f"robots.txt forbids {url}. If the site is yours, pass --ignore-robots.")
    if end.outcome == Outcome.REDIRECT:
        raise StartError(f"The redirects from {url} never end. Check the address.")
    if end.status is None:
        raise errands.unreachable(end.final_url, end.reason)
    advice = (
        "Pass --auth, --cookie or --header." if end.status in (401, 403) else "Check the address."
    )
    raise StartError(f"{end.final_url} answered {end.status} ({end.reason}). {advice}")


def _works(end: Row) -> bool:
    return bool(end.internal) and end.outcome in (Outcome.OK, Outcome.QUEUED)
