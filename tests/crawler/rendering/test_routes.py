"""An app's routes are pages, wherever the app is served from."""

import json
from pathlib import Path

import pytest

import crawldb
from crawldb.web import routes
from tests.crawler.rendering.apps import data, needs_a_browser, shell, shop, showing
from tests.server import page
from tests.support import MILLBROOK, broken_targets, by_path, cli, everything, prose, write_folder


def faults(mark, prefix=""):
    return {
        (f"{prefix}{mark}/item/9", "content not found"),
        (f"{prefix}{mark}/nope", "soft 404"),
        (f"{prefix}{mark}/about", "missing fragment"),
    }


def serve_shop(serve, mark="", **options):
    routes = {"/robots.txt": 404, "/api/1.json": data({"name": "Kettle"})}
    return serve(routes | {"/" if mark else "*": shop(mark)}, **options)


@needs_a_browser
def test_an_app_needs_no_option_and_a_recrawl_sees_its_data_change(serve, crawl, recrawl, db):
    site = serve_shop(serve, etags=True)
    found = crawl(site.url, db=db)
    assert broken_targets(found) == faults("")
    assert by_path(found, "title", "pages")["/item/1"] == "Kettle"
    assert by_path(found, "rendered", "pages")["/about"]
    assert by_path(found, "final_url", "redirects") == {"/old": site.url + "about"}
    assert [row["title"] for row in found.search("kettle")] == ["Kettle"]
    assert b"<h1>Kettle</h1>" in found.cat("/item/1")
    before, asked = everything(found), len(site.log)
    assert everything(recrawl(offline=True)) == before and len(site.log) == asked

    site.routes["/api/1.json"] = data({"name": "Teapot"})
    changes = {(change["change"], change["after"]) for change in recrawl().diff()}
    assert {kind for kind, _ in changes} == {"title", "content"} and ("title", "Teapot") in changes


@needs_a_browser
@pytest.mark.parametrize("mark", ["#", "#!"])
def test_routes_in_the_fragment_are_pages_and_a_crawl_of_them_resumes(serve, crawl, tmp_path, mark):
    site = serve_shop(serve, mark)
    crawl(site.url, db=tmp_path / "app.db", max_pages=2)
    found = crawldb.resume(tmp_path / "app.db", max_pages=0, workers=0)
    assert broken_targets(found) == faults(mark, "/")
    assert found.show(f"/{mark}/item/1")["title"] == "Kettle"
    assert not any("#" in request.path for request in site.log)


@needs_a_browser
def test_a_folders_index_stands_for_the_routes_that_have_no_file(crawl):
    Path("dist/api").mkdir(parents=True)
    Path("dist/index.html").write_text(shop())
    Path("dist/api/1.json").write_text(json.dumps({"name": "Kettle"}))
    found = crawl("dist", workers=1)
    assert broken_targets(found) == faults("") and found.status()["downloaded"] == 3


@needs_a_browser
def test_a_folder_with_a_hash_router_has_no_other_paths(crawl):
    Path("dist").mkdir()
    Path("dist/index.html").write_text(showing("/missing", "guide/"))
    assert {target for target, _ in broken_targets(crawl("dist"))} == {
        "/missing",
        "/guide/index.html",
    }


@needs_a_browser
def test_a_check_of_a_folder_gives_hrefs_from_the_dom_as_from_the_files(tmp_path):
    files = {"index.html": '<a href="./a.html">A</a><a href="./lost.html">Lost</a>'}
    site = write_folder(tmp_path / "site", files | {"a.html": showing("./gone.html")})
    hrefs = {finding.href for finding in crawldb.check(site, workers=0).findings}
    assert hrefs == {"./lost.html", "./gone.html"}


@needs_a_browser
def test_a_404_breaks_only_a_route_that_shows_it(serve, crawl):
    def app(code):
        return shell(
            f"const view = (html) => show(`<nav>${{links('/', '/a')}}</nav>` + html); {code}"
        )

    lost = ".then((answer) => view(answer.ok ? 'A post' : 'That post was not found'))"
    pages = {
        "/user/5": app("view('Ann likes tea'); fetch('/avatars/5')"),
        "/post/9?lang=en": app(f"fetch('/en.json'); fetch('/reviews/9'); fetch('/posts/9'){lost}"),
        "/lazy": app("view('Loading'); import('/chunk-1f.js')"),
    }
    found = {"/a": "", "/en.json": data({}), "/reviews/9": data([])}
    site = serve({"/": showing(*pages)} | pages | found)
    assert {target for target, _ in broken_targets(crawl(site.url))} == {"/post/9?lang=en", "/lazy"}


@needs_a_browser
def test_a_start_may_be_a_route(serve, crawl):
    site = serve_shop(serve, "#")
    found = crawl(site.url + "#/item/1?utm_source=x", drop_param="utm_*", max_pages=1)
    assert by_path(found, "title", "pages")["/#/item/1"] == "Kettle"
    with pytest.raises(crawldb.CrawldbError, match="soft 404"):
        crawl(site.url + "#/nope")


@pytest.mark.parametrize(
    ("body", "is_a_shell"),
    [
        ("<app-root></app-root>", True),
        (
            "<div id=root><img src=logo.png>Loading the shop, which can take a little while</div>",
            True,
        ),
        ("<div id=app-container></div>", True),
        ("<nav><a href=/a>A</a></nav><main></main>", True),
        ("<div id=app><h1>Our opening hours this week</h1></div><div id=modal-root></div>", False),
        ("<div id=content><h1>Contact</h1></div>", False),
        ("<main><img src=photo.jpg></main>", False),
        ("<div id=apples></div>", False),
    ],
)
def test_a_shell_may_have_a_footer(serve, crawl, body, is_a_shell):
    html = f"{body}<footer><a href=/privacy>Privacy</a></footer><script>start()</script>"
    found = crawl(serve({"/": html, "/privacy": ""}).url, render="never")
    assert found.status()["conclusive"] != is_a_shell


@pytest.mark.parametrize(
    ("body", "code", "is_rendered"),
    [
        ("<div id=prices>Loading…</div>", "", True),
        ("<table><tr><td>Loading the prices...</td></tr></table>", "", True),
        ("<p>Loading the prices, please wait</p>", "", True),
        ("", "window.location.replace('/exchange-rates')", True),
        ("", "setTimeout(function () { location.href = '/new' }, 3000)", True),
        ("<h2>Loading</h2><p>Loading a module takes time.</p><pre>Loading...</pre>", "", False),
        ("<span class=name>Loading</span><p>LOADING</p>", "", False),
        ("<p hidden>Loading...</p><span class=sr-only>Loading...</span>", "", False),
        ("", "menu.onchange = () => (location.href = menu.value)", False),
        ("", "if (top != self) top.location = self.location", False),
        (
            "<noscript><meta http-equiv=refresh content='0; url=/new'></noscript>",
            "location = '/new'",
            False,
        ),
    ],
)
def test_a_page_with_text_of_its_own_may_still_need_its_scripts(
    serve, crawl, body, code, is_rendered
):
    html = page("/new", extra=f"<p>{prose(0)}</p>{body}<script>{code}</script>")
    found = crawl(serve({"/": html, "/new": page("/")}).url, render="never")
    assert found.status()["conclusive"] != is_rendered


def test_with_no_browser_one_shell_among_many_pages_is_unseen(serve):
    site = serve({"/": page("/a", "/api"), "/a": page("/"), "/api": showing("/a")})
    said = cli("check", site.url, exits=4, env={"PATH": ""}).stderr
    assert f"{site.url}api was not seen" in said and "chromium" in said


@needs_a_browser
def test_a_real_route_is_not_broken_for_looking_like_any_other(serve, crawl):
    same_for_all = shell("show(`<main><p>Welcome in</p>${links('/inbox', '#/tab')}</main>`)")
    named = shell("show(`<main>Hello, ${location.pathname.slice(1)} ${links('/ann')}</main>`)")
    for app in (same_for_all, named):
        found = crawl(serve({"/robots.txt": 404, "*": app}).url)
        assert not broken_targets(found) and found.status()["downloaded"] > 1


@needs_a_browser
def test_a_plain_site_is_the_same_when_rendered(crawl):
    plain, rendered = (crawl(MILLBROOK, render=way) for way in ("never", "always"))
    for view in ("pages", "edges"):
        assert everything(rendered)[view] == everything(plain)[view]
    assert broken_targets(rendered) == broken_targets(plain)
    assert set(by_path(rendered, "rendered", "pages").values()) <= {True, None}


def test_a_plain_site_starts_no_browser(serve, crawl):
    scripted = page(
        "/short", "#/x", extra=f"<div id=app>{prose(1)}</div><script src=a.js></script>"
    )
    site = serve({"/": scripted, "/short": page("/", extra="<script></script>")})
    found = crawl(site.url, browser="false")
    assert by_path(found, "rendered", "pages") == {"/": False, "/short": False}
    assert not found.caveats()


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        (["--render", "never"], "--render auto"),
        ([], "chromium"),
        (["--browser", "/bin/false"], "--browser"),
    ],
)
def test_an_app_that_was_not_rendered_is_no_pass(serve, options, advice):
    said = cli("check", serve({"/": showing("/a")}).url, *options, exits=4, env={"PATH": ""})
    assert advice in said.stdout + said.stderr


def test_one_shell_among_many_pages_is_only_named(serve, crawl):
    site = serve({"/": page("/a", "/api"), "/a": page("/"), "/api": showing("/a")})
    found = crawl(site.url, render="never")
    assert found.check().passed and "1 page stayed empty" in found.caveats()[0]


def test_a_browser_that_is_no_program_is_refused(crawl):
    with pytest.raises(crawldb.UsageError, match="no-such-browser is none"):
        crawl(MILLBROOK, browser="no-such-browser")


@pytest.mark.parametrize(
    ("fragment", "is_docsify", "route", "left"),
    [
        ("/cart?id=3", False, "#/cart?id=3", ""),
        ("/guide?id=setup", True, "#/guide", "setup"),
        ("/?id=setup", True, "", "setup"),
        ("!cart#total", False, "#!cart", "total"),
        ("!", False, "", ""),
        ("top", False, "", "top"),
    ],
)
def test_a_fragment_may_hold_a_route_and_a_place_in_it(fragment, is_docsify, route, left):
    assert routes.join("http://a.test/", fragment, is_docsify) == ("http://a.test/" + route, left)
