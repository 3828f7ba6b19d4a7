"""Where a crawl stands."""

from dataclasses import asdict
from typing import Any

from crawldb.analysis.summary.coverage import coverage, totals
from crawldb.messages import Message, NextRun
from crawldb.model import Crawl, Totals, count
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
        "pages": found.pages,
        **asdict(found),
        "started_at": crawl.started_at,
        "finished_at": crawl.finished_at,
    }


def summary(found: Totals) -> str:
    pages = count(found.pages, "page") + f" ({found.orphans:,} orphaned)" * bool(found.orphans)
    return f"{pages}, {count(found.links, 'link')}, {count(found.broken, 'broken link')}."


def shortfall(shown: Crawl, newest: Crawl | None) -> str | None:
    if not shown.finished_at:
        said = Message("Crawl {} is unfinished, so this is partial.", shown.id)
        is_newest = newest is None or newest.id == shown.id
        resume = NextRun.of(shown.settings.logged_in).resume
        return said.advising("{} goes on.", resume) if is_newest else said
    if newer := newer_unfinished(shown, newest):
        return newer
    why = "has URLs that were never fetched" if shown.state.offline else "met its limit on pages"
    return None if is_complete(shown) else f"Crawl {shown.id} {why}, so this is partial."


def newer_unfinished(shown: Crawl, newest: Crawl | None) -> str | None:
    if not newest or newest.id == shown.id or newest.finished_at:
        return None
    return f"This is from crawl {shown.id}, because crawl {newest.id} is unfinished."
