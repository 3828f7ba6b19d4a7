"""A connection that speaks the same SQL to either database, and each one's bulk paths."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from sqlalchemy import ColumnElement, Connection, CursorResult, Table, TextClause, text

from crawldb.errors import UsageError
from crawldb.model import Rows
from crawldb.store.views import in_dialect

if TYPE_CHECKING:
    from numpy.typing import NDArray

Row = Any  # an SQLAlchemy row: a tuple whose columns are attributes too
BATCH_ROWS = 2000
_STREAMED = {"stream_results": True}
_MEMBERSHIP = re.compile(r"(NOT )?IN :(\w+)")


class Sql(ABC):
    """Statements take :named parameters, and `x IN :name` takes a list of any length."""

    dialect: str
    _in_list: str
    _not_in_list: str

    def __init__(self, connection: Connection) -> None:
        self.connection = connection

    def run(self, statement: str, /, **params: Any) -> CursorResult[Any]:
        return self.connection.execute(*self._prepare(statement, params))

    def rows(self, query: str, /, **params: Any) -> Sequence[Row]:
        return self.run(query, **params).all()

    def first(self, query: str, /, **params: Any) -> Row:
        return self.run(query, **params).first()

    def value(self, query: str, /, **params: Any) -> Any:
        return self.run(query, **params).scalar()

    def values(self, query: str, /, **params: Any) -> list[Any]:
        return list(self.run(query, **params).scalars().all())

    def batches(self, query: str, /, **params: Any) -> Iterator[Sequence[Row]]:
        """The rows, a bounded number at a time."""
        with self._streamed(query, params) as result:
            yield from result.partitions(BATCH_ROWS)

    def batches_of(self, table: Table) -> Iterator[Sequence[Row]]:
        """A whole table, with each value in its column's type."""
        result = self.connection.execute(table.select(), execution_options=_STREAMED)
        return result.partitions(BATCH_ROWS)

    def stream(self, query: str, /, **params: Any) -> Rows:
        result = self._streamed(query, params)
        return Rows(list(result.keys()), self._plain(result))

    def next_id(self, table: Table) -> int:
        return int(self.value(f"SELECT COALESCE(MAX(id), 0) + 1 FROM {table.name}"))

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
    def insert(self, table: Table, columns: Sequence[str], rows: Sequence[Sequence[Any]]) -> None:
        """Add rows by the database's fast path."""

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
    def is_in(self, column: ColumnElement[Any], values: Iterable[Any]) -> ColumnElement[bool]:
        """`column IN values`, with one parameter however many they are."""

    @abstractmethod
    def joined(self, column: str) -> str:
        """SQL for the aggregate that joins integers with commas."""

    def _bind(self, value: Any) -> Any:
        return value

    def _plain(self, result: CursorResult[Any]) -> Iterator[Sequence[Any]]:
        """The rows, with values of the types that SQLite gives."""
        return (row for rows in result.partitions(BATCH_ROWS) for row in rows)

    def _streamed(self, query: str, params: Mapping[str, Any]) -> CursorResult[Any]:
        return self.connection.execute(*self._prepare(query, params), execution_options=_STREAMED)

    def _prepare(self, sql: str, params: Mapping[str, Any]) -> tuple[TextClause, dict[str, Any]]:
        clause = _clause(sql, self.dialect, self._in_list, self._not_in_list)
        return clause, {name: self._bind(value) for name, value in params.items()}


@lru_cache(maxsize=256)
def _clause(sql: str, dialect: str, in_list: str, not_in_list: str) -> TextClause:
    sql = _MEMBERSHIP.sub(lambda m: (not_in_list if m[1] else in_list).format(m[2]), sql)
    return text(in_dialect(sql, dialect))


def writing_query() -> UsageError:
    return UsageError("This SQL would write, and crawldb only reads. Use SELECT.")


def faulty_query(cause: str) -> UsageError:
    return UsageError(
        f"Faulty SQL: {cause.rstrip('.')}. `crawldb schema` lists the views and their columns."
    )
