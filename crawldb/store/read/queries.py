"""The questions that the reading commands ask about a whole crawl."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from typing import Any

from sqlalchemy import ColumnClause, and_, case, exists, func, literal, literal_column, select, true

from crawldb.model import Outcome, Reason, Rows, Totals, levels
from crawldb.store.read import crawls, lookups
from crawldb.store.schema import conditions, views
from crawldb.store.schema.expressions import in_list
from crawldb.store.schema.tables import document, rank, url, visit
from crawldb.store.sql import Row, Sql

_v = visit.c


def pages(sql: Sql, crawl_id: int, is_ranked: bool, among: Sequence[str] | None = None) -> Rows:
    crawl, *columns = view = views.of_all_crawls("pages").c
    of_page = (
        select(rank)
        .join_from(url, rank, and_(rank.c.crawl_id == crawl_id, rank.c.url_id == url.c.id))
        .where(url.c.url == view.url, literal(is_ranked))
    )
    ranks = (
        of_page.with_only_columns(one).scalar_subquery().label(one.name)
        for one in rank.c["pagerank", "inlinks"]
    )
    query = select(*columns, *ranks).where(crawl == crawl_id)
    query = query if among is None else query.where(in_list(view.url, among))
    return sql.stream(query.order_by(view.distance.nulls_last(), view.url))


def redirects(sql: Sql, crawl_id: int) -> Rows:
    crawl, *columns = view = views.of_all_crawls("redirects").c
    return sql.stream(select(*columns).where(crawl == crawl_id).order_by(view.url))


def pages_by_distance(sql: Sql, crawl_id: int) -> Sequence[Row]:
    first: ColumnClause[int] = literal_column("1")
    return sql.rows(
        select(levels.clicks(_v.level), func.count())
        .where(_v.crawl_id == crawl_id, conditions.is_page(_v), levels.has_distance(_v.level))
        .group_by(first)
        .order_by(first)
    )


def outcomes(sql: Sql, crawl_id: int, view: str) -> Counter[str]:
    """How many of the `urls` or the `pages` have each outcome."""
    rows = views.of_all_crawls(view).c
    query = select(rows.outcome, func.count()).where(rows.crawl_id == crawl_id)
    return Counter(dict(sql.rows(query.group_by(rows.outcome))))


def has_failed_pages(sql: Sql, crawl_id: int) -> bool:
    failed = _v.crawl_id == crawl_id, levels.is_page(_v.level), conditions.has_failed(_v)
    return bool(sql.value(select(exists().where(*failed))))


def internal_urls(sql: Sql, crawl_id: int, outcome: Outcome) -> Iterator[str]:
    urls = views.of_all_crawls("urls").c
    query = select(urls.url).where(urls.crawl_id == crawl_id, urls.outcome == outcome)
    return (row.url for row in sql.each(query.where(urls.internal)))


def totals(sql: Sql, crawl_id: int) -> Totals:
    is_listed = _v.in_sitemap | levels.is_start(_v.level)
    counted = {
        "downloaded": conditions.is_node(_v),
        "orphans": conditions.is_orphan(_v),
        "queued": _v.outcome == Outcome.QUEUED,
        "urls": true(),
        "redirects": _v.outcome == Outcome.REDIRECT,
        "unverified": _v.outcome == Outcome.UNVERIFIED,
        "blocked": _v.outcome == Outcome.BLOCKED,
        "dead_listed": (_v.outcome == Outcome.BROKEN) & is_listed,
        "unchecked_external": _v.reason == Reason.EXTERNAL,
        "private": _v.reason == Reason.PRIVATE,
        "too_deep": _v.reason == Reason.TOO_DEEP,
        "trapped": conditions.is_trap(_v),
        "excluded": _v.reason == Reason.EXCLUDED,
        "actions": _v.reason == Reason.ACTION,
        "unseen": conditions.is_unseen(_v),
    }
    own_document = (document.c.id == _v.document_id) & conditions.is_own_page(_v)
    found = sql.first(
        select(*(func.count(case((holds, 1))).label(name) for name, holds in counted.items()))
        .add_columns(func.coalesce(func.sum(document.c.link_count), 0).label("links"))
        .select_from(visit.outerjoin(document, own_document))
        .where(_v.crawl_id == crawl_id, levels.is_reached(_v.level))
    )
    broken = views.of_all_crawls("broken_links").c
    return Totals(
        **found._asdict(), broken=sql.value(select(func.count()).where(broken.crawl_id == crawl_id))
    )


def unseen(sql: Sql, crawl_id: int) -> Sequence[Row]:
    """Each `reason`, with its count of `urls` and the id of the `first`. The commonest lead."""
    return _by_reason(sql, _v.crawl_id == crawl_id, conditions.is_unseen(_v))


def _by_reason(sql: Sql, *chosen: conditions.Condition) -> Sequence[Row]:
    query = select(_v.reason, func.count().label("urls"), func.min(_v.url_id).label("first"))
    query = query.where(*chosen).group_by(_v.reason)
    return sql.rows(query.order_by(func.count().desc(), _v.reason))


def pages_and_their_novelty(sql: Sql, crawl_id: int) -> Sequence[Row]:
    """Each page, with how it was reached, and whether it `is_read`, `repeats` or `waits`."""
    return sql.rows(
        select(url.c.url, *_v["url_id", "level", "via_id", "location_id", "in_sitemap"])
        .add_columns(*_v["repeats", "answer_key"], conditions.is_downloaded(_v).label("is_read"))
        .add_columns((_v.reason == Reason.WAITING).label("waits"), document.c.noindex)
        .join_from(visit, url, url.c.id == _v.url_id)
        .outerjoin(document, document.c.id == _v.document_id)
        .where(_v.crawl_id == crawl_id, levels.is_page(_v.level))
    )


def some_urls(
    sql: Sql, crawl_id: int, outcome: Outcome, most: int, reason: Reason | None = None
) -> list[str]:
    """The first that the crawl met with this outcome."""
    query = select(_v.url_id).where(_v.crawl_id == crawl_id, _v.outcome == outcome)
    query = query.where(_v.reason == reason) if reason else query
    return lookups.urls(sql, sql.values(query.order_by(_v.url_id).limit(most)))


def unverified_as_expected(sql: Sql, crawl_id: int) -> Sequence[Row]:
    """Each `reason` that leaves a crawl conclusive, as `unseen` gives them."""
    is_unverified = _v.outcome == Outcome.UNVERIFIED, levels.is_reached(_v.level)
    return _by_reason(sql, _v.crawl_id == crawl_id, *is_unverified, ~conditions.is_unseen(_v))


def start_pages(sql: Sql, crawl_id: int, starts: Sequence[str]) -> Sequence[Row]:
    """Each start's `url`, with some facts of the page where it lands."""
    facts = document.c["title", "needs_scripts", "rendered", "asks_for_password", "noindex"]
    columns = url.c.url, *facts, *document.c["canonical", "link_count"]
    return sql.rows(lookups.landing_documents(crawl_id, starts, *columns).order_by(url.c.url))


def unrendered_shells(sql: Sql, crawl_id: int) -> int:
    """How many downloaded pages are empty until their scripts run, which they did not."""
    query = select(func.count()).join_from(visit, document, document.c.id == _v.document_id)
    is_unrendered = and_(
        document.c.needs_scripts, ~document.c.rendered, conditions.is_meant_to_be_read(_v)
    )
    return int(
        sql.value(query.where(_v.crawl_id == crawl_id, conditions.is_downloaded(_v), is_unrendered))
    )


def noindex_pages(sql: Sql, crawl_id: int) -> list[str]:
    """Apart from error pages and redirect stubs, which are meant to say so."""
    pages = visit.join(url, url.c.id == _v.url_id).join(document, document.c.id == _v.document_id)
    query = select(url.c.url).select_from(pages).where(_v.crawl_id == crawl_id, document.c.noindex)
    return sql.values(query.where(conditions.is_downloaded(_v), conditions.is_meant_to_be_read(_v)))


def user_query(
    sql: Sql, query: str, params: Mapping[str, Any], crawl_id: int
) -> AbstractContextManager[Rows]:
    """The plain views show that crawl."""
    shown = crawls.shown(sql)
    if shown is None or shown.id != crawl_id:
        for statement in views.shadow_statements(sql.dialect, crawl_id):
            sql.run_raw(statement)
    return sql.untrusted(query, params)


def schema() -> Rows:
    return Rows(
        ("view", "column", "meaning"),
        [
            (view.name, column.name, column.meaning)
            for view in (*views.views(), views.CRAWLS)
            for column in view.columns
        ],
    )
