"""Aligned columns for people. On a terminal, cells are shortened until a row fits."""

import shutil
from collections.abc import Sequence
from itertools import chain, islice
from typing import IO, Any

from crawldb.model import Rows
from crawldb.options import without_made_up_host
from crawldb.output import text

_SAMPLED_ROWS = 1000
_NARROWEST, _WIDEST = 14, 100
_GAP = "  "


def cell(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:.6f}" if value == 0 or 1e-4 <= abs(value) < 1e9 else f"{value:.3e}"
    return without_made_up_host(text.plain(value))


def write_table(rows: Rows, out: IO[str], indent: str = "", heading: bool = True) -> None:
    sample = list(islice(rows.tuples, _SAMPLED_ROWS))
    cells = [list(map(cell, row)) for row in [rows.columns] * heading + sample]
    if not cells:
        return
    widths = [min(max(map(_width, column)), _WIDEST) for column in zip(*cells, strict=True)]
    numeric = [
        all(isinstance(row[index], int | float | None) for row in sample) and bool(sample)
        for index in range(len(widths))
    ]
    if shorten := out.isatty():
        _narrow(widths, numeric, shutil.get_terminal_size().columns - len(indent))
    if heading:
        cells.insert(1, ["-" * width for width in widths])
    for row in chain(cells, (list(map(cell, row)) for row in rows.tuples)):
        padded = []
        for value, width, right in zip(row, widths, numeric, strict=True):
            value = _shortened(value, width) if shorten and not right else value
            padding = " " * (width - _width(value))
            padded.append(padding + value if right else value + padding)
        out.write((indent + _GAP.join(padded)).rstrip() + "\n")


def _narrow(widths: list[int], numeric: Sequence[bool], room: int) -> None:
    for _ in range(sum(widths) + len(_GAP) * (len(widths) - 1) - room):
        widest = max(range(len(widths)), key=lambda index: widths[index] * (not numeric[index]))
        if widths[widest] <= _NARROWEST:
            return
        widths[widest] -= 1


def _shortened(value: str, width: int) -> str:
    """A URL keeps its end, and other text its start."""
    if _width(value) <= width:
        return value
    is_url = value.startswith(("http", "/"))
    kept = value[-2 * width :] if is_url else value[: 2 * width]  # some characters have no width
    while _width(kept) >= width:
        kept = kept[1:] if is_url else kept[:-1]
    return f"…{kept}" if is_url else f"{kept}…"


def _width(value: str) -> int:
    if value.isascii():
        return len(value)
    from rich.cells import cell_len

    return cell_len(value)
