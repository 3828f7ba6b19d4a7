"""What becomes of a URL that failed: another try, or a verdict once a health probe has passed.

Once an outage has ended, a URL gets all its tries again, up to three times. A host on which no page
has worked cannot be probed, so its failures always count.
"""

from dataclasses import dataclass

from crawldb.crawler import tasks, verdicts
from crawldb.crawler.hosts.health import Health
from crawldb.crawler.hosts.host import Host
from crawldb.crawler.log import log
from crawldb.crawler.work import QueuedUrl, Task
from crawldb.model import Outcome, Reason, Result, Verdict

_FAILURES_BEFORE_A_PROBE = 3
_MOST_FRESH_STARTS = 3  # or a URL that crashes its server would be asked for ever


@dataclass
class _Attempts:
    recoveries_seen: int
    failures: int = 0
    fresh_starts: int = 0


class Retries:
    def __init__(self, retries: int, health: Health) -> None:
        self._retries, self._health = retries, health
        self._attempts: dict[int, _Attempts] = {}

    def forget(self, url_id: int) -> None:
        self._attempts.pop(url_id, None)

    def decide(self, host: Host, url: QueuedUrl, result: Result) -> Task[Verdict | None]:
        """The verdict; or None, after any back-off, if the URL is to be asked for again."""
        health = self._health
        attempts = self._attempts.setdefault(url.url_id, _Attempts(health.recoveries))
        self._start_afresh_after_an_outage(attempts)
        attempts.failures += 1
        is_worth_retrying = verdicts.is_transient(result)  # a 403 only calls for the probe
        has_tries_left = is_worth_retrying and attempts.failures <= self._retries
        can_probe = health.can_probe(host.origin)

        if host.is_unresponsive and not can_probe and not host.closed_with:
            host.close(Outcome.UNVERIFIED, "not asked: its host kept refusing or timing out")
        if host.closed_with == (Outcome.UNVERIFIED, Reason.HOST_DOWN):
            return None
        if host.closed_with and has_tries_left:
            reason = verdicts.describe(result)
            return Verdict(url.url_id, url.job.url, result, Outcome.UNVERIFIED, reason)
        if has_tries_left:
            log.info("retry %s: it failed with %s", url.job.url, verdicts.describe(result))
            if can_probe and (
                result.timed_out or host.failures_in_a_row >= _FAILURES_BEFORE_A_PROBE
            ):
                health.start_check(host.origin, result)
            yield tasks.back_off(attempts.failures)
            if can_probe and attempts.failures == self._retries:
                # With a probe on either side of its last try, no short outage can explain that.
                yield from health.wait_until_up(host.origin, result)
            return None

        # When a host that never worked gives no answer, another shows that our network is up.
        others = health.other_hosts(host.origin) if result.status is None else []
        probed = host.origin if can_probe else next(iter(others), None)
        if probed and not (yield from health.wait_until_up(probed, result)):
            is_given_up = not health.can_probe(probed)
            if is_given_up or self._start_afresh_after_an_outage(attempts):
                return None
        return verdicts.judge(url, result)

    def _start_afresh_after_an_outage(self, attempts: _Attempts) -> bool:
        recoveries = self._health.recoveries
        if attempts.recoveries_seen == recoveries or attempts.fresh_starts >= _MOST_FRESH_STARTS:
            return False
        attempts.recoveries_seen, attempts.failures = recoveries, 0
        attempts.fresh_starts += 1
        return True
