"""The database is the queue. These are the questions that a crawl asks of it."""

import json
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import cache
from typing import Any

from sqlalchemy import Select, and_, bindparam, case, exists, func, or_, select

from crawldb.model import Crawl, Outcome, Reason, levels
from crawldb.model.frontier import NamedUrl, QueuedLink, QueueEntry, StartEnd, UnclickedPage
from crawldb.model.levels import QueueRange
from crawldb.store.schema.conditions import (
    Condition,
    has_outcome,
    is_downloaded,
    is_trap,
    is_unseen,
)
from crawldb.store.schema.expressions import in_list
from crawldb.store.schema.tables import document, link, reference, url, visit
from crawldb.store.sql import Sql
from crawldb.web import media

_v = visit.c
_VISITS = visit.join(url, url.c.id == _v.url_id)
_NAMED: Select[Any] = select(_v.url_id, url.c.url).select_from(_VISITS)
_IS_QUEUED = has_outcome(_v, Outcome.QUEUED)


class Frontier:
    def __init__(self, sql: Sql, crawl: Crawl) -> None:
        self._sql, self._id, self._base = sql, crawl.id, crawl.state.base or 0
        self._in_crawl = _v.crawl_id == crawl.id
        self.is_deepest_first = crawl.settings.order == "depth"

    def take(
        self, origin_id: int, within: QueueRange, held: Collection[int], most: int
    ) -> list[QueueEntry]:
        """An origin's next URLs that are not `held`, with their previous answers."""
        rows = self._sql.rows(
            _next_urls(self.is_deepest_first, bool(within.last_url)),
            crawl=self._id,
            base=self._base,
            origin=origin_id,
            held=list(held),
            most=most,
            **within._asdict(),
        )
        return list(map(QueueEntry._make, rows))

    def origins(self, within: QueueRange) -> Iterator[tuple[str, int]]:
        """Each origin that has work within the range, and its id."""
        following = (
            self._select(_v.origin_id)
            .where(_IS_QUEUED, _v.origin_id > bindparam("after"), _is_within(bool(within.last_url)))
            .order_by(_v.origin_id)
            .limit(1)
        )
        origin_id = 0
        while origin_id := self._sql.value(following, after=origin_id, **within._asdict()):
            yield self._sql.value(select(url.c.url).where(url.c.id == origin_id)), origin_id

    def next_round(self, most: int, highest: int) -> QueueRange | None:
        """A range of at most so many pages: the nearest, or the one deepest, in URL order."""
        extreme = func.max if self.is_deepest_first else func.min
        level = self._sql.value(
            select(extreme(_v.level)).where(
                self._in_crawl, _IS_QUEUED, levels.is_page(_v.level), _v.level <= highest
            )
        )
        if level is None:
            return None
        at_level = self._select(url.c.url).where(_IS_QUEUED, _v.level == level).order_by(url.c.url)
        skipped = 0 if self.is_deepest_first else min(most, 2**31) - 1
        return QueueRange(level, level, self._sql.value(at_level.limit(1).offset(skipped)))

    def origins_among(self, origins: Sequence[str]) -> list[str]:
        """Those on which the crawl has met a URL that is outside its scope."""
        known = dict(self._sql.rows(select(url).where(in_list(url.c.url, origins))))
        met = select(_v.origin_id).where(self._in_crawl, in_list(_v.origin_id, known), ~_v.internal)
        return [known[origin_id] for origin_id in self._sql.values(met.distinct())] if known else []

    def waiting(self) -> list[NamedUrl]:
        """The URLs that the trap rule has held back."""
        return self._named(_NAMED.where(_v.reason == Reason.WAITING))

    def waiting_on_new_pages(self) -> list[int]:
        """Those of them that a page which says something new has a click to."""
        page, to = visit.alias(), reference.c
        is_on_a_new_page = exists().where(
            *(to.target_id == _v.url_id, to.is_click, page.c.document_id == to.document_id),
            *(page.c.crawl_id == _v.crawl_id, ~page.c.repeats),
        )
        query = select(_v.url_id).where(self._in_crawl, _v.reason == Reason.WAITING)
        return self._sql.values(query.where(is_on_a_new_page))

    def new_pages(self) -> int:
        query = select(func.count()).where(self._in_crawl, is_downloaded(_v), ~_v.repeats)
        return int(self._sql.value(query))

    def unseen(self) -> list[int]:
        """Those that can be asked for again, apart from the ones that wait their turn."""
        query = select(_v.url_id).where(self._in_crawl, is_unseen(_v), _v.origin_id.is_not(None))
        return self._sql.values(query.where(_v.reason != Reason.WAITING))

    def queued_in_url_order(self, level: int, most: int) -> list[NamedUrl]:
        query = _NAMED.where(_IS_QUEUED, _v.level == level)
        return self._named(query.order_by(url.c.url).limit(most))

    def unclicked_pages(self) -> list[UnclickedPage]:
        """A version for print is no such page."""
        node, via = visit.alias(), visit.alias()
        rel = " " + link.c.rel + " "
        is_in_a_series = exists().where(
            link.c.target_id == _v.url_id,
            link.c.kind == "link",
            or_(*(rel.contains(f" {name} ") for name in ("next", "prev", "previous"))),
        )
        candidates = self._sql.each(
            self._select(_v.url_id, url.c.url, _v.via_id, via.c.repeats, document.c.alternates)
            .add_columns(is_in_a_series.label("is_in_a_series"))
            .join(via, and_(via.c.crawl_id == _v.crawl_id, via.c.url_id == _v.via_id))
            .join(document, document.c.id == via.c.document_id)
            .join(node, and_(node.c.crawl_id == _v.crawl_id, node.c.url_id == _v.node_id))
            .where(~levels.is_page(_v.level), levels.is_reached(_v.level), _v.internal)
            .where(node.c.html, node.c.internal, has_outcome(node.c, Outcome.OK))
            .where(node.c.content_type.in_([media.HTML, media.XHTML]))
        )
        return [
            UnclickedPage(row.url_id, row.via_id, row.repeats)
            for row in candidates
            if row.is_in_a_series or json.dumps(row.url) in (row.alternates or "")
        ]

    def with_fragments(self, url_ids: Sequence[int]) -> set[int]:
        """Those of some URLs that a link names with a fragment."""
        query = select(link.c.target_id).where(in_list(link.c.target_id, url_ids))
        return set(self._sql.values(query.where(link.c.anchor.is_not(None))))

    def external_pages_with_fragments(self) -> list[NamedUrl]:
        """Those whose ids are needed, and have not been read."""
        named = visit.alias()
        has_fragment = exists().where(
            *(named.c.crawl_id == _v.crawl_id, named.c.node_id == _v.url_id),
            *(link.c.target_id == named.c.url_id, link.c.anchor.is_not(None)),
        )
        is_unread = and_(_v.html, _v.document_id.is_(None), has_outcome(_v, Outcome.OK))
        query = _NAMED.where(~_v.internal, is_unread, has_fragment)
        return self._named(query.where(_v.content_type.in_([media.HTML, media.XHTML])))

    def downloaded(self) -> int:
        return int(self._sql.value(select(func.count()).where(self._in_crawl, is_downloaded(_v))))

    def lone_start(self) -> list[int]:
        """The id of a start that leads to nothing but soft 404s, unless it is an app or a login."""
        is_exempt = or_(*document.c["needs_scripts", "rendered", "asks_for_password"])
        pages = self._sql.rows(
            select(_v.url_id, _v.html, is_exempt)
            .outerjoin_from(visit, document, document.c.id == _v.document_id)
            .where(self._in_crawl, levels.has_distance(_v.level), _v.location_id.is_(None))
            .where(_v.reason.is_distinct_from(Reason.SOFT_404.value))
            .limit(2)
        )
        return [url_id for url_id, html, exempt in pages if len(pages) == 1 and html and not exempt]

    def outcomes(self) -> Counter[str]:
        query = select(_v.outcome, func.count()).where(self._in_crawl).group_by(_v.outcome)
        return Counter(dict(self._sql.rows(query)))

    def answered(self) -> list[int]:
        return self._sql.values(select(_v.url_id).where(self._in_crawl, _v.status.is_not(None)))

    def was_cut_short(self) -> bool:
        """Whether a limit kept some page unread, so that an unreached one may be no orphan."""
        return self._has(levels.is_page(_v.level), _IS_QUEUED | (_v.reason == Reason.TOO_DEEP))

    def has_traps(self) -> bool:
        return self._has(is_trap(_v))

    def any_vanished(self, url_ids: Collection[int]) -> bool:
        return self._has(in_list(_v.url_id, url_ids), ~levels.is_reached(_v.level))

    def assets_among_unread_pages(self) -> list[NamedUrl]:
        """Such as an image that is shown, and linked too, on a page at the edge of a limit."""
        is_loaded = link.c.kind.in_(["img", "script", "media", "css"])
        return self._named(
            _NAMED.where(
                levels.is_page(_v.level),
                _v.outcome.in_([Outcome.QUEUED, Outcome.SKIPPED]),
                exists().where(link.c.target_id == _v.url_id, is_loaded),
            )
        )

    def links_to_queued_urls(self) -> Iterator[QueuedLink]:
        """In the order of the URLs' ids."""
        rows = self._sql.each(
            self._select(_v.url_id, url.c.url, _v.level, link.c.text, link.c.rel)
            .join(link, link.c.target_id == _v.url_id)
            .where(_IS_QUEUED, _v.internal, ~levels.is_start(_v.level), link.c.kind == "a")
            .order_by(_v.url_id)
        )
        return map(QueuedLink._make, rows)

    def starts(self) -> dict[str, StartEnd]:
        """Each URL at distance 0."""
        end, final = visit.alias(), url.alias()
        rows = self._sql.rows(
            self._select(url.c.url, _v.url_id, final.c.url.label("final_url"))
            .add_columns(*end.c["outcome", "status", "reason", "internal"])
            .join(end, and_(end.c.crawl_id == _v.crawl_id, end.c.url_id == _v.node_id))
            .join(final, final.c.id == end.c.url_id)
            .where(levels.is_start(_v.level))
        )
        return {row.url: StartEnd._make(row) for row in rows}

    def _named(self, query: Select[Any]) -> list[NamedUrl]:
        return list(map(NamedUrl._make, self._sql.each(query.where(self._in_crawl))))

    def _select(self, *columns: Any) -> Select[Any]:
        return select(*columns).select_from(_VISITS).where(self._in_crawl)

    def _has(self, *conditions: Condition) -> bool:
        return bool(self._sql.value(select(exists().where(self._in_crawl, *conditions))))


@cache
def _next_urls(deepest_first: bool, has_last_url: bool) -> Select[Any]:
    before, via = visit.alias("before"), visit.alias("via")
    # What scripts make of a page can change though the page has not, so its copy is never current.
    is_scripted = or_(document.c.needs_scripts, document.c.rendered)
    version = select(case((is_scripted, 0), else_=document.c.version)).where(
        document.c.id == before.c.document_id
    )
    # An answer that was in doubt is not worth keeping.
    is_doubted = and_(has_outcome(before.c, Outcome.OK), before.c.reason.is_not(None))
    outcome = case((is_doubted, None), else_=before.c.outcome).label("outcome")
    stored = outcome, *before.c["content_type", "response_id"]
    copy = before.c["etag", "modified", "digest", "page_headers"]
    order = [_v.level.desc(), _v.url_id.desc()] if deepest_first else [_v.level, _v.url_id]
    return (
        select(_v.url_id, url.c.url, _v.level, _v.internal, _v.in_sitemap)
        .add_columns(via.c.repeats.label("referrer_repeats"), before.c.repeats.label("repeated"))
        .add_columns(*stored, *copy, version.label("version"))
        .select_from(_VISITS)
        .outerjoin(via, and_(via.c.crawl_id == _v.crawl_id, via.c.url_id == _v.via_id))
        .outerjoin(
            before, and_(before.c.crawl_id == bindparam("base"), before.c.url_id == _v.url_id)
        )
        .where(_v.crawl_id == bindparam("crawl"), _IS_QUEUED, _v.origin_id == bindparam("origin"))
        .where(_is_within(has_last_url), ~in_list(_v.url_id, "held"))
        .order_by(*order)
        .limit(bindparam("most"))
    )


def _is_within(has_last_url: bool) -> Condition:
    """With the fields of a `QueueRange` as its parameters."""
    in_levels = _v.level.between(bindparam("low"), bindparam("high"))
    return and_(in_levels, url.c.url <= bindparam("last_url")) if has_last_url else in_levels
