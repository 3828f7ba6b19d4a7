"""`recrawl(offline=True)`: a new crawl from the stored answers."""

import shutil

import pytest

import crawldb
from tests.server import page, redirect, typed
from tests.support import as_routes, by_path, cli, everything, random_links, write_folder


@pytest.fixture
def site(serve):
    routes = as_routes(random_links(3, 40, most_links=6))
    nav = '<nav><a href="/only-in-nav">Nav</a><a href="/p2?utm=nav">Two</a></nav>'
    routes = {path: to + nav if isinstance(to, str) else to for path, to in routes.items()}
    routes["/"] += page("/private", "/to-tagged", "/tagged?utm=1", "http://other.test/", "/p1#no")
    routes["/"] += "<link rel=stylesheet href=/s.css><img src=/a.png>"
    routes |= dict.fromkeys(
        ["/tagged", "/tagged?utm=1", "/only-in-nav", "/lone"], page("/", "/p5", "/a.png")
    )
    server = serve(
        routes
        | {
            "/p2?utm=nav": routes["/p2"],
            "/to-tagged": redirect("/tagged?utm=1"),
            "/s.css": typed("p { background: url(lost.png) }", "text/css"),
            "/a.png": typed(b"PNG", "image/png"),
            "/robots.txt": typed("User-agent: *\nDisallow: /private", "text/plain"),
        },
        etags=True,
    )
    server.routes["/sitemap.xml"] = typed(f"{server.url}lone\n{server.url}p1", "text/plain")
    return server


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"ignore": "nav"},
        {"exclude": ["/p1", "*.png"]},
        {"drop_param": "utm"},
        {"parser": "html5lib"},
        {"max_depth": 1},
    ],
    ids=str,
)
def test_it_equals_a_real_crawl_and_asks_for_nothing(site, crawl, recrawl, db, settings):
    first = crawl(site.url, db=db)
    site.log.clear()
    found = recrawl(offline=True, **settings)
    assert not site.log and not found.status()["queued"]
    assert everything(found) == everything(crawl(site.url, **settings))
    assert by_path(found, "fetched_at")["/"] == by_path(first, "fetched_at")["/"]
    assert found.cat("/") == first.cat("/")


def test_what_was_never_fetched_stays_queued_until_a_resume(site, crawl, db):
    crawl(site.url, db=db, ignore="nav", exclude="/only-in-nav")
    site.log.clear()
    said = cli("recrawl", "--offline", "--ignore", "", "--exclude", "", "--db", db).stderr
    assert not site.log and "left 1 URL queued, as never fetched" in said
    assert by_path(crawldb.open(db))["/only-in-nav"] == "queued"
    cli("check", "--db", db, exits=4)
    resumed = crawldb.resume(db, workers=0)
    assert site.paths() == ["/only-in-nav"]
    assert everything(resumed) == everything(crawl(site.url))


def test_it_can_undo_itself_and_a_later_recrawl_revalidates(site, crawl, recrawl, db):
    whole = everything(crawl(site.url, db=db))
    recrawl(offline=True, exclude="/p")
    assert everything(recrawl(offline=True, exclude="")) == whole
    site.log.clear()
    assert not list(recrawl().diff())
    assert {r.status for r in site.log if r.path in ("/", "/s.css", "/a.png")} == {304}


def test_an_interrupted_one_resumes_offline(site, crawl, db, monkeypatch):
    whole = everything(crawl(site.url, db=db))
    site.log.clear()

    def interrupt(progress):
        if progress.done > 3:
            raise KeyboardInterrupt

    monkeypatch.setattr("crawldb.crawler.progress._EVERY_SECONDS", 0)
    with pytest.raises(KeyboardInterrupt):
        crawldb.recrawl(db=db, offline=True, workers=0, progress=interrupt)
    assert not crawldb.open(db).status()["finished"]
    assert everything(crawldb.resume(db, workers=0)) == whole and not site.log


def test_a_folder_need_not_be_there_any_more(tmp_path, crawl, recrawl, db):
    files = {"index.html": page("a.html", "gone.html"), "a.html": "", "lone.html": page("a.html")}
    whole = everything(crawl(write_folder(tmp_path / "site", files), db=db))
    shutil.rmtree(tmp_path / "site")
    assert everything(recrawl(offline=True)) == whole


def test_it_needs_no_login_and_takes_none(serve, crawl, recrawl, db):
    whole = everything(crawl(serve({"/": page("/logout")}).url, db=db, cookie="sid=1"))
    assert everything(recrawl(offline=True)) == whole
    for refused in ({"cookie": "sid=2"}, {"user_agent": "other"}, {"full": True}):
        with pytest.raises(crawldb.UsageError, match="offline"):
            recrawl(offline=True, **refused)


def test_it_needs_a_crawl(site):
    with pytest.raises(crawldb.CrawldbError, match="no crawl"):
        crawldb.recrawl(site.url, offline=True, workers=0)
    assert not site.log
