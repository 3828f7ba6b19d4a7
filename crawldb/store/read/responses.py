"""Stored responses, read a few at a time so that memory does not grow with the site."""

from collections.abc import Callable, Collection, Iterable, Iterator
from functools import lru_cache, partial
from typing import Any, TypeVar

from sqlalchemy import Select, and_, bindparam, exists, select

from crawldb.model import Body, Dictionary, StoredFile, StoredResponse
from crawldb.store.schema import conditions
from crawldb.store.schema.expressions import in_list, join_in_order
from crawldb.store.schema.tables import body, dictionary, document, response, url, visit
from crawldb.store.sql import Row, Sql

Item = TypeVar("Item")

_BATCH_BYTES, _BATCH_PAGES = 2 * 1024 * 1024, 250

_v = visit.c
# Another site's page has a document too, if its ids were read. It has no digest, and no body.
_WAS_READ = and_(_v.document_id.is_not(None), _v.digest.is_not(None))
_BY_ID = (
    select(*response.c["id", "status", "headers", "fetched_at"])
    .add_columns(*body.c["digest", "data", "dictionary_id"])
    .select_from(join_in_order(response, body, body.c.id == response.c.body_id))
    .where(in_list(response.c.id, "ids"))
)
_DICTIONARY = select(*dictionary.c["digest", "data"]).where(dictionary.c.id == bindparam("id"))


class ResponseReader:
    def __init__(self, sql: Sql) -> None:
        self._sql = sql
        self._dictionary = lru_cache(maxsize=64)(partial(_dictionary, sql))

    def by_ids(self, ids: Collection[int]) -> dict[int, tuple[str, StoredResponse]]:
        """Each with when it was fetched."""
        found = {}
        for row in self._sql.rows(_BY_ID, ids=list(ids)):
            stored = Body(row.digest, row.data, self._dictionary(row.dictionary_id))
            found[row.id] = row.fetched_at, StoredResponse(row.status, row.headers, stored)
        return found

    def batches(self, rows: Iterable[Row], first: int = _BATCH_PAGES) -> Iterator[list[StoredFile]]:
        """For rows of `files`. The first batch has at most `first` of them."""
        for batch in _bounded(rows, lambda row: row.size, first):
            found = self.by_ids([row.response_id for row in batch])
            yield [
                StoredFile(address, title, media_type, *found[response_id], tuple(extra))
                for address, title, media_type, _, response_id, *extra in batch
            ]


def files(crawl_id: int, *extra: Any) -> Select[Any]:
    """A query for the pages and style sheets that a crawl has read."""
    with_urls = join_in_order(visit, url, url.c.id == _v.url_id)
    return (
        select(url.c.url, document.c.title, *_v["content_type", "size", "response_id"], *extra)
        .select_from(join_in_order(with_urls, document, document.c.id == _v.document_id))
        .where(_v.crawl_id == crawl_id, _WAS_READ)
    )


def pages(crawl_id: int, *extra: Any) -> Select[Any]:
    return files(crawl_id, *extra).where(conditions.is_downloaded(_v))


def pages_by_id(sql: Sql, crawl_id: int, url_ids: list[int]) -> Iterator[Row]:
    """Rows of `pages`, in the order given, and with their `url_id`."""
    query = pages(crawl_id, _v.url_id).where(in_list(_v.url_id, "ids"))
    for at in range(0, len(url_ids), _BATCH_PAGES):
        some = url_ids[at : at + _BATCH_PAGES]
        found = {row.url_id: row for row in sql.rows(query, ids=some)}
        yield from map(found.__getitem__, some)


def is_among(urls: Collection[str]) -> conditions.Condition:
    """For these queries, so that they start from the URLs."""
    named = url.alias()
    return _v.url_id.in_(select(named.c.id).where(in_list(named.c.url, urls)))


def in_url_order(sql: Sql, query: Select[Any]) -> Iterator[list[StoredFile]]:
    return ResponseReader(sql).batches(sql.each(query.order_by(conditions.by_url(url.c.url))))


def any_missing(sql: Sql, crawl_id: int) -> bool:
    lacking = _v.crawl_id == crawl_id, _WAS_READ, _v.response_id.is_(None)
    return bool(sql.value(select(exists().where(*lacking))))


def _dictionary(sql: Sql, dictionary_id: int | None) -> Dictionary | None:
    return Dictionary(*sql.first(_DICTIONARY, id=dictionary_id)) if dictionary_id else None


def _bounded(items: Iterable[Item], size: Callable[[Item], int], most: int) -> Iterator[list[Item]]:
    batch: list[Item] = []
    room = _BATCH_BYTES
    for item in items:
        batch.append(item)
        room -= size(item)
        if room <= 0 or len(batch) >= most:
            yield batch
            batch, room, most = [], _BATCH_BYTES, _BATCH_PAGES
    if batch:
        yield batch
