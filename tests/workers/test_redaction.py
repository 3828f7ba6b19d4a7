"""A login is stored nowhere, and keeping it out changes no link and no verdict."""

import base64
import html
import json
from pathlib import Path
from urllib.parse import quote, quote_plus

import pytest

from tests.server import page, typed
from tests.support import broken_targets, by_path, everything

TOKEN = "q7Zr2mK9xW4vT8nB5cY1"
BEARER = f"Authorization: Bearer {TOKEN}"


def all_that_is_kept(database):
    database.export("in.warc")
    return Path("in.warc").read_bytes() + Path("in.db").read_bytes()


def test_no_secret_is_stored_even_if_the_site_echoes_it(serve, crawl):
    def echo(request):
        sent = " ".join(request.headers.values())
        headers = {"Set-Cookie": "sid=hush-4711", "X-Csrf-Token": "hush-4712", "X-Debug": sent}
        body = f"<title>{sent}</title><h1>{sent}</h1>{quote(sent)} hush-4711 pw-hush-4715 midnight"
        return typed(body, "text/html", **headers)

    secrets = {"cookie": ["me=+hush-4713=", "theme=midnight"], "header": "X-Pass: hush-4714"}
    found = crawl(serve({"/": echo}).url, db="in.db", auth="ann:pw-hush-4715", **secrets)
    kept = all_that_is_kept(found)
    assert b"hush-47" not in kept and base64.b64encode(b"ann:pw-hush-4715") not in kept
    assert found.cat("/").endswith(b"REDACTED midnight")


@pytest.mark.parametrize(
    "echo",
    [
        f'<pre>url = "/feed?key={TOKEN}"</pre>',
        f'<p data-url="/x?k={TOKEN}" data-href=/{TOKEN}>',
        f"<script>img.src = '/a?{TOKEN}'</script>",
        f'<!-- <a href="/{TOKEN}"> --><template><a href="/{TOKEN}"></a></template>',
        f"<a href=\"javascript:go('{TOKEN}')\">{TOKEN}</a> <a href='mailto:{TOKEN}@a.test'></a>",
        f"<form action=/{TOKEN}><input id={TOKEN} value={TOKEN}></form>",
    ],
)
def test_text_that_only_looks_like_a_link(serve, crawl, echo):
    found = crawl(serve({"/": page(extra=echo)}).url, db="in.db", header=BEARER, render="never")
    assert TOKEN.encode() not in all_that_is_kept(found)
    assert found.cat("/", "source") == page(extra=echo.replace(TOKEN, "REDACTED"))


def test_the_headers_of_an_answer_with_no_body(serve, crawl):
    echoed = {"ETag": f'"{TOKEN}"', "Last-Modified": TOKEN, "X-Robots-Tag": TOKEN, "X-Who": TOKEN}
    routes = {"/a.png": typed("x", "image/png", **echoed), "/b": typed("", "text/html", **echoed)}
    site = serve({"/": page("/b", extra="<img src=a.png>")} | routes)
    assert TOKEN.encode() not in all_that_is_kept(crawl(site.url, db="in.db", header=BEARER))


def test_every_spelling_of_a_password(serve, crawl):
    password = "it's <café>/9&😀"
    spellings = [
        *(html.escape(password).replace("&#x27;", mark) for mark in ("&#39;", "&#039;", "&apos;")),
        html.escape(html.escape(password)),
        password.encode("ascii", "xmlcharrefreplace").decode().replace("/", "&#x2F;"),
        *(quote(password), quote_plus(password).lower(), quote(quote(password, safe="'"))),
        json.dumps(password)[1:-1].replace("'", "\\u0027").replace("/", "\\/"),
        password.replace("'", "\\'").replace("<", "\\x3c"),
    ]
    site = serve({"/": typed("\n".join(spellings), "text/html; charset=utf-8")})
    found = crawl(site.url, auth=f"ann:{password}")
    assert found.cat("/").split(b"\n") == [b"REDACTED"] * len(spellings)


@pytest.mark.parametrize("login", [[], [f"session={TOKEN}", "project=website2024"]])
def test_an_ordinary_cookie_alters_nothing(serve, crawl, login):
    phones = page(title="phone15pro", extra="<h2 id=phone15pro>website2024</h2>")
    setting = typed(phones, "text/html", **{"Set-Cookie": "last_keyword=phone15pro"})
    found = crawl(serve({"/": page("/a#phone15pro"), "/a": setting}).url, cookie=login)
    assert found.check().passed and (login or found.cat("/a", "source") == phones)
    assert b"website2024" in found.cat("/a")


def test_with_no_login_a_page_is_stored_exactly(serve, crawl):
    home = typed(page(title=TOKEN), "text/html", **{"Set-Cookie": f"session={TOKEN}"})
    assert crawl(serve({"/": home}).url).cat("/", "source") == page(title=TOKEN)


def test_links_and_ids_that_hold_a_secret_still_work(serve, crawl, recrawl, db):
    routes = {
        "/": page(f"/a?sid={TOKEN}#to-{TOKEN}", f"/b#{TOKEN}", extra="<link href=s.css>"),
        f"/a?sid={TOKEN}": page(title="A", extra=f"<p id=to-{TOKEN}>Some words"),
        "/b": page(title="B", extra=f"<p id=other-{TOKEN}>More words"),
        "/s.css": typed(f"/* {TOKEN} */ p {{ background: url(/{TOKEN}.png) }}", "text/css"),
        f"/{TOKEN}.png": typed("x", "image/png"),
    }
    found = crawl(serve(routes).url, db=db, header=BEARER, follow_actions=True)
    assert broken_targets(found) == {("/b", "missing fragment")}
    assert by_path(found, "size")["/b"] == len(routes["/b"])
    assert TOKEN not in found.cat("/", "text") + found.cat("/b", "source")
    assert everything(recrawl(offline=True)) == everything(found)


@pytest.mark.parametrize(
    "cookie",
    [
        "last_keyword=iphone15pro",
        "comment_author=christopher-nolan",
        "tz=Europe/London",
        "res=1920x1080",
        "last_viewed=how-to-bake-sour-dough-bread",
        "return_to=/blog/first-post",
    ],
)
def test_with_a_login_a_cookie_of_words_is_no_secret(serve, crawl, cookie):
    said = page(title=cookie.partition("=")[2], extra="2024-06-20")
    site = serve({"/": typed(said, "text/html", **{"Set-Cookie": cookie})})
    found = crawl(site.url, cookie=f"session={TOKEN}", header="Api-Version: 2024-06-20")
    assert found.cat("/", "source") == said


@pytest.mark.parametrize(
    "login",
    [
        {"header": f"Authorization: Token token={TOKEN}"},
        {"cookie": f"connect.sid=s%3A{TOKEN}.abcDEF123ghi456"},
        {"cookie": ["lang=en", f"login={TOKEN}"]},
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_part_of_a_login_and_a_wide_encoding(serve, crawl, login, encoding):
    home = typed(page("/é", title=TOKEN).encode(encoding), f"text/html; charset={encoding}")
    found = crawl(serve({"/": home}).url, **login)
    assert found.cat("/", "source") == page("/é", title="REDACTED")
    assert broken_targets(found) == {("/%C3%A9", "not found")}


def test_a_secret_in_the_base_still_leads_links_there(serve, crawl):
    routes = {"/": f'<base href="/{TOKEN}/">' + page("red", title=TOKEN), f"/{TOKEN}/red": page()}
    found = crawl(serve(routes).url, header=BEARER)
    assert found.status()["pages"] == 2 and not broken_targets(found)
    assert by_path(found, "title", "pages")["/"] == "REDACTED"
