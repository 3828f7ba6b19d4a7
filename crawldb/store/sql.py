"""A connection to either database. Queries are Core; each database adds its own bulk paths."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import TYPE_CHECKING, Any, Self

from sqlalchemy import (
    Connection,
    CursorResult,
    Executable,
    Select,
    Subquery,
    Table,
    TableClause,
    func,
    select,
)

from crawldb.errors import UsageError
from crawldb.messages import Message, command
from crawldb.model import Rows

if TYPE_CHECKING:
    from numpy.typing import NDArray

Query = Select[*tuple[Any, ...]]
Row = Any  # an SQLAlchemy row: a tuple whose columns are attributes too
BATCH_ROWS = 2000


class Sql(ABC):
    dialect: str

    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self._streams: list[CursorResult[Any]] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        """A half-read result that outlived the connection would fail noisily as it was closed."""
        for result in self._streams:
            result.close()

    def run(self, statement: Executable, /, **params: Any) -> CursorResult[Any]:
        return self.connection.execute(statement, params)

    def run_raw(self, statement: str) -> CursorResult[Any]:
        """For what is particular to one database, such as its settings and its catalogue."""
        return self.connection.exec_driver_sql(statement, execution_options={"no_parameters": True})

    def rows(self, query: Executable, /, **params: Any) -> Sequence[Row]:
        return self.run(query, **params).all()

    def first(self, query: Executable, /, **params: Any) -> Row:
        return self.run(query, **params).first()

    def value(self, query: Executable, /, **params: Any) -> Any:
        return self.run(query, **params).scalar()

    def values(self, query: Executable, /, **params: Any) -> list[Any]:
        return list(self.run(query, **params).scalars().all())

    def batches(self, query: Executable, most: int = BATCH_ROWS) -> Iterator[Sequence[Row]]:
        """The rows, a bounded number at a time."""
        with self._streamed(query) as result:
            yield from result.partitions(most)

    def each(self, query: Executable) -> Iterator[Row]:
        for rows in self.batches(query):
            yield from rows

    def stream(self, query: Executable) -> Rows:
        """Rows for a user, with the same values from either database."""
        result = self._streamed(query)
        return Rows(list(result.keys()), self._plain(result))

    def next_id(self, table: Table) -> int:
        return int(self.value(select(func.max(table.c.id))) or 0) + 1

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Commit all that the block writes, or none of it."""
        if not self.connection.in_transaction():
            self.connection.begin()
        try:
            yield
        except BaseException:
            self.rollback()
            raise
        self.commit()

    def commit(self) -> None:
        self.connection.commit()

    def rollback(self) -> None:
        self.connection.rollback()

    @abstractmethod
    def insert(
        self, table: TableClause, columns: Sequence[str], rows: Sequence[Sequence[Any]]
    ) -> None:
        """Add rows by the database's fast path."""

    def insert_columns(self, table: Table, columns: Mapping[str, Sequence[Any]]) -> None:
        """As `insert`, from the values of each column."""
        self.insert(table, list(columns), list(zip(*columns.values(), strict=True)))

    def insert_from(self, source: Sql, table: TableClause, at_once: int = BATCH_ROWS) -> None:
        """Add all the rows that the table has in another database."""
        for batch in source.batches(table.select(), at_once):
            self.insert(table, table.columns.keys(), batch)

    @abstractmethod
    def insert_integers(self, table: Table, rows: NDArray[Any]) -> None:
        """Add rows to a table of integers, from an array with a column for each of its own."""

    @abstractmethod
    def update(
        self, table: Table, crawl_id: int, columns: Sequence[str], rows: Sequence[Sequence[Any]]
    ) -> None:
        """Set columns in a crawl's rows. Each row gives their values and then its url_id."""

    @abstractmethod
    def find_links(self, target_ids: list[int], digests: list[int]) -> Sequence[Row]:
        """(digest, id) of the stored links among these pairs of target and digest."""

    @abstractmethod
    def untrusted(self, query: str, params: Mapping[str, Any]) -> AbstractContextManager[Rows]:
        """Run a user's one statement, which can only read. Its faults are `UsageError`s."""

    @abstractmethod
    def joined(self, column: str) -> str:
        """SQL for the aggregate that joins integers with commas."""

    @abstractmethod
    def index_texts(self, texts: Sequence[tuple[int, str, str]]) -> None:
        """Add to the full-text index. Each is an id, a title and a text, from `words.fold`."""

    @abstractmethod
    def clear_text_index(self) -> None: ...

    @abstractmethod
    def matching_texts(self, phrases: Sequence[str]) -> Subquery:
        """The `id` and `relevance` of each text that has all the phrases, and maybe of others."""

    def _plain(self, result: CursorResult[Any]) -> Iterator[Sequence[Any]]:
        """The rows, with values of the types that SQLite gives."""
        return (row for rows in result.partitions(BATCH_ROWS) for row in rows)

    def quoted(self, names: Sequence[str]) -> str:
        return ", ".join(map(self.connection.dialect.identifier_preparer.quote_identifier, names))

    def _streamed(self, query: Executable) -> CursorResult[Any]:
        result = self.connection.execute(query, execution_options={"stream_results": True})
        self._streams = [*(one for one in self._streams if not one.closed), result]
        return result


def writing_query() -> UsageError:
    return UsageError("This SQL would write, and crawldb only reads. Use SELECT.")


def faulty_query(cause: str) -> UsageError:
    return UsageError(
        Message(
            "Faulty SQL: {}. {} lists the views and their columns.",
            cause.rstrip("."),
            command("schema"),
        )
    )
