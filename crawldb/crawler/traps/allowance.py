"""Ending a crawl whose URLs never end, without cutting short one whose URLs do.

A page is *new* if it says something that no earlier page did, as `novelty` judges that. Otherwise
it *repeats*. Only a page that adds URLs to the queue can make a crawl endless, so a request is
*wasted* only if its page repeats and adds one. A run's *allowance* is 1,000 wasted requests, and
one more for each new page.

The links of new pages are always followed. Once a tenth of that allowance has gone, the other links
wait until the queue is empty, and then go in order of their number of parameters. Those that still
wait when it has all gone stay unread, and make the crawl inconclusive.
"""

from collections.abc import Callable, Set

from crawldb.crawler.log import log
from crawldb.crawler.traps.novelty import Novelty
from crawldb.model import Crawl, Outcome, Verdict, levels
from crawldb.model.frontier import QueueEntry
from crawldb.store.read.frontier import Frontier
from crawldb.web import urls

_FREE_WASTE = 1000
_WASTE_BEFORE_WAITING = 0.1  # of the allowance; an ordinary crawl keeps its order


class Traps:
    def __init__(self, crawl: Crawl, frontier: Frontier, is_file: Callable[[str], bool]) -> None:
        """A folder's files have an end, so no URL for which `is_file` holds ever waits."""
        self._frontier, self._is_file = frontier, is_file
        self._follows_all = crawl.settings.follow_traps or crawl.state.offline
        self.novelty = Novelty()
        self._new_pages, self._wasted = frontier.new_pages(), 0
        self._links_wait = frontier.has_traps()
        self._most_parameters = -1  # of a link that need not wait; at first, all must
        self._claimed: dict[int, QueueEntry] = {}
        self._repeating: set[int] = set()  # the pages that repeat, since the last commit
        self._on_new_pages: set[int] = set()  # URLs that waited, though a new page links there

    def claim(self, entry: QueueEntry) -> None:
        """Remember how a page was reached, until `observe` is given its verdict."""
        if levels.is_page(entry.level):
            self._claimed[entry.url_id] = entry

    def may_come_to_wait(self, entry: QueueEntry) -> bool:
        is_on_a_repeat = levels.is_page(entry.level) and bool(entry.referrer_repeats)
        return is_on_a_repeat and not self._follows_all

    def must_wait(self, url_id: int) -> bool:
        """Asked just before a request."""
        entry = self._claimed.get(url_id)
        if entry is None or not self._may_wait(entry):
            return False
        is_its_turn = len(urls.parameter_names(entry.url)) <= self._most_parameters
        return (self._is_spent or not is_its_turn) and not self._is_file(entry.url)

    def observe(self, verdict: Verdict) -> bool | None:
        """Returns whether it repeats; None for an asset.

        A redirect, an error or a skipped URL says nothing itself, so takes its referrer's value.
        """
        entry, result = self._claimed.pop(verdict.url_id, None), verdict.result
        if entry is None:
            return None
        repeats: bool | None
        if result.unchanged or result.provenance:
            repeats = entry.repeated
        elif result.facts and result.html and verdict.outcome != Outcome.BROKEN:
            repeats = not self.novelty.learn(verdict.url, result) and not levels.is_start(
                entry.level
            )
        else:
            return bool(entry.referrer_repeats)
        if repeats:
            self._repeating.add(verdict.url_id)
        else:
            self._new_pages += 1
        return bool(repeats)

    @property
    def awaits_commit(self) -> bool:
        """Only a commit shows which requests were wasted, and a fast site answers many before."""
        return len(self._repeating) > _WASTE_BEFORE_WAITING * self._allowance

    def note_commit(self, adders: Set[int]) -> None:
        """`adders` are the URLs whose links added a page to the queue."""
        self.note_waste(len(adders & self._repeating))
        self._repeating.clear()

    def note_waste(self, requests: int) -> None:
        self._wasted += requests
        self._links_wait |= self._wasted > _WASTE_BEFORE_WAITING * self._allowance
        if self._wasted // 100 > (self._wasted - requests) // 100:
            log.info(
                "wasted %d of the %d requests that traps may take", self._wasted, self._allowance
            )

    def release(self) -> list[int]:
        """The waiting URLs whose turn has come, now that the queue is empty."""
        if not self._links_wait:
            return []
        if self._is_spent:
            released = self._frontier.waiting_on_new_pages()
            self._on_new_pages.update(released)
            return released
        counts = {
            entry.url_id: len(urls.parameter_names(entry.url)) for entry in self._frontier.waiting()
        }
        self._most_parameters = max(self._most_parameters, min(counts.values(), default=-1))
        return [url_id for url_id, count in counts.items() if count <= self._most_parameters]

    @property
    def _allowance(self) -> int:
        return _FREE_WASTE + self._new_pages

    @property
    def _is_spent(self) -> bool:
        return self._wasted > self._allowance

    def _may_wait(self, entry: QueueEntry) -> bool:
        if not entry.referrer_repeats or entry.in_sitemap or entry.url_id in self._on_new_pages:
            return False
        return self._links_wait and not self._follows_all
