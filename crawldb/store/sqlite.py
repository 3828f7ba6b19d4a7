"""SQLite as the store. After a clean stop the database is one plain file."""

from __future__ import annotations

import logging
import os
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from itertools import chain
from pathlib import Path, PurePath
from typing import TYPE_CHECKING, Any

from sqlalchemy import NullPool, Subquery, Table, TableClause, column, create_engine, event, text
from sqlalchemy.exc import DBAPIError

from crawldb.errors import CrawldbError, UsageError
from crawldb.messages import Message
from crawldb.model import Rows
from crawldb.store import streams
from crawldb.store.base import Store
from crawldb.store.schema import migrate, tables
from crawldb.store.sql import Row, Sql, faulty_query, writing_query

if TYPE_CHECKING:
    from numpy.typing import NDArray

_OLDEST_SQLITE = (3, 35)  # for MATERIALIZED
_READER_WAIT_SECONDS = 5
_ROWS_PER_STATEMENT = 100
_SET_CACHE = "PRAGMA cache_size = -65536"
_READS = {
    sqlite3.SQLITE_SELECT,
    sqlite3.SQLITE_READ,
    sqlite3.SQLITE_FUNCTION,
    sqlite3.SQLITE_RECURSIVE,
}
_SCHEMA_PRAGMAS = {"table_info", "table_xinfo", "table_list", "index_list", "index_info"}
_SCHEMA_PRAGMAS |= {"data_version"}  # which the full-text index asks for
_TITLE_WEIGHT = 8


class SqliteSql(Sql):
    dialect = "sqlite"

    @property
    def driver(self) -> sqlite3.Connection:
        driver = self.connection.connection.driver_connection
        assert isinstance(driver, sqlite3.Connection)
        return driver

    def insert(
        self, table: TableClause, columns: Sequence[str], rows: Sequence[Sequence[Any]]
    ) -> None:
        self._insert_flat(table, columns, list(chain.from_iterable(rows)))

    def insert_columns(self, table: Table, columns: Mapping[str, Sequence[Any]]) -> None:
        values: list[Any] = [None] * sum(map(len, columns.values()))
        for at, column_values in enumerate(columns.values()):
            values[at :: len(columns)] = column_values
        self._insert_flat(table, list(columns), values)

    def insert_integers(self, table: Table, rows: NDArray[Any]) -> None:
        self._insert_flat(table, table.columns.keys(), rows.ravel().tolist())

    def update(
        self, table: Table, crawl_id: int, columns: Sequence[str], rows: Sequence[Sequence[Any]]
    ) -> None:
        if rows:
            self.driver.executemany(
                f"UPDATE OR FAIL {table.name} SET {', '.join(f'{name} = ?' for name in columns)}"
                f" WHERE crawl_id = {crawl_id} AND url_id = ?",
                rows,
            )

    def find_links(self, target_ids: list[int], digests: list[int]) -> Sequence[Row]:
        # The keys of a JSON object may repeat, and json_each gives them all.
        pairs = ",".join(f'"{t}":{d}' for t, d in zip(target_ids, digests, strict=True))
        return self.connection.exec_driver_sql(
            """SELECT l.digest, l.id FROM json_each(?) p CROSS JOIN _link l
            WHERE l.target_id = CAST(p.key AS INTEGER) AND l.digest = p.value""",
            (f"{{{pairs}}}",),
        ).all()

    @contextmanager
    def untrusted(self, query: str, params: Mapping[str, Any]) -> Iterator[Rows]:
        # Opening the file read-only is not enough: ATTACH and VACUUM INTO would still write.
        driver = self.driver
        denied = False

        def authorise(action: int, subject: str | None, *_: object) -> int:
            nonlocal denied
            if (
                action in _READS
                or (action == sqlite3.SQLITE_UPDATE and subject == "sqlite_master")  # json_each
                or (action == sqlite3.SQLITE_PRAGMA and subject in _SCHEMA_PRAGMAS)
            ):
                return sqlite3.SQLITE_OK
            denied = True
            return sqlite3.SQLITE_DENY

        driver.execute("PRAGMA query_only = ON")
        driver.setlimit(sqlite3.SQLITE_LIMIT_ATTACHED, 0)
        driver.set_authorizer(authorise)
        try:
            result = self.connection.exec_driver_sql(query, dict(params))
            if not result.returns_rows:
                raise UsageError("There is no query to run. Try: SELECT * FROM pages")
            yield Rows(list(result.keys()), self._plain(result))
        except DBAPIError as error:
            code = getattr(error.orig, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF
            if denied or "cannot modify" in str(error.orig) or "cannot VACUUM" in str(error.orig):
                raise writing_query() from None
            if code in (sqlite3.SQLITE_ERROR, sqlite3.SQLITE_MISMATCH, sqlite3.SQLITE_TOOBIG):
                raise faulty_query(str(error.orig)) from None
            raise
        finally:
            with suppress(sqlite3.ProgrammingError):  # Ctrl-C has closed the connection
                driver.set_authorizer(None)

    def joined(self, column: str) -> str:
        return f"group_concat({column})"

    def index_texts(self, texts: Sequence[tuple[int, str, str]]) -> None:
        self.driver.executemany("INSERT INTO _search (rowid, title, text) VALUES (?, ?, ?)", texts)

    def clear_text_index(self) -> None:
        self.run_raw("INSERT INTO _search (_search) VALUES ('delete-all')")

    def matching_texts(self, phrases: Sequence[str]) -> Subquery:
        query = text(
            f"""SELECT rowid AS id, -bm25(_search, {_TITLE_WEIGHT}, 1) AS relevance
            FROM _search WHERE _search MATCH :phrases"""
        ).bindparams(phrases=" ".join(f'"{phrase}"' for phrase in phrases))
        return query.columns(column("id"), column("relevance")).subquery()

    def _insert_flat(self, table: TableClause, columns: Sequence[str], values: list[Any]) -> None:
        """Many rows to a statement. OR FAIL spares a statement journal; we roll back whole."""
        head = f"INSERT OR FAIL INTO {self.quoted([table.name])} ({self.quoted(columns)}) VALUES "
        row = f"({','.join('?' * len(columns))})"
        start = 0
        fitting = self.driver.getlimit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER) // len(columns)
        for rows in (min(_ROWS_PER_STATEMENT, fitting), 1):
            width = rows * len(columns)
            end = len(values) - (len(values) - start) % width
            groups = (values[at : at + width] for at in range(start, end, width))
            if start < end:
                self.driver.executemany(head + ",".join([row] * rows), groups)
            start = end


class SqliteStore(Store):
    driver_error = sqlite3.Error
    reads_beside_writer = True

    def __init__(self, path: str) -> None:
        self.name = path
        self.identity = self._path = Path(os.path.realpath(os.path.expanduser(path)))
        if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
            raise CrawldbError(
                f"This Python has SQLite {sqlite3.sqlite_version}, and crawldb needs "
                f"{'.'.join(map(str, _OLDEST_SQLITE))} or later. Use a Python that brings a newer "
                "one, as those of python.org, uv and conda do."
            )

    @contextmanager
    def connected(self) -> Iterator[Sql]:
        with self._connect("rwc", "BEGIN IMMEDIATE") as sql:
            yield sql

    def compact(self) -> None:
        with self.writing() as sql:
            assert isinstance(sql, SqliteSql)
            sql.driver.execute("VACUUM")

    def make_private(self) -> None:
        """Windows has no such modes: there a file has the rights of its folder."""
        for ending in ("", "-wal", "-shm") if os.name == "posix" else ():
            try:
                file = Path(f"{self._path}{ending}")
                if (mode := file.stat().st_mode) & 0o077:
                    file.chmod(mode & 0o700)
            except FileNotFoundError:
                pass
            except OSError as error:
                raise CrawldbError(
                    Message(
                        "Others can read {}, and that cannot be changed: {}. Pages behind a login "
                        "would be open to them. Pass another {db}.",
                        self.name,
                        error.strerror,
                    )
                ) from None

    def analyse(self, sql: Sql) -> None:
        """The first migration fixes the statistics, so that plans are the same in every file."""

    @contextmanager
    def _reader(self) -> Iterator[Sql]:
        if not self._path.is_file():
            raise self.missing()
        # Not mode=ro, which could not roll back what a killed writer left half done.
        with self._connect("rw", "BEGIN") as sql:
            sql.driver.set_progress_handler(_let_signals_in, 100_000)
            yield sql

    @contextmanager
    def _writer(self, create: bool) -> Iterator[Sql]:
        if not create and not self._path.is_file():
            raise self.missing()
        if self._path.is_dir() or not self._path.parent.is_dir():
            raise CrawldbError(
                Message("Cannot create {}. Give {db} a file in an existing folder.", self.name)
            )
        streams.release(self.identity)
        with self._lock():
            created = not self._path.exists()
            try:
                with self.connected() as sql:
                    yield sql
            finally:
                if created:
                    self._remove_if_unused()

    @contextmanager
    def _bulk_mode(self, sql: Sql) -> Iterator[None]:
        assert isinstance(sql, SqliteSql)
        driver = sql.driver
        driver.execute(_SET_CACHE)  # a migration may have set the file's default, which is larger
        driver.execute("PRAGMA journal_mode = WAL")
        driver.execute("PRAGMA synchronous = NORMAL")
        driver.execute("PRAGMA wal_autocheckpoint = 4096")  # in pages; little is left for the end
        try:
            yield
        finally:
            streams.release(self.identity)
            with suppress(sqlite3.Error, DBAPIError):
                sql.rollback()
                self._fold_log_in(sql.driver)

    def _fold_log_in(self, driver: sqlite3.Connection) -> None:
        """Make the file whole by itself. An open reader keeps it in WAL mode, with an empty log."""
        _, logged, copied = driver.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        if copied < logged:
            logging.getLogger("crawldb").warning(
                "Another program is in the middle of reading %s. Until it has closed the file, "
                "part of the crawl is in %s-wal: copy both files, or neither.",
                *[self.name] * 2,
            )
        driver.execute("PRAGMA busy_timeout = 200")
        driver.execute("PRAGMA journal_mode = DELETE")

    def _stamp(self, sql: Sql) -> str | None:
        names = self._tables(sql)
        stamped = "alembic_version" in names
        revision = migrate.revision_in(sql.connection, "alembic_version") if stamped else None
        if revision is None and names <= {"alembic_version"}:
            return None
        if revision is None or "_crawl" not in names:
            raise self.foreign()
        return str(revision)

    def _tables(self, sql: Sql) -> set[str]:
        names = sql.run_raw(
            "SELECT name FROM sqlite_master WHERE type IN ('table', 'view')"
        ).scalars()
        return {name for name in names if not name.startswith("sqlite_")}

    def _read_only_advice(self, error: BaseException) -> str | None:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        denied = code in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM)
        return "Copy it to a folder where you may write, and open the copy." if denied else None

    def _explain(self, error: BaseException) -> CrawldbError:
        match getattr(error, "sqlite_errorcode", 0) & 0xFF:
            case sqlite3.SQLITE_INTERRUPT:
                raise KeyboardInterrupt
            case sqlite3.SQLITE_NOTADB:
                return self.foreign()
            case sqlite3.SQLITE_BUSY:
                advice = "Close the program that is using it, and try again."
            case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
                advice = (
                    "The disk may be full. What was committed is safe: "
                    "free some space, then run the command again."
                )
            case sqlite3.SQLITE_CORRUPT:
                advice = Message("Restore it from a copy, or crawl into another {db}.")
            case _:
                advice = "Check the permissions of the file and its folder."
        return CrawldbError(Message("Cannot use {}: {}. {}", self.name, error, advice))

    @contextmanager
    def _connect(self, mode: str, begin: str) -> Iterator[SqliteSql]:
        def connect() -> sqlite3.Connection:
            # With isolation_level=None and our own BEGIN, schema changes roll back too.
            driver = sqlite3.connect(
                f"{file_uri(self._path)}?mode={mode}",
                timeout=_READER_WAIT_SECONDS,
                uri=True,
                isolation_level=None,
                check_same_thread=False,
            )
            driver.execute("PRAGMA page_size = 8192")  # of a new file; bodies then waste less room
            driver.execute(_SET_CACHE)
            return driver

        engine = create_engine("sqlite://", creator=connect, poolclass=NullPool)
        event.listen(engine, "begin", lambda connection: connection.exec_driver_sql(begin))
        with engine.connect() as connection, SqliteSql(connection) as sql:
            yield sql

    @contextmanager
    def _lock(self) -> Iterator[None]:
        """An empty side file, locked by SQLite itself: portable, and freed when a process dies."""
        path = f"{self._path}-lock"
        with closing(sqlite3.connect(path, timeout=0, isolation_level=None)) as holder:
            try:
                opened = os.stat(path)
                holder.execute("PRAGMA journal_mode = OFF")
                holder.execute("BEGIN EXCLUSIVE")
                if not os.path.samestat(opened, os.stat(path)):  # its last holder just removed it
                    raise self.busy()
            except (sqlite3.OperationalError, FileNotFoundError) as error:
                if getattr(error, "sqlite_errorcode", sqlite3.SQLITE_BUSY) == sqlite3.SQLITE_BUSY:
                    raise self.busy() from None
                raise
            try:
                yield
            finally:
                if os.name == "nt":  # which removes no open file, and so cannot remove another's
                    holder.close()
                with suppress(OSError):
                    os.unlink(path)

    def _remove_if_unused(self) -> None:
        """A failed first start leaves no file behind."""
        with suppress(DBAPIError, sqlite3.Error, OSError):
            with self._connect("rw", "BEGIN") as sql:
                unused = not self._tables(sql) or sql.next_id(tables.crawl) == 1
            if unused:
                self._path.unlink()


def file_uri(path: PurePath) -> str:
    """SQLite refuses a host in a URI, so the server of a network path stays in the path."""
    uri = path.as_uri()
    return uri if uri.startswith("file:///") else uri.replace("file://", "file:////", 1)


def _let_signals_in() -> None:
    """Python handles Ctrl-C only while it runs Python, so a long query calls this now and then."""
