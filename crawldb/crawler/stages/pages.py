"""Fetching the pages that the queue holds, within `max_pages`, until nothing adds to it."""

from collections import Counter
from itertools import groupby
from operator import attrgetter

from crawldb.crawler.engine import Engine
from crawldb.crawler.session.access import Access
from crawldb.crawler.stages.twins import Twins
from crawldb.extract import actions
from crawldb.model import Crawl, Mode, levels
from crawldb.model.levels import QueueRange

_MOST_LOOP_RETRIES = 3
_MOST_FRUITLESS_ROUNDS = 2


class Pages:
    def __init__(self, crawl: Crawl, engine: Engine, access: Access, twins: Twins) -> None:
        self._settings, self._is_offline = crawl.settings, crawl.state.offline
        self._engine, self._frontier, self._writer = engine, engine.frontier, engine.writer
        self._access, self._twins = access, twins
        self._loop_retries: Counter[int] = Counter()
        self._cookie_changes = -1 if crawl.state.cookies else 0

    def fetch(self, within: QueueRange) -> None:
        """Under `max_pages` go in rounds that cannot overshoot, so the same pages win each time."""
        if not (most := self._settings.max_pages):
            self.drain(within)
            return
        room, fruitless = most - self._frontier.downloaded(), 0
        while room > 0 and (next_round := self._frontier.next_round(room, within.high)):
            self.drain(next_round)
            had, room = room, most - self._frontier.downloaded()
            fruitless = fruitless + 1 if room == had else 0
            if fruitless > _MOST_FRUITLESS_ROUNDS and self._settings.order == "breadth":
                # Look past a run of downloads or dead links. A page that is checked stays queued.
                ahead = self._frontier.queued_in_url_order(next_round.low, 2 ** min(fruitless, 10))
                self._engine.check(ahead, Mode.ASSET)

    def fetch_linked(self) -> None:
        """When the queue runs out, a twin of the site or the waiting links may add to it."""
        self.fetch(levels.EVERYTHING)
        while not (self._is_offline or self._has_met_max_pages()):
            if not self._settings.folder and self._twins.adopt():
                self._writer.widen_scope()
            elif released := self._engine.traps.release():
                self._writer.requeue_waiting(released)
            else:
                break
            self.fetch(levels.EVERYTHING)

    def fetch_unclicked(self) -> None:
        """The next of a series is a page, and so is a version in another language."""
        offered: set[int] = set()
        while not self._frontier.was_cut_short():
            self.drain(levels.NON_PAGES)
            found = [one for one in self._frontier.unclicked_pages() if one.url_id not in offered]
            if not found:
                break
            offered.update(one.url_id for one in found)
            self._engine.traps.note_waste(len({one.via_id for one in found if one.via_repeats}))
            self._writer.offer_unclicked({one.url_id: one.via_id for one in found})
            self.fetch_linked()

    def drain(self, within: QueueRange) -> None:
        """A redirect loop may be a cookie check, so ask it again whenever cookies have changed."""
        self._engine.drain(within)
        # A later round takes up any page, but no later stage does.
        lowest = levels.START if levels.is_page(within.low) else within.low
        while self._cookie_changes != self._access.cookie_changes:
            self._cookie_changes = self._access.cookie_changes
            hopeless = [i for i, tries in self._loop_retries.items() if tries >= _MOST_LOOP_RETRIES]
            self._loop_retries.update(self._writer.requeue_loops(lowest, hopeless))
            self._engine.drain(within)

    def skip_queued_actions(self) -> None:
        """For URLs that were queued by pages which may have been read with no login."""
        if not self._settings.logged_in or self._settings.follow_actions:
            return
        acting = []
        for url_id, run in groupby(self._frontier.links_to_queued_urls(), attrgetter("url_id")):
            links = list(run)
            if all("nofollow" in link.rel.split() for link in links) or any(
                actions.text_acts(link.text, link.url, logged_in=True) for link in links
            ):
                acting.append((url_id, links[0].level))
        self._writer.skip_actions(acting)

    def _has_met_max_pages(self) -> bool:
        return 0 < self._settings.max_pages <= self._frontier.downloaded()
