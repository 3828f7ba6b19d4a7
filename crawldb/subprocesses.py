"""Work on all cores, in plain subprocesses: multiprocessing's would need a __main__ guard."""

import os
import pickle
import subprocess
import sys
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import chain
from queue import Empty, SimpleQueue
from typing import Any, TypeVar

from crawldb.errors import CrawldbError

Item = TypeVar("Item")
Answer = TypeVar("Answer")

_WORTH_A_START_SECONDS = 0.15


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def start(module: str, call: str, **options: Any) -> "subprocess.Popen[bytes]":
    """Make a call within one of our modules, in a process that leaves Ctrl-C to this one."""
    code = f"import sys; sys.path[:] = {[*map(str, sys.path)]}; import {module} as m; m.{call}"
    return subprocess.Popen([sys.executable, "-c", code], start_new_session=True, **options)


def map_in_order(function: Callable[[Item], Answer], items: Iterable[Item]) -> Iterator[Answer]:
    """As `map`, with few items in memory at once. A short job starts no process."""
    remaining, spent = iter(items), 0.0
    for item in remaining:
        began = time.monotonic()
        answer = function(item)
        spent += time.monotonic() - began
        yield answer
        if spent > _WORTH_A_START_SECONDS and cores() > 1:
            yield from _map_in_processes(function, remaining)


def map_in_batches(
    function: Callable[[Item], Answer], batches: Iterable[list[Item]]
) -> Iterator[Answer]:
    """As `map_in_order` over the items, with a batch to a message."""
    return chain.from_iterable(map_in_order(partial(_map_batch, function), batches))


def _map_batch(function: Callable[[Item], Answer], batch: list[Item]) -> list[Answer]:
    return list(map(function, batch))


def _map_in_processes(
    function: Callable[[Item], Answer], items: Iterator[Item]
) -> Iterator[Answer]:
    started: list[subprocess.Popen[bytes]] = []
    idle: SimpleQueue[subprocess.Popen[bytes]] = SimpleQueue()

    def call(item: Item) -> Answer:
        try:
            process = idle.get_nowait()
        except Empty:
            process = start(__name__, "serve()", stdin=subprocess.PIPE, stdout=subprocess.PIPE)
            started.append(process)
        answer: Answer = _ask(process, (function, item))
        idle.put(process)
        return answer

    threads = ThreadPoolExecutor(cores())
    pending: deque[Future[Answer]] = deque()
    try:
        for item in items:
            pending.append(threads.submit(call, item))
            if len(pending) > 3 * cores():
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        threads.shutdown(cancel_futures=True)
        for process in started:
            with suppress(OSError), process:
                process.kill()


def _ask(process: "subprocess.Popen[bytes]", question: object) -> Any:
    assert process.stdin and process.stdout
    try:
        process.stdin.write(pickle.dumps(question))
        process.stdin.flush()
        answer = pickle.load(process.stdout)
    except (OSError, EOFError, pickle.UnpicklingError):
        raise CrawldbError("A worker process died. It may have run out of memory.") from None
    if isinstance(answer, CrawldbError):
        raise answer
    return answer


def serve() -> None:
    """A process's life. It ends when its parent does."""
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            function, item = pickle.load(sys.stdin.buffer)
            try:
                answer = function(item)
            except CrawldbError as error:
                answer = error
            sys.stdout.buffer.write(pickle.dumps(answer))
            sys.stdout.buffer.flush()
    os._exit(0)
