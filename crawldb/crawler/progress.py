"""The user's hold on a running crawl: progress out, Ctrl-C in."""

import signal
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from crawldb.model import Outcome, Progress
from crawldb.store.read.frontier import Frontier

_EVERY_SECONDS = 0.1
_ANSWERED = (Outcome.OK, Outcome.REDIRECT, Outcome.BROKEN, Outcome.UNVERIFIED)


class ProgressReporter:
    def __init__(self, report: Callable[[Progress], None] | None) -> None:
        self._report = report
        self._before: Counter[str] = Counter()
        self._tally: Counter[str] = Counter()
        self._began = self._reported = time.monotonic()
        self._distance: int | None = None
        self._interrupted = False

    @contextmanager
    def watching(self, frontier: Frontier, tally: Counter[str]) -> Iterator[None]:
        """Within this, Ctrl-C waits for the next tick, so it never lands inside a commit."""
        self._before, self._tally = frontier.outcomes() if self._report else Counter(), tally
        catches = (
            threading.current_thread() is threading.main_thread()
            and signal.getsignal(signal.SIGINT) is signal.default_int_handler
        )
        if catches:
            signal.signal(signal.SIGINT, self._interrupt)
        try:
            yield
        finally:
            if catches:
                signal.signal(signal.SIGINT, signal.default_int_handler)
        self._reported = 0.0
        self.tick(self._distance)

    def tick(self, distance: int | None) -> None:
        if self._interrupted:
            raise KeyboardInterrupt
        self._distance = distance
        if self._report and (now := time.monotonic()) - self._reported >= _EVERY_SECONDS:
            self._reported = now
            total = self._before + Counter()
            total.update(self._tally)
            rate = sum(self._tally[outcome] for outcome in _ANSWERED) / (now - self._began)
            done = sum(total[outcome] for outcome in _ANSWERED)
            self._report(
                Progress(done, total[Outcome.QUEUED], total[Outcome.BROKEN], rate, distance)
            )

    def _interrupt(self, *_: object) -> None:
        if self._interrupted:
            raise KeyboardInterrupt  # a second one does not wait
        self._interrupted = True
