"""Finding the table in a sheet: its column of URLs, its heading, and the rows that belong to it."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from crawldb.errors import UsageError
from crawldb.messages import Message
from crawldb.tables.sheets import Line, Sheet
from crawldb.web import urls

_IS_ADDRESS = re.compile(
    rf"https?://\S.*|/(?!\s).*|{urls.BARE_HOST}/.*",
    re.IGNORECASE,
).fullmatch
# Only in a column that is known to hold them: about.html, blog/post, example.org.
_IS_LOOSE_ADDRESS = re.compile(r"(?=.*[^\W\d])(?!n/a$)\w\S*[/.]\S*(?<!\.)", re.IGNORECASE).fullmatch
_IS_A_HOST = re.compile(urls.BARE_HOST, re.IGNORECASE).fullmatch
_HAS_MORE_CELLS = re.compile(r"[,;|\t]").search
_IS_FIGURE = re.compile(r"\W*\d[\d\W]*").fullmatch
_NAMES_THE_URL = re.compile(
    r"(?:top |full |landing |target |metadata )?(?:pages?|urls?|address|paths?|loc|link|seed"
    r"|website)(?: (?:url|path|location|address))?(?: (?:and screen class|query string))?"
).fullmatch
_NAMES_A_HOST = ("host", "hostname", "host name")
_MOST_LINES_ABOVE = 50


class AmbiguousError(UsageError):
    """Several parts of a file could be meant. `import` has an option to choose one."""

    def __init__(self, message: str, option: str = "") -> None:
        super().__init__(message)
        self.option = option


class Table(NamedTuple):
    place: str
    has_heading: bool
    separator: str | None
    addresses: list[str]  # as written
    lines: list[int]
    columns: list[tuple[str, list[Any]]]  # the others, each with its heading
    left_out: list[tuple[int, str]]  # the lines with no address, and what they have instead


def find_table(
    sheets: Sequence[Sheet],
    is_ours: Callable[[str], bool] = bool,
    column: str | None = None,
    name: str | None = None,
) -> Table:
    """`is_ours` tells an address on the crawled site from one elsewhere."""
    sheet = _choose_sheet(sheets, name)
    at = _named_column(sheet, column) if column else _choose_column(sheet, is_ours)
    heading, body = _split_at_heading(sheet, at)
    rows, left_out, is_after_a_remark = [], [], False
    for number, cells in body:
        cell = _cell(cells, at)
        if _is_remark(cells) and not _IS_ADDRESS(cell):
            is_after_a_remark = True
        elif _may_be_an_address(cell):
            if 0 < len(heading) < len(cells) and sheet.separator and not _is_remark(cells[1:]):
                raise UsageError(
                    f"{sheet.place}, line {number}, has {len(cells)} cells under {len(heading)} "
                    f'headings. Head each column, and quote any cell with a "{sheet.separator}".'
                )
            rows.append((number, cells))
        elif cells == heading and not is_after_a_remark:
            continue  # as at the top of each printed page
        elif cells == heading or (_is_heading(cell) and not _has_figures(cells)):
            raise UsageError(
                f"{sheet.place} has a second table of pages, at line {number}. Save each apart."
            )
        else:
            left_out.append((number, cell))
    if not rows:
        raise _no_urls(sheet.place)
    hosts = [i for i in range(len(heading)) if _words(_cell(heading, i)) in _NAMES_A_HOST]
    others = [
        (_cell(heading, i), [cells[i] if i < len(cells) else "" for _, cells in rows])
        for i in range(max(len(heading), *(len(cells) for _, cells in rows)))
        if i != at
    ]
    return Table(
        sheet.place,
        bool(heading),
        sheet.separator,
        [_address(cells, at, hosts) for _, cells in rows],
        [number for number, _ in rows],
        [(title, cells) for title, cells in others if title or any(c != "" for c in cells)],
        left_out,
    )


def _address(cells: list[Any], at: int, hosts: list[int]) -> str:
    """A path goes with the host that another column gives."""
    address, host = _cell(cells, at), _cell(cells, hosts[0]) if hosts else ""
    return host + address if address.startswith("/") and _IS_ADDRESS(f"{host}/") else address


def _choose_sheet(sheets: Sequence[Sheet], name: str | None) -> Sheet:
    names = ", ".join(sheet.name for sheet in sheets)
    if name is not None:
        if not (sheets := [sheet for sheet in sheets if _words(sheet.name) == _words(name)]):
            raise UsageError(
                Message("There is no sheet {}. {sheet} takes one of: {}.", name, names)
            )
    elif len(sheets) != 1:
        usable = [sheet for sheet in sheets if sheet.fault or _is_of_pages(sheet)]
        if len(sheets := usable or [s for s in sheets if _addresses_by_column(s)]) > 1:
            listed = ", ".join(sheet.name for sheet in sheets)
            said = f"Several sheets list pages: {listed}. Save the one to use by itself."
            raise AmbiguousError(said, "sheet")
    if not sheets:
        raise _no_urls("The file")
    if sheets[0].fault:
        raise UsageError(f"{sheets[0].place} {sheets[0].fault}.")
    return sheets[0]


def _is_of_pages(sheet: Sheet) -> bool:
    """A stray URL, as among search queries or in a list of filters, does not make it so."""
    return 2 * max(_addresses_by_column(sheet).values(), default=0) >= max(len(sheet.lines), 1)


def _addresses_by_column(
    sheet: Sheet, is_wanted: Callable[[str], Any] = _IS_ADDRESS
) -> Counter[int]:
    return Counter(
        at
        for _, cells in sheet.lines
        if not _is_remark(cells)
        for at, cell in enumerate(cells)
        if isinstance(cell, str) and is_wanted(cell)
    )


def _choose_column(sheet: Sheet, is_ours: Callable[[str], bool]) -> int:
    found = _addresses_by_column(sheet, lambda cell: _IS_ADDRESS(cell) and is_ours(cell))
    found = found or _addresses_by_column(sheet) or _addresses_by_column(sheet, _IS_A_HOST)
    columns = sorted(at for at, number in found.items() if 2 * number > max(found.values()))
    top = [cells for _, cells in sheet.lines[:_MOST_LINES_ABOVE]]
    headings = [(at, _cell(cells, at)) for cells in top for at in range(len(cells))]
    headed = {at for at, cell in headings if _is_heading(cell)}
    plainly = {at for at, cell in headings if _words(cell) == "url" and at in found}
    chosen = sorted(plainly or headed & found.keys()) or columns or sorted(headed)
    if not chosen:
        raise _no_urls(sheet.place)
    if len(chosen) > 1:
        heading = _split_at_heading(sheet, chosen[0])[0]
        names = ", ".join(_cell(heading, at) or f"column {at + 1}" for at in chosen)
        said = (
            f'{sheet.place} has URLs in several columns: {names}. Head only the one to use "url".'
        )
        raise AmbiguousError(said, "column")
    return chosen[0]


def _named_column(sheet: Sheet, column: str) -> int:
    for _, cells in sheet.lines[:_MOST_LINES_ABOVE]:
        for at in range(len(cells)):
            if _words(_cell(cells, at)) == _words(column):
                return at
    raise UsageError(f"{sheet.place} has no column headed {column}.")


def _split_at_heading(sheet: Sheet, at: int) -> tuple[list[Any], list[Line]]:
    """Titles may stand above it, and hold the site's URL. It is empty if there is none."""
    lines = sheet.lines
    addressed = [cells for _, cells in lines if _may_be_an_address(_cell(cells, at))]
    widths = Counter(map(len, addressed))
    width = max(widths, key=lambda one: (widths[one], -one), default=1)
    full = [
        index
        for index, (_, cells) in enumerate(lines[:_MOST_LINES_ABOVE])
        if _cell(cells, at) and len(cells) >= width and not _is_remark(cells)
    ]
    first_row = next((i for i in full if _may_be_an_address(_cell(lines[i][1], at))), len(lines))
    above = [index for index in full if index < first_row]
    named = [index for index in above or full[:2] if _is_heading(_cell(lines[index][1], at))]
    wordy = [index for index in above if not _has_figures(lines[index][1])]
    unsplit = sum(bool(_HAS_MORE_CELLS(_cell(cells, at).partition(" #")[0])) for cells in addressed)
    if width == 1 and not named and 2 * unsplit > len(addressed):
        raise no_heading(sheet.place)
    found = named[-1:] or wordy[-1:] or above[:1]
    return (lines[found[0]][1], lines[found[0] + 1 :]) if found else ([], lines)


def no_heading(place: str) -> UsageError:
    return UsageError(f"{place} has no heading for each column. Add a first line that names them.")


def _may_be_an_address(cell: str) -> bool:
    return bool(_IS_ADDRESS(cell) or (_IS_LOOSE_ADDRESS(cell) and not _is_heading(cell)))


def _cell(cells: list[Any], at: int) -> str:
    cell = cells[at] if at < len(cells) else ""
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell)


def _is_remark(cells: list[Any]) -> bool:
    """A column of row numbers may well be headed #."""
    first = str(cells[0])
    return first.startswith("#") and (first != "#" or len(cells) == 1) and not first[1:].isdigit()


def _has_figures(cells: list[Any]) -> bool:
    return any(_IS_FIGURE(str(cell)) for cell in cells)


def _is_heading(cell: str) -> bool:
    return not _IS_ADDRESS(cell) and "." not in cell and bool(_NAMES_THE_URL(_words(cell)))


def _words(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", text.lower()))


def _no_urls(place: str) -> UsageError:
    return UsageError(f"{place} has no column of URLs, or of paths such as /about/.")
