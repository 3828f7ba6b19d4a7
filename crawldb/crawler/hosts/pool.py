"""The hosts being worked on. However many the crawl knows, only so many are in memory."""

from collections.abc import Iterator

from crawldb.crawler.hosts.host import Host
from crawldb.crawler.work import SideRequest
from crawldb.extract.robots import RobotsRules
from crawldb.model.levels import QueueRange
from crawldb.options import Settings
from crawldb.store.read.frontier import Frontier
from crawldb.web import urls

_MOST_ACTIVE = 500
_MOST_RESTING = 2000  # remembered for their robots.txt and their pace


class Hosts:
    def __init__(self, settings: Settings, frontier: Frontier) -> None:
        self._settings, self._frontier = settings, frontier
        self._active: dict[str, Host] = {}
        self._resting: dict[str, Host] = {}
        self._unopened: Iterator[tuple[str, int]] = iter(())
        self._missed_some = False
        self.within: QueueRange | None = None

    def __getitem__(self, origin: str) -> Host:
        if origin not in self._active:
            rested = self._resting.pop(origin, None)
            self._active[origin] = rested or Host(origin, self._settings)
        return self._active[origin]

    def rules_of(self, origin: str) -> RobotsRules | None:
        return self._active[origin].rules if origin in self._active else None

    def add_side_request(self, request: SideRequest) -> None:
        self[urls.origin_of(request.job.url)].side_requests.append(request)

    def open(self, within: QueueRange | None) -> None:
        """Work on the part of the queue within this range."""
        self.within, self._missed_some = within, True

    def wake(self, origin: str, origin_id: int) -> None:
        if self.within is None:
            return
        if origin in self._active or len(self._active) < _MOST_ACTIVE:
            self[origin].wake(origin_id)
        else:
            self._missed_some = True

    def rotate(self) -> list[Host]:
        """Retire the idle hosts and bring in others. Returns those with work in hand."""
        for host in [host for host in self._active.values() if host.is_idle]:
            self._resting[host.origin] = self._active.pop(host.origin)
            if len(self._resting) > _MOST_RESTING:
                del self._resting[next(iter(self._resting))]
        while self.within and len(self._active) < _MOST_ACTIVE:
            if found := next(self._unopened, None):
                self.wake(*found)
            elif self._missed_some:
                self._unopened, self._missed_some = self._frontier.origins(self.within), False
            else:
                break
        return list(self._active.values())
