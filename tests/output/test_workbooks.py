"""Rows in .xlsx, read back by another library."""

import openpyxl
import pytest

import crawldb
from crawldb.model import Rows
from crawldb.output import workbooks
from tests.support import MILLBROOK, cli, cli_rows


def write(rows):
    with open("out.xlsx", "wb") as out:
        workbooks.write_workbook([("Rows", Rows(["a"], ([value] for value in rows)))], out)
    return openpyxl.load_workbook("out.xlsx")


def test_text_stays_text():
    texts = ["=1+1", "{=1+1}", "007", "http://town.example/", "<r><t>x</t></r>", "a\nb", "_x0041_"]
    cells = write([*texts, 10**17, float("inf"), 2.5, True]).active["A"][1:]
    assert [cell.data_type for cell in cells] == ["s"] * 9 + ["n", "b"]
    assert [cell.value for cell in cells[:6]] == texts[:6] and not cells[3].hyperlink


def test_no_row_or_letter_is_dropped(monkeypatch):
    monkeypatch.setattr(workbooks, "_MOST_ROWS", 3)
    sheets = {sheet.title: [row[0] for row in sheet.values] for sheet in write(range(6))}
    assert sheets == {"Rows": ["a", 0, 1, 2], "Rows 2": ["a", 3, 4, 5]}
    with pytest.raises(crawldb.UsageError, match="40,000 characters"):
        write(["x" * 40_000])


def test_the_workbook_has_the_rows_of_the_commands(crawl):
    crawl(MILLBROOK, db="crawl.db")
    cli("export", "-o", "all.xlsx")
    book = openpyxl.load_workbook("all.xlsx")
    assert book.sheetnames == ["Summary", "Fix list", "Pages", "Audit", "Redirects", "Changes"]
    assert ("Broken links", 1, None) in book["Summary"].values
    for name, command, code in (("Fix list", "broken", 1), ("Audit", "audit", 0)):
        cli(command, "-o", "one.xlsx", exits=code)
        heading, *rows = sheet = list(book[name].values)
        assert sheet == list(openpyxl.load_workbook("one.xlsx").active.values)
        assert [dict(zip(heading, row, strict=True)) for row in rows] == [
            pytest.approx({key: None if v == "" else v for key, v in row.items()})
            for row in cli_rows(command, exits=code)
        ]
    pages = book["Pages"]
    assert (pages.freeze_panes, pages.auto_filter.ref) == ("A2", pages.dimensions)
    assert 30 < pages.column_dimensions["A"].width < 50
    assert ".xlsx" in cli("pages", "--format", "xlsx", exits=2).stderr
