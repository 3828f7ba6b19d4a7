"""Everything that the HTML report shows. However large the site, only so much of it is taken."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from crawldb.analysis import audit, fixes, history
from crawldb.analysis import site as sites
from crawldb.analysis.coverage import Coverage, coverage
from crawldb.analysis.results import Diff
from crawldb.analysis.status import status
from crawldb.graph import paths
from crawldb.graph.graph import Graph, Ints
from crawldb.graph.ranking import pagerank
from crawldb.model import Crawl, Rows, levels
from crawldb.options import DEEP
from crawldb.store.read import crawls, graphs, lookups, queries
from crawldb.store.read.broken import BrokenFilter
from crawldb.store.sql import Sql

MOST_PAGES = 15_000
MOST_EDGES = 500_000
_MOST_UNRANKED = 2000  # broken pages and orphans, which rank alone would never choose


@dataclass(frozen=True)
class SiteMap:
    """The pages that the report draws, out of `total`."""

    class Page(NamedTuple):
        url: str
        title: str | None
        status: int | str
        distance: int | None
        pagerank: float | None
        inlinks: int | None
        outlinks: int | None
        mark: str
        links: list[int]  # twice the index of each target, plus 1 for a template link

    pages: list[Page]
    total: int
    edges_left_out: int

    @property
    def is_whole(self) -> bool:
        return len(self.pages) == self.total and not self.edges_left_out


@dataclass(frozen=True)
class ReportData:
    """What the report shows. `root` is empty unless the site has just one."""

    status: dict[str, Any]
    root: str
    coverage: Coverage
    outcomes: dict[str, int]
    distances: dict[int, int]
    site_map: SiteMap
    broken: Rows
    audit: Rows
    audit_notes: list[str]
    diff: Diff | None


def report_data(sql: Sql, crawl: Crawl) -> ReportData:
    before = crawls.previous(sql, crawl)
    site = sites.load(sql, crawl)
    return ReportData(
        status=status(sql, crawl),
        root=crawl.state.roots[0] if len(crawl.state.roots) == 1 else "",
        coverage=coverage(sql, crawl),
        outcomes=queries.outcomes(sql, crawl.id, "urls"),
        distances=dict(queries.pages_by_distance(sql, crawl.id)),
        site_map=_site_map(sql, crawl, site),
        broken=fixes.broken(sql, crawl, BrokenFilter()),
        audit=audit.audit(sql, crawl, (), DEEP, site),
        audit_notes=audit.notes(sql, crawl, ()),
        diff=history.diff(sql, before, crawl) if before else None,
    )


def _site_map(sql: Sql, crawl: Crawl, site: sites.Site) -> SiteMap:
    ranks = pagerank(site.graph).values
    url_ids, page_levels, locations = graphs.pages(sql, crawl.id).T
    url_ids, page_levels = url_ids[locations == 0], page_levels[locations == 0]
    total = len(url_ids)
    if total > MOST_PAGES:
        nodes = site.node_of[url_ids]
        worth = np.where(nodes >= 0, np.append(ranks, 0)[nodes], 0)
        worth[np.flatnonzero(nodes < 0)[:_MOST_UNRANKED]] = 1
        worth[levels.is_start(page_levels)] = 2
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
            "orphan": visit.is_orphan,
            "dead end": node >= 0 and outlinks[node] == 0,
            "rank trap": node >= 0 and trapped[node],
        }
        counts: tuple[float | None, int | None, int | None] = None, None, None
        if node >= 0:
            counts = float(ranks[node]), int(inlinks[node]), int(outlinks[node])
        pages.append(
            SiteMap.Page(
                visit.url,
                visit.title,
                visit.status or visit.outcome,
                visit.distance,
                *counts,
                next((mark for mark, holds in marks.items() if holds), ""),
                own_links.tolist(),
            )
        )
    return SiteMap(pages, total, len(every.targets) - len(kept))


def _keys(graph: Graph) -> Ints:
    return graph.sources.astype(np.int64) << 32 | graph.targets
