"""Shortest click paths. Of several as short, `path`, `show` and the report give the same one."""

import numpy as np

from crawldb.analysis.links import site as sites
from crawldb.analysis.links.clicks import click_path
from crawldb.analysis.naming import find_page
from crawldb.graph import paths
from crawldb.graph.graph import Floats, Graph, Ints
from crawldb.model import Crawl, Rows
from crawldb.options import GraphFilter
from crawldb.store.read import graphs
from crawldb.store.sql import Sql


def path(sql: Sql, crawl: Crawl, source: str, target: str, graph_filter: GraphFilter) -> Rows:
    """No rows if there is no way. The path may start at an orphan, and end at a 404 or a file."""
    start, end = (find_page(sql, crawl, page).node_id for page in (source, target))
    site = sites.load(sql, crawl, graph_filter, with_orphans=True)
    first, last = int(site.node_of[start]), int(site.node_of[end])
    ends = np.array([last])
    if last < 0:
        lands = graphs.landings(sql, crawl.id)
        clicks = [site.clicks] if site.clicks else graphs.clicks(sql, crawl.id)
        ends = np.concatenate([ends, *(site.node_of[s[lands[t] == end]] for s, t in clicks)])
    nodes = _way(sql, site, first, np.unique(ends[ends >= 0])) if first >= 0 else None
    url_ids = [*site.url_ids[nodes].tolist(), *([end] if last < 0 else [])] if nodes else []
    return click_path(sql, crawl, url_ids, site.kept_links)


def steps_back(sql: Sql, url_ids: Ints, graph: Graph, distances: Floats) -> Ints:
    """For each node, the first by URL of those one click nearer that link to it; or else -1."""
    sources, targets = paths.outward_edges(graph, distances)
    linkers, _ = sites.by_url(sql, url_ids, np.flatnonzero(np.bincount(sources)))
    place = np.empty(graph.size, np.int32)
    place[linkers] = np.arange(len(linkers))
    first = np.full(graph.size, len(linkers), np.int32)
    np.minimum.at(first, targets, place[sources])
    return np.append(linkers, -1)[first]


def _way(sql: Sql, site: sites.Site, start: int, ends: Ints) -> list[int] | None:
    """The nodes from `start` to the nearest of `ends`, both included."""
    distances = paths.distances(site.graph, [start])
    if (nearest := distances[ends].min(initial=np.inf)) == np.inf:
        return None
    distances[distances > nearest] = np.inf
    before = steps_back(sql, site.url_ids, site.graph, distances)
    nearest_ends, _ = sites.by_url(sql, site.url_ids, ends[distances[ends] == nearest])
    way = [int(nearest_ends[0])]
    while way[-1] != start:
        way.append(int(before[way[-1]]))
    return way[::-1]
