"""Noticing that a site has turned the crawl away, though each answer looks ordinary by itself.

An expired login, a ban or a deployment can make every URL a 401, a 404, a redirect to one address,
or one and the same page. After a streak of such answers, pages that worked are requested again. If
they now get that answer too, it says nothing about the URLs, and the engine takes it back.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from crawldb import notices, urls
from crawldb.crawler import streaks, verdicts
from crawldb.crawler.health import Health
from crawldb.crawler.known_pages import KnownPages
from crawldb.crawler.streaks import Kind, Streak, Streaks, Summary
from crawldb.crawler.tasks import Tasks
from crawldb.crawler.work import Clock, Task
from crawldb.model import Job, Mode, Result, Verdict
from crawldb.store.read.stored_pages import StoredPage, StoredPages
from crawldb.store.write.state import StateKeeper

_SUSPICIOUS_STREAK = 4
_GATEWAY_STREAK = 10
_LONGEST_STREAK = 64  # between probes, on a site that keeps proving well
_PROBES, _PROBES_WITH_A_LOGIN = 3, 12
_MOST_SHORT_REFUSALS = 5
_MOST_CLEARED = 10_000
_PAGE_KINDS = (Kind.TITLE, Kind.BODY)


class Refusal(NamedTuple):
    streak: Streak  # which goes on growing while the last answers come in
    cause: str | None  # None if it has passed already, so that the crawl can go on


class Refusals:
    def __init__(
        self,
        state: StateKeeper,
        known: KnownPages,
        stored: StoredPages,
        stored_before: StoredPages,
        health: Health,
        runner: Tasks,
        clock: Clock,
    ) -> None:
        self._state, self._logged_in = state, state.crawl.settings.logged_in
        self._known, self._stored, self._before = known, stored, stored_before
        self._health, self._tasks, self._clock = health, runner, clock
        self._suspects: dict[str, list[int]] = {}  # by origin
        self._hosts: dict[str, Streaks] = defaultdict(Streaks)
        self._start_titles: set[str | None] = set()
        self._short_refusals = 0
        self._due: list[tuple[str, Streak]] = []
        self.found: dict[str, Refusal] = {}  # by origin, for the engine to act on

    def note_starts(self, starts: Sequence[str]) -> None:
        self._start_titles |= {page.title for page in self._stored.among(starts)}

    def observe(self, origin: str, verdict: Verdict, asked_at: float, is_entry: bool) -> None:
        """Take note of a final answer from one of the site's hosts."""
        host, result = self._hosts[origin], verdict.result
        if result.facts and is_entry:
            self._start_titles.add(result.title)
        if signature := streaks.signature(verdict.url, result, self._start_titles):
            answer = Summary.of(result)
            streak = host.find(signature) or self._new_streak(signature, answer, is_entry)
            host.extend(streak, verdict.url_id, verdict.url, self._clock())
            streak.example, streak.has_entry = answer, streak.has_entry or is_entry
            if len(streak.urls) >= streak.probe_at or self._state.current.refusal:
                self._schedule_probe(origin, streak)
        if (result.digest or result.unchanged) and not notices.is_notice_title(result.title):
            host.page_worked(signature, asked_at)

    def note_suspects(self, origins: Iterable[str]) -> None:
        """Put the answers that await a probe in the crawl's state, so that a resume asks again."""
        for origin in origins:
            self._suspects.pop(origin, None)
            if origin in self._hosts and (url_ids := self._hosts[origin].suspects()):
                self._suspects[origin] = url_ids
        suspects = tuple(url_id for url_ids in self._suspects.values() for url_id in url_ids)
        self._state.change(suspects=suspects)

    def check_last_answers(self) -> bool:
        """When the work runs out, no later page can end a streak. Returns whether any is probed."""
        for origin, host in self._hosts.items():
            if streak := host.suspicious():
                self._schedule_probe(origin, streak)
        return self.has_probes_due

    @property
    def has_probes_due(self) -> bool:
        return bool(self._due)

    def start_probes(self) -> None:
        """They compare with what is stored, so the engine commits first."""
        while self._due:
            self._tasks.run(self._probe(*self._due.pop()))

    def take(self, origin: str) -> Refusal:
        del self._hosts[origin]
        self.note_suspects([origin])
        return self.found.pop(origin)

    def _new_streak(self, signature: streaks.Signature, answer: Summary, is_entry: bool) -> Streak:
        by_login = self._logged_in and (
            answer.asks_for_a_login or signature.kind in (Kind.STATUS, Kind.REDIRECT)
        )
        is_telling = (
            answer.asks_for_a_login
            or notices.is_notice_title(answer.title)
            or (self._logged_in and signature.kind is Kind.STATUS)
            or (is_entry and self._state.current.base is not None)
        )
        length = 1 if is_telling else _SUSPICIOUS_STREAK
        length = _GATEWAY_STREAK if signature.kind is Kind.GATEWAY_ERROR else length
        return Streak(signature, answer, length, outlasts_pages=by_login, probe_at=length)

    def _schedule_probe(self, origin: str, streak: Streak) -> None:
        if self._hosts[origin].being_probed is None:
            self._hosts[origin].being_probed = streak
            self._due.append((origin, streak))

    def _probe(self, origin: str, streak: Streak) -> Task[None]:
        suspects = dict(streak.urls)
        cause = self._lost_login(streak, suspects)
        cause = cause or (yield from self._refusal_of_known_pages(origin, streak, suspects))
        if cause or (yield from self._has_passed(streak, suspects)):
            self.found[origin] = Refusal(streak, cause)
            return
        for url_id in suspects:
            del streak.urls[url_id]
        if self._logged_in and streak.example.asks_for_a_login:
            # The pages that were probed may all be public.
            streak.cleared = (*streak.cleared[-_MOST_CLEARED:], *suspects)
        streak.probe_at = min(2 * streak.probe_at, _LONGEST_STREAK)
        self._hosts[origin].being_probed = None
        self.note_suspects([origin])
        self._state.change(refusal=None)

    def _lost_login(self, streak: Streak, suspects: dict[int, str]) -> str | None:
        """Whether a page that the previous crawl could read now asks for a login."""
        if not (self._logged_in and streak.example.asks_for_a_login):
            return None
        for page in self._before.among(list(suspects.values())):
            if not notices.is_login_title(page.title):
                return (
                    f"{page.url} now asks for a login, so yours may have expired. If that page is "
                    "meant to be closed, pass it to `exclude`"
                )
        return None

    def _refusal_of_known_pages(
        self, origin: str, streak: Streak, suspects: dict[int, str]
    ) -> Task[str | None]:
        recent, *others = self._known.of(origin) or [""]
        pages = self._stored.among([recent, *self._stored.referrers(list(suspects)), *others])
        start_changed = self._has_replaced_a_start(streak, suspects)
        if start_changed:
            pages += self._before.among(self._before.sample())
        own = (
            p for p in pages if urls.origin_of(p.url) == origin and p.url not in suspects.values()
        )
        pages = [page for page in own if _differs(page, streak.example)]

        answer = _describe(streak)
        if streak.signature.kind is Kind.GATEWAY_ERROR:
            is_down = len(suspects) >= _GATEWAY_STREAK and _is_widespread(suspects, pages)
            cause = f"{origin} is down behind its cache or proxy: new pages answer {answer}"
            return cause if is_down else None
        if not (yield from self._are_refused(pages, streak)):
            return None
        return (
            f"{origin} turned the crawl away: pages that worked now get {answer}"
            + ", so the login may have expired" * self._logged_in
            + ". If the site has really become that, recrawl with `full`" * start_changed
        )

    def _has_replaced_a_start(self, streak: Streak, suspects: dict[int, str]) -> bool:
        """Whether a start is not the page that it was in the previous crawl."""
        if not (streak.has_entry and self._state.current.revalidate):
            return False
        before = self._before.among(list(suspects.values()))
        return streak.signature.kind is not Kind.STATUS and any(
            page.title != streak.example.title or streak.example.links < page.links / 2
            for page in before
        )

    def _are_refused(self, pages: Sequence[StoredPage], streak: Streak) -> Task[bool]:
        """All must be, since one may just have been deleted. With a login, some may be public."""
        pages = pages[: _PROBES_WITH_A_LOGIN if self._logged_in else _PROBES]
        enough = len(pages)
        if self._logged_in:
            enough = min(enough, 2 if streak.example.status in (404, 410) else 1)
        refused = 0
        for asked, page in enumerate(pages, 1):
            is_by_script = streak.example.location and streak.example.status == 200
            is_read = streak.signature.kind in _PAGE_KINDS or is_by_script
            job = _for_reading(page.url) if is_read else Job(page.url, Mode.STATUS)
            result = yield from self._ask(job, streak)
            refused += _is_the_same(result, page, streak)
            if refused >= enough or refused + len(pages) - asked < enough:
                break
        return refused >= enough > 0

    def _has_passed(self, streak: Streak, suspects: dict[int, str]) -> Task[bool]:
        """Whether the first of the URLs answers otherwise by now: the refusal was a short one."""
        is_long = len(suspects) >= _SUSPICIOUS_STREAK and streak.signature.kind is not Kind.BODY
        is_notice = notices.is_downtime_title(streak.example.title)
        if not (is_long or is_notice) or self._short_refusals >= _MOST_SHORT_REFUSALS:
            return False
        url = next(iter(suspects.values()))
        result = yield from self._ask(_for_reading(url), streak)
        now = streaks.signature(url, result, self._start_titles)
        passed = now != streak.signature and result.status == 200
        self._short_refusals += passed
        return passed

    def _ask(self, job: Job, streak: Streak) -> Task[Result]:
        """A timeout or a 502 shows nothing either way, so wait for the host and ask once more."""
        result = yield job
        origin = urls.origin_of(job.url)
        is_unclear = verdicts.is_transient(result) and result.status != streak.example.status
        if is_unclear and self._health.can_probe(origin):
            yield from self._health.wait_until_up(origin, result)
            result = yield job
        return result


def _for_reading(url: str) -> Job:
    return Job(url, Mode.PAGE, may_render=True)


def _is_the_same(result: Result, page: StoredPage, streak: Streak) -> bool:
    """Whether a page that worked now gets the streak's answer."""
    if streak.signature.kind not in _PAGE_KINDS:
        return streaks.signature(page.url, result) == streak.signature
    now, example = Summary.of(result), streak.example
    if not result.facts or _has_shape_of(page, now):
        return False
    is_alike = now.digest == example.digest or (now.gist and now.gist == example.gist)
    if is_alike or (now.asks_for_a_login and example.asks_for_a_login):
        return True
    return streak.signature.kind is Kind.TITLE and _has_shape_of(now, example)


def _differs(page: StoredPage, example: Summary) -> bool:
    """Whether a page was unlike this answer when it worked. If not, a probe of it shows nothing."""
    same_notice = page.title == example.title and notices.is_notice_title(page.title)
    return example.digest is None or not (same_notice or _has_shape_of(page, example))


def _has_shape_of(one: StoredPage | Summary, other: Summary) -> bool:
    is_as_large = abs(one.size - other.size) <= max(one.size, other.size) / 10 + 32
    return one.title == other.title and one.links == other.links and is_as_large


def _describe(streak: Streak) -> str:
    example = streak.example
    if example.location:
        return f"a redirect to {example.location.partition('?')[0].partition(';')[0]}"
    if streak.signature.kind in (Kind.TITLE, Kind.BODY, Kind.TEXT):
        return "one and the same page" + f' ("{example.title}")' * bool(example.title)
    return verdicts.describe(Result(example.status))


def _is_widespread(suspects: dict[int, str], pages: Sequence[StoredPage]) -> bool:
    """Whether the failures reach beyond a few sections in which no page has worked."""
    sections = {_section(url) for url in suspects.values()}
    return len(sections) > 3 or any(_section(page.url) in sections for page in pages)


def _section(url: str) -> str:
    return "/".join(urls.directory_of(url).split("/")[:4])
