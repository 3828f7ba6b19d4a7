"""Which crawls `prune` drops."""

from crawldb.analysis.summary.coverage import coverage, totals
from crawldb.model import Crawl
from crawldb.store.read import crawls, queries
from crawldb.store.sql import Sql


def to_drop(sql: Sql, keep: int) -> list[int]:
    """All before the newest `keep` finished ones, apart from the newest of the most complete."""
    every = crawls.every(sql)
    if not (finished := [crawl for crawl in every if crawl.finished_at]):
        return []
    most_pages = max(totals(sql, crawl).pages for crawl in finished)
    fullest = max(reversed(finished), key=lambda crawl: _completeness(sql, crawl, most_pages))
    first_kept = finished[-keep:][0]
    return [crawl.id for crawl in every if crawl.id < first_kept.id and crawl is not fullest]


def _completeness(sql: Sql, crawl: Crawl, most_pages: int) -> tuple[bool, bool, int]:
    """A pattern says what the site is, while a limit or an outage only cuts a crawl short."""
    found = totals(sql, crawl)
    lost_pages = found.pages < most_pages and queries.has_failed_pages(sql, crawl.id)
    is_cut_short = bool(found.queued or found.too_deep or lost_pages)
    is_whole = not (is_cut_short or coverage(sql, crawl, found).inconclusive)
    return not is_cut_short, is_whole, found.downloaded * is_cut_short
