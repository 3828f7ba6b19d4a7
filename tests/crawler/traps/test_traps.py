"""An endless site ends by itself, and a large one is read whole."""

import ast
import random
import re
import secrets
from datetime import date, timedelta
from itertools import count
from string import ascii_lowercase
from urllib.parse import parse_qsl, quote, urlencode

import pytest

import crawldb
from crawldb.crawler.traps import allowance
from tests.server import typed
from tests.support import broken_targets, by_path, prose

NOINDEX = '<meta name="robots" content="noindex,nofollow">'


@pytest.fixture(autouse=True)
def small_allowance(monkeypatch):
    """The oracle's endless sites meet the real one."""
    monkeypatch.setattr(allowance, "_FREE_WASTE", 100)


def advice(database):
    """The options that the summary gives, as keywords."""
    call = re.search(r"`(recrawl\(.*?)`", " ".join(database.caveats()))[1]
    return {one.arg: ast.literal_eval(one.value) for one in ast.parse(call).body[0].value.keywords}


def article(name, *hrefs, head=""):
    """With text of its own, and links whose text says nothing of their targets."""
    links = "".join(f'<a href="{href}">more</a> ' for href in hrefs)
    return f"<title>Town</title>{head}<main><p>{prose(name, 30)}</p>{links}</main>"


def listing(*hrefs, head=""):
    return article("a list", *hrefs, head=head)


def site_of(start, route):
    """Its routes give None for a path that they lack."""

    def answer(request):
        path, _, query = request.path.partition("?")
        return route(path, dict(parse_qsl(query))) or 404

    return {"/": article("home", start, "/about"), "/about": article("about"), "*": answer}


def downloaded(database):
    return {path for path, outcome in by_path(database).items() if outcome == "ok"}


def calendar(path, query):
    if path == "/events":
        day = date.fromisoformat(query["on"])
        return listing(*(f"/events?on={day + timedelta(days)}" for days in (-1, 1, 7)))
    return None


def calendar_in_paths(path, _):
    if path.startswith("/events/2"):
        year, month = map(int, path.split("/")[2:4])
        return listing(f"/events/{year + month // 12}/{month % 12 + 1:02}/")
    return None


def endless_pages(path, query):
    return path == "/list" and listing(f"/list?page={int(query['page']) + 1}")


def comes_back(path, query):
    here = quote(f"{path}?next={quote(query.get('next', ''), safe='')}", safe="")
    return path in ("/in", "/join") and listing(f"/in?next={here}", f"/join?next={here}")


def relative_links(path, _):
    return re.fullmatch("/loop/(?:one/|two/|three/)*", path) and listing("one/", "two/", "three/")


def facets_in_paths(path, _):
    unused = [f"{name}-{value}" for name in "abcdef" if f"/{name}-" not in path for value in "xyz"]
    return path.startswith("/shop/") and listing(*(f"{path}{facet}/" for facet in unused))


def sessions(path, _):
    onward = [f"/forum/{name}?sid={secrets.token_hex(16)}" for name in ("a", "b", "c")]
    return path in ("/forum/a", "/forum/b", "/forum/c") and article(path, *onward)


ENDLESS = {
    "/events?on=2026-01-01": calendar,
    "/events/2026/01/": calendar_in_paths,
    "/list?page=1": endless_pages,
    "/in": comes_back,
    "/loop/": relative_links,
    "/shop/": facets_in_paths,
    "/forum/a": sessions,
}


@pytest.mark.parametrize("start", ENDLESS)
def test_an_endless_space_ends_by_itself(serve, crawl, start):
    site = serve(site_of(start, ENDLESS[start]))
    found = crawl(site.url, db="crawl.db", bodies=False)
    status = found.status()
    assert status["finished"] and status["trapped"] == status["unseen"] > 0
    assert found.check().incomplete and len(site.log) < 2000
    again = crawldb.recrawl(workers=0, **advice(found))
    assert again.check().passed and len(downloaded(again)) >= 2 + (start == "/forum/a") * 3


def shop(path, query):
    """Facets that combine without end. Only the plain list's pages show every product."""
    if path.startswith("/product/"):
        return article(path, *["/gone"] * (path == "/product/119"))
    if path != "/shop":
        return None
    at = int(query.pop("page", 2))
    here = "".join(f"{name}={value}&" for name, value in query.items())
    names = [name for name in ("colour", "size", "brand", "sort", "fit") if name not in query]
    facets = [f"/shop?{here}{name}={value}" for name in names for value in "xyz"]
    products = [f"/product/{0 if query else 10 * (at - 2) + n}" for n in range(10)]
    return listing(*products, *facets, *[f"/shop?{here}page={at + 1}"] * (at < 13 and not query))


PRODUCTS = {f"/product/{number}" for number in range(120)}


def test_facets_stay_unread_until_they_are_left_out_or_taken_up(serve, crawl, recrawl, db):
    found = crawl(serve(site_of("/shop", shop)).url, db=db)
    assert downloaded(found) >= PRODUCTS and broken_targets(found) == {("/gone", "not found")}
    assert found.check().incomplete and "trap: " in str(by_path(found, "reason").values())
    options = advice(found)
    more = found.status()["downloaded"] + 5
    resumed = crawldb.resume(db, follow_traps=True, max_pages=more, workers=0)
    assert resumed.status()["downloaded"] == more
    again = recrawl(follow_traps=False, max_pages=0, **options)
    assert downloaded(again) >= PRODUCTS and again.status()["conclusive"]


def teasers(path, query):
    """Its facets are often the first to show a product's name, so they seem new."""
    if path.startswith("/product/"):
        return article(path)
    at = int(query.pop("page", 1))
    here = "".join(f"{name}={value}&" for name, value in query.items())
    numbers = [n for n in range(90) if all(n % (ord(k) - 95) == int(v) for k, v in query.items())]
    shown = [f'<a href="/product/{n}">{prose(n, 2)}</a>' for n in numbers[5 * at - 5 : 5 * at]]
    hrefs = [
        f"/shop?{here}{name}={value}" for name in "abcde" if name not in query for value in "01"
    ]
    hrefs += [f"/shop?{here}page={at + 1}"] * (len(numbers) > 5 * at)
    return path == "/shop" and listing(*hrefs).replace("<p>", " ".join(shown) + "<p>")


def agenda(path, _):
    """Two months have an event, which nothing else links to."""
    if not (found := re.fullmatch(r"/events/(\d+)-(\d\d)/", path)):
        return path.startswith("/events/fair-") and article(path)
    month = 12 * int(found[1]) + int(found[2]) - 1
    hrefs = [f"/events/{n // 12}-{n % 12 + 1:02}/" for n in (month - 1, month + 1)]
    event = {"/events/2025-05/": "may", "/events/2026-06/": "june"}.get(path)
    return listing(*hrefs, *[f"/events/fair-{event}/"] * bool(event))


def wiki(path, query):
    """Its articles have a parameter too, and only the far end of its list of changes is empty."""
    title, offset = query.get("title", "a"), int(query.get("from", 0))
    if "from" in query:
        posts = [f"/w?title=post{offset}"] * (offset < 12)
        return listing(*posts, f"/w?title=Changes&from={offset + 1}")
    if "rev" in query:
        return article(title, f"/w?title={title}&rev={query['rev']}x", head=NOINDEX)
    onward = [f"/w?title={name}" for name in "abcd"] + ["/w?title=Changes&from=0"]
    return path == "/w" and article(title, *onward, f"/w?title={title}&rev=a")


@pytest.mark.parametrize(
    ("start", "route", "real"),
    [
        ("/events/2026-03/", agenda, {f"/events/fair-{name}/" for name in ("may", "june")}),
        ("/shop", teasers, {f"/product/{n}" for n in range(90)}),
        ("/w?title=a", wiki, {f"/w?title={name}" for name in [*"abcd", "post0", "post11"]}),
    ],
)
def test_the_advice_loses_no_real_page(serve, crawl, monkeypatch, start, route, real):
    monkeypatch.setattr(allowance, "_FREE_WASTE", 400)
    found = crawl(serve(site_of(start, route)).url, db="crawl.db")
    again = crawldb.recrawl(workers=0, **advice(found))
    if route is wiki:  # its revisions took so many requests that its list's end was barely met
        again = crawldb.recrawl(workers=0, **advice(again))
    assert downloaded(again) >= real and again.check().passed


def test_a_noindex_archive_with_text_of_its_own_is_read_whole(serve, crawl):
    def messages(path, _):
        at = int(path[3:]) if path[3:].isdigit() else 300
        return at < 300 and article(at, f"/m/{at + 1}", head=NOINDEX)

    found = crawl(serve(site_of("/m/0", messages)).url)
    assert broken_targets(found) == {("/m/300", "not found")} and found.status()["conclusive"]


def test_a_waiting_url_is_read_once_a_new_page_links_to_it(serve, crawl):
    def late(path, query):
        if path == "/list":
            at = int(query["page"])
            return listing(f"/list?page={at + 1}", *["/rare?a=1&b=2", "/post/0?c=1"] * (at == 50))
        if path.startswith("/post/"):
            return article(path, "/rare?a=1&b=2")
        return path == "/rare" and article(path, "/gone")

    assert broken_targets(crawl(serve(site_of("/list?page=1", late)).url)) == {
        ("/gone", "not found")
    }


def test_pages_behind_rel_next_are_read_and_an_endless_series_ends(serve, crawl):
    def series(path, query):
        at = int(query.get("n", 0))
        return path == "/news" and article(
            min(at, 3), head=f"<link rel=next href=/news?n={at + 1}>"
        )

    found = crawl(serve(site_of("/news", series)).url)
    assert downloaded(found) >= {"/news?n=1", "/news?n=3"} and found.status()["trapped"] == 1


def test_an_interrupted_crawl_finds_the_same_real_pages(serve, crawl, tmp_path):
    site, db = serve(site_of("/shop", shop)), tmp_path / "stopped.db"
    crawl(site.url, db=db, max_pages=40)
    for most in (100, 200, 0):
        found = crawldb.resume(db, max_pages=most, workers=0)
    assert found.status()["finished"] and downloaded(found) >= PRODUCTS


@pytest.mark.parametrize("options", [{}, {"offline": True}])
def test_a_recrawl_of_an_unchanged_shop_has_lost_no_page(serve, crawl, tmp_path, options):
    site, db = serve(site_of("/shop", shop), etags=True), tmp_path / "twice.db"
    first = crawl(site.url, db=db).status()
    again = crawldb.recrawl(db=db, workers=0, **options)
    assert downloaded(again) >= PRODUCTS and again.status()["finished"]
    assert again.status()["downloaded"] < 1.5 * first["downloaded"]
    assert {change["change"] for change in again.diff()} <= {"rank"}


def test_a_fault_that_only_this_sample_shows_is_not_new(serve, crawl, recrawl, db, monkeypatch):
    def faulty(path, query):
        lost = f'<link rel="icon" href="/lost?{urlencode(query)}">' * (len(query) > 2)
        shown = shop(path, query)
        return shown and shown + lost

    site = serve(site_of("/shop", faulty))
    before = broken_targets(crawl(site.url, db=db))
    monkeypatch.setattr(allowance, "_FREE_WASTE", 500)
    assert broken_targets(again := recrawl()) - before
    assert not again.check(new_only=True).findings
    site.routes["/about"] = article("about", "/newly-gone")
    assert "/newly-gone" in str(list((again := recrawl()).diff()))
    assert again.check(new_only=True).findings


def test_a_new_link_to_a_url_that_was_skipped_is_new(serve, crawl, recrawl, db):
    dead = set()
    site = serve(site_of("/shop", lambda p, q: f"{p}?{urlencode(q)}" not in dead and shop(p, q)))
    dead.add(
        max(p for p, outcome in by_path(crawl(site.url, db=db)).items() if outcome == "skipped")
    )
    site.routes["/about"] = article("about", *dead)
    assert "newly-broken" in {change["change"] for change in recrawl().diff()}
    assert crawldb.open(db).check(new_only=True).findings


def catalogue(path, query):
    number = int(query.get("id", 0))
    onward = [f"/item?id={n}" for n in range(3 * number + 1, min(3 * number + 4, 400))]
    return path == "/item" and article(number, *onward, head=NOINDEX)


def long_list(path, query):
    """Its pages have no text of their own, and say that they are not worth listing."""
    if path == "/list":
        at = int(query["page"])
        return listing(f"/post/{at}", *[f"/list?page={at + 1}"] * (at < 199), head=NOINDEX)
    return path.startswith("/post/") and article(path)


def gallery(path, query):
    at = int(query.get("photo", "p0")[1:])
    onward = [f"/album?photo=p{n}" for n in (2 * at + 1, 2 * at + 2) if n < 400]
    return path == "/album" and listing(*onward) + f'<img src="https://cdn.test/{at}.jpg">'


def versions(path, _):
    """Twenty copies of one manual."""
    names = [f"{letter}{other}.html" for letter in "abcde" for other in "wxyz"]
    if path == "/manual/":
        return listing(*(f"/manual/v{number}/{names[0]}" for number in range(20)))
    name = path.rpartition("/")[2]
    if name in names:
        return f"<title>{name}</title><main>{prose(name)}</main>{listing(*names)}"
    return None


def prices(path, _):
    """A chain of pages that differ only in their numbers."""
    name, draw = path.rpartition("/")[2], random.Random(path)
    at = int(name) if name.isdigit() else 400
    figures = " ".join(f"{draw.uniform(1, 300):.2f}" for _ in range(4))
    return at < 400 and listing(*[f"/day/{at + 1}"] * (at < 399)).replace("<p>", f"<p>{figures} ")


def with_sessions(path, query):
    at = int(query.get("t", 0))
    onward = [n for n in (0, 2 * at + 1, 2 * at + 2) if n < 400]
    links = [f"/topic?t={n}&sid={secrets.token_hex(16)}" for n in onward]
    return path == "/topic" and article(at, *links)


@pytest.mark.parametrize(
    ("start", "route"),
    [
        ("/item?id=0", catalogue),
        ("/list?page=0", long_list),
        ("/album?photo=p0", gallery),
        ("/manual/", versions),
        ("/topic", with_sessions),
        ("/day/0", prices),
    ],
)
def test_real_pages_are_never_cut(serve, crawl, monkeypatch, start, route):
    monkeypatch.setattr(allowance, "_FREE_WASTE", 1000)
    found = crawl(serve(site_of(start, route)).url)
    real = {path.partition("&sid")[0] for path in downloaded(found)}
    assert len(real - {"/", "/about", "/manual/", "/topic"}) == 400


def test_a_plain_url_is_real_though_a_variant_had_its_text_first(serve, crawl):
    names = [f"{a}{b}" for a in ascii_lowercase[:20] for b in ascii_lowercase[:10]]

    def files(path, query):
        if path == "/changes":
            return listing(*(f"/changes/{name}?full=yes" for name in names), "/files/")
        name = path.rpartition("/")[2]
        return listing(*(f"/files/{n}" for n in names)) if path == "/files/" else article(name)

    found = crawl(serve(site_of("/changes", files)).url)
    assert downloaded(found) >= {f"/files/{name}" for name in names}


def test_a_catalogue_of_50_000_is_not_cut(serve, crawl):
    def items(path, query):
        number = int(query.get("page", 0))
        hrefs = [f"/item?id={500 * number + item}" for item in range(500)]
        return path == "/list" and listing(*hrefs, f"/list?page={min(number + 1, 99)}")

    # Blocking the items spares 50,000 requests.
    robots = typed("User-agent: *\nDisallow: /item", "text/plain")
    status = crawl(serve(site_of("/list?page=0", items) | {"/robots.txt": robots}).url).status()
    assert (status["blocked"], status["trapped"]) == (50_000, 0)


def test_a_time_and_a_counter_are_not_new_text(serve, crawl):
    hits = count(1000)

    def stamped(path, query):
        shown = endless_pages(path, query)
        return shown and shown.replace(
            "</p>", f" Visit {next(hits)} at 10:{next(hits) % 60:02}</p>"
        )

    status = crawl(serve(site_of("/list?page=1", stamped)).url, max_pages=600).status()
    assert status["finished"] and status["trapped"]
