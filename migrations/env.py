"""Runs the migrations in one transaction, on crawldb's own tables in its own schema."""

import os
from functools import partial
from typing import Any

import sqlalchemy as sa
from alembic import context

from crawldb.store.locations import open_store
from crawldb.store.schema import frozen_views, migrate, tables


def run(connection: sa.Connection) -> None:
    version_table = migrate.VERSION_TABLES[connection.dialect.name]
    if connection.dialect.name == "postgresql":
        # Or a name that this schema lacks would be found further along the path.
        connection.exec_driver_sql(
            "SELECT set_config('search_path', quote_ident(current_schema()), true)"
            " WHERE current_schema() IS NOT NULL"
        )
        rename_version_table(connection, version_table)
    context.configure(
        connection,
        target_metadata=tables.metadata,
        transactional_ddl=True,
        version_table=version_table,
        include_name=is_ours,
        include_object=partial(is_for, connection.dialect.name),
        process_revision_directives=freeze_views,
    )
    context.run_migrations()


def rename_version_table(connection: sa.Connection, name: str) -> None:
    """Format 0001 kept its revision under Alembic's default name."""
    found = sa.inspect(connection).get_table_names()
    if name not in found and {"_crawl", "alembic_version"} <= set(found):
        connection.exec_driver_sql(f"ALTER TABLE alembic_version RENAME TO {name}")
        connection.exec_driver_sql(f"ALTER INDEX alembic_version_pkc RENAME TO {name}_pkc")


def is_ours(name: str | None, kind: str, _parents: Any) -> bool:
    """Autogenerate must not offer to drop a user's tables, or their indexes on ours."""
    if kind == "table":
        return name in tables.metadata.tables
    return kind != "index" or str(name).startswith("_")


def is_for(dialect: str, declared: Any, *_: Any) -> bool:
    """An index may be for one database only."""
    return bool(declared.info.get("only", dialect) == dialect)


def freeze_views(_context: Any, _head: Any, directives: list[Any]) -> None:
    """`alembic revision --autogenerate` also writes the views that have changed."""
    options = context.config.cmd_opts
    if getattr(options, "autogenerate", False):
        frozen_views.freeze(directives[0].rev_id)


if given := context.config.attributes.get("connection"):
    run(given)
else:
    with open_store(os.environ.get("CRAWLDB_DB", "crawl.db")).connected() as sql, sql.transaction():
        run(sql.connection)
