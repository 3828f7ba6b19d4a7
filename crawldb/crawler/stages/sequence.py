"""The stages of one crawl. Each can be run again, so a resume simply runs them all."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter

from crawldb import limits
from crawldb.analysis.history.moves import departures
from crawldb.crawler import tasks
from crawldb.crawler.engine import Engine
from crawldb.crawler.hosts.health import stop_error
from crawldb.crawler.stages import starts
from crawldb.crawler.stages.sitemaps import Sitemaps
from crawldb.crawler.stages.twins import Twins
from crawldb.crawler.work import Task
from crawldb.errors import IncompleteError
from crawldb.extract import actions
from crawldb.model import Crawl, Mode, Rebase, levels
from crawldb.model.levels import QueueRange
from crawldb.options import REACH
from crawldb.store.read import crawls, previous, queries, stored_answers
from crawldb.store.sql import Sql
from crawldb.web import urls

_MOST_LOOP_RETRIES = 3
_MOST_FRUITLESS_ROUNDS = 2
_FEWEST_LOST_PAGES = 5  # that can show a login to have expired


class Stages:
    def __init__(self, sql: Sql, engine: Engine) -> None:
        self._sql, self._engine, self._state = sql, engine, engine.state
        self._frontier, self._writer = engine.frontier, engine.writer
        self._settings = engine.state.crawl.settings
        self._twins = Twins(engine)
        self._offered: set[int] = set()  # of the pages that no click leads to
        self._loop_retries: Counter[int] = Counter()
        self._cookie_changes = -1 if engine.state.current.cookies else 0

    def run(self) -> None:
        try:
            self._prepare()
            self._fetch_starts()
            retractions = None
            while retractions != self._engine.retractions:  # one may reach back to an earlier stage
                retractions = self._engine.retractions
                self._offered.clear()
                self._fetch_the_rest()
            if self._state.current.offline:
                self._writer.requeue_never_fetched()
            else:  # a start that was taken back may have failed since
                self._require(self._settings.starts, had_pages=True)
        except (KeyboardInterrupt, IncompleteError):
            self._engine.commit()
            raise

    def _fetch_the_rest(self) -> None:
        self._fetch_linked_pages()
        if not self._frontier.was_cut_short() and not self._state.current.listed:
            if self._state.current.offline:
                self._queue_stored_orphans()
            else:
                self._queue_orphans()
            self._engine.commit()
            self._fetch_linked_pages()
        while not self._frontier.was_cut_short() and self._queue_unclicked_pages():
            self._fetch_linked_pages()
        is_whole = not self._frontier.was_cut_short()
        if self._settings.include or not is_whole:
            self._engine.check(self._frontier.assets_among_unread_pages(), Mode.ASSET)
        self._drain(levels.NON_PAGES)
        if self._settings.external and not self._state.current.offline:
            self._engine.check(self._frontier.external_pages_with_fragments(), Mode.ANCHORS)
        if is_whole and not (self._settings.folder or self._state.current.offline):
            for url_id in self._frontier.lone_start():
                redirects = self._redirects_to_a_lone_start()
                self._engine.run_tasks(
                    [self._engine.refusals.examine_lone_start(url_id, redirects)]
                )
        if (base := self._state.current.base) and is_whole:
            self._check_vanished_pages(base)

    def _fetch_linked_pages(self) -> None:
        """When the queue runs out, a twin of the site or the waiting links may add to it."""
        self._fetch_pages(levels.EVERYTHING)
        while not (self._state.current.offline or self._has_met_max_pages()):
            if not self._settings.folder and self._twins.adopt():
                self._writer.widen_scope()
            elif released := self._engine.traps.release():
                self._writer.release(released)
            else:
                break
            self._fetch_pages(levels.EVERYTHING)

    def _has_met_max_pages(self) -> bool:
        return 0 < self._settings.max_pages <= self._frontier.downloaded()

    def _queue_unclicked_pages(self) -> bool:
        """The next of a series is a page, and so is a version in another language."""
        self._drain(levels.NON_PAGES)
        found = [row for row in self._frontier.unclicked_pages() if row.url_id not in self._offered]
        self._offered.update(row.url_id for row in found)
        self._engine.traps.note_waste(len({row.via_id for row in found if row.repeats}))
        self._writer.offer_unclicked({row.url_id: row.via_id for row in found})
        return bool(found)

    def _prepare(self) -> None:
        """Bring the queue and the cookies to where the last run, or the last crawl, left them."""
        state = self._state.current
        if again := self._frontier.unseen() + self._redirects_to_a_lone_start():
            self._writer.retract(again)
        self._engine.suspects.add_stored(state.suspects)
        if state.must_readmit:
            self._skip_queued_actions()
            self._writer.readmit()
        self._engine.commit()
        if state.cookies and not (self._settings.folder or state.offline):
            start_is_due = not (state.started or state.only_broken or self._frontier.downloaded())
            if not start_is_due:
                self._engine.run_tasks([self._collect_cookies()])

    def _redirects_to_a_lone_start(self) -> list[int]:
        """The starts that redirect to a page which leads nowhere, as they may during an outage."""
        if not self._frontier.lone_start():
            return []
        return [end.url_id for end in self._frontier.starts().values() if end.url != end.final_url]

    def _collect_cookies(self) -> Task[None]:
        """Cookies are never stored, so the start is visited again as a new visitor would."""
        for start in self._settings.entrances:
            in_scope = self._engine.scope.contains
            yield from tasks.fetch(start, Mode.STATUS, self._settings.retries, in_scope)

    def _skip_queued_actions(self) -> None:
        """For URLs that were queued by pages which may have been read with no login."""
        if not self._settings.logged_in or self._settings.follow_actions:
            return
        acting = []
        for url_id, run in groupby(self._frontier.links_to_queued_urls(), itemgetter(0)):
            links = list(run)
            if all("nofollow" in link.rel.split() for link in links) or any(
                actions.text_acts(link.text, link.url, logged_in=True) for link in links
            ):
                acting.append((url_id, links[0].level))
        self._writer.skip_actions(acting)

    def _fetch_starts(self) -> None:
        """Every start must work. Of seeds alone, one must."""
        settings, scope = self._settings, self._engine.scope
        if not self._state.current.started:
            had_pages = bool(self._frontier.downloaded())
            if not had_pages:  # a start that fails costs no request for a seed
                with scope.before_seeds():
                    self._writer.offer(settings.starts, levels.START)
                    self._fetch_pages(levels.STARTS)
                self._require(settings.starts, had_pages)
            self._writer.offer(settings.seeds, levels.START)
            self._fetch_pages(levels.STARTS)
            ends = self._frontier.starts()
            seeds = [url for url in settings.seeds if url in ends]
            if settings.starts or not any(starts.works(ends[url]) for url in seeds):
                self._require(settings.starts or seeds, had_pages)
            self._state.change(started=True)
            self._engine.commit()
        elif settings.follow_actions:
            self._writer.offer(settings.seeds, levels.START)
        ends = self._frontier.starts()
        landings = {url: end.final_url for url, end in ends.items() if starts.works(end)}
        scope.note_landings(landings)
        first = settings.entrances[0]
        path = first[len(urls.origin_of(first)) :]
        self._state.change(slash_added=path != "/" and landings.get(first, "").endswith(f"{path}/"))
        pages = queries.start_pages(self._sql, self._state.crawl.id, settings.entrances)
        self._engine.traps.novelty.note_starts(pages)
        self._engine.run_tasks(self._engine.robots.read_doubtful_ones_again())

    def _require(self, needed: Sequence[str], had_pages: bool) -> None:
        """A crawl that has something to lose is stopped, and any other is refused."""
        ends = self._frontier.starts()
        if not (failed := [ends[url] for url in needed if not starts.works(ends[url])]):
            return
        error = starts.error(failed[0])
        had_login = self._state.current.base and self._settings.logged_in
        if not had_pages and not (had_login and starts.wants_a_login(failed[0])):
            raise error
        self._state.change(refusal=str(error).removesuffix("."))
        self._writer.retract([end.url_id for end in failed])
        raise IncompleteError(f"{error} What is stored is kept for `resume()`.")

    def _fetch_pages(self, within: QueueRange) -> None:
        """Under `max_pages` go in rounds that cannot overshoot, so the same pages win each time."""
        if not (most := self._settings.max_pages):
            self._drain(within)
            return
        room, fruitless = most - self._frontier.downloaded(), 0
        while room > 0 and (next_round := self._frontier.next_round(room, within.high)):
            self._drain(next_round)
            had, room = room, most - self._frontier.downloaded()
            fruitless = fruitless + 1 if room == had else 0
            if fruitless > _MOST_FRUITLESS_ROUNDS and self._settings.order == "breadth":
                self._look_ahead(next_round.low, 2 ** min(fruitless, 10))

    def _look_ahead(self, level: int, count: int) -> None:
        """Past a run of downloads or dead links. A page that is checked so stays queued."""
        self._engine.check(self._frontier.queued_in_url_order(level, count), Mode.ASSET)

    def _drain(self, within: QueueRange) -> None:
        """A redirect loop may be a cookie check, so ask it again whenever cookies have changed."""
        self._engine.drain(within)
        # A later round takes up any page, but no later stage does.
        lowest = levels.START if levels.is_page(within.low) else within.low
        while self._cookie_changes != self._engine.access.cookie_changes:
            self._cookie_changes = self._engine.access.cookie_changes
            hopeless = [i for i, tries in self._loop_retries.items() if tries >= _MOST_LOOP_RETRIES]
            self._loop_retries.update(self._writer.requeue_loops(lowest, hopeless))
            self._engine.drain(within)

    def _queue_orphans(self) -> None:
        """Pages that no link need lead to: those in the sitemaps, and the files of a folder."""
        settings, state = self._settings, self._state.current
        may_carry_over = state.only_broken and not settings.folder
        listed = previous.listed(self._sql, state.base or 0) if may_carry_over else None
        if listed is not None:
            self._writer.offer(listed, levels.ORPHAN, in_sitemap=True)
        else:
            self._engine.run_tasks(self._engine.robots.read_doubtful_ones_again())
            Sitemaps(self._engine).read(state.roots)
        if settings.folder:
            from crawldb.load.folder import FolderLoader

            self._writer.offer(FolderLoader(settings).html_urls(), levels.ORPHAN)
        self._state.change(listed=True)

    def _queue_stored_orphans(self) -> None:
        """The same, as the last crawl to list them found them."""
        earlier = (c for c in crawls.every(self._sql)[::-1] if c.id < self._state.crawl.id)
        if not (source := next((crawl for crawl in earlier if crawl.state.listed), None)):
            return
        listed = stored_answers.in_sitemaps(self._sql, source.id)
        files = stored_answers.in_folder(self._sql, source.id) if self._settings.folder else []
        for found in (listed, files):
            respelled = (urls.stored_form(url, self._settings) for url in found)
            own = filter(self._engine.scope.contains, respelled)
            self._writer.offer(own, levels.ORPHAN, in_sitemap=found is listed)
        notes, failed = source.state.sitemap_notes, source.state.failed_sitemaps
        self._state.change(listed=True, sitemap_notes=notes, failed_sitemaps=failed)

    def _check_vanished_pages(self, base: int) -> None:
        """Ask for the previous crawl's pages that no link led to, to tell orphaned from removed."""
        before = crawls.find(self._sql, base) or self._state.crawl
        with_samples = not (before.has_traps or self._frontier.has_traps())
        vanished = previous.vanished(self._sql, base, self._state.crawl.id, with_samples)
        if self._has_lost_its_login(before, len(vanished)):
            cause = (
                f"The site no longer links to {len(vanished):,} pages that the previous crawl saw, "
                "so the login may have expired. If they are really gone, recrawl with `full`"
            )
            self._state.change(refusal=cause)
            self._writer.retract(self._frontier.answered())
            raise stop_error(cause)
        moved = Rebase.between(before, self._state.crawl)
        wanted = list(map(moved.respell, vanished))
        if self._state.current.moved_from is not None:
            wanted += departures.addresses_to_ask(self._sql, self._state.crawl)
            if self._settings.folder:  # which has one spelling for each file
                wanted = [urls.stored_form(url, self._settings) for url in wanted]
        for _ in range(limits.REDIRECTS):
            self._writer.offer(wanted, levels.VANISHED)
            if wanted:
                self._skip_queued_actions()
            self._drain(QueueRange(low=levels.VANISHED))
            if not (wanted := previous.unasked_locations(self._sql, self._state.crawl.id)):
                break

    def _has_lost_its_login(self, before: Crawl, vanished: int) -> bool:
        """Whether most of a site that needed a login is out of sight, under the same settings."""
        if not (self._settings.logged_in and self._state.current.revalidate):
            return False
        comparable = not before.settings.differences(self._settings, REACH)
        return comparable and vanished >= max(_FEWEST_LOST_PAGES, self._frontier.downloaded())
