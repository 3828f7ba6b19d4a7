"""Requests that are not URLs of the crawl: robots.txt, sitemaps, and asking if the site is up.

An errand is a generator. It yields a job and is sent the result, or yields seconds to wait.
"""

import random
import time
from collections.abc import Callable, Generator
from itertools import count
from typing import TypeVar

from crawldb import limits
from crawldb.crawler import verdicts
from crawldb.crawler.host import Host
from crawldb.errors import IncompleteError, UnreachableError
from crawldb.model import TIMEOUT_CONNECTING, UNTRUSTED, Fault, Job, Mode, Outcome, Result
from crawldb.web import urls
from crawldb.web.robots import Rules

T = TypeVar("T")
Errand = Generator[Job | float, Result, T]


def back_off(failures: int) -> float:
    return float(min(0.5 * 2 ** min(failures - 1, 10), 5.0)) * random.uniform(1.0, 1.2)


def fetch(
    url: str, mode: Mode, retries: int = 0, may_follow: Callable[[str], bool] | None = None
) -> Errand[Result]:
    """The answer at the end of a URL's redirects."""
    failures = redirects = 0
    while True:
        result = yield Job(0, url, mode)
        if verdicts.may_pass(result) and failures < retries:
            failures += 1
            yield back_off(failures)
            continue
        url, redirects = result.location or "", redirects + 1
        onward = urls.is_requestable(url) and (may_follow is None or may_follow(url))
        if not onward or redirects > limits.REDIRECTS:
            return result


def read_home_robots(
    host: Host, retries: int, is_new: bool, give_up: Callable[[Host, str], Errand[None]]
) -> Errand[None]:
    """For the site itself, a robots.txt that cannot be reached is an outage."""
    since = time.monotonic()
    for failures in count(1):
        result = yield from fetch(host.origin + "/robots.txt", Mode.ROBOTS)
        if not verdicts.may_pass(result):
            break
        overdue = time.monotonic() - since > limits.OUTAGE_SECONDS
        if is_new and _never_connected(result):
            if failures > min(retries, 1) or overdue or result.fault is Fault.CERTIFICATE:
                raise unreachable(host.origin + "/", result.reason)
        elif overdue:
            cause = f"{host.origin}/robots.txt cannot be read ({verdicts.describe(result)})"
            yield from give_up(host, cause)
            break
        yield back_off(failures)
    host.adopt(Rules(result.body), time.monotonic())


def read_robots(host: Host, retries: int, internal: bool) -> Errand[None]:
    """For any other host, the crawl goes on."""
    result = yield from fetch(host.origin + "/robots.txt", Mode.ROBOTS, retries if internal else 0)
    if internal and verdicts.may_pass(result):
        # A host that does not answer at all is still asked, so that links to it come out broken.
        host.rules_unreachable = True
        if result.status:
            host.closed = Outcome.BLOCKED, "robots.txt cannot be read"
    host.adopt(Rules(result.body), time.monotonic())


def _never_connected(result: Result) -> bool:
    return result.fault in (Fault.CONNECT, Fault.CERTIFICATE) or result.reason == TIMEOUT_CONNECTING


def unreachable(url: str, reason: str | None) -> UnreachableError:
    advice = "Check the address, and that the server is running."
    if untrusted := reason == UNTRUSTED:
        advice = "If you trust its issuer, name that certificate in REQUESTS_CA_BUNDLE."
    return UnreachableError(f"Cannot reach {url}: {reason}. {advice}", untrusted)


def outage(cause: str) -> IncompleteError:
    return IncompleteError(f"{cause}. Its pages stay queued: run `crawldb resume` later.")
