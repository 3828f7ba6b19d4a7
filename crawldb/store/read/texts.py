"""What is stored about pages' text: their outlines, the template, and the full-text index."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from sqlalchemy import Select, and_, exists, func, literal_column, select

from crawldb.store.read import responses
from crawldb.store.schema.conditions import Condition, is_downloaded
from crawldb.store.schema.expressions import join_in_order
from crawldb.store.schema.tables import (
    document,
    indexed,
    main_text,
    rank,
    text_template,
    url,
    visit,
)
from crawldb.store.sql import Row, Sql

_v, _text = visit.c, main_text.c
_IS_INDEXED: Condition = exists().where(indexed.c.digest == _text.digest)


def outlines(crawl_id: int) -> Select[Any]:
    """A query for the `url_id`, `url`, `level`, `title` and `outline` of each page with one."""
    with_urls = join_in_order(visit, url, url.c.id == _v.url_id)
    query: Select[Any] = select(_v.url_id, url.c.url, _v.level, *document.c["title", "outline"])
    return query.select_from(
        join_in_order(with_urls, document, document.c.id == _v.document_id)
    ).where(_v.crawl_id == crawl_id, is_downloaded(_v), document.c.outline.is_not(None))


def template(sql: Sql, crawl_id: int) -> Sequence[Row]:
    columns = text_template.c
    return sql.rows(select(columns.section, columns.blocks).where(columns.crawl_id == crawl_id))


def word_counts(sql: Sql, crawl_id: int) -> Iterator[Row]:
    return sql.each(select(_text.url_id, _text.words).where(_text.crawl_id == crawl_id))


def count_unindexed(sql: Sql, crawl_id: int) -> int:
    query = select(func.count(_text.digest.distinct()))
    return int(sql.value(query.where(_text.crawl_id == crawl_id, ~_IS_INDEXED)))


def unindexed(crawl_id: int) -> Select[Any]:
    """A query as `responses.pages` gives, for one page with each text that is not in the index."""
    first = select(func.min(_text.url_id)).where(_text.crawl_id == crawl_id, ~_IS_INDEXED)
    digest = select(_text.digest).where(_text.crawl_id == crawl_id, _text.url_id == _v.url_id)
    pages = responses.pages(crawl_id, digest.correlate(visit).scalar_subquery())
    return pages.where(_v.url_id.in_(first.group_by(_text.digest)))


def matches(sql: Sql, crawl_id: int, phrases: Sequence[str]) -> Iterator[Row]:
    """Of each page that the index finds: the URL's id, URL, text's id, score, rank and title."""
    found = sql.matching_texts(phrases)
    texts = join_in_order(found, indexed, indexed.c.id == found.c.id)
    pages = join_in_order(
        texts, main_text, and_(_text.crawl_id == crawl_id, _text.digest == indexed.c.digest)
    )
    ranked = join_in_order(pages, url, url.c.id == _text.url_id).outerjoin(
        rank, and_(rank.c.crawl_id == crawl_id, rank.c.url_id == _text.url_id)
    )
    title = select(document.c.title).join_from(visit, document, document.c.id == _v.document_id)
    title = title.where(_v.crawl_id == crawl_id, _v.url_id == _text.url_id)
    query = select(_text.url_id, url.c.url, *found.c, rank.c.pagerank, title.scalar_subquery())
    return sql.each(query.select_from(ranked))


def indexed_pages(crawl_id: int) -> Select[Any]:
    """A query for the id of each page's URL, and that of its text in the index."""
    pages = join_in_order(main_text, indexed, indexed.c.digest == _text.digest)
    query: Select[Any] = select(_text.url_id, indexed.c.id).select_from(pages)
    return query.where(_text.crawl_id == crawl_id)


def matching_ids(sql: Sql, phrases: Sequence[str]) -> list[int]:
    """As one value, since a common word would give a row for nearly every page."""
    joined: Select[Any] = select(literal_column(sql.joined("id")))
    joined = joined.select_from(sql.matching_texts(phrases))
    ids: list[int] = json.loads(f"[{sql.value(joined) or ''}]")
    return ids
