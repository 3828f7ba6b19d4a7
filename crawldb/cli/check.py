"""The command that judges a crawl for CI."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any, Literal

import typer
from typer import Argument, Option

import crawldb
from crawldb.cli.app import command, say, worded
from crawldb.cli.crawl import Verbose, progress_or_log
from crawldb.cli.options import FixedOptions, Output, ResumeOptions, SourcesOption, repeated
from crawldb.errors import IncompleteError, UsageError
from crawldb.messages import Message, option
from crawldb.model import count
from crawldb.options import DEFAULT_DB
from crawldb.output import summaries


@dataclass
class GateOutput(Output, formats=Literal["junit", "github", "sarif"]):
    """Also in the formats that CI systems read."""


@command(
    "check _site",
    "check _site --baseline broken-links.txt --sources docs --format github",
    "check --new-only --accept /legacy/ -o junit.xml",
    'check --assert-empty "SELECT url FROM pages WHERE distance > 4"',
)
def check(
    start: Annotated[
        list[str] | None, Argument(help="URLs or a folder, to crawl first.", show_default=False)
    ] = None,
    db: Annotated[
        str | None,
        Option(
            envvar="CRAWLDB_DB",
            metavar="DB",
            help=f"The database. By default {DEFAULT_DB}; with a START, one that is not kept.",
        ),
    ] = None,
    crawl: Annotated[int | None, Option(metavar="ID", help="Judge this crawl.")] = None,
    *,
    out: GateOutput,
    baseline: Annotated[
        Path | None, Option(metavar="FILE", help="Let the broken links in this file pass.")
    ] = None,
    update_baseline: Annotated[
        bool, Option("--update-baseline", help="Write today's broken links to the baseline.")
    ] = False,
    new_only: Annotated[
        bool, Option(help="Fail only on broken links that the previous crawl did not have.")
    ] = False,
    accept: Annotated[list[str] | None, repeated("PATTERN", "Let a broken target pass.")] = None,
    assert_empty: Annotated[list[str] | None, repeated("SQL", "Fail if this gives a row.")] = None,
    sources: SourcesOption = None,
    site: FixedOptions,
    run: ResumeOptions,
    verbose: Verbose = False,
    context: typer.Context,
) -> None:
    """Pass or fail a site, for CI. Exits 1 on findings, and 4 if the crawl is inconclusive.

    With a START it crawls that first, and takes the options of `crawl`. With none, it judges the
    newest stored crawl.
    """
    from crawldb.output import ci

    policy: dict[str, Any] = {"new_only": new_only, "accept": accept or (), "sources": sources}
    policy |= {"baseline": baseline, "update_baseline": update_baseline}
    policy |= {"assert_empty": assert_empty or ()}
    typed = [name for name in site | run if _was_typed(context, name)]
    chosen = out.chosen  # a fault in it should cost no crawl
    if start or "seeds" in typed:
        if crawl is not None:
            raise UsageError(Message("{crawl} names a stored crawl, so it takes no START."))
        with progress_or_log(verbose) as progress:
            gate = crawldb.check(*start or (), db=db, progress=progress, **policy, **site, **run)
    elif typed:
        raise UsageError(Message("{} is for crawling. Name the site too.", option(typed[0])))
    else:
        gate = crawldb.open(db or DEFAULT_DB, crawl).check(**policy)

    gate = replace(gate, incomplete=gate.incomplete and worded(gate.incomplete))
    if chosen in ci.WRITERS:
        with out.stream() as stream:
            ci.WRITERS[chosen](gate, stream)
    else:
        out.write(ci.as_rows(gate), summaries.write_findings)
    for note in gate.notes:
        say(note)
    if gate.incomplete:
        raise IncompleteError(f"Not passed. {gate.incomplete}")
    say("Passed." if gate.passed else f"Failed, with {count(len(gate.findings), 'finding')}.")
    raise typer.Exit(0 if gate.passed else 1)


def _was_typed(context: typer.Context, name: str) -> bool:
    """Rather than set by the environment or a settings file, which other commands share."""
    source = context.get_parameter_source(name)
    return source is not None and source.name == "COMMANDLINE"
