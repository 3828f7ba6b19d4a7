"""Running tasks: the coroutines that make side requests, and that wait to retry a URL."""

import heapq
import random
from collections.abc import Callable
from itertools import count
from typing import Generic, TypeVar

from crawldb import limits
from crawldb.crawler.work import Clock, Event, SideRequest, T, Task
from crawldb.model import Job, Result
from crawldb.web import urls

K = TypeVar("K")


class Tasks:
    def __init__(self, send: Callable[[SideRequest], None], clock: Clock) -> None:
        self._send, self._clock = send, clock
        self._sleeping: list[tuple[float, int, Task[None]]] = []
        self._order = count()

    @property
    def next_wake(self) -> float | None:
        return self._sleeping[0][0] if self._sleeping else None

    def run(self, task: Task[None], result: Result | None = None) -> None:
        """Start or resume a task, and run it up to its next request or wait."""
        try:
            step = next(task) if result is None else task.send(result)
        except StopIteration:
            return
        if isinstance(step, Job):
            self._send(SideRequest(task, step))
        elif isinstance(step, Event):
            step.waiting.append(task)
        else:
            self._wake_in(step, task)

    def set(self, event: Event) -> None:
        for task in event.waiting:
            self._wake_in(0, task)

    def wake_due(self) -> None:
        now = self._clock()
        while self._sleeping and self._sleeping[0][0] <= now:
            self.run(heapq.heappop(self._sleeping)[2])

    def _wake_in(self, seconds: float, task: Task[None]) -> None:
        heapq.heappush(self._sleeping, (self._clock() + seconds, next(self._order), task))


class Memo(Generic[K, T]):
    """What tasks have found out. Those that want the same thing at once share one inquiry."""

    def __init__(self, runner: Tasks) -> None:
        self.known: dict[K, T] = {}
        self._tasks = runner
        self._under_way: dict[K, Event] = {}

    def __contains__(self, key: K) -> bool:
        return key in self.known or key in self._under_way

    def get(self, key: K, find_out: Callable[[], Task[T]]) -> Task[T]:
        while key in self._under_way:
            yield self._under_way[key]
        if key not in self.known:
            self._under_way[key] = Event()
            self.known[key] = yield from find_out()
            self._tasks.set(self._under_way.pop(key))
        return self.known[key]


def back_off(failures: int) -> float:
    return float(min(0.5 * 2 ** min(failures - 1, 10), 5.0)) * random.uniform(1.0, 1.2)


def ask_once(job: Job) -> Task[Result]:
    """`Health.ask` is the way to ask with retries."""
    return (yield job)


def follow_redirects(
    job: Job, ask: Callable[[Job], Task[Result]], may_follow: Callable[[str], bool] = bool
) -> Task[Result]:
    """The answer at the end of a URL's redirects."""
    result = yield from ask(job)
    for _ in range(limits.REDIRECTS):
        if not (urls.is_requestable(url := result.location or "") and may_follow(url)):
            break
        result = yield from ask(job._replace(url=url))
    return result
