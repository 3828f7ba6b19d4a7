"""What a server says of a URL that cannot exist, and whether another answer says the same."""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self
from urllib.parse import unquote

from crawldb.extract import words
from crawldb.model import Appearance, Fingerprint, Job, Result
from crawldb.store.read.stored_pages import StoredPage
from crawldb.web import notices, routes, urls

_FEWEST_WORDS = 3  # "Item" or "No changes" may well be all that a real page says
_MOST_VARYING_WORDS = 40  # in two pages that have the title of real ones
_MOST_FIELDS = 2  # of a search box
_MOST_WORDS_IN_A_SHELL, _MOST_WORDS_AROUND_AN_APP = 4, 30


class Probe(NamedTuple):
    url: str  # where it was answered
    result: Result
    is_moved: bool = False  # it was redirected to one address for all

    @property
    def is_a_page(self) -> bool:
        return self.result.status == 200 and bool(self.result.facts) and self.result.html

    @property
    def appearance(self) -> Appearance | None:
        return self.result.facts.appearance if self.result.facts else None

    def has_the_words_of(self, other: "Probe") -> bool:
        """Either may quote its own URL."""
        mine, its = self.result.fingerprint, other.result.fingerprint
        if self.is_moved != other.is_moved:
            return False
        if not (mine and its):
            return not (mine or its)
        return _set(mine.words) ^ _set(its.words) <= _set(mine.url_words + its.url_words)


@dataclass(frozen=True)
class ErrorPage:
    """Two answers for made-up URLs. Whatever differs between them may differ in a third."""

    one: Probe
    other: Probe
    says_so: bool  # in words that crawldb knows, such as "not found"
    has_own_title: bool  # the same for both, and no start's
    may_be_an_app: bool  # whose scripts show each route's own content

    @classmethod
    def of(
        cls, one: Probe, other: Probe, starts: Sequence[StoredPage], is_at_root: bool
    ) -> Self | None:
        """None if what the two share could be what real pages share.

        Known words can only add to the pages that count, so no language is worse off for them.
        """
        facts, page = one.result.facts, one.appearance
        mine, its = one.result.fingerprint, other.result.fingerprint
        if not (facts and page and mine and its):
            return None
        if facts.values["asks_for_password"] and not any(s.asks_for_password for s in starts):
            return None  # a login form, which real pages are behind
        says_so = one.result.looks_like_an_error or any(map(notices.says_not_found, page.lines))
        says_enough = len(_set(mine.words) & _set(its.words)) >= _FEWEST_WORDS
        if not (says_so or _may_be_an_error_page(one, other, says_enough, is_at_root)):
            return None
        has_a_starts_title = any(start.title == one.result.title for start in starts)
        has_one_title = one.result.title == other.result.title
        has_own_title = bool(one.result.title and has_one_title and not has_a_starts_title)
        says_little_else = len(_set(mine.words) ^ _set(its.words)) <= _MOST_VARYING_WORDS
        if not (
            one.has_the_words_of(other) or has_own_title or (has_one_title and says_little_else)
        ):
            return None  # the server has a page of its own for each name
        is_like_a_start = has_a_starts_title and (
            page.has_app_root or page.main_words <= _MOST_WORDS_AROUND_AN_APP
        )
        is_shell = page.main_words <= _MOST_WORDS_IN_A_SHELL or is_like_a_start
        is_settled = one.result.looks_like_an_error or one.result.is_rendered
        return cls(
            one, other, says_so, has_own_title, page.has_scripts and is_shell and not is_settled
        )

    @property
    def example(self) -> str:
        """For a user to try."""
        title = self.one.result.title
        return self.one.url + f', titled "{title}"' * bool(title)

    def can_compare(self, result: Result) -> bool:
        """A static file's bytes will do, if the error page's are always the same."""
        is_fixed = self.one.result.digest == self.other.result.digest
        return bool(result.fingerprint or (result.facts and is_fixed))

    def matches(self, job: Job, result: Result, is_asset: bool) -> bool:
        may_be_real = not is_asset and (self.may_be_an_app or self._may_belong_at(job))
        return not may_be_real and self.looks_like(Probe(job.url, result))

    def looks_like(self, answer: Probe) -> bool:
        page = answer.result.fingerprint
        one, other = self.one.result.fingerprint, self.other.result.fingerprint
        if not (page and one and other):
            return answer.result.digest == self.one.result.digest
        if self.has_own_title and not self.one.has_the_words_of(self.other):
            # Its suggestions may be anything, so its title and its message must do.
            message = _set(one.words) & _set(other.words)
            has_most = 2 * len(message & _set(page.words + page.url_words)) >= len(message)
            return answer.result.title == self.one.result.title and (has_most or self.says_so)
        ours, its = self.one.appearance, answer.appearance
        if ours and its and ours.form_fields != its.form_fields:
            return False  # an app's view may be a form, with no words
        return all(fit(page, one, other) for fit in (_words_fit, _numbers_fit, _links_fit))

    def _may_belong_at(self, job: Job) -> bool:
        """Many servers show a real page, most often the home page, for whatever is missing."""
        url, facts = job.url, self.one.result.facts
        if notices.is_error_url(url) or (facts and url == facts.values["canonical"]):
            return not self.one.is_moved
        if self.one.is_moved and not (self.says_so or job.follows_a_redirect):
            return True
        name = set(words.fold(routes.bare(unquote(urls.last_name(url)))).split())
        is_named_so = name and name <= set(words.fold(self.one.result.title or "").split())
        return notices.is_home_url(url) or (bool(is_named_so) and not self.says_so)


def _may_be_an_error_page(one: Probe, other: Probe, says_enough: bool, is_at_root: bool) -> bool:
    """Of an answer whose words do not show it."""
    page = one.appearance
    if page is None:
        return False
    if one.is_moved and not notices.is_error_url(one.url):
        # A section may send whatever it lacks to its first page, and a site to a section.
        return says_enough and is_at_root and not one.url.endswith("/")
    if one.result.is_rendered and page.main_words > _MOST_WORDS_AROUND_AN_APP:
        return False  # an app's view with much to say, which some real route has too
    if page.form_fields > _MOST_FIELDS and not is_at_root:
        return False  # a tool that takes any name, and found nothing for this one
    if says_enough:
        return True
    quotes_its_name = any(urls.last_name(one.url) in line for line in page.lines)
    is_blank = not (one.result.title or page.lines or page.hrefs or page.has_scripts)
    return is_at_root and one.has_the_words_of(other) and not (is_blank or quotes_its_name)


def _words_fit(page: Fingerprint, one: Fingerprint, other: Fingerprint) -> bool:
    """Beside its message, an error page may say something at random."""
    quoted = _set(page.url_words + one.url_words + other.url_words)
    said, first, second = (_set(some.words) - quoted for some in (page, one, other))
    varying = len(first ^ second)
    return 2 * len(first & second - said) <= varying and len(said - first - second) <= varying


def _numbers_fit(page: Fingerprint, one: Fingerprint, other: Fingerprint) -> bool:
    """One that changes, such as the time that a page took, may be the same in both by chance."""
    said, first, second = (_set(some.numbers) for some in (page, one, other))
    return len(first & second - said) <= 1 and len(said) <= max(len(first), len(second))


def _links_fit(page: Fingerprint, one: Fingerprint, other: Fingerprint) -> bool:
    """They may be picked at random, or quote the URL. Then only their number is known."""
    if _set(one.hrefs) == _set(other.hrefs):
        return _set(page.hrefs) == _set(one.hrefs)
    return min(one.links, other.links) <= page.links <= max(one.links, other.links)


def _set(hashes: bytes) -> set[int]:
    return set(array("q", hashes))
