"""Health probes: a page that worked is requested again, to tell an outage from a dead link.

While that page fails too, its host is down and gets no other request. If it stays down, the crawl
stops with its pages queued. A seed's host is the exception: so long as another host answers, the
crawl leaves its URLs unverified and goes on.
"""

import secrets
import time
from collections.abc import Callable
from itertools import count, islice

from crawldb import limits
from crawldb.crawler import errands, verdicts
from crawldb.crawler.errands import Errand
from crawldb.crawler.host import Host
from crawldb.crawler.known_pages import KnownPages
from crawldb.model import HOST_DOWN, Fault, Job, Mode, Outcome, Result
from crawldb.web import urls

_OTHER_HOSTS_PROBED = 3


class Health:
    def __init__(self, known: KnownPages, host_of: Callable[[str], Host], home: set[str]) -> None:
        """`home` holds the origins of the starts, and gains any that a start redirects to."""
        self.known, self._host_of, self.home = known, host_of, home
        self._given_up: set[str] = set()

    def can_probe(self, origin: str) -> bool:
        return origin not in self._given_up and bool(self.known.of(origin))

    def others(self, origin: str) -> list[str]:
        """A few other origins that can be probed, the starts' first."""
        every = (other for group in (self.home, self.known.origins()) for other in group)
        usable = (other for other in every if other != origin and self.can_probe(other))
        return list(dict.fromkeys(islice(usable, _OTHER_HOSTS_PROBED)))

    def is_essential(self, origin: str) -> bool:
        """Whether the crawl must stop if this host fails it."""
        return origin in self.home or (self.can_probe(origin) and not self.others(origin))

    def wait_until_up(self, origin: str, failure: Result) -> Errand[bool]:
        """Probe until the host answers or is given up on. Returns whether it was up all along."""
        host = self._host_of(origin)
        since = time.monotonic() - (failure.elapsed_ms or 0) / 1000
        pages = self.known.of(origin)
        for failures in count():
            page = pages[failures % len(pages)]  # in turn, in case one alone has broken
            result = yield from _probe(page)
            if _is_up(result) and verdicts.is_gateway_error(failure):
                result = yield from _probe_past_caches(host, page, result)
            if _is_up(result):
                break
            host.halted = True
            if time.monotonic() - since > limits.OUTAGE_SECONDS:
                cause = f"{origin} is down, or refuses us ({verdicts.describe(result)})"
                yield from self.give_up(host, cause)
                return False
            yield errands.back_off(failures + 1)
        if failures:
            host.halted = False
        return not failures

    def give_up(self, host: Host, cause: str) -> Errand[None]:
        """Go on without a seed's host if another one answers, and otherwise stop the crawl."""
        for other in () if host.origin in self.home else self.others(host.origin):
            if _is_up((yield from _probe(self.known.of(other)[0]))):
                return self.close(host)
        raise errands.outage(cause)

    def close(self, host: Host) -> None:
        self._given_up.add(host.origin)
        host.closed, host.halted = (Outcome.UNVERIFIED, HOST_DOWN), False


def _probe(url: str) -> Errand[Result]:
    result = yield Job(0, url, Mode.HEAD)
    if result.fault is not Fault.TIMEOUT and not 200 <= (result.status or 0) < 400:
        result = yield Job(0, url, Mode.CHECK)  # some servers fail only at HEAD
    return result


def _probe_past_caches(host: Host, page: str, cached: Result) -> Errand[Result]:
    """A cache may serve the page while the server behind it is down. It holds no made-up URL."""
    url = f"{urls.directory_of(page)}crawldb-probe-{secrets.token_hex(6)}"
    result = (yield Job(0, url, Mode.CHECK)) if host.allows(url) else cached
    return result if verdicts.is_gateway_error(result) else cached


def _is_up(result: Result) -> bool:
    return not verdicts.may_pass(result) and result.status != 403
