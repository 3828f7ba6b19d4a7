"""The crawls in a database: their settings, and how far each has come."""

import json
from dataclasses import asdict, dataclass, field

from sqlalchemy import delete, insert, select, update

from crawldb.model import now
from crawldb.settings import Settings
from crawldb.store import tables
from crawldb.store.sql import Row, Sql
from crawldb.store.views import SHOWN_CRAWL


@dataclass
class Journal:
    """What a crawl has learned or done, beyond its visits, that a resume must know."""

    base: int | None = None  # the finished crawl that this one follows
    revalidate: bool = False  # whether the base's copies may stand for unchanged pages
    only_broken: bool = False
    roots: list[str] = field(default_factory=list)  # of the scope, once a redirect has moved them
    started: bool = False  # the starts have answered
    public: bool = False  # the site is on the public internet
    cookies: bool = False  # the site has set some; they are not stored
    listed: bool = False  # the sitemaps and the folder have been read
    mirrors: list[str] = field(default_factory=list)  # directories below which all is a trap
    turned_away: list[str] = field(default_factory=list)  # URLs that asked for a long pause
    notes: list[str] = field(default_factory=list)
    refusal: str | None = None  # how the site turned the crawl away, until it lets it in again
    must_readmit: bool = False  # the settings have changed since the URLs were admitted


@dataclass(frozen=True)
class Totals:
    downloaded: int
    orphans: int
    queued: int
    broken: int
    urls: int
    links: int
    redirects: int
    unverified: int
    blocked: int
    unchecked_external: int
    private: int
    dead_listed: int
    too_deep: int
    trapped: int
    excluded: int
    actions: int


@dataclass
class Crawl:
    id: int
    started_at: str
    finished_at: str | None
    settings: Settings
    journal: Journal
    totals: Totals | None  # None unless the ranks and templates are up to date too


def every(sql: Sql) -> list[Crawl]:
    rows = sql.connection.execute(select(tables.crawl).order_by(tables.crawl.c.id))
    return [_load(row) for row in rows]


def find(sql: Sql, crawl_id: int | None = None) -> Crawl | None:
    """That crawl, or by default the one that the views show."""
    which = SHOWN_CRAWL if crawl_id is None else min(crawl_id, 2**31)
    row = sql.first(f"SELECT * FROM _crawl WHERE id = {which}")
    return _load(row) if row else None


def newest(sql: Sql) -> Crawl | None:
    return find(sql, sql.next_id(tables.crawl) - 1)


def previous(sql: Sql, crawl: Crawl) -> Crawl | None:
    """The last crawl to finish before this one."""
    query = "SELECT MAX(id) FROM _crawl WHERE id < :id AND finished_at IS NOT NULL"
    return find(sql, sql.value(query, id=crawl.id) or 0)


def begin(sql: Sql, settings: Settings, journal: Journal) -> Crawl:
    crawl = Crawl(sql.next_id(tables.crawl), now(), None, settings, journal, None)
    sql.connection.execute(insert(tables.crawl).values(id=crawl.id, **_columns(crawl)))
    return crawl


def save(sql: Sql, crawl: Crawl) -> None:
    row = tables.crawl.c.id == crawl.id
    sql.connection.execute(update(tables.crawl).where(row).values(_columns(crawl)))


def discard(sql: Sql, crawl_id: int) -> None:
    for table in (tables.visit, tables.rank, tables.template):
        sql.connection.execute(delete(table).where(table.c.crawl_id == crawl_id))
    sql.connection.execute(delete(tables.crawl).where(tables.crawl.c.id == crawl_id))


def prune(sql: Sql, keep: int) -> list[int]:
    """An unfinished crawl stays if it is newer than one that is kept, so it can be resumed."""
    finished = [crawl.id for crawl in every(sql) if crawl.finished_at]
    dropped = sql.values(
        "SELECT id FROM _crawl WHERE id < :id ORDER BY id", id=[*finished[-keep:], 0][0]
    )
    for crawl_id in dropped:
        discard(sql, crawl_id)
    if dropped:
        collect_garbage(sql)
    return dropped


def collect_garbage(sql: Sql) -> None:
    """Delete the documents, links and URLs that no crawl refers to any more."""
    for table, column, owner, reference in (
        ("_document", "id", "_visit", "document_id"),
        ("_anchor", "document_id", "_document", "id"),
        ("_chunk", "document_id", "_document", "id"),
        ("_usage", "chunk_id", "_chunk", "id"),
        ("_link", "id", "_usage", "link_id"),
    ):
        kept = f"SELECT {reference} FROM {owner} WHERE {reference} IS NOT NULL"
        _delete_others(sql, table, column, kept)
    _delete_others(
        sql,
        "_url",
        "id",
        """SELECT url_id FROM _visit UNION ALL SELECT target_id FROM _link
        UNION ALL SELECT origin_id FROM _visit WHERE origin_id IS NOT NULL
        UNION ALL SELECT location_id FROM _visit WHERE location_id IS NOT NULL""",
    )


def _delete_others(sql: Sql, table: str, column: str, kept: str) -> None:
    # Not NOT IN, which PostgreSQL runs in quadratic time once the list outgrows its memory.
    others = f"SELECT {column} FROM {table} EXCEPT SELECT * FROM ({kept}) kept"
    sql.run(f"DELETE FROM {table} WHERE {column} IN ({others})")


def _columns(crawl: Crawl) -> dict[str, str | None]:
    return {
        "started_at": crawl.started_at,
        "finished_at": crawl.finished_at,
        "settings": crawl.settings.to_json(),
        "journal": json.dumps(asdict(crawl.journal)),
        "totals": json.dumps(asdict(crawl.totals)) if crawl.totals else None,
    }


def _load(row: Row) -> Crawl:
    return Crawl(
        row.id,
        row.started_at,
        row.finished_at,
        Settings.from_json(row.settings),
        Journal(**json.loads(row.journal)),
        Totals(**json.loads(row.totals)) if row.totals else None,
    )
