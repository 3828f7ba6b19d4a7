"""`extract`, `cat` and the exports of pages."""

import gzip
import json
import os
import pty
import subprocess
import sys

import pytest
from warcio.archiveiterator import ArchiveIterator

import crawldb
from crawldb import subprocesses
from crawldb.store.read import responses
from tests.server import Reply, page, redirect, typed
from tests.support import CRAWLDB, cli, connected, path_of, read_only_cli, start_cli, write_folder

KETTLE = """<title>=Kettle</title><meta name=description content="It boils">
<main><h1>Kettle</h1><b class=price> 4.50\n</b><b class=price>=9</b>
<table id=t><tr><td>Ann<td>Sales</table><p>caf\xe9 \x1b[2J</main>"""


@pytest.fixture
def shop(serve, crawl, db):
    routes = {
        "/kettle": typed(KETTLE.encode("latin-1"), "text/html; charset=latin1", Odd="\xe9; x=\xff"),
        "/packed": Reply(gzip.compress(b"<p>Packed"), headers={"Content-Encoding": "gzip"}),
        "/s.css": typed("p { color: red }", "text/css"),
        "/old": redirect("/kettle"),
        "/a.png": typed(b"PNG", "image/png"),
    }
    site = serve(routes | {"/": page(*routes, "/gone")})
    database = crawl(site.url, db=db)
    site.stop()
    return database


def of_kettle(rows):
    return next(row for row in rows if row.pop("url").endswith("/kettle"))


def test_selectors(shop):
    selectors = {
        "price": (".price", "4.50"),
        "text": ("h1::text", "Kettle"),
        "about": ("meta[name=description]::attr(CONTENT)", "It boils"),
        "cells": ("#t", "Ann Sales"),
        "path": ("//td[2]/text()", "Sales"),
        "attribute": ("(//meta/@content)[1]", "It boils"),
        "number": ("count(//b)", 2),
        "truth": ("boolean(//h1)", 1),
        "none": ("video", None),
    }
    rows = list(shop.extract({name: selector for name, (selector, _) in selectors.items()}))
    assert [path_of(row["url"]) for row in rows] == ["/", "/kettle", "/packed"]
    assert of_kettle(rows) == {name: value for name, (_, value) in selectors.items()}
    assert of_kettle(shop.extract("p=.price", all=True)) == {"p": ["4.50", "=9"]}


@pytest.mark.parametrize(
    ("columns", "says"),
    [
        (["a=p["], "Faulty CSS"),
        (["a="], "Faulty CSS"),
        (["a=p::before"], "Faulty CSS"),
        (["a=//p["], "Faulty XPath"),
        (["a=nothing(//p)"], "Faulty XPath"),
        (["a=//b[nothing()]"], "Faulty XPath"),
        (["meta[name=x]"], "needs a name"),
        (["URL=p"], "named URL already"),
        (["a=p", "A=b"], "named A already"),
        ([], "at least one"),
    ],
)
@pytest.mark.parametrize("db", ["sqlite"], indirect=True)
def test_a_faulty_column(shop, columns, says):
    with pytest.raises(crawldb.UsageError, match=says):
        list(shop.extract(*columns))


def test_into_replaces_only_its_own_tables(shop, db):
    shop.extract("Price=.price", "order=count(//b)", into="Prices")
    query = "SELECT title, price, \"order\" FROM pages JOIN prices USING (url) WHERE price > ''"
    assert list(shop.sql(query)) == [{"title": "=Kettle", "price": "4.50", "order": 2}]
    with connected(db) as run:
        run("CREATE VIEW mine AS SELECT url FROM prices")
        assert len(list(shop.extract("price=h1", "order=count(//p)", into="prices"))) == 3
        run("DROP VIEW mine")
        assert shop.extract("heading=h1", into="prices").columns == ("url", "heading")
        run("DROP TABLE prices")
        run("CREATE TABLE prices AS SELECT 7 AS kept")
        run("CREATE VIEW mine AS SELECT 1 AS one")
    for name in ("prices", "MINE", "pages", "all_links", "_visit", "alembic_version", "a;b", ""):
        with pytest.raises(crawldb.UsageError, match=r"did not make|own\.|cannot name"):
            shop.extract("a=p", into=name)
    assert list(shop.sql("SELECT * FROM prices")) == [{"kept": 7}]


def test_a_failure_leaves_the_table_as_it_was(shop):
    before = list(shop.extract("a=h1", into="kept"))
    with pytest.raises(crawldb.UsageError):
        shop.extract("b=//b[nothing()]", into="kept")
    assert list(shop.sql("SELECT * FROM kept")) == before


def test_other_processes_give_the_same_rows_and_errors(shop, monkeypatch):
    alone = list(shop.extract("price=.price"))
    monkeypatch.setattr(subprocesses, "_WORTH_A_START_SECONDS", -1)
    monkeypatch.setattr(subprocesses, "cores", lambda: 2)
    monkeypatch.setattr(responses, "_BATCH_BYTES", 1)
    assert list(shop.extract("price=.price")) == alone
    with pytest.raises(crawldb.UsageError, match="Faulty XPath"):
        list(shop.extract("b=//b[nothing()]"))


def test_rows_that_are_left_unread_close_quietly(tmp_path):
    write_folder(tmp_path / "site", {f"{n}.html": "<p>a" for n in range(2100)} | {"index.html": ""})
    cli("crawl", "site")
    with start_cli("extract", "p=p", stdout=subprocess.PIPE) as reading:
        reading.stdout.close()
        assert (reading.stderr.read(), reading.wait()) == ("", 141)


def test_cat(shop):
    assert shop.cat("/kettle") == shop.cat("/old") == KETTLE.encode("latin-1")
    assert shop.cat("/kettle", "source") == KETTLE
    assert (shop.cat("/packed"), shop.cat("/s.css")) == (b"<p>Packed", b"p { color: red }")
    for arguments, says in {
        ("/ketle",): "spelled most like it",
        ("/gone",): "broken: not found",
        ("/a.png",): "image/png",
        ("/s.css", "text"): "style sheet",
    }.items():
        with pytest.raises(crawldb.UsageError, match=says):
            shop.cat(*arguments)


@pytest.mark.parametrize("db", ["sqlite"], indirect=True)
def test_a_pages_text_stays_text(shop, db):
    command = [*CRAWLDB, "cat", "/kettle", "--db", db]
    assert subprocess.check_output(command) == KETTLE.encode("latin-1")
    reader, terminal = pty.openpty()
    subprocess.run(command, stdout=terminal, check=True)
    shown = [os.read(reader, 4096).decode()]
    for args in (["cat", "/kettle", "--as", "text"], ["search", "café"], ["extract", "p=p"]):
        shown.append(cli(*args, "--db", db).stdout)
    assert all(r"café \x1b[2J" in text for text in shown)
    assert ",'=9" in cli("extract", "p=b+b", "--db", db, "--format", "csv").stdout


@pytest.mark.parametrize("db", ["sqlite"], indirect=True)
def test_a_read_only_file_can_be_read_but_takes_no_table(shop, db):
    assert "4.50" in read_only_cli(db, "extract", "p=.price").stdout
    assert (
        "--into makes a table, but"
        in read_only_cli(db, "extract", "p=b", "--into", "t", exits=3).stderr
    )


@pytest.mark.parametrize("name", ["site.warc.gz", "site.WARC"])
def test_a_warc_holds_each_response_and_passes_warcios_checker(shop, name):
    shop.export(name)
    subprocess.run([sys.executable, "-m", "warcio.cli", "check", name], check=True)
    with open(name, "rb") as file:
        records = {
            path_of(record.rec_headers["WARC-Target-URI"]): (
                record.http_headers,
                record.content_stream().read(),
            )
            for record in ArchiveIterator(file, check_digests="raise")
        }
    assert list(records) == [None, "/", "/kettle", "/packed", "/s.css"]
    headers, body = records["/kettle"]
    assert (headers["Content-Type"], body) == ("text/html; charset=latin1", shop.cat("/kettle"))
    assert records["/packed"][1] == b"<p>Packed"


def test_json_lines_hold_the_main_content(shop):
    shop.export("site.jsonl")
    with open("site.jsonl", encoding="utf-8") as file:
        kettle = of_kettle(map(json.loads, file))
    assert kettle["title"] == "=Kettle" and kettle["markdown"].startswith("# Kettle\n")
    with pytest.raises(crawldb.UsageError, match="changes the graph"):
        shop.export("site.jsonl", without=["nav"])
