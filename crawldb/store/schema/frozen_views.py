"""Each revision's views, as the SQL that it ran when it was released.

migrations/views/REVISION.DIALECT.sql holds the views that a revision adds or changes. No migration
reads `views.py`, so editing that file never changes what an older revision makes.
"""

import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import Connection, text

from crawldb.store.schema import migrate, views

DIALECTS = tuple(migrate.VERSION_TABLES)
_READS_OUR_TABLES = re.compile(r"\b_(?:crawl|url)\b").search
_BETWEEN = ";\n\n"


def apply(connection: Connection, revision: str) -> list[str]:
    """Make a revision's views, and name them. Grants, triggers and users' views are kept."""
    dialect, made = connection.dialect.name, []
    path, earlier = _path(revision, dialect), _merged(dialect, before=revision)
    for name, create in _read(path).items() if path.exists() else ():
        existing = _definition(connection, name)
        if earlier and existing is not None and not _READS_OUR_TABLES(existing):
            logging.getLogger("crawldb").warning(
                "This database has a table or view of yours named %s. It is kept, and crawldb's "
                "view of that name is left out.",
                name,
            )
            continue
        if name not in earlier or existing is None:
            statements = [
                create
            ]  # in a new database this fails, as it should, if the name is taken
        elif dialect == "postgresql":
            query = text("SELECT unnest(reloptions) FROM pg_class WHERE oid = to_regclass(:v)")
            statements = [create.replace("CREATE", "CREATE OR REPLACE", 1)]
            for option in connection.scalars(query, {"v": name}).all():  # as security_barrier
                statements.append(f"ALTER VIEW {name} SET ({option})")
        else:
            query = text("SELECT sql FROM sqlite_master WHERE type = 'trigger' AND tbl_name = :v")
            triggers = connection.scalars(query, {"v": name}).all()
            statements = [f"DROP VIEW {name}", create, *triggers]
        for statement in statements:
            connection.exec_driver_sql(statement, execution_options={"no_parameters": True})
        made.append(name)
    return made


@contextmanager
def set_aside(connection: Connection) -> Iterator[None]:
    """SQLite would refuse to alter a column if any view or trigger of a user's were faulty."""
    aside = []
    if connection.dialect.name == "sqlite":
        query = "SELECT type, name, sql FROM sqlite_master WHERE type IN ('trigger', 'view')"
        aside = list(connection.exec_driver_sql(f"{query} ORDER BY type"))
    for kind, name, _ in aside:
        quoted = connection.dialect.identifier_preparer.quote(name)
        connection.exec_driver_sql(f"DROP {kind} {quoted}")
    yield
    for _, _, create in reversed(aside):
        connection.exec_driver_sql(create)


def _definition(connection: Connection, name: str) -> str | None:
    """The SQL of a view, or "" for anything else of that name."""
    query = "SELECT IIF(type = 'view', sql, '') FROM sqlite_master WHERE name = :v COLLATE NOCASE"
    if connection.dialect.name == "postgresql":
        query = "SELECT COALESCE(pg_get_viewdef(oid), '') FROM pg_class WHERE oid = to_regclass(:v)"
    return connection.scalar(text(query), {"v": name})  # type: ignore[no-any-return]


def drift(dialect: str) -> list[str]:
    """The statements of `views.py` that no revision has frozen yet."""
    frozen = _merged(dialect).values()
    return [create for create in views.create_statements(dialect) if create not in frozen]


def freeze(revision: str) -> None:
    """Write what has drifted as the views of a new revision."""
    for dialect in DIALECTS:
        if changed := drift(dialect):
            _path(revision, dialect).write_text(_BETWEEN.join(changed) + ";\n", encoding="utf-8")


def _merged(dialect: str, before: str | None = None) -> dict[str, str]:
    paths = sorted((migrate.scripts() / "views").glob(f"*.{dialect}.sql"))
    earlier = [path for path in paths if before is None or path < _path(before, dialect)]
    return {name: create for path in earlier for name, create in _read(path).items()}


def _read(path: Path) -> dict[str, str]:
    """CREATE VIEW statements, by the name of the view."""
    statements = path.read_text(encoding="utf-8").removesuffix(";\n").split(_BETWEEN)
    return {create.split()[2]: create for create in statements}


def _path(revision: str, dialect: str) -> Path:
    return migrate.scripts() / "views" / f"{revision}.{dialect}.sql"
