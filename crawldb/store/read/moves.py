"""Which pages one crawl has and another lacks, and what their addresses have answered since."""

from collections.abc import Collection, Iterator, Sequence
from itertools import islice

from sqlalchemy import and_, case, exists, func, select, true

from crawldb.model import Crawl, Outcome, levels
from crawldb.store.schema.conditions import (
    Columns,
    Condition,
    is_downloaded,
    is_meant_to_be_read,
    is_sampled,
)
from crawldb.store.schema.expressions import in_list, join_in_order
from crawldb.store.schema.tables import document, rank, reference, url, visit
from crawldb.store.sql import Row, Sql

_v, _other = visit.c, visit.alias()
_AT_ONCE = 5000


def pages_only_in(sql: Sql, crawl: Crawl, other: Crawl | None) -> Iterator[Row]:
    """The `url`, `title`, `pagerank` and `alias` of each, by the same spelling of its URL.

    One that has an alias `is_linked` if any link names it by its own URL.
    """
    alias, holder = url.alias(), visit.alias()
    is_linked = exists().where(
        reference.c.target_id == _v.url_id,
        holder.c.crawl_id == crawl.id,
        holder.c.document_id == reference.c.document_id,
    )
    pages = join_in_order(visit, url, url.c.id == _v.url_id)
    query = (
        select(url.c.url, document.c.title, rank.c.pagerank)
        .add_columns(alias.c.url.label("alias"))
        .add_columns(case((_v.alias_id.is_not(None), is_linked), else_=true()).label("is_linked"))
        .select_from(join_in_order(pages, document, document.c.id == _v.document_id))
        .outerjoin(alias, alias.c.id == _v.alias_id)
        .outerjoin(rank, and_(rank.c.crawl_id == crawl.id, rank.c.url_id == _v.url_id))
        .where(_v.crawl_id == crawl.id, _is_read_page(_v))
    )
    if other:
        same = _other.c.crawl_id == other.id, _other.c.url_id == _v.url_id
        query = query.where(~exists().where(*same, _is_read_page(_other.c)))
    return sql.each(query.where(~is_sampled(_v)) if crawl.has_traps else query)


def page_urls(sql: Sql, crawl_id: int) -> list[str]:
    pages = select(url.c.url).select_from(join_in_order(visit, url, url.c.id == _v.url_id))
    return sorted(sql.values(pages.where(_v.crawl_id == crawl_id, _is_read_page(_v))))


def answers(sql: Sql, crawl_ids: list[int], urls: Collection[str]) -> dict[str, Row]:
    """The newest visit of each of some URLs.

    `next` is where it redirects, by its status or as a stub. `page` is its URL past any alias.
    """
    following, page = url.alias(), url.alias()
    query = (
        select(url.c.url, *_v["crawl_id", "outcome", "status", "reason"], document.c.title)
        .add_columns(following.c.url.label("next"))
        .add_columns(func.coalesce(page.c.url, url.c.url).label("page"))
        .add_columns(_v.document_id.is_not(None).label("was_read"))
        .select_from(join_in_order(url, visit, _v.url_id == url.c.id))
        .outerjoin(following, following.c.id == func.coalesce(_v.location_id, _v.forward_id))
        .outerjoin(page, and_(_v.alias_id.is_not(None), page.c.id == _v.node_id))
        .outerjoin(document, document.c.id == _v.document_id)
        .where(in_list(_v.crawl_id, crawl_ids), in_list(url.c.url, "urls"))
        .order_by(_v.crawl_id)
    )
    found: dict[str, Row] = {}
    remaining = iter(urls)
    while some := list(islice(remaining, _AT_ONCE)):
        found.update((row.url, row) for row in sql.rows(query, urls=some))
    return found


def ever_read(sql: Sql, crawl_ids: list[int], urls: Collection[str]) -> set[str]:
    """Those that any of some crawls read as a page."""
    was_read = in_list(_v.crawl_id, crawl_ids), _v.url_id == url.c.id, _v.document_id.is_not(None)
    return set(
        sql.values(select(url.c.url).where(in_list(url.c.url, urls), exists().where(*was_read)))
    )


def dead_urls(sql: Sql, crawl_id: int) -> Sequence[str]:
    """Those that the crawl came upon, and that are broken or redirect to one that is."""
    node = and_(_other.c.crawl_id == crawl_id, _other.c.url_id == _v.node_id)
    return sql.values(
        select(url.c.url)
        .select_from(join_in_order(visit.join(_other, node), url, url.c.id == _v.url_id))
        .where(_v.crawl_id == crawl_id, levels.is_reached(_v.level))
        .where(_v.outcome.in_([Outcome.BROKEN, Outcome.REDIRECT]))
        .where(_other.c.outcome == Outcome.BROKEN)
    )


def _is_read_page(side: Columns) -> Condition:
    return and_(is_downloaded(side), is_meant_to_be_read(side))
