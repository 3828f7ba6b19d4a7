"""Controls: pages that worked are requested again, to see whether a host's answers mean anything.

`Health` sees a host that fails. This sees one that answers, with the wrong thing.
"""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from itertools import count

from crawldb import limits
from crawldb.crawler import tasks, verdicts
from crawldb.crawler.hosts.health import Health
from crawldb.crawler.hosts.known_pages import KnownPages
from crawldb.crawler.hosts.pool import Hosts
from crawldb.crawler.probes import signs
from crawldb.crawler.probes.suspects import Suspects
from crawldb.crawler.work import Clock, Task
from crawldb.model import Fault, Job, Mode, Result
from crawldb.store.read.stored_pages import StoredPage, StoredPages
from crawldb.web import urls

CONFIRMATIONS = 2  # of a doubtful answer, since a second outage may fall on the first
_CONTROLS, _CONTROLS_WITH_A_LOGIN = 3, 12


class Controls:
    def __init__(
        self,
        known: KnownPages,
        stored: StoredPages,
        suspects: Suspects,
        hosts: Hosts,
        health: Health,
        clock: Clock,
        logged_in: bool,
    ) -> None:
        self._known, self._stored, self._suspects, self._hosts = known, stored, suspects, hosts
        self._health, self._clock, self._logged_in = health, clock, logged_in

    def choose(
        self, origin: str, keys: Collection[int], others: Sequence[StoredPage] = ()
    ) -> list[StoredPage]:
        """Some of a host's pages, and of `others`, that were unlike each other and these keys."""
        known = self._stored.among(self._known.of(origin))
        own = [page for page in [*known[:1], *others, *known] if urls.origin_of(page.url) == origin]
        usable = list(
            {page.key or page.title: page for page in own if page.key not in keys}.values()
        )
        usable = [p for p in usable if not self._suspects.may_be_a_notice(origin, p.key)] or usable
        return usable[: _CONTROLS_WITH_A_LOGIN if self._logged_in else _CONTROLS]

    def wait_until_well(
        self, origin: str, pages: Sequence[StoredPage], keys: Collection[int]
    ) -> Task[Result | None]:
        """While these pages are refused, their host is sent nothing else, for a limited time.

        Returns what they still get after that; or None, once the host is well.
        """
        since = self._clock()
        for failures in count():
            if not (refusal := (yield from self.refusal_of(pages, keys))):
                break
            self._hosts[origin].mark_down()
            self._suspects.of[origin].was_unwell = True
            if failures and self._clock() - since > limits.OUTAGE_SECONDS:
                break
            yield tasks.back_off(failures + 1)
        if failures:
            self._hosts[origin].mark_up()
        return refusal

    def fetch_file(self, origin: str, fetch: Callable[[], Task[Result]]) -> Task[Result]:
        """For robots.txt or a sitemap. A page in its place counts only if the host is well."""
        result = yield from fetch()
        for _ in range(CONFIRMATIONS):
            if not (verdicts.is_a_page_for_a_file(result) and (pages := self.choose(origin, ()))):
                break
            if (yield from self.wait_until_well(origin, pages, ())):
                return Result(fault=Fault.NETWORK, reason="its host sends a notice for every URL")
            result = yield from fetch()
        return result

    def refusal_of(self, pages: Sequence[StoredPage], keys: Collection[int]) -> Task[Result | None]:
        """What these pages get in place of themselves; or None if the host is well.

        One page that works shows that, since another may have been deleted. With a login, some
        pages are public, so one answer like the suspects' shows that it is not.
        """
        answers: dict[StoredPage, Result] = {}
        for page in pages:
            answers[page] = now = yield from self._health.ask(
                Job(page.url, Mode.PAGE, may_render=True)
            )
            is_as_it_was = signs.key_of(now) == page.key and _is_well(page, now)
            if is_as_it_was and not self._logged_in:
                break
            alike = [result for result in answers.values() if signs.key_of(result) in keys]
            if self._logged_in and len(alike) >= (2 if now.status in (404, 410) else 1):
                return alike[-1]
        changed = {page: now for page, now in answers.items() if signs.key_of(now) != page.key}
        new_keys = Counter(signs.key_of(now) for now in changed.values() if now.facts)
        refusals = [
            now
            for page, now in changed.items()
            if signs.key_of(now) in keys
            or new_keys[signs.key_of(now)] > 1
            or not _is_well(page, now)
        ]
        is_well = any(_is_well(page, now) and now not in refusals for page, now in answers.items())
        for page, now in changed.items():
            self._suspects.note_stray(urls.origin_of(page.url), signs.key_of(now))
            if is_well:
                self._suspects.note_changed(urls.origin_of(page.url), page.key)
        refusals.sort(key=lambda now: signs.key_of(now) not in keys)
        return None if is_well or not refusals else refusals[0]


def _is_well(page: StoredPage, now: Result) -> bool:
    """It may have been edited, but it is still a page."""
    if not (now.facts and now.html) or signs.is_blank_or_a_notice(now):
        return now.fault is Fault.LIMIT  # one that is unverified says nothing of its host
    has_shrunk = signs.is_short(now) and 2 * now.facts.link_count <= page.links > 0
    return not has_shrunk and (now.title == page.title or not now.facts.is_dead_end)
