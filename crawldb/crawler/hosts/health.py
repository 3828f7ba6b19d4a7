"""Health probes: a page that worked is requested again, to tell an outage from a dead link.

While that page fails too, its host is down and gets no other request. If it stays down, the crawl
stops with its pages queued. That holds for the host of a start, a URL given as an argument. For the
host of a seed, a URL from a list, the crawl leaves its URLs unverified and goes on, so long as
another host answers.
"""

import secrets
from dataclasses import dataclass, field
from itertools import count, islice

from crawldb import limits
from crawldb.crawler import tasks, verdicts
from crawldb.crawler.hosts.host import Host
from crawldb.crawler.hosts.known_pages import KnownPages
from crawldb.crawler.hosts.pool import Hosts
from crawldb.crawler.scope import Scope
from crawldb.crawler.tasks import Tasks
from crawldb.crawler.work import Clock, Event, Task
from crawldb.errors import IncompleteError, UnreachableError
from crawldb.model import Job, Mode, Outcome, Reason, Result
from crawldb.web import urls

_OTHER_HOSTS_PROBED = 3


@dataclass
class _ProbeRound:
    """One round of probing a host, which every failure that came before it can share."""

    past_caches: bool
    ended: Event = field(default_factory=Event)
    was_up: bool = False


class Health:
    def __init__(
        self,
        known: KnownPages,
        scope: Scope,
        hosts: Hosts,
        runner: Tasks,
        clock: Clock,
        retries: int,
    ) -> None:
        self._retries = retries
        self._known, self._scope, self._hosts = known, scope, hosts
        self._tasks, self._clock = runner, clock
        self._checks: dict[str, _ProbeRound] = {}  # those under way, by origin
        self._given_up: set[str] = set()
        self.recoveries = 0  # how many outages have ended, on any host

    def can_probe(self, origin: str) -> bool:
        return origin not in self._given_up and bool(self._known.of(origin))

    def other_hosts(self, origin: str) -> list[str]:
        """A few other origins that can be probed, the starts' first."""
        every = (o for group in (self._scope.start_origins, self._known.origins()) for o in group)
        usable = (other for other in every if other != origin and self.can_probe(other))
        return list(dict.fromkeys(islice(usable, _OTHER_HOSTS_PROBED)))

    def is_essential(self, origin: str) -> bool:
        """Whether the crawl must stop if this host fails it: a start's, or the last that works."""
        if origin in self._scope.start_origins:
            return True
        return self.can_probe(origin) and not self.other_hosts(origin)

    def ask(self, job: Job) -> Task[Result]:
        """A side request, with retries and through an outage. A timeout has cost enough."""
        origin = urls.origin_of(job.url)
        result = yield job
        for failures in range(1, self._retries + 1):
            if result.timed_out or not verdicts.is_transient(result):
                break
            yield tasks.back_off(failures)
            result = yield job
        if verdicts.is_transient(result) and self.can_probe(origin):
            yield from self.wait_until_up(origin, result)
            result = yield job  # even if it was up at once, since an outage may just have ended
        return result

    def wait_until_up(self, origin: str, failure: Result) -> Task[bool]:
        """Probe a host until it answers or is given up on, which may stop the crawl.

        Returns True if it was up all along, so that the failure is the URL's own.
        """
        past_caches = verdicts.is_gateway_error(failure)
        earlier = self._checks.get(origin)  # it began before the failure, so cannot vouch for it
        while check := self._checks.get(origin):
            yield check.ended
            if not check.was_up:
                return False
            if check is not earlier and check.past_caches >= past_caches:
                return True
        check = self._checks[origin] = _ProbeRound(past_caches)
        check.was_up = yield from self._probe_until_up(origin, failure, past_caches)
        del self._checks[origin]
        self._tasks.set(check.ended)
        return check.was_up

    def start_check(self, origin: str, failure: Result) -> None:
        """Notice an outage early, before any URL has spent its retries."""

        def check() -> Task[None]:
            yield from self.wait_until_up(origin, failure)

        if origin not in self._checks:
            self._tasks.run(check())

    def give_up(self, host: Host, cause: str) -> Task[None]:
        """Go on without a seed's host if another one answers, and otherwise stop the crawl."""
        is_start = host.origin in self._scope.start_origins
        for other in () if is_start else self.other_hosts(host.origin):
            if _is_up((yield from _probe(self._known.of(other)[0]))):
                return self.close(host)
        raise IncompleteError(f"{cause}.")

    def close(self, host: Host, reason: str = Reason.HOST_DOWN) -> None:
        self._given_up.add(host.origin)
        host.close(Outcome.UNVERIFIED, reason)

    def _probe_until_up(self, origin: str, failure: Result, past_caches: bool) -> Task[bool]:
        """Returns whether the first probe passed."""
        since = self._clock() - (failure.elapsed_ms or 0) / 1000
        pages = self._known.of(origin)
        for failures in count():
            page = pages[failures % len(pages)]  # in turn, in case one alone has broken
            result = yield from _probe(page)
            host = self._hosts[origin]
            if _is_up(result) and past_caches:
                result = yield from _probe_past_caches(host, page, result)
            if _is_up(result):
                break
            host.mark_down()
            if failures and self._clock() - since > limits.OUTAGE_SECONDS:
                cause = f"{origin} is down, or refuses us ({verdicts.describe(result)})"
                yield from self.give_up(host, cause)
                return False
            yield tasks.back_off(failures + 1)
        host.mark_up()
        self.recoveries += bool(failures)
        return not failures


def unreachable(url: str, reason: str | None) -> UnreachableError:
    advice = "Check the address, and that the server is running."
    if untrusted := reason in (Reason.UNTRUSTED, Reason.NO_ISSUER):
        advice = "If you trust its issuer, name that certificate in REQUESTS_CA_BUNDLE."
    return UnreachableError(f"Cannot reach {url}: {reason}. {advice}", untrusted)


def made_up_url(directory: str) -> str:
    return f"{directory}crawldb-probe-{secrets.token_hex(6)}"


def _probe(url: str) -> Task[Result]:
    result = yield Job(url, Mode.STATUS, "HEAD", is_health_probe=True)
    if not result.timed_out and not 200 <= (result.status or 0) < 400:
        result = yield Job(url, Mode.STATUS, is_health_probe=True)  # some servers fail only at HEAD
    return result


def _probe_past_caches(host: Host, page: str, cached: Result) -> Task[Result]:
    """A cache may serve the page while the server behind it is down. It holds no made-up URL."""
    url = made_up_url(urls.directory_of(page))
    result = (yield Job(url, Mode.STATUS, is_health_probe=True)) if host.allows(url) else cached
    return result if verdicts.is_gateway_error(result) else cached


def _is_up(result: Result) -> bool:
    return not verdicts.is_transient(result) and result.status != 403 and not result.is_challenge
