"""The URLs that the report describes, and the clicks between them. A large site gives a part."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from crawldb.analysis import audit
from crawldb.analysis.links import site as sites
from crawldb.analysis.links.ranks import best_first
from crawldb.analysis.links.route import steps_back
from crawldb.graph.graph import Graph, Ints
from crawldb.graph.ranking import pagerank
from crawldb.model import Crawl, Outcome, levels
from crawldb.options import DEEP
from crawldb.store.read import graphs, lookups, queries
from crawldb.store.sql import Sql

MOST_URLS = 15_000
MOST_EDGES = 500_000
_SHARE_OF_FAULTS = 0.1  # for orphans and again for broken URLs, which rank would never choose
_MOST_STEPS_ADDED = 20  # to the path of a URL, where its pages were not chosen themselves
_MARKS = ("orphan", "dead-end", "rank-trap")  # the audit's checks that the map shows


class Entry(NamedTuple):
    """One URL. It names others by their places in `SiteMap.entries`."""

    url: str
    kind: str  # page, broken, redirect or other
    outcome: str
    status: int | None
    reason: str | None
    is_navigable: bool  # whether the `pages` view has it
    distance: int | None
    pagerank: float | None
    inlinks: int | None  # as in `ranks`, these count only the pages that clicks lead to
    outlinks: int | None
    mark: str | None
    before: int | None  # on its path from the start
    lands_on: int | None
    links: list[int]  # twice the place of each target, plus 1 for a template's link
    facts: dict[str, Any]  # its row of `pages`, if it has one


@dataclass(frozen=True)
class SiteMap:
    """The ranked pages come first, in the order of `rank`, and then the rest by URL."""

    entries: list[Entry]
    urls_left_out: int
    edges_left_out: int


def map_site(sql: Sql, crawl: Crawl, site: sites.Site) -> SiteMap:
    every = _EveryUrl(sql, crawl, site)
    chosen = every.choose()
    place = np.full(len(every.url_ids) + 1, -1)  # the last is for -1, which is no URL
    place[chosen] = np.arange(len(chosen))
    links, edges_left_out = _links(sql, crawl, every, chosen, place)
    entries = list(_entries(sql, crawl, every, chosen, place, links))
    return SiteMap(entries, len(every.url_ids) - len(chosen), edges_left_out)


class _EveryUrl:
    """Arrays with an item for each URL that the crawl met. Here a URL is its index in those."""

    def __init__(self, sql: Sql, crawl: Crawl, site: sites.Site) -> None:
        self._sql, self.site = sql, site
        self.url_ids, self.levels, is_broken, is_orphan = graphs.reached(sql, crawl.id).T
        self.is_broken, self.is_orphan = is_broken > 0, is_orphan > 0
        self.graph = graph = sites.among(sql, crawl, self.url_ids, {})
        of_nodes = np.searchsorted(self.url_ids, site.url_ids)
        self.ranks = np.zeros(graph.size)
        self.ranks[of_nodes] = pagerank(site.graph).values
        self.is_node = np.isin(self.url_ids, site.url_ids)
        self.inlinks = np.bincount(graph.targets[self.is_node[graph.sources]], minlength=graph.size)
        self.outlinks = np.bincount(
            graph.sources[self.is_node[graph.targets]], minlength=graph.size
        )
        distances = np.where(levels.has_distance(self.levels), levels.clicks(self.levels), np.inf)
        self.before = steps_back(sql, self.url_ids, graph, distances)

    def choose(self) -> Ints:
        """Those to describe, in the order of `SiteMap.entries`."""
        few = int(_SHARE_OF_FAULTS * MOST_URLS)
        faults = [np.flatnonzero(self.is_orphan), np.flatnonzero(self.is_broken)]
        by_worth = np.concatenate(
            [
                np.flatnonzero(levels.is_start(self.levels))[:few],
                *(some[:few] for some in faults),
                self._by_rank(np.flatnonzero(self.is_node), MOST_URLS),
                *faults,
                np.argsort(self.levels, kind="stable"),
            ]
        )
        firsts = np.sort(np.unique(by_worth, return_index=True)[1])
        chosen = by_worth[firsts[:MOST_URLS]]
        for _ in range(_MOST_STEPS_ADDED):
            chosen = np.union1d(chosen, self.before[chosen][self.before[chosen] >= 0])
        ranked, rest = chosen[self.is_node[chosen]], chosen[~self.is_node[chosen]]
        return np.concatenate([self._by_rank(ranked, None), self._by_rank(rest, None)])

    def _by_rank(self, some: Ints, top: int | None) -> Ints:
        best = best_first(self._sql, self.url_ids[some], self.ranks[some], top)
        return some[[at for _, at in best]]


def _links(
    sql: Sql, crawl: Crawl, every: _EveryUrl, chosen: Ints, place: Ints
) -> tuple[list[Ints], int]:
    """Each entry's `links`, and how many were left out. A template's are the first to go."""
    in_order = np.sort(chosen)
    in_content = sites.among(sql, crawl, every.url_ids[in_order], {"without": ["template"]})
    edges = _edges(every.graph, place)
    is_template = ~np.isin(edges, _edges(in_content, place[in_order]))
    kept = np.sort(np.argsort(is_template, kind="stable")[:MOST_EDGES])
    codes = (edges & 0xFFFFFFFF) * 2 + is_template
    ends = np.searchsorted(edges[kept] >> 32, np.arange(1, len(chosen)))
    return np.split(codes[kept], ends), len(edges) - len(kept)


def _edges(graph: Graph, place: Ints) -> Ints:
    """Those between nodes that have places, in order. Each has both places in one number."""
    sources, targets = graph.sources, graph.targets
    has_place = place >= 0
    inside = has_place[sources] & has_place[targets]
    return np.sort(place[sources[inside]] << 32 | place[targets[inside]])


def _entries(
    sql: Sql, crawl: Crawl, every: _EveryUrl, chosen: Ints, place: Ints, links: list[Ints]
) -> Iterator[Entry]:
    visits = list(lookups.by_ids(sql, crawl.id, every.url_ids[chosen].tolist()))
    place_of_id = {visit.id: at for at, visit in enumerate(visits)}
    pages = queries.pages(sql, crawl.id, is_ranked=False, among=[visit.url for visit in visits])
    facts = {page["url"]: page for page in pages}
    marks = {
        url: check for check, url, _ in audit.audit(sql, crawl, _MARKS, DEEP, every.site).tuples
    }
    for visit, at, own_links in zip(visits, chosen.tolist(), links, strict=False):
        is_page, is_its_own = every.is_node[at] or every.is_orphan[at], visit.node_id == visit.id
        is_clicked = every.inlinks[at] or (is_its_own and visit.url in facts)
        is_fault = visit.outcome in (Outcome.BROKEN, Outcome.REDIRECT)
        before = int(place[every.before[at]])
        yield Entry(
            visit.url,
            "page" if is_page else visit.outcome if is_fault else "other",
            visit.outcome,
            visit.status,
            visit.reason,
            is_navigable=visit.url in facts,
            distance=visit.distance,
            pagerank=float(every.ranks[at]) if every.is_node[at] else None,
            inlinks=int(every.inlinks[at]) if is_clicked else None,
            outlinks=int(every.outlinks[at]) if is_page else None,
            mark=marks.get(visit.url),
            before=before if before >= 0 else None,
            lands_on=None if is_its_own else place_of_id.get(visit.node_id),
            links=own_links.tolist(),
            facts=facts.get(visit.url, {}),
        )
