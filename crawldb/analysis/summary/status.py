"""Where a crawl stands."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from crawldb.analysis.summary.coverage import coverage, totals
from crawldb.model import Crawl, count
from crawldb.store.sql import Sql


def is_complete(crawl: Crawl) -> bool:
    """It ran to its end, and no limit on pages left any URL unanswered."""
    return bool(crawl.finished_at and crawl.totals and not crawl.totals.queued)


def status(sql: Sql, crawl: Crawl) -> dict[str, Any]:
    found = totals(sql, crawl)
    return {
        "crawl": crawl.id,
        "site": crawl.settings.site,
        "finished": is_complete(crawl),
        "conclusive": not coverage(sql, crawl, found).inconclusive,
        **asdict(found),
        "started_at": crawl.started_at,
        "finished_at": crawl.finished_at,
    }


def summary(found: Mapping[str, Any]) -> str:
    """For a `status`. Its `downloaded` pages are those that a click leads to."""
    orphans = found["orphans"]
    pages = count(found["downloaded"] + orphans, "page")
    among = f" ({orphans:,} orphaned)" * bool(orphans)
    return (
        f"{pages}{among}, {count(found['links'], 'link')}, {count(found['broken'], 'broken link')}."
    )


def shortfall(shown: Crawl, newest: Crawl | None) -> str | None:
    if not shown.finished_at:
        return f"Crawl {shown.id} is unfinished, so this is partial. `crawldb resume` goes on."
    if newer := newer_unfinished(shown, newest):
        return newer
    why = "has URLs that were never fetched" if shown.state.offline else "met --max-pages"
    return None if is_complete(shown) else f"Crawl {shown.id} {why}, so this is partial."


def newer_unfinished(shown: Crawl, newest: Crawl | None) -> str | None:
    if not newest or newest.id == shown.id or newest.finished_at:
        return None
    return f"This is from crawl {shown.id}, because crawl {newest.id} is unfinished."
