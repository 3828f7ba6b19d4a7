"""Tables that crawldb fills for its user, to join with the views. Each has a `url` column.

Such a table is known by the name of a constraint, which goes when the table does. So one that the
user has made since, under the same name, is never taken for it.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import Any
from uuid import uuid4

import sqlalchemy as sa
from sqlalchemy.exc import DBAPIError

from crawldb.errors import UsageError
from crawldb.store.schema import migrate, views
from crawldb.store.sql import BATCH_ROWS, Sql

_MARK = "made_by_crawldb"
_IS_NAME = re.compile(r"[a-z][a-z0-9_]{0,62}").fullmatch
# PostgreSQL's. They are refused in SQLite too, for `copy`.
SYSTEM_COLUMNS = {"cmax", "cmin", "ctid", "tableoid", "xmax", "xmin"}
_TYPES: dict[type, Any] = {str: sa.Text, float: sa.Double, int: sa.BigInteger}


def check_name(name: str) -> str:
    """The name in lower case, as both databases read it without quotes."""
    plain = name.lower()
    if (
        views.is_public(plain)
        or plain in migrate.VERSION_TABLES.values()
        or plain.startswith(("_", "sqlite_", "pg_"))
    ):
        raise UsageError(f"The name {name} is crawldb's or the database's own. Choose another.")
    if not _IS_NAME(plain):
        raise UsageError(
            f"{name!r} cannot name a table. Use a letter, then up to 62 letters, digits or _."
        )
    return plain


def replace(sql: Sql, name: str, columns: Mapping[str, type], rows: Iterable[Sequence[Any]]) -> int:
    """Returns the number of rows. With the same columns, views and grants on it are kept."""
    for column in SYSTEM_COLUMNS.intersection(map(str.lower, columns)):
        raise UsageError(
            f"PostgreSQL keeps the name {column} for itself. Name the column otherwise."
        )
    table = _define(name, {column.lower(): _TYPES[kind]() for column, kind in columns.items()})
    inspector = sa.inspect(sql.connection)
    taken = [*inspector.get_table_names(), *inspector.get_view_names()]
    existing = next((one for one in taken if one.lower() == name), None)
    if existing is None:
        table.create(sql.connection)
    elif existing not in made(sql):
        raise UsageError(
            f"The database has a table or view {existing} that crawldb did not make, and it is "
            "not replaced. Choose another name."
        )
    elif _shape(_reflect(sql, existing)) == _shape(table):
        sql.run(table.delete())
    else:
        _drop(sql, table)
        table.create(sql.connection)
    remaining, written = iter(rows), 0
    while batch := list(islice(remaining, BATCH_ROWS)):
        sql.insert(table, table.columns.keys(), batch)
        written += len(batch)
    return written


def recreate(source: Sql, target: Sql) -> list[sa.Table]:
    """Make each of one database's in another, empty."""
    found = [_reflect(source, name) for name in made(source)]
    for table in found:
        table.create(target.connection)
    return found


def made(sql: Sql) -> list[str]:
    inspector = sa.inspect(sql.connection)
    return [
        name
        for name in inspector.get_table_names()
        if _IS_NAME(name) and _MARK in (c["name"] for c in inspector.get_check_constraints(name))
    ]


def _define(name: str, columns: Mapping[str, Any]) -> sa.Table:
    # An index keeps its name when the user renames its table, so each has a name of its own.
    by_url = sa.Index(f"_by_url_{uuid4().hex[:12]}", "url", postgresql_using="hash")
    return sa.Table(
        name,
        sa.MetaData(),
        *(sa.Column(column, kind) for column, kind in columns.items()),
        sa.CheckConstraint("url IS NOT NULL", name=_MARK),
        by_url,
    )


def _reflect(sql: Sql, name: str) -> sa.Table:
    found = sa.inspect(sql.connection).get_columns(name)
    return _define(name, {c["name"]: _TYPES.get(c["type"].python_type, sa.Text)() for c in found})


def _shape(table: sa.Table) -> list[tuple[str, type]]:
    return [(column.name, column.type.python_type) for column in table.columns]


def _drop(sql: Sql, table: sa.Table) -> None:
    try:
        table.drop(sql.connection)
    except DBAPIError as error:
        if getattr(error.orig, "sqlstate", None) != "2BP01":  # dependent_objects_still_exist
            raise
        raise UsageError(
            f"A view of yours depends on {table.name}, so its columns cannot change. Choose "
            "another name, or drop the view."
        ) from None
