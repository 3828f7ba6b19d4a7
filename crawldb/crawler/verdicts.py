"""What an answer means. Only an answer that says a URL is gone makes it broken."""

from http import HTTPStatus

from crawldb import limits
from crawldb.crawler.work import QueuedUrl
from crawldb.model import Fault, Job, Outcome, Reason, Result, Verdict
from crawldb.web import media

_PHRASES = {status.value: status.phrase.lower() for status in HTTPStatus}
_ACCESS_DENIED = {401, 407, 429}
_REFUSALS_OF_OTHER_SITES = {400, 402, 403, 405, 406, 451}  # which a browser may well not get
_FAULTS = {
    Fault.PRIVATE: Outcome.SKIPPED,
    Fault.LIMIT: Outcome.UNVERIFIED,
    Fault.LOCAL: Outcome.UNVERIFIED,
    Fault.WORKER: Outcome.UNVERIFIED,
}


def is_transient(result: Result) -> bool:
    """Whether this failure says more about the moment than about the URL."""
    if result.fault:
        return result.fault not in (Fault.PRIVATE, Fault.LIMIT, Fault.NO_CONTENT)
    status = result.status or 0
    return status in (408, 429) or 500 <= status < 600


def is_gateway_error(result: Result) -> bool:
    """Whether a proxy or cache may be saying that the server behind it is down."""
    return result.status in (502, 503, 504) or 520 <= (result.status or 0) <= 530


def asks_for_a_long_pause(result: Result) -> bool:
    return result.status in (429, 503) and (result.retry_after or 0) > limits.RETRY_AFTER_SECONDS


def asks_for_less(job: Job, result: Result) -> bool:
    """Whether the server says that it is asked too much, or has shut us out."""
    is_banned = job.is_health_probe and (result.status == 403 or is_transient(result))
    return result.status in (429, 503) or result.is_challenge or is_banned


def describe(result: Result) -> str:
    status = result.status or 0
    return result.reason or f"{status} {_PHRASES.get(status, '')}".strip()


def is_doubtful(job: Job, result: Result) -> bool:
    """Whether it calls for a retry or a health probe. From the site, a 403 may be a ban."""
    if job.mode.is_external:
        return is_transient(result) and not result.is_challenge
    return is_transient(result) or result.status == 403 or result.is_challenge


def is_a_page_for_a_file(result: Result) -> bool:
    """Of the answer for robots.txt or a sitemap. It may be a notice."""
    return result.status == 200 and result.content_type in (media.HTML, None)


def judge(url: QueuedUrl, result: Result) -> Verdict:
    """The final word on a URL, once any retries are spent."""
    outcome, reason = _outcome(url.job, result)
    return Verdict(url.url_id, url.job.url, result, outcome, reason, forwards_to=result.forwards_to)


def soft_404(url: QueuedUrl, result: Result, evidence: str | None) -> Verdict:
    return unasked(url, Outcome.BROKEN, Reason.SOFT_404)._replace(result=result, evidence=evidence)


def in_doubt(verdict: Verdict, why: str | None) -> Verdict:
    """A page that was read and may not be what a visitor sees is ok, with a reason."""
    return verdict._replace(reason=why) if why and verdict.outcome == Outcome.OK else verdict


def without_content(verdict: Verdict) -> Verdict:
    """Nothing that the page says is stored, and no link is followed."""
    validators = verdict.result.validators._replace(digest=None)
    result = verdict.result._replace(html=False, facts=None, response=None, validators=validators)
    return verdict._replace(result=result)


def unasked(url: QueuedUrl, outcome: Outcome, reason: str) -> Verdict:
    return Verdict(url.url_id, url.job.url, Result(), outcome, reason)


def _outcome(job: Job, result: Result) -> tuple[Outcome | None, str | None]:
    status = result.status or 0
    if result.is_challenge or result.reason == Reason.NO_ISSUER:  # a browser gets past either
        return Outcome.UNVERIFIED, result.reason
    if result.fault:
        return _FAULTS.get(result.fault, Outcome.BROKEN), result.reason
    if result.unchanged:
        return None, None
    if result.location is not None:
        return Outcome.REDIRECT, result.reason
    if status < 300:
        return Outcome.OK, result.provenance and result.provenance.doubt
    if status < 400:
        return Outcome.UNVERIFIED, "redirect with no location"
    refused = (
        status in _ACCESS_DENIED
        or status >= 600
        or (status in _REFUSALS_OF_OTHER_SITES and job.mode.is_external)
    )
    outcome = Outcome.UNVERIFIED if refused or asks_for_a_long_pause(result) else Outcome.BROKEN
    return outcome, _PHRASES.get(status, f"status {status}")
