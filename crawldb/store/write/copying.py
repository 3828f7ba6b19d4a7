"""Moving a database with all its history, between SQLite and PostgreSQL in either direction."""

from crawldb.errors import UsageError
from crawldb.store.base import Store
from crawldb.store.read import crawls
from crawldb.store.schema import tables
from crawldb.store.sql import BATCH_ROWS
from crawldb.store.write import user_tables
from crawldb.store.write.crawls import collect_garbage

_BODIES_AT_ONCE = 32


def copy(source: Store, target: Store) -> int:
    """All or nothing. Returns the number of crawls. The next search makes the text index anew."""
    with source.reading() as reader:
        if not (found := crawls.every(reader)):
            raise source.missing()
        if target.holds_a_crawl():
            raise _occupied(target)
        with target.writing(create=True) as writer, writer.transaction():
            if crawls.newest(writer):
                raise _occupied(target)
            collect_garbage(writer)  # a failed start may have left URLs behind
            if any(crawl.settings.logged_in for crawl in found):
                target.make_private()
            own = [t for t in tables.metadata.tables.values() if t is not tables.indexed]
            for table in own + user_tables.recreate(reader, writer):
                rows_at_once = _BODIES_AT_ONCE if table is tables.body else BATCH_ROWS
                for batch in reader.batches(table.select(), rows_at_once):
                    writer.insert(table, table.columns.keys(), batch)
            target.analyse(writer)
    return len(found)


def _occupied(target: Store) -> UsageError:
    return UsageError(f"{target.name} already holds a crawl. Copy to a new, empty database.")
