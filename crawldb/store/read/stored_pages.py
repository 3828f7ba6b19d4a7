"""Pages that a crawl has stored, for probes to ask for again and to compare with."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlalchemy import func, select

from crawldb.model import Reason
from crawldb.store.read import lookups
from crawldb.store.schema.conditions import is_downloaded, is_live
from crawldb.store.schema.expressions import in_list, join_in_order
from crawldb.store.schema.tables import document, url, visit
from crawldb.store.sql import Row, Sql

_NOTICES = [Reason.MAY_BE_A_NOTICE, Reason.ANSWERS_EVERYTHING]


class StoredPage(NamedTuple):
    url: str
    title: str | None
    key: int | None  # None if an older format stored it
    asks_for_password: bool
    links: int


class StoredPages:
    def __init__(self, sql: Sql, crawl_id: int | None) -> None:
        """With no crawl, there are none."""
        self._sql, self._crawl_id = sql, crawl_id or 0

    def among(self, urls: Sequence[str]) -> list[StoredPage]:
        """Those of some URLs that are pages, in the order given."""
        visits = join_in_order(url, visit, visit.c.url_id == url.c.id)
        rows = self._sql.rows(
            select(url.c.url, document.c.title, visit.c.answer_key, document.c.asks_for_password)
            .add_columns(document.c.link_count)
            .select_from(visits.join(document, document.c.id == visit.c.document_id))
            .where(visit.c.crawl_id == self._crawl_id, in_list(url.c.url, urls))
            .where(is_live(visit.c), visit.c.html, ~func.coalesce(visit.c.reason, "").in_(_NOTICES))
        )
        found = {row.url: StoredPage(*row) for row in rows}
        return [found[address] for address in dict.fromkeys(urls) if address in found]

    def answers(self, url_ids: Collection[int]) -> Sequence[Row]:
        """The `url_id`, `url`, `level` and `answer_key` of those that have been answered."""
        return self._sql.rows(
            select(visit.c.url_id, url.c.url, visit.c.level, visit.c.answer_key)
            .join_from(visit, url, url.c.id == visit.c.url_id)
            .where(visit.c.crawl_id == self._crawl_id, in_list(visit.c.url_id, url_ids))
            .where(visit.c.answer_key.is_not(None))
        )

    def referrers(self, url_ids: Sequence[int]) -> list[str]:
        """The URLs through which these were reached."""
        return self._sql.values(
            select(url.c.url)
            .join_from(visit, url, url.c.id == visit.c.via_id)
            .where(visit.c.crawl_id == self._crawl_id, in_list(visit.c.url_id, url_ids))
        )

    def sample(self) -> list[str]:
        """Each origin's first and last page. This reads the whole crawl."""
        ends = self._sql.rows(
            select(func.min(visit.c.url_id), func.max(visit.c.url_id))
            .where(visit.c.crawl_id == self._crawl_id, is_downloaded(visit.c))
            .group_by(visit.c.origin_id)
        )
        return lookups.urls(self._sql, dict.fromkeys(url_id for row in ends for url_id in row))
