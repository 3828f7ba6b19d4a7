"""What a worker does: run batches side by side, each one request at a time.

A batch ends early, handing its other jobs back, whenever the coordinator should have a say first:
after a failure, a refusal or a new cookie, or when its time slice is spent.
"""

import os
import time
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial
from typing import Any

from requests import Session

from crawldb.model import Batch, Job, Mode, Reply, Result
from crawldb.web import bodies, folder
from crawldb.web.answers import Answer, interpret
from crawldb.web.transport import CurlAdapter, Request, Transfer

SLICE_SECONDS = 1.0
_HOLD_SECONDS = 0.1  # the longest that a result waits for the rest of its batch
_BROWSER_HEADERS = {
    "Accept": "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8",
    "Accept-Encoding": "gzip, deflate",
}


@dataclass(eq=False)
class _Lane:
    batch: Batch
    jobs: deque[Job]
    ends: float
    results: list[Result] = field(default_factory=list)
    held_since: float = 0.0


class Fetcher:
    def __init__(self) -> None:
        self._adapter = CurlAdapter()
        self._ready: list[_Lane] = []
        self._asking: dict[Transfer, tuple[_Lane, Job]] = {}
        self._not_before: dict[str, float] = {}
        self._environment = lru_cache(maxsize=1024)(_environment)

    def submit(self, batch: Batch) -> None:
        self._ready.append(_Lane(batch, deque(batch.jobs), time.monotonic() + SLICE_SECONDS))

    def recall(self, origin: str) -> None:
        """Start no more of the jobs held for an origin."""
        for lane in self._lanes():
            if lane.batch.origin == origin:
                lane.jobs.clear()

    def poll(self, patience: float, wake_on: Sequence[int] = ()) -> list[Reply]:
        """Make progress, waiting at most `patience` seconds if there is none to make."""
        replies: list[Reply] = []
        patience = min(patience, self._start_ready(replies))
        for transfer in self._adapter.finished(0 if replies else patience, wake_on):
            lane, job = self._asking.pop(transfer)
            self._record(lane, job, _answer(transfer), replies)
        now = time.monotonic()
        for lane in self._lanes():
            if lane.results and now - lane.held_since > _HOLD_SECONDS:
                replies.append(Reply(lane.batch.id, lane.results, done=False))
                lane.results = []
        return replies

    def close(self) -> None:
        self._adapter.close()

    def _lanes(self) -> list[_Lane]:
        return self._ready + [lane for lane, _ in self._asking.values()]

    def _start_ready(self, replies: list[Reply]) -> float:
        """Start each lane's next job, and return the seconds until another one can start."""
        wait = _HOLD_SECONDS
        ready, self._ready = self._ready, []
        for lane in ready:
            batch, now = lane.batch, time.monotonic()
            if not lane.jobs:
                replies.append(Reply(batch.id, lane.results, done=True))
            elif batch.delay and (due := self._not_before.get(batch.origin, 0)) > now:
                # The coordinator spaced these out, but they queued up behind a slow parse.
                self._ready.append(lane)
                wait = min(wait, due - now)
            elif self._start(lane, lane.jobs.popleft(), replies):
                wait = 0
            elif batch.delay:
                self._not_before = {o: at for o, at in self._not_before.items() if at > now}
                self._not_before[batch.origin] = now + batch.delay
        return wait

    def _start(self, lane: _Lane, job: Job, replies: list[Reply]) -> bool:
        """Whether the job was answered on the spot, from the folder."""
        batch, reading = lane.batch, lane.batch.reading
        if reading.folder and reading.folder_url and job.url.startswith(reading.folder_url):
            self._record(lane, job, folder.answer(job, reading.folder, reading.folder_url), replies)
            return True
        verify, proxies = self._environment(batch.origin)
        transfer = self._adapter.send(_request(batch, job), batch.timeout, verify, proxies)
        self._asking[transfer] = lane, job
        return False

    def _record(self, lane: _Lane, job: Job, answer: Answer, replies: list[Reply]) -> None:
        result = interpret(job, answer, lane.batch.reading)
        now = time.monotonic()
        if not lane.results:
            lane.held_since = now
        lane.results.append(result)
        if result.status in (429, 503):
            self.recall(lane.batch.origin)
        troubled = result.status is None or result.status == 429 or result.status >= 500
        new_cookie = result.cookies and (result.location or lane.batch.reading.logged_in)
        if lane.jobs and not troubled and not new_cookie and now < lane.ends:
            self._ready.append(lane)
        else:
            replies.append(Reply(lane.batch.id, lane.results, done=True))


def _environment(origin: str) -> tuple[bool | str, dict[str, str]]:
    """The CA bundle and proxies for an origin. No .netrc is read: it can name every host."""
    with Session() as session:
        found: Any = session.merge_environment_settings(origin, {}, None, None, None)
    verify = os.environ.get("SSL_CERT_FILE", True) if found["verify"] is True else found["verify"]
    proxies = {
        name: url for name, url in found["proxies"].items() if name in ("http", "https", "all")
    }
    return verify, proxies


def _request(batch: Batch, job: Job) -> Request:
    request = Request()
    request.method = "HEAD" if job.mode == Mode.HEAD else "GET"
    request.url = job.url  # not prepare_url, which would quote it again
    headers: Any = {**_BROWSER_HEADERS, **batch.headers}  # every name is in title case already
    request.headers = headers
    for name, value in (
        ("If-None-Match", job.etag),
        ("If-Modified-Since", job.modified),
        ("Cookie", job.cookie),
    ):
        if value:
            headers[name] = value
    request.guarded, request.reconnects = batch.guarded, batch.reconnects
    if job.mode == Mode.HEAD:  # a health probe
        headers["Cache-Control"] = "no-cache"
    request.body_limit = partial(_body_limit, job.mode)
    return request


def _body_limit(mode: int, transfer: Transfer) -> int:
    media_type, _ = bodies.parse_content_type(transfer.fields.get("content-type", ""))
    return bodies.wanted_bytes(mode, transfer.status_code, media_type)


def _answer(transfer: Transfer) -> Answer:
    body = b"".join(transfer.chunks)
    transfer.chunks.clear()  # libcurl's handle keeps the transfer alive until its next use
    return Answer(
        transfer.status_code,
        transfer.fields,
        body,
        transfer.failure,
        transfer.seconds,
        tuple(transfer.set_cookies),
        transfer.peer,
    )
