"""What a local worker does: load, then extract.

Responses arrive on the socket loop's thread, which decompresses each, adds it to a backlog and
starts the next request. Another thread extracts. So a slow parse counts against no timeout.
"""

import threading
import time
from collections import deque
from collections.abc import Callable
from functools import partial

from crawldb.load.http import HttpLoader
from crawldb.model import Batch, Job, Reply, Response
from crawldb.workers.batches import BatchRun
from crawldb.workers.results import Draft, ResultMaker, draft

_HOLD_SECONDS = 0.05  # how long a response, and then its result, waits for the rest of its batch
_BACKLOG_BYTES = 2 * 1024 * 1024  # of bodies not yet extracted; past it, loading waits


class Pipeline:
    def __init__(self, send: Callable[[list[Reply]], None]) -> None:
        """`send` is called from any thread."""
        self._send = send
        self._http = HttpLoader()
        self._maker = ResultMaker()
        self._runs: dict[int, BatchRun] = {}
        self._backlog: deque[tuple[Batch, Job, Response] | Batch] = deque()  # a batch, at its end
        self._backlog_bytes = 0
        self._suspended: deque[BatchRun] = deque()  # until the backlog has been extracted
        # These are read one after another. If all ended together, the worker would stand idle.
        self._local: deque[BatchRun] = deque()
        self._drafts: dict[int, list[Draft]] = {}  # not yet sent, by batch
        self._send_by = 0.0
        self._has_work = threading.Event()  # not set for every response, which would cost a switch
        self._closed = False

    def submit(self, batch: Batch) -> None:
        def report_sent() -> None:
            self._send([Reply(batch.id, [], done=False, sent_at=time.monotonic())])

        run = BatchRun(batch, self._http, report_sent if batch.delay else None)
        self._runs[batch.id] = run
        if run.is_local:
            self._local.append(run)
            self._has_work.set()
        else:
            self._load_next(run)

    def recall(self, origin: str) -> None:
        """Start no more of the jobs held for an origin."""
        for run in self._runs.copy().values():
            if run.batch.origin == origin:
                run.is_stopped = True

    def extract_until_closed(self) -> None:
        """Also ends if the socket loop has crashed, so that the engine sees a dead worker."""
        while not self._closed and not self._http.has_crashed:
            if self._local:
                self._load_next(self._local.popleft())
            else:
                self._has_work.wait(_HOLD_SECONDS)
            self._has_work.clear()
            while self._backlog and not self._closed:
                self._extract(self._backlog.popleft())
                self._send_if_due()
            self._send_if_due()
            self._backlog_bytes = 0
            for _ in range(len(self._suspended)):
                self._load_next(self._suspended.popleft())

    def close(self) -> None:
        self._closed = True
        self._has_work.set()
        self._http.close()

    def _load_next(self, run: BatchRun) -> None:
        if not run.load_next(partial(self._loaded, run)):
            del self._runs[run.batch.id]
            self._backlog.append(run.batch)
            self._has_work.set()

    def _loaded(self, run: BatchRun, job: Job, response: Response) -> None:
        if response.status in (429, 503):
            self.recall(run.batch.origin)
        self._backlog.append((run.batch, job, response))
        self._backlog_bytes += len(response.body)
        if run.is_local:
            self._local.appendleft(run)
        elif self._backlog_bytes > _BACKLOG_BYTES:
            self._suspended.append(run)
            self._has_work.set()
        else:
            self._load_next(run)

    def _extract(self, loaded: tuple[Batch, Job, Response] | Batch) -> None:
        if isinstance(loaded, Batch):
            self._send([self._reply(loaded.id, done=True)])
            return
        batch, job, response = loaded
        if not self._drafts:
            self._send_by = time.monotonic() + _HOLD_SECONDS
        self._drafts.setdefault(batch.id, []).append(draft(batch, job, response))

    def _send_if_due(self) -> None:
        if self._drafts and time.monotonic() >= self._send_by:
            self._send([self._reply(batch_id, done=False) for batch_id in list(self._drafts)])

    def _reply(self, batch_id: int, done: bool) -> Reply:
        return Reply(batch_id, list(map(self._maker.finish, self._drafts.pop(batch_id, []))), done)
