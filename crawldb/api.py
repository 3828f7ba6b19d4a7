"""The ways to get a `Database`: crawl into one, or open one."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import ExitStack
from typing import TYPE_CHECKING, Literal, Unpack

from crawldb.errors import UnreachableError
from crawldb.model import Progress
from crawldb.settings import DEFAULT_DB, Location, Options

if TYPE_CHECKING:
    from crawldb.database import Database

OnProgress = Callable[[Progress], None] | None


def open(db: Location = DEFAULT_DB, crawl: int | None = None) -> Database:
    """Open a database to read. By default it shows its newest finished crawl."""
    from crawldb.database import Database

    return Database(db, crawl)


def crawl(
    *starts: Location,
    db: Location = DEFAULT_DB,
    progress: OnProgress = None,
    **options: Unpack[Options],
) -> Database:
    """Crawl some URLs or a folder. If the database has this crawl already, go on with it."""
    return _run("crawl", starts, db, progress, options)


def resume(
    db: Location = DEFAULT_DB, *, progress: OnProgress = None, **options: Unpack[Options]
) -> Database:
    """Go on with the newest crawl, under its stored settings and any given here."""
    return _run("resume", (), db, progress, options)


def recrawl(
    *starts: Location,
    db: Location = DEFAULT_DB,
    full: bool = False,
    only_broken: bool = False,
    progress: OnProgress = None,
    **options: Unpack[Options],
) -> Database:
    """Crawl the site afresh as a new crawl, downloading only what has changed unless `full`."""
    return _run("recrawl", starts, db, progress, options, full, only_broken)


def copy(source: Location, target: Location) -> Database:
    """Copy a database with all its crawls to one that has none."""
    from crawldb.store import copying
    from crawldb.store.backend import open_store

    copying.copy(open_store(source), open_store(target))
    return open(target)


def _run(
    command: Literal["crawl", "resume", "recrawl"],
    starts: tuple[Location, ...],
    db: Location,
    progress: OnProgress,
    options: Options,
    full: bool = False,
    only_broken: bool = False,
) -> Database:
    from crawldb.crawler.workers import start_workers

    with ExitStack() as stack:
        # Local workers start first, and load their libraries while this process loads its own.
        workers_for = start_workers(stack, options.get("workers"), options.get("cluster"))
        from crawldb.crawler import session
        from crawldb.crawler.request import read_request
        from crawldb.store.backend import open_store

        store, order = open_store(db), session.Order(command, full, only_broken)
        request = read_request(starts, options)
        try:
            worked = session.run(store, order, request, workers_for, progress)
        except UnreachableError as error:
            plain = read_request(starts, options, scheme="http")
            if plain.starts == request.starts or request.secrets.names or error.untrusted:
                raise
            worked = session.run(store, order, plain, workers_for, progress)
    database = open(db)
    database.was_finished = not worked
    return database
