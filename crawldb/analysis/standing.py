"""Where a crawl stands, and what its user should know about it."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from crawldb.model import count
from crawldb.store import queries
from crawldb.store.crawls import Crawl, Totals
from crawldb.store.sql import Sql


def totals(sql: Sql, crawl: Crawl) -> Totals:
    return crawl.totals or Totals(**queries.counts(sql, crawl.id))


def is_complete(crawl: Crawl) -> bool:
    """It ran to its end, and no limit on pages left any URL unanswered."""
    return bool(crawl.finished_at and crawl.totals and not crawl.totals.queued)


def status(sql: Sql, crawl: Crawl) -> dict[str, Any]:
    return {
        "crawl": crawl.id,
        "site": crawl.settings.site,
        "finished": is_complete(crawl),
        **asdict(totals(sql, crawl)),
        "started_at": crawl.started_at,
        "finished_at": crawl.finished_at,
    }


def shortfall(shown: Crawl, newest: Crawl | None) -> str | None:
    if not shown.finished_at:
        return f"Crawl {shown.id} is unfinished, so this is partial. `crawldb resume` goes on."
    if newest and newest.id != shown.id:
        return f"This is from crawl {shown.id}, because crawl {newest.id} is unfinished."
    return None if is_complete(shown) else f"Crawl {shown.id} met --max-pages, so this is partial."


def caveats(sql: Sql, crawl: Crawl) -> Iterator[str]:
    """What the crawl left out, and how to take it up."""
    found, settings = totals(sql, crawl), crawl.settings
    if not crawl.finished_at:
        yield f"Unfinished, with {count(found.queued, 'URL')} queued: run `crawldb resume`."
    elif found.queued:
        yield (
            f"Met --max-pages {settings.max_pages} with {count(found.queued, 'URL')} queued. To go "
            "on, run `crawldb resume` with a higher --max-pages, or 0 for no limit."
        )
    if found.too_deep:
        yield (
            f"Left {count(found.too_deep, 'page')} beyond --max-depth {settings.max_depth}. To go "
            "on, run `crawldb resume` with a higher --max-depth."
        )
    for pattern, urls in queries.trap_patterns(sql, crawl.id) if found.trapped else ():
        yield (
            f"Skipped {count(urls, 'URL')} like {pattern} as a trap. If they are real pages, run "
            "`crawldb resume --follow-traps`, best with --max-pages."
        )
    for number, noun, what in (
        (
            found.unchecked_external,
            "external URL",
            "went unchecked: `crawldb resume --external` checks them",
        ),
        (found.dead_listed, "URL", "among the seeds or in a sitemap broken: see `crawldb pages`"),
        (found.blocked, "URL", "blocked by robots.txt"),
        (found.private, "URL", "at private addresses skipped: --allow-private permits them"),
        (found.unverified, "URL", "could not be verified: the `urls` view gives each reason"),
    ):
        if number:
            yield f"{count(number, noun)} {what}."
    yield from crawl.journal.notes
