"""The commands that answer from one stored crawl."""

import re
from pathlib import Path
from typing import Annotated, Literal

import typer
from typer import Argument, Option

import crawldb
from crawldb.cli.app import command, indexing_line, say, worded
from crawldb.cli.options import (
    DatabaseOptions,
    Db,
    GraphOptions,
    Output,
    PageArgument,
    SourcesOption,
    repeated,
)
from crawldb.errors import UsageError
from crawldb.model import KINDS, Rows, count
from crawldb.options import DEEP, DEFAULT_DB, JUMP, MAX_ITERATIONS, TOLERANCE
from crawldb.output import matrices, summaries


@command("status", "status --format json")
def status(source: DatabaseOptions, out: Output) -> None:
    """Where the newest crawl stands, and what it left out."""
    database = source.open(warn=False)
    out.write(Rows.of(database.status()), summaries.write_status)
    for caveat in database.caveats():
        say(caveat)


@command("pages", "pages -o pages.csv")
def pages(source: DatabaseOptions, out: Output) -> None:
    """The pages, and the other URLs that clicks lead to. The nearest come first.

    Any format but the table has all their facts, and PageRank.
    """
    database = source.open()
    listed = out.write(database.pages(), summaries.write_pages)
    if out.is_table:
        say(summaries.pages_among(listed, database.totals().pages))


@command("distances", "distances --without template")
def distances(source: DatabaseOptions, out: Output, graph: GraphOptions) -> None:
    """How many URLs lie at each click distance. `within` is the running total."""
    database = source.open()
    rows = list((found := database.distances(**graph)).tuples)
    out.write(Rows(found.columns, rows), summaries.write_distances)
    if out.is_table and rows and not any(graph.values()):
        totals = database.totals()
        say(summaries.pages_among(rows[-1][-1], totals.downloaded, totals.orphans))


@command("broken", "broken --internal --status 404 -o fixes.csv")
def broken(
    source: DatabaseOptions,
    out: Output,
    status: Annotated[list[int] | None, repeated("CODE", "Only this HTTP status.")] = None,
    kind: Annotated[list[str] | None, repeated("KIND", f"Only one of {', '.join(KINDS)}.")] = None,
    internal: Annotated[
        bool | None, Option("--internal/--external", help="Only targets in the scope, or outside.")
    ] = None,
    sources: SourcesOption = None,
) -> None:
    """Broken links, worst first. Exits 1 if there are any."""
    rows = source.open().broken(status or (), kind or (), internal, sources)
    if found := out.write(rows, summaries.write_broken):
        say(f"{count(found, 'broken link')}.")
        raise typer.Exit(1)
    say("No broken links.")


@command("matrix", "matrix --transition -o surfer.npy", "matrix -o links.npz")
def matrix(
    source: DatabaseOptions,
    out: Output,
    graph: GraphOptions,
    transition: Annotated[
        bool, Option("--transition", help="The chance of each click, so that rows sum to 1.")
    ] = False,
) -> None:
    """The adjacency matrix. With -o, also as .npy, .npz or .mtx."""
    found = source.open().matrix(transition, **graph)
    if out.output and out.output.suffix.lower() in matrices.ENDINGS and not out.format:
        say(f"Wrote {out.output}, and its rows' URLs to {matrices.write_file(found, out.output)}.")
        return
    if not out.is_table:
        matrices.check_dense(found)
    out.write(matrices.as_rows(found), summaries.write_grid)


@command(
    "rank --top 10",
    "rank --without template",
    "rank --add-link ghost.html index.html",
    "rank --jump-to bakery.html",
)
def rank(
    source: DatabaseOptions,
    out: Output,
    graph: GraphOptions,
    top: Annotated[int | None, Option(metavar="N", help="Only the N highest.")] = None,
    by: Annotated[
        Literal["pagerank", "hub", "authority"], Option(help="PageRank, or a HITS score.")
    ] = "pagerank",
    jump: Annotated[float, Option(metavar="P", help="The chance of a jump, from 0 to 1.")] = JUMP,
    jump_to: Annotated[list[str] | None, repeated("PAGE", "Jump only to this page.")] = None,
    tolerance: Annotated[
        float, Option(metavar="X", help="Stop once no rank moves by more.")
    ] = TOLERANCE,
    max_iterations: Annotated[
        int, Option(metavar="N", help="Stop after N steps at most.")
    ] = MAX_ITERATIONS,
) -> None:
    """PageRank, highest first. On a changed graph, with each page's change."""
    ranking = source.open().rank(
        by=by,
        jump=jump,
        jump_to=jump_to or (),
        tolerance=tolerance,
        max_iterations=max_iterations,
        top=top,
        **graph,
    )
    out.write(ranking)
    how = "Settled after" if ranking.settled else "Did not settle in"
    say(f"{how} {count(ranking.steps, 'step')}.")


@command(
    'sql "SELECT url, title FROM pages WHERE distance > 3"',
    'sql "SELECT source FROM links WHERE target = :to" -p to=https://example.org/',
)
def sql(
    query: Annotated[str | None, Argument(help="One statement.", show_default=False)] = None,
    *,
    source: DatabaseOptions,
    out: Output,
    param: Annotated[
        list[str] | None, repeated("NAME=VALUE", "The value of :NAME.", "--param", "-p")
    ] = None,
    file: Annotated[Path | None, Option(metavar="FILE", help="Read the query from here.")] = None,
) -> None:
    """Run read-only SQL on the views."""
    if (query is None) == (file is None):
        raise UsageError("Give a query, or --file with one in it.")
    params = dict(map(_parameter, param or ()))
    out.write(source.open().sql(_read_query(file) if file else query or "", params))


@command("schema", "schema --format markdown")
def schema(out: Output, db: Db = DEFAULT_DB) -> None:
    """The views, and what each column means."""
    out.write(crawldb.Database.schema())


@command("show ghost.html", "show /docs/index.html --format json")
def show(page: PageArgument, source: DatabaseOptions, out: Output) -> None:
    """What became of one URL, and why. Also its headers, its links, and a path to it."""
    shown = source.open().show(page, summaries.SHOWN_LINKS + 1 if out.is_table else None)
    shown["why"] = shown["why"] and worded(shown["why"])
    out.write(Rows.of(shown), summaries.write_page)


@command("path index.html ghost.html", "path index.html ghost.html --without nav")
def path(
    origin: Annotated[str, Argument(metavar="FROM", help="The page to start on.")],
    goal: Annotated[str, Argument(metavar="TO", help="The page to reach.")],
    source: DatabaseOptions,
    out: Output,
    graph: GraphOptions,
) -> None:
    """A shortest click path, with the link to click at each step. Exits 1 if there is none."""
    if not out.write(source.open().path(origin, goal, **graph)):
        say(f"No click path leads from {origin} to {goal}.")
        raise typer.Exit(1)


@command("audit", "audit --only orphan --only dead-end --format csv")
def audit(
    source: DatabaseOptions,
    out: Output,
    only: Annotated[list[str] | None, repeated("CHECK", "Only this check, such as orphan.")] = None,
    deep: Annotated[int, Option(metavar="N", help="Over N clicks away is deep.")] = DEEP,
    exclude: Annotated[list[str] | None, repeated("PATTERN", "Leave out URLs that match.")] = None,
) -> None:
    """Faults of structure and content. Among them are orphans, thin pages and duplicates."""
    findings = source.open().audit(only or (), deep, exclude or ())
    if not out.write(findings, summaries.write_audit):
        say("No findings.")
    for note in findings.notes:
        say(note)


@command(
    "export -o audit.xlsx",
    "export -o site.graphml",
    "export -o content.dot --without template",
    "export -o sitemap.xml",
    "export -o site.warc.gz",
)
def export(
    output: Annotated[Path, Option("--output", "-o", metavar="FILE", help="The file to write.")],
    source: DatabaseOptions,
    graph: GraphOptions,
) -> None:
    """A workbook, the graph, a sitemap, or the pages themselves.

    All the findings as .xlsx; the graph as .graphml, .gexf, .dot or .csv; a sitemap as .xml; the
    stored responses as .warc.gz; or each page's main content, in Markdown, as .jsonl.
    """
    source.open().export(output, **graph)
    say(f"Wrote {output}.")


@command("report --open", "report -o site.html")
def report(
    source: DatabaseOptions,
    output: Annotated[
        Path, Option("--output", "-o", metavar="FILE", help="The file to write.")
    ] = Path("report.html"),
    open: Annotated[bool, Option("--open", help="Open it in the browser.")] = False,
) -> None:
    """The site's link structure as one HTML file that works offline."""
    with indexing_line() as progress:
        source.open().report(output, progress)
    say(f"Wrote {output}.")
    if open:
        import webbrowser

        if not webbrowser.open(output.resolve().as_uri()):
            say("No browser was found. Open the file yourself.")


def _parameter(text: str) -> tuple[str, str | float]:
    """A value is a number only if it is spelled as one would be, so 007 stays text."""
    name, equals, value = text.partition("=")
    if not equals:
        raise UsageError(f"-p takes NAME=VALUE, not {text}.")
    if number := re.fullmatch(r"-?(?:0|[1-9]\d{0,17})(\.\d*[1-9])?", value):
        return name.lstrip(":"), float(value) if number[1] else int(value)
    return name.lstrip(":"), value


def _read_query(file: Path) -> str:
    try:
        return file.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise UsageError(f"Cannot read {file}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise UsageError(f"{file} is not UTF-8. Save it as UTF-8.") from None
