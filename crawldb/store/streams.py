"""Long results that a program is still reading, and how they make way for a writer.

A half-read result holds a snapshot. In SQLite that keeps a crawl from starting, and keeps its log
from being folded into the file. So a writer first has this process's open results copy their
remaining rows to a temporary file, and let go.
"""

import pickle
import tempfile
import threading
from collections.abc import Generator, Iterator, Sequence
from contextlib import AbstractContextManager
from itertools import chain, islice
from typing import IO, Any
from weakref import WeakKeyDictionary

from crawldb.errors import CrawldbError
from crawldb.model import Rows

SomeRows = list[Sequence[Any]]

_BATCH_ROWS = 1000
_MOST_SPOOLED_BYTES = 1024**3

_open: "WeakKeyDictionary[_Stream, object]" = WeakKeyDictionary()  # with the database of each
_registry_lock = threading.Lock()


def stream(source: AbstractContextManager[Rows], database: object) -> Rows:
    """Rows that keep their connection until they are read out. A short answer frees it at once."""
    opened = _Stream(source)
    first = opened.next_batch()
    with _registry_lock:
        _open[opened] = database
    return Rows(opened.columns, chain(first, chain.from_iterable(iter(opened.next_batch, []))))


def release(database: object) -> None:
    """Free every connection that a result of this database holds."""
    with _registry_lock:
        holders = [opened for opened, its_database in _open.items() if its_database == database]
    for opened in holders:
        opened.spool()


class _Stream:
    def __init__(self, source: AbstractContextManager[Rows]) -> None:
        self._lock = threading.Lock()  # the writer may be another thread
        self._live = _batches(source)
        self._spooled: Iterator[SomeRows] = iter(())
        self.columns = next(self._live)[0]

    def next_batch(self) -> SomeRows:
        with self._lock:
            return next(self._spooled, None) or next(self._live, [])

    def spool(self) -> None:
        with self._lock:
            file = tempfile.TemporaryFile()  # noqa: SIM115  (`_replay` closes it)
            failure = None
            try:
                for batch in self._live:
                    pickle.dump([tuple(row) for row in batch], file)
                    if file.tell() > _MOST_SPOOLED_BYTES:
                        raise CrawldbError(
                            "These rows were too many to keep while the database was written to. "
                            "Run the query again."
                        )
            except CrawldbError as error:
                failure = error
                self._live.close()
            self._spooled = chain(self._spooled, _replay(file, failure))


def _batches(source: AbstractContextManager[Rows]) -> Generator[SomeRows, None, None]:
    """First the columns. The last batch comes once the connection is closed."""
    with source as rows:
        yield [rows.columns]
        while len(batch := list(islice(rows.tuples, _BATCH_ROWS))) == _BATCH_ROWS:
            yield batch
    if batch:
        yield batch


def _replay(file: IO[bytes], failure: CrawldbError | None) -> Iterator[SomeRows]:
    with file:
        end = file.tell()
        file.seek(0)
        while file.tell() < end:
            yield pickle.load(file)
    if failure:
        raise failure
