"""Matching a page that left its address to a new page, by their text."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence, Set
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import unquote

from crawldb.analysis.history.moves import departures
from crawldb.extract import words
from crawldb.model import Crawl, Rebase, aliases
from crawldb.store.read import moves
from crawldb.store.sql import Sql
from crawldb.web import urls

if TYPE_CHECKING:
    from crawldb.analysis.history.moves.texts import Text

# The least share of the old text that a match has, and the least that this is of the match.
_SHARES, _SHARES_WITH_ITS_TITLE = (0.5, 0.4), (0.25, 0.15)
_LEAST_WEIGHT = 3  # in runs of words that no other page has
_CLEAR_LEAD = 1.2  # of the best over the next
_NEIGHBOURS = 2  # on either side in URL order


class _Pair(NamedTuple):
    score: float
    old: str
    new: str
    of_old: float
    of_new: float
    weight: float


class Matches(NamedTuple):
    """All are by the old URL."""

    moved_to: dict[str, str]
    shares: dict[tuple[str, str], float]  # of the old page's own text that a new page has
    compared: Collection[str]  # those whose text was read, as was that of the new pages


class TextMatcher:
    """Remembers its matches, since a report needs the same ones for three of its lists."""

    def __init__(self, sql: Sql) -> None:
        self.sql = sql
        self._known: dict[object, Matches] = {}

    def match(
        self, old: Crawl, new: Crawl, left: Collection[str], others: Collection[str] = ()
    ) -> Matches:
        """`left` has URLs of `old`. `others` are pages of `new` to compare with, though not new."""
        arrived = _arrivals(self.sql, old, new) if left else set()
        key = old.id, new.id, frozenset(left), frozenset(others) - arrived
        if key not in self._known:
            self._known[key] = _match(self.sql, old, new, key[2], arrived, key[3])
        return self._known[key]


def between_crawls(
    matcher: TextMatcher, old: Crawl, new: Crawl, is_whole: bool
) -> list[tuple[str, str]]:
    """The address that each page left, as `new` spells it, and the one that it has now."""
    sql = matcher.sql
    former = departures.between(sql, old, new)
    asked = list(range(old.id + 1, new.id + 1)) or [new.id]
    answers = moves.answers(sql, asked, [page.same_path for page in former])

    def has_left(address: str) -> bool:
        answer = answers.get(address)
        return is_whole if answer is None else bool(answer.next) or departures.is_gone(answer)

    left = {page.url: page.same_path for page in former if has_left(page.same_path)}
    return sorted((left[url], now) for url, now in matcher.match(old, new, left).moved_to.items())


def of_dead_urls(matcher: TextMatcher, crawl: Crawl) -> dict[str, str]:
    """The new address of each dead URL that was a page in an earlier crawl, if it has one."""
    sql, found = matcher.sql, dict[str, str]()
    earlier, dead = departures.earlier_crawls(sql, crawl), moves.dead_urls(sql, crawl.id)
    bases = {Rebase.between(crawl, old): old for old in earlier}
    names = {
        (url, was)
        for back, old in bases.items()
        for url in dead
        for was in _names({url, back.respell(url)}, old)
    }
    read = moves.ever_read(sql, [old.id for old in earlier], {was for _, was in names})
    for old in earlier:
        if not (names := {(url, was) for url, was in names if was in read}):
            break
        respell = Rebase.between(old, crawl).respell
        then = moves.answers(sql, [old.id], {was for _, was in names})
        pages = {url: then[was].page for url, was in names if was in then and then[was].was_read}
        if pages:
            now = moves.answers(sql, [crawl.id], list(map(respell, pages.values())))
            moved_to = dict(between_crawls(matcher, old, crawl, is_whole=True))
            moved_to |= {url: row.page for url, row in now.items() if departures.is_there(row)}
            found |= {u: moved_to[respell(p)] for u, p in pages.items() if respell(p) in moved_to}
            names = {(url, was) for url, was in names if url not in pages}
    return found


def _names(addresses: set[str], crawl: Crawl) -> set[str]:
    """A folder has about.html, whether or not a link called it /about."""
    in_folder = [url for url in addresses if crawl.settings.is_in_folder(url)]
    return addresses | {name for url in in_folder for pair in aliases(url, True) for name in pair}


def _match(
    sql: Sql, old: Crawl, new: Crawl, left: Set[str], arrived: Set[str], others: Set[str]
) -> Matches:
    if not left or not (arrived or others):
        return Matches({}, {}, ())
    from crawldb.analysis.history.moves import texts
    from crawldb.graph import overlap

    # Pages that stayed show what their section has in common, and a match must beat them too.
    respell, as_before = Rebase.between(old, new).respell, Rebase.between(new, old).respell
    stayed = _neighbours(moves.page_urls(sql, old.id), left) - set(map(as_before, others))
    olds = {*left, *stayed, *map(as_before, others)}
    size = overlap.sample_size(len(olds) + len(arrived) + len(others) + len(stayed))
    before = texts.read(sql, old, olds, size)
    after = texts.read(sql, new, {*arrived, *others}, size)
    after |= {respell(url): before[url] for url in stayed if url in before}
    if not (before and after):
        return Matches({}, {}, ())

    old_runs, new_runs = ([text.runs for text in side.values()] for side in (before, after))
    found = overlap.overlaps(old_runs, new_runs, size)
    old_urls, new_urls = list(before), list(after)
    pairs = [
        _Pair(of_old * of_new, old_urls[i], new_urls[j], of_old, of_new, weight)
        for i, j, weight, of_old, of_new in zip(*(column.tolist() for column in found), strict=True)
    ]
    titles = Counter(text.title for side in (before, after) for text in side.values())

    def is_namesake(pair: _Pair) -> bool:
        title = before[pair.old].title
        is_its_own = titles[title] == 2 or _name(pair.old) == _name(pair.new)
        return bool(title) and title == after[pair.new].title and is_its_own

    moved_to = {
        pair.old: pair.new
        for pair in _mutually_best(pairs)
        if pair.old in left and pair.new in arrived and _is_enough(pair, is_namesake(pair))
    }
    renamed = dict(_changed_words(moved_to, before, after))
    for was, _ in texts.siblings(sql, (old, new), renamed) if renamed else ():
        del moved_to[was]
    return Matches(moved_to, {(pair.old, pair.new): pair.of_old for pair in pairs}, before.keys())


def _changed_words(
    moved_to: dict[str, str], before: "dict[str, Text]", after: "dict[str, Text]"
) -> Iterator[tuple[tuple[str, str], list[set[str]]]]:
    """For each move that swapped words in its name or title: those lost, and those gained."""
    for was, now in moved_to.items():
        had, has = _words_in_names(was, before[was].title), _words_in_names(now, after[now].title)
        if had - has and has - had:
            yield (was, now), [had - has, has - had]


def _arrivals(sql: Sql, old: Crawl, new: Crawl) -> set[str]:
    pages = departures.between(sql, new, old)
    then = moves.answers(sql, [old.id], [page.same_path for page in pages])
    known = {url for url, answer in then.items() if answer.was_read and not answer.next}
    return {page.url for page in pages if page.same_path not in known}


def _neighbours(in_order: Sequence[str], left: Collection[str]) -> set[str]:
    stayed = [url for url in in_order if url not in left]
    places = {bisect_left(stayed, url) for url in left}
    return {url for at in places for url in stayed[max(at - _NEIGHBOURS, 0) : at + _NEIGHBOURS]}


def _mutually_best(pairs: list[_Pair]) -> Iterator[_Pair]:
    """Those that clearly lead among their old page's pairs, and that no other old page beats.

    Of new pages that are as good, the one with the old one's name leads.
    """
    by_old: dict[str, list[_Pair]] = defaultdict(list)
    best_of_new: dict[str, float] = defaultdict(float)
    for pair in pairs:
        by_old[pair.old].append(pair)
        best_of_new[pair.new] = max(best_of_new[pair.new], pair.score)
    for rivals in by_old.values():
        best = max(pair.score for pair in rivals)
        leading = [pair for pair in rivals if pair.score * _CLEAR_LEAD > best]
        if len(leading) > 1:
            leading = [pair for pair in leading if _name(pair.old) == _name(pair.new)]
        if len(leading) == 1 and leading[0].score >= best_of_new[leading[0].new] - 1e-9:
            yield leading[0]


def _is_enough(pair: _Pair, has_its_title: bool) -> bool:
    of_old, of_new = _SHARES_WITH_ITS_TITLE if has_its_title else _SHARES
    return pair.of_old >= of_old and pair.of_new >= of_new and pair.weight >= _LEAST_WEIGHT


def _name(url: str) -> str:
    return urls.last_name(url.removesuffix("index.html")).partition(".")[0].lower()


def _words_in_names(url: str, title: str | None) -> set[str]:
    return set(words.fold(f"{unquote(_name(url))} {title or ''}").split())
