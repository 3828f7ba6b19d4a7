"""Fetching the starts and the seeds, and what to tell the user if they give no page."""

from collections.abc import Sequence
from dataclasses import dataclass

from crawldb.crawler.engine import Engine
from crawldb.crawler.hosts.health import unreachable
from crawldb.crawler.scope import Scope
from crawldb.crawler.stages.pages import Pages
from crawldb.errors import StartError
from crawldb.messages import Message
from crawldb.model import Outcome, Reason, levels
from crawldb.model.frontier import StartEnd
from crawldb.store.read import queries
from crawldb.store.sql import Sql
from crawldb.store.write.state import StateKeeper
from crawldb.web import notices, urls


@dataclass
class Starts:
    sql: Sql
    state: StateKeeper
    engine: Engine
    scope: Scope
    pages: Pages

    def fetch(self) -> None:
        settings = self.state.crawl.settings
        if not self.state.current.started:
            self._fetch_for_the_first_time()
        elif settings.follow_actions:
            self.engine.writer.offer(settings.seeds, levels.START)
        ends = self.engine.frontier.starts()
        landings = {url: end.final_url for url, end in ends.items() if _works(end)}
        self.scope.note_landings(landings)
        path = urls.target_of(first := settings.entrances[0])
        self.state.change(slash_added=path != "/" and landings.get(first, "").endswith(f"{path}/"))
        start_pages = queries.start_pages(self.sql, self.state.crawl.id, settings.entrances)
        self.engine.traps.novelty.note_starts(start_pages)
        self.engine.run_tasks(self.engine.robots.read_doubtful_ones_again())

    def require(self, needed: Sequence[str], had_pages: bool) -> None:
        """If one fails, a crawl that has something to lose is stopped, and any other is refused."""
        ends = self.engine.frontier.starts()
        if not (failed := [ends[url] for url in needed if not _works(ends[url])]):
            return
        error = _error(failed[0])
        had_login = self.state.current.base and self.state.crawl.settings.logged_in
        if not had_pages and not (had_login and _wants_a_login(failed[0])):
            raise error
        self.engine.retractions.stop(error.message, [end.url_id for end in failed])

    def examine_a_lone_one(self) -> None:
        """A start that leads to no other page may be a notice."""
        refusals = self.engine.retractions.refusals
        for url_id in self.engine.frontier.lone_start():
            redirects = self.redirects_to_a_lone_one()
            self.engine.run_tasks([refusals.examine_lone_start(url_id, redirects)])

    def redirects_to_a_lone_one(self) -> list[int]:
        """The starts that redirect to a page which leads nowhere, as they may during an outage."""
        frontier = self.engine.frontier
        ends = frontier.starts().values() if frontier.lone_start() else ()
        return [end.url_id for end in ends if end.url != end.final_url]

    def _fetch_for_the_first_time(self) -> None:
        """Every start must work. Of seeds alone, one must."""
        settings, frontier = self.state.crawl.settings, self.engine.frontier
        had_pages = bool(frontier.downloaded())
        if not had_pages:  # a start that fails costs no request for a seed
            with self.scope.before_seeds():
                self.engine.writer.offer(settings.starts, levels.START)
                self.pages.fetch(levels.STARTS)
            self.require(settings.starts, had_pages)
        self.engine.writer.offer(settings.seeds, levels.START)
        self.pages.fetch(levels.STARTS)
        ends = frontier.starts()
        seeds = [url for url in settings.seeds if url in ends]
        if settings.starts or not any(_works(ends[url]) for url in seeds):
            self.require(settings.starts or seeds, had_pages)
        self.state.change(started=True)
        self.engine.commit()


def _works(end: StartEnd) -> bool:
    is_unrendered = (end.reason or "").startswith(Reason.UNRENDERED)  # the summary says why
    reached = end.internal and (end.outcome in (Outcome.OK, Outcome.QUEUED) or is_unrendered)
    return reached and not _lands_on_login(end)


def _wants_a_login(end: StartEnd) -> bool:
    return end.status in (401, 403) or _lands_on_login(end)


def _lands_on_login(end: StartEnd) -> bool:
    return notices.is_login_url(end.final_url) and not notices.is_login_url(end.url)


def _error(end: StartEnd) -> StartError:
    url, final_url, advice = end.url, end.final_url, "Check the address."
    if _wants_a_login(end):
        advice = "Pass {auth}, {cookie} or {header}, with a login that has not expired."
    if _lands_on_login(end):
        cause = f"{url} redirects to a login page, {urls.without_query(final_url)}"
    elif not end.internal:
        cause, advice = f"{url} redirects to {final_url}, outside its scope", "Crawl that instead."
    elif end.outcome == Outcome.SKIPPED:
        cause, advice = f"{final_url} is skipped ({end.reason}), which leaves no start", ""
    elif end.outcome == Outcome.BLOCKED:
        cause, advice = f"robots.txt forbids {url}", "If the site is yours, pass {ignore_robots}."
    elif end.outcome == Outcome.REDIRECT:
        cause = f"The redirects from {url} never end"
    elif end.status is None:
        return unreachable(final_url, end.reason)
    else:
        cause = f"{final_url} answered {end.status} ({end.reason})"
    return StartError(Message("{}.", cause).advising(advice))
