"""What counts as a link, and what is recorded about it."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from crawldb.extract import extractor, parsers, sitemap
from crawldb.extract.robots import RobotsRules
from crawldb.extract.targets import resolve_all
from crawldb.model import Job, Mode, Response
from crawldb.options import ExtractOptions
from crawldb.web.urls import link_target
from crawldb.workers.results import to_result
from tests.server import Reply, page, redirect, typed
from tests.support import broken_targets, by_path, path_of

PIECES = st.sampled_from(
    [
        *"ab/./?#%: \t\n\\@=&é'\"`;",
        "../",
        "./",
        "//",
        "..",
        "%2e",
        "http://",
        "https://h:443/",
        "sid=1",
        "index.html",
    ]
)
BASES = [
    "http://h/",
    "http://h/a/b/c.html?x=/y",
    "https://u:p@h:8/a/",
    "http://site.invalid/a/b.html",
    "http://h/a;sid=2/",
    "mailto:a",
]
OPTIONS = [
    ExtractOptions(),
    ExtractOptions(drop_param=("sid",)),
    ExtractOptions(folder="/f"),
]


@settings(max_examples=1500)
@given(
    st.sampled_from(BASES),
    st.lists(st.lists(PIECES, max_size=6).map("".join), max_size=6),
    st.sampled_from(OPTIONS),
)
def test_the_cached_path_resolves_as_the_url_parser_does(base, hrefs, options):
    found = list(zip(*resolve_all(base, hrefs, options), strict=True))
    assert found == [link_target(base, href, options) for href in hrefs]


MARKUP = st.sampled_from(
    [
        *"<>/\"'=\0\n\t&#é ",
        *["<a href=", "<base href=", "<template>", "<svg>", "<style>", "url(", "<table>", "<nav>"],
        *["<meta http-equiv=refresh content=", "<img srcset=", "http://[", "&#xD800;", "<![CDATA["],
        *["<meta charset=utf-16>", "<meta charset=iso-2022-kr>", "<link rel=canonical href=", "?"],
        *['<a href="', '" rel="', '" title="', "mailto:", "data:", "&#10;", "\\a "],
    ]
)


@settings(max_examples=600)
@given(
    st.lists(MARKUP, max_size=25).map("".join).map(str.encode) | st.binary(max_size=60),
    st.sampled_from(["text/html", "application/xhtml+xml", "text/css", "text/html;charset=gbk"]),
    st.sampled_from(["turbohtml", "html5lib"]),
)
def test_any_body_is_read(body, content_type, parser):
    answer = Response(200, {"content-type": content_type}, body)
    result = to_result(Job("http://h/", Mode.PAGE), answer, ExtractOptions(parser))
    assert result.facts, result.reason
    assert b"\0" not in result.facts.links
    tabs = [line.count(b"\t") for line in result.facts.links.splitlines()]
    assert tabs == [5] * (len(result.facts.lines) // 4)


@pytest.mark.parametrize("parser", ["turbohtml", "html5lib"])
def test_kind_text_region_and_line(serve, crawl, parser):
    body = """<!doctype html><title> A
      title </title><link rel="Canonical" href="/c">
      <div role="navigation"><a href="/n#f" rel="NoFollow  ugc"> two
        words </a></div>
      <footer><a href=""><img src="/i" alt="Logo"></a></footer>
      <main><map><area href="/m" alt="North"></map><iframe src="/f"></iframe></main>
      <svg><a xlink:href="/s"><image href="/si"/></a><use href="#icon"/></svg>
      <p style="background: url(/b)"><q cite="/no"></q><a ping="/no" name="x"></a>
      <style>
        @import "/import";</style>"""
    found = crawl(serve({"/": body}).url, parser=parser, max_depth=0)
    links = found.show("/")["links_out"]
    rows = found.sql("SELECT target, fragment, kind, text, region, rel FROM links").tuples
    assert {(path_of(target), *rest) for target, *rest in rows} == {
        ("/c", None, "link", "", "head", "canonical"),
        ("/n", "f", "a", "two words", "nav", "nofollow ugc"),
        ("/", None, "a", "Logo", "footer", ""),
        ("/i", None, "img", "Logo", "footer", ""),
        ("/m", None, "a", "North", "main", ""),
        ("/f", None, "frame", "", "main", ""),
        ("/s", None, "a", "", "body", ""),
        ("/si", None, "img", "", "body", ""),
        ("/b", None, "css", "", "body", ""),
        ("/import", None, "css", "", "body", ""),
    }
    lines = [2, 3, 5, 5, 6, 6, 7, 7, 8, 10] if parser == "turbohtml" else [None] * 10
    assert [link["line"] for link in links] == lines
    assert by_path(found, "title", "pages")["/"] == "A title"
    assert path_of(by_path(found, "canonical", "pages")["/"]) == "/c"


def test_the_sites_own_style_sheets_are_read(serve, crawl):
    css = '/* url(no.png) */\n@import "b.css";\np { background: url( "../gone.png" ) }'
    other = serve({"/x.css": typed("p { background: url(never.png) }", "text/css")})
    sheets = f'<link rel=stylesheet href="/s/a.css"><link rel=stylesheet href="{other.url}x.css">'
    site = serve(
        {"/": sheets, "/s/a.css": typed(css, "text/css"), "/s/b.css": typed("", "text/css")}
    )
    found = crawl(site.url, external=True)
    assert [(path_of(b["source"]), path_of(b["target"]), b["line"]) for b in found.broken()] == [
        ("/s/a.css", "/gone.png", 3)
    ]
    assert other.paths() == ["/x.css"]
    assert list(by_path(found, view="pages")) == ["/"]


def test_without_a_content_type_html_is_sniffed(serve, crawl):
    routes = {"/": typed(page("/text"), None), "/text": typed('see <a href="/no">', None)}
    assert by_path(crawl(serve(routes).url)) == {"/": "ok", "/text": "ok"}


def test_the_request_is_the_one_a_browser_sends(serve, crawl):
    targets = ["/%7Euser", "/a|b[1]", "/bare?", "/100%", "//twice", "/q?a=%2f&b={x}", "/%c3%a9"]
    site = serve({"*": ""})
    site.routes["/"] = page(*(site.origin + target for target in targets), "/a\\b")
    crawl(site.url, user_agent="Probe/1")
    assert set(site.paths()) == {"/", "/a/b", *targets}
    assert site.log[-1].headers["Accept"].startswith("text/html,application/xhtml+xml")
    assert site.log[-1].headers["User-Agent"] == "Probe/1"


def test_routes_and_text_directives_are_no_missing_fragments(serve, crawl):
    hrefs = ["#/route", "#!route", "#:~:text=word", "#here:~:text=word", "/doc.pdf#page=2", "#gone"]
    site = serve({"/": page(*hrefs, extra="<p id=here>"), "/doc.pdf": typed("", "application/pdf")})
    assert [link["fragment"] for link in crawl(site.url).broken()] == ["gone"]


def test_robots_directives_are_recorded_and_links_still_followed(serve, crawl):
    routes = {
        "/": page("/a", "/b", extra='<meta name="ROBOTS" content="NoFollow">'),
        "/a": Reply(page(), headers={"X-Robots-Tag": "none", "Refresh": "0; url=/gone"}),
        "/b": Reply(page(), headers={"X-Robots-Tag": "otherbot: noindex, nofollow"}),
    }
    found = crawl(serve(routes).url)
    assert by_path(found, "noindex", "pages") == {"/": 0, "/a": 1, "/b": 0, "/gone": None}
    assert by_path(found, "nofollow", "pages") == {"/": 1, "/a": 1, "/b": 0, "/gone": None}
    assert broken_targets(found) == {("/gone", "not found")}


def test_ignore_spares_the_start_and_keeps_ids(serve, crawl):
    menu = '<ul class="menu" id="m"><a href="/a">a</a><a href="/b">b</a></ul>'
    routes = {
        "/": menu,
        "/a": menu + '<p id="foot"><a href="/no"></a></p><a href="/b#m">',
        "/b": menu,
    }
    found = crawl(serve(routes).url, ignore=[".menu", "#foot"])
    edges = {tuple(map(path_of, row)) for row in found.sql("SELECT * FROM edges").tuples}
    assert edges == {("/", "/a"), ("/", "/b"), ("/a", "/b")}
    assert not broken_targets(found)


def test_dropped_parameters_make_one_url(serve, crawl):
    hrefs = ["/a?SID=1&x=1", "/a?x=1&utm_source=b", "/a;sid=3?x=1", "/b?sid=4"]
    site = serve({"/": page(*hrefs), "*": ""})
    site.routes["/b"] = redirect("/b?sid=needed")
    assert not broken_targets(crawl(site.url, drop_param=["sid", "utm_*"]))
    assert sorted(site.first_requests()) == ["/", "/a?x=1", "/b", "/b?sid=needed"]


def test_dropping_a_path_parameter_keeps_the_rest_of_the_path():
    options = ExtractOptions(drop_param=("sid",))
    assert link_target("http://h/", "/a;sid=1/b;v=2;SID=3/c", options)[0] == "http://h/a/b;v=2/c"


@pytest.mark.parametrize("parser", ["turbohtml", "html5lib"])
def test_extraction_leaves_the_tree_as_it_was(monkeypatch, parser):
    body = b"""<template><a href=/no id=no>a@b.test</a></template><div role=navigation><a href=""
        >Here <b class=ad>now</b></a></div><p class=ad><a href=/ad></a><p> c@d.test"""
    parsed = parsers.parse_page(body, "text/html", None, parser)
    before = parsed.tree.html
    monkeypatch.setattr(parsers, "parse_page", lambda *_: parsed)
    options = ExtractOptions(ignore=(".ad",))
    facts = extractor.extract("http://h/", Response(200, {}, body), "text/html", options)
    assert parsed.tree.html == before
    assert (facts.links, facts.anchors) == (b"http://h/\t\ta\tnav\t\tHere", b"")
    assert facts.values["emails"] == "c@d.test"


def test_a_region_is_found_through_hundreds_of_other_roles():
    body = b"<nav>" + b"<div role=group>" * 600 + b"<a href=/a>"
    result = to_result(
        Job("http://h/", Mode.PAGE), Response(200, {}, b"<p>" + body), ExtractOptions()
    )
    assert b"\tnav\t" in result.facts.links


@pytest.mark.parametrize("parser", ["turbohtml", "html5lib"])
def test_lazy_and_preview_images_are_links_and_endpoints_are_not(serve, crawl, parser):
    extra = """
        <link rel="pingback" href="/xmlrpc.php"><link rel="EditURI" href="/xmlrpc.php?rsd">
        <meta property="og:image" content="/card.png"><meta property="og:image:width" content="1.5">
        <img src="data:," data-src="/a.jpg" data-srcset="/b.jpg 2x"><img data-src="{{ photo }}.png">
    """
    site = serve({"/": page("/cdn-cgi/l/email-protection#2a42436a", extra=extra)})
    found = crawl(site.url, parser=parser)
    assert {path for path, _ in broken_targets(found)} == {"/card.png", "/a.jpg", "/b.jpg"}
    assert {link["kind"] for link in found.broken()} == {"img"}


@pytest.mark.parametrize(
    ("agent", "is_ours"),
    [("crawldb", True), ("CrawlDB/0.1", True), ("crawl", False), ("crawldb-news", False)],
)
def test_robots_txt_names_a_whole_product_token(agent, is_ours):
    assert RobotsRules(f"User-agent: {agent}\nDisallow: /".encode()).allow("http://h/a") != is_ours


@pytest.mark.parametrize(
    "listing",
    [
        "<rss><channel><link>http://h/</link><item><link>http://h/a?b&amp;c</link></item>",
        "<feed><entry><link rel='edit' href='/e'/><link href='http://h/a?b&amp;c'/></entry></feed>",
        "<urlset><url><loc>http://h/a?b&c</loc></url></urlset>",
        "<urlset><url><loc><![CDATA[http://h/a?b&c]]></loc></url></urlset>",
    ],
)
def test_a_sitemap_may_be_a_feed_or_have_a_bare_ampersand(listing):
    assert sitemap.parse(listing.encode()).pages == ["http://h/a?b&c"]


@pytest.mark.parametrize("parser", ["turbohtml", "html5lib"])
def test_links_in_srcdoc_stand_where_their_frame_does(serve, crawl, parser):
    inner = "&lt;base href=/in/&gt;&lt;img src=deep.png&gt;"
    frame = f"""<iframe srcdoc="<a href=lost>x</a><a href=#own>y</a><iframe srcdoc='{inner}'>">"""
    found = crawl(serve({"/": f"<p>\n<footer>{frame}</iframe></footer>"}).url, parser=parser)
    line = 2 if parser == "turbohtml" else None
    assert {(path_of(k["target"]), k["line"], k["href"]) for k in found.broken()} == {
        ("/lost", line, "lost"),
        ("/in/deep.png", line, "deep.png"),
    }
    assert {link["region"] for link in found.sql("SELECT region FROM links")} == {"footer"}
