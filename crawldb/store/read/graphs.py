"""The stored graph as arrays of ids."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import Any

import numpy as np
from sqlalchemy import Select, case, func, literal, select

from crawldb.model import CLICKS, Outcome, levels
from crawldb.store.packed import Ids, unpack
from crawldb.store.read import lookups
from crawldb.store.schema import views
from crawldb.store.schema.conditions import by_url, is_downloaded, is_orphan, is_page
from crawldb.store.schema.expressions import in_list, join_in_order
from crawldb.store.schema.tables import document, link, url, visit
from crawldb.store.sql import BATCH_ROWS, Row, Sql

PairBatches = Iterator[tuple[Ids, Ids]]

_v = visit.c
_DOCUMENTS = join_in_order(visit, document, document.c.id == _v.document_id)
_IN_MAIN = select(link.c.id).where(in_list(link.c.id, "ids"), link.c.region == "main")


def downloaded(sql: Sql, crawl_id: int) -> Ids:
    """A row (URL id, level) for each downloaded page, in the order of the ids."""
    return as_array(sql, _of_downloaded(crawl_id, _v.url_id, _v.level).order_by(_v.url_id))


def pages(sql: Sql, crawl_id: int) -> Ids:
    """A row (URL id, level, where it redirects or 0) for each page."""
    query = select(_v.url_id, _v.level, func.coalesce(_v.location_id, 0))
    return as_array(sql, query.where(_v.crawl_id == crawl_id, is_page(_v)))


def reached(sql: Sql, crawl_id: int) -> Ids:
    """A row (URL id, level, whether broken, whether an orphan) for each of the `urls`, by id."""
    flags = (case((holds, 1), else_=0) for holds in (_v.outcome == Outcome.BROKEN, is_orphan(_v)))
    query = select(_v.url_id, _v.level, *flags)
    met = query.where(_v.crawl_id == crawl_id, levels.is_reached(_v.level))
    return as_array(sql, met.order_by(_v.url_id))


def redirects(sql: Sql, crawl_id: int) -> Ids:
    query = select(_v.url_id).where(_v.crawl_id == crawl_id, _v.outcome == Outcome.REDIRECT)
    return as_array(sql, query).ravel()


def landings(sql: Sql, crawl_id: int) -> Ids:
    """For each URL id, the id where a click on it lands."""
    lands = np.arange(sql.next_id(url))
    query = select(_v.url_id, _v.node_id).where(_v.crawl_id == crawl_id, _v.node_id != _v.url_id)
    moved = as_array(sql, query)
    lands[moved[:, 0]] = moved[:, 1]
    return lands


def clicks(sql: Sql, crawl_id: int) -> PairBatches:
    """The source and target ids of every page's clicks, in the order of the sources."""
    query = _of_downloaded(crawl_id, _v.url_id, document.c.targets).select_from(_DOCUMENTS)
    for rows in sql.batches(query.order_by(_v.url_id)):
        sources, packed = zip(*rows, strict=True)
        targets, owners = unpack(packed)
        yield np.array(sources)[owners[targets > 0]], targets[targets > 0]


def links_where(sql: Sql, crawl_id: int, where: str) -> PairBatches:
    """The source and link ids of the rows of `links` that meet a user's condition."""
    query = f"""SELECT _source_id, {sql.joined("_link_id")}
        FROM ({views.links_by_page(sql.dialect, crawl_id)}) links
        WHERE ({where}
        ) GROUP BY _source_id"""
    with sql.untrusted(query, {}) as rows:
        while batch := list(islice(rows.tuples, BATCH_ROWS)):
            sources, joined = zip(*batch, strict=True)
            counts = [text.count(",") + 1 for text in joined]
            yield np.repeat(sources, counts), np.fromstring(",".join(joined), np.int64, sep=",")


def link_sets(sql: Sql, crawl_id: int) -> Iterator[Sequence[Row]]:
    """Batches of (URL, its id, whether it says nofollow, packed link ids), in URL order."""
    query = _of_downloaded(crawl_id, url.c.url, _v.url_id, *document.c["nofollow", "link_ids"])
    with_urls = join_in_order(_DOCUMENTS, url, url.c.id == _v.url_id)
    return sql.batches(query.select_from(with_urls).order_by(by_url(url.c.url)))


def links_in_main(sql: Sql, ids: list[int]) -> list[int]:
    return sql.values(_IN_MAIN, ids=ids)


def click_targets(sql: Sql, regions: Sequence[str], rels: Sequence[str]) -> Ids:
    """For each link id its target's id; 0 if it is no click, or has such a region or rel."""
    spaced = literal(" ") + link.c.rel + " "
    query = select(link.c.id, link.c.target_id).where(
        link.c.kind.in_(CLICKS),
        *(link.c.region != region for region in regions),
        *(~spaced.contains(f" {rel} ") for rel in rels),
    )
    kept = as_array(sql, query)
    targets = np.zeros(sql.next_id(link), np.int64)
    targets[kept[:, 0]] = kept[:, 1]
    return targets


def target_changes(sql: Sql, query: Select[Any]) -> Iterator[tuple[str, set[str], set[str]]]:
    """For rows of a URL and two packed `targets`: the URL, and what only each of them has."""
    for rows in sql.batches(query):
        sources, before, after = zip(*rows, strict=True)
        had, has = (owners << 32 | np.abs(ids) for ids, owners in (unpack(before), unpack(after)))
        changes: list[tuple[set[str], set[str]]] = [(set(), set()) for _ in sources]
        for side, only in enumerate((np.setdiff1d(had, has), np.setdiff1d(has, had))):
            targets = lookups.urls(sql, (only & 0xFFFFFFFF).tolist())
            for owner, target in zip((only >> 32).tolist(), targets, strict=True):
                changes[owner][side].add(target)
        yield from ((source, *sides) for source, sides in zip(sources, changes, strict=True))


def _of_downloaded(crawl_id: int, *columns: Any) -> Select[*tuple[Any, ...]]:
    return select(*columns).where(_v.crawl_id == crawl_id, is_downloaded(_v))


def as_array(sql: Sql, query: Select[*tuple[Any, ...]]) -> Ids:
    values = chain.from_iterable(chain.from_iterable(sql.batches(query)))
    return np.fromiter(values, np.int64).reshape(-1, len(query.selected_columns))
