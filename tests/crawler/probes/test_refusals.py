"""A crawl that is turned away, or loses a host, keeps what it has and passes nothing unseen."""

import re
import signal
import time
from itertools import count
from uuid import uuid4

import pytest

import crawldb
from crawldb import limits
from tests.server import page, redirect, typed
from tests.support import broken_targets, by_path, everything, prose, start_cli, wait_until

SIGN_IN = page("/forgot", title="Sign in | Town")


@pytest.fixture(autouse=True)
def short_outages(monkeypatch):
    monkeypatch.setattr(limits, "OUTAGE_SECONDS", 0.4)


def tree(size=80):
    """Each page links to four more, to the home page and to one dead URL."""
    paths = ["/", *(f"/p{number}" for number in range(1, size))]
    return {
        path: page(*paths[4 * n + 1 : 4 * n + 5], "/", *["/gone"] * (n == 2), title=f"Page {n}")
        for n, path in enumerate(paths)
    }


class Gatekeeper:
    """Serves a site until so many pages have gone out, and then gives `refusal` instead."""

    def __init__(self, routes, refusal, after, is_exempt=lambda path, served: False):
        self.routes, self.refusal, self.after, self.is_exempt = routes, refusal, after, is_exempt
        self.served = set()

    def __call__(self, request):
        path = request.path
        if path.startswith("/login"):
            return SIGN_IN
        if path not in self.routes:
            return 404
        if len(self.served) >= self.after and not self.is_exempt(path, self.served):
            return self.refusal(request) if callable(self.refusal) else self.refusal
        self.served.add(path)
        return self.routes[path]


REFUSALS = {
    "401": 401,
    "403": 403,
    "404": 404,
    "login": lambda request: redirect(f"/login?next={request.path}", 302),
    "login in place": lambda request: page(f"/login?to={request.path}", title="Log in"),
    "redirect": redirect("/closed.html", 307),
    "one page": page("/status", title="Page 0", extra='<img src="/cone.png">'),
    "login by path": lambda request: redirect(f"/login;s={uuid4().hex}", 302),
    "form with a token": lambda _: page(title="Page 0", extra=f"<input value={uuid4()}>"),
    "refresh": lambda r: f'<meta http-equiv=refresh content="0; url=/login?next={r.path}">',
    "echoing title": lambda request: page(title=f"Sign in to view {request.path}"),
    "plain text": typed("Back in a minute.", "text/plain"),
    "echoing page": lambda request: page(title="Pause", extra=f"{request.path} {time.time()}"),
}


@pytest.mark.parametrize("login", [{}, {"auth": "me:secret"}], ids=["anonymous", "logged in"])
@pytest.mark.parametrize("refusal", REFUSALS)
def test_turned_away_midway_it_stops_and_resumes_to_the_truth(serve, crawl, refusal, login):
    gate = Gatekeeper(tree(), REFUSALS[refusal], after=12)
    site = serve({"*": gate})
    with pytest.raises(crawldb.IncompleteError, match=r"turned the crawl away|refuses us"):
        crawl(site.url, db="crawl.db", **login)
    stopped = crawldb.open()
    assert {path for path, outcome in by_path(stopped).items() if outcome == "ok"} <= gate.served
    assert set(by_path(stopped).values()) <= {"ok", "queued", "broken"}
    assert broken_targets(stopped) <= {("/gone", "not found")}
    assert stopped.check().incomplete
    with pytest.raises(crawldb.IncompleteError):
        crawldb.resume(workers=0, **login)
    gate.after = 1000
    assert everything(crawldb.resume(workers=0, **login)) == everything(crawl(site.url, **login))


def test_answers_are_taken_back_in_either_database(serve, crawl, db):
    routes = tree() | {"/p3": redirect("/p70")}
    gate = Gatekeeper(routes, REFUSALS["login"], after=6)
    site = serve({"*": gate})
    with pytest.raises(crawldb.IncompleteError):
        crawl(site.url, db=db, concurrency=1)
    assert "a redirect to" in crawldb.open(db).caveats()[0]
    gate.after = 1000
    assert everything(crawldb.resume(db, workers=0)) == everything(crawl(site.url))


def test_an_expired_login_is_noticed_among_public_pages(serve, crawl):
    def is_public(path, _):
        return path == "/" or int(path[2:]) % 3 == 0

    gate = Gatekeeper(tree(), REFUSALS["login"], after=12, is_exempt=is_public)
    with pytest.raises(crawldb.IncompleteError, match="login may have expired"):
        crawl(serve({"*": gate}).url, cookie="sid=1")


@pytest.mark.parametrize("unknown_urls_fail", [True, False])
def test_a_server_that_is_down_behind_its_cache(serve, crawl, unknown_urls_fail):
    gate = Gatekeeper(tree(), 502, after=12, is_exempt=lambda path, cached: path in cached)

    def cache(request):
        down = unknown_urls_fail and len(gate.served) >= gate.after
        return 502 if down and request.path not in gate.served | {"/robots.txt"} else gate(request)

    site = serve({"*": cache})
    with pytest.raises(crawldb.IncompleteError, match="is down"):
        crawl(site.url, db="crawl.db")
    assert broken_targets(crawldb.open()) <= {("/gone", "not found")}
    gate.after = 1000
    assert everything(crawldb.resume(workers=0)) == everything(crawl(site.url))


@pytest.mark.parametrize(
    "answer",
    [404, 401, 502, 503, redirect("/login"), page(title="Coming soon"), page(title="Sign in")],
    ids=["404", "401", "502", "503", "login", "one page", "login in place"],
)
@pytest.mark.parametrize("login", [{}, {"auth": "me:secret"}], ids=["anonymous", "logged in"])
def test_a_section_that_answers_alike_is_no_refusal(serve, crawl, monkeypatch, answer, login):
    monkeypatch.setattr("crawldb.crawler.hosts.host._MOST_PENALTY", 0.01)
    section = [f"/shop/{number}" for number in range(30)]
    routes = {"/": page(*section), "/login": SIGN_IN} | dict.fromkeys(section, answer)
    site = serve(routes)
    assert crawl(site.url, retries=0, **login).status()["finished"]
    assert site.paths().count("/") < 25


@pytest.mark.parametrize("refusal", ["401", "403", "login", "login in place", "redirect"])
@pytest.mark.parametrize("home_is_public", [False, True])
def test_a_recrawl_with_an_expired_login(serve, crawl, refusal, home_is_public):
    routes = tree(8)

    def members_only(request):
        if request.headers["Cookie"] == "sid=new" or request.path not in routes:
            return routes.get(request.path, SIGN_IN if "login" in request.path else 404)
        if home_is_public and request.path == "/":
            return page(title="Welcome")
        answer = REFUSALS[refusal]
        return answer(request) if callable(answer) else answer

    site = serve({"*": members_only})
    before = everything(crawl(site.url, db="crawl.db", cookie="sid=new"))
    with pytest.raises(crawldb.IncompleteError):
        crawldb.recrawl(cookie="sid=old", workers=0)
    assert crawldb.open().check().incomplete
    assert everything(crawldb.resume(cookie="sid=new", workers=0)) == before


@pytest.mark.parametrize("answer", [page(title="Page 0"), page(title="Pause"), redirect("/off")])
def test_a_recrawl_that_gets_one_page_for_everything(serve, crawl, answer):
    site = serve(tree(8))
    before = everything(crawl(site.url, db="crawl.db"))
    site.routes = {"/robots.txt": 404, "/off": "Off", "*": answer}
    with pytest.raises(crawldb.IncompleteError, match="recrawl with `full`"):
        crawldb.recrawl(workers=0)
    site.routes = tree(8)
    assert everything(crawldb.resume(workers=0)) == before


def test_a_recrawl_of_a_site_with_a_new_title_on_every_page_is_no_refusal(serve, crawl):
    def titled(title):
        return {path: re.sub(r"Page \d+", title, html) for path, html in tree(30).items()}

    site = serve(titled("Docs v1"))
    crawl(site.url, db="crawl.db")
    site.routes = titled("Docs v2")
    assert crawldb.recrawl(workers=0).status()["downloaded"] == 30


@pytest.mark.parametrize("answer", [404, page(title="Down for maintenance")])
def test_a_refusal_that_has_passed_by_the_time_it_is_probed_is_taken_back(serve, crawl, answer):
    routes, refused = tree(), []

    def blinking(request):
        is_probe = request.path in site.paths()[:-1]
        if len(site.log) > 12 and not is_probe and None not in refused:
            refused.append(request.path)
            return answer
        refused.extend([None] * (is_probe and len(refused) > 0))
        return routes.get(request.path, 404)

    site = serve({"*": blinking})
    found = crawl(site.url, concurrency=1)
    assert refused[0] and everything(found) == everything(crawl(site.url))


def test_a_robots_txt_that_shuts_a_resume_out_blocks_nothing_for_good(serve, crawl):
    site = serve(tree(20))
    crawl(site.url, db="crawl.db", max_pages=3)
    site.routes["/robots.txt"] = typed("User-agent: *\nDisallow: /", "text/plain")
    with pytest.raises(crawldb.IncompleteError, match="now forbids"):
        crawldb.resume(max_pages=0, workers=0)
    del site.routes["/robots.txt"]
    assert crawldb.resume(workers=0).status()["downloaded"] == 20


def test_a_start_that_leads_to_a_login_page_is_refused(serve, crawl):
    site = serve({"/": redirect("/login?next=/"), "*": SIGN_IN})
    with pytest.raises(crawldb.CrawldbError, match="redirects to a login page"):
        crawl(site.url, cookie="sid=old")
    assert crawl(site.url + "login").check().incomplete is None


@pytest.mark.parametrize("starts", [["/"], []], ids=["with a start", "seeds alone"])
def test_a_resume_during_an_outage_keeps_everything(serve, tmp_path, starts):
    routes = {f"/{number}": lambda _: time.sleep(0.05) or page() for number in range(200)}
    site = serve(routes | {"/": page()})
    (tmp_path / "seeds.txt").write_text("".join(f"{site.origin}{path}\n" for path in routes))
    args = [site.origin + start for start in starts]
    crawler = start_cli("crawl", *args, "--seeds", "seeds.txt", "--concurrency", 4)
    wait_until(lambda: len(site.log) > 50)
    crawler.send_signal(signal.SIGINT)
    crawler.communicate()
    stored = by_path(crawldb.open())
    site.stop()
    with pytest.raises(crawldb.IncompleteError):
        crawldb.resume(workers=0)
    assert by_path(crawldb.open()) == stored and set(stored.values()) == {"ok", "queued"}
    serve(site.routes, port=site.server_port)
    assert set(by_path(crawldb.resume(workers=0, concurrency=16)).values()) == {"ok"}


@pytest.mark.parametrize("how", [b"", 404], ids=["dies", "turns us away"])
@pytest.mark.parametrize("with_start", [False, True])
def test_a_seed_host_that_fails_holds_up_no_other(serve, crawl, tmp_path, how, with_start):
    leaves = [f"/leaf{number}" for number in range(6)]
    gate = Gatekeeper({"/b": page(*leaves)} | dict.fromkeys(leaves, ""), how, after=1)
    good, bad = serve(tree(20) | {"/gone": ""}), serve({"*": gate})
    (tmp_path / "seeds.txt").write_text(f"{bad.url}b\n{good.url}")
    found = crawl(*[good.url] * with_start, seeds="seeds.txt", db="crawl.db")
    assert found.status()["finished"] and not broken_targets(found)
    assert {by_path(found)[leaf] for leaf in leaves} == {"unverified"}
    gate.after = 1000
    assert set(by_path(crawldb.resume(workers=0)).values()) == {"ok"}


def test_a_seed_can_be_excluded(serve, crawl, tmp_path):
    site, dead = serve({"/": ""}), serve({"*": b""})
    (tmp_path / "seeds.txt").write_text(f"{dead.url}a")
    found = crawl(site.url, seeds="seeds.txt", exclude=f":{dead.server_port}/")
    assert (by_path(found, "reason")["/a"], dead.log) == ("excluded", [])


def test_a_start_that_fails_costs_no_request_for_a_seed(serve, crawl, tmp_path):
    site = serve({"/a": ""})
    (tmp_path / "seeds.txt").write_text(f"{site.url}a")
    with pytest.raises(crawldb.CrawldbError, match="answered 404"):
        crawl(site.url, seeds="seeds.txt")
    assert site.paths() == ["/"]


NOTICES = [
    "",
    "<b>Fatal error</b>: Too many connections",
    page("/", title="Page 0", extra="<p>Hetkinen, palaamme pian.</p>"),
]


@pytest.mark.parametrize("notice", NOTICES, ids=["blank", "php", "under the start's title"])
@pytest.mark.parametrize(("first", "length"), [(0, 2), (2, 6), (5, 24), (40, 5)])
def test_a_short_outage_that_answers_200(serve, crawl, monkeypatch, notice, first, length):
    monkeypatch.setattr(limits, "OUTAGE_SECONDS", 20)
    routes, asked = tree(), count()
    site = serve(
        {"*": lambda r: notice if 0 <= next(asked) - first < length else routes.get(r.path, 404)}
    )
    found = crawl(site.url, db="crawl.db")
    if found.check().incomplete:
        found = crawldb.resume(workers=0)
    assert everything(found) == everything(crawl(site.url))


def test_an_outage_behind_a_cache_that_has_the_controls(serve, crawl):
    routes, cached = tree(), set()

    def cache(request):
        if len(cached) >= 12 and request.path not in cached:
            return ""
        cached.update({request.path} & routes.keys())
        return routes.get(request.path, 404)

    with pytest.raises(crawldb.IncompleteError, match="turned the crawl away"):
        crawl(serve({"*": cache}).url)


def test_a_start_that_is_the_answer_to_everything_is_in_doubt(serve, crawl):
    site = serve({"*": page(title="Huoltokatko", extra="Palaamme pian.")})
    assert "may be a notice" in crawl(site.url).check().incomplete
    assert crawl(site.url, exclude="crawldb-probe").check().passed


@pytest.mark.parametrize(
    ("answer", "is_unseen"), [(429, True), (999, True), (300, True), (401, False)]
)
def test_one_page_that_was_not_seen_keeps_a_crawl_from_passing(serve, crawl, db, answer, is_unseen):
    routes = tree(20) | {"/gone": page(title="Back")}
    site = serve(routes | {"/p3": answer})
    found = crawl(site.url, db=db)
    assert (found.check().passed, found.status()["unseen"]) == (not is_unseen, is_unseen)
    if is_unseen:
        assert f"{site.url}p3 was not seen" in found.check().incomplete
        assert crawl(site.url, exclude="/p3").check().passed
        site.routes = routes
        assert everything(crawldb.resume(db, workers=0)) == everything(crawl(site.url))


def test_a_sitemap_that_fails_keeps_a_crawl_from_passing(serve, crawl):
    site = serve(tree(3) | {"/gone": page(title="Back"), "/sitemap.xml": 500})
    assert "sitemap" in crawl(site.url, db="crawl.db").check().incomplete
    site.routes["/sitemap.xml"] = typed(site.url + "lost", "text/plain")
    found = crawldb.resume(workers=0)
    assert by_path(found)["/lost"] == "broken" and not found.check().incomplete


def test_a_start_that_is_taken_back_must_answer_again(serve, crawl):
    site = serve({"*": page(title="Huoltokatko", extra="Palaamme pian.")})
    crawl(site.url, db="crawl.db")
    site.routes = {}
    with pytest.raises(crawldb.IncompleteError, match="answered 404"):
        crawldb.resume(workers=0)


@pytest.mark.parametrize("notice", ["", "<b>Fatal error</b>", page(title="Under maintenance")])
def test_a_section_that_stays_blank_is_in_doubt(serve, crawl, notice):
    section = [f"/shop/{number}" for number in range(6)]
    found = crawl(serve({"/": page(*section)} | dict.fromkeys(section, notice)).url)
    assert found.status()["unseen"] == 6 and "may be a notice" in found.check().incomplete


def test_a_landing_page_that_is_the_answer_to_everything_passes(serve, crawl):
    assert crawl(serve({"*": page(extra=prose(0, 100))}).url).check().passed


def test_alike_pages_with_a_rotating_banner_are_no_notices(serve, crawl):
    banners = count()

    def day(number):
        return lambda _: page(
            "/", title=f"Day {number}", extra=f"Tip: {prose(next(banners) % 3, 4)}"
        )

    days = {f"/day/{number}": day(number) for number in range(30)}
    assert crawl(serve({"/": page(*days)} | days).url).check().passed


def test_a_crawl_that_began_during_a_redirect_to_a_notice_resumes_to_the_truth(serve, crawl):
    notice = page(title="Huoltokatko", extra="Palaamme pian.")
    site = serve({"/tauko": notice, "*": redirect("/tauko", 302)})
    assert crawl(site.url, db="crawl.db").check().incomplete
    site.routes = tree(8)
    assert everything(crawldb.resume(workers=0)) == everything(crawl(site.url))
