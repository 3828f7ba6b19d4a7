"""Opening a database: what either kind must offer, and the checks that both get."""

import os
import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from importlib.util import find_spec

from sqlalchemy import make_url
from sqlalchemy.exc import ArgumentError, DBAPIError

from crawldb.errors import CrawldbError, NoCrawlError, UsageError
from crawldb.settings import Location
from crawldb.store import migrate
from crawldb.store.sql import Sql


class Store(ABC):
    name: str  # for messages, so without a password
    driver_error: type[Exception]

    @contextmanager
    def reading(self) -> Iterator[Sql]:
        """One consistent snapshot. It never creates a database, but it upgrades an older one."""
        with self._explained():
            with self._reader() as sql:
                if self._revision(sql, may_be_empty=False) == migrate.REVISIONS[-1]:
                    yield sql
                    return
            with self.writing():
                pass
            with self._reader() as sql:
                yield sql

    @contextmanager
    def writing(self, create: bool = False) -> Iterator[Sql]:
        """The one connection that may write, at the newest revision."""
        with self._explained(), self._writer(create) as sql:
            if self._revision(sql, may_be_empty=create) != migrate.REVISIONS[-1]:
                with sql.transaction():
                    migrate.upgrade(sql.connection)
            sql.connection.rollback()
            with self._bulk_mode(sql):
                yield sql

    def holds_a_crawl(self) -> bool:
        try:
            with self.reading() as sql:
                return bool(sql.value("SELECT COUNT(*) FROM _crawl"))
        except NoCrawlError:
            return False

    def missing(self) -> CrawldbError:
        return NoCrawlError(
            f"There is no crawl in {self.name}. Run `crawldb crawl URL` first, or pass --db."
        )

    def busy(self) -> CrawldbError:
        return CrawldbError(
            f"Another crawldb is writing to {self.name}. Wait for it to end, or pass another --db."
        )

    def foreign(self) -> CrawldbError:
        return CrawldbError(f"{self.name} is not a crawl database. Pass another --db.")

    @abstractmethod
    def connected(self) -> AbstractContextManager[Sql]:
        """A connection that can change the schema, with no check of what is there."""

    @abstractmethod
    def compact(self, sql: Sql) -> None:
        """Give back the space of deleted rows."""

    @abstractmethod
    def analyse(self, sql: Sql) -> None:
        """Tell the query planner what the tables now hold."""

    @abstractmethod
    def _reader(self) -> AbstractContextManager[Sql]: ...

    @abstractmethod
    def _writer(self, create: bool) -> AbstractContextManager[Sql]:
        """A connection, under a lock that dies with the process."""

    @abstractmethod
    def _bulk_mode(self, sql: Sql) -> AbstractContextManager[None]: ...

    @abstractmethod
    def _tables(self, sql: Sql) -> set[str]:
        """The tables that matter in deciding whose database this is."""

    @abstractmethod
    def _explain(self, error: BaseException) -> CrawldbError: ...

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except DBAPIError as error:
            raise self._explain(error.orig or error) from None
        except self.driver_error as error:
            raise self._explain(error) from None

    def _revision(self, sql: Sql, may_be_empty: bool) -> str | None:
        tables = self._tables(sql)
        stamped = "alembic_version" in tables
        revision = sql.value("SELECT version_num FROM alembic_version") if stamped else None
        if revision is None and tables <= {"alembic_version"}:
            if may_be_empty:
                return None
            raise self.missing()
        if revision is None or "_crawl" not in tables:
            raise self.foreign()
        if revision not in migrate.REVISIONS:
            raise CrawldbError(
                f"{self.name} was written by a newer version of crawldb. Upgrade to open it."
            )
        return str(revision)


def open_store(location: Location) -> Store:
    """The store at a path or an SQLAlchemy URL. Nothing is touched yet."""
    where = os.fspath(location)
    if re.match(r"[\w+]+://", where):
        try:
            url = make_url(where)
        except (ArgumentError, ValueError):
            raise UsageError(
                "--db is not a valid URL. Write postgresql://USER:PASSWORD@HOST:PORT/DATABASE."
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
                f"--db takes a path, or an sqlite:// or postgresql:// URL, not {url.drivername}://."
            )
        where = url.database or ""
    if where in ("", ":memory:"):
        raise UsageError("--db must name a file, such as crawl.db.")
    from crawldb.store.sqlite import SqliteStore

    return SqliteStore(where)
