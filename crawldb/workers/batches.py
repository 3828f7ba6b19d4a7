"""The first half of a worker's pipeline: loading a batch's jobs, one after another.

A batch ends early, handing its other jobs back, whenever the engine should have a say first: after
a failure, a refusal or a new cookie, or when its time slice is spent.
"""

import time
from collections import deque
from collections.abc import Callable

from crawldb.load import Loader
from crawldb.load.folder import FolderLoader
from crawldb.load.http import HttpLoader
from crawldb.load.stored import StoredLoader
from crawldb.model import Batch, Job, Request, Response
from crawldb.web import routes

_SLICE_SECONDS = 1.0
_FIRST_BYTE = {"Range": "bytes=0-0", "Accept-Encoding": "identity"}  # gzip would void the range


class BatchRun:
    def __init__(self, batch: Batch, http: HttpLoader, on_send: Callable[[], None] | None) -> None:
        self.batch, self._on_send = batch, on_send
        self._jobs = deque(batch.jobs)
        self._ends = 0.0  # its time slice runs from its first job
        self._loader = self._choose_loader(http)
        self.is_local = self._loader is not http  # answered within the call that asks, as a file is
        self.is_stopped = False  # any thread may set this

    def load_next(self, on_response: Callable[[Job, Response], None]) -> bool:
        """Start the next job. Returns False if there is none, and the batch has ended."""
        if self.is_stopped or not self._jobs:
            return False
        job = self._jobs.popleft()
        self._ends = self._ends or time.monotonic() + _SLICE_SECONDS

        def loaded(response: Response) -> None:
            if self._concerns_the_engine(response) or time.monotonic() > self._ends:
                self.is_stopped = True
            on_response(job, response)

        self._loader.load(self._request(job), loaded)
        return True

    def _choose_loader(self, http: HttpLoader) -> Loader:
        """A batch never mixes a folder's files with other URLs."""
        options = self.batch.options
        if self.batch.stored is not None:
            return StoredLoader(self.batch.stored)
        return FolderLoader(options) if options.is_in_folder(self._jobs[0].url) else http

    def _request(self, job: Job) -> Request:
        batch = self.batch
        headers = dict(job.headers, **batch.headers) | (_FIRST_BYTE if job.first_byte_only else {})
        for name, value in (
            ("If-None-Match", job.stored.etag),
            ("If-Modified-Since", job.stored.modified),
            ("Cookie", job.cookie),
            ("Cache-Control", "no-cache" if job.is_health_probe else None),
        ):
            if value:
                headers[name] = value
        limits = batch.timeout, batch.guarded, batch.reconnects
        url = job.url if job.provenance else routes.document_of(job.url)
        return Request(url, job.mode, job.method, headers, *limits, self._on_send, job.body)

    def _concerns_the_engine(self, response: Response) -> bool:
        status = response.status
        if status is None or status == 429 or status >= 500:
            return True
        return bool(response.cookies) and (300 <= status < 400 or self.batch.options.logged_in)
