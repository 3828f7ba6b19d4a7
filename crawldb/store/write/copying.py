"""Moving a database with all its history, between SQLite and PostgreSQL in either direction."""

from crawldb.errors import UsageError
from crawldb.store.base import Store
from crawldb.store.read import crawls
from crawldb.store.schema import tables
from crawldb.store.sql import BATCH_ROWS
from crawldb.store.write import own_objects, user_tables
from crawldb.store.write.crawls import collect_garbage

_BODIES_AT_ONCE = 32


def copy(source: Store, target: Store) -> list[str]:
    """All or nothing. Returns the user's tables and views that were not copied.

    The next search makes the text index anew.
    """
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
                at_once = _BODIES_AT_ONCE if table is tables.body else BATCH_ROWS
                writer.insert_from(reader, table, at_once)
            left_behind = own_objects.carry_over(reader, writer)
            target.analyse(writer)
    return left_behind


def _occupied(target: Store) -> UsageError:
    return UsageError(f"{target.name} already holds a crawl. Copy to a new, empty database.")
