"""Moving a database with all its history, between SQLite and PostgreSQL in either direction."""

from crawldb.errors import UsageError
from crawldb.store.base import Store
from crawldb.store.read import crawls
from crawldb.store.schema import tables
from crawldb.store.write.crawls import collect_garbage


def copy(source: Store, target: Store) -> int:
    """All or nothing. Returns the number of crawls."""
    with source.reading() as reader:
        if not (found := crawls.every(reader)):
            raise source.missing()
        if target.holds_a_crawl():
            raise _occupied(target)
        with target.writing(create=True) as writer, writer.transaction():
            if crawls.newest(writer):
                raise _occupied(target)
            collect_garbage(writer)  # a failed start may have left URLs behind
            for table in tables.metadata.tables.values():
                for batch in reader.batches(table.select()):
                    writer.insert(table, table.columns.keys(), batch)
            target.analyse(writer)
    return len(found)


def _occupied(target: Store) -> UsageError:
    return UsageError(f"{target.name} already holds a crawl. Copy to a new, empty database.")
