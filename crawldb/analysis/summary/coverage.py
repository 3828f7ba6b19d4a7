"""The one account of what a crawl left out, and of whether it saw the site at all.

The summary, `status`, `check` and the report all show these messages, each in its own wording.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from crawldb.analysis.summary import unrendered, unseen
from crawldb.analysis.summary.left_out import left_out
from crawldb.messages import Message, NextRun
from crawldb.model import Crawl, Outcome, Totals, count
from crawldb.store.read import queries
from crawldb.store.sql import Sql
from crawldb.web import notices

_MOST_PAGES_AROUND_A_LOGIN = 3  # such as "forgot your password" and the terms


@dataclass(frozen=True)
class Coverage:
    inconclusive: list[str]  # why the crawl did not see the site; empty if it did
    left_out: list[str]  # what else it did not look at, and how to take that up

    @property
    def sentences(self) -> list[str]:
        return [Message("Inconclusive: {}", why) for why in self.inconclusive] + self.left_out


def totals(sql: Sql, crawl: Crawl) -> Totals:
    return crawl.totals or queries.totals(sql, crawl.id)


def coverage(
    sql: Sql, crawl: Crawl, found: Totals | None = None, again: NextRun | None = None
) -> Coverage:
    found, again = found or totals(sql, crawl), again or NextRun.of(crawl.settings.logged_in)
    return Coverage(
        list(_inconclusive(sql, crawl, found, again)), list(left_out(sql, crawl, found, again))
    )


def _inconclusive(sql: Sql, crawl: Crawl, found: Totals, again: NextRun) -> Iterator[str]:
    yield from _still_queued(crawl, found, again)
    starts = queries.start_pages(sql, crawl.id, crawl.settings.entrances)
    if found.unseen:
        yield from unseen.sentences(sql, crawl, found, again)
    if failed := crawl.state.failed_sitemaps:
        said = Message("the sitemap {} did not answer.", failed[0])
        yield said.advising("{} tries again.", again.resume)
    if not any(start.needs_scripts for start in starts):
        yield from unrendered.inconclusive(sql, crawl, found, again)
    for start in starts:
        if notices.is_login_url(start.url):
            continue  # that is the page that was asked for
        if start.needs_scripts and (start.rendered or not crawl.state.no_browser):
            yield unrendered.why_start_is_empty(crawl, start, again)
        elif start.asks_for_password and found.downloaded <= _MOST_PAGES_AROUND_A_LOGIN:
            yield f"{start.url} asks for a password in place of showing the site."
        elif found.downloaded == 1 and not (
            start.title or start.link_count or crawl.settings.folder
        ):
            yield f"{start.url} is blank."
        elif found.downloaded == 1 and notices.is_notice_title(start.title):
            yield f'{start.url} shows "{start.title}" in place of the site.'
    if found.blocked + found.unverified > found.downloaded:  # or they cannot be most pages
        pages = queries.outcomes(sql, crawl.id, "pages")
        closed = pages[Outcome.BLOCKED] + pages[Outcome.UNVERIFIED]
        wanted = pages.total() - pages[Outcome.SKIPPED]
        if 2 * closed > wanted:
            said = Message("{:,} of {} are blocked or unverified.", closed, count(wanted, "URL"))
            yield said.advising("If that is meant, leave them out with {exclude}.")
    if crawl.state.only_broken:
        said = Message("most answers were carried over from crawl {}.", crawl.state.base)
        yield said.advising("That is what {only_broken} does: {} asks for all.", again.recrawl)


def _still_queued(crawl: Crawl, found: Totals, again: NextRun) -> Iterator[str]:
    queued, limit = count(found.queued, "URL"), crawl.settings.max_pages
    if not crawl.finished_at:
        if crawl.state.refusal:
            yield crawl.state.refusal
        said = Message("the crawl is unfinished, with {} queued.", queued)
        yield said.advising("Run {}.", again.resume)
    elif found.queued and crawl.state.offline:
        why = "as never fetched" + " or past its limit" * bool(limit)
        said = Message("the offline crawl left {} queued, {}.", queued, why)
        yield said.advising("To fetch them, run {}.", again.resume)
    elif found.queued:
        said = Message(
            "the crawl met its limit of {}, with {} queued.", count(limit, "page"), queued
        )
        if crawl.settings.follow_traps:  # so with no limit it might never end
            yield said.advising(
                "To go twice as far, run {}.", again.resume.adding(max_pages=2 * limit)
            )
        else:
            yield said.advising("To go on with no limit, run {}.", again.resume.adding(max_pages=0))
