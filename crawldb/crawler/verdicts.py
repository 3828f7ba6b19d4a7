"""What an answer means. Only an answer that says a URL is gone makes it broken."""

from http import HTTPStatus

from crawldb import limits
from crawldb.model import Fault, Job, Mode, Outcome, Result, Verdict

_PHRASES = {status.value: status.phrase.lower() for status in HTTPStatus}
_REFUSALS = {401, 407, 429}
_FAULTS = {
    Fault.PRIVATE: Outcome.SKIPPED,
    Fault.LIMIT: Outcome.UNVERIFIED,
    Fault.WORKER: Outcome.UNVERIFIED,
}


def may_pass(result: Result) -> bool:
    """Whether this failure says more about the moment than about the URL."""
    if result.fault:
        return result.fault not in (Fault.PRIVATE, Fault.LIMIT)
    status = result.status or 0
    return status in (408, 429) or 500 <= status < 600


def is_gateway_error(result: Result) -> bool:
    """Whether a proxy or cache may be saying that the server behind it is down."""
    return result.status in (502, 503, 504) or 520 <= (result.status or 0) <= 530


def asks_for_a_long_pause(result: Result) -> bool:
    return result.status in (429, 503) and (result.retry_after or 0) > limits.RETRY_AFTER_SECONDS


def describe(result: Result) -> str:
    status = result.status or 0
    return result.reason or f"{status} {_PHRASES.get(status, '')}".strip()


def judge(job: Job, result: Result) -> Verdict:
    """The final word on a URL, once any retries are spent."""
    status = result.status or 0
    if result.fault:
        return Verdict(job.url, result, _FAULTS.get(result.fault, Outcome.BROKEN), result.reason)
    if result.unchanged:
        return Verdict(job.url, result, None)
    if status < 300:
        return Verdict(job.url, result, Outcome.OK)
    if result.location is not None:
        return Verdict(job.url, result, Outcome.REDIRECT)
    if status < 400:
        return Verdict(job.url, result, Outcome.UNVERIFIED, "redirect with no location")
    refused = status in _REFUSALS or status >= 600 or (status == 403 and job.mode == Mode.CHECK)
    outcome = Outcome.UNVERIFIED if refused or asks_for_a_long_pause(result) else Outcome.BROKEN
    return Verdict(job.url, result, outcome, _PHRASES.get(status, f"status {status}"))


def unasked(job: Job, outcome: Outcome, reason: str) -> Verdict:
    return Verdict(job.url, Result(job.id), outcome, reason)
