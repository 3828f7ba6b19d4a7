"""Ending the URL spaces that never end, by what each family of URLs yields.

A page is *real* if it says something new. Each page that does not adds to its family's *debt*, and
each that does, or that leads to a real page, pays some of it back. A family that is too deep in
debt has its URLs skipped. When the queue runs out, `review` requests a random sample of those, and
does so again for as long as a sample yields anything. docs/limits.md has the rule for users.
"""

import math
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from xxhash import xxh3_64_intdigest

from crawldb import families, urls
from crawldb.crawler.novelty import Novelty, SeenText
from crawldb.families import Family, Kind
from crawldb.model import Outcome, Result, Verdict, levels
from crawldb.store.sql import Row
from crawldb.store.write.state import StateKeeper

_SAMPLES = {Kind.PATH: 50, Kind.QUERY: 50, Kind.DATED: 100, Kind.NUMBERED: 150}
_SMALLEST_SAMPLE = 10  # once a site has shown many traps
_MOST_REPEATS = 100
_PAYMENT = 4
_TRUSTED_AFTER = 20  # pages that yielded
_NEAR_CLICKS = 20  # within which a numbered page needs no text
_MOST_FAMILIES = 500  # on one origin; the rest are as one


@dataclass
class _Account:
    """A family's."""

    pattern: str
    origin: str
    kind: Kind
    debt: int = 0
    repeats: int = 0  # the same, for URLs that real pages link to. Only a repeat adds to it.
    yields: int = 0
    is_owed_a_sample: bool = True
    sampled_at: int = 0  # its `yields` then
    is_trap: bool = False


class Traps:
    def __init__(
        self, state: StateKeeper, cut_before: Collection[str], is_file: Callable[[str], bool]
    ) -> None:
        """`cut_before` has the previous crawl's traps. No file of a folder is ever skipped."""
        self._state, self._cut_before, self._is_file = state, cut_before, is_file
        self._skips_nothing = state.crawl.settings.follow_traps or state.current.offline
        self._first_origin = urls.origin_of(state.crawl.settings.entrances[0])
        self._seen = SeenText()
        self._accounts: dict[int, _Account] = {}  # by the key of the pattern
        self._families: Counter[str] = Counter()  # by origin
        self._traps: Counter[str] = Counter()
        self._claimed: dict[int, tuple[Row, _Account | None]] = {}
        self._sampled: dict[int, _Account] = {}  # by the id of the URL
        self.heeds_noindex = True  # not on a site that is wholly so
        self.wants_every_text = False  # a static file's too, to compare other pages with
        for pattern in state.current.traps:
            settled = self._open(pattern, "", Kind.QUERY)
            settled.debt, settled.repeats = max(_SAMPLES.values()), _MOST_REPEATS
            settled.is_owed_a_sample = False

    def claim(self, row: Row) -> bool:
        """For a page from `Frontier.take`. Returns whether its family is still on trial.

        Such URLs are sent one at a time, so that few are under way when the sample is complete.
        """
        is_followed_anyway = row.referrers_family is None and not _may_repeat(row.url)
        account = None if is_followed_anyway else self._account_for(row)
        self._claimed[row.url_id] = row, account
        if account is None or account.kind is Kind.NUMBERED or self._skips_nothing:
            return False
        return account.yields < _TRUSTED_AFTER or max(account.debt, account.repeats) > _PAYMENT

    def pattern_to_skip(self, url_id: int) -> str | None:
        """Asked just before a request."""
        row, account = self._claimed.get(url_id, (None, None))
        if row is None or account is None or self._skips_nothing:
            return None
        is_new_page = _may_repeat(row.url) and self._names_a_new_page(row.url)
        if is_new_page or row.in_sitemap or url_id in self._sampled:
            return None
        is_on_a_real_page = row.referrers_family is None
        if is_on_a_real_page and account.repeats < _MOST_REPEATS:
            return None
        if (not is_on_a_real_page and account.debt < self._sample(account)) or self._is_file(
            row.url
        ):
            return None
        self._traps[account.origin] += not account.is_trap
        account.is_trap = True
        return account.pattern

    def observe(self, verdict: Verdict) -> int | None:
        """Returns the key of a family, unless this is a real page or a redirect from one."""
        row, account = self._claimed.pop(verdict.url_id, (None, None))
        account = self._sampled.pop(verdict.url_id, account)
        result = verdict.result
        if row is None or not (result.status or result.unchanged):
            return None
        if result.provenance:
            return row.family_before  # type: ignore[no-any-return]
        if self.wants_every_text:
            self._seen.add(_key(families.path_of(row.url)))
        if verdict.outcome not in (Outcome.OK, None) or not (
            result.html or (result.unchanged and row.was_html)
        ):
            return self._observe_other(row, account, verdict.outcome)
        if result.unchanged:
            is_hinted = account is not None and account.pattern in self._cut_before
            novelty = Novelty.NEW if row.family_before is None else Novelty.VARIANT
        else:
            is_hinted = self._is_hinted(row.url, result)
            novelty = self._novelty(result, is_hinted)
        if novelty is Novelty.NEW or row.referrer is None:
            own = account or (self._account_for(row) if self._accounts else None)
            for paid in (own, self._accounts.get(row.referrers_family)):
                self._pay(paid, is_in_full=not is_hinted or not row.url.count("?"))
            return None
        if not _may_repeat(row.url) and not result.unchanged and self._is_copy(row.url, result):
            return None
        return self._charge(row, account, is_hinted, novelty is Novelty.REPEAT)

    def review(self, skipped: Sequence[Row], draw: Callable[[str, int], list[int]]) -> bool:
        """Queue a sample of each family that deserves one, and return whether there was any.

        `skipped` has each pattern with its count of URLs, and `draw` queues some of them.
        """
        settled = []
        for pattern, count in skipped:
            account = self._open(pattern, "", Kind.QUERY)
            sample = self._sample(account)
            is_spent = account.debt >= sample or account.repeats >= _MOST_REPEATS
            if is_spent and not account.is_owed_a_sample:
                settled.append(pattern)
                continue
            size = max(sample, 2 * math.isqrt(count), 4 * (account.yields - account.sampled_at))
            account.debt = 0
            account.is_owed_a_sample, account.sampled_at = False, account.yields
            self._sampled |= dict.fromkeys(draw(pattern, size), account)
        self._state.change(traps=tuple(settled))
        return len(settled) < len(skipped)

    # What a page is

    def _novelty(self, result: Result, is_hinted: bool) -> Novelty:
        sketch = result.facts.sketch if result.facts else None
        by_text = self._seen.judge(sketch, is_strict=is_hinted) if sketch else None
        if by_text is None or result.is_file:  # a folder of files has an end, whatever they say
            by_text = Novelty.NEW if self._seen.add(result.digest or 0) else Novelty.REPEAT
        if by_text is Novelty.NEW:
            self._seen.note_original(_identity(result))
        return by_text

    def _is_copy(self, url: str, result: Result) -> bool:
        return families.of(url, url).kind is not Kind.DATED and self._seen.is_copy(
            _identity(result)
        )

    def _is_hinted(self, url: str, result: Result) -> bool:
        """Whether the page says that it is not worth listing. Many name the home page in error."""
        if not result.facts:
            return False
        canonical = (result.facts.values["canonical"] or url).partition("//")[2]
        is_other = canonical.partition("/")[2] not in ("", url.split("/", 3)[3])
        return is_other or (self.heeds_noindex and bool(result.facts.values["noindex"]))

    def _names_a_new_page(self, url: str) -> bool:
        """Where every link has a session id, a page is asked for once in spite of it."""
        plain = families.without_ids(url)
        is_new = self._seen.add(_key(plain)) and plain != url
        return self._seen.add(_key(families.path_of(plain))) or is_new

    # The accounts

    def _observe_other(
        self, row: Row, account: _Account | None, outcome: Outcome | None
    ) -> int | None:
        """A redirect, a download or an error. A dead link on a real page is worth finding."""
        if row.referrers_family is None:
            self._pay(account if outcome == Outcome.BROKEN else None, is_in_full=True)
        elif account and account.kind is not Kind.NUMBERED:
            account.debt += 1
        return row.referrers_family  # type: ignore[no-any-return]

    def _charge(self, row: Row, account: _Account | None, is_hinted: bool, repeats: bool) -> int:
        charged = account or self._account_for(row)
        assert charged is not None
        is_near = levels.steps(row.level) <= _NEAR_CLICKS
        if is_hinted or not (charged.kind is Kind.NUMBERED and is_near):
            if row.referrers_family is not None:
                charged.debt += 1
            elif is_hinted or repeats:
                charged.repeats += 1
            self.wants_every_text |= charged.debt + charged.repeats > _PAYMENT
        return _key(charged.pattern)

    def _pay(self, account: _Account | None, is_in_full: bool) -> None:
        """A page that says it is not worth listing does not earn its family another sample."""
        if account is None:
            return
        account.yields += 1
        account.debt = max(account.debt - _PAYMENT, 0)
        account.repeats = max(account.repeats - _PAYMENT, 0)
        account.is_owed_a_sample |= is_in_full
        if is_in_full and account.pattern in (settled := self._state.current.traps):
            self._state.change(traps=tuple(p for p in settled if p != account.pattern))

    def _sample(self, account: _Account) -> int:
        whole = _SAMPLES[account.kind]
        if account.kind in (Kind.DATED, Kind.NUMBERED):
            return whole
        return max(_SMALLEST_SAMPLE, whole - 4 * self._traps[account.origin])

    def _account_for(self, row: Row) -> _Account | None:
        """None for a start, a seed or an orphan."""
        if row.referrer is None:
            return None
        origin, family = urls.origin_of(row.url), families.of(row.url, row.referrer)
        prefix = "" if urls.same_site(origin, self._first_origin) else origin
        is_known = _key(prefix + family.pattern) in self._accounts
        if not is_known and self._families[origin] >= _MOST_FAMILIES:
            family = Family("/…", Kind.QUERY)
        self._families[origin] += not is_known
        account = self._open(prefix + family.pattern, origin, family.kind)
        account.origin, account.kind = origin, family.kind
        return account

    def _open(self, pattern: str, origin: str, kind: Kind) -> _Account:
        if (key := _key(pattern)) not in self._accounts:
            self._accounts[key] = _Account(pattern, origin, kind)
        return self._accounts[key]


def _may_repeat(url: str) -> bool:
    """Whether it may be another name for a page, by its parameters or a session id."""
    return "?" in url or ";" in url or families.without_ids(url) != url


def _identity(result: Result) -> int:
    sketch = result.facts.sketch if result.facts else None
    return sketch.title if sketch and not result.is_file else result.digest or 0


def _key(text: str) -> int:
    return xxh3_64_intdigest(text.encode()) >> 1
