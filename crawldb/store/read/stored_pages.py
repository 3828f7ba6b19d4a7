"""Pages that a crawl has stored, for probes to ask for again and to compare with."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import func, select

from crawldb.model import levels
from crawldb.store.read import lookups
from crawldb.store.schema.conditions import is_downloaded
from crawldb.store.schema.expressions import in_list
from crawldb.store.schema.tables import url, visit
from crawldb.store.sql import Sql


class StoredPage(NamedTuple):
    url: str
    title: str | None
    links: int
    size: int


class StoredPages:
    def __init__(self, sql: Sql, crawl_id: int | None) -> None:
        """With no crawl, there are none."""
        self._sql, self._crawl_id = sql, crawl_id or 0

    def among(self, urls: Sequence[str]) -> list[StoredPage]:
        """Those of some URLs that are pages, in the order given."""
        found = {
            row.url: StoredPage(row.url, row.title, row.link_count, row.size)
            for row in lookups.by_url(self._sql, [self._crawl_id], urls)
            if row.document_id and levels.is_page(row.level)
        }
        return [found[address] for address in dict.fromkeys(urls) if address in found]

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
