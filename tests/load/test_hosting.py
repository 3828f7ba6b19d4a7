"""A folder is served as static hosts serve it."""

import pytest

import crawldb
from crawldb.load import redirects
from tests.server import page
from tests.support import audited, by_path, cli, everything, path_of, write_folder

BASE = "https://docs.test/book/"


@pytest.fixture
def build(tmp_path, crawl):
    return lambda files, **options: crawl(write_folder(tmp_path / "site", files), **options)


def dead(database):
    return {link["href"] for link in database.broken()}


def test_clean_urls_and_indexes(build, db):
    hrefs = ["/about", "/v1.2#new", "/v1.2#old", "/guide", "/guide/a", "/about/", "/old", "/old/#x"]
    files = {
        "index.htm": page(*hrefs),
        "about.html": "<link rel=canonical href=/about>",
        "v1.2.html": "<h2 id=new>",
        "guide.html": page("/about.html"),
        "guide/a.html": page("../guide"),
        "old/index.htm": "<p id=x>",
        "sitemap.xml": "<urlset><url><loc>/about</loc></url></urlset>",
    }
    found = build(files, db=db)
    assert dead(found) == {"/v1.2#old", "/about/"}
    nodes = {path_of(row["url"])[1:]: row["distance"] for row in found.rank()}
    assert nodes == dict.fromkeys(list(files)[:-1], 1) | {"index.htm": 0}
    assert found.status()["orphans"] == 0 and audited(found, "links-to-redirect") == {"/index.htm"}
    [about] = found.sql("SELECT * FROM pages WHERE url LIKE '%/about.html'")
    assert about["indexable"] and about["in_sitemap"]
    assert everything(crawldb.recrawl(db=db, offline=True, workers=0)) == everything(found)
    assert dead(build({}, clean_urls=False)) == {*hrefs[:6], "../guide"}


RULES = """\ufeff# moved\r
/prices/   /plans/   301  # for good
/docs/latest/*  /docs/v2/:splat  302
/blog/:year/:slug  /posts/:slug-:year.html
/caf%C3%A9  /plans/
/lost /nowhere
/plans/ /nowhere
/kept.html /plans/ 302!
/index.html / 301!
/app/* /shell.html 200
/api/* https://api.test/:splat 200
/secret/* /404.html 410
/store id=:id /plans/ 301
https://old.test/* /nowhere 301!
/loop /round
/round /loop
/faulty
/odd /plans/ soon
"""


def test_redirects_rewrites_and_forcing(build):
    finals = {
        "/prices/": "/plans/index.html",
        "/prices": "/plans/index.html",
        "/docs/latest/a.html": "/docs/v2/a.html",
        "/docs/latest/": "/docs/v2/index.html",
        "/blog/2024/ferry/": "/posts/ferry-2024.html",
        "/café": "/plans/index.html",
        "/kept.html": "/plans/index.html",
        "/api/x": "/x",
    }
    others = ["/lost", "/plans/", "/app/a/b#top-bar", "/secret/a", "/store?id=1", "/loop", "/odd"]
    files = dict.fromkeys(["plans/index.html", "docs/v2/a.html", "docs/v2/index.html"], "")
    files |= {"posts/ferry-2024.html": "", "kept.html": "", "shell.html": "<p id=top-bar>"}
    found = build(files | {"index.html": page(*finals, *others), "_redirects": RULES})
    assert dead(found) == {"/lost", "/secret/a", "/loop", "/odd"}
    assert {href: path_of(found.show(href)["lands_on"]) for href in finals} == finals
    assert by_path(found, "status")["/kept.html"] == 302
    assert by_path(found)["/store"] == "unverified"
    notes = [note for note in found.caveats() if "passed over" in note]
    assert [note.split()[1] for note in notes] == ["17", "18"]


@pytest.mark.parametrize(
    ("sign", "options", "says"),
    [
        ({}, {}, "as Netlify does, since nothing shows"),
        ({"netlify.toml": "", "site/.netlify": ""}, {}, "as Netlify does, because"),
        ({"wrangler.toml": ""}, {}, "as Cloudflare Pages does, because of wrangler.toml"),
        ({"site/_worker.js": "", "netlify.toml": ""}, {}, "Cloudflare Pages does, because of _w"),
        (
            {".github/workflows/a.yml": "uses: cloudflare/wrangler-action@v3"},
            {},
            "Cloudflare Pages does",
        ),
        ({}, {"base_url": "https://a.pages.dev/"}, "as Cloudflare Pages does, because of its"),
        ({"netlify.toml": ""}, {"static_host": "cloudflare"}, "Cloudflare takes 200"),
    ],
)
def test_redirects_are_read_as_the_host_in_use_reads_them(build, tmp_path, sign, options, says):
    write_folder(tmp_path, sign | {".git": ""})
    rules = """/slash/ /new
        /tree/* /new
        /forced /new 301!
        /kept /nowhere
        /role /new 302 Sign=key
        /shadowed /nowhere 301!
        /plain /new"""
    hrefs = ["/slash", "/slash/", "/tree", "/tree/a", "/forced", "/kept", "/kept.html", "/role"]
    files = dict.fromkeys(["new.html", "kept.html", "shadowed.html"], "")
    home = page(*hrefs, "/shadowed", "/plain")
    found = build(files | {"index.html": home, "_redirects": rules}, **options)
    assert says in " ".join(found.caveats())
    if "Netlify" in says:
        assert dead(found) == {"/shadowed"} and by_path(found, "status")["/plain"] == 301
    else:
        assert dead(found) == {"/slash", "/tree", "/forced", "/kept", "/kept.html", "/role"}
        assert by_path(found, "status")["/plain"] == 302


def test_cloudflare_reads_only_so_many_rules():
    text = "/a/* /b\n" + "".join(f"/{number} /b\n" for number in range(100))
    rules = redirects.RedirectRules(text, is_cloudflare=True)
    assert list(rules.matches(["/98"])) and not list(rules.matches(["/99"]))
    assert rules.faults[0].startswith("Line 101")


@pytest.mark.parametrize("shape", ["/old/{}/*", "/:lang/page-{}", "/docs/item{}x*", "/*/{}.php"])
def test_a_url_is_tried_against_few_of_many_rules(shape):
    rules = redirects.RedirectRules("".join(f"{shape.format(n)} /new/{n}\n" for n in range(5000)))
    url = shape.format(4321).replace("*", "a").replace(":lang", "de")
    redirects._pattern.cache_clear()
    assert [match.destination for match in rules.matches([url])] == ["/new/4321"]
    assert redirects._pattern.cache_info().misses < 50


@pytest.mark.parametrize("rule", ["/old /new.html", "/book/old /book/new.html"])
def test_rules_under_a_base_path(build, rule):
    files = {"index.html": page("old"), "new.html": "", "_redirects": rule}
    assert build(files, base_url=BASE).show("old")["lands_on"] == BASE + "new.html"


def canonical(url):
    return f"<link rel=canonical href={url}>"


@pytest.mark.parametrize(
    ("home", "more", "base", "broken"),
    [
        (page("/book/a.html", "/book/gone") + canonical(BASE), {}, BASE, {"/book/gone"}),
        (page("/book/a.html"), {"sitemap.xml": f"{BASE}a.html\n{BASE}b.html"}, BASE, set()),
        (page("/book/a.html", "/book/b", "/other/"), {}, "http://site.invalid/book/", set()),
        (page("a.html") + canonical(BASE), {"404.html": page("/book/")}, BASE, set()),
        (page(f"{BASE}a.html", f"{BASE}b.html#x") + canonical(BASE), {}, BASE, {f"{BASE}b.html#x"}),
        (page("/book/a.html", "/book/b", "/a.html") + canonical(BASE), {}, BASE, {"/a.html"}),
        (
            page("/book/a.html") + canonical("http://localhost:1313/book/"),
            {},
            "http://site.invalid/book/",
            set(),
        ),
        (page("a.html", "b.html") + canonical(BASE), {}, BASE, set()),
        (page("a.html", f"{BASE}gone/") + canonical(BASE), {}, BASE, {f"{BASE}gone/"}),
        # It names no base and its links need none, or they would break under it.
        (page("a.html", "b.html", f"{BASE}a.html"), {}, None, set()),
        (page("/a.html", "/b.html", f"{BASE}a.html") + canonical(BASE), {}, None, set()),
        (page("/a.html", "/b.html", "/old/a.html"), {}, None, {"/old/a.html"}),
        (page("a.html", "/old/a.html"), {}, None, {"/old/a.html"}),
    ],
)
def test_working_out_the_base_url(build, home, more, base, broken):
    found = build({"index.html": home, "a.html": "", "b.html": ""} | more)
    assert next(found.pages())["url"] == (base or "http://site.invalid/") + "index.html"
    assert dead(found) == broken
    assert any("published at" in note for note in found.caveats()) == bool(base)


def test_a_base_url_that_is_given_is_not_second_guessed(build):
    files = {"index.html": page("/book/a.html", "/book/b.html"), "a.html": "", "b.html": ""}
    assert len(dead(build(files, base_url="/"))) == 2
    assert not dead(build({}, base_url="/book", external=True))


def test_a_link_that_forgets_the_base_path(build, db):
    hrefs = ["/book/pay.html", "/leave.html", "/pay", "/", "/other-project/"]
    found = build(
        {"index.html": page(*hrefs), "pay.html": "", "leave.html": ""}, base_url=BASE, db=db
    )
    assert {link["href"]: link["reason"] for link in found.broken(internal=True)} == dict.fromkeys(
        ["/leave.html", "/pay"], "lacks the base path"
    )
    assert everything(crawldb.recrawl(db=db, offline=True, workers=0)) == everything(found)


def test_a_fragment_is_followed_through_redirect_stubs(build, db):
    def stub(to):
        return f'<meta http-equiv=refresh content="0; url={to}">'

    hrefs = [f"{name}.html#{id}" for name in ("old", "older", "away") for id in ("usage", "cut")]
    files = {"old.html": stub("new"), "older.html": stub("old.html"), "new.html": "<h2 id=usage>"}
    files |= {"away.html": stub("http://other.test/"), "unlinked.html": stub("new.html")}
    found = build(files | {"index.html": page(*hrefs)}, db=db)
    assert dead(found) == {"old.html#cut", "older.html#cut"}
    assert not audited(found, "orphan") and "/old.html" not in audited(found, "thin")


def test_error_pages_and_dead_canonicals(build):
    error_page = page("/", "/lone.html", "/gone") + canonical("/404/")
    names = ["404.html", "de/404/index.html", "posts/404/index.html", "lone.html"]
    found = build(dict.fromkeys(names, error_page) | {"index.html": ""})
    assert dead(found) == {"/gone"} and "/404.html" in audited(found, "canonical")
    assert audited(found, "orphan") - {"/gone"} == {"/posts/404/index.html", "/lone.html"}


@pytest.mark.parametrize(
    ("files", "starts"),
    [
        ({"en/index.html": page("/en/a.html"), "en/a.html": ""}, {"/en/index.html"}),
        ({"en/index.html": "", "de/index.html": "d"}, {"/en/index.html", "/de/index.html"}),
        ({"a/index.html": "", "_redirects": "/ /a/ 302"}, {"/a/index.html"}),
    ],
)
def test_a_build_with_no_index_of_its_own(build, files, starts):
    found = build(files)
    assert {path_of(row["url"]) for row in found.rank() if row["distance"] == 0} == starts
    assert found.check().passed


def test_a_project_is_not_taken_for_its_build(build):
    with pytest.raises(crawldb.CrawldbError, match=r"such as .*_site"):
        build({"_site/index.html": "", "README.md": ""})


def test_links_to_localhost_are_in_the_audit(build, serve, crawl):
    hrefs = ["http://localhost:4000/a", "http://127.0.0.1/", "http://localhost.example/"]
    found = build({"index.html": page(*hrefs)})
    assert [row["detail"].split()[-1] for row in found.audit("localhost-link")] == hrefs[1::-1]
    assert not list(crawl(serve({"/": page("/a")}).url).audit("localhost-link"))


def test_a_summary_makes_sense_in_a_log(tmp_path):
    write_folder(tmp_path / "site", {"index.html": "", "a.html": "a", "b.html": "b"})
    said = cli("crawl", "site").stderr
    assert "3 pages (2 orphaned)" in said and "Try next" not in said
