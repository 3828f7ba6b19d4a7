"""Everything that the HTML report shows. However large the site, only so much of it is taken."""

import numpy as np

from crawldb import levels
from crawldb.analysis import audit, fixes, history
from crawldb.analysis import site as sites
from crawldb.analysis.coverage import coverage
from crawldb.analysis.results import Atlas, Diff, Survey
from crawldb.analysis.status import status
from crawldb.graph import paths
from crawldb.graph.graph import Graph, Ints
from crawldb.graph.ranking import pagerank
from crawldb.settings import DEEP
from crawldb.store import crawls, graphs, lookups, queries
from crawldb.store.crawls import Crawl
from crawldb.store.sql import Sql

MOST_PAGES = 15_000
MOST_EDGES = 500_000
_MOST_UNRANKED = 2000  # broken pages and orphans, which rank alone would never choose


def survey(sql: Sql, crawl: Crawl) -> Survey:
    before = crawls.previous(sql, crawl)
    site = sites.load(sql, crawl)
    return Survey(
        status=status(sql, crawl),
        root=crawl.journal.roots[0] if len(crawl.journal.roots) == 1 else "",
        coverage=coverage(sql, crawl),
        outcomes=queries.outcomes(sql, crawl.id),
        distances=dict(queries.pages_by_distance(sql, crawl.id)),
        atlas=_atlas(sql, crawl, site),
        broken=fixes.broken(sql, crawl, queries.BrokenFilter()),
        audit=audit.audit(sql, crawl, (), DEEP, site),
        diff=_diff(sql, before, crawl) if before else None,
    )


def _diff(sql: Sql, old: Crawl, new: Crawl) -> Diff:
    return Diff(history.diff(sql, old, new), old.id, new.id, history.caveat(old, new))


def _atlas(sql: Sql, crawl: Crawl, site: sites.Site) -> Atlas:
    ranks = pagerank(site.graph).values
    url_ids, page_levels, locations = graphs.pages(sql, crawl.id).T
    url_ids, page_levels = url_ids[locations == 0], page_levels[locations == 0]
    total = len(url_ids)
    if total > MOST_PAGES:
        nodes = site.node_of[url_ids]
        worth = np.where(nodes >= 0, np.append(ranks, 0)[nodes], 0)
        worth[np.flatnonzero(nodes < 0)[:_MOST_UNRANKED]] = 1
        worth[page_levels < levels.CLICK] = 2
        url_ids = url_ids[np.argsort(-worth, kind="stable")[:MOST_PAGES]]
    url_ids = np.sort(url_ids)

    every = sites.among(sql, crawl, url_ids, {})
    in_content = np.isin(
        _keys(every), _keys(sites.among(sql, crawl, url_ids, {"without": ["template"]}))
    )
    # If there are too many edges, template links go first.
    kept = np.sort(np.argsort(~in_content, kind="stable")[:MOST_EDGES])
    codes = (every.targets * 2 + ~in_content)[kept]
    links = np.split(codes, np.searchsorted(every.sources[kept], np.arange(1, len(url_ids))))

    trapped = np.zeros(site.graph.size, np.bool_)
    for group in paths.traps(site.graph, site.starts):
        trapped[group] = True
    inlinks, outlinks = site.graph.inlinks, site.graph.outlinks
    pages = []
    for visit, own_links in zip(
        lookups.by_ids(sql, crawl.id, url_ids.tolist()), links, strict=False
    ):
        node = site.node_of[visit.id]
        marks = {
            "broken": visit.outcome == "broken",
            "orphan": visit.distance is None,
            "dead end": node >= 0 and outlinks[node] == 0,
            "rank trap": node >= 0 and trapped[node],
        }
        counts: tuple[float | None, int | None, int | None] = None, None, None
        if node >= 0:
            counts = float(ranks[node]), int(inlinks[node]), int(outlinks[node])
        pages.append(
            Atlas.Page(
                visit.url,
                visit.title,
                visit.status or visit.outcome,
                visit.distance,
                *counts,
                next((mark for mark, holds in marks.items() if holds), ""),
                own_links.tolist(),
            )
        )
    return Atlas(pages, total, len(every.targets) - len(kept))


def _keys(graph: Graph) -> Ints:
    return graph.sources.astype(np.int64) << 32 | graph.targets
