"""Everything that the HTML report shows, each from the code that its command uses."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

import numpy as np

from crawldb.analysis import audit
from crawldb.analysis.broken import fixes
from crawldb.analysis.content.availability import lacks_bodies
from crawldb.analysis.history import diff
from crawldb.analysis.history.moves.matching import TextMatcher
from crawldb.analysis.history.moves.verdicts import moves
from crawldb.analysis.links import site as sites
from crawldb.analysis.report.site_map import SiteMap, map_site
from crawldb.analysis.results import Diff, Moves, Suggestions
from crawldb.analysis.suggestions import suggest
from crawldb.analysis.summary.coverage import Coverage, coverage, totals
from crawldb.analysis.summary.status import newer_unfinished, status
from crawldb.model import Crawl, Rows
from crawldb.options import DEEP
from crawldb.store.read import crawls, queries, texts
from crawldb.store.read.broken import BrokenFilter
from crawldb.store.sql import Sql

MOST_PAGES_TO_INDEX = 50_000  # past that, a report would take minutes longer


@dataclass(frozen=True)
class Comparison:
    """With the previous crawl."""

    started_at: str
    broken: int
    diff: Diff
    moves: Moves


@dataclass(frozen=True)
class ReportData:
    status: dict[str, Any]
    roots: tuple[str, ...]
    newer_unfinished: str | None
    coverage: Coverage
    outcomes: Counter[str]  # of all URLs
    distances: list[tuple[int, int, int]]  # each with its pages, and its other navigable URLs
    site_map: SiteMap
    broken: Rows
    audit: Rows
    audit_notes: list[str]
    suggestions: Suggestions
    comparison: Comparison | None


def wants_index(crawl: Crawl) -> bool:
    """Whether to build the search index, from which links are suggested."""
    return bool(crawl.totals and crawl.totals.downloaded <= MOST_PAGES_TO_INDEX)


def report_data(sql: Sql, crawl: Crawl) -> ReportData:
    with_orphans, matcher = sites.load(sql, crawl, with_orphans=True), TextMatcher(sql)
    site = with_orphans.without_orphans()
    pages_at = np.bincount(site.distances.astype(int)).tolist()
    return ReportData(
        status=status(sql, crawl),
        roots=tuple(crawl.state.roots),
        newer_unfinished=newer_unfinished(crawl, crawls.newest(sql)),
        coverage=coverage(sql, crawl),
        outcomes=queries.outcomes(sql, crawl.id, "urls"),
        distances=[
            (distance, pages := sum(pages_at[distance : distance + 1]), urls - pages)
            for distance, urls in queries.pages_by_distance(sql, crawl.id)
        ],
        site_map=map_site(sql, crawl, site),
        broken=fixes.broken(sql, crawl, BrokenFilter(), matcher),
        audit=audit.audit(sql, crawl, (), DEEP, site),
        audit_notes=audit.notes(sql, crawl, ()),
        suggestions=_suggestions(sql, crawl, with_orphans),
        comparison=_comparison(sql, crawl, matcher),
    )


def _suggestions(sql: Sql, crawl: Crawl, site: sites.Site) -> Suggestions:
    if why := lacks_bodies(sql, crawl):
        return Suggestions((), why)
    if crawl.totals and not texts.count_unindexed(sql, crawl.id):
        return suggest(sql, crawl, None, None, site)
    return Suggestions((), "No links are suggested, since the crawl has no search index yet.")


def _comparison(sql: Sql, crawl: Crawl, matcher: TextMatcher) -> Comparison | None:
    if not (before := crawls.previous(sql, crawl)):
        return None
    changes = diff.diff(sql, before, crawl, matcher)
    return Comparison(
        before.started_at, totals(sql, before).broken, changes, moves(sql, crawl, matcher)
    )
