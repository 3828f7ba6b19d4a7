"""From a path or a URL to the store of that kind."""

import os
import re
from importlib.util import find_spec

from sqlalchemy import make_url
from sqlalchemy.exc import ArgumentError

from crawldb.errors import CrawldbError, UsageError
from crawldb.messages import Message
from crawldb.options.declaring import Location
from crawldb.store.base import Store


def open_store(location: Location) -> Store:
    """The store at a path or an SQLAlchemy URL. Nothing is touched yet."""
    where = os.fspath(location)
    if re.match(r"[\w+]+://", where):
        try:
            url = make_url(where)
        except (ArgumentError, ValueError):
            raise UsageError(
                Message(
                    "{db} is not a valid URL. Write postgresql://USER:PASSWORD@HOST:PORT/DATABASE."
                )
            ) from None
        if url.get_backend_name() in ("postgresql", "postgres"):
            if find_spec("psycopg") is None:
                raise CrawldbError(
                    "PostgreSQL needs the postgres extra. In crawldb's folder, run: "
                    'pip install ".[postgres]"'
                )
            from crawldb.store.postgres import PostgresStore

            return PostgresStore(url)
        if url.get_backend_name() != "sqlite":
            raise UsageError(
                Message(
                    "{db} takes a path, or an sqlite:// or postgresql:// URL, not {}://.",
                    url.drivername,
                )
            )
        where = url.database or ""
    if where in ("", ":memory:"):
        raise UsageError(Message("{db} must name a file, such as crawl.db."))
    from crawldb.store.sqlite import SqliteStore

    return SqliteStore(where)
