"""The commands that compare crawls, and look after the database."""

from typing import Annotated

from typer import Argument, Option

import crawldb
from crawldb.cli.app import command, say
from crawldb.cli.options import Db, Output
from crawldb.model import count
from crawldb.options import DEFAULT_DB
from crawldb.output import summaries


@command("diff", "diff 1 4 --format csv")
def diff(
    old: Annotated[int | None, Argument(help="By default the one before NEW.")] = None,
    new: Annotated[int | None, Argument(help="By default the newest.")] = None,
    db: Db = DEFAULT_DB,
    *,
    out: Output,
) -> None:
    """What changed between two crawls."""
    changes = crawldb.open(db).diff(old, new)
    found = out.write(changes, summaries.write_diff)
    say(f"{count(found, 'change')} from crawl {changes.old} to crawl {changes.new}.")
    if changes.caveat:
        say(changes.caveat)


@command("history", "history old_newsletter.html")
def history(
    page: Annotated[str | None, Argument(help="A URL, or an ending of one.")] = None,
    db: Db = DEFAULT_DB,
    *,
    out: Output,
) -> None:
    """The crawls, or one URL through them."""
    out.write(crawldb.open(db).history(page))


@command("prune --keep 10")
def prune(
    keep: Annotated[int, Option(metavar="N", help="How many finished crawls to keep.")],
    db: Db = DEFAULT_DB,
) -> None:
    """Drop the older crawls, and free their space."""
    say(f"Dropped {count(len(crawldb.open(db).prune(keep)), 'crawl')}.")
    for crawl in [row for row in crawldb.open(db).history() if row["finished_at"]][:-keep]:
        say(f"Kept crawl {crawl['id']} too, since no later one saw as much of the site.")


@command("copy crawl.db postgresql://crawler@localhost/sites")
def copy(
    origin: Annotated[str, Argument(metavar="FROM", help="A path or an SQLAlchemy URL.")],
    goal: Annotated[str, Argument(metavar="TO", help="The same, holding no crawl.")],
) -> None:
    """Copy a database with its history. Either may be SQLite or PostgreSQL."""
    say(f"Copied {count(len(list(crawldb.copy(origin, goal).history())), 'crawl')}.")
