"""Broken links as a fix list, with a suggestion where the page has moved or one name is near."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from operator import itemgetter
from typing import Any
from urllib.parse import unquote

from crawldb.analysis.history.moves.matching import TextMatcher, of_dead_urls
from crawldb.errors import UsageError
from crawldb.messages import Message
from crawldb.model import KINDS, Crawl, Outcome, Reason, Rows
from crawldb.options.declaring import Location
from crawldb.store.read import lookups, queries
from crawldb.store.read.broken import BrokenFilter, fix_list
from crawldb.store.sql import Sql

_WORD = re.compile(r"[^\W\d_]+")
_LONGEST_NAME = 100
_PUNCTUATION = re.compile(r"[\W_]+")
_NOT_DIGITS = re.compile(r"\D+")
_PAGE_ENDINGS = ("", "html", "htm", "xhtml", "php", "md")


def located(
    sql: Sql,
    crawl: Crawl,
    only: BrokenFilter,
    sources: Location | None,
    matcher: TextMatcher | None = None,
) -> Rows:
    """The rows of the command: with each link's href, and maybe its place in a source file."""
    from crawldb.analysis.broken.hrefs import with_hrefs

    found = broken(sql, crawl, only, matcher)
    columns = [*(name for name in found.columns if name != "region"), "href"]
    links: Iterable[dict[str, Any]] = with_hrefs(sql, crawl, found)
    if sources is not None:
        from crawldb.analysis.broken.sources import Sources

        Sources(sql, crawl, sources).add_locations(links := list(links))
        columns += ["source_file", "source_line"]
    return Rows(columns, map(itemgetter(*columns), links))


def broken(sql: Sql, crawl: Crawl, only: BrokenFilter, matcher: TextMatcher | None = None) -> Rows:
    for unknown in set(only.kind).difference(KINDS):
        raise UsageError(Message("{kind} takes {}; not {}.", ", ".join(KINDS), unknown))

    @cache
    def near_urls() -> dict[str, str]:
        dead = list(queries.internal_urls(sql, crawl.id, Outcome.BROKEN))
        return _near_urls(dead, queries.internal_urls(sql, crawl.id, Outcome.OK) if dead else ())

    @cache
    def moved_urls() -> dict[str, str]:
        return of_dead_urls(matcher or TextMatcher(sql), crawl) if crawl.state.base else {}

    @lru_cache(maxsize=256)
    def near_ids(url: str) -> _NearNames:
        return _NearNames((name, name) for name in lookups.anchors(sql, crawl.id, url))

    @lru_cache(maxsize=1)  # the rows come grouped
    def suggest(target: str, fragment: str | None) -> str | None:
        if fragment is None:
            return moved_urls().get(target) or near_urls().get(target)
        match = _only(near_ids(target).near(unquote(fragment)))
        return match and f"{target}#{match}"

    def rows(found: Iterator[Sequence[Any]]) -> Iterator[Sequence[Any]]:
        for row in found:
            target, fragment, reason = row[1], row[2], row[6]
            yield *row, suggest(target, fragment if reason == Reason.MISSING_FRAGMENT else None)

    places = fix_list(sql, crawl.id, only)
    return Rows((*places.columns, "suggestion"), rows(places.tuples))


class _NearNames:
    """Finds names that differ only in case and punctuation, or else by one slip of a letter.

    Digits must agree: page12 is no misspelling of page13. Cost grows with the names alone.
    """

    def __init__(self, named: Iterable[tuple[str, str]]) -> None:
        self._same: dict[str, set[str]] = defaultdict(set)
        self._slipped: dict[tuple[str, str], set[str]] = defaultdict(set)
        self._not_indexed: dict[int, list[tuple[str, str]]] = defaultdict(list)  # by length
        for name, value in named:
            self._same[plain := _plain(name)].add(value)
            self._not_indexed[len(plain)].append((name, value))

    def same(self, name: str) -> set[str]:
        return self._same.get(_plain(name), set()) if _plain(name) else set()

    def slipped(self, name: str) -> set[str]:
        length = len(_plain(name))
        for nearby in (length - 1, length, length + 1):
            for other, value in self._not_indexed.pop(nearby, ()):
                for slip in _slips(other):
                    self._slipped[slip].add(value)
        return {value for slip in _slips(name) for value in self._slipped.get(slip, ())}

    def near(self, name: str) -> set[str]:
        return self.same(name) or self.slipped(name)


def _plain(name: str) -> str:
    return _PUNCTUATION.sub("", name).casefold()


def _slips(name: str) -> list[tuple[str, str]]:
    """Two names that are one slip apart have one of these in common.

    Only a long word can hold a slip: javax.net is no misspelling of java.net.
    """
    if len(name) > _LONGEST_NAME:
        return []
    digits = _NOT_DIGITS.sub(" ", name).strip()
    fewest = 5 if name.isalpha() else 6
    spans = [word.span() for word in _WORD.finditer(name) if len(word[0]) >= fewest]
    shorter = [name[:at] + name[at + 1 :] for span in spans for at in range(*span)]
    return [(_plain(variant), digits) for variant in (name, *shorter) if _plain(variant)]


def _near_urls(dead: list[str], live: Iterable[str]) -> dict[str, str]:
    """Best is the same name in the same directory, then a slip there, then the name elsewhere."""
    parts = {url: _parts(url) for url in dead if "?" not in url}
    by_place: dict[tuple[str, str], list[tuple[str, str]]] = defaultdict(list)
    by_name: dict[tuple[str, str], list[str]] = defaultdict(list)
    for url, (directory, name, kind) in parts.items():
        by_place[directory, kind].append((name, url))
        by_name[name, kind].append(url)
    neighbours = {place: _NearNames(named) for place, named in by_place.items()}
    same: dict[str, set[str]] = defaultdict(set)
    slipped: dict[str, set[str]] = defaultdict(set)
    moved: dict[tuple[str, str], set[str]] = defaultdict(set)
    for url in live:
        if "?" in url:
            continue
        directory, name, kind = _parts(url)
        if names := neighbours.get((directory, kind)):
            for matches, dead_urls in ((same, names.same(name)), (slipped, names.slipped(name))):
                for dead_url in dead_urls:
                    matches[dead_url].add(url)
        if (name, kind) in by_name and len(moved[name, kind]) < 2:
            moved[name, kind].add(url)
    best = {url: _only(same[url] or slipped[url] or moved[part[1:]]) for url, part in parts.items()}
    return {url: match for url, match in best.items() if match}


def _parts(url: str) -> tuple[str, str, str]:
    """The directory, the name, and the kind of file. dir/ and dir/index.html are named dir."""
    directory, _, file = url.removesuffix("/index.html").removesuffix("/").rpartition("/")
    name, dot, ending = unquote(file).rpartition(".")
    if not dot or not ending.isalpha():
        name, ending = unquote(file), ""
    return directory.lower(), name, "" if ending.lower() in _PAGE_ENDINGS else ending.lower()


def _only(matches: set[str]) -> str | None:
    return next(iter(matches)) if len(matches) == 1 else None
