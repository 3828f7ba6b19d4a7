"""What a recrawl needs to know of the crawl before it."""

from sqlalchemy import and_, exists, select

from crawldb.model import Outcome
from crawldb.store.read import crawls
from crawldb.store.schema import views
from crawldb.store.schema.conditions import is_live, is_sampled, is_unseen
from crawldb.store.schema.expressions import in_list
from crawldb.store.schema.tables import url, visit
from crawldb.store.sql import Sql

_URLS = select(url.c.url).join_from(visit, url, url.c.id == visit.c.url_id)


def vanished(sql: Sql, base: int, crawl_id: int, with_samples: bool) -> list[str]:
    """The pages that were live then, and that this crawl has not reached."""
    now = visit.alias()
    reached = exists().where(now.c.crawl_id == crawl_id, now.c.url_id == visit.c.url_id)
    pages = _URLS.where(visit.c.crawl_id == base, is_live(visit.c), ~reached)
    return sql.values(pages if with_samples else pages.where(~is_sampled(visit.c)))


def unasked_locations(sql: Sql, crawl_id: int) -> list[str]:
    """Where its vanished pages now redirect, if this crawl has not been there."""
    now = visit.alias()
    is_known = exists().where(now.c.crawl_id == crawl_id, now.c.url_id == visit.c.location_id)
    locations = select(url.c.url).join_from(visit, url, url.c.id == visit.c.location_id)
    return sql.values(locations.where(visit.c.crawl_id == crawl_id, ~is_known))


def listed(sql: Sql, base: int) -> list[str] | None:
    """The URLs in its sitemaps; None unless it read them all."""
    crawl = crawls.find(sql, base)
    if crawl is None or not crawl.state.listed or crawl.state.sitemap_notes:
        return None
    return sql.values(_URLS.where(visit.c.crawl_id == base, visit.c.in_sitemap))


def failing(sql: Sql, base: int) -> set[int]:
    """Its failing URLs, the redirects to them, and both ends of its broken links."""
    broken = views.of_all_crawls("broken_links").c
    links = sql.each(select(broken.source, broken.target).where(broken.crawl_id == base))
    ends = select(url.c.id).where(in_list(url.c.url, {end for link in links for end in link}))
    node = visit.alias()
    landings = (
        select(visit.c.url_id, node.c.url_id, node.c.alias_id)
        .join_from(visit, node, and_(node.c.crawl_id == base, node.c.url_id == visit.c.node_id))
        .where(visit.c.crawl_id == base)
    )
    failures = [Outcome.BROKEN, Outcome.UNVERIFIED, Outcome.REDIRECT]
    failed = node.c.outcome.in_(failures) | is_unseen(node.c)
    at_ends = sql.rows(landings.where(visit.c.url_id.in_(ends)))
    return {i for row in at_ends for i in row if i} | set(sql.values(landings.where(failed)))
