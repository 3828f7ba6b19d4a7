"""The crawls in a database: their settings, and how far each has come."""

import json

from sqlalchemy import ColumnElement, literal_column, select

from crawldb.model import Crawl, CrawlState, Totals
from crawldb.options import Settings, with_tuples
from crawldb.store.schema import tables, views
from crawldb.store.sql import Row, Sql

_crawl = tables.crawl.c


def every(sql: Sql) -> list[Crawl]:
    return [_load(row) for row in sql.rows(select(tables.crawl).order_by(_crawl.id))]


def find(sql: Sql, crawl_id: int) -> Crawl | None:
    return _last(sql, _crawl.id == crawl_id) if abs(crawl_id) < 2**31 else None


def shown(sql: Sql) -> Crawl | None:
    """The one that the views show."""
    return _last(sql, _crawl.id == literal_column(views.SHOWN_CRAWL))


def newest(sql: Sql) -> Crawl | None:
    return _last(sql)


def previous(sql: Sql, crawl: Crawl) -> Crawl | None:
    """The last crawl to finish before this one."""
    return _last(sql, _crawl.id < crawl.id, _crawl.finished_at.is_not(None))


def _last(sql: Sql, *conditions: ColumnElement[bool]) -> Crawl | None:
    row = sql.first(select(tables.crawl).where(*conditions).order_by(_crawl.id.desc()).limit(1))
    return _load(row) if row else None


def _load(row: Row) -> Crawl:
    return Crawl(
        row.id,
        row.started_at,
        row.finished_at,
        Settings.from_json(row.settings),
        CrawlState(**with_tuples(json.loads(row.state))),
        Totals(**json.loads(row.totals)) if row.totals else None,
    )
