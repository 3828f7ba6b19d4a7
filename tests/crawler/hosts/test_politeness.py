"""Treating servers well, and never blaming a link for an outage."""

import threading
import time
from itertools import count, pairwise

import pytest

import crawldb
from crawldb import limits
from crawldb.crawler.hosts import pool
from tests.server import Reply, page, redirect, typed
from tests.support import broken_targets, by_path

LEAVES = [f"/p{number}" for number in range(40)]


def gaps(requests):
    return [later.at - earlier.at for earlier, later in pairwise(requests)]


def at_first(*early, then=""):
    answers = iter(early)
    return lambda _: next(answers, then)


@pytest.mark.parametrize("workers", [0, 2])
def test_concurrency_is_reached_and_never_passed(serve, crawl, workers):
    three_at_once = threading.Barrier(3, timeout=10)

    def leaf(_):
        if len(site.paths()) <= 4:
            three_at_once.wait()
        time.sleep(0.01)
        return ""

    site = serve({"/": page(*LEAVES)} | dict.fromkeys(LEAVES, leaf))
    crawl(site.url, concurrency=3, workers=workers)
    assert site.most_in_flight == 3


def test_robots_txt_is_obeyed_until_told_otherwise(serve, crawl, db):
    rules = "User-agent: *\nAllow: /\n\nUser-agent: CrawlDB\nDisallow: /private"
    site = serve({"/": page("/private"), "/private": "", "/robots.txt": typed(rules, "text/plain")})
    assert by_path(crawl(site.url, db=db))["/private"] == "blocked"
    assert site.paths() == ["/"]
    assert by_path(crawldb.resume(db, ignore_robots=True, workers=0))["/private"] == "ok"


def test_retry_after_pauses_the_whole_host(serve, crawl):
    busy = at_first(Reply(status=429, headers={"Retry-After": "0.6"}))
    site = serve({"/": page("/busy", "/next"), "/busy": busy, "/next": ""})
    assert set(by_path(crawl(site.url, concurrency=1)).values()) == {"ok"}
    refused = [request.status for request in site.log].index(429)
    assert gaps(site.log)[refused] >= 0.6


def test_repeated_refusals_slow_the_host_until_it_copes(serve, crawl):
    served = [0.0]

    def limited(request):
        if request.at - served[-1] < 0.03:
            return 429
        served.append(request.at)
        return ""

    site = serve({"/": page(*LEAVES)} | dict.fromkeys(LEAVES, limited))
    assert set(by_path(crawl(site.url, retries=4)).values()) == {"ok"}


@pytest.mark.parametrize(
    ("answer", "outcome", "asked"),
    [
        (500, "broken", 3),
        (b"", "broken", None),
        (429, "unverified", 3),
        (401, "unverified", 3),
        (403, "broken", 1),
        (999, "unverified", 1),
        (300, "unverified", 1),
    ],
)
def test_verdicts_and_retries(serve, crawl, answer, outcome, asked):
    site = serve({"/": page("/a"), "/a": answer})
    assert by_path(crawl(site.url))["/a"] == outcome
    assert site.paths().count("/a") == asked or (asked is None and site.paths().count("/a") >= 3)


@pytest.mark.parametrize("how", ["closed", 503, 502, 403, "hanging"])
def test_an_outage_stops_the_crawl_and_breaks_no_link(serve, crawl, db, how, monkeypatch):
    monkeypatch.setattr(limits, "OUTAGE_SECONDS", 0.5)
    healthy = {"/": page(*LEAVES), "/robots.txt": 404, "*": ""}
    served = count()

    def failing(request):
        if next(served) < 10:
            return healthy.get(request.path, "")
        return {"closed": b"", "hanging": (time.sleep(3) for _ in "x")}.get(how, how)

    site = serve({"*": failing})
    # A 403 may be met first by a health probe, or first by a second request for a blank page.
    with pytest.raises(crawldb.IncompleteError, match=r"is down|now get 403"):
        crawl(site.url, db=db, timeout=0.5, concurrency=4)
    assert set(by_path(crawldb.open(db)).values()) == {"ok", "queued"}
    site.routes = healthy
    assert set(by_path(crawldb.resume(db, workers=0, timeout=30)).values()) == {"ok"}


def test_a_short_outage_is_waited_out(serve, crawl):
    served, probes = count(), []

    def flaky(request):
        probes.extend([request] * (request.method == "HEAD"))
        is_down = next(served) > 5 and len(probes) < 6
        return 502 if is_down else page(*LEAVES) if request.path in ("/", *LEAVES) else 404

    site = serve({"/robots.txt": 404, "/sitemap.xml": 404, "*": flaky})
    assert set(by_path(crawl(site.url, retries=0, concurrency=2)).values()) == {"ok"}


@pytest.mark.parametrize("robots", [503, b"", Reply(status=429, headers={"Retry-After": "3600"})])
def test_an_unreadable_robots_txt_keeps_the_pages_queued(serve, crawl, db, robots, monkeypatch):
    monkeypatch.setattr(limits, "OUTAGE_SECONDS", 0.3)
    site = serve({"/": "", "/robots.txt": robots})
    with pytest.raises(crawldb.IncompleteError, match="resume"):
        crawl(site.url, db=db)
    assert (site.paths(), by_path(crawldb.open(db))) == ([], {"/": "queued"})
    site.routes["/robots.txt"] = 404
    assert by_path(crawldb.resume(db, workers=0)) == {"/": "ok"}


def test_a_stalling_host_holds_up_no_other(serve, crawl, monkeypatch):
    monkeypatch.setattr(pool, "_MOST_ACTIVE", 4)
    others = [serve({"/x": ""}) for _ in range(8)]
    all_asked = threading.Event()

    def note(_):
        if all(other.paths() for other in others):
            all_asked.set()
        return ""

    for other in others:
        other.routes["/x"] = note
    stalling = serve({"/robots.txt": 404, "*": lambda _: "" if all_asked.wait(20) else 404})
    site = serve(
        {"/": page(*(stalling.origin + p for p in LEAVES), *(o.url + "x" for o in others))}
    )
    assert not broken_targets(crawl(site.url, external=True))
    assert all(other.paths() == ["/x"] for other in others)


def test_an_external_link_is_checked_without_its_download(serve, crawl):
    sent = count()

    def endless(_):
        yield b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n"
        while next(sent) < 2000:
            yield bytes(65536)

    other, dead = serve({"/big": endless}), serve({})
    dead.stop()
    found = crawl(serve({"/": page(other.url + "big", dead.url + "x")}).url, external=True)
    assert broken_targets(found) == {("/x", "could not connect")}
    assert next(sent) < 500


def test_a_host_that_only_refuses_is_given_up_on(serve, crawl):
    other = serve({"/robots.txt": 404, "*": Reply(status=429, headers={"Retry-After": "3600"})})
    found = crawl(
        serve({"/": page(*(other.origin + p for p in LEAVES))}).url, external=True, concurrency=1
    )
    assert found.status()["unverified"] == len(LEAVES)
    assert len(other.paths()) == 1


def test_a_cookie_check_through_another_url_is_no_loop_even_after_a_resume(serve, crawl, db):
    def guarded(body):
        return lambda r: body if "pass=1" in r.headers.get("Cookie", "") else redirect("/gate", 302)

    routes = {
        "/": guarded(page("/a")),
        "/gate": redirect("/", 302, **{"Set-Cookie": "pass=1"}),
        "/a": lambda request: "" if request.headers["Cookie"] == "pass=1" else 403,
    }
    site = serve(routes)
    assert crawl(site.url, db=db, max_pages=1).status()["downloaded"] == 1
    found = crawldb.resume(db, max_pages=0, workers=0)
    assert by_path(found)["/a"] == "ok"


def test_one_url_cannot_turn_the_crawl_away_for_ever(serve, crawl, db):
    site = serve({"/": page("/shop"), "/shop": Reply(status=503, headers={"Retry-After": "3600"})})
    with pytest.raises(crawldb.IncompleteError, match="/shop asks for a pause"):
        crawl(site.url, db=db)
    assert by_path(crawldb.resume(db, workers=0))["/shop"] == "unverified"
    assert crawldb.recrawl(db=db, workers=0).status()["finished"]


def test_a_probed_page_that_breaks_alone_is_no_outage(serve, crawl):
    routes = {"/": page("/w"), "/w": at_first(page("/err"), then=500), "/err": 500}
    assert broken_targets(crawl(serve(routes).url)) == {("/err", "internal server error")}
