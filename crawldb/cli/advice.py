"""The commands that say what to do: links to add, redirects to write, and traffic to weigh by."""

import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from crawldb.cli.app import command, indexing_line, say
from crawldb.cli.options import DatabaseOptions, Output
from crawldb.model import count
from crawldb.options import SUGGESTED_LINKS, SUGGESTED_PAGES
from crawldb.output import redirect_rules, summaries


@dataclass
class MovesOutput(Output, formats=Literal["netlify", "nginx"]):
    @property
    def chosen(self) -> str:
        named = self.output and not self.format and redirect_rules.format_of(self.output)
        return named or super().chosen


@command("suggest /espresso-machines/", "suggest --top 100 -o links.xlsx")
def suggest(
    page: Annotated[
        str | None, Argument(help="The page to be linked to. By default, the least linked ones.")
    ] = None,
    *,
    source: DatabaseOptions,
    out: Output,
    top: Annotated[
        int | None,
        Option(
            metavar="N",
            help=f"How many links: {SUGGESTED_LINKS}. With no PAGE, for how many pages: "
            f"{SUGGESTED_PAGES}.",
        ),
    ] = None,
) -> None:
    """Pages that should link to a page, and do not yet. Each has the PageRank that it brings."""
    with indexing_line() as progress:
        found = source.open().suggest(page, top, progress)
    if not out.write(found, summaries.write_suggestions):
        say("No links to suggest.")
    if found.note:
        say(found.note)


@command("moves", "moves -o _redirects", "moves -o redirects.conf")
def moves(source: DatabaseOptions, out: MovesOutput) -> None:
    """What became of each page that left its address. The most valuable come first.

    With -o _redirects or -o NAME.conf, it adds the missing redirects to that file.
    """
    chosen, found = out.chosen, source.open().moves()
    if chosen not in redirect_rules.FORMATS:
        out.write(found, summaries.write_moves)
        notes = []
    elif out.output and str(out.output) != "-":
        notes = redirect_rules.update_file(found, out.output, chosen)
    else:
        notes = redirect_rules.write(found, chosen, sys.stdout)
    for note in found.notes + notes:
        say(note)


@command("import Pages.csv --into search_console", "import analytics.xlsx --into traffic")
def import_(
    file: Annotated[Path, Argument(help="CSV, a spreadsheet, or a ZIP of CSV files.")],
    into: Annotated[str, Option(metavar="TABLE", help="The table to make, or to fill again.")],
    source: DatabaseOptions,
    column: Annotated[
        str | None, Option(metavar="HEADING", help="The column of URLs, if several could be.")
    ] = None,
    sheet: Annotated[
        str | None, Option(metavar="NAME", help="The sheet to read, if several could be.")
    ] = None,
    decimal: Annotated[
        Literal["point", "comma"] | None,
        Option(help="The decimal mark, if the file does not show it."),
    ] = None,
) -> None:
    """Keep your own data, such as traffic, as a table. It joins the views by url."""
    done = source.open().import_(file, into, column=column, sheet=sheet, decimal=decimal)
    say(f"Wrote {count(done.rows, 'row')} to the table {done.table}: {', '.join(done.columns)}.")
    such_as = f", such as {done.unmatched[0]}" if done.unmatched else ""
    verb = "matches" if len(done.unmatched) == 1 else "match"
    say(f"{count(len(done.unmatched), 'row')} {verb} no page{such_as}.")
    for note in done.notes:
        say(note)
