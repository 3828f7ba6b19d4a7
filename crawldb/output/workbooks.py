"""Rows as the sheets of an Excel workbook. They stream, and no text is taken for a formula."""

import math
from collections.abc import Iterable, Sequence
from itertools import chain, count, islice
from typing import IO, Any

from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError
from xlsxwriter.worksheet import Worksheet

from crawldb.errors import UsageError
from crawldb.model import Rows
from crawldb.output import text

# Excel's own limits. The rows are those below the heading.
_MOST_ROWS, _MOST_COLUMNS, _MOST_CHARACTERS, _MOST_DIGITS = 1_048_575, 16_384, 32_767, 15
_SAMPLED_ROWS = 1000
_NARROWEST, _WIDEST, _FILTER_BUTTON = 8, 70, 4


def write_workbook(sheets: Iterable[tuple[str, Rows]], out: IO[bytes]) -> None:
    """Rows that one sheet cannot hold go on in "NAME 2", and so on."""
    from tempfile import TemporaryDirectory

    with TemporaryDirectory(prefix="crawldb-") as folder:
        book = Workbook(out, {"constant_memory": True, "tmpdir": folder, "use_zip64": True})
        try:
            for name, rows in sheets:
                _write_sheets(book, name, rows)
            book.close()
        except FileCreateError as error:
            raise error.args[0] from None  # the OSError behind it
        finally:
            for sheet in book.worksheets():
                sheet.row_data_fh.close()


def _write_sheets(book: Workbook, name: str, rows: Rows) -> None:
    if len(rows.columns) > _MOST_COLUMNS:
        raise UsageError(f"Excel holds {_MOST_COLUMNS:,} columns, and these rows have more.")
    for part in count(1):
        sample = list(islice(rows.tuples, min(_SAMPLED_ROWS, _MOST_ROWS)))
        if part > 1 and not sample:
            return
        sheet = book.add_worksheet(name if part == 1 else f"{name} {part}")
        for column, cells in enumerate(zip(rows.columns, *sample, strict=True)):
            sheet.set_column(column, column, _width(cells))
        sheet.set_row(0, None, book.add_format({"bold": True, "bottom": 1}))
        sheet.freeze_panes(1, 0)
        rest = islice(rows.tuples, _MOST_ROWS - len(sample))
        for number, row in enumerate(chain([rows.columns], sample, rest)):
            for column, value in enumerate(row):
                if value is not None:
                    _write_cell(sheet, number, column, value)
        sheet.autofilter(0, 0, number, len(rows.columns) - 1)


def _width(cells: Sequence[Any]) -> int:
    """Enough for the heading, and for nine values in ten."""
    heading, *values = cells
    lengths = sorted(12 if isinstance(v, float) else len(text.plain(v)) for v in values if v)
    usual = lengths[len(lengths) * 9 // 10] + 2 if lengths else 0
    return min(max(_NARROWEST, len(heading) + _FILTER_BUTTON, usual), _WIDEST)


def _write_cell(sheet: Worksheet, row: int, column: int, value: Any) -> None:
    if isinstance(value, bool):
        sheet.write_boolean(row, column, value)
    elif _is_a_number_to_excel(value):
        sheet.write_number(row, column, value)
    elif said := text.plain_lines(value) if isinstance(value, str) else text.plain(value):
        if len(said) > _MOST_CHARACTERS:
            raise UsageError(
                f"Row {row:,}, column {column + 1}, has {len(said):,} characters, and a cell in "
                f"Excel holds {_MOST_CHARACTERS:,}. Write .csv or .json instead."
            )
        sheet.write_string(row, column, said)


def _is_a_number_to_excel(value: Any) -> bool:
    if isinstance(value, int):
        return len(str(abs(value))) <= _MOST_DIGITS
    return isinstance(value, float) and math.isfinite(value)
