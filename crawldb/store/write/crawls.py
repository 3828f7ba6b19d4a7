"""Beginning, saving and dropping crawls."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from sqlalchemy import delete, except_, insert, select, union_all, update

from crawldb.model import Crawl, CrawlState, now
from crawldb.options import Settings
from crawldb.store.schema import tables, views
from crawldb.store.schema.tables import anchor, document, link, reference, url, visit
from crawldb.store.sql import Sql


def begin(sql: Sql, settings: Settings, state: CrawlState) -> Crawl:
    crawl = Crawl(sql.next_id(tables.crawl), now(), None, settings, state, None)
    sql.run(insert(tables.crawl).values(id=crawl.id, **_columns(crawl)))
    return crawl


def save(sql: Sql, crawl: Crawl) -> None:
    sql.run(update(tables.crawl).where(tables.crawl.c.id == crawl.id).values(_columns(crawl)))


def discard(sql: Sql, crawl_id: int) -> None:
    for table in tables.PER_CRAWL:
        sql.run(delete(table).where(table.c.crawl_id == crawl_id))
    sql.run(delete(tables.crawl).where(tables.crawl.c.id == crawl_id))


def drop(sql: Sql, crawl_ids: Sequence[int]) -> None:
    for crawl_id in crawl_ids:
        discard(sql, crawl_id)
    if crawl_ids:
        collect_garbage(sql)


def collect_garbage(sql: Sql) -> None:
    """Delete the bodies, documents, links and URLs that no crawl refers to any more."""
    _delete_unless(sql, tables.response.c.id, visit.c.response_id)
    _delete_unless(sql, tables.body.c.id, tables.response.c.body_id)
    _delete_unless(sql, tables.dictionary.c.id, tables.body.c.dictionary_id)
    if _delete_unless(sql, tables.indexed.c.digest, tables.main_text.c.digest):
        sql.run(delete(tables.indexed))  # SQLite's index cannot drop one text without its words
        sql.clear_text_index()
    _delete_unless(sql, document.c.id, visit.c.document_id)
    _delete_unless(sql, anchor.c.document_id, document.c.id)
    _delete_unless(sql, reference.c.document_id, document.c.id)
    _delete_unless(sql, link.c.id, views.stored_link_ids(sql.dialect))
    of_visits = visit.c["url_id", "origin_id", "location_id"]
    _delete_unless(sql, url.c.id, *of_visits, link.c.target_id, tables.robots.c.origin_id)


def _delete_unless(sql: Sql, column: Any, *found_in: Any) -> int:
    # Not NOT IN, which PostgreSQL runs in quadratic time once the list outgrows its memory.
    kept = union_all(*(select(other).where(other.is_not(None)) for other in found_in)).subquery()
    others = except_(select(column).correlate(None), select(kept))
    return sql.run(delete(column.table).where(column.in_(others))).rowcount


def _columns(crawl: Crawl) -> dict[str, str | None]:
    return {
        "started_at": crawl.started_at,
        "finished_at": crawl.finished_at,
        "settings": crawl.settings.to_json(),
        "state": json.dumps(asdict(crawl.state)),
        "totals": json.dumps(asdict(crawl.totals)) if crawl.totals else None,
    }
