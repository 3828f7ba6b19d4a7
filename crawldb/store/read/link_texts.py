"""What a site calls its pages: in its titles, and in the text of its links."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import Any

import numpy as np
from sqlalchemy import Select, select

from crawldb.store.packed import unpack
from crawldb.store.schema.conditions import is_downloaded, is_indexable, is_meant_to_be_read
from crawldb.store.schema.expressions import in_list, join_in_order
from crawldb.store.schema.tables import document, link, main_text, url, visit
from crawldb.store.sql import Row, Sql

_v = visit.c
_DOCUMENTS = join_in_order(visit, document, document.c.id == _v.document_id)


def of_links_to(sql: Sql, crawl_id: int, node_id: int, sources: list[int]) -> Counter[str]:
    """Counts the `sources` that link to a page by each text, outside menus."""
    names = sql.values(select(_v.url_id).where(_v.crawl_id == crawl_id, _v.node_id == node_id))
    outside_menus = link.c.region.in_(["main", "body"])
    to_it = in_list(link.c.target_id, names), link.c.kind == "a", outside_menus
    text_of = dict(sql.rows(select(link.c.id, link.c.text).where(*to_it)))
    query = select(document.c.link_ids).select_from(_DOCUMENTS)
    pages: Counter[str] = Counter()
    for rows in sql.batches(query.where(_v.crawl_id == crawl_id, in_list(_v.url_id, sources))):
        link_ids, owners = unpack([row.link_ids for row in rows])
        kept = np.isin(link_ids, list(text_of))
        texts = map(text_of.__getitem__, link_ids[kept].tolist())
        pages.update(said for _, said in set(zip(owners[kept].tolist(), texts, strict=True)))
    return pages


def landings(sql: Sql, crawl_id: int, texts: Collection[str]) -> Sequence[Row]:
    """Pairs each link text with the id of each URL where it leads."""
    own = (_v.crawl_id == crawl_id) & (_v.url_id == link.c.target_id)
    query = select(link.c.text, _v.node_id).select_from(join_in_order(link, visit, own))
    return sql.rows(query.where(in_list(link.c.text, texts), link.c.kind == "a").distinct())


def some_titles(sql: Sql, crawl_id: int, most: int) -> list[str]:
    query = select(document.c.title).select_from(_DOCUMENTS).where(_v.crawl_id == crawl_id)
    query = query.where(is_downloaded(_v), document.c.title.is_not(None))
    return sql.values(query.order_by(_v.url_id).limit(most))


def words_and_links(crawl_id: int) -> Select[Any]:
    """Selects the id of each page's URL, with its numbers of words and of links."""
    own = (main_text.c.crawl_id == crawl_id) & (main_text.c.url_id == _v.url_id)
    query: Select[Any] = select(_v.url_id, main_text.c.words, document.c.link_count)
    return query.select_from(join_in_order(_DOCUMENTS, main_text, own)).where(
        _v.crawl_id == crawl_id
    )


def lesser_pages(sql: Sql, crawl_id: int) -> Sequence[Row]:
    """Gives the stubs and error pages, and with `is_read` those that are only not indexable."""
    pages = join_in_order(_DOCUMENTS, url, url.c.id == _v.url_id)
    is_read = is_meant_to_be_read(_v)
    query = select(_v.url_id, is_read.label("is_read")).select_from(pages)
    query = query.where(_v.crawl_id == crawl_id, is_downloaded(_v))
    return sql.rows(query.where(~(is_read & is_indexable(url.c.url, document.c))))
