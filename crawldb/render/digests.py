"""The `table` format of the commands whose rows read better grouped than listed."""

from collections.abc import Mapping
from itertools import chain, groupby, islice
from operator import itemgetter
from typing import IO, Any

from crawldb.model import AUDIT_CHECKS, Rows, count, missing_fragment
from crawldb.render.table import cell, write_table

SHOWN_LINKS = 20
_PLACES, _EXAMPLES, _GRID = 3, 10, 40
_ALL_ROWS = "--format csv lists them all"


def write_record(rows: Rows, out: IO[str]) -> None:
    for row in rows:
        _write_facts(row, out)


def write_pages(rows: Rows, out: IO[str]) -> None:
    columns = ("distance", "url", "status", "outcome", "title")
    write_table(Rows(columns, map(itemgetter(*columns), rows)), out)


def write_broken(rows: Rows, out: IO[str]) -> None:
    for (target, fragment), group in groupby(
        rows, lambda link: (link["target"], missing_fragment(link))
    ):
        shown = list(islice(group, _PLACES))
        first, pages, last = shown[0], 0, None
        links = templated = 0
        for link in chain(shown, group):
            links, templated = links + 1, templated + link["template"]
            pages, last = pages + (link["source"] != last), link["source"]
        fault = (
            first["reason"]
            if fragment or not first["status"]
            else f"{first['status']} {first['reason']}"
        )
        fix = "; one fix, in a template" if templated == links else ""
        fix = f"; {templated:,} in a template" if 0 < templated < links else fix
        out.write(f"{cell(target + fragment)}  {cell(fault)}\n")
        out.write(f"  {count(links, 'link')} on {count(pages, 'page')}{fix}\n")
        if first["suggestion"]:
            out.write(f"  Did you mean {cell(first['suggestion'])}?\n")
        for link in shown:
            line = f":{link['line']}" if link["line"] else ""
            label = f'"{cell(link["text"])}"' if link["text"] else f"({link['kind']})"
            out.write(f"    {cell(link['source'])}{line}  {label}\n")
        if links > len(shown):
            out.write(f"    and {links - len(shown):,} more; {_ALL_ROWS}\n")
        out.write("\n")


def write_audit(rows: Rows, out: IO[str]) -> None:
    groups = _sampled(rows, "check", ("url", "detail"))
    summary = [(number, check, AUDIT_CHECKS[check]) for check, number, _ in groups]
    write_table(Rows(("", "", ""), summary), out, heading=False)
    _write_groups(groups, ("url", "detail"), out)


def write_diff(rows: Rows, out: IO[str]) -> None:
    columns = ("url", "target", "before", "after")
    groups = _sampled(rows, "change", columns)
    write_table(
        Rows(("", ""), [(number, change) for change, number, _ in groups]), out, heading=False
    )
    _write_groups(groups, columns, out)


def write_findings(rows: Rows, out: IO[str]) -> None:
    for row in rows:
        where = (row["file"] or row["url"]) + (f":{row['line']}" if row["line"] else "")
        out.write(cell(f"{where}: {row['message']}".removeprefix(": ")) + "\n")


def write_page(rows: Rows, out: IO[str]) -> None:
    page = next(rows)
    _write_facts({name: v for name, v in page.items() if not isinstance(v, list)}, out)
    for key, title, columns in (
        ("path", "Shortest path from the start", ("url", "click")),
        ("rank_from", "Rank comes from", ("url", "share")),
        ("links_in", "Links in", ("source", "line", "text")),
        ("links_out", "Links out", ("target", "line", "text", "status")),
    ):
        if items := page[key]:
            shown = items if key == "path" else items[:SHOWN_LINKS]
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


Groups = list[tuple[str, int, list[Any]]]


def _sampled(rows: Rows, key: str, columns: tuple[str, ...]) -> Groups:
    groups = []
    for name, group in groupby(rows, itemgetter(key)):
        examples = [itemgetter(*columns)(row) for row in islice(group, _EXAMPLES)]
        groups.append((name, len(examples) + sum(1 for _ in group), examples))
    return groups


def _write_groups(groups: Groups, columns: tuple[str, ...], out: IO[str]) -> None:
    for name, number, examples in groups:
        used = [i for i in range(len(columns)) if any(row[i] is not None for row in examples)]
        out.write(f"\n{name}\n")
        table = Rows([columns[i] for i in used], [[row[i] for i in used] for row in examples])
        write_table(table, out, indent="  ", heading=len(columns) > 2)
        if number > len(examples):
            out.write(f"  and {number - len(examples):,} more; {_ALL_ROWS}\n")


def _write_facts(facts: Mapping[str, Any], out: IO[str]) -> None:
    known = [(name, cell(value)) for name, value in facts.items() if value is not None]
    write_table(Rows(("", ""), known), out, heading=False)
