"""The commands that read the stored pages."""

import sys
from itertools import islice
from typing import Annotated, Any, Literal

from typer import Argument, Option

from crawldb.cli.app import CrawldbCommand, command, indexing_line, say
from crawldb.cli.options import DatabaseOptions, Output, OutputFile, PageArgument
from crawldb.model import Rows, count
from crawldb.output import summaries
from crawldb.output.files import replacing
from crawldb.output.text import plain_lines


class _TakesAnyWords(CrawldbCommand):
    """So that `search -fPIC` looks for that, where it would be read as -f -P -I -C."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        known = {"-", "--", *(name for one in self.get_params(ctx) for name in one.opts)}
        words = [f" {a}" if a[:1] == "-" and a.partition("=")[0] not in known else a for a in args]
        return super().parse_args(ctx, words)


@command(
    "search ferry times",
    "search '\"opening hours\" café' --top 5",
    "search deprecated -o pages.csv",
    cls=_TakesAnyWords,
)
def search(
    words: Annotated[list[str], Argument(help='Words, and "phrases in quotes".')],
    source: DatabaseOptions,
    out: Output,
    top: Annotated[
        int | None,
        Option(metavar="N", help=f"Only the N best. The table shows {summaries.SHOWN_HITS}."),
    ] = None,
) -> None:
    """Pages whose title or main text has all the words, best first."""
    query = " ".join(map(str.strip, words))
    most = summaries.SHOWN_HITS if top is None and out.is_table else None
    with indexing_line() as progress:
        hits = source.open().search(query, most + 1 if most else top, progress)
    if not out.write(Rows(hits.columns, islice(hits.tuples, most)), summaries.write_hits):
        has_words = any(map(str.isalnum, query))
        say(
            f"No page has all of: {query}" if has_words else "Only letters and digits are searched."
        )
    elif next(hits, None):
        say(f"These are the best {most}. --top N shows more, and --format csv all.")


@command(
    "extract price=.price 'image=meta[property=\"og:image\"]::attr(content)'",
    "extract 'forms=count(//form)' --into forms",
    "extract headings=h2 --all -o headings.json",
)
def extract(
    columns: Annotated[
        list[str],
        Argument(metavar="NAME=SELECTOR...", help="CSS, maybe with ::attr(NAME), or XPath."),
    ],
    source: DatabaseOptions,
    out: Output,
    all: Annotated[
        bool, Option("--all", help="Give a list of every match, not just the first.")
    ] = False,
    into: Annotated[
        str | None, Option(metavar="TABLE", help="Keep the rows as a table, for SQL.")
    ] = None,
) -> None:
    """What CSS selectors or XPath pick out of each stored page."""
    is_wanted = into is None or not out.is_table or out.output
    rows = source.open().extract(*columns, all=all, into=into)
    written = out.write(rows) if is_wanted else sum(1 for _ in rows.tuples)
    if into is not None:
        say(f"Wrote {count(written, 'row')} to the table {into.lower()}. Join it by url.")


@command("cat /about/", "cat bakery.html --as text", "cat bakery.html --as markdown -o bakery.md")
def cat(
    page: PageArgument,
    source: DatabaseOptions,
    form: Annotated[
        Literal["text", "markdown"] | None, Option("--as", help="Only its main content.")
    ] = None,
    output: OutputFile = None,
) -> None:
    """A stored page or style sheet, byte for byte. A terminal is shown it as harmless text."""
    database, to_stdout = source.open(), output is None or str(output) == "-"
    if form or (to_stdout and sys.stdout.isatty()):
        text = plain_lines(database.cat(page, form or "source")).removesuffix("\n") + "\n"
        data = text.encode(sys.stdout.encoding if to_stdout else "utf-8", "backslashreplace")
    else:
        data = database.cat(page)
    if output is None or to_stdout:
        sys.stdout.buffer.write(data)
        return
    with replacing(output, binary=True) as file:
        file.write(data)
