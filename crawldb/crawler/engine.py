"""The coordinator's loop: take from the frontier, send to a worker, judge the answer, commit.

A URL is queued in the database until the commit that stores its answer, so a kill at any moment
loses only requests under way. Workers decide nothing: the pace, retries and cookies are all here.
"""

import heapq
import time
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import count

from crawldb import levels
from crawldb.crawler import errands, verdicts
from crawldb.crawler.access import Access
from crawldb.crawler.errands import Errand
from crawldb.crawler.failures import Failure, Failures
from crawldb.crawler.health import Health
from crawldb.crawler.host import Host
from crawldb.crawler.hosts import Hosts
from crawldb.crawler.jobs import JobMaker
from crawldb.crawler.known_pages import KnownPages
from crawldb.crawler.refusals import Refusals
from crawldb.crawler.scope import Scope
from crawldb.crawler.workers import Workers
from crawldb.model import Batch, Fault, Job, Mode, Outcome, Reply, Result, Verdict
from crawldb.store.crawls import Crawl
from crawldb.store.frontier import Frontier, Gate
from crawldb.store.sql import Row
from crawldb.store.writer import Writer
from crawldb.web import urls
from crawldb.web.robots import Rules

_COMMIT_SECONDS = 0.35
_TICK_SECONDS = 0.1
_MOST_IN_FLIGHT = 128  # over all hosts
_WITNESS_SECONDS = 5.0


@dataclass
class _Lane:
    """A batch that a worker holds."""

    host: Host
    unanswered: deque[Job]
    sent_at: float
    alone: bool  # it is the one request in flight, so if its worker dies, it is the cause
    answered: int = 0
    seconds: float = 0.0  # spent on requests, so not on waiting for a commit here


class Engine:
    def __init__(
        self,
        crawl: Crawl,
        frontier: Frontier,
        writer: Writer,
        scope: Scope,
        access: Access,
        workers: Workers,
        on_tick: Callable[[int | None], None],
    ) -> None:
        self._settings, self._journal = crawl.settings, crawl.journal
        self._frontier, self._writer, self._workers = frontier, writer, workers
        self._scope, self._access, self._on_tick = scope, access, on_tick
        self.hosts = Hosts(crawl.settings, frontier)
        self._jobs = JobMaker(crawl, frontier)
        self._home = {urls.origin_of(url) for url in crawl.settings.starts}
        known = KnownPages(self._stored_pages)
        self.health = Health(known, self.hosts.__getitem__, self._home)
        self.failures = Failures(crawl.settings.retries, self.health, self.begin, self._accept)
        self._refusals = Refusals(
            crawl, frontier, known, self.hosts.__getitem__, self.begin, self.commit
        )
        self._distance: int | None = None
        self._crash_suspects: set[int] = set()  # jobs that a worker held when it died
        self._numbers = count(1)
        self._lanes: dict[int, _Lane] = {}
        self._errands: dict[int, Errand[None]] = {}  # by the id of the job each waits for
        self._sleepers: list[tuple[float, int, Errand[None]]] = []
        self._uncommitted: list[tuple[Host, Verdict]] = []
        self._commit_by = 0.0
        self._slowest_page = 0.0

    def drain(self, gate: Gate | None) -> None:
        """Run until every URL within the gate is committed, and every errand has ended."""
        self.hosts.open(gate)
        while (
            (hosts := self.hosts.active()) or self._sleepers or self._refusals.probe_last_answers()
        ):
            self._on_tick(self._distance)
            for origin in [o for o in self._refusals.found if not self.hosts[o].in_flight]:
                self._retract(self.hosts[origin])
            for host in hosts:
                self._refill(host)
                self._send(host)
            starved = not any(host.waiting or host.more for host in hosts)
            if self._uncommitted and (starved or time.monotonic() >= self._commit_by):
                self.commit()
            elif self._sleepers or not all(host.idle for host in hosts):
                for reply in self._workers.poll(self._patience(hosts)):
                    self._receive(reply)
                if self._settings.order == "depth":
                    self.commit()
                while self._sleepers and self._sleepers[0][0] <= time.monotonic():
                    self.begin(heapq.heappop(self._sleepers)[2])

    def check(self, rows: Sequence[Row]) -> None:
        """Check some URLs as assets, whatever their place in the queue."""
        for url_id, url in rows:
            if self._scope.admit(url, levels.ASSET).outcome == Outcome.QUEUED:
                host = self.hosts[urls.origin_of(url)]
                host.held.add(url_id)
                host.waiting.append(Job(url_id, url, Mode.ASSET))
        self.drain(None)

    def begin(self, errand: Errand[None], result: Result | None = None) -> None:
        """Run an errand up to its next request or wait."""
        try:
            step = errand.send(result) if result else next(errand)
        except StopIteration:
            return
        number = next(self._numbers)
        if isinstance(step, Job):
            self._errands[-number] = errand
            self.hosts[urls.origin_of(step.url)].errands.append(step._replace(id=-number))
        else:
            heapq.heappush(self._sleepers, (time.monotonic() + step, number, errand))

    def commit(self) -> None:
        answered, self._uncommitted = self._uncommitted, []
        if answered:
            self._writer.commit([verdict for _, verdict in answered])
        for host, verdict in answered:
            host.held.discard(verdict.result.id)
            host.more = True
        for origin, origin_id in self._writer.take_woken().items():
            self.hosts.wake(origin, origin_id)

    def rely_on(self, starts: set[str], seeds: set[str]) -> None:
        """Learn where the starts and the seeds landed."""
        self._jobs.starts = starts | seeds
        self._refusals.note_starts(list(starts))
        self._home |= {urls.origin_of(url) for url in starts}

    def read_robots(self, host: Host, internal: bool = True) -> Errand[None]:
        host.halted = True
        return self._read_robots(host, internal)

    def _read_robots(self, host: Host, internal: bool) -> Errand[None]:
        retries = self._settings.retries
        if not self._scope.has_root_in(host.origin):
            return (yield from errands.read_robots(host, retries, internal))
        first = yield from errands.fetch(host.origin + "/robots.txt", Mode.ROBOTS)
        if not verdicts.may_pass(first):
            return host.adopt(Rules(first.body), time.monotonic())
        yield errands.back_off(1)
        has_worked = self.health.can_probe(host.origin)
        if host.origin in self._home or has_worked:
            is_new = not (self._journal.started or has_worked)
            yield from errands.read_home_robots(host, retries - 1, is_new, self.health.give_up)
        else:
            yield from errands.read_robots(host, retries - 1, internal)
        return None

    def _stored_pages(self) -> list[str]:
        pages = () if self._settings.folder else self._frontier.some_pages()
        return [url for url in pages if self._scope.has_root_in(urls.origin_of(url))]

    def _retract(self, host: Host) -> None:
        """Take back the answers of a host that has turned us away, then stop or go on without."""
        self.commit()
        cause, streak = self._refusals.forget(host.origin)
        essential = self.health.is_essential(host.origin)
        if essential:
            self._journal.refusal = cause
        # If only unlinked pages show it, then all the others were seen without the login.
        everything = essential and self._frontier.has_vanished(streak.urls)
        self._writer.retract(self._frontier.answered() if everything else streak.urls)
        if essential:
            raise errands.outage(cause)
        self.health.close(host)
        host.more = True

    def _refill(self, host: Host) -> None:
        if not (wanted := host.wanted):
            return
        gate = self.hosts.gate
        rows = self._frontier.take(host.id, gate, host.held, wanted) if gate and host.id else []
        host.more = len(rows) == wanted
        for row in rows:
            host.held.add(row[0])
            job = self._jobs.make(row)
            if isinstance(job, Job):
                host.waiting.append(job)
            else:
                self._accept(host, job)
        if rows and rows[0].level < levels.ASSET:
            self._distance = levels.distance(rows[0].level)

    def _send(self, host: Host) -> None:
        if host.closed:
            while host.waiting:
                self._accept(host, verdicts.unasked(host.waiting.pop(), *host.closed))
        alone = bool(self._crash_suspects)
        most = 1 if alone else max(_MOST_IN_FLIGHT, host.concurrency)
        while host.can_send(now := time.monotonic()) and len(self._lanes) < most:
            if not host.errands and host.needs_rules:
                self.begin(self.read_robots(host, host.waiting[0].mode != Mode.CHECK))
            elif jobs := [job for job in host.next_jobs(alone) if self._is_allowed(host, job)]:
                batch = self._batch(host, jobs)
                self._lanes[batch.id] = _Lane(host, deque(jobs), now, alone)
                host.sent(now, jobs[0])
                self._workers.submit(batch)

    def _is_allowed(self, host: Host, job: Job) -> bool:
        if job.id < 0 or host.allows(job.url):
            return True
        self._accept(host, verdicts.unasked(job, Outcome.BLOCKED, "robots.txt"))
        return False

    def _batch(self, host: Host, jobs: list[Job]) -> Batch:
        timeout, headers = self._settings.timeout, self._access.headers(host.origin)
        if jobs[0].mode == Mode.HEAD:  # a witness: a hanging site must not cost two full timeouts
            timeout = min(timeout, max(_WITNESS_SECONDS, 3 * self._slowest_page))
        return Batch(
            next(self._numbers),
            host.origin,
            self._access.with_cookies(jobs, headers),
            headers,
            self._settings.reading,
            timeout,
            host.delay_for(jobs[0]),
            self._access.is_guarded(host.origin),
            host.reconnects,
        )

    def _patience(self, hosts: list[Host]) -> float:
        now = time.monotonic()
        if any(host.wanted for host in hosts):
            return 0.0
        moments = [now + _TICK_SECONDS, *(moment for moment, _, _ in self._sleepers[:1])]
        if len(self._lanes) < (1 if self._crash_suspects else _MOST_IN_FLIGHT):
            moments += [host.not_before for host in hosts if host.can_send(host.not_before)]
        return max(0.0, min(moments) - now)

    def _receive(self, reply: Reply) -> None:
        lane = self._lanes[reply.batch]
        host = lane.host
        answers = [(lane.unanswered.popleft(), result) for result in reply.results]
        if reply.lost and not lane.alone:
            self._crash_suspects.update(job.id for job in lane.unanswered)
        elif reply.lost and lane.unanswered:
            job = lane.unanswered.popleft()
            answers.append((job, Result(job.id, fault=Fault.WORKER, reason="its worker died")))
        lane.answered += len(answers)
        lane.seconds += sum(result.elapsed_ms or 0 for result in reply.results) / 1000
        if reply.done:
            del self._lanes[reply.batch]
            host.batch_ended(lane.answered, lane.seconds)
            for job in reversed(lane.unanswered):
                (host.errands if job.id < 0 else host.waiting).appendleft(job)
        for job, result in answers:
            self._answered(host, job, result, lane.sent_at)

    def _answered(self, host: Host, job: Job, result: Result, sent_at: float) -> None:
        if self._access.learn(host.origin, job.url, result):
            self._writer.save_crawl()
        if result.fault is not Fault.WORKER or job.id < 0:
            self._crash_suspects.discard(job.id)
        failed = verdicts.may_pass(result)
        if not failed:
            host.succeeded()
        elif verdicts.asks_for_a_long_pause(result):
            self._turned_away(host, job, result)
        elif host.failed(result, sent_at, time.monotonic()):
            self._workers.recall(host.origin)
        if job.id < 0:
            self.begin(self._errands.pop(job.id), result)
        elif failed or (result.status == 403 and job.mode != Mode.CHECK):  # we may be banned
            self.failures.handle(Failure(host, job, result))
        elif result.stale:
            host.waiting.appendleft(job._replace(etag=None, modified=None))
        else:
            self.failures.forget(job)
            if job.mode == Mode.PAGE and (result.digest or (result.unchanged and job.digest)):
                self._note_page(host, job.url, result)
            self._accept(host, verdicts.judge(job, result), sent_at)

    def _turned_away(self, host: Host, job: Job, result: Result) -> None:
        """A URL of the site stops the crawl this way once. The next time, it is left unverified."""
        wait = f"asks for a pause of {result.retry_after:,.0f} seconds"
        if not self.health.is_essential(host.origin):
            host.closed = Outcome.UNVERIFIED, f"not asked: its host {wait}"
            self._workers.recall(host.origin)
        elif job.id < 0 or job.url not in self._journal.turned_away:
            self._journal.turned_away = [*self._journal.turned_away[-100:], job.url]
            self._writer.save_crawl()
            raise errands.outage(f"{job.url} {wait}")

    def _accept(self, host: Host, verdict: Verdict, sent_at: float = 0.0) -> None:
        url, result, outcome, _ = verdict
        self._crash_suspects.discard(result.id)
        if host.rules_unreachable and outcome in (Outcome.OK, Outcome.REDIRECT):
            verdict = Verdict(url, Result(result.id), Outcome.BLOCKED, "robots.txt cannot be read")
        elif result.location and not self._journal.started:
            self._follow_start(url, result.location)
        if result.status and self._is_site(host, url):
            self._refusals.observe(host.origin, url, result, sent_at, self._access.is_entry(url))
        if result.document and self._scope.mirrors.consider(url, result.document.links):
            self._writer.save_crawl()
        if not self._uncommitted:
            self._commit_by = time.monotonic() + _COMMIT_SECONDS
        self._uncommitted.append((host, verdict))

    def _is_site(self, host: Host, url: str) -> bool:
        return self._scope.has_root_in(host.origin) and not self._settings.folder

    def _note_page(self, host: Host, url: str, result: Result) -> None:
        if self._is_site(host, url):
            self.health.known.add(host.origin, url)
            self._slowest_page = max(self._slowest_page, (result.elapsed_ms or 0) / 1000)

    def _follow_start(self, url: str, location: str) -> None:
        if self._scope.follow_start(url, location):
            if urls.origin_of(url) in self._home:
                self._home.add(urls.origin_of(location))
            self._writer.save_crawl()
