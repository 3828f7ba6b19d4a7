"""What each answer means for its host's pace: faster, slower, a pause, or a stop."""

from dataclasses import dataclass

from crawldb.crawler import verdicts
from crawldb.crawler.hosts.health import Health
from crawldb.crawler.hosts.host import Host
from crawldb.crawler.hosts.pace import Pace
from crawldb.crawler.scope import Scope
from crawldb.crawler.work import Clock
from crawldb.errors import IncompleteError
from crawldb.model import Job, Mode, Result
from crawldb.store.write.state import StateKeeper

_MOST_DEFERRED = 100


@dataclass
class Throttle:
    state: StateKeeper
    scope: Scope
    health: Health
    clock: Clock

    def observe(self, host: Host, job: Job, result: Result, sent_at: float) -> None:
        if host.pace and host.origin in self.scope.start_origins:
            self._follow_the_server(host.pace, job, result)
        if not verdicts.is_transient(result):
            host.succeeded(job)
        elif result.is_challenge and job.mode.is_external:
            return
        elif verdicts.asks_for_a_long_pause(result):
            self._stop_for_a_long_pause(host, job, result)
        else:
            host.failed(job, result, sent_at, self.clock())

    def _follow_the_server(self, pace: Pace, job: Job, result: Result) -> None:
        if verdicts.asks_for_less(job, result):
            self.state.change(throttled=True)
        has_failed = verdicts.is_transient(result)
        if not has_failed and not self.state.crawl.settings.is_in_folder(job.url):
            is_page = job.mode == Mode.PAGE and (result.html or result.unchanged)
            pace.observe((result.elapsed_ms or 0) / 1000, is_page, self.clock())
        if has_failed or self.state.current.throttled:
            pace.fall_back()

    def _stop_for_a_long_pause(self, host: Host, job: Job, result: Result) -> None:
        """A URL of the site stops the crawl this way once. The next time, it is left unverified."""
        url, deferred = job.url, self.state.current.deferred
        wait = f"asks for a pause of {result.retry_after:,.0f} seconds"
        if not self.health.is_essential(host.origin):
            self.health.close(host, f"not asked: its host {wait}")
        elif url not in deferred or job.is_health_probe or job.mode == Mode.ROBOTS:
            self.state.change(deferred=(*deferred[-_MOST_DEFERRED:], url))
            raise IncompleteError(f"{url} {wait}.")
