"""Acting on what `Refusals` finds: taking back false answers, and stopping if they go on."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import NoReturn

from crawldb.crawler.hosts.health import Health
from crawldb.crawler.hosts.host import Host
from crawldb.crawler.hosts.pool import Hosts
from crawldb.crawler.log import log
from crawldb.crawler.probes.refusals import Refusals
from crawldb.crawler.probes.suspects import Suspects
from crawldb.crawler.scope import Scope
from crawldb.errors import IncompleteError
from crawldb.messages import ClientWording, Message
from crawldb.store.read.frontier import Frontier
from crawldb.store.write.state import StateKeeper
from crawldb.store.write.writer import Writer


@dataclass
class Retractions:
    state: StateKeeper
    scope: Scope
    frontier: Frontier
    writer: Writer
    hosts: Hosts
    health: Health
    suspects: Suspects
    refusals: Refusals

    count: int = 0  # how often the crawl has gone on after taking answers back

    @property
    def are_pending(self) -> bool:
        return bool(self.refusals.found or self.suspects.due)

    def examine_the_rest(self) -> None:
        """When the crawl has run out of other work."""
        if not self.refusals.found:
            self.suspects.make_all_due()

    def act(self, commit: Callable[[], None]) -> None:
        """Both steps work on what is stored, so each begins with a commit."""
        if self.suspects.due:
            commit()
            self.refusals.start_rounds()
        for origin in list(self.refusals.found):
            host = self.hosts[origin]
            host.suspend()  # until its last answers are in, and can be taken back too
            if not host.in_flight:
                commit()
                self._retract(host)

    def stop(self, cause: Message, false_answers: Collection[int]) -> NoReturn:
        """The cause is stored, so that `status` and `check` can give it later."""
        self.state.change(refusal=ClientWording().of(cause))
        self.writer.retract(false_answers)
        raise IncompleteError(cause)

    def _retract(self, host: Host) -> None:
        url_ids, cause = self.refusals.take(host.origin)
        log.info("%s gave false answers, so %d are taken back", host.origin, len(url_ids))
        if host.origin in self.scope.start_origins:
            self.state.change(throttled=True)
        if cause and self.health.is_essential(host.origin):
            # If only unlinked pages show it, then all the others were seen without the login.
            is_everything = self.frontier.any_vanished(url_ids)
            self.stop(cause, self.frontier.answered() if is_everything else url_ids)
        self.writer.retract(url_ids)
        self.count += 1
        host.end_suspension()
        if cause:
            self.health.close(host)
