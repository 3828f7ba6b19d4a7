"""A hostile or endless site costs bounded time and memory, and the crawl goes on."""

import gzip
import resource
import sys
import time
from functools import cache
from itertools import repeat

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import crawldb
from crawldb import limits
from tests.server import Reply, page, typed
from tests.support import by_path, cli, path_of

HEAD = b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n"


def drip(first, piece):
    def answer(_):
        yield first
        for _ in range(600):
            time.sleep(0.05)
            yield piece

    return answer


def endless(_):
    yield HEAD + b"\r\n"
    yield from repeat(b"<p>" * 50_000)


@cache
def bomb():
    return gzip.compress(gzip.compress(bytes(400 * limits.MB), 1))


def gzipped(body, codings="gzip"):
    return Reply(body, headers={"Content-Encoding": codings})


def capped():
    resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
    if sys.platform == "linux":
        resource.setrlimit(resource.RLIMIT_DATA, (900 * limits.MB,) * 2)


@pytest.mark.parametrize("parser", ["turbohtml", "html5lib"])
def test_hostile_answers_under_a_cap_on_memory_and_time(serve, parser):
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))
    hostile = {
        "/body-drip": (drip(HEAD + b"\r\n", b"x"), "timeout"),
        "/header-drip": (drip(HEAD, b"X: y\r\n"), "timeout"),
        "/hints-drip": (drip(b"", b"HTTP/1.1 103 Early Hints\r\n\r\n"), "timeout"),
        "/endless": (endless, "body over 32 MB"),
        "/bomb": (gzipped(bomb(), "gzip, gzip"), "body over 32 MB"),
        "/cut": (HEAD + b"Content-Length: 99\r\n\r\n<p>", "body cut short"),
        "/cut-gzip": (gzipped(gzip.compress(b"<p>" * 99)[:-12]), "compressed body cut short"),
        "/wide": (f'<base href="/{"x" * 15_000}/">' + "<img src=y>" * 20_000, "links over 256 MB"),
        "/nested": (
            "<div>" * 100_000,
            "tags nested over 512 deep" if parser == "html5lib" else None,
        ),
        "/hints": (b"HTTP/1.1 103 Early Hints\r\n\r\nHTTP/1.1 404 No\r\n\r\n", "not found"),
        "/" + "k" * 9000: ("", None),
    }
    routes = {path: route for path, (route, _) in hostile.items()}
    sitemap = (
        f'<!DOCTYPE a [<!ENTITY e0 "x">{entities}]><urlset><url><loc>&e12;</loc></url></urlset>'
    )
    routes |= {"/": page(*hostile, "/" + "z" * 20_000), "/sitemap.xml": typed(sitemap, "text/xml")}
    options = ("--timeout", 4, "--retries", 0, "--parser", parser)
    done = cli("crawl", serve(routes).url, *options, preexec_fn=capped, timeout=150)
    found = crawldb.open()
    reasons, outcomes = by_path(found, "reason"), by_path(found)
    assert {path: reasons[path] for path in hostile} == {p: why for p, (_, why) in hostile.items()}
    assert all((outcomes[path] == "ok") == (reasons[path] is None) for path in outcomes)
    assert "URL too long" in reasons.values()
    assert "declares XML entities" in done.stderr


def test_a_page_of_32_mb_is_read_to_its_end(serve, crawl):
    last = b'<a href="/gone"></a>'
    site = serve({"/": Reply(b" " * (limits.PAGE_BYTES - len(last)) + last)})
    assert by_path(crawl(site.url)) == {"/": "ok", "/gone": "broken"}


ODD = st.lists(
    st.sampled_from([*b"\0\xff\xc3 \t;=,:/#%?-*$1e", *b"[]@<>"]).map(lambda byte: bytes([byte]))
    | st.sampled_from(
        [
            b"http://",
            b"gzip",
            b"charset=",
            b"text/html",
            b"99999999999999999999",
            b"nan",
            b"Thu, 01 Jan 99999 00:00:00 +9999",
        ]
    ),
    max_size=6,
).map(b"".join)
NAMES = [
    b"Location",
    b"Content-Type",
    b"Content-Encoding",
    b"Content-Length",
    b"Set-Cookie",
    b"ETag",
    b"Retry-After",
    b"Refresh",
    b"X-Robots-Tag",
]
ANSWERS = st.builds(
    lambda status, headers, body: (
        b"HTTP/1.1 %d X\r\n%s\r\n%s" % (status, b"".join(b"%s: %s\r\n" % h for h in headers), body)
    ),
    st.sampled_from([100, 101, 200, 200, 204, 302, 302, 304, 404]),
    st.lists(st.tuples(st.sampled_from(NAMES), ODD), max_size=4),
    ODD,
)
RULES = st.lists(
    st.tuples(
        st.sampled_from([b"Allow: ", b"Disallow: /x", b"Sitemap: ", b"Crawl-delay: -", b""]), ODD
    ).map(b"".join)
).map(b"\n".join)


@settings(max_examples=25)
@given(st.lists(ANSWERS, min_size=6, max_size=6), st.lists(ODD, max_size=6), RULES, ODD)
def test_no_header_url_robots_txt_or_sitemap_stops_a_crawl(
    serve, crawl, answers, hrefs, rules, listed
):
    routes = {f"/odd{number}": answer for number, answer in enumerate(answers)}
    links = page(*routes, "/last").encode() + b"".join(b'<a href="%s">' % href for href in hrefs)
    routes |= {
        "/": Reply(links),
        "/last": page("/gone"),
        "/robots.txt": typed(b"User-agent: *\n" + rules, "text/plain"),
        "/sitemap.xml": typed(b"<urlset><url><loc>%s</loc></url>" % listed, "text/xml"),
    }
    found = crawl(serve(routes).url, retries=0)
    assert found.status()["finished"]
    assert "/gone" in {path_of(link["target"]) for link in found.broken()}
