"""The audit's checks, in the order in which they are reported.

Each is one function that yields (url, detail). It is named for its check, and is declared
with the meaning that users are shown.
"""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from sqlalchemy import and_, exists, func, or_, select

from crawldb.analysis.audit.context import Context
from crawldb.model import Outcome, levels
from crawldb.store.read import lookups
from crawldb.store.schema import conditions, views
from crawldb.store.schema.tables import document, url, visit
from crawldb.store.sql import Row

Findings = Iterator[tuple[str, str]]
Find = Callable[[Context], Findings]


class Check(NamedTuple):
    meaning: str
    find: Find


CHECKS: dict[str, Check] = {}


def check(meaning: str) -> Callable[[Find], Find]:
    def declare(find: Find) -> Find:
        CHECKS[find.__name__.replace("_", "-")] = Check(meaning, find)
        return find

    return declare


@check("No click path leads to these pages.")
def orphan(audit: Context) -> Findings:
    query = audit.visits(*visit.c["in_sitemap", "outcome", "reason"])
    for page in audit.in_url_order(query.where(conditions.is_orphan(visit.c))):
        listed = "in the sitemap, but " if page.in_sitemap else ""
        fault = "" if page.reason is None else f"; {page.outcome}: {page.reason}"
        yield page.url, f"{listed}no click path leads here{fault}"


@check("These pages link to no other page of the site.")
def dead_end(audit: Context) -> Findings:
    site = audit.site
    for page in sorted(lookups.urls(audit.sql, site.url_ids[site.graph.outlinks == 0].tolist())):
        yield page, "links to no other page"


@check("These groups of pages can be entered and never left, so they hoard rank.")
def rank_trap(audit: Context) -> Findings:
    from crawldb.graph.paths import traps

    site = audit.site
    groups = traps(site.graph, site.starts)
    urls = iter(lookups.urls(audit.sql, (int(site.url_ids[n]) for group in groups for n in group)))
    for members in sorted(sorted(next(urls) for _ in group) for group in groups):
        for page in members:
            other = members[page == members[0]]
            yield page, f"one of {len(members):,} pages that link only to each other, with {other}"


@check("These pages are many clicks from the start.")
def deep(audit: Context) -> Findings:
    distance = conditions.distance(visit.c)
    query = audit.pages(distance).where(distance > audit.deep)
    for page, clicks in audit.sql.each(
        query.order_by(levels.clicks(visit.c.level).desc(), url.c.url)
    ):
        yield page, f"{clicks} clicks from the start"


@check("These URLs take more than one redirect to arrive.")
def redirect_chain(audit: Context) -> Findings:
    redirects = views.of_all_crawls("redirects").c
    query = select(*redirects["url", "hops", "final_url"]).where(
        redirects.crawl_id == audit.crawl.id, or_(redirects.hops > 1, redirects.final_url.is_(None))
    )
    for start, hops, final in audit.sql.each(query.order_by(redirects.url)):
        yield start, f"{hops} redirects to {final}" if final else "redirects without end"


@check("These links go through a redirect, and could name its end.")
def links_to_redirect(audit: Context) -> Findings:
    final = url.alias()
    redirects = audit.visits(final.c.url).join(final, final.c.id == visit.c.final_id)
    ends = dict(audit.sql.rows(redirects.where(visit.c.internal)))
    for link in _links_to(audit, redirects.with_only_columns(url.c.url).where(visit.c.internal)):
        yield link.source, f"links to {link.target}, which redirects to {ends[link.target]}"


@check("These pages are the same, byte for byte.")
def duplicate_content(audit: Context) -> Findings:
    for page in _sharing(audit, visit.c.digest):
        other = page.last_url if page.url == page.first_url else page.first_url
        yield page.url, f"one of {page.copies} identical pages, with {other}"


@check("These pages share a title.")
def duplicate_title(audit: Context) -> Findings:
    # A page that defers to another by rel=canonical, or hides from search, is a deliberate copy.
    named = document.c.canonical
    stands_alone = or_(named.is_(None), url.c.url.in_([named, named + "index.html"]))
    has_title = document.c.title.is_not(None)
    for page in _sharing(audit, document.c.title, has_title, ~document.c.noindex, stands_alone):
        yield page.url, f'{page.copies} pages are titled "{page.shared}"'


@check("These pages have no title.")
def missing_title(audit: Context) -> Findings:
    for page in audit.in_url_order(audit.pages().where(document.c.title.is_(None))):
        yield page.url, "no title"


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


@check("The sitemap offers these pages to search engines, and they say noindex.")
def noindex_in_sitemap(audit: Context) -> Findings:
    query = audit.documents().where(visit.c.in_sitemap, document.c.noindex)
    for page in audit.in_url_order(query):
        yield page.url, "in the sitemap, but marked noindex"


@check("These https pages link to or load plain http.")
def insecure_link(audit: Context) -> Findings:
    if not audit.sql.value(select(exists(audit.documents().where(_has_scheme("https"))))):
        return
    details = {
        (link.source, f"{'links to' if link.kind in _NOT_LOADED else 'loads'} {link.target}")
        for link in _links_to(audit, select(url.c.url).where(_has_scheme("http")), "kind")
        if link.source.startswith("https:")
    }
    yield from sorted(details)


@check("These pages show email addresses that a harvester can read.")
def exposed_email(audit: Context) -> Findings:
    query = audit.pages(document.c.emails).where(document.c.emails != "")
    for page in audit.in_url_order(query):
        yield page.url, page.emails


_NOT_LOADED = ("a", "refresh", "link")


def _has_scheme(scheme: str) -> conditions.Condition:
    """As a range, which the index can serve."""
    return and_(url.c.url >= f"{scheme}://", url.c.url < f"{scheme}:/0")


def _links_to(audit: Context, targets: Any, *more: str) -> Iterator[Row]:
    """The distinct `source` and `target` of the links to some URLs, in that order."""
    links = views.of_all_crawls("links").c
    found = select(*links["source", "target", *more]).where(
        links.crawl_id == audit.crawl.id, links.target.in_(targets)
    )
    chosen = found.cte().prefix_with("MATERIALIZED")  # or sorting would start from the sources
    return audit.sql.each(select(chosen).distinct().order_by(chosen.c.source, chosen.c.target))


def _sharing(audit: Context, column: Any, *among: Any) -> Iterator[Row]:
    """The pages that have one value in a column, each with the count and ends of its group."""
    pages = audit.pages(
        column.label("shared"),
        func.count().over(partition_by=column).label("copies"),
        func.min(url.c.url).over(partition_by=column).label("first_url"),
        func.max(url.c.url).over(partition_by=column).label("last_url"),
    )
    page = pages.where(*among).subquery()
    return audit.sql.each(
        select(page).where(page.c.copies > 1).order_by(page.c.first_url, page.c.url)
    )
