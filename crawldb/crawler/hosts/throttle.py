"""What each answer means for its host's pace: faster, slower, a pause, or a stop."""

from dataclasses import dataclass

from crawldb.crawler import verdicts
from crawldb.crawler.downloader import Download, Downloader
from crawldb.crawler.hosts.health import Health, stop_error
from crawldb.crawler.hosts.host import Host
from crawldb.crawler.hosts.pace import Pace
from crawldb.crawler.scope import Scope
from crawldb.crawler.work import Clock, Work
from crawldb.model import Job, Mode, Result
from crawldb.store.write.state import StateKeeper

_MOST_DEFERRED = 100


@dataclass
class Throttle:
    state: StateKeeper
    scope: Scope
    health: Health
    downloader: Downloader
    clock: Clock

    def observe(self, download: Download) -> None:
        host, work, result, sent_at = download
        if host.pace and host.origin in self.scope.start_origins:
            self._follow_the_server(host.pace, work.job, result)
        if not verdicts.is_transient(result):
            host.succeeded(work.job)
        elif result.is_challenge and work.job.mode.is_external:
            return
        elif verdicts.asks_for_a_long_pause(result):
            self._stop_for_a_long_pause(host, work, result)
        else:
            host.failed(work.job, result, sent_at, self.clock())
        if result.status in (429, 503):
            self.downloader.recall(host)

    def _follow_the_server(self, pace: Pace, job: Job, result: Result) -> None:
        if verdicts.asks_for_less(job, result):
            self.state.change(throttled=True)
        has_failed = verdicts.is_transient(result)
        if not has_failed and not self.state.crawl.settings.is_in_folder(job.url):
            is_page = job.mode == Mode.PAGE and (result.html or result.unchanged)
            pace.observe((result.elapsed_ms or 0) / 1000, is_page, self.clock())
        if has_failed or self.state.current.throttled:
            pace.fall_back()

    def _stop_for_a_long_pause(self, host: Host, work: Work, result: Result) -> None:
        """A URL of the site stops the crawl this way once. The next time, it is left unverified."""
        url, deferred = work.job.url, self.state.current.deferred
        wait = f"asks for a pause of {result.retry_after:,.0f} seconds"
        if not self.health.is_essential(host.origin):
            self.health.close(host, f"not asked: its host {wait}")
        elif url not in deferred or work.job.is_health_probe or work.job.mode == Mode.ROBOTS:
            self.state.change(deferred=(*deferred[-_MOST_DEFERRED:], url))
            raise stop_error(f"{url} {wait}")
