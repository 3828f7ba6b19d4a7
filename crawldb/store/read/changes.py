"""How URLs differ between two crawls. Each query gives (url, before, after)."""

from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Any

from sqlalchemy import (
    ColumnElement,
    FromClause,
    Table,
    Text,
    and_,
    case,
    cast,
    exists,
    false,
    func,
    literal,
    null,
    or_,
    select,
    true,
)

from crawldb.model import Crawl, Outcome, Rebase, levels, were_served_alike
from crawldb.store.schema import tables
from crawldb.store.schema.conditions import (
    Columns,
    Condition,
    by_url,
    distance,
    has_outcome,
    is_downloaded,
    is_live,
    is_page,
    is_sampled,
    is_trap,
    starts_with,
)
from crawldb.store.schema.expressions import in_list
from crawldb.store.schema.tables import document, rank, url, visit
from crawldb.store.sql import Query, Row, Sql

Ends = tuple[str, str]  # of a link

_GONE = (404, 410)
_new_visit = visit.alias("n")
_new = _new_visit.c
_before, _after = document.alias("od"), document.alias("nd")


class Changes:
    """Each method that gives a query is named for its kind of change."""

    def __init__(self, sql: Sql, old: Crawl, new: Crawl) -> None:
        self._sql, self._old_id, self._new_id = sql, old.id, new.id
        self._nodes = new.totals.downloaded if new.totals else 0
        self._rebase, self._are_alike = Rebase.between(old, new), were_served_alike(old, new)
        self._old_visit = self._as_now(visit)
        self._old = self._old_visit.c
        self._has_samples = old.has_traps or new.has_traps

    def find(self, query: Callable[["Changes"], Query]) -> Iterator[Sequence[Any]]:
        return self._sql.stream(query(self).order_by(by_url(url.c.url))).tuples

    def added(self) -> Query:
        same_url = and_(self._old.crawl_id == self._old_id, self._old.url_id == _new.url_id)
        return (
            select(url.c.url, _answer(self._old), _answer(_new))
            .join_from(_new_visit, url, url.c.id == _new.url_id)
            .outerjoin(self._old_visit, same_url)
            .where(_new.crawl_id == self._new_id, is_live(_new), is_page(_new))
            .where(
                or_(
                    self._old.url_id.is_(None),
                    ~levels.is_page(self._old.level),
                    self._old.status.in_(_GONE),
                )
            )
            .where(_lacks_alias(_new, self._old_id), self._is_not_by_chance(_new))
        )

    def removed(self) -> Query:
        return self._last_seen(_answer(self._old), _answer(_new)).where(_is_gone())

    def orphaned(self) -> Query:
        return self._last_seen(distance(self._old), null()).where(
            ~_is_gone(),
            levels.has_distance(self._old.level),
            ~levels.has_distance(_new.level),
            _new.outcome != Outcome.SKIPPED,
            _lacks_alias(self._old, self._new_id),
        )

    def status(self) -> Query:
        unanswered = [Outcome.QUEUED, Outcome.SKIPPED]
        return self._in_both(_answer(self._old), _answer(_new)).where(
            *(levels.is_reached(side.level) for side in (self._old, _new)),
            *(side.outcome.not_in(unanswered) for side in (self._old, _new)),
            or_(self._old.outcome != _new.outcome, self._old.status.is_distinct_from(_new.status)),
        )

    def title(self) -> Query:
        return self._fact("title")

    def noindex(self) -> Query:
        return self._fact("noindex")

    def canonical(self) -> Query:
        before, after = _before.c.canonical, _after.c.canonical
        return self._edited(before, after).where(self._respelled(before).is_distinct_from(after))

    def content(self) -> Query:
        """The pages whose bytes differ, with both outlines, text digests and lists of link ids."""
        names = ("outline", "text_digest", "link_ids")
        pairs = (side.c[name] for name in names for side in (_before, _after))
        return self._edited(self._old.size, _new.size).add_columns(*pairs)

    def targets(self) -> Query:
        """Of the pages and style sheets whose packed targets differ, in URL order."""
        query = self._with_documents(self._in_both(_before.c.targets, _after.c.targets))
        query = query.where(_before.c.targets != _after.c.targets).order_by(by_url(url.c.url))
        return query if self._are_alike else query.where(self._old.digest != _new.digest)

    def distance(self) -> Query:
        differs = func.coalesce(distance(self._old), -1) != distance(_new)
        pages = self._pages_in_both(distance(self._old), distance(_new))
        return pages.where(differs, self._is_not_by_chance(_new))

    def rank(self) -> Query:
        """A rank has moved notably if by a fifth of itself, and by a tenth of the average."""
        old, new = self._as_now(rank), rank.alias()
        moved = func.abs(new.c.pagerank - old.c.pagerank)
        own = and_(_new.crawl_id == self._new_id, _new.url_id == new.c.url_id)
        return (
            select(url.c.url, old.c.pagerank, new.c.pagerank)
            .join_from(old, new, and_(new.c.crawl_id == self._new_id, new.c.url_id == old.c.url_id))
            .join(url, url.c.id == old.c.url_id)
            .join(_new_visit, own)
            .where(old.c.crawl_id == self._old_id, self._is_not_by_chance(_new))
            .where(moved > old.c.pagerank / 5.0, moved > 0.1 / max(self._nodes, 1))
        )

    def _is_not_by_chance(self, side: Columns) -> Condition:
        return ~is_sampled(side) if self._has_samples else true()

    def _as_now(self, table: Table) -> FromClause:
        """The old crawl's rows, each with the id that its URL has under the new base URL."""
        if not self._rebase.is_needed:
            return table.alias()
        was, now = url.alias(), url.alias()
        ids: list[Any] = [now.c.id, table.c.url_id]
        if self._rebase.changes_hosting:
            ids.insert(0, self._under_another_name(self._respelled(was.c.url)))
        url_id = func.coalesce(*ids).label("url_id")
        return (
            select(url_id, *(column for column in table.c if column.name != "url_id"))
            .join_from(table, was, was.c.id == table.c.url_id)
            .outerjoin(
                now,
                and_(
                    starts_with(was.c.url, self._rebase.old),
                    now.c.url == self._respelled(was.c.url),
                ),
            )
            .where(table.c.crawl_id == self._old_id)
            .where(or_(now.c.id.is_not(None), ~starts_with(was.c.url, self._rebase.new)))
            .cte()
            .prefix_with("MATERIALIZED")
        )

    def _respelled(self, address: ColumnElement[str]) -> ColumnElement[str]:
        old, new, (was, now) = self._rebase
        moved: ColumnElement[str] = literal(new) + func.substr(address, len(old) + 1, type_=Text)
        if was != now:
            stem = func.substr(moved, 1, func.length(moved) - len(was), type_=Text)
            moved = case((stem + was == moved, stem + now), else_=moved)
        is_needed = self._rebase.is_needed
        return case((starts_with(address, old), moved), else_=address) if is_needed else address

    def _under_another_name(self, address: ColumnElement[str]) -> ColumnElement[int]:
        """The id of the new crawl's page, if that has index.html or .html added, or lacks it."""
        named, page = url.alias(), visit.alias()
        stem = func.substr(address, 1, func.length(address) - len(".html"), type_=Text)
        bare = case((stem + ".html" == address, stem))
        return (
            select(func.min(named.c.id))
            .join_from(
                named, page, and_(page.c.crawl_id == self._new_id, page.c.url_id == named.c.id)
            )
            .where(
                named.c.url.in_([address + ".html", address + "index.html", bare]),
                is_downloaded(page.c),
            )
            .correlate_except(named, page)
            .scalar_subquery()
        )

    def _fact(self, name: str) -> Query:
        before, after = _before.c[name], _after.c[name]
        return self._edited(before, after).where(before.is_distinct_from(after))

    def _edited(self, before: Any, after: Any) -> Query:
        """The pages whose bytes, or the headers that bear on them, or whose DOMs differ."""
        pages = self._with_documents(self._pages_in_both(before, after))
        return pages.where(or_(self._old.digest.is_distinct_from(_new.digest), _after.c.rendered))

    def _with_documents(self, query: Query) -> Query:
        return (
            query.join(_before, _before.c.id == self._old.document_id)
            .join(_after, _after.c.id == _new.document_id)
            .where(self._old.document_id != _new.document_id)
        )

    def _in_both(self, before: Any, after: Any) -> Query:
        same_url = and_(_new.crawl_id == self._new_id, _new.url_id == self._old.url_id)
        return (
            select(url.c.url, before, after)
            .join_from(self._old_visit, _new_visit, same_url)
            .join(url, url.c.id == self._old.url_id)
            .where(self._old.crawl_id == self._old_id)
        )

    def _pages_in_both(self, before: Any, after: Any) -> Query:
        return self._in_both(before, after).where(is_live(self._old), is_live(_new), is_page(_new))

    def _last_seen(self, before: Any, after: Any) -> Query:
        """A lost page is checked once, by the next crawl, which may lie between the two."""
        ids = tables.crawl.c.id
        between = self._sql.values(select(ids).where(ids > self._old_id, ids < self._new_id))
        last = select(func.max(visit.c.crawl_id)).where(
            in_list(visit.c.crawl_id, [*between, self._new_id]), visit.c.url_id == self._old.url_id
        )
        in_last = _new.crawl_id == last.correlate(self._old_visit).scalar_subquery()
        return (
            select(url.c.url, before, after)
            .join_from(self._old_visit, url, url.c.id == self._old.url_id)
            .outerjoin(_new_visit, and_(_new.url_id == self._old.url_id, in_last))
            .where(self._old.crawl_id == self._old_id, is_live(self._old), is_page(self._old))
            .where(self._is_not_by_chance(self._old))
        )


def links_of_kinds(sql: Sql, link_ids: Collection[int], kinds: Sequence[str]) -> Sequence[Row]:
    """The id of each, its target, and then its other fields."""
    link = tables.link.c
    query = select(link.id, url.c.url, *link["fragment", "kind", "region", "rel", "text"])
    query = query.join_from(tables.link, url, url.c.id == link.target_id)
    return sql.rows(query.where(in_list(link.id, link_ids), link.kind.in_(kinds)))


def has_verdict(sql: Sql, crawl_id: int, urls: list[str]) -> dict[str, bool]:
    """Of those of some URLs that the crawl met: whether it learned if they work."""
    verdicts = [Outcome.OK, Outcome.BROKEN, Outcome.REDIRECT]
    return _ask(sql, crawl_id, urls, _new.outcome.in_(verdicts))


def was_read(sql: Sql, crawl_id: int, urls: list[str]) -> dict[str, bool]:
    """Of those of some URLs that the crawl met: whether it learned what links they hold."""
    return _ask(sql, crawl_id, urls, visit.c.document_id.is_not(None))


def newly_sampled(sql: Sql, old: Crawl, new: Crawl, links: set[Ends]) -> set[Ends]:
    """Those of some links that only the newer crawl's samples of a trap came to check."""
    if not old.has_traps:
        return set()
    pages, targets = (list({link[end] for link in links}) for end in (0, 1))
    read, sampled = was_read(sql, old.id, pages), _ask(sql, new.id, pages, is_sampled(visit.c))
    cut = _ask(sql, old.id, targets, is_trap(visit.c))
    to_cut = _links_that_were(sql, old.id, {link for link in links if cut.get(link[1])})
    return to_cut | {link for link in links if sampled.get(link[0]) and not read.get(link[0])}


def _links_that_were(sql: Sql, crawl_id: int, links: set[Ends]) -> set[Ends]:
    from crawldb.store.packed import unpack

    pages, targets = (list({link[end] for link in links}) for end in (0, 1))
    named = dict(sql.rows(select(url.c.id, url.c.url).where(in_list(url.c.url, targets))))
    query = (
        select(url.c.url, document.c.targets)
        .join_from(url, visit, and_(visit.c.crawl_id == crawl_id, visit.c.url_id == url.c.id))
        .join(document, document.c.id == visit.c.document_id)
        .where(in_list(url.c.url, pages))
    )
    return links & {
        (page, named[target])
        for page, packed in sql.stream(query).tuples
        for target in named.keys() & abs(unpack([packed])[0]).tolist()
    }


def _ask(sql: Sql, crawl_id: int, urls: list[str], condition: Condition) -> dict[str, bool]:
    """In the condition, `visit` is the URL's own and `_new` is where it lands."""
    query = (
        select(url.c.url, condition)
        .join_from(url, visit, and_(visit.c.crawl_id == crawl_id, visit.c.url_id == url.c.id))
        .join(_new_visit, and_(_new.crawl_id == crawl_id, _new.url_id == visit.c.node_id))
    )
    return dict(sql.rows(query.where(in_list(url.c.url, urls))))


def _answer(side: Columns) -> Any:
    """Its status, unless that is missing, or says that all is well when it is not."""
    status = func.coalesce(cast(side.status, Text), side.reason)
    return case((side.status < 300, func.coalesce(side.reason, status)), else_=status)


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
