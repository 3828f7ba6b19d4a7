"""What a local worker does: load, then extract.

Each batch loads in a thread of its own, and one thread extracts. So a slow parse delays no
transfer and counts against no timeout.
"""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue

from crawldb.model import Batch, Job, Reply, Response, Result
from crawldb.workers.batches import Loaders, load_batch
from crawldb.workers.results import to_result

_HOLD_SECONDS = 0.1  # the longest that a result waits for the rest of its batch
_BACKLOG_BYTES = 8 * 1024 * 1024  # of bodies not yet extracted; past it, loading waits

_Loaded = tuple[Batch, tuple[Job, Response] | None]  # None once the batch has ended


class Pipeline:
    def __init__(self, send: Callable[[list[Reply]], None]) -> None:
        """`send` is called from any thread."""
        self._send = send
        self._loaders = Loaders()
        self._loaded: SimpleQueue[_Loaded | None] = SimpleQueue()
        self._origins: dict[int, str] = {}  # of the batches that may go on, by id
        self._backlog = 0
        self._has_room = threading.Condition()
        self._closed = False

    def submit(self, batch: Batch) -> None:
        self._origins[batch.id] = batch.origin
        threading.Thread(target=self._load, args=(batch,), daemon=True).start()

    def recall(self, origin: str) -> None:
        """Start no more of the jobs held for an origin."""
        for batch_id, its_origin in self._origins.copy().items():
            if its_origin == origin:
                self._origins.pop(batch_id, None)

    def extract_until_closed(self) -> None:
        held: dict[int, list[Result]] = {}
        send_by = 0.0
        while not self._closed:
            loaded = None
            with suppress(Empty):
                loaded = self._loaded.get(timeout=_HOLD_SECONDS if held else None)
            if loaded:
                batch, answered = loaded
                if answered is None:
                    self._send([Reply(batch.id, held.pop(batch.id, []), done=True)])
                else:
                    send_by = send_by if held else time.monotonic() + _HOLD_SECONDS
                    held.setdefault(batch.id, []).append(to_result(*answered, batch.options))
                    self._add_to_backlog(-len(answered[1].body))
            if held and time.monotonic() >= send_by:
                self._send([Reply(i, results, done=False) for i, results in held.items()])
                held = {}

    def close(self) -> None:
        self._closed = True
        self._origins.clear()
        self._loaded.put(None)
        self._add_to_backlog(0)
        self._loaders.close()

    def _load(self, batch: Batch) -> None:
        def report_sent() -> None:
            self._send([Reply(batch.id, [], done=False, sent_at=time.monotonic())])

        for job, response in load_batch(batch, self._loaders, report_sent if batch.delay else None):
            if response.status in (429, 503):
                self.recall(batch.origin)
            with self._has_room:
                self._has_room.wait_for(lambda: self._backlog < _BACKLOG_BYTES or self._closed)
                self._backlog += len(response.body)
            self._loaded.put((batch, (job, response)))
            if batch.id not in self._origins:
                break
        self._origins.pop(batch.id, None)
        self._loaded.put((batch, None))

    def _add_to_backlog(self, size: int) -> None:
        with self._has_room:
            self._backlog += size
            if self._backlog < _BACKLOG_BYTES // 2 or self._closed:
                self._has_room.notify_all()
