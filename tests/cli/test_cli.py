"""The command line: formats, messages, exit codes and settings."""

import csv
import io
import json
import os
import pty
import sqlite3
import subprocess
import sys
from contextlib import closing, suppress

import pytest

import crawldb
from tests.server import page, redirect, typed
from tests.support import CRAWLDB, MILLBROOK, cli, cli_rows, write_folder

HOSTILE = "=cmd|' /C calc'!A0 \x1b[31m\x9b [red]x[/red] *b* <i> | `c` \u202e"


@pytest.fixture
def millbrook(crawl):
    return crawl(MILLBROOK, db="crawl.db")


def test_every_format_keeps_a_sites_text_as_text(tmp_path, crawl):
    crawl(write_folder(tmp_path / "site", {"index.html": page(title=HOSTILE)}), db="crawl.db")
    query = "SELECT title, -1 AS n FROM pages"
    names = ("table", "csv", "tsv", "json", "jsonl", "markdown")
    out = {name: cli("sql", query, "--format", name).stdout for name in names}
    assert not any(character in text for text in out.values() for character in "\x1b\x9b\u202e")
    assert json.loads(out["json"]) == [json.loads(out["jsonl"])] == [{"title": HOSTILE, "n": -1}]
    for name, delimiter in (("csv", ","), ("tsv", "\t")):
        _, (title, number) = csv.reader(io.StringIO(out[name]), delimiter=delimiter)
        assert (title[:5], number) == ("'=cmd", "-1")
    assert r"\[red\]x\[/red\] \*b\* \<i\> \| \`c\`" in out["markdown"]
    assert "[red]x[/red]" in out["table"]


def test_the_broken_table_groups_and_the_other_formats_list(tmp_path, crawl):
    files = {f"{n}.html": page("gone.html") for n in range(5)}
    crawl(write_folder(tmp_path / "site", files | {"index.html": page(*files)}), db="crawl.db")
    table = cli("broken", exits=1).stdout
    assert (
        table.count("404 not found") == 1 and "5 links on 5 pages; one fix, in a template" in table
    )
    assert len(cli_rows("broken", exits=1)) == 5
    assert cli_rows("broken", "--external") == []


def test_output_goes_to_a_file_in_the_format_of_its_name(millbrook, tmp_path):
    assert cli("rank", "-o", "ranks.csv").stdout == ""
    assert (tmp_path / "ranks.csv").read_text().startswith("url,pagerank,distance,inlinks\n")
    cli("sql", "SELEC", "-o", "ranks.csv", exits=2)
    assert len((tmp_path / "ranks.csv").read_text().splitlines()) == 25
    assert list(cli_rows("matrix")[0])[:2] == ["url", "http://site.invalid/index.html"]


@pytest.mark.parametrize(
    ("args", "code", "says"),
    [
        ("rank --jump 1.5", 2, "from 0 to 1"),
        ("rank --jump nan", 2, "from 0 to 1"),
        ("rank --without menu", 2, "template, nofollow"),
        ("rank --where nonsense", 2, "Faulty SQL"),
        ("rank --drop-link ghost.html map.html", 2, "has no link"),
        ("rank --jump-to old_newsletter.html", 2, "not in the graph"),
        ("pages --crawl 9", 2, "no crawl 9"),
        ("pages -o crawl.db --format csv", 2, "not overwritten"),
        ("pages -o pages.ods", 2, "no .ods format"),
        ("pages -o pages.xlsx --format csv", 2, "ends in .xlsx, and no --format"),
        ("rank -o ranks.html", 2, "no .html format"),
        ("broken -o junit.xml", 2, "no .xml format"),
        ("report -o report.pdf", 2, "End it in .html"),
        ("resume --cookie cookies.txt", 2, "no such file"),
        ("resume --cookie crawl.db", 2, "not a cookie file"),
        ("pages -o nowhere/x.csv", 3, "Cannot write"),
        ("export -o x.png", 2, ".graphml"),
        ("export -o sitemap.xml", 2, "--base-url"),
        ("audit --only orphans", 2, "Choose from"),
        ("diff", 2, "recrawl"),
        ("crawl http://127.0.0.1:1/", 2, "holds a crawl of"),
        ("resume --concurrency 0", 2, "from 1 to"),
        ("recrawl --ignore a[", 2, "not a CSS selector"),
        ("crawl no/such/folder --db x.db", 3, "neither a folder nor a URL"),
        ("crawl ftp://127.0.0.1/ --db x.db", 2, "http or https"),
        ("status --db mysql://h/x", 2, "postgresql://"),
        ("resume --db x.db", 3, "There is no crawl"),
    ],
)
def test_bad_input_gets_its_cause_and_damages_nothing(millbrook, tmp_path, args, code, says):
    before = (tmp_path / "crawl.db").read_bytes()
    assert says in cli(*args.split(), exits=code).stderr
    assert os.listdir(tmp_path) == ["crawl.db"]
    assert (tmp_path / "crawl.db").read_bytes()[100:] == before[100:]


@pytest.mark.parametrize(
    ("routes", "says"),
    [
        (None, "could not connect"),
        ({}, "answered 404"),
        ({"/": 401}, "--auth"),
        ({"/": redirect("/")}, "never end"),
        ({"/": redirect("http://127.0.0.1:1/new")}, "redirects to http://127.0.0.1:1/new"),
        ({"/robots.txt": typed("User-agent: *\nDisallow: /", "text/plain")}, "--ignore-robots"),
    ],
)
def test_a_failed_start_does_not_claim_the_file(serve, tmp_path, routes, says):
    site = serve(routes or {})
    if routes is None:
        site.stop()
    assert says in cli("crawl", site.url, exits=3).stderr
    assert not os.listdir(tmp_path)


def test_files_that_are_not_ours_are_left_alone(millbrook, tmp_path):
    (tmp_path / "notes.txt").write_text("Not a database. " * 20)
    with closing(sqlite3.connect("shop.db")) as shop, closing(sqlite3.connect("crawl.db")) as newer:
        shop.executescript("CREATE TABLE orders (id)")
        newer.executescript("UPDATE alembic_version SET version_num = '9999'")
    for name, says in (
        ("notes.txt", "not a crawl"),
        ("shop.db", "not a crawl"),
        ("crawl.db", "newer"),
    ):
        before = (tmp_path / name).read_bytes()
        assert says in cli("status", "--db", name, exits=3).stderr
        assert says in cli("crawl", MILLBROOK, "--db", name, exits=3).stderr
        assert (tmp_path / name).read_bytes() == before


def test_running_again_says_how_to_go_on(serve):
    site = serve({"/": page("/a"), "/a": page("/")})
    start = f"localhost:{site.server_port}"
    assert "\r" not in cli("crawl", start, "--max-pages", 1).stderr
    assert "`crawldb resume --max-pages 0`" in cli("resume").stderr
    cli("crawl", start, "--max-pages", 0)
    again = cli("resume").stderr
    assert " ago" in again and "recrawl" in again
    assert site.paths() == ["/", "/a"]


def test_a_terminal_shows_progress():
    ours, theirs = pty.openpty()
    subprocess.run([*CRAWLDB, "crawl", MILLBROOK], stderr=theirs, check=True)
    os.close(theirs)
    shown = b""
    with suppress(OSError):
        while more := os.read(ours, 4096):
            shown += more
    os.close(ours)
    assert b"26 done  0 queued  1 broken" in shown


def test_a_closed_pipe_is_quiet(millbrook):
    command = [*CRAWLDB, "sql", "SELECT * FROM links a, links b", "--format", "csv"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""


def test_sql_parameters_and_files(millbrook, tmp_path):
    (tmp_path / "q.sql").write_bytes(
        b"\xef\xbb\xbf-- deep\r\nSELECT :a AS a, title FROM pages\r\nWHERE distance > :n;\r\n"
    )
    assert cli_rows("sql", "--file", "q.sql", "-p", "n=3", "-p", "a=007") == [
        {"a": "007", "title": "The ghost"}
    ]


@pytest.mark.parametrize(
    ("name", "heading"), [("crawldb.toml", ""), ("pyproject.toml", "[tool.crawldb]")]
)
def test_settings_files(tmp_path, name, heading):
    settings = f"\ufeff{heading}\r\nstart = '{MILLBROOK}'\r\ndb = 'town.db'\r\n"
    settings += "max-pages = 5\r\nexclude = 'about'\r\n"
    (tmp_path / name).write_text(settings)
    cli("crawl")
    assert crawldb.open("town.db").status()["downloaded"] == 5
    cli("resume", "--max-pages", 0)
    assert cli_rows("status")[0]["downloaded"] == 22
    (tmp_path / name).write_text(settings.replace("'about'", "[]"))
    cli("recrawl", "--max-pages", 0)
    assert cli_rows("status")[0]["downloaded"] == 24
    (tmp_path / name).write_text(settings + "max_page = 1")
    assert "no setting max_page. Did you mean max-pages?" in cli("status", exits=2).stderr


def test_help_and_small_queries_import_nothing_heavy(millbrook):
    heavy = {"numpy", "scipy", "alembic", "requests", "rich", "jinja2", "turbohtml", "pycurl"}
    for args, more in (
        (["--help"], {"sqlalchemy"}),
        (["sql", "SELECT 1"], set()),
        (["show", "map.html"], set()),
    ):
        command = [sys.executable, "-X", "importtime", *CRAWLDB[1:], *args]
        lines = subprocess.run(
            command, capture_output=True, text=True, check=True
        ).stderr.splitlines()
        assert not {line.split("|")[-1].strip() for line in lines} & (heavy | more)


def test_version_and_completion():
    assert cli("--version").stdout == f"crawldb {crawldb.__version__}\n"
    asking = {"_CRAWLDB_COMPLETE": "complete_bash", "COMP_WORDS": "crawldb ran", "COMP_CWORD": "1"}
    assert cli(env=os.environ | asking).stdout.split() == ["rank"]


def test_the_api_needs_no_main_guard_and_works_in_an_event_loop(tmp_path):
    (tmp_path / "script.py").write_text(
        "import asyncio, crawldb\n"
        f"async def cell(): return crawldb.crawl({str(MILLBROOK)!r})\n"
        "print(asyncio.run(cell()).status()['downloaded'])\n"
    )
    assert subprocess.check_output([sys.executable, "script.py"], text=True) == "24\n"


def test_redirected_output_is_utf_8_whatever_the_code_page(tmp_path, crawl):
    body = "<meta charset=utf-8><title>東京 é</title>"
    crawl(write_folder(tmp_path / "site", {"index.html": body}), db="crawl.db")
    command = [*CRAWLDB, "pages", "--format", "json"]
    printed = subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert json.loads(printed)[0]["title"] == "東京 é"


def test_on_windows_no_star_or_dollar_is_expanded(millbrook):
    script = """if True:
        import os, sys, types, typer.core
        from crawldb.cli import main
        typer.core.os = types.SimpleNamespace(**vars(os) | {"name": "nt"})
        sys.argv[1:] = ["sql", "SELECT '$HOME' AS a", "--format", "csv"]
        main()"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "a\n$HOME\n"
