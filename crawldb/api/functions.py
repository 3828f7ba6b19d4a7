"""The ways to get a `Database`: crawl into one, or open one. And `check`, which does without."""

import logging
import os
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Literal, get_type_hints

from crawldb.errors import IncompleteError, UnreachableError, UsageError
from crawldb.messages import Message, NextRun
from crawldb.model import Progress
from crawldb.options import CRAWL_OPTIONS, DEFAULT_DB, split_keywords
from crawldb.options.arguments import checked, convert_keywords
from crawldb.options.declaring import Location

if TYPE_CHECKING:
    from crawldb.analysis.results import Gate
    from crawldb.api.database import Database

OnProgress = Callable[[Progress], None] | None

_OF_THE_GATE = ("new_only", "accept", "assert_empty", "baseline", "update_baseline", "sources")
_MAY_ASK_OF_TEXT = ("assert_empty", "baseline", "sources")


@checked
def open(db: Location = DEFAULT_DB, crawl: int | None = None) -> "Database":
    """Open a database to read. By default it shows its newest finished crawl."""
    from crawldb.api.database import Database

    return Database(db, crawl)


@checked
def crawl(
    *starts: Location,
    db: Location = DEFAULT_DB,
    progress: OnProgress = None,
    **options: Any,
) -> "Database":
    """Crawl some URLs or a folder: go on with an unfinished crawl of them, or else make a new one.

    The options are the command line's, with underscores. `crawldb.options` declares them.
    """
    return _run("crawl", starts, db, progress, options)


@checked
def resume(db: Location = DEFAULT_DB, *, progress: OnProgress = None, **options: Any) -> "Database":
    """Go on with the newest crawl, under its stored settings and any given here."""
    return _run("resume", (), db, progress, options)


@checked
def recrawl(
    *starts: Location,
    db: Location = DEFAULT_DB,
    full: bool = False,
    only_broken: bool = False,
    offline: bool = False,
    moved: bool = False,
    progress: OnProgress = None,
    **options: Any,
) -> "Database":
    """Crawl the site afresh as a new crawl, downloading only what has changed unless `full`.

    If `offline`, the stored answers are read again under the new settings, and nothing is fetched.
    If `moved`, the start may be a new address of the site, and every former page is asked for.
    """
    kinds = {"full": full, "only_broken": only_broken, "offline": offline, "moved": moved}
    return _run("recrawl", starts, db, progress, options, **kinds)


@checked
def check(
    *starts: Location, db: Location | None = None, progress: OnProgress = None, **options: Any
) -> "Gate":
    """Crawl a site and judge it. Without `db`, the crawl is made in a database that is not kept.

    The options are those of `crawl`, and those of `Database.check`.
    """
    from tempfile import TemporaryDirectory

    from crawldb.api import checking
    from crawldb.api.database import Database

    of_gate = {name: options.pop(name) for name in _OF_THE_GATE if name in options}
    if not (starts or options.get("seeds")):
        raise UsageError(Message("Give a URL or a folder to check, or a file as {seeds}."))
    of_gate = convert_keywords(of_gate, get_type_hints(Database.check))
    checking.read_policy(**{n: v for n, v in of_gate.items() if n != "assert_empty"})  # to fail now
    again = checking.same_check(starts, options | {n: v for n, v in of_gate.items() if v})
    reads_text = db is not None or any(map(of_gate.get, _MAY_ASK_OF_TEXT))
    with TemporaryDirectory(prefix="crawldb-") as folder:
        location, stopped = os.path.join(folder, "crawl.db") if db is None else db, list[str]()
        try:
            database = _run("recrawl", starts, location, progress, options, reads_text=reads_text)
        except IncompleteError as error:
            database, stopped = open(location), [error.cause]
            if database.status()["finished"]:  # so that is an earlier crawl
                raise
        database._again = again if db is None else None
        gate = database.check(**of_gate)
    return replace(gate, notes=stopped + gate.notes)


@checked
def copy(source: Location, target: Location) -> "Database":
    """Copy a database with all its crawls to one that has none."""
    from crawldb.store.locations import open_store
    from crawldb.store.write import copying

    if left_behind := copying.copy(open_store(source), open_store(target)):
        logging.getLogger("crawldb").warning(
            "These tables and views were made by another program, and were not copied: %s.",
            ", ".join(left_behind),
        )
    return open(target)


def _run(
    command: Literal["crawl", "resume", "recrawl"],
    starts: tuple[Location, ...],
    db: Location,
    progress: OnProgress,
    keywords: dict[str, Any],
    reads_text: bool = True,
    **kinds: bool,
) -> "Database":
    from crawldb.workers.pool import start_workers

    kinds_of_options = {name: declared.given_type for name, declared in CRAWL_OPTIONS.items()}
    given, options = split_keywords(convert_keywords(keywords, kinds_of_options))
    if not reads_text:
        given["reads_text"] = False
    with ExitStack() as stack:
        # Local workers start first, and load their libraries while this process loads its own.
        workers_for = start_workers(stack, options)
        from crawldb.crawler.run import run
        from crawldb.crawler.setup.inputs import read_inputs
        from crawldb.crawler.setup.planning import RunKind
        from crawldb.store.locations import open_store

        store, asked = open_store(db), RunKind(command, **kinds)
        inputs = read_inputs(starts, given, options)
        try:
            try:
                worked = run(store, asked, inputs, workers_for, progress)
            except UnreachableError as error:
                plain = read_inputs(starts, given, options, scheme="http")
                if plain.starts == inputs.starts or inputs.secrets.names or error.untrusted:
                    raise
                worked = run(store, asked, plain, workers_for, progress)
        except IncompleteError as error:
            resume = NextRun.of(needs_login=bool(inputs.secrets.names)).resume
            raise IncompleteError(error.cause, resume) from None
    database = open(db)
    database.was_finished = not worked
    return database
