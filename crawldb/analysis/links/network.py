"""The graph as a matrix, or with its pages' facts, in an order that is the same every time."""

from itertools import chain
from typing import Any

import numpy as np

from crawldb import limits
from crawldb.analysis.links import site as sites
from crawldb.analysis.results import Matrix, Network
from crawldb.errors import UsageError
from crawldb.graph.ranking import pagerank
from crawldb.messages import Message
from crawldb.model import Crawl, aliases
from crawldb.options import GraphFilter
from crawldb.store.read import lookups
from crawldb.store.sql import Sql


def matrix(sql: Sql, crawl: Crawl, transition: bool, graph_filter: GraphFilter) -> Matrix:
    """In a transition matrix, a page with no links leads to every page alike."""
    from scipy.sparse import csr_array, diags_array

    site, urls = nearest_first(sql, sites.load(sql, crawl, graph_filter))
    graph = site.graph
    if not transition:
        return Matrix(urls, graph.matrix(np.int32))
    dead_ends = graph.outlinks == 0
    if int(dead_ends.sum()) * graph.size > limits.DENSE_MATRIX_PAGES**2:
        raise UsageError(
            Message(
                "{:,} pages have no links, and each would fill a row of {:,} entries. Leave out "
                "{transition}, and divide each row by its sum.",
                dead_ends.sum(),
                graph.size,
            )
        )
    shares: Any = diags_array(1 / np.maximum(graph.outlinks, 1)) @ graph.matrix()
    jumps: Any = csr_array(dead_ends[:, None] / max(graph.size, 1))
    return Matrix(urls, csr_array(shares + jumps @ csr_array(np.ones((1, graph.size)))))


def network(sql: Sql, crawl: Crawl, graph_filter: GraphFilter) -> Network:
    site, urls = nearest_first(sql, sites.load(sql, crawl, graph_filter))
    titles, listed_as, in_folder = [], [], bool(crawl.settings.folder)
    for page in lookups.by_ids(sql, crawl.id, site.url_ids.tolist()):
        titles.append(page.title)
        own = page.canonical in (None, page.url, *chain(*aliases(page.url, in_folder)))
        listed_as.append((page.canonical or page.url) if own and not page.noindex else None)
    distances = [site.distance(node) for node in range(len(urls))]
    return Network(
        crawl.state.roots[0],
        site.graph,
        urls,
        titles,
        distances,
        pagerank(site.graph).values.tolist(),
        listed_as,
    )


def nearest_first(sql: Sql, site: sites.Site) -> tuple[sites.Site, list[str]]:
    """The same site with its nodes in order of distance and URL, and their URLs."""
    by_url, urls = sites.by_url(sql, site.url_ids, np.arange(site.graph.size))
    order = by_url[np.argsort(site.distances[by_url], kind="stable")]
    place = np.append(np.argsort(order), -1).astype(np.int32)
    graph = site.graph.reordered(order, place)
    ordered = sites.Site(site.url_ids[order], site.distances[order], graph, place[site.node_of])
    return ordered, [urls[node] for node in order.tolist()]
