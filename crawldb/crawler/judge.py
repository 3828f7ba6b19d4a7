"""From a URL's result to its verdict. An answer that may not mean what it seems is tested first."""

from dataclasses import dataclass

from crawldb.crawler import verdicts
from crawldb.crawler.hosts.host import Host
from crawldb.crawler.hosts.known_pages import KnownPages
from crawldb.crawler.hosts.retries import Retries
from crawldb.crawler.probes.error_pages import ErrorPage
from crawldb.crawler.probes.ranges import Ranges
from crawldb.crawler.probes.soft_404s import Soft404s
from crawldb.crawler.probes.suspects import Suspects
from crawldb.crawler.scope import Scope
from crawldb.crawler.session.access import Access
from crawldb.crawler.work import QueuedUrl, Task
from crawldb.model import Extent, Job, Mode, Outcome, Reason, Result, Verdict


@dataclass
class Judge:
    scope: Scope
    access: Access
    known_pages: KnownPages
    retries: Retries
    ranges: Ranges
    soft_404s: Soft404s
    suspects: Suspects

    def decide(self, host: Host, queued: QueuedUrl, result: Result) -> Task[Verdict | Job]:
        """The verdict; or else the job by which the URL is to be asked for again."""
        job, doubt = queued.job, None
        if job.mode == Mode.ANCHORS and result.fault:  # perhaps only its body failed
            return job._replace(mode=Mode.STATUS)
        if verdicts.is_doubtful(job, result):
            # An outage is noticed from here: `Retries` has `Health` probe the host.
            verdict = yield from self.retries.decide(host, queued, result)
            return verdict or job._replace(first_byte_only=False)  # the range may be the trouble
        if result.extent is Extent.TOO_LITTLE:
            return job.for_whole_answer()
        if self.ranges.is_in_doubt(job, result):
            if (yield from self.ranges.hide_errors(host, job)):
                return job.for_whole_answer()
        elif self.soft_404s.is_in_doubt(job, result):
            found = yield from self.soft_404s.judge(job, result)
            if isinstance(found, ErrorPage):
                return verdicts.soft_404(queued, result, found.example)
            doubt = found

        if _is_a_working_page(job, result) and self.scope.is_site(host.origin):
            self.known_pages.add(host.origin, job.url)
        if job.may_render and result.needs_scripts and not result.is_rendered:
            doubt = Reason.NO_BROWSER
        return verdicts.in_doubt(verdicts.judge(queued, result), doubt)

    def conclude(self, host: Host, verdict: Verdict, job: Job | None) -> Verdict:
        """Learn from a final verdict, and give it as it is to be stored. `job` is what was sent."""
        url_id, url, result = verdict.url_id, verdict.url, verdict.result
        self.retries.forget(url_id)
        if host.rules_unreachable and verdict.outcome in (Outcome.OK, Outcome.REDIRECT):
            return Verdict(url_id, url, Result(), Outcome.BLOCKED, Reason.NO_ROBOTS)
        self.scope.learn(url, result)
        if job and result.status and not job.provenance and self.scope.is_site(host.origin):
            key = self.suspects.observe(host.origin, url_id, job, result, self.access.is_entry(url))
            verdict = verdict._replace(key=key)
        if verdict.reason is Reason.SOFT_404 or (job and job.is_vanished):
            return verdicts.without_content(verdict)
        return verdict


def _is_a_working_page(job: Job, result: Result) -> bool:
    was_read = job.mode == Mode.PAGE and (result.digest or job.stored.digest)
    return bool(was_read and (result.html or result.unchanged) and not job.is_vanished)
