"""One origin's state, its pace, and its window on the queue. A pause holds a host, never a worker.

Nothing here reads a clock: the time is passed in. docs/architecture.md draws the states.
"""

import math
from collections import deque
from collections.abc import Sequence
from enum import Enum, auto

from crawldb import limits
from crawldb.crawler.hosts.pace import MOST_OPEN, Pace
from crawldb.crawler.log import log
from crawldb.crawler.work import QueuedUrl, SideRequest, Work
from crawldb.extract.robots import RobotsRules
from crawldb.model import Job, Mode, Outcome, Result, Verdict
from crawldb.options import Settings
from crawldb.web import addresses, routes, urls

_BATCH_SECONDS = 0.25
_MOST_IN_BATCH = 256
_FIRST_PENALTY, _MOST_PENALTY = 0.1, 4.0
_MOST_UNAVAILABLE = 256
_UNRESPONSIVE_AFTER = 12


class HostState(Enum):
    """A pause, in which nothing at all is sent, does not change it."""

    OPEN = auto()  # it is sent URLs; the first one has its robots.txt read
    READING_ROBOTS = auto()  # side requests only
    DOWN = auto()  # side requests only, until a health probe passes
    CLOSED = auto()  # given up on: its URLs get a verdict with no request


class Host:
    def __init__(self, origin: str, settings: Settings) -> None:
        self.origin, self._settings = origin, settings
        near = addresses.is_loopback(urls.hostname(origin))
        self.concurrency = settings.concurrency or (16 if near else MOST_OPEN)
        self._delay = settings.delay or 0.0
        # It keeps to the usual pace unless it is told of answers, as only the site's own is.
        self.pace = Pace() if settings.delay is None and not near else None

        self._state = HostState.OPEN
        self._paused_until = 0.0
        self._is_suspended = False  # paused with no end, while its answers are taken back
        self.closed_with: tuple[Outcome, str] | None = None  # the verdict on its other URLs
        self.rules: RobotsRules | None = RobotsRules() if settings.ignore_robots else None
        self.rules_unreachable = False

        self.id: int | None = None  # of the origin, once the frontier has work for it
        self._frontier_has_more = False  # whether the frontier may have unclaimed URLs
        self.claimed_ids: set[int] = set()  # taken from the frontier, and not yet committed
        self.unsent: deque[QueuedUrl] = deque()
        self.side_requests: deque[SideRequest] = deque()  # these go first
        self.in_flight = 0
        self._batch_size = 1

        self._not_before = 0.0
        self._awaits_send = False  # a worker has yet to say when the last request went out
        self._penalty = 0.0
        self._penalised_at: float | None = None
        self._unavailable: deque[str] = deque(maxlen=_MOST_UNAVAILABLE)  # URLs that answered 503
        self._is_overloaded = False  # whether its 503s are known to be more than those URLs' own
        self.failures_in_a_row = 0
        self._unanswered_in_a_row = 0
        self.reconnects = 0
        self._reconnected_at = -math.inf

    # Its state

    @property
    def is_reading_robots(self) -> bool:
        return self._state is HostState.READING_ROBOTS

    def start_reading_robots(self) -> None:
        self._change(HostState.READING_ROBOTS)

    def adopt_rules(self, rules: RobotsRules, now: float, are_unreachable: bool = False) -> None:
        self.rules, self.rules_unreachable = rules, are_unreachable
        self._not_before = max(self._not_before, now + rules.crawl_delay)
        if self._state is HostState.READING_ROBOTS:
            self._change(HostState.OPEN)

    def pause(self, until: float) -> None:
        self._paused_until = max(self._paused_until, until)

    def suspend(self) -> None:
        self._is_suspended = True

    def end_suspension(self) -> None:
        """What was taken back is in the frontier again."""
        self._is_suspended, self._frontier_has_more = False, True

    def mark_down(self) -> None:
        if self._state is HostState.OPEN:
            log.info("%s is down: it gets only probes until one passes", self.origin)
            self._change(HostState.DOWN)

    def mark_up(self) -> None:
        if self._state is HostState.DOWN:
            log.info("%s is up again", self.origin)
            self._change(HostState.OPEN)

    def close(self, outcome: Outcome, reason: str) -> None:
        log.info("%s gets no more requests: %s", self.origin, reason)
        self._state, self.closed_with = HostState.CLOSED, (outcome, reason)

    def _change(self, state: HostState) -> None:
        if self._state is not HostState.CLOSED:
            self._state = state

    # Its robots.txt. Files in the crawled folder have none, even if the rest of their origin does.

    def needs_rules_for(self, url: str) -> bool:
        return self.rules is None and not self._settings.is_in_folder(url)

    def allows(self, url: str) -> bool:
        if self.rules is None or self._settings.is_in_folder(url):
            return True
        return self.rules.allow(routes.document_of(url))

    # Its window on the queue

    @property
    def is_idle(self) -> bool:
        busy = self.claimed_ids or self._frontier_has_more or self.side_requests or self.in_flight
        return not busy and self._state in (HostState.OPEN, HostState.CLOSED)

    @property
    def refill_count(self) -> int:
        """How many URLs to take from the frontier now."""
        if not self._frontier_has_more or self._state not in (HostState.OPEN, HostState.CLOSED):
            return 0
        if self._settings.order == "depth":  # what is deepest changes with every answer
            under_way = self.in_flight + len(self.unsent) + len(self.side_requests)
            return max(self.concurrency - under_way, 0)
        window = self.concurrency * self._batch_size
        return max(2 * window, 32) if len(self.unsent) < window else 0

    @property
    def has_unsent_urls(self) -> bool:
        return bool(self.unsent) or self._frontier_has_more

    def wake(self, origin_id: int) -> None:
        """The frontier has new work for it."""
        self.id, self._frontier_has_more = origin_id, True

    def note_refill(self, was_full: bool) -> None:
        self._frontier_has_more = was_full

    def claim(self, made: QueuedUrl | Verdict) -> None:
        """Hold a URL until it is committed. One that has its verdict needs no request."""
        self.claimed_ids.add(made.url_id)
        if isinstance(made, QueuedUrl):
            self.unsent.append(made)

    def unclaim(self, url_id: int) -> None:
        """Its answer is committed, and so are the URLs that it links to."""
        self.claimed_ids.discard(url_id)
        self._frontier_has_more = True

    def take_all(self) -> list[QueuedUrl]:
        return [self.unsent.pop() for _ in range(len(self.unsent))]

    def take_batch(self, singly: bool) -> Sequence[Work]:
        if self.side_requests:
            return [self.side_requests.popleft()]
        in_folder = self._settings.is_in_folder
        fair_share = -(-len(self.unsent) // self.concurrency)
        first = self.unsent[0].job.url
        size = 1 if singly or self.delay_for(first) else min(self._batch_size, fair_share)
        batch = [self.unsent.popleft()]
        while len(batch) < size and not (batch[0].goes_alone or self.unsent[0].goes_alone):
            if in_folder(self.unsent[0].job.url) != in_folder(first):
                break
            batch.append(self.unsent.popleft())
        return batch

    def put_back(self, work: Work) -> None:
        if isinstance(work, SideRequest):
            self.side_requests.appendleft(work)
        else:
            self.unsent.appendleft(work)

    # Its pace

    @property
    def delay(self) -> float:
        own = self.pace.delay if self.pace else self._delay
        return max(own, self._penalty, self.rules.crawl_delay if self.rules else 0.0)

    def delay_for(self, url: str) -> float:
        return 0.0 if self._settings.is_in_folder(url) else self.delay

    @property
    def ready_at(self) -> float:
        """When it can be sent a batch; infinity if that waits on something other than time."""
        has_work = self.side_requests or (self.unsent and self._state is HostState.OPEN)
        most_open = self._settings.concurrency or (
            self.pace.most_open if self.pace else self.concurrency
        )
        is_blocked = self._is_suspended or self._awaits_send or self.in_flight >= most_open
        if is_blocked or not has_work:
            return math.inf
        return max(self._not_before, self._paused_until)

    def batch_submitted(self, delay: float) -> None:
        self.in_flight += 1
        self._awaits_send = bool(delay)

    def request_sent(self, at: float) -> None:
        """The delay runs from when a request really went out, whichever worker sent it."""
        self._awaits_send, self._not_before = False, max(self._not_before, at + self.delay)

    def batch_ended(self, answered: int, seconds: float) -> None:
        """Size the next batch to be long enough to be cheap, and short enough to be fair."""
        self.in_flight -= 1
        if self._settings.order != "depth":
            fits = int(_BATCH_SECONDS * answered / max(seconds, 1e-6))
            self._batch_size = max(1, min(fits, 2 * answered, _MOST_IN_BATCH))

    def succeeded(self, job: Job) -> None:
        if self._unavailable and job.url in self._unavailable:
            self._is_overloaded = True
        self.failures_in_a_row = self._unanswered_in_a_row = 0
        self._penalty = self._penalty * 0.9 if self._penalty > 0.005 else 0.0

    def failed(self, job: Job, result: Result, sent_at: float, now: float) -> None:
        """Slow down as the failure asks. Requests under way together raise the penalty once."""
        self.failures_in_a_row += 1
        if result.timed_out or result.status == 429:
            self._unanswered_in_a_row += 1
        if result.timed_out and sent_at >= self._reconnected_at:
            # Other connections may have died silently too, and would take the retries.
            self.reconnects, self._reconnected_at = self.reconnects + 1, now
        if result.status in (429, 503):
            self._slow_down(job, result, sent_at, now)

    def _slow_down(self, job: Job, result: Result, sent_at: float, now: float) -> None:
        """A 503 may be one section's own, which no pace mends. So it takes more to go far."""
        self._unavailable.append(job.url)
        is_needed_to_crawl = job.is_health_probe or job.mode == Mode.ROBOTS
        if result.status == 429 or result.retry_after or is_needed_to_crawl:
            self._is_overloaded = True
        if self._penalised_at is None:  # the first one is free
            self._penalised_at = now
        elif sent_at >= self._penalised_at:
            most = _MOST_PENALTY if self._is_overloaded else _FIRST_PENALTY
            self._penalty = min(max(2 * self._penalty, _FIRST_PENALTY), most)
            self._penalised_at = now
        asked = min(result.retry_after or 0.0, limits.RETRY_AFTER_SECONDS)
        log.info("%s is overloaded: pausing for %.1f s", self.origin, max(asked, self.delay))
        self.pause(now + max(asked, self.delay))

    @property
    def is_unresponsive(self) -> bool:
        """Whether it has long given nothing but timeouts and 429s."""
        return self._unanswered_in_a_row >= _UNRESPONSIVE_AFTER
