"""Batches on a Dask cluster. The engine still decides what is fetched and when.

A task may start late, or twice if its worker dies. So a batch with a delay counts as sent only when
it has ended, and the task itself waits before it asks. One gap remains: if a worker dies in the
moment between handing over a result and being told to forget it, Dask repeats that request beside
the next.
"""

import logging
import pickle
import threading
import time
from collections.abc import Callable
from importlib.util import find_spec
from queue import Empty, SimpleQueue
from typing import Any

from crawldb.errors import CrawldbError, IncompleteError
from crawldb.messages import Message
from crawldb.model import Batch, Job, Reply, Response
from crawldb.version import __version__

_CONNECT_SECONDS = 10
_NO_WORKER_SECONDS = 30
_LONGEST_WAIT_IN_TASK = 1.0  # the rest of a longer delay is the engine's, not a Dask thread's
_per_thread = threading.local()


class Cluster:
    def __init__(self, address: str) -> None:
        if find_spec("distributed") is None:
            raise CrawldbError(
                Message(
                    "{cluster} needs the cluster extra. In crawldb's folder, run: pip install "
                    '".[cluster]"'
                )
            )
        import distributed

        dask: Any = distributed
        logging.getLogger("distributed").setLevel(logging.CRITICAL)
        self._address, self._killed = address, dask.KilledWorker
        try:
            self._client = dask.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, RuntimeError) as error:
            raise CrawldbError(
                f"Cannot reach the Dask scheduler at {address}: {str(error).splitlines()[0]}. "
                "Start it with `dask scheduler`, or check the address."
            ) from None
        self._task = _task()
        self._running: dict[Any, Batch] = {}
        self._finished: SimpleQueue[Any] = SimpleQueue()
        self._heard_at = time.monotonic()

    def submit(self, batch: Batch) -> None:
        try:
            future = self._client.submit(self._task, __version__, pickle.dumps(batch), pure=False)
        except Exception as error:
            raise self._lost(error) from None
        self._running[future] = batch
        future.add_done_callback(self._finished.put)

    def recall(self, origin: str) -> None:
        """A task cannot be told to stop, but each ends by itself at a refusal."""

    def poll(self, timeout: float) -> list[Reply]:
        replies: list[Reply] = []
        try:
            while True:
                replies.append(self._reply(self._finished.get(timeout=0 if replies else timeout)))
        except Empty:
            pass
        if replies or not self._running:
            self._heard_at = time.monotonic()
        elif time.monotonic() - self._heard_at > _NO_WORKER_SECONDS:
            self._check_for_workers()
        return replies

    def close(self) -> None:
        self._client.close(timeout=1)

    def _reply(self, future: Any) -> Reply:
        batch = self._running.pop(future)
        # The next task waits that long by itself.
        sent_at = time.monotonic() - min(batch.delay, _LONGEST_WAIT_IN_TASK)
        try:
            version, results = future.result(timeout=_NO_WORKER_SECONDS)
        except (self._killed, TimeoutError):
            return Reply(batch.id, [], done=True, lost=True)
        except Exception as error:
            raise self._lost(error) from None
        finally:
            future.release()  # or Dask would compute it again when its worker died
        if version != __version__:
            has = f"crawldb {version}" if version else "no crawldb"
            raise CrawldbError(
                f"A worker of {self._address} has {has}, and this is {__version__}. "
                "Install the same version on every worker, then run the command again."
            )
        return Reply(batch.id, pickle.loads(results), done=True, sent_at=sent_at)

    def _check_for_workers(self) -> None:
        try:
            threads = self._client.nthreads()
        except Exception as error:
            raise self._lost(error) from None
        if not threads:
            raise IncompleteError(
                f"The cluster at {self._address} has no workers. Start one with "
                f"`dask worker {self._address}`."
            )
        self._heard_at = time.monotonic()

    def _lost(self, error: Exception) -> IncompleteError:
        return IncompleteError(f"The cluster at {self._address} failed ({type(error).__name__}).")


def _task() -> Callable[[str, bytes], tuple[str | None, bytes]]:
    """A nested function is pickled by value, so it runs even where crawldb is missing or older."""

    def fetch_batch(version: str, batch: bytes) -> tuple[str | None, bytes]:
        try:
            from crawldb.version import __version__ as theirs
        except ImportError:
            return None, b""
        if theirs != version:
            return theirs, b""
        from crawldb.workers.cluster import run_batch

        return theirs, run_batch(batch)

    return fetch_batch


def run_batch(pickled: bytes) -> bytes:
    from crawldb.load.http import HttpLoader
    from crawldb.workers.batches import BatchRun
    from crawldb.workers.results import ResultMaker

    if not hasattr(_per_thread, "http"):
        _per_thread.http = HttpLoader()  # kept, so that its connections are too
        _per_thread.maker = ResultMaker()
    batch: Batch = pickle.loads(pickled)
    time.sleep(min(batch.delay, _LONGEST_WAIT_IN_TASK))
    run, results = BatchRun(batch, _per_thread.http, None), []
    loaded: SimpleQueue[tuple[Job, Response]] = SimpleQueue()
    while run.load_next(lambda job, response: loaded.put((job, response))):
        results.append(_per_thread.maker.make(batch, *loaded.get()))
    return pickle.dumps(results)
