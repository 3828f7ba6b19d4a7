"""The commands that fetch."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

import crawldb
from crawldb.cli.app import command, say
from crawldb.cli.options import Db, repeated
from crawldb.model import Progress, count
from crawldb.settings import DEFAULT_DB, Order, Parser, ScopeName

Starts = Annotated[
    list[str] | None, Argument(help="URLs to start from, or one folder.", show_default=False)
]


def _number(metavar: str, help: str) -> Any:
    return Option(metavar=metavar, help=help)


@dataclass
class SiteOptions:
    """These hold for a whole crawl."""

    seeds: Annotated[
        Path | None, Option(metavar="FILE", help="More starts: a list of URLs, or a CSV file.")
    ] = None
    scope: Annotated[
        ScopeName | None,
        Option(help="The start's origin (site, the default), its folder, its domain, or any."),
    ] = None
    base_url: Annotated[
        str | None, Option(metavar="URL", help="Where the crawled folder is published.")
    ] = None
    ignore: Annotated[
        list[str] | None,
        repeated("SELECTOR", "Pass over the links within this, except on the start."),
    ] = None
    drop_param: Annotated[
        list[str] | None, repeated("NAME", "Drop a query parameter, such as sid or 'utm_*'.")
    ] = None
    parser: Annotated[Parser | None, Option(help="The HTML parser. By default turbohtml.")] = None


@dataclass
class RunOptions:
    """These may change when a crawl is resumed."""

    max_pages: Annotated[int | None, _number("N", "Download N HTML pages in all; 0 lifts it.")] = (
        None
    )
    max_depth: Annotated[int | None, _number("N", "Go at most N clicks from a start.")] = None
    order: Annotated[Order | None, Option(help="Which pages go first. By default breadth.")] = None
    include: Annotated[list[str] | None, repeated("PATTERN", "Crawl only pages that match.")] = None
    exclude: Annotated[list[str] | None, repeated("PATTERN", "Request no URL that matches.")] = None
    external: Annotated[bool | None, Option(help="Check the links that leave the scope.")] = None
    follow_traps: Annotated[bool | None, Option(help="Go on into what looks endless.")] = None
    follow_actions: Annotated[
        bool | None, Option(help="Request links that log out or change something.")
    ] = None
    delay: Annotated[
        float | None, _number("SECONDS", "Between requests to a host: 0.1, or 0 on loopback.")
    ] = None
    concurrency: Annotated[
        int | None, _number("N", "Requests in flight to a host: 4, or 16 on loopback.")
    ] = None
    timeout: Annotated[float | None, _number("SECONDS", "For a whole request: 30.")] = None
    retries: Annotated[int | None, _number("N", "After a failure that may pass: 2.")] = None
    user_agent: Annotated[str | None, Option(metavar="TEXT", help="The User-Agent header.")] = None
    header: Annotated[
        list[str] | None, repeated("'NAME: VALUE'", "A header for the start's origin.")
    ] = None
    cookie: Annotated[
        list[str] | None,
        repeated("NAME=VALUE|FILE", "A cookie for the start's origin, or a cookie file."),
    ] = None
    auth: Annotated[
        str | None,
        Option(
            metavar="USER:PASSWORD",
            envvar="CRAWLDB_AUTH",
            help="Basic auth for the start's origin.",
        ),
    ] = None
    ignore_robots: Annotated[
        bool | None, Option("--ignore-robots/--obey-robots", help="Do not read robots.txt.")
    ] = None
    allow_private: Annotated[
        bool | None, Option(help="Let a public site lead to loopback and private addresses.")
    ] = None
    workers: Annotated[
        int | None, _number("N", "Worker processes: one a core, up to 4. With 0, none.")
    ] = None
    cluster: Annotated[
        str | None, Option(metavar="ADDRESS", help="Fetch on the workers of this Dask scheduler.")
    ] = None


@command(
    "crawl https://example.org/",
    "crawl _site --base-url https://example.org/docs/ --external",
    "crawl example.org --max-pages 500 --exclude /archive/",
)
def crawl(start: Starts = None, db: Db = DEFAULT_DB, *, site: SiteOptions, run: RunOptions) -> None:
    """Crawl URLs or a folder. Run again, it resumes, or else makes a new crawl beside the last."""
    _run(crawldb.crawl, *start or (), db=db, **asdict(site), **asdict(run))


@command("resume", "resume --max-pages 0 --external")
def resume(db: Db = DEFAULT_DB, *, run: RunOptions) -> None:
    """Go on with the stored settings, and any given here."""
    _run(crawldb.resume, db=db, **asdict(run))


@command("recrawl", "recrawl --only-broken", "recrawl _site")
def recrawl(
    start: Starts = None,
    db: Db = DEFAULT_DB,
    full: Annotated[bool, Option("--full", help="Download and read every page again.")] = False,
    only_broken: Annotated[
        bool, Option("--only-broken", help="Ask only for what failed, and the pages that link it.")
    ] = False,
    *,
    site: SiteOptions,
    run: RunOptions,
) -> None:
    """Crawl the site again, as a new crawl in the same database.

    With no START it keeps the last settings. With one, it takes only those given, and makes the
    first crawl if the database is empty.
    """
    options = asdict(site) | asdict(run)
    _run(crawldb.recrawl, *start or (), db=db, full=full, only_broken=only_broken, **options)


def _run(function: Callable[..., "crawldb.Database"], *starts: str, **options: Any) -> None:
    began = time.monotonic()
    try:
        with _progress_line() as progress:
            database = function(*starts, progress=progress, **options)
    except KeyboardInterrupt:
        say("Stopped. What was fetched is kept: run `crawldb resume` to go on.")
        raise typer.Exit(130) from None
    status = database.status()
    found = (
        f"{count(status['downloaded'], 'page')}, {count(status['links'], 'link')}, "
        f"{count(status['broken'], 'broken link')}, {count(status['orphans'], 'orphan')}."
    )
    if database.was_finished:
        say(f"This crawl ended {_age(status['finished_at'])} ago: {found}")
    else:
        say(f"Crawled {status['site']} in {time.monotonic() - began:.1f} s: {found}")
    for caveat in database.caveats():
        say(caveat)
    if database.was_finished:
        say("To look at the site again, run `crawldb recrawl`.")
        return
    tips = ["diff"] * (status["crawl"] > 1) + ["broken"] * bool(status["broken"])
    tips += ["rank --top 10", "audit", "report --open"]
    where = "" if options["db"] == DEFAULT_DB else ", with the same --db"
    say(f"Try next: {', '.join(f'`crawldb {tip}`' for tip in tips[:3])}{where}.")


@contextmanager
def _progress_line() -> Iterator[Callable[[Progress], None] | None]:
    def show(now: Progress) -> None:
        counts = f"{now.done:,} done  {now.queued:,} queued  {now.broken:,} broken"
        distance = "" if now.distance is None else f"  distance {now.distance}"
        line = f"{counts}  {now.rate:,.0f} pages/s{distance}"
        print(f"\r{line}\x1b[K", end="", file=sys.stderr, flush=True)

    if not sys.stderr.isatty():
        yield None
        return
    try:
        yield show
    finally:
        print("\r\x1b[K", end="", file=sys.stderr, flush=True)


def _age(moment: str) -> str:
    seconds = max(0, int((datetime.now(UTC) - datetime.fromisoformat(moment)).total_seconds()))
    for length, unit in ((86400, "day"), (3600, "hour"), (60, "minute")):
        if seconds >= length:
            return count(seconds // length, unit)
    return count(seconds, "second")
