"""The loop: take URLs from the frontier, download them, judge the results, and commit.

A URL is queued in the database until the commit that stores its answer, so a kill at any moment
loses only requests under way. Workers decide nothing: the pace, retries and cookies are all here.

A `Job` is one request, and a worker returns its `Result`. `Work` is a job with its owner: a queued
URL or a task. A `Download` pairs the two. A `Verdict` is the final result, which is stored.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from crawldb.crawler import verdicts
from crawldb.crawler.downloader import Download, Downloader
from crawldb.crawler.explanations import Explainer
from crawldb.crawler.hosts.host import Host
from crawldb.crawler.hosts.pool import Hosts
from crawldb.crawler.hosts.robots import Robots
from crawldb.crawler.jobs import JobMaker
from crawldb.crawler.judge import Judge
from crawldb.crawler.probes.retractions import Retractions
from crawldb.crawler.rendering.renderer import Renderer
from crawldb.crawler.tasks import Tasks
from crawldb.crawler.traps.allowance import Traps
from crawldb.crawler.work import Clock, QueuedUrl, SideRequest, Task, Work
from crawldb.model import Job, Mode, Outcome, Reason, Verdict, levels
from crawldb.model.frontier import NamedUrl
from crawldb.model.levels import QueueRange
from crawldb.store.read.frontier import Frontier
from crawldb.store.write.writer import Writer
from crawldb.web import urls

_COMMIT_SECONDS = 0.35
_TICK_SECONDS = 0.1
_TURN_SECONDS = 0.003  # while both the browser and the workers are waited for


@dataclass(kw_only=True)
class Engine:
    """Its parts stand in the order in which a URL meets them. `assembly` wires them together."""

    frontier: Frontier
    jobs: JobMaker
    hosts: Hosts
    robots: Robots
    traps: Traps
    downloader: Downloader
    renderer: Renderer
    judge: Judge
    explainer: Explainer
    writer: Writer
    retractions: Retractions
    tasks: Tasks
    clock: Clock
    on_tick: Callable[[int | None], None]  # given the distance that is being fetched

    _uncommitted: list[tuple[Host, Verdict]] = field(default_factory=list)
    _commit_by: float = 0.0
    _distance: int | None = None

    def drain(self, within: QueueRange | None) -> None:
        """Run until every URL in a range of the queue is committed, and every task has ended."""
        self.hosts.open(within)
        while True:
            hosts = self.hosts.rotate()
            if not (hosts or self._has_tasks()):
                self.retractions.examine_the_rest()
                if not self.retractions.are_pending:
                    return
            self._turn(hosts)

    def run_tasks(self, tasks: Iterable[Task[None]]) -> None:
        for task in tasks:
            self.tasks.run(task)
        self.drain(None)

    def check(self, wanted: Sequence[NamedUrl], mode: Mode) -> None:
        """Check some URLs, but not as pages, whatever their place in the queue."""
        for url, made in self.jobs.make_checks(wanted, mode):
            self._claim(self.hosts[urls.origin_of(url)], made)
        self.drain(None)

    def _turn(self, hosts: list[Host]) -> None:
        self.on_tick(self._distance)
        self.retractions.act(self.commit)
        for host in hosts:
            self._refill(host)
            self._send(host)
        nothing_to_send = not any(host.has_unsent_urls for host in hosts)
        is_due = nothing_to_send or self.traps.awaits_commit or self.clock() >= self._commit_by
        if self._uncommitted and is_due:
            self.commit()
        elif self._has_tasks() or not all(host.is_idle for host in hosts):
            self._wait(hosts)
            if self.frontier.is_deepest_first and self._uncommitted:
                self.commit()  # what is deepest changes with every answer
            self.tasks.wake_due()

    # A URL's way, in order

    def _refill(self, host: Host) -> None:
        """From the frontier in the database to the host's window in memory."""
        if not (wanted := host.refill_count):
            return
        entries = []
        if self.hosts.within and host.id:
            entries = self.frontier.take(host.id, self.hosts.within, host.claimed_ids, wanted)
        host.note_refill(was_full=len(entries) == wanted)
        for entry, made in zip(entries, self.jobs.make(entries) if entries else (), strict=True):
            self.traps.claim(entry)
            if isinstance(made, QueuedUrl) and self.traps.may_come_to_wait(entry):
                made = made._replace(goes_alone=True)  # so few are under way when a trap is cut
            self._claim(host, made)
        if entries and levels.is_page(entries[0].level):
            self._distance = levels.distance(entries[0].level)

    def _claim(self, host: Host, made: QueuedUrl | Verdict) -> None:
        host.claim(made)
        if isinstance(made, Verdict):  # it is known with no request
            self._accept(host, made)

    def _send(self, host: Host) -> None:
        """From the window to a worker, as fast as the host's pace allows."""
        if host.closed_with:
            for queued in host.take_all():
                self._accept(host, verdicts.unasked(queued, *host.closed_with))
        while host.ready_at <= self.clock() and self._has_room_for(host):
            if not host.side_requests and host.needs_rules_for((job := host.unsent[0].job).url):
                self.tasks.run(self.robots.read(host, internal=not job.mode.is_external))
                continue
            batch = host.take_batch(self.downloader.sends_singly or self.renderer.is_busy)
            if allowed := self._turn_back_forbidden(host, batch):
                self.downloader.send(host, allowed)

    def _turn_back_forbidden(self, host: Host, batch: Sequence[Work]) -> list[Work]:
        """Give a verdict to the URLs that robots.txt or the trap rule stops. Returns the rest."""
        allowed = []
        for work in batch:
            if isinstance(work, QueuedUrl) and not host.allows(work.job.url):
                self.robots.keep(host)
                self._accept(host, verdicts.unasked(work, Outcome.BLOCKED, Reason.ROBOTS))
            elif isinstance(work, QueuedUrl) and self.traps.must_wait(work.url_id):
                self._accept(host, verdicts.unasked(work, Outcome.SKIPPED, Reason.WAITING))
            else:
                allowed.append(work)
        return allowed

    def _handle(self, download: Download) -> Task[None]:
        """From a result, by way of the browser if it needs one, to a verdict or another try."""
        host, work, result, _ = download
        if self.renderer.may_take(work.job, result):
            result = yield from self.renderer.render(host, work.job, result)
        if isinstance(work, SideRequest):
            self.tasks.run(work.task, result)
            return
        decision = yield from self.judge.decide(host, work, result)
        if isinstance(decision, Verdict):
            self._accept(host, decision, work.job)
        else:
            host.put_back(work._replace(job=decision))

    def _accept(self, host: Host, verdict: Verdict, job: Job | None = None) -> None:
        """Hold a final verdict for the next commit. `job` is what was sent."""
        verdict = self.judge.conclude(host, verdict, job)
        verdict = verdict._replace(repeats=self.traps.observe(verdict))
        self.explainer.log_verdict(verdict)
        if not self._uncommitted:
            self._commit_by = self.clock() + _COMMIT_SECONDS
        self._uncommitted.append((host, verdict))

    def commit(self) -> None:
        """Store the verdicts and the crawl's state, and queue what the pages link to."""
        answered, self._uncommitted = self._uncommitted, []
        self.retractions.suspects.save()
        self.traps.note_commit(self.writer.commit([verdict for _, verdict in answered]))
        for host, verdict in answered:
            host.unclaim(verdict.url_id)
        for origin, origin_id in self.writer.take_origins_with_new_work().items():
            self.hosts.wake(origin, origin_id)

    # Waiting

    def _wait(self, hosts: list[Host]) -> None:
        """For the workers and the browser, and handle what they bring."""
        timeout, began = self._timeout(hosts), self.clock()
        if self.renderer.is_busy:
            is_held_back = any(host.side_requests for host in hosts)
            self.renderer.poll(timeout if self.downloader.is_idle else min(timeout, _TURN_SECONDS))
            self.renderer.pause((self.clock() - began) * is_held_back)
            timeout = 0.0
        for download in self.downloader.poll(timeout):
            self.tasks.run(self._handle(download))

    def _has_room_for(self, host: Host) -> bool:
        """Pages wait in the queue while the browser is behind. Its own requests do not."""
        is_wanted = self.renderer.has_room or bool(host.side_requests)
        return is_wanted and self.downloader.has_room_for(host)

    def _has_tasks(self) -> bool:
        return self.tasks.next_wake is not None or self.renderer.is_busy

    def _timeout(self, hosts: list[Host]) -> float:
        """How long the loop can wait for a result before it has something else to do."""
        if any(host.refill_count for host in hosts):
            return 0.0
        moments = [host.ready_at for host in hosts if self._has_room_for(host)]
        if self.tasks.next_wake is not None:
            moments.append(self.tasks.next_wake)
        return max(0.0, min(_TICK_SECONDS, min(moments, default=math.inf) - self.clock()))
