"""A crawl's graph in memory: as stored, or as a `GraphFilter` changes it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from crawldb import limits
from crawldb.analysis.links.link_filter import KeptLinks, kept_links
from crawldb.analysis.naming import find_page
from crawldb.errors import UsageError
from crawldb.graph.graph import Floats, Graph, Ints
from crawldb.messages import Message, command
from crawldb.model import Crawl, levels
from crawldb.options import GraphFilter
from crawldb.store.read import graphs, lookups
from crawldb.store.sql import Sql

Pairs = tuple[Ints, Ints]
_NONE: Pairs = np.empty(0, np.int64), np.empty(0, np.int64)


@dataclass(frozen=True)
class Site:
    """Node i is the page `url_ids[i]`. Its distance is infinite if no click leads there."""

    url_ids: Ints
    distances: Floats
    graph: Graph
    node_of: Ints  # for each URL id, the node where a click on it lands, or -1
    clicks: Pairs | None = None  # of a chosen graph: source and target URL ids, before redirects
    kept_links: KeptLinks | None = None  # of one that leaves some out

    @property
    def starts(self) -> list[int]:
        return [int(node) for node in np.flatnonzero(self.distances == 0)]

    def without_orphans(self) -> "Site":
        """Of the stored graph. It is what `load` gives by default."""
        if (kept := self.distances < np.inf).all():
            return self
        place = np.append(np.where(kept, np.cumsum(kept) - 1, -1), -1).astype(np.int32)
        sources, targets = place[self.graph.sources], place[self.graph.targets]
        inside = (sources >= 0) & (targets >= 0)
        graph = Graph.from_pairs(int(kept.sum()), [(sources[inside], targets[inside])])
        return Site(self.url_ids[kept], self.distances[kept], graph, place[self.node_of])

    def distance(self, node: int) -> int | None:
        return int(self.distances[node]) if self.distances[node] < np.inf else None


def load(
    sql: Sql, crawl: Crawl, graph_filter: GraphFilter | None = None, with_orphans: bool = False
) -> Site:
    url_ids, page_levels = graphs.downloaded(sql, crawl.id).T
    lands = graphs.landings(sql, crawl.id)
    reached = (levels.is_page if with_orphans else levels.has_distance)(page_levels)
    if not is_changed(graph_filter or {}):
        graph, node_of = _build(url_ids[reached], lands, graphs.clicks(sql, crawl.id))
        stored = np.where(levels.has_distance(page_levels), levels.clicks(page_levels), np.inf)
        return Site(url_ids[reached], stored[reached], graph, node_of)

    from crawldb.graph import paths

    links = kept_links(sql, crawl, graph_filter or {})
    clicks, dropped = _chosen_clicks(sql, crawl, graph_filter or {}, links, lands)
    kept = ~np.isin(url_ids, dropped)
    url_ids, page_levels, reached = url_ids[kept], page_levels[kept], reached[kept]
    graph, node_of = _build(url_ids, lands, [clicks])
    distances = paths.distances(graph, np.flatnonzero(levels.is_start(page_levels)).tolist())
    nodes = reached | (distances < np.inf)  # an added link can bring an orphan in
    if not nodes.all():
        graph, node_of = _build(url_ids[nodes], lands, [clicks])
    return Site(url_ids[nodes], distances[nodes], graph, node_of, clicks, links)


def among(sql: Sql, crawl: Crawl, url_ids: Ints, graph_filter: GraphFilter) -> Graph:
    """The clicks between any URLs, whether they are nodes or not. The ids are in order.

    A click on a redirect leads both to that and to where it lands.
    """
    lands, redirects = graphs.landings(sql, crawl.id), graphs.redirects(sql, crawl.id)

    def both_ends() -> Iterator[Pairs]:
        for sources, targets in _clicks(sql, crawl, kept_links(sql, crawl, graph_filter)):
            named = np.isin(targets, redirects)
            yield np.append(sources, sources[named]), np.append(lands[targets], targets[named])

    return _build(url_ids, np.arange(len(lands)), both_ends())[0]


def is_changed(graph_filter: GraphFilter) -> bool:
    return any(graph_filter.values())


def find_node(sql: Sql, crawl: Crawl, site: Site, page: str) -> int:
    visit = find_page(sql, crawl, page)
    if (node := int(site.node_of[visit.id])) < 0:
        raise UsageError(
            Message(
                "{} is not in the graph, which has the downloaded HTML pages that clicks lead to. "
                "{} says what it is.",
                visit.url,
                command("show", visit.url),
            )
        )
    return node


def pages_by_distance(sql: Sql, crawl: Crawl, graph_filter: GraphFilter) -> list[tuple[int, int]]:
    """In a chosen graph. As in the stored one, a page that is no node counts too."""
    site = load(sql, crawl, graph_filter)
    sources, targets = site.clicks or _NONE
    url_ids, page_levels, locations = graphs.pages(sql, crawl.id).T
    best = np.full(len(site.node_of), np.inf)
    best[url_ids[levels.is_start(page_levels)]] = 0
    from_node = site.node_of[sources] >= 0
    np.minimum.at(best, targets[from_node], site.distances[site.node_of[sources[from_node]]] + 1)
    for _ in range(limits.REDIRECTS):
        np.minimum.at(best, locations[locations > 0], best[url_ids[locations > 0]])
    best[site.url_ids] = site.distances
    best[_landing_ids(sql, crawl, graph_filter.get("drop_page") or ())] = np.inf
    distances, counts = np.unique(best[url_ids][best[url_ids] < np.inf], return_counts=True)
    return list(zip(distances.astype(int).tolist(), counts.tolist(), strict=True))


def _build(url_ids: Ints, lands: Ints, clicks: Iterable[Pairs]) -> tuple[Graph, Ints]:
    index = np.full(len(lands), -1, np.int32)
    index[url_ids] = np.arange(len(url_ids))
    node_of = index[lands]

    def edges() -> Iterator[Pairs]:
        for source_ids, target_ids in clicks:
            sources, targets = index[source_ids], node_of[target_ids]
            inside = (sources >= 0) & (targets >= 0)
            yield sources[inside], targets[inside]

    return Graph.from_pairs(len(url_ids), edges()), node_of


def _chosen_clicks(
    sql: Sql, crawl: Crawl, graph_filter: GraphFilter, links: KeptLinks | None, lands: Ints
) -> tuple[Pairs, list[int]]:
    """The clicks that a filter leaves, and the ids of the pages that it drops."""
    batches = [_NONE, *_clicks(sql, crawl, links)]
    sources, targets = (np.concatenate(column) for column in zip(*batches, strict=True))
    dropped = _landing_ids(sql, crawl, graph_filter.get("drop_page") or ())
    kept = ~np.isin(sources, dropped) & ~np.isin(lands[targets], dropped)
    for pair in graph_filter.get("drop_link") or ():
        source, target = _landing_ids(sql, crawl, pair)
        matches = (sources == source) & (lands[targets] == target)
        if not matches.any():
            raise UsageError(f"{pair[0]} has no link to {pair[1]} in this graph to drop.")
        kept &= ~matches
    added = [_landing_ids(sql, crawl, pair) for pair in graph_filter.get("add_link") or ()]
    for source, _ in added:
        if (visit := lookups.by_id(sql, crawl.id, source)).digest is None:
            raise UsageError(f"{visit.url} is not a downloaded page, so it cannot hold a link.")
    new_sources, new_targets = np.array(added, np.int64).reshape(-1, 2).T
    return (np.append(sources[kept], new_sources), np.append(targets[kept], new_targets)), dropped


def by_url(sql: Sql, url_ids: Ints, nodes: Ints) -> tuple[Ints, list[str]]:
    """Some nodes in the order of their URLs, and those URLs in the order given."""
    urls = lookups.urls(sql, url_ids[nodes].tolist())
    return nodes[sorted(range(len(urls)), key=urls.__getitem__)], urls


def _landing_ids(sql: Sql, crawl: Crawl, pages: Iterable[str]) -> list[int]:
    return [find_page(sql, crawl, page).node_id for page in pages]


def _clicks(sql: Sql, crawl: Crawl, kept: KeptLinks | None) -> Iterable[Pairs]:
    return [(kept.sources, kept.targets)] if kept else graphs.clicks(sql, crawl.id)
