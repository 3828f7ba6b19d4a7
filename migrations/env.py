"""Runs the migrations in one transaction, with the views dropped before and made again after."""

import os

from alembic import context
from sqlalchemy import Connection

from crawldb.store import migrate, tables, views
from crawldb.store.backend import open_store


def run(connection: Connection) -> None:
    context.configure(connection, target_metadata=tables.metadata, transactional_ddl=True)
    migration = context.get_context()
    for statement in views.drop_statements():
        connection.exec_driver_sql(statement)
    context.run_migrations()
    if migration.get_current_revision() == migrate.REVISIONS[-1]:
        for statement in views.create_statements(connection.dialect.name):
            connection.exec_driver_sql(statement, execution_options={"no_parameters": True})


if given := context.config.attributes.get("connection"):
    run(given)
else:
    with open_store(os.environ.get("CRAWLDB_DB", "crawl.db")).connected() as sql, sql.transaction():
        sql.connection.begin()
        run(sql.connection)
