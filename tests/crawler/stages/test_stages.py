"""A whole crawl: exact distances, limits, scope and listings."""

import gzip
import random
import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import crawldb
from crawldb.crawler.scope import Scope
from crawldb.model import Crawl, CrawlState
from crawldb.options import Settings
from crawldb.options.patterns import matcher
from crawldb.store.read.frontier import Frontier
from crawldb.store.write import distances, interning
from crawldb.store.write.state import StateKeeper
from tests.server import page, redirect, typed
from tests.support import (
    as_routes,
    broken_targets,
    by_path,
    everything,
    path_of,
    plain_search,
    random_links,
)


def shuffled(routes):
    """The same site, whose answers overtake each other."""

    def slow(route):
        return lambda _: time.sleep(random.choice([0, 0, 0.004, 0.02])) or route

    return {path: slow(route) for path, route in routes.items()}


@settings(max_examples=20)
@given(st.integers(), st.sampled_from(["breadth", "depth"]), st.sampled_from([None, 2, 3]))
def test_distances_equal_a_plain_search(serve, crawl, seed, order, max_depth):
    links = random_links(seed, 40, redirects=0.3)
    site = serve(shuffled(as_routes(links)))
    found = crawl(site.url, order=order, max_depth=max_depth, concurrency=seed % 8 + 1)
    expected = plain_search(links)
    within = {path: d for path, d in expected.items() if d <= (max_depth or d)}
    assert sorted(site.first_requests()) == sorted(within)
    assert by_path(found, "distance").items() <= expected.items()
    assert by_path(found, "distance").items() >= within.items()


def test_overflowing_caches_change_nothing(serve, crawl, db, monkeypatch):
    site = serve(as_routes(random_links(1, 150, most_links=8)))
    expected = everything(crawl(site.url))
    monkeypatch.setattr(interning, "_LINK_CACHE_ENTRIES", 20)
    monkeypatch.setattr(interning, "_URL_CACHE_CHARACTERS", 50)
    monkeypatch.setattr(distances, "_CACHED_IDS", 10)
    assert everything(crawl(site.url, db=db, order="depth")) == expected


@pytest.mark.parametrize("order", ["breadth", "depth"])
@pytest.mark.parametrize("seed", range(3))
def test_max_pages_takes_exactly_the_same_pages(serve, crawl, db, seed, order):
    site = serve(shuffled(as_routes(random_links(seed, 80, most_links=8))))
    at_once = crawl(site.url, max_pages=17, order=order)
    assert (at_once.status()["downloaded"], at_once.status()["finished"]) == (17, False)
    crawl(site.url, db=db, max_pages=6, order=order)
    assert everything(crawldb.resume(db, max_pages=17, workers=0)) == everything(at_once)
    assert everything(crawldb.resume(db, max_pages=0, workers=0)) == everything(crawl(site.url))


def test_max_pages_still_checks_the_pages_assets(serve, crawl):
    site = serve({"/": page("/a", extra='<img src="/gone.png">'), "/a": ""})
    assert by_path(crawl(site.url, max_pages=1)) == {
        "/": "ok",
        "/a": "queued",
        "/gone.png": "broken",
    }


def test_depth_order_goes_down_before_across(serve, crawl):
    site = serve({"/": page("/a", "/b"), "/a": page("/a1"), "/b": page("/b1"), "*": ""})
    crawl(site.url, order="depth", concurrency=1)
    assert site.first_requests() in (
        ["/", "/b", "/b1", "/a", "/a1"],
        ["/", "/a", "/a1", "/b", "/b1"],
    )


def test_limits_are_raised_and_external_added_without_refetching(serve, crawl, db):
    other = serve({"/there": page("/never")})
    site = serve(
        {"/": page("/a", other.url + "there", other.url + "gone"), "/a": page("/b"), "/b": page()}
    )
    first = crawl(site.url, db=db, max_depth=1)
    assert by_path(first, "reason")["/b"] == "too deep"
    assert not other.log
    found = crawldb.resume(db, max_depth=5, external=True, workers=0)
    assert site.paths() == ["/", "/a", "/b"]
    assert sorted(other.paths()) == ["/gone", "/there"]
    assert broken_targets(found) == {("/gone", "not found")}
    assert found.status()["downloaded"] == len(list(found.sql("SELECT * FROM ranks"))) == 3


def test_an_asset_that_is_clicked_later_is_then_read(serve, crawl, db):
    routes = {
        "/": page("/a", extra='<link rel="next" href="/b">'),
        "/a": lambda _: time.sleep(0.3) or page("/b"),
        "/b": page("/gone"),
    }
    found = crawl(serve(routes).url, db=db)
    assert by_path(found, "distance") == {"/": 0, "/a": 1, "/b": 2, "/gone": 3}


def test_a_directory_and_its_index_are_one_node_only_if_the_same(serve, crawl, db):
    routes = {
        "/": page("/a/", "/b/", "/b/index.html", "/old"),
        "/old": redirect("/a/"),
        "/c": page("/a/index.html"),
    }
    routes |= {"/a/": page("/c"), "/a/index.html": page("/c"), "/b/": "one", "/b/index.html": "two"}
    found = crawl(serve(routes).url, db=db)
    inlinks = {path_of(row["url"]): (row["distance"], row["inlinks"]) for row in found.rank()}
    assert inlinks == {
        "/": (0, 0),
        "/a/index.html": (1, 2),
        "/b/": (1, 1),
        "/b/index.html": (1, 1),
        "/c": (2, 1),
    }
    assert [path_of(step["url"]) for step in found.show("/c")["path"]] == [
        "/",
        "/a/index.html",
        "/c",
    ]


def test_twenty_redirects_are_followed_and_no_more(serve, crawl, db):
    def hop(request):
        name, number = request.path[1], int(request.path[2:])
        return page() if (name, number) == ("a", 20) else redirect(f"/{name}{number + 1}")

    site = serve({"/": page("/a0", "/b0"), "/robots.txt": 404, "/sitemap.xml": 404, "*": hop})
    found = crawl(site.url, db=db)
    assert broken_targets(found) == {("/b0", "too many redirects")}
    assert by_path(found, "hops", "redirects")["/a0"] == 20
    assert len(site.first_requests()) == 43


def test_scopes(serve, crawl):
    other = serve({"/": page("/far"), "/far": ""})
    site = serve({"/docs": redirect("/docs/"), "/docs/": page("a", "/blog", other.url), "*": ""})
    assert by_path(crawl(site.url + "docs", scope="folder"), "reason")["/blog"] == "external"
    assert not other.log
    anywhere = crawl(site.url + "docs/", scope="any", max_depth=2)
    assert [row["within"] for row in anywhere.distances()] == [1, 4, 5]
    of_domain = Settings(starts=("https://www.a.test/",), scope="domain")
    domain = Scope(
        StateKeeper(Crawl(1, "", None, of_domain, CrawlState(), None)), lambda url: False
    )
    hosts = ["a.test", "docs.a.test", "nota.test", "a.test.b.test"]
    assert [domain.contains(f"http://{host}/") for host in hosts] == [True, True, False, False]


def test_include_and_exclude(serve, crawl):
    site = serve({"/": page("/docs/a", "/docs/b.pdf", "/blog/a", extra="<img src=/logo>"), "*": ""})
    found = crawl(site.url, include=["/docs/"], exclude="*.pdf")
    assert sorted(site.first_requests()) == ["/", "/docs/a", "/logo"]
    assert by_path(found, "reason")["/blog/a"] == "excluded"


@pytest.mark.parametrize(
    ("pattern", "matches"),
    [
        *[(p, True) for p in ("/docs/", "*/docs/*", "*.pdf", "^/docs", r"\.pdf\?", "?v=", "v=1$")],
        *[(p, False) for p in ("*.c", "^docs", "/blog/", r"\.pdf$", "a.pdf$")],
    ],
)
def test_patterns(pattern, matches):
    assert matcher([pattern])("https://example.com/docs/a.pdf?v=1") == matches


def test_sitemaps_bring_in_orphans(serve, crawl, db):
    site = serve({"/": page("/a"), "/a": "", "/lone": page("/beyond"), "/beyond": "", "/text": ""})
    listing = f"<urlset><url><loc>{site.url}lone</loc><i:image><i:loc>/no</i:loc></i:image></url>"
    site.routes |= {
        "/robots.txt": typed(
            f"Sitemap: /a.gz\nSitemap: {site.url}b.txt\nSitemap: /c", "text/plain"
        ),
        "/a.gz": typed(gzip.compress(f"{listing}</urlset>".encode()), "application/gzip"),
        "/b.txt": typed(
            f"\ufeff{site.url}text\r\n\r\n{site.url}a\r\nhttp://127.0.0.1:1/", "text/plain"
        ),
    }
    found = crawl(site.url, db=db, external=True)
    assert by_path(found, "distance") == {
        "/": 0,
        "/a": 1,
        "/lone": None,
        "/beyond": None,
        "/text": None,
    }
    assert {path for path, listed in by_path(found, "in_sitemap", "pages").items() if listed} == {
        "/a",
        "/lone",
        "/text",
    }
    assert (found.status()["downloaded"], found.status()["orphans"]) == (2, 3)
    assert found.caveats() == [f"The sitemap {site.url}c was not read: 404 not found."]


def test_progress_reaches_the_callback(serve, crawl):
    seen = []
    crawl(serve({"/": page("/a", "/gone"), "/a": ""}).url, progress=seen.append)
    assert (seen[-1].done, seen[-1].queued, seen[-1].broken, seen[-1].distance) == (3, 0, 1, 1)


@pytest.mark.parametrize("limit", [{"max_pages": 1}, {"max_depth": 0}, {"include": "*.html"}])
def test_an_image_that_is_also_linked_is_checked_under_a_limit(serve, crawl, db, limit):
    site = serve({"/": page("/gone.png", "/unasked", extra='<img src="/gone.png">')})
    assert broken_targets(crawl(site.url, db=db, **limit)) == {("/gone.png", "not found")}


def test_a_starts_redirect_neither_widens_the_scope_nor_takes_it_from_another(serve, crawl):
    routes = {
        "/docs/a": redirect("/blog/a"),
        "/docs/b": page("dead"),
        "/docs/c": redirect("/home"),
    }
    site = serve(routes | {"/blog/a": "", "/home": ""})
    both = crawl(site.url + "docs/a", site.url + "docs/b", scope="folder")
    assert broken_targets(both) == {("/docs/dead", "not found")}
    with pytest.raises(crawldb.CrawldbError, match="outside its scope"):
        crawl(site.url + "docs/c", scope="folder")


def test_a_page_and_its_index_alias_hold_their_links_once(serve, crawl, db):
    site = serve(dict.fromkeys(["/", "/index.html"], page("/index.html", "/gone")))
    found = crawl(site.url, db=db)
    assert (found.status()["links"], found.status()["broken"]) == (2, 1)
    assert len(list(found.sql("SELECT * FROM links"))) == 2


def test_a_version_in_another_language_is_a_page(serve, crawl, db):
    alternate = '<link rel="alternate" hreflang="fr" href="/fr/">'
    alternate += '<link rel="alternate" type="text/html" href="/print">'
    routes = {"/": page(extra=alternate), "/fr/": page("/fr/a"), "/fr/a": page("/fr/gone")}
    site = serve(routes | {"/print": page(title="For print")})
    assert by_path(crawl(site.url, db=db), view="pages") == {
        **dict.fromkeys(routes, "ok"),
        "/fr/gone": "broken",
    }


def test_max_pages_looks_past_a_run_of_dead_links_many_at_a_time(serve, crawl, monkeypatch):
    rounds, next_round = [], Frontier.next_round
    monkeypatch.setattr(Frontier, "next_round", lambda *args: rounds.append(1) or next_round(*args))
    dead = [f"/a{number:03}" for number in range(300)]
    site = serve({"/": page(*dead, "/y", "/z"), "/y": page(), "/z": page(title="Z")})
    outcomes = by_path(crawl(site.url, max_pages=2))
    assert (outcomes["/a299"], outcomes["/y"], outcomes["/z"]) == ("broken", "ok", "queued")
    assert len(rounds) < 30
