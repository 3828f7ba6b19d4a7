"""Tables on a terminal."""

import io

import pytest
from rich.cells import cell_len

from crawldb.model import Rows
from crawldb.output.table import write_table


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.mark.parametrize("text", ["東京の天気" * 20, "/" + "日本a" * 30, "e\u0301" * 90, "😀" * 60])
def test_a_row_is_cut_to_the_terminals_width(monkeypatch, text):
    monkeypatch.setenv("COLUMNS", "41")
    write_table(Rows(("title", "n"), [(text, 1), ("plain " * 20, 2)]), out := Terminal())
    assert set(map(cell_len, out.getvalue().splitlines())) == {41}
    assert out.getvalue().count("…") == 2
