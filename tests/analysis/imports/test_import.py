"""A user's own tables, as people save them."""

import zipfile
from pathlib import Path

import openpyxl
import pytest

import crawldb
from crawldb.tables import workbooks
from tests.server import page
from tests.support import cli, path_of, write_folder

CLEAN = "Page,Views,CTR\n/,1200,2.5%\n/café/,9,10%\n/old,5,0%\n"
EXPECTED = [("/", 1200, 0.025), ("/caf%C3%A9/", 9, 0.1), ("/old", 5, 0.0)]
SAVED = {
    "clean": CLEAN,
    "bom and crlf": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "utf-16 with tabs": CLEAN.replace(",", "\t").encode("utf-16"),
    "german": "PAGE;views;Ctr\n/;1.200;2,5 %\n/café/;9;10 %\n/old;5;0 %\n",
    "french": "sep=;\nPage;Views;CTR\n/;1\u202f200;2,5%\n/café/;9;10%\n/old;5;0%\n",
    "wide digits, accents apart": CLEAN.replace("12", "１２").replace("é", "e\u0301"),
    "thousands": CLEAN.replace("1200", '"1,200"'),
    "titles": "Traffic\nSite:,{0}/\n{0}/,,\n\n" + CLEAN.replace("\n/c", "\n,,\n\n/c"),
    "analytics": '# "Pages\n# 2026\n\nPage path and screen class,Views,CTR\n,1214,3%,Grand total\n'
    "/,1200,2.5%\n(not set),3,0%\n/café,9,10%\n/old,5,0%\n\nDay Index,Views\n1/2/26,7\n",
    "full urls": "Views,Top pages,CTR\n1200,{0}?utm_source=x,2.5%\n"
    "9,{0}/caf%c3%a9/#a,10%\n5,{0}/old,0%",
    "padded": ' Page , Views , CTR ,\n / , "1200", 2.5% ,\n/café/,9,10%,\n/old,5,0%,\n',
}


@pytest.fixture
def site(serve):
    return serve({"/": page("/café/"), "/caf%C3%A9/": page()})


@pytest.fixture
def load(site, crawl):
    database = crawl(site.url, db="crawl.db")

    def run(content=None, file="in.csv", **options):
        if content is not None:
            data = content if isinstance(content, bytes) else content.format(site.url[:-1]).encode()
            Path(file).write_bytes(data)
        database.import_(file, "t", **options)
        return [(path_of(url), *rest) for url, *rest in database.sql("SELECT * FROM t").tuples]

    return run


@pytest.mark.parametrize("way", SAVED)
def test_each_way_of_saving_gives_the_same_table(load, way):
    assert load(SAVED[way]) == EXPECTED
    assert crawldb.open().sql("SELECT * FROM t").columns == ("url", "views", "ctr")


def test_a_workbook_and_a_zip_give_their_table_of_pages(load, site):
    book = openpyxl.Workbook()
    for row in (["Top queries", "Views"], ["tea", 1], ["milk", 1], [site.url, 1]):
        book.active.append(row)
    pages = book.create_sheet("Pages")
    for row in ([], ["Page", "Views", "CTR"], *EXPECTED):
        pages.append([None, *row])
    book.save("in.xlsx")
    with zipfile.ZipFile("in.zip", "w") as archive:
        archive.writestr("Pages.csv", CLEAN)
        archive.writestr("Dates.csv", "Date,Views\n2026-01-02,3\n")
    assert load(file="in.xlsx") == load(file="in.zip") == EXPECTED

    book.copy_worksheet(pages)
    book.save("in.xlsx")
    with pytest.raises(crawldb.UsageError, match="Pages, Pages Copy"):
        load(file="in.xlsx")
    assert load(file="in.xlsx", sheet="pages") == EXPECTED


@pytest.mark.parametrize("stray", ["XFD6000", "XFD1048576", "D1048576"])
def test_a_stray_cell_far_from_the_table_costs_nothing(load, stray):
    book = openpyxl.Workbook()
    for row in (["Page", "Views", "CTR"], [], *EXPECTED):
        book.active.append(row)
    book.active["Z9"].number_format = "0%"
    book.active[stray] = book.create_sheet("Notes")[stray] = "x"
    book.save("in.xlsx")
    assert load(file="in.xlsx") == EXPECTED
    [note] = crawldb.open().import_("in.xlsx", "t").notes
    assert note.endswith(f"line {stray.lstrip('XFD')}.")
    areas = [
        sum(len(row) for _, row in rows)
        for _, rows in workbooks.sheets(Path("in.xlsx").read_bytes())
    ]
    assert max(areas) <= 20


def test_a_sheet_that_spans_too_much_is_refused(load):
    book = openpyxl.Workbook()
    for place in range(1, 4000):
        book.active.cell(place, place, "/")
    book.save("in.xlsx")
    with zipfile.ZipFile("in.ods", "w") as archive:
        archive.writestr(
            "content.xml",
            '<table:table><table:table-row table:number-rows-repeated="5999"/><table:table-row>'
            '<table:table-cell table:number-columns-repeated="16383"/>'
            '<table:table-cell office:value-type="string"/>',
        )
    for file, place in (
        ("in.xlsx", "3,999 and column 3,999"),
        ("in.ods", "6,000 and column 16,384"),
    ):
        with pytest.raises(crawldb.UsageError, match=f"reaches row {place}.*stray cell"):
            load(file=file)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Page;Views\n/;1.234\n", "line 2: 1.234 could be 1.234 or 1234"),
        ("From,To\n/,/old\n", "several columns.*From, To"),
        ("Page,Views\n/a,b,5\n/,1\n", "line 2, has 3 cells"),
        ("/,5\n/old,6\n", "no heading"),
        ("Query,Views\ntea,5\n", "no column of URLs"),
        ('Page,Views\n"/a,5\n/b,6\n', "never closed"),
        ("Page,Views\n/,5\n\n# Last year\nPage,Views\n/,4\n", "second table"),
        ("Page;Views\n/café/;5\n".encode("cp1252"), "not UTF-8, at line 2"),
        (b"PK\x03\x04 cut short", "Cannot read"),
        ("", "no column of URLs"),
    ],
)
def test_an_ambiguous_file_names_the_cause_and_changes_nothing(load, content, cause):
    load(CLEAN)
    with pytest.raises(crawldb.UsageError, match=cause):
        load(content)
    assert len(list(crawldb.open().sql("SELECT * FROM t"))) == 3


def test_options_settle_what_is_ambiguous(load):
    assert load("Page;Views\n/;1.234\n", decimal="comma") == [("/", 1234)]
    assert load("From,To\n/,/old\n", column="to") == [("/old", "/")]


def test_a_row_is_no_remark_for_its_title_and_keeps_its_host(load):
    rows = load("Title,Hostname,Page path,Share\n#1 tea,other.example,/,%2.5\n")
    assert rows == [("/", "#1 tea", "other.example", 0.025)]
    assert next(crawldb.open().sql("SELECT url FROM t"))["url"] == "http://other.example/"


def test_only_numbers_become_numbers(load):
    row = "/,007,-$1.50,1e3,2026-01-02,-,12345678901234567890"
    assert load(f"url,a,b,c,d,e,f\n{row}\n/old,1,(2),1,x,3,1") == [
        ("/", "007", -1.5, 1000, "2026-01-02", None, "12345678901234567890"),
        ("/old", "1", -2, 1, "x", 3, "1"),
    ]


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        ("1'234.50|12,34,567|.5", [1234.5, 1234567, 0.5]),
        ("R$ 1.234,50|3,50 €|CHF 2", [1234.5, 3.5, 2]),
        ("\u22125|$-5|5-|+5|5e-1", [-5, -5, -5, 5, 0.5]),
        ("1|#N/A|#DIV/0!|(not set)", [1, None, None, None]),
        ("1.234|5678", [1.234, 5678]),
        ("1E+30", [1e30]),
    ],
)
def test_numbers_as_exports_write_them(load, cells, numbers):
    rows = "".join(f"/;{cell}\n" for cell in cells.split("|"))
    assert [number for _, number in load("Page;Value\n" + rows)] == numbers


def test_addresses_as_exports_write_them(serve, crawl):
    site = serve({"/": page("/%c3%a9/", "/a", "/b/index.html"), "*": page()})
    database = crawl(site.url)
    Path("in.csv").write_text("Page\n/é/\n/a/?gclid=1&fbclid=2&_gl=3\n/b\n", encoding="utf-8")
    assert database.import_("in.csv", "t").unmatched == []


def test_a_folders_pages_are_matched_on_either_database(crawl, db, tmp_path):
    files = {"index.html": page("a.html", "b/"), "a.html": page(), "b/index.html": page()}
    database = crawl(write_folder(tmp_path / "site", files), db=db)
    Path("in.csv").write_text(
        'Address,2026,"Drop ""x"";",xmin,url\nhttps://www.town.example/a,1,,,\n'
        "town.example/b,2,,,\nhttps://town.example/c,3,,,\nhttps://other.example/a,4,,,\n"
    )
    done = database.import_("in.csv", "Traffic", column="Address")
    assert done.columns == ["url", "_2026", "drop_x", "xmin_2", "url_2"]
    assert done.unmatched == ["http://site.invalid/c", "https://other.example/a"]
    joined = database.sql("SELECT url, distance FROM pages JOIN traffic USING (url) ORDER BY _2026")
    assert [(path_of(url), n) for url, n in joined.tuples] == [("/a.html", 1), ("/b/index.html", 1)]


def test_the_command_says_what_it_did(load):
    Path("in.csv").write_text("Page,Views\n/,1\n/old,2\n/café/,< 10\nTotal,3\n", encoding="utf-8")
    said = cli("import", "in.csv", "--into", "t").stderr
    for part in ("Wrote 3 rows", "1 row matches no page", "line 4 has < 10", "line 5: Total"):
        assert part in said
    assert "crawldb's" in cli("import", "in.csv", "--into", "pages", exits=2).stderr
