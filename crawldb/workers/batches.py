"""The first half of a worker's pipeline: loading a batch's jobs, one after another.

A batch ends early, handing its other jobs back, whenever the engine should have a say first: after
a failure, a refusal or a new cookie, or when its time slice is spent.
"""

import time
from collections.abc import Callable, Iterator

from crawldb.load import Loader
from crawldb.load.folder import FolderLoader
from crawldb.load.http import HttpLoader
from crawldb.model import Batch, Failure, Fault, Job, Request, Response

_SLICE_SECONDS = 1.0


class Loaders:
    """Chooses the loader for each job."""

    def __init__(self) -> None:
        self._http = HttpLoader()

    def choose(self, batch: Batch, job: Job) -> Loader:
        options = batch.options
        if options.folder and options.folder_url and options.is_in_folder(job.url):
            return FolderLoader(options.folder, options.folder_url)
        return self._http

    def close(self) -> None:
        self._http.close()


def load_batch(
    batch: Batch, loaders: Loaders, on_send: Callable[[], None] | None = None
) -> Iterator[tuple[Job, Response]]:
    ends = time.monotonic() + _SLICE_SECONDS
    for job in batch.jobs:
        try:
            response = loaders.choose(batch, job).load(_request(batch, job, on_send))
        except Exception as error:  # a library's bug, or no memory: it must cost one URL
            response = Response(None, failure=Failure(Fault.WORKER, type(error).__name__))
        yield job, response
        if _concerns_the_engine(batch, response) or time.monotonic() > ends:
            return


def _concerns_the_engine(batch: Batch, response: Response) -> bool:
    status = response.status
    if status is None or status == 429 or status >= 500:
        return True
    return bool(response.cookies) and (300 <= status < 400 or batch.options.logged_in)


def _request(batch: Batch, job: Job, on_send: Callable[[], None] | None) -> Request:
    headers = dict(batch.headers)
    for name, value in (
        ("If-None-Match", job.etag),
        ("If-Modified-Since", job.modified),
        ("Cookie", job.cookie),
        ("Cache-Control", "no-cache" if job.is_health_probe else None),
    ):
        if value:
            headers[name] = value
    return Request(
        job.url,
        job.mode,
        job.method,
        headers,
        batch.timeout,
        batch.guarded,
        batch.reconnects,
        on_send,
    )
