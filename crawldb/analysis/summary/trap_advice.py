"""Working out the options that keep a trap out of a crawl, and lose none of its real pages.

A *kind* of URL is those with one parameter, or under one path. The options name the kinds that
were read and found to say nothing new, apart from any that is the only way to a real page.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple
from urllib.parse import unquote

import numpy as np
from scipy.sparse import csgraph, csr_array

from crawldb.model import Crawl, levels
from crawldb.store.packed import Ids
from crawldb.store.read import graphs, queries
from crawldb.store.sql import Row, Sql
from crawldb.web import urls

_FEWEST_READ = 10  # pages of a kind, to know what they are like
_MOST_KINDS = 60
_MOST_YEARS = 30
_MOST_FIRSTS = 15  # pages that were new only for being the first of their like: a year's months
_IS_PLAIN = re.compile(r"[\w.%\[\]/:~-]+", re.ASCII).fullmatch  # a site's text meets a shell
_IS_AN_ID_OR_A_PATH = re.compile(r"(?=.*[a-z])(?=.*\d)\w{8,}|\d{9,}|.*(?:/|%2f).*", re.IGNORECASE)
_NAMES_A_PAGE = {"id", "p", "page", "paged", "start", "offset", "title", "route", "view", "path"}


class Kind(NamedTuple):
    name: str  # of a parameter; or, if it begins with a slash, the start of a path
    digits: int = 0  # that follow, at least; so the far end of a list can be left out
    years: tuple[int, ...] = ()  # that are kept of a calendar, whose URLs have a year there

    @property
    def is_parameter(self) -> bool:
        return not self.name.startswith("/")


def options(sql: Sql, crawl: Crawl) -> dict[str, list[str]]:
    """Each with the values that the crawl had, and then the new ones. Empty if none is safe."""
    site = _Kinds(sql, crawl.id)
    dropped = [kind for kind in site.kinds if site.never_matters(kind)]
    site.disregard(dropped)
    excluded = site.choose([k for k in site.kinds if k not in dropped and site.is_dispensable(k)])
    patterns = [_pattern(kind) for kind in excluded if kind.digits or not kind.is_parameter]
    if names := sorted(_escaped(k.name) for k in excluded if k.is_parameter and not k.digits):
        patterns.append(f"[?&;]({'|'.join(names)})=" if len(names) > 1 else f"[?&;]{names[0]}=")
    drops = [unquote(kind.name).replace("[", "[[]") for kind in dropped]
    found = {"exclude": patterns, "drop_param": drops}
    return {name: [*getattr(crawl.settings, name), *new] for name, new in found.items() if new}


class _Kinds:
    """A crawl's pages, and the kinds of those that wait."""

    def __init__(self, sql: Sql, crawl_id: int) -> None:
        pages = queries.pages_and_their_novelty(sql, crawl_id)
        waiting = [page for page in pages if page.waits]
        counts = Counter(kind for page in waiting for kind in sorted(_kinds_of(page.url)))
        self._members: dict[Kind, list[Row]] = defaultdict(list)
        for page in pages:
            for kind in counts.keys() & _kinds_of(page.url):
                self._members[kind].append(page)
        by_id = {page.url_id: page for page in pages}
        for kind in [kind for kind in counts if kind.digits == 4]:
            counts[self._add_other_years(kind, by_id)] = counts[kind]
        known = (k for k, _ in counts.most_common() if len(self._read(k)) >= _FEWEST_READ)
        self.kinds = list(known)[:_MOST_KINDS]
        self._waiting, self._new = _ids(waiting), _ids([p for p in pages if _is_new(p)])
        self._unlisted = _ids([page for page in pages if page.noindex])
        self._plain_urls = {page.url for page in pages if page.is_read and "?" not in page.url}

        # Node 0 is no URL. It leads to each page that needs no link.
        steps = [(p.url_id, p.location_id) for p in pages if p.location_id]
        steps += [(0 if _needs_no_link(p) else p.via_id, p.url_id) for p in pages]
        clicks = [np.stack(pair) for pair in graphs.clicks(sql, crawl_id)]
        self._steps = np.concatenate([np.array(steps, np.int64).T, *clicks], axis=1)

    def _add_other_years(self, kind: Kind, pages: Mapping[int, Row]) -> Kind:
        """The kind without the years that lead to real pages, nor the year after those."""
        find_year = re.compile(_start_of(kind).lstrip("^") + r"(\d{4})").search
        years = {p.url_id: int(f[1]) for p in self._members[kind] if (f := find_year(p.url))}
        on_the_way: set[int] = set()
        for page in pages.values():
            url_id: int = page.via_id if _is_new(page) and page.url_id not in years else 0
            while url_id in pages and url_id not in on_the_way:
                on_the_way.add(url_id)
                url_id = pages[url_id].via_id
        needed = {years[url_id] for url_id in on_the_way & years.keys()}
        if not needed or max(needed) - min(needed) > _MOST_YEARS:
            return kind
        others = kind._replace(years=tuple(range(min(needed), max(needed) + 2)))
        self._members[others] = [pages[i] for i, year in years.items() if year not in others.years]
        return others

    def never_matters(self, kind: Kind) -> bool:
        """Whether it is a session id or a way back, so that `drop_param` merges no real pages."""
        if kind.digits or not kind.is_parameter:
            return False
        new = [page.url for page in self._read(kind) if _is_new(page)]
        merged = {_blanked(url, kind) for url in new}
        values = (url.partition(f"{kind.name}=")[2].partition("&")[0] for url in new)
        is_a_token = len(merged) > 2 or all(map(_IS_AN_ID_OR_A_PATH.fullmatch, values))
        variants = Counter((_blanked(p.url, kind), p.answer_key) for p in self._read(kind))
        has_twins = 2 * len(variants) < variants.total()
        return bool(new) and len(merged) == len(new) and is_a_token and has_twins

    def disregard(self, dropped: Collection[Kind]) -> None:
        self._waiting = np.setdiff1d(self._waiting, self._ids_of(dropped))

    def is_dispensable(self, kind: Kind) -> bool:
        """Whether no page of it is real, though some may have been the first to say something."""
        read = self._read(kind)
        new = [page for page in read if _is_new(page)]
        if 2 * len(new) < len(read):  # so those that say noindex are forms, and no archive
            new = [page for page in new if not page.noindex]
        alike = Counter((_blanked(page.url, kind), page.answer_key) for page in read)
        are_firsts = all(alike[_blanked(page.url, kind), page.answer_key] > 1 for page in new)
        return (are_firsts and len(new) <= _MOST_FIRSTS) or self._is_a_facet(kind, len(new))

    def choose(self, kinds: list[Kind]) -> list[Kind]:
        """The fewest and broadest that keep the waiting URLs out, and every other real page in."""
        real = np.setdiff1d(self._new, np.concatenate([self._ids_of(kinds), self._unlisted]))
        chosen = sorted(kinds, key=lambda kind: (len(self._members[kind]), -kind.digits, kind))
        while chosen and self._count_reached(real, chosen) < len(real):
            chosen = max(self._each_spared(chosen), key=lambda c: self._count_reached(real, c))
        left = self._count_reached(self._waiting, chosen)
        for kind in chosen.copy():
            if self._count_reached(self._waiting, [k for k in chosen if k != kind]) == left:
                chosen.remove(kind)
        return chosen

    def _each_spared(self, chosen: list[Kind]) -> Iterator[list[Kind]]:
        """Less each in turn, the broadest first, and less those that take in all of its URLs."""
        members = {kind: {page.url_id for page in self._members[kind]} for kind in chosen}
        for spared in reversed(chosen):
            yield [kind for kind in chosen if not members[spared] <= members[kind]]

    def _is_a_facet(self, kind: Kind, new: int) -> bool:
        """A filter on a list that was read too. It may show a product before the list does."""
        if not kind.is_parameter or kind.name.lower() in _NAMES_A_PAGE or 2 * new > len(self._new):
            return False
        filters = all(urls.without_query(page.url) in self._plain_urls for page in self._read(kind))
        combinations = {frozenset(urls.parameter_names(p.url)) for p in self._members[kind]}
        return filters and len(combinations) > 2

    def _count_reached(self, url_ids: Ids, excluded: Collection[Kind]) -> int:
        sources, targets = self._steps[:, ~np.isin(self._steps[1], self._ids_of(excluded))]
        size = int(self._steps.max()) + 1
        graph = csr_array((np.ones(len(sources), bool), (sources, targets)), (size, size))
        reached = csgraph.breadth_first_order(graph, 0, return_predecessors=False)
        return int(np.isin(url_ids, reached).sum())

    def _read(self, kind: Kind) -> list[Row]:
        return [page for page in self._members[kind] if page.is_read]

    def _ids_of(self, kinds: Collection[Kind]) -> Ids:
        return _ids([page for kind in kinds for page in self._members[kind]])


def _kinds_of(url: str) -> set[Kind]:
    target = urls.target_of(url)
    path = urls.without_query(target)
    parameters = re.findall(r"[?&;]([^?&;=#/]+)=(\d*)", target)
    starts = [
        (path[: cut.end()], cut[1]) for cut in re.finditer(r"(?<=.)[/:-](?=.)(?=(\d*))", path)
    ]
    return {
        Kind(name, digits)
        for name, number in parameters + starts[:4]
        for digits in (0, *range(2, min(len(number), 5) + 1))
        if _IS_PLAIN(name) and _IS_PLAIN(unquote(name))
    }


def _blanked(url: str, kind: Kind) -> str:
    """Without the part in which the URLs of a kind differ."""
    if not kind.is_parameter:
        return re.sub(r"\d+", "", url)
    return re.sub(rf"(?<=[?&;]){re.escape(kind.name)}=[^&;]*", "", url)


def _pattern(kind: Kind) -> str:
    kept = f"(?!{'|'.join(map(str, kind.years))})" if kind.years else ""
    return _start_of(kind) + kept + (f"[0-9]{{{kind.digits}}}" if kind.digits else "[^?]")


def _start_of(kind: Kind) -> str:
    return f"[?&;]{_escaped(kind.name)}=" if kind.is_parameter else f"^{_escaped(kind.name)}"


def _escaped(text: str) -> str:
    return re.sub(r"[.\[\]]", r"\\\g<0>", text)


def _is_new(page: Row) -> bool:
    return bool(page.is_read and not page.repeats)


def _needs_no_link(page: Row) -> bool:
    return bool(page.in_sitemap or levels.is_start(page.level) or not page.via_id)


def _ids(pages: Sequence[Row]) -> Ids:
    return np.array([page.url_id for page in pages], np.int64)
