"""The commands that fetch."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from typing import Annotated, Any

import typer
from typer import Argument, Option

import crawldb
from crawldb.cli.app import command, say, status_line
from crawldb.cli.options import Db, FixedOptions, ResumeOptions
from crawldb.model import Progress, count
from crawldb.options import DEFAULT_DB

Starts = Annotated[
    list[str] | None, Argument(help="URLs to start from, or one folder.", show_default=False)
]


@command(
    "crawl https://example.org/",
    "crawl _site --base-url https://example.org/docs/ --external",
    "crawl example.org --max-pages 500 --exclude /archive/",
)
def crawl(
    start: Starts = None, db: Db = DEFAULT_DB, *, site: FixedOptions, run: ResumeOptions
) -> None:
    """Crawl URLs or a folder. Run again, it resumes, or else makes a new crawl beside the last."""
    _run(crawldb.crawl, *start or (), db=db, **site, **run)


@command("resume", "resume --max-pages 0 --external")
def resume(db: Db = DEFAULT_DB, *, run: ResumeOptions) -> None:
    """Go on with the stored settings, and any given here."""
    _run(crawldb.resume, db=db, **run)


@command(
    "recrawl",
    "recrawl --only-broken",
    "recrawl _site",
    "recrawl --offline --ignore nav",
    "recrawl https://new.example.org/ --moved",
)
def recrawl(
    start: Starts = None,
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
) -> None:
    """Crawl the site again, as a new crawl in the same database.

    With no START it keeps the last settings. With one, it takes only those given, and makes the
    first crawl if the database is empty.
    """
    kinds = {"full": full, "only_broken": only_broken, "offline": offline, "moved": moved}
    _run(crawldb.recrawl, *start or (), db=db, **kinds, **site, **run)


def _run(function: Callable[..., "crawldb.Database"], *starts: str, **options: Any) -> None:
    began = time.monotonic()
    try:
        with progress_line() as progress:
            database = function(*starts, progress=progress, **options)
    except KeyboardInterrupt:
        say("Stopped. What was fetched is kept: run `crawldb resume` to go on.")
        with suppress(crawldb.CrawldbError):  # it may have stored nothing yet
            for sentence in crawldb.open(options["db"]).traps():
                say(sentence)
        raise typer.Exit(130) from None
    from crawldb.analysis.summary.status import summary

    found = summary(status := database.status())
    if database.was_finished:
        say(f"This crawl ended {_age(status['finished_at'])} ago: {found}")
    else:
        say(f"Crawled {status['site']} in {time.monotonic() - began:.1f} s: {found}")
    for caveat in database.caveats():
        say(caveat)
    if database.was_finished:
        say("To look at the site again, run `crawldb recrawl`.")
    if database.was_finished or not sys.stderr.isatty():
        return
    tips = ["moves"] * bool(options.get("moved"))
    tips += ["diff"] * (status["crawl"] > 1) + ["broken"] * bool(status["broken"])
    tips += ["rank --top 10", "audit", "report --open"]
    where = "" if options["db"] == DEFAULT_DB else ", with the same --db"
    say(f"Try next: {', '.join(f'`crawldb {tip}`' for tip in tips[:3])}{where}.")


@contextmanager
def progress_line() -> Iterator[Callable[[Progress], None] | None]:
    with status_line() as show:
        yield (lambda now: show(_describe(now))) if show else None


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
