"""Sending hosts' work to the workers in batches, and pairing the results with it again.

When a worker dies, nothing shows which of its jobs was the cause. So they are sent again one at a
time, with nothing else in flight, and only a job that then kills its worker is blamed.

On the other side, a batch goes through `processes.serve` to `Pipeline.submit` and its `BatchRun`.
"""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from logging import DEBUG
from typing import NamedTuple
from uuid import uuid4

from crawldb.crawler import verdicts
from crawldb.crawler.hosts.host import Host
from crawldb.crawler.hosts.throttle import Throttle
from crawldb.crawler.log import log
from crawldb.crawler.session.access import Access
from crawldb.crawler.work import Clock, SideRequest, Work
from crawldb.model import Batch, Fault, Job, Reply, Result
from crawldb.options import Settings
from crawldb.workers.pool import Workers

_MOST_IN_FLIGHT = 128  # over all hosts
_PROBE_SECONDS = 5.0


class Download(NamedTuple):
    host: Host
    work: Work
    result: Result
    sent_at: float


@dataclass
class _InFlight:
    host: Host
    unanswered: deque[Work]
    submitted_at: float
    is_alone: bool
    owes_send_time: bool
    answered: int = 0
    seconds: float = 0.0  # spent on requests, so not on waiting for a commit here


class Downloader:
    def __init__(
        self, settings: Settings, access: Access, throttle: Throttle, workers: Workers, clock: Clock
    ) -> None:
        self._throttle = throttle
        self._settings, self._access, self._workers, self._clock = settings, access, workers, clock
        self._ids, self._run_id = count(1), uuid4().hex
        self._in_flight: dict[int, _InFlight] = {}
        self._to_send_alone = 0  # how many more jobs, since a worker died
        self._slowest_page = 0.0

    @property
    def sends_singly(self) -> bool:
        return self._to_send_alone > 0

    @property
    def is_idle(self) -> bool:
        return not self._in_flight

    def has_room_for(self, host: Host) -> bool:
        most = 1 if self.sends_singly else max(_MOST_IN_FLIGHT, host.concurrency)
        return len(self._in_flight) < most

    def send(self, host: Host, work: list[Work]) -> None:
        batch = self.batch(host, [one.job for one in work])
        self._in_flight[batch.id] = _InFlight(
            host, deque(work), self._clock(), self.sends_singly, bool(batch.delay)
        )
        host.batch_submitted(batch.delay)
        self._workers.submit(batch)

    def batch(self, host: Host, jobs: list[Job]) -> Batch:
        timeout = self._settings.timeout
        if jobs[0].is_health_probe or jobs[0].is_brief:  # or a hanging site costs two timeouts
            timeout = min(timeout, max(_PROBE_SECONDS, 3 * self._slowest_page))
        headers = self._access.headers(host.origin)
        return Batch(
            next(self._ids),
            host.origin,
            self._access.with_cookies(jobs, headers),
            headers,
            self._settings.for_workers,
            timeout,
            host.delay_for(jobs[0].url),
            self._access.is_guarded(host.origin),
            host.reconnects,
            self._run_id,
        )

    def poll(self, timeout: float) -> Iterator[Download]:
        """The cookies and the host's pace have taken note of each."""
        for reply in self._workers.poll(timeout):
            for download in self._receive(reply):
                host, work, result, sent_at = download
                if log.isEnabledFor(DEBUG):
                    _log_request(work, result)
                self._access.learn(host.origin, work.job.url, result)
                self._throttle.observe(host, work.job, result, sent_at)
                if result.status in (429, 503):  # the workers hand back what they have not started
                    self._workers.recall(host.origin)
                yield download

    def _receive(self, reply: Reply) -> list[Download]:
        flight = self._in_flight[reply.batch]
        host, results = flight.host, reply.results
        if flight.owes_send_time and (reply.sent_at is not None or reply.done):
            flight.owes_send_time = False
            host.request_sent(self._clock() if reply.sent_at is None else reply.sent_at)
        if reply.lost and flight.is_alone and flight.unanswered:
            results = [Result(fault=Fault.WORKER, reason="its worker died")]
        downloads = [
            Download(host, flight.unanswered.popleft(), r, flight.submitted_at) for r in results
        ]
        flight.answered += len(results)
        for result in results:
            flight.seconds += (result.elapsed_ms or 0) / 1000
            if result.digest:
                self._slowest_page = max(self._slowest_page, (result.elapsed_ms or 0) / 1000)
        if reply.done:
            del self._in_flight[reply.batch]
            host.batch_ended(flight.answered, flight.seconds)
            if reply.lost:
                self._to_send_alone += len(flight.unanswered)
            elif flight.is_alone:
                self._to_send_alone -= 1
            for work in reversed(flight.unanswered):
                host.put_back(work)
        return downloads


def _log_request(work: Work, result: Result) -> None:
    answer = verdicts.describe(result) + f", to {result.location}" * bool(result.location)
    kind = " (side request)" if isinstance(work, SideRequest) else ""
    log.debug(
        "%s %s%s: %s, in %s ms", work.job.method, work.job.url, kind, answer, result.elapsed_ms or 0
    )
