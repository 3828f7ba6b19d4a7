"""Reading each host's robots.txt, and what follows when it cannot be read."""

from functools import partial
from itertools import count

from crawldb import limits
from crawldb.crawler import tasks, verdicts
from crawldb.crawler.hosts.health import Health
from crawldb.crawler.hosts.host import Host
from crawldb.crawler.hosts.known_pages import KnownPages
from crawldb.crawler.probes.controls import Controls, may_be_a_notice
from crawldb.crawler.scope import Scope
from crawldb.crawler.stages.starts import unreachable
from crawldb.crawler.work import Clock, Task
from crawldb.extract.robots import Rules
from crawldb.model import Fault, Mode, Outcome, Reason, Result
from crawldb.store.write.state import StateKeeper

_NEVER_CONNECTED = (Fault.CONNECT, Fault.CONNECT_TIMEOUT, Fault.CERTIFICATE, Fault.LOCAL)


class Robots:
    def __init__(
        self,
        state: StateKeeper,
        scope: Scope,
        known: KnownPages,
        health: Health,
        controls: Controls,
        clock: Clock,
    ) -> None:
        self._controls = controls
        self._in_doubt: list[Host] = []  # that sent a page in place of the file
        self._state, self._retries = state, state.crawl.settings.retries
        self._scope, self._known, self._health, self._clock = scope, known, health, clock

    def read(self, host: Host, internal: bool = True) -> Task[None]:
        """For a host that the site relies on, an unreadable robots.txt is an outage."""
        host.start_reading_robots()
        since = self._clock()
        for failures in count(1):
            result = yield from self._fetch(host)
            if not verdicts.is_transient(result):
                break
            is_server_error = (result.status or 0) >= 500
            if host.origin in self._scope.start_origins or self._health.can_probe(host.origin):
                is_overdue = self._clock() - since > limits.OUTAGE_SECONDS
                self._refuse_unreachable_start(host, result, is_overdue or failures > 1)
                if is_overdue:
                    why = verdicts.describe(result)
                    yield from self._health.give_up(
                        host, f"{host.origin}/{Reason.NO_ROBOTS} ({why})"
                    )
                    break
            elif result.is_challenge:
                host.close(Outcome.UNVERIFIED, Reason.CHALLENGE)
                break
            elif failures > self._retries or not (internal or is_server_error):
                # One that does not answer at all is still asked, so that links to it are broken.
                host.rules_unreachable = internal
                if is_server_error or (internal and result.status):
                    host.close(Outcome.BLOCKED, Reason.NO_ROBOTS)
                break
            yield tasks.back_off(failures)
        rules = Rules(result.body)
        if self._shuts_us_out(host, rules):
            cause = f"{host.origin}/robots.txt now forbids the pages that it allowed before"
            yield from self._health.give_up(host, cause)
        host.adopt_rules(rules, self._clock())

    def read_doubtful_ones_again(self) -> list[Task[None]]:
        """Once pages have worked, by which to tell whether their hosts are well."""
        hosts, self._in_doubt = self._in_doubt, []
        return [self.read(host) for host in hosts if self._health.can_probe(host.origin)]

    def _fetch(self, host: Host) -> Task[Result]:
        fetch = partial(tasks.fetch, host.origin + "/robots.txt", Mode.ROBOTS)
        if not self._scope.is_site(host.origin):
            return (yield from fetch())
        result = yield from self._controls.fetch_file(host.origin, fetch)
        if may_be_a_notice(result):
            self._in_doubt.append(host)
        return result

    def _refuse_unreachable_start(self, host: Host, result: Result, has_retried: bool) -> None:
        is_new = not (self._state.current.started or self._health.can_probe(host.origin))
        is_final = has_retried or not self._retries or result.fault is Fault.CERTIFICATE
        if is_new and result.fault in _NEVER_CONNECTED and is_final:
            raise unreachable(host.origin + "/", result.reason)

    def _shuts_us_out(self, host: Host, rules: Rules) -> bool:
        """As a site may while it is down for maintenance."""
        if rules.allow(host.origin + "/") or not self._scope.has_root_in(host.origin):
            return False
        pages = self._known.of(host.origin)
        return bool(pages) and not any(map(rules.allow, pages))
