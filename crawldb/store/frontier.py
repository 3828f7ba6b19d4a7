"""The database is the queue. These are the questions that a crawl asks of it."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from crawldb import levels
from crawldb.model import HOST_DOWN
from crawldb.store import crawls, lookups, views
from crawldb.store.crawls import Crawl
from crawldb.store.sql import Row, Sql

_QUEUED = "v.crawl_id = :c AND v.outcome = 'queued'"
_QUEUED_PAGE = f"{_QUEUED} AND v.level < {levels.ASSET}"
_VISITS = "FROM _visit v JOIN _url x ON x.id = v.url_id"


class Gate(NamedTuple):
    """The part of the queue that may be fetched now."""

    low: int = 0
    high: int = levels.UNSEEN
    last_url: str | None = None

    @property
    def sql(self) -> str:
        return "v.level BETWEEN :low AND :high" + (" AND x.url <= :last_url" * bool(self.last_url))


class StoredPage(NamedTuple):
    url: str
    title: str | None
    digest: int


class Frontier:
    def __init__(self, sql: Sql, crawl: Crawl) -> None:
        self._sql, self._id, self._base = sql, crawl.id, crawl.journal.base
        self._direction = "DESC" if crawl.settings.order == "depth" else "ASC"

    def take(self, origin_id: int, gate: Gate, held: Collection[int], most: int) -> Sequence[Row]:
        """An origin's next URLs that are not `held`, each with what the previous crawl stored."""
        return self._sql.rows(
            f"""SELECT v.url_id, x.url, v.level, v.internal, p.outcome, p.content_type,
            p.etag, p.modified, p.digest, p.page_headers,
            (SELECT version FROM _document WHERE id = p.document_id)
            {_VISITS} LEFT JOIN _visit p ON p.crawl_id = :base AND p.url_id = v.url_id
            WHERE {_QUEUED} AND v.origin_id = :origin AND {gate.sql} AND v.url_id NOT IN :held
            ORDER BY v.level {self._direction}, v.url_id {self._direction} LIMIT :most""",
            c=self._id,
            base=self._base or 0,
            origin=origin_id,
            held=list(held),
            most=most,
            **gate._asdict(),
        )

    def origins(self, gate: Gate) -> Iterator[tuple[str, int]]:
        """Each origin that has work within the gate, and its id."""
        origin_id = 0
        while origin_id := self._sql.value(
            f"""SELECT v.origin_id {_VISITS} WHERE {_QUEUED} AND v.origin_id > :after AND {gate.sql}
            ORDER BY v.origin_id LIMIT 1""",
            c=self._id,
            after=origin_id,
            **gate._asdict(),
        ):
            yield self._sql.value("SELECT url FROM _url WHERE id = :id", id=origin_id), origin_id

    def next_round(self, most: int, highest: int) -> Gate | None:
        """A gate for at most so many pages: the nearest, or the one deepest, in URL order."""
        deepest = self._direction == "DESC"
        level = self._sql.value(
            f"""SELECT {"MAX" if deepest else "MIN"}(v.level) FROM _visit v
            WHERE {_QUEUED_PAGE} AND v.level <= :highest""",
            c=self._id,
            highest=highest,
        )
        if level is None:
            return None
        last_url = self._sql.value(
            f"""SELECT x.url {_VISITS} WHERE {_QUEUED} AND v.level = :level
            ORDER BY x.url LIMIT 1 OFFSET :skipped""",
            c=self._id,
            level=level,
            skipped=0 if deepest else min(most, 2**31) - 1,
        )
        return Gate(level, level, last_url)

    def downloaded(self) -> int:
        query = (
            f"SELECT COUNT(*) FROM _visit v WHERE v.crawl_id = :c AND {views.is_downloaded('v')}"
        )
        return int(self._sql.value(query, c=self._id))

    def outcomes(self) -> Counter[str]:
        query = "SELECT outcome, COUNT(*) FROM _visit WHERE crawl_id = :c GROUP BY outcome"
        return Counter(dict(self._sql.rows(query, c=self._id)))

    def was_cut_short(self) -> bool:
        """Whether a limit kept some page unread, so that an unreached one may be no orphan."""
        query = f"""SELECT 1 FROM _visit v WHERE v.crawl_id = :c AND v.level < {levels.ASSET}
            AND (v.outcome = 'queued' OR v.reason = 'too deep') LIMIT 1"""
        return bool(self._sql.value(query, c=self._id))

    def assets_among_unread_pages(self) -> Sequence[Row]:
        """Such as an image that is shown, and linked too, on a page at the edge of a limit."""
        return self._sql.rows(
            f"""SELECT v.url_id, x.url {_VISITS} WHERE v.crawl_id = :c AND v.level < {levels.ASSET}
            AND v.outcome IN ('queued', 'skipped') AND EXISTS (SELECT 1 FROM _link l
                WHERE l.target_id = v.url_id AND l.kind IN ('img', 'script', 'media', 'css'))""",
            c=self._id,
        )

    def starts(self) -> dict[str, Row]:
        """Each URL at distance 0, and how it ends."""
        rows = self._sql.rows(
            f"""SELECT x.url, v.url_id, f.url AS final_url, n.outcome, n.status, n.reason,
            n.internal
            {_VISITS} JOIN _visit n ON n.crawl_id = v.crawl_id AND n.url_id = v.node_id
            JOIN _url f ON f.id = n.url_id WHERE v.crawl_id = :c AND v.level < {levels.CLICK}""",
            c=self._id,
        )
        return {row.url: row for row in rows}

    def pages(self, urls: list[str], linking_to: list[int]) -> list[StoredPage]:
        """Those of some URLs that are stored pages, and the pages that led to some others."""
        referrers = self._sql.values(
            """SELECT x.url FROM _visit v JOIN _url x ON x.id = v.via_id
            WHERE v.crawl_id = :c AND v.url_id IN :ids""",
            c=self._id,
            ids=linking_to,
        )
        return self._pages(self._id, [*urls[:1], *referrers, *urls[1:]])

    def pages_before(self, urls: list[str]) -> list[StoredPage]:
        """Those of some URLs that were pages in the previous crawl."""
        return self._pages(self._base, urls) if self._base else []

    def some_pages(self) -> list[str]:
        """Each origin's first and last page."""
        return self._some_pages(self._id)

    def some_pages_before(self, origin: str) -> list[StoredPage]:
        some = self._some_pages(self._base or 0)
        return self.pages_before([url for url in some if url.startswith(origin + "/")])

    def _some_pages(self, crawl_id: int) -> list[str]:
        ends = self._sql.rows(
            f"""SELECT MIN(v.url_id), MAX(v.url_id) FROM _visit v
            WHERE v.crawl_id = :c AND {views.is_downloaded("v")} GROUP BY v.origin_id""",
            c=crawl_id,
        )
        return lookups.urls(self._sql, dict.fromkeys(url_id for row in ends for url_id in row))

    def _pages(self, crawl_id: int, urls: list[str]) -> list[StoredPage]:
        found = {
            row.url: StoredPage(row.url, row.title, row.digest)
            for row in lookups.by_url(self._sql, [crawl_id], urls)
            if row.document_id and row.level < levels.ASSET
        }
        return [found[url] for url in dict.fromkeys(urls) if url in found]

    def links_to_queued_pages(self) -> Iterator[Row]:
        """The `url_id`, `url`, `text` and `rel` of each, in the order of the ids."""
        for rows in self._sql.batches(
            f"""SELECT v.url_id, x.url, l.text, l.rel {_VISITS} JOIN _link l ON l.target_id = x.id
            WHERE {_QUEUED_PAGE} AND v.level >= {levels.CLICK} AND l.kind = 'a'
            ORDER BY v.url_id""",
            c=self._id,
        ):
            yield from rows

    def has_hosts_down(self) -> bool:
        query = "SELECT 1 FROM _visit WHERE crawl_id = :c AND reason = :reason LIMIT 1"
        return bool(self._sql.value(query, c=self._id, reason=HOST_DOWN))

    def has_vanished(self, url_ids: Collection[int]) -> bool:
        query = f"""SELECT 1 FROM _visit WHERE crawl_id = :c AND url_id IN :ids
            AND level >= {levels.PROBE} LIMIT 1"""
        return bool(self._sql.value(query, c=self._id, ids=list(url_ids)))

    def answered(self) -> list[int]:
        query = "SELECT url_id FROM _visit WHERE crawl_id = :c AND status IS NOT NULL"
        return self._sql.values(query, c=self._id)

    def vanished(self) -> list[str]:
        """The pages that were live in the previous crawl and that this one has not reached."""
        return self._sql.values(
            f"""SELECT x.url {_VISITS} WHERE v.crawl_id = :base AND v.outcome = 'ok'
            AND v.level < {levels.ASSET} AND NOT EXISTS (
                SELECT 1 FROM _visit n WHERE n.crawl_id = :c AND n.url_id = v.url_id)""",
            c=self._id,
            base=self._base or 0,
        )

    def listed_whole(self) -> bool:
        """Whether the previous crawl read every sitemap."""
        base = crawls.find(self._sql, self._base or 0)
        return base is not None and base.journal.listed and not base.journal.notes

    def listed_before(self) -> list[str]:
        query = f"SELECT x.url {_VISITS} WHERE v.crawl_id = :base AND v.in_sitemap"
        return self._sql.values(query, base=self._base)

    def failing_before(self) -> set[int]:
        """The previous crawl's failing URLs, the redirects to them, and the pages with them."""
        links = self._sql.rows(
            f"""SELECT DISTINCT v.url_id, t.url_id, n.url_id, n.twin_id {views.PLACES}
            {views.LANDING} WHERE v.crawl_id = :base AND {views.IS_BROKEN}""",
            base=self._base,
        )
        failing = self._sql.values(
            """SELECT t.url_id FROM _visit t
            JOIN _visit n ON n.crawl_id = t.crawl_id AND n.url_id = t.node_id
            WHERE t.crawl_id = :base AND n.outcome IN ('broken', 'unverified', 'redirect')""",
            base=self._base,
        )
        return {url_id for row in links for url_id in row if url_id} | set(failing)
