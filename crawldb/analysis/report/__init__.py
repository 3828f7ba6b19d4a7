"""Everything that the HTML report shows, each from the code that its command uses."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

import numpy as np

from crawldb.analysis import audit
from crawldb.analysis.broken import fixes
from crawldb.analysis.content.availability import lacks_bodies
from crawldb.analysis.history import diff as history
from crawldb.analysis.history.moves.verdicts import moves
from crawldb.analysis.links import site as sites
from crawldb.analysis.report.site_map import SiteMap, map_site
from crawldb.analysis.results import Diff, Moves, Suggestions
from crawldb.analysis.suggestions import suggest
from crawldb.analysis.summary.coverage import Coverage, coverage, totals
from crawldb.analysis.summary.status import newer_unfinished, status
from crawldb.errors import for_command_line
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
    site = sites.load(sql, crawl)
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
        broken=fixes.broken(sql, crawl, BrokenFilter()),
        audit=audit.audit(sql, crawl, (), DEEP, site),
        audit_notes=audit.notes(sql, crawl, ()),
        suggestions=_suggestions(sql, crawl),
        comparison=_comparison(sql, crawl),
    )


def _suggestions(sql: Sql, crawl: Crawl) -> Suggestions:
    if why := lacks_bodies(sql, crawl):
        return Suggestions((), for_command_line(why))
    if crawl.totals and not texts.count_unindexed(sql, crawl.id):
        return suggest(sql, crawl, None, None)
    return Suggestions((), "The crawl has no search index yet. `crawldb suggest` builds one.")


def _comparison(sql: Sql, crawl: Crawl) -> Comparison | None:
    if not (before := crawls.previous(sql, crawl)):
        return None
    diff = history.diff(sql, before, crawl)
    return Comparison(before.started_at, totals(sql, before).broken, diff, moves(sql, crawl))
