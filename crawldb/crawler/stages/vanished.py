"""Asking for the previous crawl's pages that no link led to, to tell orphaned from removed."""

from dataclasses import dataclass

from crawldb import limits
from crawldb.analysis.history.moves import departures
from crawldb.crawler.engine import Engine
from crawldb.crawler.stages.pages import Pages
from crawldb.messages import Message
from crawldb.model import Crawl, Rebase, levels
from crawldb.model.levels import QueueRange
from crawldb.options.declaring import REACH
from crawldb.store.read import crawls, previous
from crawldb.store.sql import Sql
from crawldb.store.write.state import StateKeeper
from crawldb.web import urls

_FEWEST_LOST_PAGES = 5  # that can show a login to have expired


@dataclass
class VanishedPages:
    sql: Sql
    state: StateKeeper
    engine: Engine
    pages: Pages

    def check(self, base: int) -> None:
        crawl, frontier = self.state.crawl, self.engine.frontier
        before = crawls.find(self.sql, base) or crawl
        with_samples = not (before.has_traps or frontier.has_traps())
        vanished = previous.vanished(self.sql, base, crawl.id, with_samples)
        if self._has_lost_its_login(before, len(vanished)):
            cause = Message(
                "The site no longer links to {:,} pages that the previous crawl saw, so the login "
                "may have expired.",
                len(vanished),
            ).advising("If they are really gone, recrawl with {full}.")
            self.engine.retractions.stop(cause, frontier.answered())
        wanted = list(map(Rebase.between(before, crawl).respell, vanished))
        if crawl.state.moved_from is not None:
            wanted += departures.addresses_to_ask(self.sql, crawl)
            if crawl.settings.folder:  # which has one spelling for each file
                wanted = [urls.stored_form(url, crawl.settings) for url in wanted]
        for _ in range(limits.REDIRECTS):
            self.engine.writer.offer(wanted, levels.VANISHED)
            if wanted:
                self.pages.skip_queued_actions()
            self.pages.drain(QueueRange(low=levels.VANISHED))
            if not (wanted := previous.unasked_locations(self.sql, crawl.id)):
                break

    def _has_lost_its_login(self, before: Crawl, vanished: int) -> bool:
        """Whether most of a site that needed a login is out of sight, under the same settings."""
        settings = self.state.crawl.settings
        if not (settings.logged_in and self.state.current.revalidate):
            return False
        comparable = not before.settings.differences(settings, REACH)
        return comparable and vanished >= max(_FEWEST_LOST_PAGES, self.engine.frontier.downloaded())
