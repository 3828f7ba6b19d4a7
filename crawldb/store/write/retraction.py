"""Taking back answers that a site gave while it was turning the crawl away."""

from collections.abc import Collection

from sqlalchemy import delete, select, update

from crawldb.model import Outcome
from crawldb.store.schema import tables
from crawldb.store.schema.expressions import in_list
from crawldb.store.sql import Sql

_visit = tables.visit.c
# How a URL was reached. All else in its row came with its answer.
_REACHED_BY = {"crawl_id", "url_id", "level", "via_id", "internal", "origin_id", "in_sitemap"}
_UNANSWERED = dict.fromkeys(set(_visit.keys()) - _REACHED_BY) | {
    "outcome": Outcome.QUEUED.value,
    "node_id": _visit.url_id,
    "html": False,
}


def retract(sql: Sql, crawl_id: int, url_ids: Collection[int]) -> bool:
    """Queue these URLs again, and forget the URLs that were reached through them.

    Returns whether any were forgotten. Other pages may link to those, and must offer them anew.
    """
    in_crawl = _visit.crawl_id == crawl_id
    requeued, forgotten = set(url_ids), set[int]()
    fresh = requeued.copy()
    while fresh:
        affected = select(_visit.url_id).where(in_crawl)
        reached = affected.where(in_list(_visit.via_id, fresh))
        # A redirect or an alias stores where it lands, so it cannot outlast the answer there.
        landing = affected.where(
            in_list(_visit.location_id, fresh) | in_list(_visit.alias_id, fresh)
        )
        below = set(sql.values(reached)) - forgotten
        beside = set(sql.values(landing)) - requeued - forgotten
        forgotten |= below
        requeued |= beside
        fresh = below | beside
    rows = update(tables.visit).where(in_crawl, in_list(_visit.url_id, requeued))
    sql.run(rows.values(_UNANSWERED))
    sql.run(delete(tables.visit).where(in_crawl, in_list(_visit.url_id, forgotten)))
    return bool(forgotten)
