"""The sheets of the workbook for a client. Each has the rows that its command gives."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from crawldb.analysis import audit
from crawldb.analysis.broken import fixes
from crawldb.analysis.history import diff
from crawldb.analysis.history.moves.matching import TextMatcher
from crawldb.analysis.history.moves.verdicts import moves
from crawldb.analysis.results import Diff, Moves
from crawldb.analysis.summary.coverage import coverage
from crawldb.analysis.summary.status import shortfall, status
from crawldb.messages import ClientWording
from crawldb.model import Crawl, Rows
from crawldb.options import DEEP
from crawldb.store.read import crawls, queries
from crawldb.store.read.broken import BrokenFilter
from crawldb.store.sql import Sql

_FIGURES = {
    "site": "Site",
    "started_at": "Crawled at",
    "downloaded": "Pages that clicks lead to",
    "orphans": "Orphaned pages",
    "links": "Links",
    "broken": "Broken links",
    "redirects": "Redirects",
    "unverified": "URLs that could not be verified",
}


def sheets(sql: Sql, crawl: Crawl) -> Iterator[tuple[str, Rows]]:
    before, matcher = crawls.previous(sql, crawl), TextMatcher(sql)
    findings = audit.audit(sql, crawl, (), DEEP)
    found = list(findings.tuples)  # the summary counts them, and comes first
    counts = Counter(row[findings.columns.index("check")] for row in found)
    yield "Summary", Rows(("item", "value", "meaning"), _summary(sql, crawl, before, counts))
    yield "Fix list", fixes.located(sql, crawl, BrokenFilter(), None, matcher)
    yield "Pages", queries.pages(sql, crawl.id, bool(crawl.totals))
    yield "Audit", Rows(findings.columns, found)
    yield "Redirects", queries.redirects(sql, crawl.id)
    yield "Changes", diff.diff(sql, before, crawl, matcher) if before else Rows(Diff.COLUMNS, ())
    if before and (moved := list(moves(sql, crawl, matcher).tuples)):
        yield "Moves", Rows(Moves.COLUMNS, moved)


def _summary(
    sql: Sql, crawl: Crawl, before: Crawl | None, findings: Counter[str]
) -> Iterator[tuple[str, Any, str | None]]:
    figures, worded = status(sql, crawl), ClientWording().of
    yield from ((label, figures[name], None) for name, label in _FIGURES.items())
    yield from ((f"Audit: {check}", n, audit.MEANINGS[check]) for check, n in findings.items())
    if before:
        yield "Changes since", before.started_at, worded(diff.caveat(before, crawl))
    else:
        yield "Changes since", None, "There is no earlier crawl to compare with."
    notes = [shortfall(crawl, crawls.newest(sql)), *coverage(sql, crawl).sentences]
    notes += audit.notes(sql, crawl, ())
    yield from (("Note", None, note) for note in map(worded, notes) if note)
