"""The stages of one crawl. Each can be run again, so a resume simply runs them all."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import groupby
from operator import itemgetter

from crawldb import levels, notices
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
from crawldb.web import actions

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

    def run(self) -> None:
        with self._watch:
            try:
                self._readmit() if self._journal.must_readmit else self._writer.save_crawl()
                self._run_stages()
            except (KeyboardInterrupt, IncompleteError):
                self._engine.commit()
                raise

    def _readmit(self) -> None:
        if self._settings.logged_in and not self._settings.follow_actions:
            # The pages that queued these may have been read before there was a login.
            acting = []
            for url_id, run in groupby(self._frontier.links_to_queued_pages(), itemgetter(0)):
                links = list(run)
                if all("nofollow" in link.rel.split() for link in links) or any(
                    actions.text_acts(link.text, link.url, logged_in=True) for link in links
                ):
                    acting.append(url_id)
            self._writer.skip_actions(acting)
        self._writer.readmit()

    def _run_stages(self) -> None:
        settings, journal, writer = self._settings, self._journal, self._writer
        had_cookies = journal.cookies and not settings.folder
        if had_cookies and not journal.started and not journal.only_broken:
            had_cookies = bool(self._frontier.downloaded())  # or the start is about to be asked
        if had_cookies:
            self._run_errand(self._collect_cookies())
        if not journal.started:
            self._fetch_starts()
        elif settings.follow_actions:
            writer.offer(settings.seeds, 0)
        landed = {url: end.final_url for url, end in self._frontier.starts().items() if _works(end)}
        self._engine.rely_on(
            {landed[url] for url in settings.starts if url in landed}, set(landed.values())
        )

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

    def _fetch_starts(self) -> None:
        """Every start must work. Of seeds alone, one must."""
        settings, gate = self._settings, Gate(high=levels.CLICK - 1)
        had_pages = bool(self._frontier.downloaded())
        if not had_pages:  # a start that fails costs no request for a seed
            self._scope.awaits_starts = True
            self._writer.offer(settings.starts, 0)
            self._fetch_pages(gate)
            self._scope.awaits_starts = False
            self._check_starts(settings.starts, had_pages)
        self._writer.offer(settings.seeds, 0)
        self._fetch_pages(gate)
        ends = self._frontier.starts()
        seeds = [url for url in settings.seeds if url in ends]
        if settings.starts or not any(_works(ends[url]) for url in seeds):
            self._check_starts(settings.starts or seeds, had_pages)
        self._journal.started = True
        self._writer.save_crawl()

    def _check_starts(self, starts: Sequence[str], had_pages: bool) -> None:
        ends = self._frontier.starts()
        if failed := [ends[url] for url in starts if not _works(ends[url])]:
            error = _start_error(failed[0])
            denied = failed[0].status in (401, 403) or _lands_on_login(failed[0])
            if not had_pages and not (denied and self._journal.base and self._settings.logged_in):
                raise error
            self._journal.refusal = str(error).removesuffix(".")
            self._writer.retract([end.url_id for end in failed])
            raise IncompleteError(f"{error} What is stored is kept for `crawldb resume`.")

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
        if self._journal.only_broken and not settings.folder and self._frontier.listed_whole():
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


def _start_error(end: Row) -> StartError:
    url, login = end.url, "Pass --auth, --cookie or --header"
    if _lands_on_login(end):
        return StartError(
            f"{url} redirects to a login page, {end.final_url.partition('?')[0]}. {login}, "
            "with a login that has not expired."
        )
    if end.outcome == Outcome.SKIPPED and end.internal:
        return StartError(f"{end.final_url} is skipped ({end.reason}), which leaves no start.")
    if not end.internal:
        return StartError(
            f"{url} redirects to {end.final_url}, outside its scope. Crawl that instead."
        )
    if end.outcome == Outcome.BLOCKED:
        return StartError(f"robots.txt forbids {url}. If the site is yours, pass --ignore-robots.")
    if end.outcome == Outcome.REDIRECT:
        return StartError(f"The redirects from {url} never end. Check the address.")
    if end.status is None:
        return errands.unreachable(end.final_url, end.reason)
    advice = login if end.status in (401, 403) else "Check the address"
    return StartError(f"{end.final_url} answered {end.status} ({end.reason}). {advice}.")


def _lands_on_login(end: Row) -> bool:
    return notices.is_login_url(end.final_url) and not notices.is_login_url(end.url)


def _works(end: Row) -> bool:
    reached = end.internal and end.outcome in (Outcome.OK, Outcome.QUEUED)
    return bool(reached) and not _lands_on_login(end)
