"""The commands that compare crawls, judge them, and look after the database."""

from dataclasses import dataclass
from typing import Annotated, Literal, get_args

import typer
from typer import Argument, Option

import crawldb
from crawldb.cli.app import command, say
from crawldb.cli.options import DatabaseOptions, Db, Output, repeated
from crawldb.errors import IncompleteError
from crawldb.model import count
from crawldb.options import DEFAULT_DB
from crawldb.output import summaries

GateFormat = Literal["table", "csv", "tsv", "json", "jsonl", "markdown", "junit", "github", "sarif"]


@dataclass
class GateOutput(Output):
    format: Annotated[
        GateFormat | None, Option(help="By default table, or as the name given to -o ends.")
    ] = None  # type: ignore[assignment]
    formats = get_args(GateFormat)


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


@command(
    "check --new-only --format github",
    "check --accept /legacy/ -o junit.xml",
    'check --assert-empty "SELECT url FROM pages WHERE distance > 4"',
)
def check(
    source: DatabaseOptions,
    out: GateOutput,
    new_only: Annotated[
        bool, Option(help="Fail only on broken links that the previous crawl did not have.")
    ] = False,
    accept: Annotated[list[str] | None, repeated("PATTERN", "Let a broken target pass.")] = None,
    assert_empty: Annotated[list[str] | None, repeated("SQL", "Fail if this gives a row.")] = None,
) -> None:
    """The CI gate. Exits 1 on findings, and 4 if the newest crawl is inconclusive."""
    from crawldb.output import ci

    gate = source.open(warn=False).check(new_only, accept or (), assert_empty or ())
    if out.chosen in ci.WRITERS:
        with out.stream() as stream:
            ci.WRITERS[out.chosen](gate, stream)
    else:
        out.write(ci.as_rows(gate), summaries.write_findings)
    for note in gate.notes:
        say(note)
    if gate.incomplete:
        raise IncompleteError(f"Not passed. {gate.incomplete}")
    say("Passed." if gate.passed else f"Failed, with {count(len(gate.findings), 'finding')}.")
    raise typer.Exit(0 if gate.passed else 1)


@command("prune --keep 10")
def prune(
    keep: Annotated[int, Option(metavar="N", help="How many finished crawls to keep.")],
    db: Db = DEFAULT_DB,
) -> None:
    """Drop the older crawls, and free their space."""
    say(f"Dropped {count(len(crawldb.open(db).prune(keep)), 'crawl')}.")


@command("copy crawl.db postgresql://crawler@localhost/sites")
def copy(
    origin: Annotated[str, Argument(metavar="FROM", help="A path or an SQLAlchemy URL.")],
    goal: Annotated[str, Argument(metavar="TO", help="The same, holding no crawl.")],
) -> None:
    """Copy a database with its history, between SQLite and PostgreSQL in either direction."""
    say(f"Copied {count(len(list(crawldb.copy(origin, goal).history())), 'crawl')}.")
