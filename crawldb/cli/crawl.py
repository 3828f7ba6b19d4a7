"""The commands that fetch."""

import logging
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from typing import Annotated, Any

import typer
from typer import Argument, Option

import crawldb
from crawldb import messages
from crawldb.cli.app import command, say, status_line
from crawldb.cli.options import Db, FixedOptions, ResumeOptions
from crawldb.messages import Message, NextRun
from crawldb.model import Progress, count
from crawldb.options import DEFAULT_DB, LOGIN_OPTIONS

Verbose = Annotated[bool, Option("--verbose", "-v", help="Log each request and decision.")]
StartArguments = Annotated[
    list[str] | None, Argument(help="URLs to start from, or one folder.", show_default=False)
]
_TIPS = (
    messages.command("rank", top=10),
    messages.command("audit"),
    messages.command("report", open=True),
)


@command(
    "crawl https://example.org/",
    "crawl _site --base-url https://example.org/docs/ --external",
    "crawl example.org --max-pages 500 --exclude /archive/",
)
def crawl(
    start: StartArguments = None,
    db: Db = DEFAULT_DB,
    *,
    site: FixedOptions,
    run: ResumeOptions,
    verbose: Verbose = False,
) -> None:
    """Crawl URLs or a folder. Run again, it resumes, or else makes a new crawl beside the last."""
    _run(crawldb.crawl, verbose, *start or (), db=db, **site, **run)


@command("resume", "resume --max-pages 0 --external")
def resume(db: Db = DEFAULT_DB, *, run: ResumeOptions, verbose: Verbose = False) -> None:
    """Go on with the stored settings, and any given here."""
    _run(crawldb.resume, verbose, db=db, **run)


@command(
    "recrawl",
    "recrawl --only-broken",
    "recrawl _site",
    "recrawl --offline --ignore nav",
    "recrawl https://new.example.org/ --moved",
)
def recrawl(
    start: StartArguments = None,
    db: Db = DEFAULT_DB,
    full: Annotated[bool, Option("--full", help="Download and read every page again.")] = False,
    only_broken: Annotated[
        bool, Option("--only-broken", help="Ask only for what failed, and the pages that link it.")
    ] = False,
    offline: Annotated[
        bool, Option("--offline", help="Read the stored pages again, and fetch nothing.")
    ] = False,
    moved: Annotated[
        bool, Option("--moved", help="The site is now at START: ask what its old URLs answer.")
    ] = False,
    *,
    site: FixedOptions,
    run: ResumeOptions,
    verbose: Verbose = False,
) -> None:
    """Crawl the site again, as a new crawl in the same database.

    With no START it keeps the last settings. With one, it takes only those given, and makes the
    first crawl if the database is empty.
    """
    kinds = {"full": full, "only_broken": only_broken, "offline": offline, "moved": moved}
    _run(crawldb.recrawl, verbose, *start or (), db=db, **kinds, **site, **run)


def _run(
    function: Callable[..., "crawldb.Database"], verbose: bool, *starts: str, **options: Any
) -> None:
    began = time.monotonic()
    again = NextRun.of(needs_login=any(map(options.get, LOGIN_OPTIONS)))
    try:
        with progress_or_log(verbose) as progress:
            database = function(*starts, progress=progress, **options)
    except KeyboardInterrupt:
        say(Message("Stopped. What was fetched is kept: run {} to go on.", again.resume))
        with suppress(crawldb.CrawldbError):  # it may have stored nothing yet
            for sentence in crawldb.open(options["db"]).traps():
                say(sentence)
        raise typer.Exit(130) from None
    from crawldb.analysis.summary.status import summary

    status, found = database.status(), summary(database.totals())
    if database.was_finished:
        say(f"This crawl ended {_age(status['finished_at'])} ago: {found}")
    else:
        say(f"Crawled {database.sites} in {time.monotonic() - began:.1f} s: {found}")
    for caveat in database.caveats():
        say(caveat)
    if database.was_finished:
        say(Message("To look at the site again, run {}.", again.recrawl))
    elif sys.stderr.isatty():
        names = ["moves"] * bool(options.get("moved"))
        names += ["diff"] * (status["crawl"] > 1) + ["broken"] * bool(status["broken"])
        tips = [*map(messages.command, names), *_TIPS][:3]
        say(Message("Try next: {}.", messages.joined(", ", tips)))


@contextmanager
def progress_or_log(verbose: bool) -> Iterator[Callable[[Progress], None] | None]:
    if verbose:
        logger = logging.getLogger("crawldb")
        logger.setLevel(logging.DEBUG)
        logger.addHandler(_Saying())
        yield None
        return
    with status_line() as show:
        yield (lambda now: show(_describe(now))) if show else None


class _Saying(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        say(record.getMessage())


def _describe(now: Progress) -> str:
    counts = f"{now.done:,} done  {now.queued:,} queued  {now.broken:,} broken"
    distance = "" if now.distance is None else f"  distance {now.distance}"
    return f"{counts}  {now.rate:,.0f} pages/s{distance}"


def _age(moment: str) -> str:
    seconds = max(0, int((datetime.now(UTC) - datetime.fromisoformat(moment)).total_seconds()))
    for length, unit in ((86400, "day"), (3600, "hour"), (60, "minute")):
        if seconds >= length:
            return count(seconds // length, unit)
    return count(seconds, "second")
