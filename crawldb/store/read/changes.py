"""How URLs differ between two crawls. Each query gives (url, before, after)."""

from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Any

from sqlalchemy import Select, Text, and_, cast, exists, false, func, null, or_, select

from crawldb.model import Outcome, levels
from crawldb.store.schema import tables
from crawldb.store.schema.conditions import (
    Columns,
    Condition,
    by_url,
    distance,
    has_outcome,
    is_live,
    is_page,
)
from crawldb.store.schema.expressions import in_list
from crawldb.store.schema.tables import document, rank, url, visit
from crawldb.store.sql import Sql

Query = Select[*tuple[Any, ...]]

_GONE = (404, 410)
_old_visit, _new_visit = visit.alias("o"), visit.alias("n")
_old, _new = _old_visit.c, _new_visit.c
_before, _after = document.alias("od"), document.alias("nd")


class Changes:
    """Each method that gives a query is named for its kind of change."""

    def __init__(self, sql: Sql, old: int, new: int, nodes: int) -> None:
        self._sql, self._old_id, self._new_id, self._nodes = sql, old, new, nodes

    def find(self, query: Callable[["Changes"], Query]) -> Iterator[Sequence[Any]]:
        return self._sql.stream(query(self).order_by(by_url(url.c.url))).tuples

    def count_without_noindex(self) -> int:
        """Of the pages in both crawls, as the older one found them."""
        pages = self._pages_in_both(null(), null()).join(_before, _before.c.id == _old.document_id)
        open_pages = pages.where(_old.html, ~_before.c.noindex)
        return int(self._sql.value(open_pages.with_only_columns(func.count())))

    def added(self) -> Query:
        same_url = and_(_old.crawl_id == self._old_id, _old.url_id == _new.url_id)
        return (
            select(url.c.url, _answer(_old), _answer(_new))
            .join_from(_new_visit, url, url.c.id == _new.url_id)
            .outerjoin(_old_visit, same_url)
            .where(_new.crawl_id == self._new_id, is_live(_new), is_page(_new))
            .where(or_(_old.url_id.is_(None), ~levels.is_page(_old.level), _old.status.in_(_GONE)))
            .where(_lacks_alias(_new, self._old_id))
        )

    def removed(self) -> Query:
        return self._last_seen(_answer(_old), _answer(_new)).where(_is_gone())

    def orphaned(self) -> Query:
        return self._last_seen(distance(_old), null()).where(
            ~_is_gone(),
            levels.has_distance(_old.level),
            ~levels.has_distance(_new.level),
            _new.outcome != Outcome.SKIPPED,
            _lacks_alias(_old, self._new_id),
        )

    def status(self) -> Query:
        unanswered = [Outcome.QUEUED, Outcome.SKIPPED]
        return self._in_both(_answer(_old), _answer(_new)).where(
            *(levels.is_reached(side.level) for side in (_old, _new)),
            *(side.outcome.not_in(unanswered) for side in (_old, _new)),
            or_(_old.outcome != _new.outcome, _old.status.is_distinct_from(_new.status)),
        )

    def title(self) -> Query:
        return self._fact("title")

    def noindex(self) -> Query:
        return self._fact("noindex")

    def canonical(self) -> Query:
        return self._fact("canonical")

    def content(self) -> Query:
        """The pages whose bytes differ, with both outlines, text digests and lists of link ids."""
        names = ("outline", "text_digest", "link_ids")
        pairs = (side.c[name] for name in names for side in (_before, _after))
        return (
            self._documents_in_both(_old.size, _new.size)
            .add_columns(*pairs)
            .where(_old.digest.is_distinct_from(_new.digest))
        )

    def distance(self) -> Query:
        differs = func.coalesce(distance(_old), -1) != distance(_new)
        return self._pages_in_both(distance(_old), distance(_new)).where(differs)

    def rank(self) -> Query:
        """A rank has moved notably if by a fifth of itself, and by a tenth of the average."""
        old, new = rank.alias(), rank.alias()
        moved = func.abs(new.c.pagerank - old.c.pagerank)
        return (
            select(url.c.url, old.c.pagerank, new.c.pagerank)
            .join_from(old, new, and_(new.c.crawl_id == self._new_id, new.c.url_id == old.c.url_id))
            .join(url, url.c.id == old.c.url_id)
            .where(old.c.crawl_id == self._old_id)
            .where(moved > old.c.pagerank / 5.0, moved > 0.1 / max(self._nodes, 1))
        )

    def _fact(self, name: str) -> Query:
        before, after = _before.c[name], _after.c[name]
        return self._documents_in_both(before, after).where(before.is_distinct_from(after))

    def _documents_in_both(self, before: Any, after: Any) -> Query:
        return (
            self._pages_in_both(before, after)
            .join(_before, _before.c.id == _old.document_id)
            .join(_after, _after.c.id == _new.document_id)
            .where(_old.document_id != _new.document_id)
        )

    def _in_both(self, before: Any, after: Any) -> Query:
        same_url = and_(_new.crawl_id == self._new_id, _new.url_id == _old.url_id)
        return (
            select(url.c.url, before, after)
            .join_from(_old_visit, _new_visit, same_url)
            .join(url, url.c.id == _old.url_id)
            .where(_old.crawl_id == self._old_id)
        )

    def _pages_in_both(self, before: Any, after: Any) -> Query:
        return self._in_both(before, after).where(is_live(_old), is_live(_new), is_page(_new))

    def _last_seen(self, before: Any, after: Any) -> Query:
        """A lost page is checked once, by the next crawl, which may lie between the two."""
        ids = tables.crawl.c.id
        between = self._sql.values(select(ids).where(ids > self._old_id, ids < self._new_id))
        last = select(func.max(visit.c.crawl_id)).where(
            in_list(visit.c.crawl_id, [*between, self._new_id]), visit.c.url_id == _old.url_id
        )
        in_last = _new.crawl_id == last.correlate(_old_visit).scalar_subquery()
        return (
            select(url.c.url, before, after)
            .join_from(_old_visit, url, url.c.id == _old.url_id)
            .outerjoin(_new_visit, and_(_new.url_id == _old.url_id, in_last))
            .where(_old.crawl_id == self._old_id, is_live(_old), is_page(_old))
        )


def links_of_kinds(sql: Sql, link_ids: Collection[int], kinds: Sequence[str]) -> set[int]:
    link = tables.link.c
    return set(sql.values(select(link.id).where(in_list(link.id, link_ids), link.kind.in_(kinds))))


def has_verdict(sql: Sql, crawl_id: int, urls: list[str]) -> dict[str, bool]:
    """Of those of some URLs that the crawl met: whether it learned if they work."""
    verdicts = [Outcome.OK, Outcome.BROKEN, Outcome.REDIRECT]
    return _ask(sql, crawl_id, urls, _new.outcome.in_(verdicts))


def read_or_gone(sql: Sql, crawl_id: int, urls: list[str]) -> dict[str, bool]:
    """Of those of some URLs that the crawl met: whether it learned what links they hold."""
    gone = or_(visit.c.outcome == Outcome.REDIRECT, func.coalesce(visit.c.status, 0).in_(_GONE))
    return _ask(sql, crawl_id, urls, or_(visit.c.document_id.is_not(None), gone))


def _ask(sql: Sql, crawl_id: int, urls: list[str], condition: Condition) -> dict[str, bool]:
    """In the condition, `visit` is the URL's own and `_new` is where it lands."""
    query = (
        select(url.c.url, condition)
        .join_from(url, visit, and_(visit.c.crawl_id == crawl_id, visit.c.url_id == url.c.id))
        .join(_new_visit, and_(_new.crawl_id == crawl_id, _new.url_id == visit.c.node_id))
    )
    return dict(sql.rows(query.where(in_list(url.c.url, urls))))


def _answer(side: Columns) -> Any:
    return func.coalesce(cast(side.status, Text), side.reason)


def _is_gone() -> Condition:
    failed = and_(~levels.is_page(_new.level), _new.outcome.in_([Outcome.BROKEN, Outcome.REDIRECT]))
    return func.coalesce(or_(_new.url_id.is_(None), _new.status.in_(_GONE), failed), false())


def _lacks_alias(side: Columns, crawl_id: int) -> Condition:
    """A page has neither come nor gone if the other crawl has it under its alias."""
    return ~exists().where(
        visit.c.crawl_id == crawl_id,
        visit.c.url_id == side.alias_id,
        has_outcome(visit.c, Outcome.OK),
        levels.has_distance(visit.c.level),
    )
