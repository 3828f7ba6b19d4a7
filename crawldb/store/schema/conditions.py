"""What the documented words mean for a row of `_visit`. The views and the queries share these.

Each takes the columns of that table, or of an alias of it.
"""

from typing import Any

from sqlalchemy import ColumnElement, and_, case, exists, false, func, literal_column, or_

from crawldb.model import Outcome, Reason, levels
from crawldb.options import FOLDER_URL
from crawldb.store.schema import tables

Columns = Any
Condition = ColumnElement[bool]


def has_outcome(visit: Columns, outcome: Outcome) -> Condition:
    """With the outcome written out, so that the partial index on the queue can be used."""
    condition: Condition = visit.outcome == literal_column(f"'{outcome}'")
    return condition


def is_trap(visit: Columns) -> Condition:
    condition: Condition = visit.reason.startswith(Reason.TRAP)
    return condition


def is_unseen(visit: Columns) -> Condition:
    """It is in scope, and crawldb failed to see it. Neither the user nor the site left it out.

    A 401 is the site's word. A file outside a crawled folder counts only if it is a page.
    """
    is_declared = or_(
        func.coalesce(visit.status, 0) == 401,
        and_(visit.reason == Reason.OUTSIDE_FOLDER, ~levels.is_page(visit.level)),
    )
    is_missed = or_(
        has_outcome(visit, Outcome.OK),  # with a reason, so it is in doubt
        and_(has_outcome(visit, Outcome.UNVERIFIED), ~is_declared),
        visit.reason == Reason.NO_ROBOTS,
        is_trap(visit),
    )
    return and_(
        visit.reason.is_not(None), visit.internal, levels.is_reached(visit.level), is_missed
    )


def has_failed(visit: Columns) -> Condition:
    """It is broken, and not by being gone. So it may have links that the crawl could not read."""
    is_gone = func.coalesce(visit.status, 0).in_([200, 404, 410])  # 200 is a soft 404's
    return and_(has_outcome(visit, Outcome.BROKEN), ~is_gone, visit.origin_id.is_not(None))


def is_sampled(visit: Columns) -> Condition:
    """Neither it nor the page that led to it says anything new. In a trap, chance picks these."""
    referrer = tables.visit.alias()
    has_such_a_referrer = exists().where(
        referrer.c.crawl_id == visit.crawl_id, referrer.c.url_id == visit.via_id, referrer.c.repeats
    )
    return and_(func.coalesce(visit.repeats, false()), has_such_a_referrer)


def is_own_page(visit: Columns) -> Condition:
    """An alias, such as dir/ with the content of dir/index.html, is no page and has no links."""
    return or_(visit.alias_id.is_(None), visit.node_id == visit.url_id)


def is_page(visit: Columns) -> Condition:
    return and_(levels.is_page(visit.level), is_own_page(visit))


def is_live(visit: Columns) -> Condition:
    return and_(has_outcome(visit, Outcome.OK), levels.is_page(visit.level))


def is_orphan(visit: Columns) -> Condition:
    """Only a downloaded page: not a dead URL in a sitemap, nor one that the crawl was kept from."""
    is_unreached = and_(is_page(visit), ~levels.has_distance(visit.level))
    return and_(is_downloaded(visit), is_unreached, is_meant_to_be_read(visit))


def is_meant_to_be_read(visit: Columns) -> Condition:
    """Of a page: it is no error page or redirect stub. Those need no link, and no description."""
    return and_(~levels.is_error_page(visit.level), visit.forward_id.is_(None))


def is_downloaded(visit: Columns) -> Condition:
    return and_(visit.html, visit.document_id.is_not(None), visit.node_id == visit.url_id)


def is_node(visit: Columns) -> Condition:
    return and_(is_downloaded(visit), levels.has_distance(visit.level))


def is_indexable(url: ColumnElement[str], document: Columns) -> Condition:
    """Of a downloaded page: it does not say noindex, and names no other URL as canonical.

    Search engines ignore a canonical that is not http(s). And a folder with no base URL has a
    made-up address, so one that lies elsewhere may well be the page's own.
    """
    named = document.canonical
    is_unknown = and_(starts_with(url, FOLDER_URL), ~starts_with(named, FOLDER_URL))
    spellings = (named, named + "index.html", named + ".html")
    is_own = or_(named.is_(None), url.in_(spellings), named.in_((url + "index.html", url + "l")))
    return and_(~document.noindex, or_(is_own, is_unknown, ~starts_with(named, "http")))


def starts_with(url: ColumnElement[str], prefix: str) -> Condition:
    return func.substr(url, 1, len(prefix)) == prefix


def distance(visit: Columns) -> ColumnElement[Any]:
    return case((levels.has_distance(visit.level), levels.clicks(visit.level)))


def by_url(url: ColumnElement[str]) -> ColumnElement[str]:
    """Sorts what a query found.

    With the bare column, SQLite would visit every row in URL order instead, which on a large site
    is a disk seek for each.
    """
    return url.concat(literal_column("''"))
