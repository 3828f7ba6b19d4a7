"""One origin's pace and its window on the queue. A pause holds the host, never a worker."""

from collections import deque

from crawldb import limits
from crawldb.model import Fault, Job, Outcome, Result
from crawldb.settings import Settings
from crawldb.web import address, urls
from crawldb.web.robots import Rules

_BATCH_SECONDS = 0.25
_MOST_IN_BATCH = 128
_FIRST_PENALTY, _MOST_PENALTY = 0.1, 4.0
_MOST_STONEWALLED = 12


class Host:
    def __init__(self, origin: str, settings: Settings) -> None:
        self.origin = origin
        self._folder_url = settings.folder_url
        near = address.is_loopback(urls.hostname(origin))
        self.concurrency = settings.concurrency or (16 if near else 4)
        self._delay = (0.0 if near else 0.1) if settings.delay is None else settings.delay
        self._depth_first = settings.order == "depth"

        self.id: int | None = None  # of the origin, once the frontier has work for it
        self.more = False  # whether the frontier may have URLs that are not held
        self.held: set[int] = set()  # taken from the frontier, and not yet committed
        self.waiting: deque[Job] = deque()
        self.errands: deque[Job] = deque()  # these go first, and go even when it is halted
        self.in_flight = 0

        self.rules: Rules | None = Rules() if settings.ignore_robots else None
        self.rules_unreachable = False
        self.halted = False  # until its robots.txt is read, or while it is down
        self.closed: tuple[Outcome, str] | None = None  # the verdict on all its URLs from now on
        self.not_before = 0.0
        self.failures_in_a_row = 0
        self.reconnects = 0
        self._reconnected_at = 0.0
        self._stonewalled = 0
        self._penalty = 0.0
        self._penalised_at = 0.0
        self._batch_size = 1

    @property
    def delay(self) -> float:
        return max(self._delay, self._penalty, self.rules.crawl_delay if self.rules else 0.0)

    def in_folder(self, url: str) -> bool:
        """Files have no robots.txt and need no pause, even if the rest of their origin does."""
        return bool(self._folder_url and url.startswith(self._folder_url))

    def delay_for(self, job: Job) -> float:
        return 0.0 if self.in_folder(job.url) else self.delay

    def allows(self, url: str) -> bool:
        return self.in_folder(url) or self.rules is None or self.rules.allow(url)

    @property
    def needs_rules(self) -> bool:
        return self.rules is None and not self.in_folder(self.waiting[0].url)

    @property
    def idle(self) -> bool:
        return not (self.held or self.more or self.errands or self.in_flight or self.halted)

    @property
    def wanted(self) -> int:
        """How many URLs to take from the frontier now."""
        if not self.more or self.halted:
            return 0
        if self._depth_first:  # what is deepest changes with every answer
            return max(self.concurrency - self.in_flight - len(self.waiting), 0)
        window = self.concurrency * self._batch_size
        return max(2 * window, 32) if len(self.waiting) < window else 0

    def adopt(self, rules: Rules, now: float) -> None:
        self.rules, self.halted = rules, False
        self.not_before = max(self.not_before, now + rules.crawl_delay)

    def can_send(self, now: float) -> bool:
        has_work = self.errands or (self.waiting and not self.halted)
        return bool(has_work) and self.in_flight < self.concurrency and now >= self.not_before

    def next_jobs(self, singly: bool) -> list[Job]:
        if self.errands:
            return [self.errands.popleft()]
        fair_share = -(-len(self.waiting) // self.concurrency)
        jobs = [self.waiting.popleft()]
        from_files = self.in_folder(jobs[0].url)
        size = 1 if singly or self.delay_for(jobs[0]) else min(self._batch_size, fair_share)
        while len(jobs) < size and self.in_folder(self.waiting[0].url) == from_files:
            jobs.append(self.waiting.popleft())
        return jobs

    def sent(self, now: float, job: Job) -> None:
        self.in_flight += 1
        self.not_before = now + self.delay_for(job)

    def batch_ended(self, answered: int, seconds: float) -> None:
        """Size the next batch to be long enough to be cheap, and short enough to be fair."""
        self.in_flight -= 1
        if not self._depth_first:
            fits = int(_BATCH_SECONDS * answered / max(seconds, 1e-6))
            self._batch_size = max(1, min(fits, 2 * answered, _MOST_IN_BATCH))

    def succeeded(self) -> None:
        self.failures_in_a_row = self._stonewalled = 0
        self._penalty = self._penalty * 0.9 if self._penalty > 0.005 else 0.0

    def failed(self, result: Result, sent_at: float, now: float) -> bool:
        """Slow down as the failure asks. Returns whether jobs already sent should come back."""
        self.failures_in_a_row += 1
        if result.fault is Fault.TIMEOUT or result.status == 429:
            self._stonewalled += 1
        if result.fault is Fault.TIMEOUT and sent_at > self._reconnected_at:
            # An HTTP/2 connection that has died silently would otherwise take every retry too.
            self.reconnects, self._reconnected_at = self.reconnects + 1, now
        if result.status not in (429, 503):
            return False
        # Requests that were under way together count as one refusal, and the first one is free.
        if sent_at > self._penalised_at:
            if self._penalised_at:
                self._penalty = min(max(2 * self._penalty, _FIRST_PENALTY), _MOST_PENALTY)
            self._penalised_at = now
        asked = min(result.retry_after or 0.0, limits.RETRY_AFTER_SECONDS)
        self.not_before = max(self.not_before, now + max(asked, self.delay))
        return True

    @property
    def stonewalls(self) -> bool:
        """Whether it has long given nothing but timeouts and refusals."""
        return self._stonewalled >= _MOST_STONEWALLED
