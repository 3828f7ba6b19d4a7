"""A shortest click path between two pages."""

import numpy as np

from crawldb.analysis import site as sites
from crawldb.analysis.naming import find_page
from crawldb.analysis.page import click_path
from crawldb.graph import paths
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
    nodes = paths.shortest_path(site.graph, first, ends) if first >= 0 else None
    url_ids = [*site.url_ids[nodes].tolist(), *([end] if last < 0 else [])] if nodes else []
    return click_path(sql, crawl, url_ids, site.kept_links)
