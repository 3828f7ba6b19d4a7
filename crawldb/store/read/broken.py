"""A crawl's broken links, as a fix list and for comparing with another crawl's."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from sqlalchemy import ColumnElement, Double, and_, case, func, literal, select

from crawldb.model import Reason, Rows
from crawldb.store.schema import views
from crawldb.store.schema.tables import rank, url
from crawldb.store.sql import Row, Sql

Key = tuple[str, str, str]

_SHOWN = ("source", "target", "fragment", "text", "line", "status", "reason", "kind", "internal")


@dataclass(frozen=True)
class BrokenFilter:
    status: Sequence[int] = ()
    kind: Sequence[str] = ()
    internal: bool | None = None


def fix_list(sql: Sql, crawl_id: int, only: BrokenFilter) -> Rows:
    """Grouped by cause, worst first: by the summed PageRank of the pages that hold the link."""
    view = views.of_all_crawls("broken_links")
    chosen = select(view, _cause()).where(view.c.crawl_id == crawl_id)
    if only.status:
        chosen = chosen.where(view.c.status.in_(only.status))
    if only.kind:
        chosen = chosen.where(view.c.kind.in_(only.kind))
    if only.internal is not None:
        chosen = chosen.where(view.c.internal == only.internal)
    places = chosen.cte("places").prefix_with("MATERIALIZED")

    holders = select(*places.c["source", "target", "cause"]).distinct().subquery()
    summed = func.coalesce(func.sum(rank.c.pagerank), 0)
    causes = (
        select(
            holders.c.target, holders.c.cause, func.count().label("pages"), summed.label("weight")
        )
        .join_from(holders, url, url.c.url == holders.c.source)
        .outerjoin(rank, and_(rank.c.crawl_id == crawl_id, rank.c.url_id == url.c.id))
        .group_by(holders.c.target, holders.c.cause)
        .cte("causes")
        .prefix_with("MATERIALIZED")
    )
    # Rounded, so that sums taken in another order still tie.
    weight = (func.round(causes.c.weight * 1e9, type_=Double) / 1e9).label("weight")
    same_cause = and_(causes.c.target == places.c.target, causes.c.cause == places.c.cause)
    return sql.stream(
        select(*places.c[_SHOWN], places.c.template, weight, places.c.region)
        .join_from(places, causes, same_cause)
        .order_by(weight.desc(), causes.c.pages.desc(), *places.c["target", "cause", "source"])
        .order_by(places.c.line.nulls_last(), places.c.text)
    )


def by_key(sql: Sql, crawl_id: int, respell: Callable[[str], str]) -> dict[Key, Row]:
    """The `source` and `reason` of each broken link, by its source, target and missing fragment.

    dir/index.html is dir/ in a key, so that an alias coming into view changes none.
    """
    view = views.of_all_crawls("broken_links").c
    # Not DISTINCT, for which SQLite would walk every link in the order of its source.
    query = select(view.source, view.target, _cause(), view.reason).where(view.crawl_id == crawl_id)
    return {
        (re.sub(r"/index\.html$", "/", respell(row.source)), respell(row.target), row.cause): row
        for row in sql.each(query)
    }


def _cause() -> ColumnElement[str]:
    """Links with one cause are one fix: a dead URL whatever its fragment, or one missing id."""
    view = views.of_all_crawls("broken_links").c
    is_fragment = view.reason == Reason.MISSING_FRAGMENT
    return case((is_fragment, literal("#") + view.fragment), else_="").label("cause")
