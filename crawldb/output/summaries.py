"""The `table` format of the commands whose rows read better grouped than listed."""

from collections.abc import Mapping
from itertools import groupby, islice
from operator import itemgetter
from typing import IO, Any

from crawldb.model import Rows, count, header_fields
from crawldb.output.groups import fixes, groups
from crawldb.output.table import cell, write_table

SHOWN_LINKS = SHOWN_HITS = 20
_PLACES, _EXAMPLES, _GRID = 3, 10, 40
_ALL_ROWS = "--format csv lists them all"
_COUNTED = {
    "pages": "HTML pages that were read",
    "downloaded": "of those, the ones that clicks lead to",
    "orphans": "and the ones that no click leads to",
    "queued": "URLs that are still to be requested",
    "broken": "links that are broken",
    "urls": "all the URLs met, with files and other sites",
    "links": "links of any kind, each time that one appears",
    "redirects": "URLs that redirect",
    "unverified": "URLs whose answer does not show whether they work",
    "blocked": "URLs that robots.txt forbids",
    "unchecked_external": "URLs outside the scope that were not requested",
    "private": "URLs at private addresses",
    "dead_listed": "broken URLs among the seeds or in a sitemap",
    "too_deep": "URLs beyond --max-depth",
    "trapped": "URLs left unread as a likely trap",
    "excluded": "URLs that --exclude or --include left out",
    "actions": "URLs that may log out or change something",
    "unseen": "URLs of the site that could not be read, apart from queued ones",
}


def write_status(rows: Rows, out: IO[str]) -> None:
    known = [(name, value) for name, value in next(rows).items() if value is not None]
    lines = (f"{name:20}{cell(value):8}  {_COUNTED.get(name, '')}" for name, value in known)
    out.writelines(line.rstrip() + "\n" for line in lines)


def write_distances(rows: Rows, out: IO[str]) -> None:
    write_table(Rows(("distance", "urls", "within"), rows.tuples), out)


def pages_among(urls: int, pages: int, orphans: int = 0) -> str:
    """Says how a list of URLs comes to be longer than the count of pages."""
    said = f"{count(urls, 'URL')}: {count(pages, 'page')}"
    said += f", and {urls - pages:,} broken, redirected, not HTML or not read" * (urls > pages)
    return said + "." + f" No click leads to {count(orphans, 'more page')}." * bool(orphans)


def write_pages(rows: Rows, out: IO[str]) -> None:
    columns = ("distance", "url", "status", "outcome", "title")
    write_table(Rows(columns, map(itemgetter(*columns), rows)), out)


def write_hits(rows: Rows, out: IO[str]) -> None:
    for hit in rows:
        lines = (cell(hit[name]) for name in ("url", "title", "snippet"))
        out.write("\n  ".join(filter(None, lines)) + "\n\n")


def write_suggestions(rows: Rows, out: IO[str]) -> None:
    for target, links in groupby(rows, itemgetter("target")):
        out.write(f"Link to {cell(target)}\n")
        for link in links:
            why = f'says "{link["phrase"]}"' if link["phrase"] else "is on the same subject"
            out.write(f"  {cell(link['source'])} {cell(why)} (gain {cell(link['gain'])})\n")
            out.write(f"    {cell(link['snippet'])}\n")
        out.write("\n")


def write_moves(rows: Rows, out: IO[str]) -> None:
    columns = ("verdict", "url", "final_url", "suggestion")
    if moves := list(map(itemgetter(*columns), rows)):
        write_table(Rows(columns, moves), out)


def write_broken(rows: Rows, out: IO[str]) -> None:
    for fix in fixes(rows, _PLACES, _PLACES):
        out.write(f"{cell(fix.target)}  {cell(fix.fault)}\n  {fix.extent}\n")
        if suggestion := fix.places[0]["suggestion"]:
            out.write(f"  Did you mean {cell(suggestion)}?\n")
        for link in fix.places:
            where = link["source"] + (f":{link['line']}" if link["line"] else "")
            if link.get("source_file"):
                where = f"{link['source_file']}:{link['source_line']}"
            label = f'"{link["text"]}"' if link["text"] else f"({link['kind']})"
            out.write(f"    {cell(where)}  {cell(label)}  {cell(link['href'])}".rstrip() + "\n")
        if fix.links > len(fix.places):
            out.write(f"    and {fix.links - len(fix.places):,} more; {_ALL_ROWS}\n")
        out.write("\n")


def write_audit(rows: Rows, out: IO[str]) -> None:
    from crawldb.analysis.audit import MEANINGS

    _write_groups(rows, "check", MEANINGS, out)


def write_diff(rows: Rows, out: IO[str]) -> None:
    _write_groups(rows, "change", {}, out)


def write_findings(rows: Rows, out: IO[str]) -> None:
    for row in rows:
        where = (row["file"] or row["url"]) + (f":{row['line']}" if row["line"] else "")
        out.write(cell(f"{where}: {row['message']}".removeprefix(": ")) + "\n")


def write_page(rows: Rows, out: IO[str]) -> None:
    page = next(rows)
    why, headers = page.pop("why"), page.pop("headers")
    _write_facts({name: v for name, v in page.items() if not isinstance(v, list)}, out)
    if why:
        out.write(f"\nWhy\n  {cell(why)}\n")
    if headers:
        out.write("\nHeaders\n")
        out.writelines(f"  {cell(n)}: {cell(v)}\n" for n, v in header_fields(headers.items()))
    for key, title, columns in (
        ("path", "Shortest path from the start", ("url", "click")),
        ("rank_from", "Rank comes from", ("url", "share")),
        ("links_in", "Links in", ("source", "line", "text")),
        ("links_out", "Links out", ("target", "line", "text", "status")),
    ):
        if items := page[key]:
            shown = items[:SHOWN_LINKS]
            out.write(f"\n{title}\n")
            write_table(Rows(columns, map(itemgetter(*columns), shown)), out, indent="  ")
            if len(shown) < len(items):
                out.write("  and more; --format json lists them all\n")


def write_grid(rows: Rows, out: IO[str]) -> None:
    """A matrix, with its columns numbered as its rows are."""
    size = len(rows.columns) - 1
    numbers = [str(number) for number in range(1, min(size, _GRID) + 1)]
    grid = [
        (number, url, *(f"{value:.2g}" if value else "." for value in values[:_GRID]))
        for number, (url, *values) in enumerate(islice(rows.tuples, _GRID), 1)
    ]
    write_table(Rows(("", "url", *numbers), grid), out)
    if size > _GRID:
        out.write(
            f"The first {_GRID} of {size:,} rows and columns; -o matrix.npz writes them all.\n"
        )


def _write_groups(rows: Rows, key: str, meanings: Mapping[str, str], out: IO[str]) -> None:
    found = list(groups(rows, key, _EXAMPLES))
    counts = [(group.size, group.name, meanings.get(group.name)) for group in found]
    write_table(Rows(("count", key, "meaning"), counts), out, heading=False)
    for name, size, examples in found:
        used = [c for c in rows.columns if c != key and any(e[c] is not None for e in examples)]
        out.write(f"\n{name}\n")
        table = Rows(used, [[example[column] for column in used] for example in examples])
        write_table(table, out, indent="  ", heading=not meanings)
        if size > len(examples):
            out.write(f"  and {size - len(examples):,} more; {_ALL_ROWS}\n")


def _write_facts(facts: Mapping[str, Any], out: IO[str]) -> None:
    known = [(name, cell(value)) for name, value in facts.items() if value is not None]
    write_table(Rows(("", ""), known), out, heading=False)
