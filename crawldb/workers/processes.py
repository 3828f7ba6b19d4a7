"""Worker processes. Each runs a `Pipeline`, and exits when its socket to the engine closes."""

import gc
import os
import pickle
import select
import socket
import subprocess
import threading
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import Any

from crawldb import subprocesses
from crawldb.errors import CrawldbError
from crawldb.messages import Message, option
from crawldb.model import Batch, Reply

_MOST_FAILED_STARTS = 3  # for each worker


class _Channel:
    """Pickled messages over a socket."""

    def __init__(self, connection: socket.socket) -> None:
        self.socket = connection

    def fileno(self) -> int:
        return self.socket.fileno()

    def send(self, message: object) -> None:
        data = pickle.dumps(message, pickle.HIGHEST_PROTOCOL)
        self.socket.sendall(len(data).to_bytes(8) + data)

    def receive(self) -> Any:
        return pickle.loads(self._read(int.from_bytes(self._read(8))))

    def has_input(self) -> bool:
        return bool(_readable([self], 0))

    def _read(self, size: int) -> bytes:
        data = b""
        while len(data) < size:
            if not (more := self.socket.recv(size - len(data), socket.MSG_WAITALL)):
                raise ConnectionResetError
            data += more
        return data


class _Worker(_Channel):
    def __init__(self) -> None:
        ours, theirs = socket.socketpair()
        super().__init__(ours)
        self.batches: set[int] = set()
        self.has_started = False
        with theirs:
            self._process = subprocesses.start(
                __name__,
                f"serve({theirs.fileno()})",
                pass_fds=[theirs.fileno()],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
            )

    def send(self, message: object) -> None:
        with suppress(ConnectionError):  # the next poll finds it dead
            super().send(message)

    def end(self) -> None:
        self._process.kill()
        self._process.wait()
        self.socket.close()


class Processes:
    def __init__(self, count: int) -> None:
        self._workers = [_Worker() for _ in range(count)]
        self._failed_starts = 0  # since any worker was last heard from

    def submit(self, batch: Batch) -> None:
        worker = min(self._workers, key=lambda worker: len(worker.batches))
        worker.batches.add(batch.id)
        worker.send(batch)

    def recall(self, origin: str) -> None:
        for worker in self._workers:
            worker.send(origin)

    def poll(self, timeout: float) -> list[Reply]:
        replies: list[Reply] = []
        for worker in _readable(self._workers, timeout):
            try:
                while worker.has_input():
                    received: list[Reply] = worker.receive()
                    worker.has_started, self._failed_starts = True, 0
                    worker.batches -= {reply.batch for reply in received if reply.done}
                    replies += received
            except ConnectionError:
                replies += self._replace(worker)
        return replies

    def close(self) -> None:
        for worker in self._workers:
            worker.end()

    def _replace(self, worker: _Worker) -> list[Reply]:
        """One that had not started had read no job, so no job is to blame."""
        worker.end()
        self._failed_starts += not worker.has_started
        if self._failed_starts >= _MOST_FAILED_STARTS * len(self._workers):
            raise CrawldbError(
                Message(
                    "A worker process could not start. Try again with {}.", option("workers", 0)
                )
            )
        self._workers[self._workers.index(worker)] = _Worker()
        return [Reply(batch, [], done=True, lost=worker.has_started) for batch in worker.batches]


def serve(descriptor: int) -> None:
    """A worker's life."""
    from crawldb.workers.pipeline import Pipeline

    channel = _Channel(socket.socket(fileno=descriptor))
    # Replies are sent from a thread, so that work goes on while the engine is busy with a commit.
    outbox: SimpleQueue[list[Reply]] = SimpleQueue()
    pipeline = Pipeline(outbox.put)
    gc.freeze()
    gc.set_threshold(50_000)

    def receive() -> None:
        message = channel.receive()
        if isinstance(message, Batch):
            pipeline.submit(message)
        else:
            pipeline.recall(message)

    channel.send([])  # to show that it has started, before any job can end it
    for step in (receive, lambda: channel.send(outbox.get())):
        threading.Thread(target=_repeat_until_disconnected, args=(step,), daemon=True).start()
    pipeline.extract_until_closed()


def _repeat_until_disconnected(step: Callable[[], None]) -> None:
    try:
        while True:
            step()
    finally:
        os._exit(0)


def _readable(channels: list[Any], seconds: float) -> list[Any]:
    poller = select.poll()  # select() fails in a program that has over 1,024 files open
    for channel in channels:
        poller.register(channel, select.POLLIN)
    ready = {descriptor for descriptor, _ in poller.poll(seconds * 1000)}
    return [channel for channel in channels if channel.fileno() in ready]
