"""The default pace of a real host, which follows how quickly the site's own pages come.

It is judged once a round, by the times of a few pages. The rate rises above the usual one only
while those are as short as at first. Fewer requests are kept open if they seem to queue at the
server: if the time grows with their number, from what it is for one alone.
"""

import math
from collections import deque
from statistics import mean, median

USUAL_DELAY, MOST_OPEN = 0.1, 4
_LEAST_DELAY = 1 / 30
_ROUND = 8  # pages
_FIRST_PAGES = 3 * _ROUND
_STEP = 0.75  # of the delay, in a round
_AS_QUICK, _SLOWER = 1.25, 1.5
_JITTER_SECONDS = 0.01
_ALONE = 1.15  # requests open, on average
_MOST_ROUNDS_TO_WAIT = 8
_ROOM = 1.4  # how many times as many may be open as have been, on average
_QUEUEING = 0.5  # the part of its own time that each further request adds to another's


class Pace:
    def __init__(self) -> None:
        self.delay, self.most_open = USUAL_DELAY, MOST_OPEN
        self._first: list[float] = []
        self._alone: deque[float] = deque(maxlen=_FIRST_PAGES)
        self._pages: list[float] = []
        self._began: float | None = None  # the round
        self._open_seconds = 0.0
        self._queues = self._rounds_to_wait = 0

    def observe(self, seconds: float, is_page: bool, now: float) -> None:
        """Of an answer that came as it should."""
        if self._began is None:
            self._began = now - seconds
        self._open_seconds += seconds
        if is_page:
            self._pages.append(seconds)
        if len(self._pages) == _ROUND:
            self._set_most_open(self._open_seconds / max(now - self._began, 1e-6))
            self._set_delay()
            self._pages, self._began, self._open_seconds = [], now, 0.0

    def fall_back(self) -> None:
        self.delay = USUAL_DELAY

    def _set_most_open(self, open_on_average: float) -> None:
        """Each time that requests queue, it waits longer before it tries two again."""
        if open_on_average < _ALONE:
            self._alone += self._pages
        elif self._is_queueing(open_on_average):
            self._queues += 1
            self.most_open, self._rounds_to_wait = 1, min(self._queues, _MOST_ROUNDS_TO_WAIT)
            return
        elif open_on_average > 1.8:
            self._queues = 0
        self._rounds_to_wait -= 1
        is_as_quick = median(self._pages) <= _AS_QUICK * mean(self._alone) + _JITTER_SECONDS
        if self._rounds_to_wait <= 0 and (is_as_quick or self.most_open == 1):
            self.most_open = min(max(math.ceil(open_on_average * _ROOM), 2), MOST_OPEN)

    def _set_delay(self) -> None:
        if len(self._first) < _FIRST_PAGES:
            self._first += self._pages
        seconds, at_first = median(self._pages), median(self._first)
        if seconds <= _AS_QUICK * at_first + _JITTER_SECONDS:
            self.delay = max(self.delay * _STEP, _LEAST_DELAY)
        elif seconds > _SLOWER * at_first + _JITTER_SECONDS:
            self.delay = min(self.delay / _STEP**2, USUAL_DELAY)

    def _is_queueing(self, open_on_average: float) -> bool:
        """With nothing to compare with, a round of one at a time is to supply that."""
        if not self._alone:
            return True
        expected = mean(self._alone) * (1 + _QUEUEING * (open_on_average - 1))
        return median(self._pages) > expected + _JITTER_SECONDS
