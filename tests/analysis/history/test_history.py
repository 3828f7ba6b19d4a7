"""Recrawls, diffs, pruning and the CI gate."""

import json
import os
import random

import pytest
from junitparser import JUnitXml
from sarif_pydantic import Sarif

import crawldb
from tests.server import page, redirect, typed
from tests.support import (
    as_routes,
    broken_targets,
    by_path,
    cli,
    everything,
    path_of,
    plain_search,
    random_links,
    write_folder,
)


def changes(database, *crawls):
    return {
        (row["change"], path_of(row["url"]), path_of(row["target"]))
        for row in database.diff(*crawls)
    }


def edit(links, titles, rng):
    path = rng.choice(sorted(links))
    match rng.choice(["link", "unlink", "title", "delete", "add"]):
        case "link":
            links[path] = [*links[path], rng.choice([*sorted(links), "/gone", "/new"])]
        case "unlink":
            links[path] = links[path][1:]
        case "title":
            titles[path] = "Retitled"
        case "delete" if path != "/":
            del links[path]
        case "add":
            links[rng.choice(["/gone", "/new"])] = [path]


def expected_changes(old, new, retitled):
    """What the documented meaning of each change gives for two descriptions of a site."""
    near_old, near_new = plain_search(old), plain_search(new)
    was, now = set(near_old) & set(old), set(near_new) & set(new)
    found = {("added", path) for path in now - was} | {("removed", path) for path in was - set(new)}
    found |= {("orphaned", path) for path in was - now if path in new}
    found |= {("status", p) for p in set(near_old) & set(near_new) if (p in old) != (p in new)}
    found |= {("title", path) for path in was & now if path in retitled}
    found |= {("content", p) for p in was & now if old[p] != new[p]}
    found |= {("distance", p) for p in was & now if near_old[p] != near_new[p]}
    found = {(*change, None) for change in found}
    for name, (a, b) in {"link-added": (new, old), "link-removed": (old, new)}.items():
        found |= {(name, path, to) for path in was & now for to in set(a[path]) - set(b[path])}
    dead_old = {(path, to) for path in was for to in old[path] if to not in old}
    dead_new = {(path, to) for path in now for to in new[path] if to not in new}
    found |= {("newly-broken", *link) for link in dead_new - dead_old}
    return found | {("fixed", *link) for link in dead_old - dead_new if link[0] in now}


@pytest.mark.parametrize("seed", range(12))
def test_a_recrawl_equals_a_first_crawl_and_diff_lists_the_edits(serve, crawl, recrawl, db, seed):
    rng, old = random.Random(seed), random_links(seed, 25, redirects=0)
    site = serve(as_routes(old), etags=True)
    crawl(site.url, db=db)
    new, titles = dict(old), {}
    for _ in range(rng.randint(1, 12)):
        edit(new, titles, rng)
    site.routes = {path: page(*to, title=titles.get(path, path)) for path, to in new.items()}
    found = recrawl()
    assert everything(found) == everything(crawl(site.url))
    assert {c for c in changes(found) if c[0] != "rank"} == expected_changes(old, new, titles)


def test_an_unchanged_site_costs_no_body_and_gives_no_diff(serve, crawl, recrawl, db):
    routes = as_routes(random_links(1, 30)) | {"/s.css": typed("@import 'gone.css';", "text/css")}
    routes["/"] += '<link rel="stylesheet" href="/s.css">'
    site = serve(routes, etags=True)
    before = everything(crawl(site.url, db=db))
    for options, statuses in (({}, {304}), ({"full": True}, {200}), ({"ignore": "nav"}, {200})):
        site.log.clear()
        found = recrawl(**options)
        assert {request.status for request in site.log} - {301, 404} == statuses
        assert (everything(found), changes(found)) == (before, set())
    assert len(list(found.sql("SELECT * FROM _document"))) <= len(before["ranks"]) + 1


def test_last_modified_is_a_validator_too(serve, crawl, recrawl, db):
    long_ago = "Mon, 01 Jan 2001 00:00:00 GMT"

    def home(request):
        fresh = request.headers["If-Modified-Since"] == long_ago
        return 304 if fresh else typed(page("/gone"), "text/html", **{"Last-Modified": long_ago})

    site = serve({"/": home})
    crawl(site.url, db=db)
    assert broken_targets(recrawl()) == {("/gone", "not found")}
    assert [request.status for request in site.log if request.path == "/"] == [200, 304]


def test_a_folder_is_compared_by_content_not_by_date(tmp_path, crawl, recrawl, db):
    folder = write_folder(
        tmp_path / "site", {"index.html": page("a.html"), "a.html": page("x"), "b.html": ""}
    )
    crawl(folder, db=db)
    stamp = (folder / "a.html").stat().st_mtime_ns
    (folder / "a.html").write_text(page("y"))
    os.utime(folder / "a.html", ns=(stamp, stamp))
    (folder / "b.html").unlink()
    assert changes(recrawl()) >= {("link-added", "/a.html", "/y"), ("removed", "/b.html", None)}


def test_only_broken_asks_for_the_failures_and_their_holders(serve, crawl, recrawl, db):
    routes = {
        "/": page("/a", "/b", "/c", "/fine"),
        "/a": page("/typo"),
        "/b": page("/old"),
        "/c": page("/fine#x"),
    }
    site = serve(routes | {"/old": redirect("/back"), "/fine": page("/deep"), "/deep": ""})
    crawl(site.url, db=db)
    site.routes |= {
        "/a": page("/new"),
        "/new": page(title="New"),
        "/back": page(title="Back"),
        "/fine": page("/deep", extra="<p id=x>"),
    }
    site.log.clear()
    found = recrawl(only_broken=True)
    assert sorted(site.paths()) == ["/a", "/b", "/back", "/c", "/fine", "/new", "/old"]
    assert everything(found) == everything(crawl(site.url))
    assert len([change for change in changes(found) if change[0] == "fixed"]) == 3


@pytest.mark.parametrize("limit", [{"max_pages": 2}, {"max_depth": 1}, {"exclude": "/b"}])
def test_a_limited_crawl_reports_no_removal(serve, crawl, recrawl, db, limit):
    crawl(serve({"/": page("/a"), "/a": page("/b"), "/b": page("/gone")}).url, db=db)
    diff = recrawl(**limit).diff()
    assert (list(diff), "limited differently" in diff.caveat) == ([], True)


def test_a_notable_move_in_rank_is_a_change(serve, crawl, recrawl, db):
    site = serve({"/": page("/a", "/b"), "/a": page("/"), "/b": page("/")})
    crawl(site.url, db=db)
    site.routes["/a"] = page("/b")
    assert ("rank", "/b", None) in changes(recrawl())


def test_history_older_crawls_and_prune(serve, crawl, recrawl, db):
    site = serve({"/": page("/a"), "/a": page("/only-then", title="Alive")})
    crawl(site.url, db=db)
    del site.routes["/a"]
    recrawl()
    found = recrawl()
    first, second, third = found.history("/a")
    assert [row["failures_in_a_row"] for row in (first, second, third)] == [0, 1, 2]
    assert (third["last_good"], third["first_broken"]) == (
        first["started_at"],
        second["started_at"],
    )
    assert by_path(crawldb.open(db, 1), "title", "pages")["/a"] == "Alive"
    assert crawldb.open(db, 1).show("/a")["status"] == 200
    assert ("removed", "/a", None) in changes(found, 1, 3)

    before = everything(found)
    assert found.prune(keep=1) == [1, 2]
    assert everything(found) == before
    assert not list(found.sql("SELECT * FROM _url WHERE url LIKE '%only-then'"))
    site.routes["/a"] = page("/only-then")
    assert everything(recrawl()) == everything(crawl(site.url))


@pytest.mark.parametrize("limit", [{"max_pages": 1}, {"max_depth": 0}, {"only_broken": True}])
def test_prune_keeps_the_last_whole_crawl(serve, recrawl, db, limit):
    site = serve({"/": page("/a"), "/a": page(title="Walrus")})
    recrawl(site.url), recrawl(), recrawl(**limit), recrawl(**limit)
    assert "Kept crawl 2 too" in cli("prune", "--keep", 1, "--db", db).stderr
    assert [row["id"] for row in crawldb.open(db).history()] == [2, 4]
    assert b"Walrus" in crawldb.open(db, 2).cat("/a")
    assert recrawl(site.url).prune(1) == [2, 4]


def test_prune_keeps_the_crawl_before_an_outage_of_one_section(serve, recrawl):
    site = serve({"/": page("/a"), "/a": page("/b", title="A"), "/b": page(title="B")})
    recrawl(site.url, retries=0)
    site.routes["/a"] = 503
    assert (recrawl().prune(1), recrawl().prune(1)) == ([], [2])


def test_a_recrawl_whose_start_fails_leaves_no_trace(serve, crawl, recrawl, db):
    site = serve({"/": ""})
    found = crawl(site.url, db=db)
    site.routes.clear()
    with pytest.raises(crawldb.CrawldbError, match="404"):
        recrawl()
    assert [row["id"] for row in found.history()] == [1]


def test_the_gate(tmp_path, crawl, recrawl, db):
    folder = write_folder(
        tmp_path / "site", {"index.html": page("old.html", "a.html"), "a.html": ""}
    )
    assert crawl(folder, db=db, max_pages=1).check(accept="old").incomplete
    found = crawldb.resume(db, max_pages=0, workers=0)
    assert not found.check().passed and not found.check(new_only=True).passed
    assert found.check(accept="/old.html").passed
    assert recrawl().check(new_only=True).passed
    write_folder(folder, {"a.html": page("old.html")})
    deep = ["SELECT url FROM pages WHERE distance > 0 AND outcome = 'ok'", "SELECT 1 WHERE 1 = 0"]
    findings = recrawl().check(new_only=True, assert_empty=deep).findings
    assert [(f.rule, f.file, f.line) for f in findings] == [
        ("broken-link", "site/a.html", 2),
        ("assert-empty", "site/a.html", None),
    ]


def test_ci_formats_name_the_file_and_line(tmp_path):
    write_folder(
        tmp_path / "site",
        {"index.html": page("a, b.html"), "a, b.html": "\n\n" + page("<x>%0A::y")},
    )
    cli("recrawl", "site")
    cli("check", "-o", "junit.xml", exits=1)
    [[case]] = JUnitXml.fromfile("junit.xml")
    assert (case.is_passed, case.name.startswith("site/a, b.html:4 ")) == (False, True)
    [result] = (
        Sarif.model_validate(json.loads(cli("check", "--format", "sarif", exits=1).stdout))
        .runs[0]
        .results
    )
    place = result.locations[0].physical_location
    assert (place.artifact_location.uri, place.region.start_line) == ("site/a%2C%20b.html", 4)
    [line] = cli("check", "--format", "github", exits=1).stdout.splitlines()
    assert line.startswith("::error file=site/a%2C b.html,line=4,") and "%250A" in line

    cli("check", "--accept", "::y", "-o", "junit.xml")
    assert (JUnitXml.fromfile("junit.xml").tests, JUnitXml.fromfile("junit.xml").failures) == (1, 0)
    cli("recrawl", "--max-pages", 1)
    cli("check", "-o", "junit.xml", exits=4)
    assert JUnitXml.fromfile("junit.xml").failures == 1


def test_only_broken_gets_the_sites_cookies_first(serve, crawl, recrawl, db):
    home = typed(page("/a"), "text/html", **{"Set-Cookie": "in=1"})
    site = serve(
        {"/": home, "/a": lambda r: page("/dead") if r.headers["Cookie"] else redirect("/")}
    )
    crawl(site.url, db=db)
    assert broken_targets(recrawl(only_broken=True)) == {("/dead", "not found")}


def test_links_on_pages_that_went_unread_are_not_called_fixed(serve, crawl, recrawl, db):
    site = serve({"/": page("/hub"), "/hub": page("/k", "/dead"), "/k": page("/dead")})
    crawl(site.url, db=db)
    site.routes["/hub"] = 500
    assert "fixed" not in {change for change, _, _ in changes(recrawl())}


def test_an_index_alias_coming_into_view_or_a_page_moving_breaks_nothing(serve, crawl, recrawl, db):
    site = serve(
        dict.fromkeys(["/", "/index.html"], page("/dead", "/a")) | {"/a": page("/old"), "/old": ""}
    )
    crawl(site.url, db=db)
    site.routes |= {"/a": page("/index.html"), "/old": redirect("/a")}
    found = recrawl()
    assert found.check(new_only=True).passed
    assert not {"added", "newly-broken"} & {change for change, _, _ in changes(found)}
    assert [row["failures_in_a_row"] for row in found.history("/old")] == [0, 0]


def test_a_recrawl_that_names_its_start_drops_the_old_settings(serve, crawl, recrawl, db):
    site = serve({"/": page("/a"), "/a": ""})
    crawl(site.url, db=db, exclude="/a", auth="me:secret")
    assert by_path(recrawl(auth="me:secret"))["/a"] == "skipped"
    assert by_path(recrawl(site.url))["/a"] == "ok"


def test_crawl_makes_a_new_crawl_when_nothing_is_left_to_resume(tmp_path, crawl, db):
    folder = write_folder(tmp_path / "site", {"index.html": page("a.html"), "a.html": ""})
    crawl(folder, db=db, max_pages=1)
    assert crawl(folder, db=db, max_pages=0).check().passed
    write_folder(folder, {"a.html": page("gone.html")})
    rebuilt = crawl(folder, db=db, external=True)
    assert (rebuilt.check().passed, len(list(rebuilt.history()))) == (False, 2)


def test_a_304_can_bring_or_drop_headers(serve, crawl, recrawl, db):
    site = serve({"/": page()}, etags=True)
    crawl(site.url, db=db)
    for header, statuses in (("noindex", [304, 200]), ("noindex", [304]), (None, [304, 200])):
        site.routes["/"] = typed(page(), "text/html", **{"X-Robots-Tag": header})
        site.log.clear()
        assert by_path(recrawl(), "noindex", "pages") == {"/": bool(header)}
        assert [request.status for request in site.log if request.path == "/"] == statuses


def test_a_copy_made_under_another_login_is_not_trusted(serve, crawl, recrawl, db):
    def home(request):
        if request.headers["If-None-Match"]:
            return 304
        return typed(page(title=request.headers["Cookie"] or "nobody"), "text/html", ETag='"1"')

    site = serve({"/": home})
    crawl(site.url, db=db)
    for cookie in ("user=ann", "user=bob", None):
        titles = by_path(recrawl(site.url, cookie=cookie), "title", "pages")
        assert titles == {"/": cookie or "nobody"}
