"""What a site calls its pages: in its titles, and in the text of its links."""

from collections.abc import Collection, Sequence

from sqlalchemy import func, select

from crawldb.store.schema.conditions import is_downloaded, is_indexable, is_meant_to_be_read
from crawldb.store.schema.expressions import in_list, join_in_order
from crawldb.store.schema.tables import document, link, url, visit
from crawldb.store.sql import Row, Sql

_v = visit.c
_DOCUMENTS = join_in_order(visit, document, document.c.id == _v.document_id)


def of_links_to(sql: Sql, crawl_id: int, node_id: int, most: int) -> list[str]:
    """Distinct, with those of links to the whole page first. Other crawls may have had some."""
    names = select(_v.url_id).where(_v.crawl_id == crawl_id, _v.node_id == node_id)
    has_fragment = func.min(func.length(func.coalesce(link.c.fragment, ""))) > 0
    return sql.values(
        select(link.c.text)
        .where(in_list(link.c.target_id, sql.values(names)), link.c.kind == "a")
        .group_by(link.c.text)
        .order_by(has_fragment, func.length(link.c.text), link.c.text)
        .limit(most)
    )


def landings(sql: Sql, crawl_id: int, texts: Collection[str]) -> Sequence[Row]:
    """Each of some link texts, with the id of each URL where it leads."""
    own = (_v.crawl_id == crawl_id) & (_v.url_id == link.c.target_id)
    query = select(link.c.text, _v.node_id).select_from(join_in_order(link, visit, own))
    return sql.rows(query.where(in_list(link.c.text, texts), link.c.kind == "a").distinct())


def some_titles(sql: Sql, crawl_id: int, most: int) -> list[str]:
    query = select(document.c.title).select_from(_DOCUMENTS).where(_v.crawl_id == crawl_id)
    query = query.where(is_downloaded(_v), document.c.title.is_not(None))
    return sql.values(query.order_by(_v.url_id).limit(most))


def lesser_pages(sql: Sql, crawl_id: int) -> Sequence[Row]:
    """The `url_id` of each that is a stub or an error page, or else is merely not indexable."""
    pages = join_in_order(_DOCUMENTS, url, url.c.id == _v.url_id)
    is_read = is_meant_to_be_read(_v)
    query = select(_v.url_id, is_read.label("is_read")).select_from(pages)
    query = query.where(_v.crawl_id == crawl_id, is_downloaded(_v))
    return sql.rows(query.where(~(is_read & is_indexable(url.c.url, document.c))))
