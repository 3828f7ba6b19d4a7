"""Retrying. A failure that may pass is stored only once a health probe has passed since."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from crawldb.crawler import errands, verdicts
from crawldb.crawler.errands import Errand
from crawldb.crawler.health import Health
from crawldb.crawler.host import Host
from crawldb.model import HOST_DOWN, Fault, Job, Outcome, Result, Verdict

_SUSPICIOUS_STREAK = 3
_MOST_PARDONS = 3  # or a URL that crashes its server would be asked for ever


class Failure(NamedTuple):
    host: Host
    job: Job
    result: Result


class Failures:
    def __init__(
        self,
        retries: int,
        health: Health,
        begin: Callable[[Errand[None]], None],
        accept: Callable[[Host, Verdict], None],
    ) -> None:
        self._retries = retries
        self._health, self._begin, self._accept = health, begin, accept
        self._attempts: Counter[int] = Counter()
        self._pardons: Counter[int] = Counter()
        self._suspects: dict[str, list[Failure]] = {}  # by the origin whose witness is being asked

    def forget(self, job: Job) -> None:
        self._attempts.pop(job.id, None)
        self._pardons.pop(job.id, None)

    def handle(self, failure: Failure) -> None:
        host, job, result = failure
        self._attempts[job.id] += 1 if verdicts.may_pass(result) else self._retries + 1
        has_witness = self._health.can_probe(host.origin)
        if host.stonewalls and not has_witness and not host.closed:
            host.closed = Outcome.UNVERIFIED, "not asked: its host kept refusing or timing out"
        if host.closed == (Outcome.UNVERIFIED, HOST_DOWN):
            self.forget(job)
            host.waiting.append(job)
        elif host.closed and self._attempts[job.id] <= self._retries:
            self.forget(job)
            self._accept(
                host, Verdict(job.url, result, Outcome.UNVERIFIED, verdicts.describe(result))
            )
        elif self._attempts[job.id] <= self._retries:
            self._begin(self._retry(failure, errands.back_off(self._attempts[job.id])))
            suspicious = (
                result.fault is Fault.TIMEOUT or host.failures_in_a_row >= _SUSPICIOUS_STREAK
            )
            if has_witness and suspicious:
                self._call_witness(host.origin, result)
        elif has_witness:
            self._call_witness(host.origin, result, failure)
        elif result.status is None and (others := self._health.others(host.origin)):
            # When another host gives no answer, the site's witness shows that our network is up.
            self._call_witness(others[0], result, failure)
        else:
            self._convict(failure)

    def _call_witness(self, origin: str, result: Result, *suspects: Failure) -> None:
        being_asked = origin in self._suspects
        self._suspects.setdefault(origin, []).extend(suspects)
        if not being_asked:
            self._begin(self._hear_witness(origin, result))

    def _hear_witness(self, origin: str, result: Result) -> Errand[None]:
        while True:
            suspects, self._suspects[origin] = self._suspects[origin], []
            result = next(
                (s.result for s in suspects if verdicts.is_gateway_error(s.result)), result
            )
            if (yield from self._health.wait_until_up(origin, result)):
                for failure in suspects:
                    self._convict(failure)
            else:
                self._pardon(suspects + self._suspects[origin])
                self._suspects[origin] = []
            if not self._suspects[origin]:
                del self._suspects[origin]
                return

    def _pardon(self, suspects: list[Failure]) -> None:
        self._pardons.update(self._attempts.keys())
        for url_id in [i for i in self._attempts if self._pardons[i] <= _MOST_PARDONS]:
            del self._attempts[url_id]
        for failure in suspects:
            if failure.job.id in self._attempts and not failure.host.closed:
                self._convict(failure)
            else:
                failure.host.waiting.appendleft(failure.job)

    def _retry(self, failure: Failure, seconds: float) -> Errand[None]:
        yield seconds
        failure.host.waiting.appendleft(failure.job)

    def _convict(self, failure: Failure) -> None:
        self.forget(failure.job)
        self._accept(failure.host, verdicts.judge(failure.job, failure.result))
