"""Noticing that a site has turned the crawl away, though each answer looks ordinary by itself.

An expired login, a ban or a deployment can make every URL a 401, a 404, a redirect to one address,
or one and the same page. When several URLs in a row get the same answer, pages that worked are
requested again. If they now get it too, it says nothing about the URLs: those answers are taken
back, and the URLs are queued again.
"""

import time
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from crawldb import notices
from crawldb.crawler import verdicts
from crawldb.crawler.errands import Errand
from crawldb.crawler.host import Host
from crawldb.crawler.known_pages import KnownPages
from crawldb.model import Job, Mode, Result
from crawldb.store.crawls import Crawl
from crawldb.store.frontier import Frontier, StoredPage
from crawldb.web import urls

_SUSPICIOUS_STREAK = 4
_GATEWAY_STREAK = 10
_LONGEST_STREAK = 64  # between probes, on a site that keeps proving well
_MOST_STREAKS = 500  # remembered for a host
_PROBES, _PROBES_WITH_A_LOGIN = 3, 6


class Signature(NamedTuple):
    """What alike answers have in common. Just one field is set."""

    status: int | None = None
    location: str | None = None
    title: str | None = None
    digest: int | None = None


@dataclass
class Streak:
    """The URLs, by id, that got one answer since the site last proved well."""

    example: Result
    suspicious_at: int
    probe_at: int
    urls: dict[int, str] = field(default_factory=dict)
    last_at: float = 0.0
    has_entry: bool = False

    @property
    def title(self) -> str | None:
        return self.example.document.title if self.example.document else None

    @property
    def asks_for_a_login(self) -> bool:
        if location := self.example.location:
            return notices.is_login_url(location)
        return self.example.status == 401 or notices.is_login_title(self.title)

    @property
    def looks_like_a_refusal(self) -> bool:
        return self.asks_for_a_login or notices.is_notice_title(self.title)


class Refusal(NamedTuple):
    cause: str
    streak: Streak  # which goes on growing while the last answers come in


@dataclass
class _Site:
    streaks: dict[Signature, Streak] = field(default_factory=dict)
    last_page: Signature | None = None
    last_page_asked_at: float = 0.0
    probing: bool = False


class Refusals:
    def __init__(
        self,
        crawl: Crawl,
        frontier: Frontier,
        known: KnownPages,
        host_of: Callable[[str], Host],
        begin: Callable[[Errand[None]], None],
        commit: Callable[[], None],
    ) -> None:
        self._journal, self._logged_in = crawl.journal, crawl.settings.logged_in
        self._frontier, self._known = frontier, known
        self._host_of, self._begin, self._commit = host_of, begin, commit
        self._sites: dict[str, _Site] = defaultdict(_Site)
        self._start_titles: set[str | None] = set()  # many sites give every page the same one
        self.found: dict[str, Refusal] = {}  # by origin, for the engine to act on

    def note_starts(self, urls: list[str]) -> None:
        self._start_titles |= {page.title for page in self._frontier.pages(urls, linking_to=[])}

    def observe(self, origin: str, url: str, result: Result, asked_at: float, entry: bool) -> None:
        """Take note of a final answer from one of the site's hosts."""
        site = self._sites[origin]
        if result.document and entry:
            self._start_titles.add(result.document.title)
        signature = _signature(result, self._start_titles)
        if signature:
            streak = site.streaks.pop(signature, None) or self._new_streak(result, entry)
            site.streaks[signature] = streak  # last, so that the stalest is dropped first
            if len(site.streaks) > _MOST_STREAKS:
                del site.streaks[next(iter(site.streaks))]
            if signature != site.last_page and self._has_ended(site, streak):
                streak.urls.clear()
            streak.urls[result.id], streak.last_at = url, time.monotonic()
            streak.example, streak.has_entry = result, streak.has_entry or entry
            if len(streak.urls) >= streak.probe_at or self._journal.refusal:
                self._start_probe(origin, streak)
        if result.digest or result.unchanged:
            site.last_page = signature or Signature()
            site.last_page_asked_at = max(site.last_page_asked_at, asked_at)

    def probe_last_answers(self) -> bool:
        """When the work runs out, no later page can vouch for them. Returns whether any were."""
        for origin, site in self._sites.items():
            for signature, streak in site.streaks.items():
                ended = signature != site.last_page and self._has_ended(site, streak)
                if len(streak.urls) >= streak.suspicious_at and not ended:
                    self._start_probe(origin, streak)
                    return True
        return False

    def _new_streak(self, result: Result, entry: bool) -> Streak:
        streak = Streak(result, _SUSPICIOUS_STREAK, _SUSPICIOUS_STREAK)
        refused = self._logged_in and 400 <= (result.status or 0) < 500
        changed_entry = entry and self._journal.base is not None
        if verdicts.is_gateway_error(result):
            streak.suspicious_at = streak.probe_at = _GATEWAY_STREAK
        elif refused or changed_entry or streak.looks_like_a_refusal:
            streak.suspicious_at = streak.probe_at = 1
        return streak

    def _has_ended(self, site: _Site, streak: Streak) -> bool:
        """A page that was asked for later has worked. With a login, that may be a public one."""
        needs_login = self._logged_in and (streak.asks_for_a_login or not streak.example.document)
        return streak.last_at < site.last_page_asked_at and not needs_login and not site.probing

    def _start_probe(self, origin: str, streak: Streak) -> None:
        if not self._sites[origin].probing:
            self._sites[origin].probing = True
            self._begin(self._probe(origin, streak))

    def _probe(self, origin: str, streak: Streak) -> Errand[None]:
        yield 0.0  # until the engine has taken in the answers that came with this one
        self._commit()
        suspects = dict(streak.urls)
        if (yield from self._is_refusal(origin, streak, suspects)):
            self.found[origin] = Refusal(self._cause(origin, streak), streak)
            self._host_of(origin).halted = True
            return
        for url_id in suspects:
            del streak.urls[url_id]
        streak.probe_at = min(2 * streak.probe_at, _LONGEST_STREAK)
        self._sites[origin].probing, self._journal.refusal = False, None

    def forget(self, origin: str) -> Refusal:
        del self._sites[origin]
        return self.found.pop(origin)

    def _is_refusal(self, origin: str, streak: Streak, suspects: dict[int, str]) -> Errand[bool]:
        before = self._frontier.pages_before(list(suspects.values()))
        denied = streak.asks_for_a_login
        if self._logged_in and denied and any(not _was_like(page, streak) for page in before):
            return True  # the login opened these pages in the previous crawl
        pages = self._frontier.pages(self._known.of(origin), linking_to=list(suspects)[:3])
        if streak.has_entry and self._journal.revalidate and _was_replaced(before, streak):
            pages += self._frontier.some_pages_before(origin)
        pages = [
            page
            for page in pages
            if page.url.startswith(origin + "/")
            and page.url not in suspects.values()
            and not _was_like(page, streak)
        ]
        if verdicts.is_gateway_error(streak.example):
            return len(suspects) >= _GATEWAY_STREAK and _is_widespread(suspects, pages)
        return (yield from self._are_refused(pages, streak))

    def _are_refused(self, pages: Sequence[StoredPage], streak: Streak) -> Errand[bool]:
        """All must be, since one may just have been deleted. With a login, some may be public."""
        pages = pages[: _PROBES_WITH_A_LOGIN if self._logged_in else _PROBES]
        enough = len(pages)
        if self._logged_in:
            enough = min(enough, 2 if streak.example.status in (404, 410) else 1)
        refused = 0
        for asked, page in enumerate(pages, 1):
            result = yield Job(0, page.url, Mode.PAGE if streak.example.document else Mode.CHECK)
            refused += _is_like(result, page, streak)
            if refused >= enough or refused + len(pages) - asked < enough:
                break
        return refused >= enough > 0

    def _cause(self, origin: str, streak: Streak) -> str:
        if location := streak.example.location:
            answer = f"a redirect to {location.partition('?')[0]}"
        elif streak.example.document:
            answer = "one and the same page" + f' ("{streak.title}")' * bool(streak.title)
        else:
            answer = verdicts.describe(streak.example)
        if verdicts.is_gateway_error(streak.example):
            return f"{origin} is down behind its cache or proxy: new pages answer {answer}"
        why = ", so the login may have expired" if self._logged_in else ""
        return f"{origin} turned the crawl away: pages that worked now get {answer}{why}"


def _signature(result: Result, start_titles: Collection[str | None]) -> Signature | None:
    """None for an answer that cannot be a refusal."""
    if result.location:
        return Signature(location=result.location.partition("?")[0])
    if result.document and result.html:
        title = result.document.title
        if title and (title not in start_titles or notices.is_notice_title(title)):
            return Signature(title=title)  # its body may echo the URL or the time
        return Signature(digest=result.digest)
    status = result.status or 0
    refuses = 400 <= status < 500 and not verdicts.may_pass(result)
    # A 503 is the site's own word, perhaps for one section. A 502 says that it gave none.
    unanswered = verdicts.is_gateway_error(result) and status != 503
    return Signature(status=status) if refuses or unanswered else None


def _was_like(page: StoredPage, streak: Streak) -> bool:
    """Whether a page gave the streak's answer even when it worked."""
    same_notice = page.title == streak.title and notices.is_notice_title(page.title)
    return page.digest == streak.example.digest or same_notice


def _is_like(result: Result, page: StoredPage, streak: Streak) -> bool:
    if not streak.example.document:
        return _signature(result, ()) == _signature(streak.example, ())
    retitled = result.document and result.document.title == streak.title != page.title
    return bool(retitled) or result.digest == streak.example.digest


def _was_replaced(before: Sequence[StoredPage], streak: Streak) -> bool:
    """Whether a start has lost its title or all its links since the previous crawl."""
    if document := streak.example.document:
        return any(page.title != document.title or not document.lines for page in before)
    return bool(before) and "maintenance" in (streak.example.location or "").lower()


def _is_widespread(suspects: dict[int, str], pages: Sequence[StoredPage]) -> bool:
    """Whether the failures reach beyond one section in which no page has worked."""
    sections = {_section(url) for url in suspects.values()}
    return len(sections) > 1 or any(_section(page.url) in sections for page in pages)


def _section(url: str) -> str:
    return "/".join(urls.directory_of(url).split("/")[:4])
