"""What is stored of a response, and what never is."""

import os
import stat
from pathlib import Path

import pytest

import crawldb
from tests.server import page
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
        with pytest.raises(crawldb.CrawldbError, match=r"`recrawl\(bodies=True\)`"):
            needs_bodies()
    assert "Not checked: near-duplicate, thin." in cli("audit", "--db", db).stderr
    assert rows_in(recrawl(), "_body") == 0
    whole = recrawl(bodies=True)
    assert whole.cat("/1", "text") == prose(1) and not list(whole.diff())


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
