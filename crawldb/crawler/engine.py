"""The loop: take URLs from the frontier, download them, judge the results, and commit.

A URL is queued in the database until the commit that stores its answer, so a kill at any moment
loses only requests under way. Workers decide nothing: the pace, retries and cookies are all here.

A `Job` is one request, and a worker returns its `Result`. `Work` is a job and whose it is: a queued
URL's, or a task's. A `Download` pairs the two. A `Verdict` is the final result, which is stored.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from crawldb.crawler import verdicts
from crawldb.crawler.downloader import Download, Downloader
from crawldb.crawler.hosts.health import Health, stop_error
from crawldb.crawler.hosts.host import Host
from crawldb.crawler.hosts.known_pages import KnownPages
from crawldb.crawler.hosts.pool import Hosts
from crawldb.crawler.hosts.retries import Retries
from crawldb.crawler.hosts.robots import Robots
from crawldb.crawler.hosts.throttle import Throttle
from crawldb.crawler.jobs import JobMaker
from crawldb.crawler.probes.controls import Controls
from crawldb.crawler.probes.ranges import Ranges
from crawldb.crawler.probes.refusals import Refusals
from crawldb.crawler.probes.soft_404s import Soft404s
from crawldb.crawler.probes.suspects import Suspects
from crawldb.crawler.rendering.renderer import Renderer
from crawldb.crawler.scope import Scope
from crawldb.crawler.session.access import Access
from crawldb.crawler.tasks import Tasks
from crawldb.crawler.traps.allowance import Traps
from crawldb.crawler.work import Clock, QueuedUrl, SideRequest, Task, Work
from crawldb.model import Job, Mode, Outcome, Reason, Result, Verdict, levels
from crawldb.model.levels import QueueRange
from crawldb.store.read.frontier import Frontier
from crawldb.store.sql import Row
from crawldb.store.write.state import StateKeeper
from crawldb.store.write.writer import Writer
from crawldb.web import urls

_COMMIT_SECONDS = 0.35
_TICK_SECONDS = 0.1
_TURN_SECONDS = 0.003  # while both the browser and the workers are waited for


@dataclass
class Engine:
    """`assembly.assemble` wires these parts together."""

    state: StateKeeper
    frontier: Frontier
    writer: Writer
    scope: Scope
    access: Access
    hosts: Hosts
    jobs: JobMaker
    downloader: Downloader
    tasks: Tasks
    known_pages: KnownPages
    health: Health
    throttle: Throttle
    retries: Retries
    suspects: Suspects
    controls: Controls
    refusals: Refusals
    robots: Robots
    traps: Traps
    soft_404s: Soft404s
    ranges: Ranges
    renderer: Renderer
    clock: Clock
    on_tick: Callable[[int | None], None]  # given the distance that is being fetched

    retractions: int = 0  # how often it has gone on after taking answers back
    _uncommitted: list[tuple[Host, Verdict]] = field(default_factory=list)
    _commit_by: float = 0.0
    _distance: int | None = None

    def drain(self, within: QueueRange | None) -> None:
        """Run until every URL in a range of the queue is committed, and every task has ended."""
        self.hosts.open(within)
        while (hosts := self.hosts.active()) or self._has_other_work():
            self.on_tick(self._distance)
            self._act_on_refusals()
            for host in hosts:
                self._refill(host)
                self._send(host)
            nothing_to_send = not any(host.waiting or host.frontier_has_more for host in hosts)
            is_due = nothing_to_send or self.traps.awaits_commit or self.clock() >= self._commit_by
            if self._uncommitted and is_due:
                self.commit()
            elif self._has_tasks() or not all(host.is_idle for host in hosts):
                self._wait(hosts)
                if self.state.crawl.settings.order == "depth" and self._uncommitted:
                    self.commit()
                self.tasks.wake_due()

    def run_tasks(self, tasks: Iterable[Task[None]]) -> None:
        for task in tasks:
            self.tasks.run(task)
        self.drain(None)

    def check(self, rows: Sequence[Row], mode: Mode) -> None:
        """Check some URLs, but not as pages, whatever their place in the queue."""
        wanted = [
            QueuedUrl(row.url_id, Job(row.url, mode))
            for row in rows
            if self.scope.admit(row.url, levels.ASSET).outcome == Outcome.QUEUED
        ]
        for queued, made in zip(wanted, self.jobs.complete(wanted), strict=True):
            self._claim(self.hosts[urls.origin_of(queued.job.url)], made)
        self.drain(None)

    # A URL's way, in order

    def _refill(self, host: Host) -> None:
        """From the frontier in the database to the host's window in memory."""
        if not (wanted := host.refill_count):
            return
        within = self.hosts.within
        rows = (
            self.frontier.take(host.id, within, host.claimed_ids, wanted)
            if within and host.id
            else []
        )
        host.frontier_has_more = len(rows) == wanted
        for row, made in zip(rows, self.jobs.make(rows) if rows else (), strict=True):
            may_wait = levels.is_page(row.level) and self.traps.claim(row)
            if may_wait and isinstance(made, QueuedUrl):
                made = made._replace(goes_alone=True)  # so few are under way when a trap is cut
            self._claim(host, made)
        if rows and levels.is_page(rows[0].level):
            self._distance = levels.distance(rows[0].level)

    def _claim(self, host: Host, made: QueuedUrl | Verdict) -> None:
        host.claimed_ids.add(made.url_id)
        if isinstance(made, QueuedUrl):
            host.waiting.append(made)
        else:  # its verdict is known with no request
            self._accept(host, made)

    def _send(self, host: Host) -> None:
        """From the window to a worker, as fast as the host's pace allows."""
        while host.closed_with and host.waiting:
            self._accept(host, verdicts.unasked(host.waiting.pop(), *host.closed_with))
        while host.ready_at <= self.clock() and self._has_room_for(host):
            if not host.side_requests and host.needs_rules_for((job := host.waiting[0].job).url):
                self.tasks.run(self.robots.read(host, internal=not job.mode.is_external))
                continue
            batch = host.take_batch(self.downloader.sends_singly or self.renderer.is_busy)
            if allowed := [work for work in batch if self._may_send(host, work)]:
                self.downloader.send(host, allowed)

    def _may_send(self, host: Host, work: Work) -> bool:
        if isinstance(work, SideRequest):
            return True
        if not host.allows(work.job.url):
            self._accept(host, verdicts.unasked(work, Outcome.BLOCKED, "robots.txt"))
        elif self.traps.must_wait(work.url_id):
            self._accept(host, verdicts.unasked(work, Outcome.SKIPPED, Reason.WAITING))
        else:
            return True
        return False

    def _handle(self, download: Download) -> None:
        """From a result to the browser, if it needs one."""
        host, work, result, _ = download
        self.access.learn(host.origin, work.job.url, result)
        self.throttle.observe(download)
        if self.renderer.may_take(work.job, result):
            self.tasks.run(self._render(download))
        else:
            self._decide(download)

    def _render(self, download: Download) -> Task[None]:
        host, work, result, _ = download
        rendered = yield from self.renderer.render(host, work.job, result)
        self._decide(download._replace(result=rendered))

    def _decide(self, download: Download) -> None:
        """From a result to a verdict, or to another try."""
        host, work, result, _ = download
        if isinstance(work, SideRequest):
            self.tasks.run(work.task, result)
        elif work.job.mode == Mode.ANCHORS and result.fault:  # perhaps only its body failed
            host.put_back(work._replace(job=work.job._replace(mode=Mode.STATUS)))
        elif verdicts.is_doubtful(work.job, result):
            self.tasks.run(self._retry(host, work, result))
        elif result.is_partial:
            host.put_back(work._replace(job=work.job.for_whole_answer()))
        elif self.ranges.is_in_doubt(work.job, result):
            self.tasks.run(self._rule_out_cut_error(host, work, result))
        elif self.soft_404s.is_in_doubt(work.job, result):
            self.tasks.run(self._rule_out_soft_404(host, work, result))
        else:
            self._judge(host, work, result)

    def _rule_out_cut_error(self, host: Host, queued: QueuedUrl, result: Result) -> Task[None]:
        if (yield from self.ranges.hide_errors(host, queued.job)):
            host.put_back(queued._replace(job=queued.job.for_whole_answer()))
        else:
            self._judge(host, queued, result)

    def _rule_out_soft_404(self, host: Host, queued: QueuedUrl, result: Result) -> Task[None]:
        reason = yield from self.soft_404s.judge(queued.job, result)
        if reason is Reason.SOFT_404:
            self._accept(host, verdicts.soft_404(queued, result), queued.job)
        else:
            self._judge(host, queued, result, doubt=reason)

    def _judge(
        self, host: Host, queued: QueuedUrl, result: Result, doubt: Reason | None = None
    ) -> None:
        job, verdict = queued.job, verdicts.judge(queued, result)
        is_page = job.mode == Mode.PAGE and (result.digest or job.digest) and not job.is_vanished
        if is_page and (result.html or result.unchanged) and self.scope.is_site(host.origin):
            self.known_pages.add(host.origin, job.url)
        if job.may_render and result.needs_scripts and not result.is_rendered:
            doubt = Reason.NO_BROWSER
        self._accept(host, verdicts.in_doubt(verdict, doubt), job)

    def _retry(self, host: Host, queued: QueuedUrl, result: Result) -> Task[None]:
        """An outage is noticed from here: `Retries.decide` asks `Health` to probe the host."""
        if verdict := (yield from self.retries.decide(host, queued, result)):
            self._accept(host, verdict, queued.job)
        else:  # the range may have been the trouble
            host.put_back(queued._replace(job=queued.job._replace(first_byte_only=False)))

    def _accept(self, host: Host, verdict: Verdict, job: Job | None = None) -> None:
        """Learn from a final verdict, and hold it for the next commit. `job` is what was sent."""
        url_id, url, result, outcome, *_ = verdict
        self.retries.forget(url_id)
        if host.rules_unreachable and outcome in (Outcome.OK, Outcome.REDIRECT):
            verdict = Verdict(url_id, url, Result(), Outcome.BLOCKED, Reason.NO_ROBOTS)
        self.scope.learn(url, verdict.result)
        key = None
        if job and verdict.result.status and not job.provenance and self.scope.is_site(host.origin):
            key = self.suspects.observe(host.origin, url_id, job, result, self.access.is_entry(url))
        verdict = verdict._replace(key=key, repeats=self.traps.observe(verdict))
        if verdict.reason is Reason.SOFT_404 or (job and job.is_vanished):
            verdict = verdicts.without_content(verdict)
        if not self._uncommitted:
            self._commit_by = self.clock() + _COMMIT_SECONDS
        self._uncommitted.append((host, verdict))

    def commit(self) -> None:
        """Store the verdicts and the crawl's state, and queue what the pages link to."""
        answered, self._uncommitted = self._uncommitted, []
        self.suspects.save()
        self.traps.note_commit(self.writer.commit([verdict for _, verdict in answered]))
        for host, verdict in answered:
            host.claimed_ids.discard(verdict.url_id)
            host.frontier_has_more = True
        for origin, origin_id in self.writer.take_origins_with_new_work().items():
            self.hosts.wake(origin, origin_id)

    # When a host turns us away

    def _act_on_refusals(self) -> None:
        if self.suspects.due:
            self.commit()
            self.refusals.start_rounds()
        for origin in list(self.refusals.found):
            host = self.hosts[origin]
            host.is_suspended = True  # until its last answers are in, and can be taken back too
            if not host.in_flight:
                self._retract(host)

    def _retract(self, host: Host) -> None:
        """Take back the answers of a host that turned us away. Stop, unless it can be spared."""
        self.commit()
        url_ids, cause = self.refusals.take(host.origin)
        if host.origin in self.scope.start_origins:
            self.state.change(throttled=True)
        if cause and self.health.is_essential(host.origin):
            self.state.change(refusal=cause)
            # If only unlinked pages show it, then all the others were seen without the login.
            everything = self.frontier.any_vanished(url_ids)
            self.writer.retract(self.frontier.answered() if everything else url_ids)
            raise stop_error(cause)
        self.writer.retract(url_ids)
        self.retractions += 1
        host.is_suspended = False
        host.frontier_has_more = True
        if cause:
            self.health.close(host)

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
            self._handle(download)

    def _has_room_for(self, host: Host) -> bool:
        """Pages wait in the queue while the browser is behind. Its own requests do not."""
        is_wanted = self.renderer.has_room or bool(host.side_requests)
        return is_wanted and self.downloader.has_room_for(host)

    def _has_tasks(self) -> bool:
        return self.tasks.next_wake is not None or self.renderer.is_busy

    def _has_other_work(self) -> bool:
        return self._has_tasks() or bool(self.refusals.found) or self.suspects.make_all_due()

    def _timeout(self, hosts: list[Host]) -> float:
        """How long the loop can wait for a result before it has something else to do."""
        if any(host.refill_count for host in hosts):
            return 0.0
        moments = [host.ready_at for host in hosts if self._has_room_for(host)]
        if self.tasks.next_wake is not None:
            moments.append(self.tasks.next_wake)
        return max(0.0, min(_TICK_SECONDS, min(moments, default=math.inf) - self.clock()))
