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


@check(
    "Identical pages",
    "These pages are the same, byte for byte.",
    "Keep one. Redirect the others to it, or have them name it as canonical.",
    only_indexable=True,
)
def duplicate_content(audit: Context) -> Findings:
    for page in _sharing(audit, visit.c.digest):
        other = page.last_url if page.url == page.first_url else page.first_url
        yield page.url, f"one of {page.copies} identical pages, with {other}"


@check(
    "Nearly identical pages",
    "These pages have nearly the same main text as another.",
    "Merge them, make each say something of its own, or name one as canonical.",
    Needs.BODIES,
    only_indexable=True,
)
def near_duplicate(audit: Context) -> Findings:
    from crawldb.analysis.content.duplicates import near_duplicates

    pages = responses.pages(audit.crawl.id).where(audit.is_checked)
    for page, other, share in near_duplicates(audit.sql, audit.crawl, pages):
        yield page, f"about {share:.0%} the same as {other}"


@check(
    "Thin pages",
    f"These pages have under {THIN} words of main text.",
    "Add to each, merge it into another page, or mark it noindex.",
    Needs.BODIES,
    only_indexable=True,
)
def thin(audit: Context) -> Findings:
    counts = main_texts.word_counts(audit.sql, audit.crawl)
    few = {url_id: words for url_id, words in counts if words < THIN}
    for page in audit.in_url_order(audit.pages(visit.c.url_id)) if few else ():
        if page.url_id in few:
            yield page.url, count(few[page.url_id], "word")


@check(
    "Duplicate titles",
    "These pages share a title.",
    "Give each a title that tells it from the others.",
    only_indexable=True,
)
def duplicate_title(audit: Context) -> Findings:
    for page in _sharing(audit, document.c.title):
        yield page.url, f'{page.copies} pages are titled "{page.shared}"'


@check(
    "Missing titles",
    "These pages have no title.",
    "Add a title that says what the page is about.",
    only_indexable=True,
)
def missing_title(audit: Context) -> Findings:
    return _lacking(audit, document.c.title, "no title")


@check(
    "Duplicate descriptions",
    "These pages share a meta description.",
    "Write a description of its own for each.",
    Needs.CONTENT_FACTS,
    only_indexable=True,
)
def duplicate_description(audit: Context) -> Findings:
    for page in _sharing(audit, document.c.description):
        yield page.url, f'{page.copies} pages are described as "{page.shared}"'


@check(
    "Missing descriptions",
    "These pages have no meta description.",
    "Add a sentence or two for search engines to show below the title.",
    Needs.CONTENT_FACTS,
    only_indexable=True,
)
def missing_description(audit: Context) -> Findings:
    return _lacking(audit, document.c.description, "no description")


@check(
    "Missing headings",
    "These pages have no top-level heading.",
    "Begin each page with an h1 that names its subject.",
    Needs.CONTENT_FACTS,
    only_indexable=True,
)
def missing_h1(audit: Context) -> Findings:
    return _lacking(audit, document.c.h1, "no h1")


@check(
    "Faulty canonical URLs",
    "These pages name a canonical URL that is broken or redirects.",
    "Name a URL that answers 200 as canonical.",
)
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


@check(
    "Faulty language links",
    "These pages have hreflang links that search engines ignore.",
    "Use valid codes, and have each translation name all the others.",
    Needs.CONTENT_FACTS,
    only_indexable=True,
)
def hreflang(audit: Context) -> Findings:
    from crawldb.analysis.audit.alternates import faults

    return faults(audit)


@check(
    "Pages hidden from search engines",
    "These pages tell search engines not to list them.",
    "Remove noindex from any that should be found.",
)
def noindex(audit: Context) -> Findings:
    for page in audit.in_url_order(audit.pages().where(document.c.noindex)):
        yield page.url, "marked noindex"


@check(
    "Hidden pages in the sitemap",
    "The sitemap offers these pages to search engines, and they say noindex.",
    "Take each out of the sitemap, or remove its noindex.",
)
def noindex_in_sitemap(audit: Context) -> Findings:
    query = audit.documents().where(visit.c.in_sitemap, document.c.noindex)
    for page in audit.in_url_order(query):
        yield page.url, "in the sitemap, but marked noindex"


@check(
    "Exposed email addresses",
    "These pages show email addresses that a harvester can read.",
    "If spam is a concern, use a contact form or a shared address.",
)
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
