"""Distance by relaxation: each URL keeps the lowest level offered, and passes any drop on.

Levels therefore end up exact, whatever order the answers came in.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from sqlalchemy import and_, bindparam, select

from crawldb.model import Admission, Crawl, Outcome, levels
from crawldb.store.packed import Ids, unpack
from crawldb.store.schema import tables
from crawldb.store.schema.expressions import in_list
from crawldb.store.sql import Row, Sql
from crawldb.store.write.documents import Documents
from crawldb.store.write.interning import UrlIds
from crawldb.web import media

Admit = Callable[[str, int], Admission]

_CACHED_IDS = 8_000_000  # 4 bytes each, and only once they are used
_AT_ONCE = 5000
_NEW_VISIT = (
    "crawl_id url_id level via_id internal origin_id outcome reason node_id html in_sitemap"
)
_READMITTED = ("level", "via_id", "internal", "origin_id", "outcome", "reason")


_visit, _url = tables.visit.c, tables.url.c
_OFFERED = (
    select(_url.id.label("url_id"), _url.url, *_visit["level", "outcome", "reason", "html"])
    .add_columns(_visit.content_type)
    .add_columns(*_visit["document_id", "location_id", "alias_id"])
    .outerjoin_from(
        tables.url,
        tables.visit,
        and_(_visit.crawl_id == bindparam("crawl"), _visit.url_id == _url.id),
    )
    .where(in_list(_url.id, "ids"))
)


class Referrer(NamedTuple):
    """An answered URL, which has offers to make."""

    url_id: int
    level: int
    document_id: int | None = None
    location_id: int | None = None
    alias_id: int | None = None


class Distances:
    def __init__(
        self, sql: Sql, crawl: Crawl, admit: Admit, urls: UrlIds, documents: Documents
    ) -> None:
        self._sql, self._crawl_id, self._admit = sql, crawl.id, admit
        self._follows_actions = crawl.settings.follow_actions
        self._urls, self._documents = urls, documents
        self._best = np.zeros(_CACHED_IDS + 1, np.int32)  # UNSEEN less the lowest offer so far
        self.tally: Counter[str] = Counter()  # the change in URLs of each outcome
        self.woken: dict[str, int] = {}  # the origins, with their ids, that were given work
        self.adders: set[int] = set()  # the URLs whose links have added a page to the queue

    def offer(self, url_ids: Sequence[int], level: int, vias: Sequence[int] = ()) -> None:
        ids = np.array(url_ids, np.int64)
        by = np.array(vias, np.int64) if vias else np.zeros_like(ids)
        self.spread(self._take(ids, np.full_like(ids, level), by))

    def spread(self, referrers: list[Referrer]) -> None:
        while referrers:
            now, referrers = referrers[:_AT_ONCE], referrers[_AT_ONCE:]
            referrers += self._take(*self._offers(now))

    def spread_again(self) -> None:
        """Have every answered URL make its offers anew."""
        self._best[:] = 0
        query = (
            select(*_visit[Referrer._fields])
            .where(_visit.crawl_id == self._crawl_id, _visit.url_id > bindparam("after"))
            .where(_visit.outcome.in_([Outcome.OK, Outcome.REDIRECT, Outcome.UNVERIFIED]))
            .order_by(_visit.url_id)
            .limit(_AT_ONCE)
        )
        after = 0
        while rows := self._sql.rows(query, after=after):
            self.spread([Referrer(*row) for row in rows])
            after = rows[-1].url_id

    def readmit(self, rows: Sequence[Row]) -> None:
        """Judge unanswered URLs again, after the scope or the limits have changed."""
        self._write([(row, row.via_id, self._admit(row.url, row.level)) for row in rows])

    def _offers(self, referrers: list[Referrer]) -> tuple[Ids, Ids, Ids]:
        """URL ids, the level offered to each, and by whom."""
        pages = [one for one in referrers if one.document_id]
        packed = self._documents.targets([page.document_id or 0 for page in pages])
        targets, owners = unpack([of_page.every for of_page in packed])
        by_page = np.array(
            [(levels.after_asset(p.level), levels.after_click(p.level), p.url_id) for p in pages],
            np.int64,
        ).reshape(-1, 3)
        others = np.array(
            [
                (s.location_id, levels.after_redirect(s.level), s.url_id)
                for s in referrers
                if s.location_id and levels.is_reached(s.level)
            ]
            + [(s.alias_id, s.level, s.url_id) for s in referrers if s.alias_id],
            np.int64,
        ).reshape(-1, 3)
        offered = by_page[owners, (targets > 0).astype(np.int64)]
        acting, actors = unpack([of_page.actions or b"" for of_page in packed])
        if len(acting) and not self._follows_actions:
            acts = np.isin(owners << 32 | np.maximum(targets, 0), actors << 32 | acting)
            offered[acts] = levels.ACTION
        return (
            np.concatenate([np.abs(targets), others[:, 0]]),
            np.concatenate([offered, others[:, 1]]),
            np.concatenate([by_page[owners, 2], others[:, 2]]),
        )

    def _take(self, ids: Ids, offered: Ids, vias: Ids) -> list[Referrer]:
        """Take the offers that lower a level, and return the URLs that must pass that on."""
        # Ids past the cache share its last slot, which stays empty.
        better = np.flatnonzero(levels.UNSEEN - offered > self._best[np.minimum(ids, _CACHED_IDS)])
        if not len(better):
            return []
        better = better[np.lexsort((offered[better], ids[better]))]
        better = better[np.diff(ids[better], prepend=0) != 0]
        ids, offered, vias = ids[better], offered[better], vias[better]
        self._best[np.minimum(ids, _CACHED_IDS)] = levels.UNSEEN - offered
        self._best[_CACHED_IDS] = 0

        offers = dict(
            zip(ids.tolist(), zip(offered.tolist(), vias.tolist(), strict=True), strict=True)
        )
        rows = self._sql.rows(_OFFERED, crawl=self._crawl_id, ids=list(offers))
        changes, referrers = [], []
        for row in rows:
            url_id, url, old_level, outcome, *_ = row
            level, via = offers[url_id]
            if old_level is not None and old_level <= level:
                continue
            admission = self._admit(url, level)
            if old_level is not None and old_level <= admission.level:
                continue
            if outcome is not None and not _must_be_admitted(row, admission):
                admission = admission._replace(outcome=outcome, reason=row.reason)
                referrers.append(Referrer(url_id, admission.level, *row[-3:]))
            changes.append((row, via or None, admission))
        self._write(changes)
        return referrers

    def _write(self, changes: list[tuple[Row, int | None, Admission]]) -> None:
        origins = self._urls.ids({admission.origin for _, _, admission in changes} - {""})
        new, changed = [], []
        for row, via, (level, internal, origin, outcome, reason) in changes:
            url_id, _, _, old_outcome, *_ = row
            origin_id = origins[origin] if origin else None
            state = (level, via, internal, origin_id, str(outcome), reason and str(reason))
            if old_outcome is None:
                new.append((self._crawl_id, url_id, *state, url_id, False, False))
            else:
                changed.append((*state, url_id))
                self.tally[old_outcome] -= 1
            self.tally[outcome] += 1
            if origin_id and outcome == Outcome.QUEUED:
                self.woken[origin] = origin_id
                if via and old_outcome is None and levels.is_page(level):
                    self.adders.add(via)
        self._sql.insert(tables.visit, _NEW_VISIT.split(), new)
        self._sql.update(tables.visit, self._crawl_id, _READMITTED, changed)


def _must_be_admitted(row: Row, admission: Admission) -> bool:
    """Whether a URL whose level has dropped is as good as unanswered."""
    if row.outcome in (Outcome.QUEUED, Outcome.SKIPPED) or not levels.is_reached(row.level):
        return True
    is_html = row.html or row.content_type in (media.HTML, media.XHTML)
    unread = row.outcome == Outcome.OK and is_html and not (row.html and row.document_id)
    return bool(unread and levels.is_page(admission.level))  # checked as an asset, now clicked
