"""What is stored of a response, and what never is."""

import base64
import os
import stat
from pathlib import Path
from urllib.parse import quote

import pytest

import crawldb
from tests.server import page, typed
from tests.support import cli, prose


def rows_in(database, table):
    return next(database.sql(f"SELECT COUNT(*) AS n FROM {table}"))["n"]


def many_pages(size=40):
    routes = {f"/{n}": f"<p>{prose(n)}" for n in range(size)}
    return routes | {"/": page(*routes)}


def test_a_body_is_stored_once_and_goes_with_its_last_crawl(serve, crawl, recrawl, db):
    routes = many_pages()
    site = serve(routes | {"/1": routes["/0"]})
    assert rows_in(crawl(site.url, db=db), "_body") == 40
    assert (rows_in(recrawl(), "_response"), rows_in(recrawl(full=True), "_body")) == (41, 40)
    site.routes = routes | {"/1": routes["/0"], "/39": "<p>New"}
    newest = recrawl()
    assert crawldb.open(db, crawl=1).cat("/39") == routes["/39"].encode()
    newest.prune(1)
    assert (rows_in(newest, "_body"), rows_in(newest, "_response")) == (40, 41)
    assert {url: newest.cat(url).decode() for url in routes} == site.routes


def test_a_copy_has_the_bodies_and_the_extracted_tables(serve, crawl, new_postgres):
    routes = many_pages()
    original = crawl(serve(routes).url, db="first.db")
    hits, table = (
        list(original.search(prose(7, 1))),
        list(original.extract("n=count(//p)", into="t")),
    )
    crawldb.copy("first.db", between := new_postgres())
    for copy in (crawldb.open(between), crawldb.copy(between, "last.db")):
        assert {url: copy.cat(url).decode() for url in routes} == routes
        assert list(copy.search(prose(7, 1))) == hits != []
        assert list(copy.sql("SELECT * FROM t ORDER BY url")) == table
        copy.extract("p=p", into="t")


def test_without_bodies_each_command_says_to_recrawl(serve, crawl, recrawl, db):
    site = serve(many_pages(3), etags=True)
    bare = crawl(site.url, db=db, bodies=False)
    assert rows_in(bare, "_body") == rows_in(bare, "_response") == 0
    for needs_bodies in (
        lambda: bare.search("a"),
        lambda: bare.extract("a=p"),
        lambda: bare.cat("/1"),
        lambda: bare.export("x.warc.gz"),
        lambda: bare.export("x.jsonl"),
        lambda: bare.audit("thin"),
        lambda: recrawl(offline=True),
    ):
        with pytest.raises(crawldb.CrawldbError, match=r"`recrawl\(\)` with `bodies`"):
            needs_bodies()
    assert "Not checked: near-duplicate, thin." in cli("audit", "--db", db).stderr
    assert rows_in(recrawl(), "_body") == 0
    whole = recrawl(bodies=True)
    assert whole.cat("/1", "text") == prose(1) and not list(whole.diff())


def test_no_secret_is_stored_even_if_the_site_echoes_it(serve, crawl):
    def echo(request):
        sent = " ".join(request.headers.values())
        headers = {"Set-Cookie": "sid=hush-4711", "X-Csrf-Token": "hush-4712", "X-Debug": sent}
        body = f"<title>{sent}</title><h1>{sent}</h1>{quote(sent)} hush-4711 pw-hush-4715 midnight"
        return typed(body, "text/html", **headers)

    secrets = {"cookie": ["me=+hush-4713=", "theme=midnight"], "header": "X-Pass: hush-4714"}
    found = crawl(serve({"/": echo}).url, db="in.db", auth="ann:pw-hush-4715", **secrets)
    found.export("in.warc")
    kept = Path("in.warc").read_bytes() + Path("in.db").read_bytes()
    assert b"hush-47" not in kept and base64.b64encode(b"ann:pw-hush-4715") not in kept
    assert found.cat("/").endswith(b"REDACTED midnight")


def test_a_session_id_in_a_link_is_left_for_the_crawl_to_follow(serve, crawl, recrawl, db):
    home = typed(page("/a?sid=hush-4711"), "text/html", **{"Set-Cookie": "sid=hush-4711"})
    found = crawl(serve({"/": home, "/a?sid=hush-4711": ""}).url, db=db)
    assert found.status()["downloaded"] == 2 and "hush" not in found.cat("/", "text")
    assert not list(recrawl(offline=True).diff())


def test_only_its_owner_can_read_what_a_login_saw(serve, crawl):
    def is_private(file):
        return not stat.S_IMODE(os.stat(file).st_mode) & 0o077

    seen = []

    def home(_):
        seen.append([is_private(file) for file in Path().glob("in.db*") if file.stat().st_size])
        return "<p>Members only"

    site = serve({"/": home})
    crawl(site.url, db="in.db").export("open.jsonl")
    assert not is_private("in.db") and not is_private("open.jsonl")
    found = crawl(site.url, db="in.db", cookie="sid=1")
    assert all(seen[-1]) and len(seen[-1]) > 1
    found.export("in.jsonl"), found.export("in.warc.gz"), crawldb.copy("in.db", "copy.db")
    found.prune(1)
    assert all(map(is_private, ("in.db", "in.jsonl", "in.warc.gz", "copy.db")))
