"""Opening a database: what either kind must offer, and the checks that both get."""

import time
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from sqlalchemy.exc import DBAPIError

from crawldb.errors import BusyError, CrawldbError, NoCrawlError
from crawldb.messages import Message
from crawldb.store.schema import migrate, tables
from crawldb.store.sql import Sql

_UPGRADE_WAIT_SECONDS = 30


class Store(ABC):
    name: str  # for messages, so without a password
    identity: object  # equal for two stores of one database
    driver_error: type[Exception]
    reads_beside_writer: bool  # whether a writer can count on getting a second connection

    @contextmanager
    def reading(self) -> Iterator[Sql]:
        """One consistent snapshot. It never creates a database, but it upgrades an older one."""
        deadline = time.monotonic() + _UPGRADE_WAIT_SECONDS
        while True:
            with self._explained(), self._reader() as sql:
                if self._revision(sql, may_be_empty=False) == migrate.REVISIONS[-1]:
                    yield sql
                    return
            try:
                with self._explained(self._cannot_upgrade), self._writer(create=False) as sql:
                    self._upgrade(sql, create=False)
            except BusyError:  # most likely another reader, which is upgrading it
                if time.monotonic() > deadline:
                    raise
                time.sleep(0.1)

    @contextmanager
    def writing(self, create: bool = False, purpose: str = "") -> Iterator[Sql]:
        """The one connection that may write, at the newest revision.

        `purpose` is for a command that a user may not expect to write.
        """
        cannot = purpose and Message("{}, but {} cannot be written.", purpose, self.name)
        with self._explained(cannot), self._writer(create) as sql:
            self._upgrade(sql, create)
            with self._bulk_mode(sql):
                yield sql

    def holds_a_crawl(self) -> bool:
        try:
            with self.reading() as sql:
                return sql.next_id(tables.crawl) > 1
        except NoCrawlError:
            return False

    def missing(self) -> CrawldbError:
        return NoCrawlError(
            Message(
                "There is no crawl in {}. Crawl a site first, or pass {db}. A check of a site "
                "keeps its crawl only if it is given {db}.",
                self.name,
            )
        )

    def busy(self) -> CrawldbError:
        return BusyError(
            Message(
                "Another crawldb is writing to {}. Wait for it to end, or pass another {db}.",
                self.name,
            )
        )

    def foreign(self) -> CrawldbError:
        return CrawldbError(Message("{} is not a crawl database. Pass another {db}.", self.name))

    @abstractmethod
    def connected(self) -> AbstractContextManager[Sql]:
        """A connection that can change the schema, with no check of what is there."""

    @abstractmethod
    def compact(self) -> None:
        """Give back the space of deleted rows."""

    @abstractmethod
    def make_private(self) -> None:
        """Let no one but its owner read it, where that is ours to decide."""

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
    def _stamp(self, sql: Sql) -> str | None:
        """The revision; None if crawldb has made nothing here. Raises if it is not ours to use."""

    @abstractmethod
    def _explain(self, error: BaseException) -> CrawldbError: ...

    @abstractmethod
    def _read_only_advice(self, error: BaseException) -> str | None:
        """What to do, if this error says that we may not write."""

    def _upgrade(self, sql: Sql, create: bool) -> None:
        with sql.transaction():
            revision = self._revision(sql, may_be_empty=create)
            if revision != migrate.REVISIONS[-1]:
                with self._explained(self._cannot_upgrade if revision else ""):
                    migrate.upgrade(sql.connection)

    @property
    def _cannot_upgrade(self) -> str:
        return (
            f"{self.name} is from an older version of crawldb and must be upgraded, but it cannot "
            "be written."
        )

    @contextmanager
    def _explained(self, if_read_only: str = "") -> Iterator[None]:
        try:
            yield
        except (DBAPIError, self.driver_error) as error:
            cause = getattr(error, "orig", None) or error
            if if_read_only and (advice := self._read_only_advice(cause)):
                raise CrawldbError(Message("{} {}", if_read_only, advice)) from None
            raise self._explain(cause) from None

    def _revision(self, sql: Sql, may_be_empty: bool) -> str | None:
        revision = self._stamp(sql)
        if revision is None:
            if may_be_empty:
                return None
            raise self.missing()
        if revision not in migrate.REVISIONS:
            raise CrawldbError(
                f"{self.name} was written by a newer version of crawldb. Upgrade to open it."
            )
        return revision
