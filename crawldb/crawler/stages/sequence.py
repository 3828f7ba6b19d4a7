"""The stages of one crawl. Each can be run again, so a resume simply runs them all."""

from dataclasses import dataclass

from crawldb.crawler import tasks
from crawldb.crawler.engine import Engine
from crawldb.crawler.hosts.health import Health
from crawldb.crawler.log import hiding
from crawldb.crawler.scope import Scope
from crawldb.crawler.session.access import Access
from crawldb.crawler.stages.orphans import Orphans
from crawldb.crawler.stages.pages import Pages
from crawldb.crawler.stages.starts import Starts
from crawldb.crawler.stages.vanished import VanishedPages
from crawldb.crawler.work import Task
from crawldb.errors import IncompleteError
from crawldb.model import Job, Mode, levels
from crawldb.store.write.state import StateKeeper


@dataclass
class Stages:
    state: StateKeeper
    engine: Engine
    scope: Scope
    access: Access
    health: Health
    starts: Starts
    pages: Pages
    orphans: Orphans
    vanished: VanishedPages

    def run(self) -> None:
        with hiding(self.access.known_secrets):
            try:
                self._run()
            except (KeyboardInterrupt, IncompleteError):
                self.engine.commit()
                raise

    def _run(self) -> None:
        self._prepare()
        self.starts.fetch()
        retractions = None
        while retractions != self.engine.retractions.count:  # one may reach an earlier stage
            retractions = self.engine.retractions.count
            self._fetch_pages()
            self._check_the_rest()
        if self.state.current.offline:
            self.engine.writer.requeue_never_fetched()
        else:  # a start that was taken back may have failed since
            self.starts.require(self.state.crawl.settings.starts, had_pages=True)

    def _prepare(self) -> None:
        """Bring the queue and the cookies to where the last run, or the last crawl, left them."""
        state, frontier, writer = self.state.current, self.engine.frontier, self.engine.writer
        if again := frontier.unseen() + self.starts.redirects_to_a_lone_one():
            writer.retract(again)
        self.engine.retractions.suspects.add_stored(state.suspects)
        if state.must_readmit:
            self.pages.skip_queued_actions()
            writer.readmit()
        self.engine.commit()
        if state.cookies and not (self.state.crawl.settings.folder or state.offline):
            start_is_due = not (state.started or state.only_broken or frontier.downloaded())
            if not start_is_due:
                self.engine.run_tasks([self._collect_cookies()])

    def _collect_cookies(self) -> Task[None]:
        """Cookies are never stored, so the start is visited again as a new visitor would."""
        for start in self.state.crawl.settings.entrances:
            job = Job(start, Mode.STATUS)
            yield from tasks.follow_redirects(job, self.health.ask, self.scope.contains)

    def _fetch_pages(self) -> None:
        """Those that links lead to, those in sitemaps, and those that are only named."""
        self.pages.fetch_linked()
        if not self.engine.frontier.was_cut_short() and not self.state.current.listed:
            self.orphans.queue()
            self.engine.commit()
            self.pages.fetch_linked()
        self.pages.fetch_unclicked()

    def _check_the_rest(self) -> None:
        """Assets, other sites, and the previous crawl's pages that no link led to."""
        engine, frontier = self.engine, self.engine.frontier
        settings, is_offline = self.state.crawl.settings, self.state.current.offline
        is_whole = not frontier.was_cut_short()
        if settings.include or not is_whole:
            engine.check(frontier.assets_among_unread_pages(), Mode.ASSET)
        self.pages.drain(levels.NON_PAGES)
        if settings.external and not is_offline:
            engine.check(frontier.external_pages_with_fragments(), Mode.ANCHORS)
        if is_whole and not (settings.folder or is_offline):
            self.starts.examine_a_lone_one()
        if (base := self.state.current.base) and is_whole:
            self.vanished.check(base)
