"""What a server says of a URL that cannot exist, and whether another answer says the same."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import NamedTuple, Self
from urllib.parse import quote, unquote

from crawldb import notices, urls
from crawldb.model import Appearance, Result

_TOKEN = re.compile(r"(?<![\w:.+=-])(?=[a-zA-Z_:.+=-]*\d)[\w:.+=-]{8,}")  # an id, a date or a time
_ECHO = "\0"
_MOST_WORDS_IN_A_SHELL, _MOST_WORDS_AROUND_AN_APP = 4, 30


class Probe(NamedTuple):
    url: str
    result: Result
    is_moved: bool = False  # it was redirected to one address for all

    @property
    def appearance(self) -> Appearance | None:
        return self.result.facts.appearance if self.result.facts else None

    @property
    def is_a_page(self) -> bool:
        is_notice = notices.is_notice_title(self.result.title)
        return self.result.status == 200 and self.appearance is not None and not is_notice


class _Parts(NamedTuple):
    """The lines or the hrefs that two probes share, and how many more each has."""

    shared: frozenset[str]
    varying: int

    @classmethod
    def of(cls, one: set[str], other: set[str]) -> Self:
        return cls(frozenset(one & other), max(len(one - other), len(other - one)))

    def fit(self, parts: Iterable[str], url: str, slack: int = 0) -> bool:
        """A part may hold the URL by chance, as a link to itself does, or as an echo."""
        echo, found, others = _echo_of(url), set(), set()
        for part in parts:
            spellings = {_TOKEN.sub("", part), _plain(part, echo)}
            if shared := spellings & self.shared:
                found |= shared
            else:
                others.add(_plain(part, echo))
        return len(self.shared - found) <= slack and len(others) <= self.varying + slack


@dataclass(frozen=True)
class ErrorPage:
    title: _Parts
    lines: _Parts
    hrefs: _Parts
    says_so: bool  # in words, such as "not found"
    may_be_an_app: bool  # whose scripts show each route's own content
    own_url: str | None  # where the page is at home, if it names a canonical URL
    is_moved: bool
    objects: int | None  # of an app's view, which may well have no words

    @classmethod
    def of(cls, one: Probe, other: Probe, start_titles: Collection[str | None]) -> Self | None:
        """None unless the two show that there is one page for whatever is missing."""
        first, second = one.appearance, other.appearance
        if not (first and second and one.is_a_page and other.is_a_page):
            return None
        if not (one.result.title or first.lines or first.hrefs or first.has_scripts):
            return None  # many a working endpoint is blank too

        def parts(of_one: Iterable[str], of_other: Iterable[str]) -> _Parts:
            return _Parts.of(_plain_parts(of_one, one.url), _plain_parts(of_other, other.url))

        title = parts([one.result.title or ""], [other.result.title or ""])
        lines, hrefs = parts(first.lines, second.lines), parts(first.hrefs, second.hrefs)
        says_so = one.result.looks_like_an_error or any(map(notices.says_not_found, lines.shared))
        if one.is_moved and not (says_so or notices.is_error_url(one.url)):
            return None  # it may be any real page
        if title.varying or (lines.varying and not says_so):
            return None  # the server may have a page to show for any name
        if one.result.is_rendered and not (says_so or _may_be_a_not_found_view(one, lines)):
            return None
        is_like_a_start = one.result.title in start_titles and (
            first.has_app_root or first.main_words <= _MOST_WORDS_AROUND_AN_APP
        )
        is_shell = first.main_words <= _MOST_WORDS_IN_A_SHELL or is_like_a_start
        canonical = one.result.facts.values["canonical"] if one.result.facts else None
        is_settled = one.result.looks_like_an_error or one.result.is_rendered
        may_be_an_app = first.has_scripts and is_shell and not is_settled
        objects = first.main_objects if one.result.is_rendered else None
        return cls(title, lines, hrefs, says_so, may_be_an_app, canonical, one.is_moved, objects)

    def matches(self, answer: Probe, is_asset: bool) -> bool:
        may_be_real = not is_asset and (self.may_be_an_app or self._may_belong_at(answer.url))
        return not may_be_real and self.looks_like(answer)

    def looks_like(self, answer: Probe) -> bool:
        url, page = answer.url, answer.appearance
        if page is None or not self.title.fit([answer.result.title or ""], url):
            return False
        if self.objects is not None and not self.says_so and page.main_objects != self.objects:
            return False
        # Beside its message, an error page may show something at random, such as popular posts.
        slack = self.lines.varying + self.hrefs.varying if answer.result.looks_like_an_error else 0
        return self.lines.fit(page.lines, url, slack) and self.hrefs.fit(page.hrefs, url, slack)

    def _may_belong_at(self, url: str) -> bool:
        """Many servers show a real page, most often the home page, for whatever is missing."""
        if notices.is_error_url(url) or url == self.own_url:
            return not self.is_moved
        name = _last_name(url).lower().rpartition(".")[0] or _last_name(url).lower()
        is_named_so = any(name in title.lower().split() for title in self.title.shared)
        return notices.is_home_url(url) or (is_named_so and not self.says_so)


def _may_be_a_not_found_view(probe: Probe, lines: _Parts) -> bool:
    """Rather than a view for any name, a login form, or a page with much to say."""
    facts = probe.result.facts
    if not (facts and facts.appearance) or facts.values["asks_for_password"]:
        return False
    is_short = facts.appearance.main_words <= _MOST_WORDS_AROUND_AN_APP
    quotes_the_route = any(_ECHO in line for line in lines.shared)
    return is_short and (not quotes_the_route or any(map(notices.hints_at_a_failure, lines.shared)))


def _plain_parts(parts: Iterable[str], url: str) -> set[str]:
    echo = _echo_of(url)
    return {_plain(part, echo) for part in parts}


def _plain(part: str, echo: re.Pattern[str]) -> str:
    return _TOKEN.sub("", echo.sub(_ECHO, part))


def _echo_of(url: str) -> re.Pattern[str]:
    """The ways in which a page may quote its own URL."""
    target = url[len(urls.origin_of(url)) + 1 :]
    path, name = target.partition("?")[0], _last_name(url)
    plain = {target, path, path.rstrip("/"), name, name.replace("-", " ")}
    spellings = {way for one in plain for way in (one, unquote(one), quote(one, safe=""))} - {""}
    choices = "|".join(map(re.escape, sorted(spellings, key=len, reverse=True))) or "$^"
    return re.compile(rf"(?:(?<!\w)|(?<=%2F))(?:{choices})(?!\w)")


def _last_name(url: str) -> str:
    return unquote(urls.last_name(url))
