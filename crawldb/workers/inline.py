"""A worker in this process, for `workers=0` and for Windows."""

import threading
from contextlib import suppress
from queue import Empty, SimpleQueue

from crawldb.errors import IncompleteError
from crawldb.model import Batch, Reply
from crawldb.workers.pipeline import Pipeline


class Inline:
    def __init__(self) -> None:
        self._replies: SimpleQueue[list[Reply]] = SimpleQueue()
        self._pipeline = Pipeline(self._replies.put)
        self._thread = threading.Thread(target=self._pipeline.extract_until_closed, daemon=True)
        self._thread.start()

    def submit(self, batch: Batch) -> None:
        self._pipeline.submit(batch)

    def recall(self, origin: str) -> None:
        self._pipeline.recall(origin)

    def poll(self, timeout: float) -> list[Reply]:
        replies: list[Reply] = []
        with suppress(Empty):
            while True:
                replies += self._replies.get(timeout=0 if replies else timeout)
        if not replies and not self._thread.is_alive():
            raise IncompleteError("The worker crashed.")
        return replies

    def close(self) -> None:
        self._pipeline.close()
