"""The answers of earlier crawls, for an offline crawl to use in place of the network."""

from collections.abc import Collection, Iterator, Sequence

from sqlalchemy import and_, func, or_, select

from crawldb.model import Outcome, Reason, levels
from crawldb.store.schema.conditions import is_trap
from crawldb.store.schema.expressions import in_list, join_in_order
from crawldb.store.schema.tables import url, visit
from crawldb.store.sql import Row, Sql

_v = visit.c
_IS_ANSWERED = and_(
    _v.outcome.not_in([Outcome.QUEUED, Outcome.SKIPPED]),
    func.coalesce(_v.reason, "") != Reason.HOST_DOWN,
)
_URLS = select(url.c.url).select_from(join_in_order(visit, url, url.c.id == _v.url_id))


def of_urls(sql: Sql, crawl_ids: Sequence[int], url_ids: Collection[int]) -> Sequence[Row]:
    """Their visits, newest first, each with the `location` that it redirects to. Traps are last."""
    return sql.rows(
        select(visit, url.c.url.label("location"))
        .outerjoin_from(visit, url, url.c.id == _v.location_id)
        .where(in_list(_v.crawl_id, crawl_ids), in_list(_v.url_id, url_ids))
        .where(_IS_ANSWERED | is_trap(_v))
        .order_by(_v.outcome == Outcome.SKIPPED, _v.crawl_id.desc())
    )


def with_parameters(sql: Sql, crawl_ids: Sequence[int]) -> Iterator[Row]:
    """The `url` and `url_id` of each answered one that has any. The best come last."""
    query = _URLS.add_columns(_v.url_id).where(in_list(_v.crawl_id, crawl_ids), _IS_ANSWERED)
    query = query.where(or_(url.c.url.contains("?"), url.c.url.contains(";")))
    return sql.each(query.order_by(_v.outcome == Outcome.OK, _v.crawl_id, url.c.url.desc()))


def in_sitemaps(sql: Sql, crawl_id: int) -> list[str]:
    return sql.values(_URLS.where(_v.crawl_id == crawl_id, _v.in_sitemap))


def lacking_base_path(sql: Sql, crawl_id: int) -> list[str]:
    return sql.values(_URLS.where(_v.crawl_id == crawl_id, _v.reason == Reason.NO_BASE_PATH))


def in_folder(sql: Sql, crawl_id: int) -> list[str]:
    """The URLs of the HTML files that a crawl of a folder found."""
    is_file = or_(
        and_(_v.html, _v.internal, levels.is_reached(_v.level)), _v.level == levels.ORPHAN
    )
    return sql.values(_URLS.where(_v.crawl_id == crawl_id, is_file))
