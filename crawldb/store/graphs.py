"""The stored graph as arrays of ids, and the ranks and templates that are worked out from it."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

import numpy as np
from sqlalchemy import Table, delete

from crawldb.model import REGIONS
from crawldb.store import lookups, tables, views
from crawldb.store.documents import unpack
from crawldb.store.interning import Ids
from crawldb.store.sql import BATCH_ROWS, Row, Sql

Clicks = Iterator[tuple[Ids, Ids]]  # batches of source and target URL ids

_DOWNLOADED = f"v.crawl_id = :c AND {views.is_downloaded('v')}"
_DOCUMENTS = "FROM _visit v CROSS JOIN _document d"


def downloaded(sql: Sql, crawl_id: int) -> Ids:
    """A row (URL id, level) for each downloaded page, in the order of the ids."""
    query = f"SELECT v.url_id, v.level FROM _visit v WHERE {_DOWNLOADED} ORDER BY v.url_id"
    return _array(sql, query, 2, c=crawl_id)


def pages(sql: Sql, crawl_id: int) -> Ids:
    """A row (URL id, level, where it redirects or 0) for each page."""
    query = f"""SELECT v.url_id, v.level, COALESCE(v.location_id, 0) FROM _visit v
        WHERE v.crawl_id = :c AND {views.is_page("v")}"""
    return _array(sql, query, 3, c=crawl_id)


def landings(sql: Sql, crawl_id: int) -> Ids:
    """For each URL id, the id where a click on it lands."""
    lands = np.arange(sql.next_id(tables.url))
    query = """SELECT t.url_id, t.node_id FROM _visit t WHERE t.crawl_id = :c
        AND t.node_id <> t.url_id"""
    moved = _array(sql, query, 2, c=crawl_id)
    lands[moved[:, 0]] = moved[:, 1]
    return lands


def clicks(sql: Sql, crawl_id: int) -> Clicks:
    """Every page's clicks, in the order of the source ids."""
    query = f"""SELECT v.url_id, d.targets {_DOCUMENTS}
        WHERE {_DOWNLOADED} AND d.id = v.document_id ORDER BY v.url_id"""
    for rows in sql.batches(query, c=crawl_id):
        sources, packed = zip(*rows, strict=True)
        targets, owners = unpack(packed)
        yield np.array(sources)[owners[targets > 0]], targets[targets > 0]


def clicks_where(sql: Sql, crawl_id: int, where: str, without: Sequence[str]) -> Clicks:
    """The clicks among the rows of `links` that meet a user's condition."""
    kept = _kept_links(without)
    if "template" in without:
        kept += f" AND NOT {views.TEMPLATE}"
    if "nofollow" in without:
        kept += " AND NOT (SELECT nofollow FROM _document WHERE id = v.document_id)"
    columns = ", ".join(f'{column.sql} AS "{column.name}"' for column in views.LINK_COLUMNS)
    links = f"""SELECT v.url_id AS _source_id, l.target_id AS _target_id, {columns}
        {views.PLACES_FORWARD}
        LEFT JOIN _url target ON target.id = l.target_id
        LEFT JOIN _visit t ON t.crawl_id = v.crawl_id AND t.url_id = l.target_id
        WHERE {views.PLACES_FORWARD_ON} AND v.crawl_id = {crawl_id} AND {kept}"""
    query = f"""SELECT _source_id, {sql.joined("_target_id")}
        FROM ({views.in_dialect(links, sql.dialect)}) links
        WHERE ({where}
        ) GROUP BY _source_id"""
    with sql.untrusted(query, {}) as rows:
        while batch := list(islice(rows.tuples, BATCH_ROWS)):
            sources, joined = zip(*batch, strict=True)
            counts = [text.count(",") + 1 for text in joined]
            yield np.repeat(sources, counts), np.fromstring(",".join(joined), np.int64, sep=",")


def link_sets(sql: Sql, crawl_id: int) -> Iterator[Sequence[Row]]:
    """Batches of (URL, its id, whether it says nofollow, packed link ids), in URL order."""
    return sql.batches(
        f"""SELECT x.url, v.url_id, d.nofollow, d.link_ids FROM _visit v CROSS JOIN _url x
        CROSS JOIN _document d WHERE {_DOWNLOADED} AND x.id = v.url_id AND d.id = v.document_id
        ORDER BY {views.BY_URL}""",
        c=crawl_id,
    )


def links_in_regions(sql: Sql, regions: Sequence[str], ids: list[int]) -> list[int]:
    query = "SELECT id FROM _link WHERE id IN :ids AND region IN :regions"
    return sql.values(query, ids=ids, regions=list(regions))


def click_targets(sql: Sql, without: Sequence[str]) -> Ids:
    """For each link id its target's id, or 0 if it is no click or is left out."""
    kept = _array(sql, f"SELECT l.id, l.target_id FROM _link l WHERE {_kept_links(without)}", 2)
    targets = np.zeros(sql.next_id(tables.link), np.int64)
    targets[kept[:, 0]] = kept[:, 1]
    return targets


def gained_targets(sql: Sql, old: int, new: int) -> Iterator[tuple[str, str]]:
    """(source, target) of the links that a page or style sheet has in `new` and not in `old`."""
    for rows in sql.batches(
        f"""SELECT x.url, a.targets, b.targets FROM _visit o
        JOIN _visit v ON v.crawl_id = :new AND v.url_id = o.url_id JOIN _url x ON x.id = v.url_id
        JOIN _document a ON a.id = o.document_id JOIN _document b ON b.id = v.document_id
        WHERE o.crawl_id = :old AND o.document_id <> v.document_id AND a.targets <> b.targets
        ORDER BY {views.BY_URL}""",
        old=old,
        new=new,
    ):
        sources, before, after = zip(*rows, strict=True)
        had, has = (owners << 32 | np.abs(ids) for ids, owners in (unpack(before), unpack(after)))
        gained = np.setdiff1d(has, had)
        targets = lookups.urls(sql, (gained & 0xFFFFFFFF).tolist())
        yield from sorted(zip((sources[owner] for owner in gained >> 32), targets, strict=True))


def replace_rows(sql: Sql, table: Table, crawl_id: int, rows: Iterable[Sequence[Any]]) -> None:
    """Replace a crawl's ranks or templates. The rows leave out the crawl's id."""
    sql.connection.execute(delete(table).where(table.c.crawl_id == crawl_id))
    remaining = iter(rows)
    while batch := [(crawl_id, *row) for row in islice(remaining, 10_000)]:
        sql.insert(table, table.columns.keys(), batch)


def _kept_links(without: Sequence[str]) -> str:
    conditions = [f"l.kind IN {views.CLICK_KINDS}"]
    conditions += [f"l.region <> '{region}'" for region in REGIONS if region in without]
    if "nofollow" in without:
        conditions.append("' ' || l.rel || ' ' NOT LIKE '% nofollow %'")
    return " AND ".join(conditions)


def _array(sql: Sql, query: str, width: int, **params: Any) -> Ids:
    values = chain.from_iterable(chain.from_iterable(sql.batches(query, **params)))
    return np.fromiter(values, np.int64).reshape(-1, width)
