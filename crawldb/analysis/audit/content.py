"""Checks of what pages say. Most concern search engines, so pass over what is not indexable."""

from collections.abc import Iterator
from typing import Any

from sqlalchemy import and_, func, select

from crawldb.analysis.audit.context import Context
from crawldb.analysis.audit.registry import Findings, Needs, check
from crawldb.analysis.content import main_texts
from crawldb.model import Outcome, count
from crawldb.options import THIN
from crawldb.store.read import responses
from crawldb.store.schema.tables import document, url, visit
from crawldb.store.sql import Row


@check("These pages are the same, byte for byte.", only_indexable=True)
def duplicate_content(audit: Context) -> Findings:
    for page in _sharing(audit, visit.c.digest):
        other = page.last_url if page.url == page.first_url else page.first_url
        yield page.url, f"one of {page.copies} identical pages, with {other}"


@check("These pages have nearly the same main text as another.", Needs.BODIES, only_indexable=True)
def near_duplicate(audit: Context) -> Findings:
    from crawldb.analysis.content.duplicates import near_duplicates

    pages = responses.pages(audit.crawl.id).where(audit.is_checked)
    for page, other, share in near_duplicates(audit.sql, audit.crawl, pages):
        yield page, f"about {share:.0%} the same as {other}"


@check(f"These pages have under {THIN} words of main text.", Needs.BODIES, only_indexable=True)
def thin(audit: Context) -> Findings:
    counts = main_texts.word_counts(audit.sql, audit.crawl)
    few = {url_id: words for url_id, words in counts if words < THIN}
    for page in audit.in_url_order(audit.pages(visit.c.url_id)) if few else ():
        if page.url_id in few:
            yield page.url, count(few[page.url_id], "word")


@check("These pages share a title.", only_indexable=True)
def duplicate_title(audit: Context) -> Findings:
    for page in _sharing(audit, document.c.title):
        yield page.url, f'{page.copies} pages are titled "{page.shared}"'


@check("These pages have no title.", only_indexable=True)
def missing_title(audit: Context) -> Findings:
    return _lacking(audit, document.c.title, "no title")


@check("These pages share a meta description.", Needs.CONTENT_FACTS, only_indexable=True)
def duplicate_description(audit: Context) -> Findings:
    for page in _sharing(audit, document.c.description):
        yield page.url, f'{page.copies} pages are described as "{page.shared}"'


@check("These pages have no meta description.", Needs.CONTENT_FACTS, only_indexable=True)
def missing_description(audit: Context) -> Findings:
    return _lacking(audit, document.c.description, "no description")


@check("These pages have no top-level heading.", Needs.CONTENT_FACTS, only_indexable=True)
def missing_h1(audit: Context) -> Findings:
    return _lacking(audit, document.c.h1, "no h1")


@check("These pages name a canonical URL that is broken or redirects.")
def canonical(audit: Context) -> Findings:
    named, its = url.alias(), visit.alias()
    query = (
        audit.pages(document.c.canonical, its.c.outcome, its.c.reason)
        .join(named, named.c.url == document.c.canonical)
        .join(its, and_(its.c.crawl_id == visit.c.crawl_id, its.c.url_id == named.c.id))
        .where(its.c.outcome.in_([Outcome.BROKEN, Outcome.REDIRECT]))
    )
    for page in audit.in_url_order(query):
        fault = "redirects" if page.outcome == Outcome.REDIRECT else f"is broken: {page.reason}"
        yield page.url, f"canonical {page.canonical} {fault}"


@check("These pages have hreflang links that search engines ignore.", Needs.CONTENT_FACTS, True)
def hreflang(audit: Context) -> Findings:
    from crawldb.analysis.audit.alternates import faults

    return faults(audit)


@check("These pages tell search engines not to list them.")
def noindex(audit: Context) -> Findings:
    for page in audit.in_url_order(audit.pages().where(document.c.noindex)):
        yield page.url, "marked noindex"


@check("The sitemap offers these pages to search engines, and they say noindex.")
def noindex_in_sitemap(audit: Context) -> Findings:
    query = audit.documents().where(visit.c.in_sitemap, document.c.noindex)
    for page in audit.in_url_order(query):
        yield page.url, "in the sitemap, but marked noindex"


@check("These pages show email addresses that a harvester can read.")
def exposed_email(audit: Context) -> Findings:
    query = audit.pages(document.c.emails).where(document.c.emails != "")
    for page in audit.in_url_order(query):
        yield page.url, page.emails


def _lacking(audit: Context, column: Any, detail: str) -> Findings:
    for page in audit.in_url_order(audit.pages().where(column.is_(None))):
        yield page.url, detail


def _sharing(audit: Context, column: Any) -> Iterator[Row]:
    """The pages that have one value in a column, each with the count and ends of its group."""
    pages = audit.pages(
        column.label("shared"),
        func.count().over(partition_by=column).label("copies"),
        func.min(url.c.url).over(partition_by=column).label("first_url"),
        func.max(url.c.url).over(partition_by=column).label("last_url"),
    )
    page = pages.where(column.is_not(None)).subquery()
    return audit.sql.each(
        select(page).where(page.c.copies > 1).order_by(page.c.first_url, page.c.url)
    )
