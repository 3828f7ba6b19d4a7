"""Cookies: which are kept, where they go, and the files that they come in."""

import json
import sqlite3
from contextlib import closing

import pytest

import crawldb
from crawldb.crawler.session import cookies
from tests.server import Reply, page, redirect


@pytest.mark.parametrize(
    ("line", "set_by", "sent_to", "withheld_from"),
    [
        ("a=1", "http://h.test/", "http://h.test:8/x", "http://www.h.test/"),
        ("a=1; Domain=.H.test", "http://www.h.test/", "http://h.test/", "http://oh.test/"),
        ("a=1; domain=h.test", "http://h.test/", "http://a.b.h.test/", "http://test/"),
        ("a=1; Domain=localhost", "http://localhost/", "http://localhost/", "http://h.test/"),
        ("a=1; Secure", "https://h.test/", "https://h.test/", "http://h.test/"),
        ("a=1; Secure", "http://localhost:3/", "http://localhost:3/", "http://h.test/"),
        ("a=1", "http://h.test/d/x?/y", "http://h.test/d", "http://h.test/dx"),
        ("a=1; Path=/d/", "http://h.test/", "http://h.test/d/x", "http://h.test/d"),
        ("a=1; Max-Age=9; Expires=1 Jan 2001", "http://h.test/", "http://h.test/", "http://o/"),
        ("a=1; Domain=o.test", "http://h.test/", None, "http://o.test/"),
        ("a=1; Domain=test", "http://h.test/", None, "http://h.test/"),
        ("a=1; Domain=0.0.1", "http://10.0.0.1/", None, "http://10.0.0.1/"),
        ("a=1; Max-Age=0", "http://h.test/", None, "http://h.test/"),
        ("a=1; Expires=Thu, 01 Jan 1970 00:00:00 GMT", "http://h.test/", None, "http://h.test/"),
        ("a=1\x01", "http://h.test/", None, "http://h.test/"),
    ],
)
def test_rfc_6265(line, set_by, sent_to, withheld_from):
    jar = cookies.Jar()
    if cookie := cookies.parse(line, set_by):
        jar.put(cookie)
    assert jar.header(withheld_from) == ""
    assert sent_to is None or jar.header(sent_to) == "a=1"


def setting(cookie, *hrefs):
    return Reply(page(*hrefs), headers={"Set-Cookie": cookie})


def test_only_the_start_a_redirect_and_the_users_own_cookies_count(serve, crawl):
    routes = {
        "/": setting("start=1", "/hop"),
        "/hop": redirect("/product", 302, **{"Set-Cookie": "hop=1"}),
        "/product": setting("seen=product", "/renew"),
        "/renew": setting("sid=new", "/last"),
        "/last": page(title="Last"),
    }
    site = serve(routes)
    crawl(site.url, cookie=["sid=old; theme=dark"])
    [last] = [request for request in site.log if request.path == "/last"]
    assert last.headers["Cookie"] == "theme=dark; start=1; hop=1; sid=new"


SAVED = [("127.0.0.1", "sid", "one", 0), ("127.0.0.1", "old", "x", 9), (".bank.test", "b", "x", 0)]


def netscape(path):
    lines = [f"#HttpOnly_{d}\tFALSE\t/\tTRUE\t{at}\t{name}\t{v}\r\n" for d, name, v, at in SAVED]
    path.write_text("# Netscape HTTP Cookie File\r\n\r\n" + "".join(lines), encoding="utf-8-sig")


def extension(path):
    keys = ("domain", "name", "value", "expirationDate")
    path.write_text(json.dumps([dict(zip(keys, cookie, strict=True)) for cookie in SAVED]))


def playwright(path):
    found = [{"domain": d, "name": n, "value": v, "expires": at or -1} for d, n, v, at in SAVED]
    path.write_text(json.dumps({"cookies": found, "origins": []}))


def firefox(path):
    with closing(sqlite3.connect(path)) as file, file:
        file.execute("CREATE TABLE moz_cookies (host, name, value, expiry, path, isSecure)")
        file.executemany("INSERT INTO moz_cookies VALUES (?, ?, ?, ?, '/', 0)", SAVED)


@pytest.mark.parametrize("save", [netscape, extension, playwright, firefox])
def test_a_cookie_file_gives_the_site_its_own_live_cookies(serve, crawl, tmp_path, save):
    save(tmp_path / "cookies")
    other = serve({"*": ""})
    site = serve({"/": page(other.url, "/logout")})
    crawl(site.url, cookie=tmp_path / "cookies", external=True, db="crawl.db")
    assert {request.headers["Cookie"] for request in site.log} == {"sid=one"}
    assert {request.headers["Cookie"] for request in other.log} == {None}
    assert site.first_requests() == ["/"]
    with pytest.raises(crawldb.UsageError, match="sent Cookie"):
        crawldb.recrawl(workers=0)


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("sid=sesame\n", "not a cookie file"),
        ('{"sid": "sesame"}', "not a cookie file"),
        ("", "not a cookie file"),
        ("other.test\tFALSE\t/\tFALSE\t0\tsid\tsesame\n", "no cookie for 127.0.0.1"),
        ("127.0.0.1\tFALSE\t/\tFALSE\t9\tsid\tsesame\n", "only expired cookies"),
    ],
)
def test_a_useless_cookie_file_is_refused(crawl, tmp_path, text, says):
    (tmp_path / "cookies.txt").write_text(text)
    with pytest.raises(crawldb.UsageError, match=says) as error:
        crawl("http://127.0.0.1:1/", cookie="cookies.txt")
    assert "sesame" not in str(error.value)


@pytest.mark.parametrize("flood", ["seen{}=; Max-Age=0", "seen{}=1", "seen{}=" + "x" * 300])
@pytest.mark.parametrize("given", ["cookies.txt", "sid=old", None])
def test_no_number_of_cookies_pushes_the_login_out(serve, crawl, tmp_path, flood, given):
    def hop(request):
        cookie = flood.format(request.path.rpartition("/")[2]) + "; Path=/go/"
        return redirect("/", 302, **{"Set-Cookie": cookie}) if "/go/" in request.path else 404

    (tmp_path / "cookies.txt").write_text("127.0.0.1\tFALSE\t/\tFALSE\t0\tsid\told\n")
    login = "sid=" + "1" * 400
    site = serve({"/": setting(login, *(f"/go/{n}" for n in range(200))), "*": hop})
    crawl(site.url, cookie=given)
    sent = [request.headers["Cookie"] for request in site.log if request.path.startswith("/go/")]
    assert len(sent) >= 200 and all(login in header for header in sent)


def firefox_profile(*rows):
    with closing(sqlite3.connect("cookies.sqlite")) as file, file:
        columns = "name, value, originAttributes, isHttpOnly, host, expiry, path, isSecure"
        file.execute(f"CREATE TABLE moz_cookies ({columns})")
        file.executemany(
            "INSERT INTO moz_cookies VALUES (?, ?, ?, ?, '127.0.0.1', 0, '/', 0)", rows
        )
    return "cookies.sqlite"


def test_firefox_gives_the_cookies_of_the_container_that_is_logged_in(serve, crawl):
    site = serve({"/": page()})
    file = firefox_profile(
        ("who", "reader", "^userContextId=2", 1),
        ("theme", "dark", "^userContextId=2", 0),
        ("theme", "light", "", 0),
        ("who", "embedded", "^partitionKey=%28https%2Cother.test%29", 1),
    )
    crawl(site.url, cookie=file)
    assert site.log[-1].headers["Cookie"] == "who=reader; theme=dark"


@pytest.mark.parametrize(
    ("rows", "says"),
    [
        ([("sid", "reader", "", 0), ("sid", "admin", "^userContextId=2", 0)], "in 2 containers"),
        (
            [("_hjSession", "1", "", 0), ("csrftoken", "1", "", 0), ("__cf_bm", "1", "", 1)],
            "no login",
        ),
    ],
)
def test_a_firefox_file_with_no_clear_login_is_refused(serve, crawl, rows, says):
    site = serve({"/": page()})
    with pytest.raises(crawldb.UsageError, match=says):
        crawl(site.url, cookie=firefox_profile(*rows))
    assert not site.log
