"""Reading each host's robots.txt, and what follows when it cannot be read."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from weakref import WeakSet

from crawldb import limits
from crawldb.crawler import tasks, verdicts
from crawldb.crawler.hosts.health import Health, unreachable
from crawldb.crawler.hosts.host import Host
from crawldb.crawler.hosts.known_pages import KnownPages
from crawldb.crawler.scope import Scope
from crawldb.crawler.work import Clock, Task
from crawldb.extract.robots import RobotsRules
from crawldb.model import Fault, Job, Mode, Outcome, Reason, Result
from crawldb.store.write.state import StateKeeper

_NEVER_CONNECTED = (Fault.CONNECT, Fault.CONNECT_TIMEOUT, Fault.CERTIFICATE, Fault.LOCAL)


@dataclass
class Robots:
    state: StateKeeper
    scope: Scope
    known: KnownPages
    health: Health
    fetch_file: Callable[[str, Callable[[], Task[Result]]], Task[Result]]  # that of `Controls`
    store: Callable[[str, str], None]  # given an origin and its rules
    clock: Clock

    _in_doubt: list[Host] = field(default_factory=list)  # that sent a page in place of the file
    _stored: WeakSet[RobotsRules] = field(default_factory=WeakSet)

    def read(self, host: Host, internal: bool = True) -> Task[None]:
        """For a host that the site relies on, an unreadable robots.txt is an outage."""
        host.start_reading_robots()
        since, is_unreachable = self.clock(), False
        for failures in count(1):
            result = yield from self._fetch(host)
            if not verdicts.is_transient(result):
                break
            is_server_error = (result.status or 0) >= 500
            if host.origin in self.scope.start_origins or self.health.can_probe(host.origin):
                is_overdue = self.clock() - since > limits.OUTAGE_SECONDS
                self._refuse_unreachable_start(host, result, is_overdue or failures > 1)
                if is_overdue:
                    why = verdicts.describe(result)
                    yield from self.health.give_up(
                        host, f"{host.origin}/{Reason.NO_ROBOTS} ({why})"
                    )
                    break
            elif result.is_challenge:
                host.close(Outcome.UNVERIFIED, Reason.CHALLENGE)
                break
            elif failures > self.state.crawl.settings.retries or not (internal or is_server_error):
                # One that does not answer at all is still asked, so that links to it are broken.
                is_unreachable = internal
                if is_server_error or (internal and result.status):
                    host.close(Outcome.BLOCKED, Reason.NO_ROBOTS)
                break
            yield tasks.back_off(failures)
        rules = RobotsRules(result.body)
        if self._shuts_us_out(host, rules):
            cause = f"{host.origin}/robots.txt now forbids the pages that it allowed before"
            yield from self.health.give_up(host, cause)
        host.adopt_rules(rules, self.clock(), is_unreachable)
        if self.scope.is_site(host.origin):
            self.keep(host)

    def keep(self, host: Host) -> None:
        """Store a host's rules, so that `show` can name the one that blocks a URL."""
        if host.rules and host.rules not in self._stored:
            self._stored.add(host.rules)
            self.store(host.origin, host.rules.text)

    def read_doubtful_ones_again(self) -> list[Task[None]]:
        """Once pages have worked, by which to tell whether their hosts are well."""
        hosts, self._in_doubt = self._in_doubt, []
        return [self.read(host) for host in hosts if self.health.can_probe(host.origin)]

    def _fetch(self, host: Host) -> Task[Result]:
        fetch = partial(
            tasks.follow_redirects, Job(host.origin + "/robots.txt", Mode.ROBOTS), tasks.ask_once
        )
        if not self.scope.is_site(host.origin):
            return (yield from fetch())
        result = yield from self.fetch_file(host.origin, fetch)
        if verdicts.is_a_page_for_a_file(result):
            self._in_doubt.append(host)
        return result

    def _refuse_unreachable_start(self, host: Host, result: Result, has_retried: bool) -> None:
        is_new = not (self.state.current.started or self.health.can_probe(host.origin))
        is_final = (
            has_retried
            or not self.state.crawl.settings.retries
            or result.fault is Fault.CERTIFICATE
        )
        if is_new and result.fault in _NEVER_CONNECTED and is_final:
            raise unreachable(host.origin + "/", result.reason)

    def _shuts_us_out(self, host: Host, rules: RobotsRules) -> bool:
        """As a site may while it is down for maintenance."""
        if rules.allow(host.origin + "/") or not self.scope.has_root_in(host.origin):
            return False
        pages = self.known.of(host.origin)
        return bool(pages) and not any(map(rules.allow, pages))
