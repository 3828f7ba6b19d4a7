"""PostgreSQL as the store: COPY for bulk rows, an advisory lock, and no password in any message.

Nothing outlives a connection's work, so a pooler such as PgBouncer can hand the session on: every
setting is local to a transaction, and the writer is never outside one while it holds the lock.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from decimal import Decimal
from itertools import accumulate, chain, compress
from typing import TYPE_CHECKING, Any

import psycopg
from sqlalchemy import (
    URL,
    BigInteger,
    CursorResult,
    NullPool,
    Subquery,
    Table,
    TableClause,
    column,
    create_engine,
    text,
)
from sqlalchemy.exc import PendingRollbackError, ProgrammingError, SQLAlchemyError

from crawldb.errors import CrawldbError, IncompleteError, UsageError
from crawldb.messages import Message
from crawldb.model import Rows
from crawldb.store.base import Store
from crawldb.store.schema import migrate, tables
from crawldb.store.sql import BATCH_ROWS, Row, Sql, faulty_query, writing_query

if TYPE_CHECKING:
    from numpy.typing import NDArray

# The key of the advisory lock: a constant, and the schema's id.
_LOCK = """1668440439, COALESCE(
    (SELECT CAST(oid AS int) FROM pg_namespace WHERE nspname = current_schema()), 0)"""
_SETTINGS = (
    "SET LOCAL jit = off; SET LOCAL join_collapse_limit = 16; SET LOCAL cursor_tuple_fraction = 1"
)
# A tsvector holds 1 MB. Each distinct word takes its bytes, and a few more for its positions.
_MOST_VECTOR_BYTES, _BYTES_PER_WORD = 900_000, 8
_POSITIONS = 16_000  # and it numbers only about so many
_COPY_HEAD, _COPY_TAIL = b"PGCOPY\n\xff\r\n\0" + bytes(8), b"\xff\xff"
_QUOTED_OR_PARAMETER = re.compile(
    r"""'[^']*'|"[^"]*"|--[^\n]*|/\*.*?\*/|::|:([A-Za-z_]\w*)""", re.DOTALL
)
_WRITES = re.compile(
    r"\s*(insert|update|delete|merge|create|drop|alter|truncate|copy|grant|vacuum|commit|set|do)\b",
    re.IGNORECASE,
)


class PostgresSql(Sql):
    dialect = "postgresql"
    settings = _SETTINGS

    def commit(self) -> None:
        self._chain("COMMIT")

    def rollback(self) -> None:
        with suppress(psycopg.OperationalError, PendingRollbackError):  # the connection is lost
            self._chain("ROLLBACK")

    def _chain(self, ending: str) -> None:
        """The next transaction begins as this one ends, so a pooler keeps us on one session."""
        self.driver.execute(f"{ending} AND CHAIN; {self.settings}".encode())

    @property
    def driver(self) -> psycopg.Connection[Any]:
        if not self.connection.in_transaction():
            self.connection.begin()  # or SQLAlchemy would not commit what the driver writes
        driver = self.connection.connection.driver_connection
        assert isinstance(driver, psycopg.Connection)
        return driver

    def insert(
        self, table: TableClause, columns: Sequence[str], rows: Sequence[Sequence[Any]]
    ) -> None:
        if rows:
            statement = f"COPY {self.quoted([table.name])} ({self.quoted(columns)}) FROM STDIN"
            with self.driver.cursor().copy(statement.encode()) as copy:
                for row in rows:
                    copy.write_row(row)

    def insert_integers(self, table: Table, rows: NDArray[Any]) -> None:
        import numpy as np

        if not len(rows):
            return
        widths = [8 if isinstance(column.type, BigInteger) else 4 for column in table.columns]
        layout = [">i2", *chain.from_iterable((">i4", f">i{width}") for width in widths)]
        packed = np.empty(len(rows), ",".join(layout))
        packed["f0"] = len(widths)
        for index, width in enumerate(widths):
            packed[f"f{2 * index + 1}"], packed[f"f{2 * index + 2}"] = width, rows[:, index]
        with self.driver.cursor().copy(f"COPY {table.name} FROM STDIN BINARY".encode()) as copy:
            copy.write(_COPY_HEAD + packed.tobytes() + _COPY_TAIL)

    def update(
        self, table: Table, crawl_id: int, columns: Sequence[str], rows: Sequence[Sequence[Any]]
    ) -> None:
        if not rows:
            return
        names = [*columns, "url_id"]
        kinds = (table.c[name].type.compile() for name in names)
        self.driver.execute(
            f"UPDATE {table.name} t SET {', '.join(f'{name} = n.{name}' for name in columns)}"
            f" FROM unnest({', '.join(f'%b::{kind}[]' for kind in kinds)}) n({', '.join(names)})"
            f" WHERE t.crawl_id = {crawl_id} AND t.url_id = n.url_id".encode(),
            [list(values) for values in zip(*rows, strict=True)],
        )

    def find_links(self, target_ids: list[int], digests: list[int]) -> Sequence[Row]:
        return self.driver.execute(
            """SELECT l.digest, l.id FROM unnest(%b::int[], %b::bigint[]) p(target_id, digest)
            JOIN _link l USING (target_id, digest)""",
            (target_ids, digests),
        ).fetchall()

    @contextmanager
    def untrusted(self, query: str, params: Mapping[str, Any]) -> Iterator[Rows]:
        # Streaming uses the extended protocol, which takes one statement: no `COMMIT; INSERT`.
        # The cursor wrapped around it takes only a query: no COPY TO, DO or SET.
        query, values = _numbered(query, params)
        driver = self.driver
        try:
            driver.execute("SET TRANSACTION READ ONLY")
            with psycopg.RawServerCursor(driver, "untrusted") as cursor:
                cursor.itersize = BATCH_ROWS
                cursor.execute(query.encode(), values)
                columns = [column.name for column in cursor.description or ()]
                yield Rows(columns, map(_as_sqlite_would, cursor))
        except (psycopg.errors.ReadOnlySqlTransaction, psycopg.errors.FeatureNotSupported):
            raise writing_query() from None
        except (psycopg.ProgrammingError, psycopg.DataError) as error:
            if _WRITES.match(query):
                raise writing_query() from None
            raise faulty_query(error.diag.message_primary or str(error)) from None

    def joined(self, column: str) -> str:
        return f"string_agg(CAST({column} AS TEXT), ',')"

    def index_texts(self, texts: Sequence[tuple[int, str, str]]) -> None:
        self.driver.execute(
            """INSERT INTO _search SELECT id,
                setweight(to_tsvector('simple', title), 'A') || to_tsvector('simple', text)
            FROM unnest(%b::int[], %b::text[], %b::text[]) t(id, title, text)""",
            ([t[0] for t in texts], [t[1] for t in texts], [_within_limit(t[2]) for t in texts]),
        )

    def clear_text_index(self) -> None:
        self.run_raw("DELETE FROM _search")

    def matching_texts(self, phrases: Sequence[str]) -> Subquery:
        """By their words alone, since a tsvector forgets the order of words in a long text."""
        query = text(
            """SELECT rowid AS id, ts_rank(words, wanted, 1) AS relevance
            FROM _search, plainto_tsquery('simple', :words) wanted WHERE words @@ wanted"""
        ).bindparams(words=" ".join(phrases))
        return query.columns(column("id"), column("relevance")).subquery()

    def _plain(self, result: CursorResult[Any]) -> Iterator[Sequence[Any]]:
        return map(_as_sqlite_would, super()._plain(result))


class PostgresStore(Store):
    driver_error = psycopg.Error
    reads_beside_writer = False  # a pooler may have just the one

    def __init__(self, url: URL) -> None:
        secrets = [url.password, url.query.get("password"), url.query.get("sslpassword")]
        self._secrets = [secret for secret in secrets if isinstance(secret, str) and secret]
        if "@" in f"{url.host}{url.database}":  # the rest of a password, in all likelihood
            raise UsageError(
                Message("{db} has a stray @. In a password, write @ as %40 and / as %2F.")
            )
        self.name = url.set(query={}).render_as_string(hide_password=True)
        self.identity = url
        defaults = {"connect_timeout": 10, "keepalives_idle": 10, "tcp_user_timeout": 30_000}
        self._engine = create_engine(
            url.set(drivername="postgresql+psycopg"),
            poolclass=NullPool,
            # The tables grow fast, so a plan that was prepared early would soon be a bad one.
            connect_args={"prepare_threshold": None, "client_encoding": "utf8"}
            | {name: value for name, value in defaults.items() if name not in url.query},
        )

    @contextmanager
    def connected(self) -> Iterator[Sql]:
        with closing(self._engine.connect()) as connection:
            sql = PostgresSql(connection)
            sql.driver.execute(_SETTINGS)
            yield sql

    def compact(self) -> None:
        with self._explained(), closing(self._engine.connect()) as connection:
            connection.execution_options(isolation_level="AUTOCOMMIT")
            connection.exec_driver_sql(f"VACUUM (ANALYZE) {', '.join(tables.metadata.tables)}")

    def make_private(self) -> None:
        """A table is its owner's alone, unless they have granted it."""

    def analyse(self, sql: Sql) -> None:
        sql.run_raw("SET LOCAL default_statistics_target = 10")
        sql.run_raw(f"ANALYZE {', '.join(tables.metadata.tables)}")

    @contextmanager
    def _reader(self) -> Iterator[Sql]:
        with self.connected() as sql:
            sql.run_raw("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
            yield sql

    @contextmanager
    def _writer(self, create: bool) -> Iterator[Sql]:
        with self.connected() as sql:
            if not sql.run_raw(f"SELECT pg_try_advisory_lock({_LOCK})").scalar():
                raise self.busy()
            try:
                yield sql
            except Exception as error:
                if isinstance(getattr(error, "orig", error), psycopg.OperationalError):
                    raise IncompleteError(
                        f"Lost the connection to {self.name}: {self._cause(error)}."
                    ) from None
                raise
            finally:
                # After a kill the lock goes with the session, which ended within a transaction.
                with suppress(psycopg.Error, SQLAlchemyError):
                    sql.rollback()
                    sql.run_raw("SELECT pg_advisory_unlock_all()")

    @contextmanager
    def _bulk_mode(self, sql: Sql) -> Iterator[None]:
        assert isinstance(sql, PostgresSql)
        # The statistics lag far behind a running crawl, and would have each commit scan a table.
        sql.settings += "; SET LOCAL enable_seqscan = off"
        sql.settings += "; SET LOCAL idle_in_transaction_session_timeout = 0"
        sql.commit()
        yield

    def _stamp(self, sql: Sql) -> str | None:
        """A team's schema may hold tables of its own beside ours, an alembic_version too."""
        listed = sql.run_raw("SELECT tablename FROM pg_tables WHERE schemaname = current_schema()")
        names = set(listed.scalars())
        for table in (migrate.VERSION_TABLES[sql.dialect], "alembic_version"):  # as in format 0001
            if table in names and "_crawl" in names:
                try:
                    return migrate.revision_in(sql.connection, table)
                except ProgrammingError as error:
                    if not isinstance(error.orig, psycopg.errors.UndefinedTable):
                        raise
                    return migrate.REVISIONS[0]  # another reader's upgrade has just renamed it
        return None

    def _read_only_advice(self, error: BaseException) -> str | None:
        denied = psycopg.errors.InsufficientPrivilege, psycopg.errors.ReadOnlySqlTransaction
        advice = "Run this once as the role that owns its tables."
        return advice if isinstance(error, denied) else None

    def _explain(self, error: BaseException) -> CrawldbError:
        if isinstance(error, psycopg.errors.DuplicateTable | psycopg.errors.DuplicateObject):
            return CrawldbError(
                Message(
                    "In {}, {} and is not crawldb's, so nothing was changed. Rename it, or create "
                    "a schema for crawldb and add ?options=-csearch_path=SCHEMA to {db}.",
                    self.name,
                    self._cause(error),
                )
            )
        return CrawldbError(
            Message("Cannot use {}: {}. Check {db} and the server.", self.name, self._cause(error))
        )

    def _cause(self, error: BaseException) -> str:
        cause = str(getattr(error, "orig", error)).partition("\n")[0].rstrip(".")
        for secret in self._secrets:
            cause = cause.replace(secret, "***")
        return cause


def _within_limit(folded: str) -> str:
    """A vast text keeps its commonest words."""
    if len(folded) * _BYTES_PER_WORD < _MOST_VECTOR_BYTES:
        return folded
    words = folded.split()
    commonest = [word for word, _ in Counter(words).most_common()]
    sizes = accumulate(len(word.encode()) + _BYTES_PER_WORD for word in commonest)
    kept = set(compress(commonest, (size < _MOST_VECTOR_BYTES for size in sizes)))
    return " ".join([*filter(kept.__contains__, words[:_POSITIONS]), *kept])


def _numbered(query: str, params: Mapping[str, Any]) -> tuple[str, list[Any]]:
    """The query with $1 for :name, as the server wants it, and the values in that order."""
    values = []

    def number(found: re.Match[str]) -> str:
        if found[1] not in params:
            return found[0]
        values.append(params[found[1]])
        return f"${len(values)}"

    return _QUOTED_OR_PARAMETER.sub(number, query), values


def _as_sqlite_would(row: Sequence[Any]) -> list[Any]:
    return [_number(value) if isinstance(value, bool | Decimal) else value for value in row]


def _number(value: bool | Decimal) -> float:
    return int(value) if isinstance(value, bool) or value.as_tuple().exponent == 0 else float(value)
