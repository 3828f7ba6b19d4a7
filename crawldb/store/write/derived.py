"""Storing what is worked out from a crawl when it stops: its ranks and its templates."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any

from sqlalchemy import Table, delete

from crawldb.store.sql import Sql


def replace_rows(sql: Sql, table: Table, crawl_id: int, rows: Iterable[Sequence[Any]]) -> None:
    """The rows leave out the crawl's id."""
    sql.run(delete(table).where(table.c.crawl_id == crawl_id))
    remaining = iter(rows)
    while batch := [(crawl_id, *row) for row in islice(remaining, 10_000)]:
        sql.insert(table, table.columns.keys(), batch)
