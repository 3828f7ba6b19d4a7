"""Ending the URL spaces that never end, by what each family of URLs yields.

A page is *real* if it says something new. Each page that does not adds to its family's *debt*, and
each that does, or that leads to a real page, pays some of it back. A family that is too deep in
debt has its URLs skipped. When the queue runs out, `review` requests a random sample of those, and
does so again for as long as a sample yields anything. docs/limits.md has the rule for users.

A visit stores its family's key unless it is real, so that a resume knows where each link was found.
"""

import math
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from xxhash import xxh3_64_intdigest

from crawldb import families, urls
from crawldb.crawler.novelty import Copies, Novelty, SeenKeys, SeenText
from crawldb.families import Family, Kind
from crawldb.model import Outcome, Result, Verdict, levels
from crawldb.store.sql import Row
from crawldb.store.write.state import StateKeeper

_SAMPLES = {Kind.PATH: 50, Kind.QUERY: 50, Kind.DATED: 100, Kind.NUMBERED: 150}
_SMALLEST_SAMPLE = 9
_DEBT_THAT_HALVES = 100  # a sample, when it is that of the origin's other families
_MOST_REPEATS = 100
_PAYMENT = 4
_WEIGHT_OF_A_HINT = 3
_TRUSTED_AFTER = 20  # pages that yielded
_NEAR_CLICKS = 20  # within which a numbered page needs no text
_MOST_FAMILIES = 500  # on one origin; the rest are as one
_MOST_QUERIES = 30  # families on one path shape; a further one needs a listed page's link
_MOST_LATE_PAGES = 10  # unlisted real pages of a late family, which lead to no listed one
_LEEWAY = 25  # in debt, for URLs that may name a new page
_UNLISTED = 0  # the key for a real page that says it is not worth listing


@dataclass
class _Account:
    """A family's."""

    pattern: str
    origin: str = ""
    kind: Kind = Kind.QUERY
    debt: int = 0
    repeats: int = 0  # the same for links on real pages, to which only a plain repeat adds
    yields: int = 0
    is_hinted: bool = False  # as the last page that added to its debt was
    is_trap: bool = False  # it has had a URL skipped since its last sample
    is_owed_a_sample: bool = True
    is_late: bool = False  # one of very many on its path, and it has yielded no listed page
    yields_when_sampled: int | None = None


class Traps:
    def __init__(
        self, state: StateKeeper, cut_before: Collection[str], is_file: Callable[[str], bool]
    ) -> None:
        """`cut_before` has the previous crawl's traps. No file of a folder is ever skipped."""
        self._state, self._cut_before, self._is_file = state, cut_before, is_file
        self._skips_nothing = state.crawl.settings.follow_traps or state.current.offline
        self._first_origin = urls.origin_of(state.crawl.settings.entrances[0])
        self._text, self._text_at_plain_urls = SeenText(), SeenText()
        self._files, self._paths = SeenKeys(), SeenKeys()
        self._copies = Copies()
        self._accounts: dict[int, _Account] = {}  # by the key of the pattern
        self._families: Counter[str] = Counter()  # by origin, and by origin and path shape
        self._debts: Counter[str] = Counter()  # by origin; only a listed page pays any back
        self._claimed: dict[int, tuple[Row, _Account | None]] = {}
        self._sampled: dict[int, _Account] = {}  # by the id of the URL
        self._late_pages: dict[str, _Account] = {}  # the real ones, whose visits name no family
        self.heeds_noindex = True  # not on a site that is wholly so
        self.wants_every_text = False  # a static file's too, to compare other pages with
        for pattern in state.current.traps:
            settled = self._open(pattern)
            settled.debt, settled.repeats = max(_SAMPLES.values()), _MOST_REPEATS
            settled.is_trap, settled.is_owed_a_sample = True, False

    def claim(self, row: Row) -> bool:
        """For a page from `Frontier.take`. Returns whether its family is still on trial.

        Such URLs are sent one at a time, so that few are under way when the sample is complete.
        """
        account = self._account_on_trial(row)
        self._claimed[row.url_id] = row, account
        if account is None or self._skips_nothing:
            return False
        is_unproven = account.yields < _TRUSTED_AFTER and account.kind is not Kind.NUMBERED
        return is_unproven or max(account.debt, account.repeats) > _PAYMENT

    def pattern_to_skip(self, url_id: int) -> str | None:
        """Asked just before a request."""
        row, account = self._claimed.get(url_id, (None, None))
        return self._skip_if_spent(row, account) if row and account else None

    def known_pattern(self, row: Row) -> str | None:
        """The same for a page that is not claimed, if its family has had URLs skipped before."""
        account = self._account_on_trial(row)
        return self._skip_if_spent(row, account) if account and account.is_trap else None

    def _skip_if_spent(self, row: Row, account: _Account) -> str | None:
        if self._skips_nothing:
            return None
        may_be_new = self._names_a_new_page(row.url)
        if row.in_sitemap or row.url_id in self._sampled:
            return None
        if row.referrers_family is None:
            is_spent = account.repeats >= _MOST_REPEATS and not may_be_new
        else:
            is_spent = account.debt >= self._sample_size(account) + _LEEWAY * may_be_new
        if not is_spent or self._is_file(row.url):
            return None
        account.is_trap = True
        return account.pattern

    def observe(self, verdict: Verdict) -> int | None:
        """Returns the key to store with the visit."""
        row, account = self._claimed.pop(verdict.url_id, (None, None))
        account, result = self._sampled.pop(verdict.url_id, account), verdict.result
        if row is None or not (result.status or result.unchanged):
            return None
        key: int | None = row.family_before
        if result.provenance:
            return key
        if self.wants_every_text:
            self._paths.add(_key(families.path_of(row.url)))
        is_html = result.html or (result.unchanged and row.was_html)
        if verdict.outcome not in (Outcome.OK, None) or not is_html:
            return self._observe_other(row, account, verdict.outcome)
        if result.unchanged:
            novelty = Novelty.VARIANT if key else Novelty.NEW
            was_cut = bool(key and account and account.pattern in self._cut_before)
            is_hinted = key == _UNLISTED or was_cut
        else:
            is_hinted = self._is_hinted(row.url, result)
            novelty = self._novelty(row.url, result, is_hinted)
            if key and result.digest == row.digest and novelty is Novelty.NEW:
                novelty = Novelty.VARIANT  # of a page that was not read again, being unchanged
        if novelty is Novelty.NEW or row.referrer is None:
            self._reward(row, account, is_hinted)
            return _UNLISTED if is_hinted and row.referrer else None
        if not result.unchanged and self._is_copy(row.url, result):
            return None
        return self._charge(row, account or self._account_for(row), is_hinted, novelty)

    def review(
        self, skipped: Sequence[tuple[str, int]], draw: Callable[[str, int], list[int]]
    ) -> bool:
        """Queue a sample of each family that deserves one, and return whether there was any.

        `skipped` has each pattern with its count of URLs, and `draw` queues some of them.
        """
        settled = []
        for pattern, count in skipped:
            account = self._open(pattern)
            size = self._sample_size(account)
            is_spent = account.debt >= size or account.repeats >= _MOST_REPEATS
            if is_spent and not account.is_owed_a_sample:
                settled.append(pattern)
                continue
            before = account.yields_when_sampled
            gained = 0 if before is None else account.yields - before
            fair = max(size, math.isqrt(count)) // (_WEIGHT_OF_A_HINT if account.is_hinted else 1)
            drawn = draw(pattern, max(fair, _PAYMENT * gained, 1))
            self._sampled |= dict.fromkeys(drawn, account)
            account.debt, account.yields_when_sampled = 0, account.yields
            account.is_trap = account.is_owed_a_sample = False
        self._state.change(traps=tuple(settled))
        return len(settled) < len(skipped)

    # What a page is

    def _novelty(self, url: str, result: Result, is_hinted: bool) -> Novelty:
        sketch = result.facts.sketch if result.facts else None
        novelty = self._text.judge(sketch, is_strict=is_hinted) if sketch else None
        if sketch and not families.may_repeat(url):  # it is the original, whichever came first
            novelty = self._text_at_plain_urls.judge(sketch, is_strict=is_hinted)
        if novelty is None or result.is_file:  # files have an end, whatever they say
            novelty = Novelty.NEW if self._files.add(result.digest or 0) else Novelty.REPEAT
        if novelty is Novelty.NEW:
            self._copies.note_original(_identity(url, result))
        return novelty

    def _is_copy(self, url: str, result: Result) -> bool:
        is_plain = families.of(url, url).kind is Kind.PATH or result.is_file
        return is_plain and self._copies.admit(_identity(url, result))

    def _is_hinted(self, url: str, result: Result) -> bool:
        """Whether the page says that it is not worth listing. Many name the home page in error."""
        if not result.facts or result.is_file:
            return False
        canonical = (result.facts.values["canonical"] or url).partition("//")[2]
        is_other = canonical.partition("/")[2] not in ("", url.split("/", 3)[3])
        return is_other or (self.heeds_noindex and bool(result.facts.values["noindex"]))

    def _names_a_new_page(self, url: str) -> bool:
        """Where every link has a session id, each page is still asked for once."""
        if not families.may_repeat(url):
            return False
        plain = families.without_ids(url)
        is_new_but_for_an_id = plain != url and self._paths.add(_key(plain))
        return self._paths.add(_key(families.path_of(plain))) or is_new_but_for_an_id

    # The accounts

    def _observe_other(
        self, row: Row, account: _Account | None, outcome: Outcome | None
    ) -> int | None:
        """A redirect, a download or an error. A dead link on a real page is worth finding."""
        inherited: int | None = row.referrers_family
        if account and outcome == Outcome.BROKEN and inherited is None:
            self._pay(account, _PAYMENT, earns_a_sample=True)
        elif account and inherited is not None and account.kind is not Kind.NUMBERED:
            account.debt += 1 if inherited == _UNLISTED else _WEIGHT_OF_A_HINT
        return inherited

    def _charge(self, row: Row, account: _Account, is_hinted: bool, novelty: Novelty) -> int:
        is_near = levels.steps(row.level) <= _NEAR_CLICKS
        if is_hinted or not (account.kind is Kind.NUMBERED and is_near):
            account.is_hinted, weight = is_hinted, _WEIGHT_OF_A_HINT if is_hinted else 1
            if row.referrers_family is not None:
                account.debt += weight
                self._debts[account.origin] += weight
            elif is_hinted or novelty is Novelty.REPEAT:
                account.repeats += weight
            self.wants_every_text |= account.debt + account.repeats > _PAYMENT
        return _key(account.pattern)

    def _reward(self, row: Row, account: _Account | None, is_hinted: bool) -> None:
        """For a real page. The page that led to it may only have got there before a simpler one."""
        if account is None and self._accounts and row.referrer:
            account = self._account_for(row)
        if account:
            self._pay(account, _PAYMENT, earns_a_sample=not is_hinted)
            if account.is_late:
                self._late_pages[row.url] = account
        if referrers := self._accounts.get(row.referrers_family):
            self._pay(referrers, 0 if referrers.is_trap else _PAYMENT, earns_a_sample=not is_hinted)
        elif not is_hinted and (late := self._late_pages.pop(row.referrer, None)):
            self._pay(late, _PAYMENT, earns_a_sample=True)

    def _pay(self, account: _Account, amount: int, earns_a_sample: bool) -> None:
        account.yields += 1
        account.debt = max(account.debt - amount, 0)
        account.repeats = max(account.repeats - amount, 0)
        if not earns_a_sample:
            return
        account.is_owed_a_sample, account.is_late = True, False
        self._debts[account.origin] = max(self._debts[account.origin] - amount, 0)
        if account.pattern in (settled := self._state.current.traps):
            self._state.change(traps=tuple(p for p in settled if p != account.pattern))

    def _sample_size(self, account: _Account) -> int:
        if account.is_late:
            return int(account.yields < _MOST_LATE_PAGES)
        whole = _SAMPLES[account.kind]
        if account.kind in (Kind.DATED, Kind.NUMBERED) and not account.is_hinted:
            return whole
        others = max(self._debts[account.origin] - account.debt, 0)
        shrunk = max(_SMALLEST_SAMPLE, whole * _DEBT_THAT_HALVES // (_DEBT_THAT_HALVES + others))
        # Among real pages at plain URLs lie their lists, which have no text of their own.
        return shrunk + (account.yields if account.kind is Kind.PATH else 0)

    def _account_on_trial(self, row: Row) -> _Account | None:
        """A plain link on a real page is always followed."""
        is_followed_anyway = not row.referrers_family and not families.may_repeat(row.url)
        return None if is_followed_anyway or row.referrer is None else self._account_for(row)

    def _account_for(self, row: Row) -> _Account:
        origin, family = urls.origin_of(row.url), families.of(row.url, row.referrer)
        prefix = "" if urls.same_site(origin, self._first_origin) else origin
        account = self._accounts.get(_key(prefix + family.pattern))
        if account is None:
            return self._admit(origin, prefix, family, row.referrers_family)
        account.origin, account.kind = origin, family.kind
        account.is_late &= row.referrers_family is not None
        return account

    def _admit(self, origin: str, prefix: str, family: Family, found_on: int | None) -> _Account:
        """For a new family. Where one path has too many to sample each fairly, it is late."""
        shape = family.pattern.partition("?")[0]
        is_crowded = family.kind is Kind.QUERY and self._families[origin + shape] >= _MOST_QUERIES
        is_late = is_crowded and found_on is not None
        if is_late and found_on != _UNLISTED:  # only a page of old text links to it
            family, is_late = Family(f"{shape}?…", Kind.QUERY), False
        elif self._families[origin] >= _MOST_FAMILIES:
            family, is_late = Family("/…", Kind.QUERY), False
        else:
            self._families.update((origin, origin + shape))
        account = self._open(prefix + family.pattern)
        account.origin, account.kind = origin, family.kind
        if is_late:
            account.is_late, account.is_owed_a_sample = True, False
        return account

    def _open(self, pattern: str) -> _Account:
        if (key := _key(pattern)) not in self._accounts:
            self._accounts[key] = _Account(pattern)
        return self._accounts[key]


def _identity(url: str, result: Result) -> int:
    """What a page shares with its copies: a file's bytes, or a title and a name."""
    if result.is_file or not (result.facts and result.facts.sketch):
        return result.digest or 0
    return result.facts.sketch.title ^ _key(urls.last_name(url))


def _key(text: str) -> int:
    return xxh3_64_intdigest(text.encode()) >> 1
