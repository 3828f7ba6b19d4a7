"""Ranking the pages of a stored or a chosen graph."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from crawldb.analysis.links import site as sites
from crawldb.analysis.links.site import Site
from crawldb.analysis.results import Ranking
from crawldb.errors import UsageError
from crawldb.graph import ranking
from crawldb.graph.graph import Floats, Ints
from crawldb.messages import Message
from crawldb.model import Crawl
from crawldb.options import GraphFilter
from crawldb.options.declaring import ONE_OR_MORE
from crawldb.store.read import lookups
from crawldb.store.sql import Sql

_TIE_DECIMALS = 12  # sums in another order differ beyond this


@dataclass(frozen=True)
class Method:
    by: str
    jump: float
    tolerance: float
    max_iterations: int
    jump_to: Sequence[str] | Mapping[str, float]

    def score(self, sql: Sql, crawl: Crawl, site: Site) -> ranking.Scores:
        if self.by == "pagerank":
            nodes: dict[int, float] = {}
            for page in self.jump_to:  # two of them may be names of one page
                node = sites.find_node(sql, crawl, site, page)
                if isinstance(self.jump_to, Mapping):
                    nodes[node] = nodes.get(node, 0) + self.jump_to[page]
                else:
                    nodes[node] = 1
            return ranking.pagerank(
                site.graph, self.jump, self.tolerance, self.max_iterations, nodes
            )
        if self.by not in ("hub", "authority"):
            raise UsageError(Message("{by} takes pagerank, hub or authority, not {}.", self.by))
        if self.jump_to:
            raise UsageError(Message("{jump_to} is for PageRank. Leave out {by}."))
        return ranking.hits(site.graph, self.by == "hub", self.tolerance, self.max_iterations)


def rank(
    sql: Sql, crawl: Crawl, method: Method, top: int | None, graph_filter: GraphFilter
) -> Ranking:
    ONE_OR_MORE.check("top", top)
    site = sites.load(sql, crawl, graph_filter)
    scores = method.score(sql, crawl, site)
    columns: dict[str, Any] = {method.by: scores.values}
    if sites.is_changed(graph_filter):
        stored = sites.load(sql, crawl)
        before = np.append(method.score(sql, crawl, stored).values, 0.0)  # for a page that is new
        columns["change"] = scores.values - before[stored.node_of[site.url_ids]]
    if method.by != "pagerank":
        columns["pagerank"] = ranking.pagerank(site.graph, method.jump).values

    order, inlinks = best_first(sql, site.url_ids, scores.values, top), site.graph.inlinks

    def rows() -> Iterator[tuple[Any, ...]]:
        for url, node in order:
            values = (float(column[node]) for column in columns.values())
            yield url, *values, site.distance(node), int(inlinks[node])

    return Ranking(("url", *columns, "distance", "inlinks"), rows(), scores.steps, scores.settled)


def best_first(sql: Sql, url_ids: Ints, scores: Floats, top: int | None) -> list[tuple[str, int]]:
    """The URL and index of each page. Those that tie are in the order of their URLs."""
    keys = -scores.round(_TIE_DECIMALS)
    nodes = np.arange(len(keys))
    if top and top < len(keys):
        nodes = np.flatnonzero(keys <= np.partition(keys, top - 1)[top - 1])
    urls = lookups.urls(sql, url_ids[nodes].tolist())
    order = sorted(zip(keys[nodes].tolist(), urls, nodes.tolist(), strict=True))[:top]
    return [(url, node) for _, url, node in order]
