"""Counting a host's answers that are alike, since a run of them may be the site turning us away."""

from collections.abc import Collection
from dataclasses import dataclass, field
from enum import IntEnum, auto
from typing import NamedTuple, Self

from crawldb import notices
from crawldb.crawler import verdicts
from crawldb.model import Result

_MOST_STREAKS = 500
_NOTICE_TYPES = ("text/plain", "application/json")


class Kind(IntEnum):
    STATUS = auto()  # a 4xx
    GATEWAY_ERROR = auto()
    REDIRECT = auto()
    TITLE = auto()  # pages with one title
    BODY = auto()  # pages that are much the same
    TEXT = auto()  # plain text or JSON


class Signature(NamedTuple):
    """What alike answers have in common."""

    kind: Kind
    key: object


class Summary(NamedTuple):
    """What is compared of an answer."""

    status: int | None
    location: str | None
    content_type: str | None
    title: str | None
    links: int
    size: int
    digest: int | None
    gist: int | None

    @classmethod
    def of(cls, result: Result) -> Self:
        links = len(result.facts.lines) // 4 if result.facts else 0
        return cls(
            result.status,
            result.location,
            result.content_type,
            result.title,
            links,
            result.size or 0,
            result.digest,
            result.gist,
        )

    @property
    def asks_for_a_login(self) -> bool:
        if self.location:
            return notices.is_login_url(self.location)
        return self.status == 401 or notices.is_login_title(self.title)

    @property
    def looks_like_a_refusal(self) -> bool:
        is_error = (self.status or 0) >= 400
        return is_error or self.asks_for_a_login or notices.is_notice_title(self.title)


def signature(
    url: str, result: Result, start_titles: Collection[str | None] = ()
) -> Signature | None:
    """None for an answer that cannot be a refusal."""
    status = result.status or 0
    if location := result.location:
        is_login = notices.is_login_url(location)  # which may hold a token or the way back
        return Signature(Kind.REDIRECT, "login" if is_login else location.partition("?")[0])
    if result.facts and result.html:
        title = result.title
        if notices.is_login_title(title):
            return Signature(Kind.TITLE, "login")
        if title and (title not in start_titles or notices.is_downtime_title(title)):
            return Signature(Kind.TITLE, title)
        # Many sites give every page the start's title.
        return Signature(Kind.BODY, result.gist or result.digest)
    if status == 200 and result.content_type in _NOTICE_TYPES:
        return Signature(Kind.TEXT, (result.content_type, (result.size or 0) // 16))
    if verdicts.is_gateway_error(result):
        # A 503 is the site's own word, perhaps for one section. A 502 says that it gave none.
        return None if status == 503 else Signature(Kind.GATEWAY_ERROR, status)
    refuses = 400 <= status < 500 and not verdicts.is_transient(result)
    return Signature(Kind.STATUS, status) if refuses else None


@dataclass
class Streak:
    signature: Signature
    example: Summary  # the latest
    suspicious_at: int  # how many answers call for a probe, if no page follows them
    outlasts_pages: bool  # a page that works does not end it, since that may be a public one
    probe_at: int = 0
    urls: dict[int, str] = field(default_factory=dict)  # by id, since the site last proved well
    cleared: tuple[int, ...] = ()  # earlier ones, to be taken back too if it proves a refusal
    last_at: float = 0.0
    has_entry: bool = False


class Streaks:
    """One host's."""

    def __init__(self) -> None:
        self._streaks: dict[Signature, Streak] = {}
        self._last_page: Signature | None = None
        self._last_page_asked_at = 0.0
        self.being_probed: Streak | None = None

    def find(self, wanted: Signature) -> Streak | None:
        return self._streaks.get(wanted)

    def extend(self, streak: Streak, url_id: int, url: str, now: float) -> None:
        self._streaks.pop(streak.signature, None)
        self._streaks[streak.signature] = streak  # last, so that the stalest is dropped first
        if len(self._streaks) > _MOST_STREAKS:
            del self._streaks[next(iter(self._streaks))]
        if self._has_ended(streak):
            streak.urls.clear()
        streak.urls[url_id], streak.last_at = url, now

    def page_worked(self, its_signature: Signature | None, asked_at: float) -> None:
        self._last_page = its_signature
        self._last_page_asked_at = max(self._last_page_asked_at, asked_at)

    def suspicious(self) -> Streak | None:
        for streak in self._streaks.values():
            if len(streak.urls) >= streak.suspicious_at and not self._has_ended(streak):
                return streak
        return None

    def suspects(self) -> list[int]:
        """The URLs in suspicious streaks of errors, logins or notices."""
        return [
            url_id
            for streak in self._streaks.values()
            if len(streak.urls) >= streak.suspicious_at
            and streak.example.looks_like_a_refusal
            and not self._has_ended(streak)
            for url_id in streak.urls
        ]

    def _has_ended(self, streak: Streak) -> bool:
        """Another page has worked, and it was asked for after the streak's last answer."""
        followed = streak.last_at < self._last_page_asked_at and streak.signature != self._last_page
        awaits_probe = streak is self.being_probed or len(streak.urls) >= streak.probe_at
        return followed and not streak.outlasts_pages and not awaits_probe
