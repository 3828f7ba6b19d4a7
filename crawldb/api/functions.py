"""The ways to get a `Database`: crawl into one, or open one."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import ExitStack
from typing import TYPE_CHECKING, Any, Literal

from crawldb.errors import UnreachableError
from crawldb.model import Progress
from crawldb.options import DEFAULT_DB, Location, split_keywords

if TYPE_CHECKING:
    from crawldb.api.database import Database

OnProgress = Callable[[Progress], None] | None


def open(db: Location = DEFAULT_DB, crawl: int | None = None) -> Database:
    """Open a database to read. By default it shows its newest finished crawl."""
    from crawldb.api.database import Database

    return Database(db, crawl)


def crawl(
    *starts: Location,
    db: Location = DEFAULT_DB,
    progress: OnProgress = None,
    **options: Any,
) -> Database:
    """Crawl some URLs or a folder: go on with an unfinished crawl of them, or else make a new one.

    The options are the command line's, with underscores. `crawldb.options` declares them.
    """
    return _run("crawl", starts, db, progress, options)


def resume(db: Location = DEFAULT_DB, *, progress: OnProgress = None, **options: Any) -> Database:
    """Go on with the newest crawl, under its stored settings and any given here."""
    return _run("resume", (), db, progress, options)


def recrawl(
    *starts: Location,
    db: Location = DEFAULT_DB,
    full: bool = False,
    only_broken: bool = False,
    offline: bool = False,
    progress: OnProgress = None,
    **options: Any,
) -> Database:
    """Crawl the site afresh as a new crawl, downloading only what has changed unless `full`.

    If `offline`, the stored answers are read again under the new settings, and nothing is fetched.
    """
    kinds = {"full": full, "only_broken": only_broken, "offline": offline}
    return _run("recrawl", starts, db, progress, options, **kinds)


def copy(source: Location, target: Location) -> Database:
    """Copy a database with all its crawls to one that has none."""
    from crawldb.store.locations import open_store
    from crawldb.store.write import copying

    copying.copy(open_store(source), open_store(target))
    return open(target)


def _run(
    command: Literal["crawl", "resume", "recrawl"],
    starts: tuple[Location, ...],
    db: Location,
    progress: OnProgress,
    keywords: dict[str, Any],
    **kinds: bool,
) -> Database:
    from crawldb.workers.pool import start_workers

    given, options = split_keywords(keywords)
    with ExitStack() as stack:
        # Local workers start first, and load their libraries while this process loads its own.
        workers_for = start_workers(stack, options)
        from crawldb.crawler.inputs import read_inputs
        from crawldb.crawler.planning import Command
        from crawldb.crawler.run import run
        from crawldb.store.locations import open_store

        store, asked = open_store(db), Command(command, **kinds)
        inputs = read_inputs(starts, given, options)
        try:
            worked = run(store, asked, inputs, workers_for, progress)
        except UnreachableError as error:
            plain = read_inputs(starts, given, options, scheme="http")
            if plain.starts == inputs.starts or inputs.secrets.names or error.untrusted:
                raise
            worked = run(store, asked, plain, workers_for, progress)
    database = open(db)
    database.was_finished = not worked
    return database
