"""Carrying over the tables and views that a user made with another program, for `copy`.

An SQLite file is all its user's. A PostgreSQL schema may be a team's, so nothing is taken from it.
"""

import sqlalchemy as sa

from crawldb.store.schema import migrate, tables, views
from crawldb.store.sql import Sql
from crawldb.store.write import user_tables

_DEFINITIONS = sa.text(
    "SELECT name, type, tbl_name, sql FROM sqlite_master WHERE sql IS NOT NULL ORDER BY rowid"
)
# A column of SQLite may hold anything, so its type in PostgreSQL follows from what it does hold.
_TYPES = (
    ({"text"}, sa.Text),
    ({"integer"}, sa.BigInteger),
    ({"integer", "real"}, sa.Double),
    ({"blob"}, sa.LargeBinary),
)
_OF_THE_INDEX = {
    f"_search{end}" for end in ("", "_config", "_content", "_data", "_docsize", "_idx")
}
_LONGEST_NAME = 63  # bytes, in PostgreSQL


def carry_over(source: Sql, target: Sql) -> list[str]:
    """Returns the names of those that stay behind. The target has all of crawldb's own."""
    theirs = _users_relations(source)
    if source.dialect != "sqlite":
        return theirs
    plain_tables = set(theirs).intersection(_plain_tables(source))
    if target.dialect == "sqlite":
        carried = _as_they_are(source, target, theirs, plain_tables)
    else:
        carried = {name for name in sorted(plain_tables) if _as_rows(source, target, name)}
    return [name for name in theirs if name not in carried]


def _users_relations(sql: Sql) -> list[str]:
    inspector = sa.inspect(sql.connection)
    our_tables = {
        *tables.metadata.tables,
        migrate.VERSION_TABLES[sql.dialect],
        *user_tables.made(sql),
    }
    found = [name for name in inspector.get_table_names() if name not in our_tables]
    found += [name for name in inspector.get_view_names() if not views.is_public(name)]
    found += inspector.get_materialized_view_names() if sql.dialect == "postgresql" else []
    return sorted(name for name in found if name not in _OF_THE_INDEX)


def _plain_tables(sql: Sql) -> list[str]:
    """Neither virtual, nor one in which a virtual table keeps its data."""
    found = [one for one in sql.rows(_DEFINITIONS) if one.type == "table"]
    virtual = tuple(f"{one.name}_" for one in found if one.sql.startswith("CREATE VIRTUAL"))
    return [one.name for one in found if not f"{one.name}_".startswith(virtual)]


def _as_they_are(source: Sql, target: Sql, theirs: list[str], plain: set[str]) -> set[str]:
    """With their constraints, indexes and triggers. The rows come before any trigger."""
    definitions, carried = source.rows(_DEFINITIONS), set()
    for one in definitions:
        if one.type in ("table", "view") and one.name in (theirs if one.type == "view" else plain):
            # A view of crawldb's is left out where the user had the name first.
            target.run_raw(f"DROP VIEW IF EXISTS {target.quoted([one.name])}")
            target.run_raw(one.sql)
            carried.add(one.name)
    for name in plain:
        columns = sa.inspect(source.connection).get_columns(name)
        target.insert_from(
            source, _untyped(name, [c["name"] for c in columns if "computed" not in c])
        )
    for one in definitions:
        if one.type in ("index", "trigger") and one.tbl_name in carried:
            target.run_raw(one.sql)
    return carried


def _untyped(name: str, columns: list[str]) -> sa.TableClause:
    """So that each value is read as it is stored, whatever type its column claims."""
    return sa.table(name, *map(sa.column, columns))


def _as_rows(source: Sql, target: Sql, name: str) -> bool:
    """Whether PostgreSQL can hold the table under its names. Its constraints are left behind."""
    names = [one["name"] for one in sa.inspect(source.connection).get_columns(name)]
    if (
        sa.inspect(target.connection).has_table(name)
        or user_tables.SYSTEM_COLUMNS.intersection(names)
        or not all(0 < len(one.encode()) <= _LONGEST_NAME for one in (name, *names))
    ):
        return False
    untyped = _untyped(name, names)
    columns = []
    for column in untyped.c:
        held = set(source.values(sa.select(sa.func.typeof(column)).distinct())) - {"null"}
        kind = next((kind for holds, kind in _TYPES if held <= holds), sa.Text)
        columns.append(sa.Column(column.name, kind))
    sa.Table(name, sa.MetaData(), *columns).create(target.connection)
    target.insert_from(source, untyped)
    return True
