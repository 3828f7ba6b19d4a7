"""Retrying, and telling a broken URL from an outage.

A failure that may pass is stored only after a witness, a page known to work, has answered since.
While the witness fails too, the site or the network is down, and nothing counts against any URL.
"""

import time
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from crawldb import limits
from crawldb.crawler import errands, verdicts
from crawldb.crawler.errands import Errand
from crawldb.crawler.host import Host
from crawldb.model import Fault, Job, Mode, Outcome, Result, Verdict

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
        host_of: Callable[[str], Host],
        begin: Callable[[Errand[None]], None],
        accept: Callable[[Host, Verdict], None],
    ) -> None:
        self._retries = retries
        self._host_of, self._begin, self._accept = host_of, begin, accept
        self._attempts: Counter[int] = Counter()
        self._pardons: Counter[int] = Counter()
        self._suspects: dict[str, list[Failure]] = {}  # by the origin whose witness is being asked
        self.witnesses: dict[str, str] = {}  # by origin
        self._standby: dict[str, str] = {}  # the one before, in case a witness alone breaks

    def trust(self, origin: str, url: str) -> None:
        self._standby[origin] = self.witnesses.get(origin, url)
        self.witnesses[origin] = url

    def forget(self, job: Job) -> None:
        self._attempts.pop(job.id, None)
        self._pardons.pop(job.id, None)

    def handle(self, failure: Failure) -> None:
        host, job, result = failure
        self._attempts[job.id] += 1 if verdicts.may_pass(result) else self._retries + 1
        has_witness = host.origin in self.witnesses
        if host.stonewalls and not has_witness and not host.closed:
            host.closed = Outcome.UNVERIFIED, "not asked: its host kept refusing or timing out"
        if host.closed and self._attempts[job.id] <= self._retries:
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
        elif has_witness or (result.status is None and self.witnesses):
            # When another host gives no answer, the site's witness shows that our network is up.
            origin = host.origin if has_witness else next(iter(self.witnesses))
            self._call_witness(origin, result, failure)
        else:
            self._convict(failure)

    def confirm_up(self, origin: str, seconds_lost: float = 0.0) -> Errand[bool]:
        """Wait until an origin's witness answers. Returns whether it did so at once."""
        host, since, failures = self._host_of(origin), time.monotonic() - seconds_lost, 0
        while True:
            witness = self.witnesses[origin]
            result = yield Job(0, witness, Mode.HEAD)
            if result.fault is not Fault.TIMEOUT and not 200 <= (result.status or 0) < 400:
                result = yield Job(0, witness, Mode.CHECK)  # some servers fail only at HEAD
            if not verdicts.may_pass(result) and result.status != 403:
                if failures:
                    host.halted = False
                return not failures
            failures, host.halted = failures + 1, True
            self.trust(origin, self._standby.get(origin, witness))
            if time.monotonic() - since > limits.OUTAGE_SECONDS:
                raise errands.outage(
                    f"{origin} is down, or refuses us ({verdicts.describe(result)})"
                )
            yield errands.back_off(failures)

    def _call_witness(self, origin: str, result: Result, *suspects: Failure) -> None:
        being_asked = origin in self._suspects
        self._suspects.setdefault(origin, []).extend(suspects)
        if not being_asked:
            self._begin(self._hear_witness(origin, (result.elapsed_ms or 0) / 1000))

    def _hear_witness(self, origin: str, seconds_lost: float) -> Errand[None]:
        while True:
            suspects, self._suspects[origin] = self._suspects[origin], []
            if (yield from self.confirm_up(origin, seconds_lost)):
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
            if failure.job.id in self._attempts:
                self._convict(failure)
            else:
                failure.host.waiting.appendleft(failure.job)

    def _retry(self, failure: Failure, seconds: float) -> Errand[None]:
        yield seconds
        failure.host.waiting.appendleft(failure.job)

    def _convict(self, failure: Failure) -> None:
        self.forget(failure.job)
        self._accept(failure.host, verdicts.judge(failure.job, failure.result))
