"""Pages that left their addresses, on one site and from one site to another."""

import shutil
import socket
import subprocess
from pathlib import Path

import pytest
import requests

import crawldb
from tests.server import page, redirect
from tests.support import cli, path_of, prose, wait_until, write_folder

NO_FILES = {"/robots.txt": 404, "/sitemap.xml": 404}


def post(number, edited=False):
    said = prose(number).split()
    if edited:
        said[::15] = ["changed"] * len(said[::15])
    return f"<title>Note {number}</title><main><p>{' '.join(said)}</p></main>"


def blog(posts, home="/"):
    return NO_FILES | {home: page(*posts, title="Home")} | posts


def verdicts(database):
    return {
        path_of(row["url"]): (row["verdict"], path_of(row["suggestion"]))
        for row in database.moves()
    }


def changes(database, *kinds):
    found = (row for row in database.diff() if row["change"] in kinds)
    return [(row["change"], path_of(row["url"]), path_of(row["target"])) for row in found]


def test_an_edited_page_is_matched_and_its_dead_links_get_the_new_address(serve, recrawl):
    site = serve(blog({"/a": post(1), "/b": post(2), "/c": post(3)}))
    recrawl(site.url)
    site.routes = blog({"/a": 404, "/new": post(1, edited=True), "/c": post(3), "/d": post(4)})
    database = recrawl()
    assert changes(database, "removed", "moved") == [
        ("removed", "/a", None),
        ("removed", "/b", None),
        ("moved", "/a", "/new"),
    ]
    assert verdicts(database) == {"/a": ("missing", "/new"), "/b": ("missing", None)}
    assert [path_of(link["suggestion"]) for link in recrawl().broken()] == ["/new"]


def test_no_match_is_made_unless_it_is_clear(serve, recrawl):
    def kettle(colour):
        return f"<title>{colour} kettle</title><p>{colour} {prose(5)} {colour} {prose(6)} {colour}"

    def form(own):
        return f"<title>Release</title><p>{prose(7, 300)} {prose(own, 20)}"

    site = serve(blog({"/red": kettle("Red"), "/one": post(1), "/v1": form(8), "/v2": form(9)}))
    recrawl(site.url)
    site.routes = blog(
        {"/blue": kettle("Blue"), "/x": post(1), "/y": post(1), "/v2": form(9), "/v3": form(10)}
    )
    assert set(verdicts(recrawl()).values()) == {("missing", None)}


def test_a_new_title_is_no_new_subject_but_another_town_is(serve, recrawl):
    def titled(title, text):
        return f"<title>{title}</title><h1>{title}</h1><p>{text}"

    about, job = f"Our company has us. {prose(1)}", prose(2) + " You will work in {}."
    site = serve(
        blog({"/about": titled("About us", about), "/job-bonn": titled("Job", job.format("Bonn"))})
    )
    recrawl(site.url)
    site.routes = blog(
        {"/firm": titled("Our company", about), "/job-ulm": titled("Job", job.format("Ulm"))}
    )
    assert verdicts(recrawl()) == {"/about": ("missing", "/firm"), "/job-bonn": ("missing", None)}


def test_a_server_and_a_folder_of_the_same_pages_do_not_differ(serve, recrawl, tmp_path):
    pages = blog({"/a/": post(1), "/b": post(2)})
    files = {"index.html": pages["/"], "a/index.html": post(1), "b.html": post(2)}
    site = serve(pages)
    recrawl(site.url)
    for start in (write_folder(tmp_path / "site", files), site.url):
        database = recrawl(start, moved=True)
        assert not verdicts(database) and not changes(database, "added", "removed", "moved")


def test_a_page_that_moves_back_leaves_no_loop(serve, recrawl):
    site = serve(blog({"/a": post(1)}))
    recrawl(site.url)
    for name in ("/b", "/a"):
        site.routes = blog({name: post(1)})
        recrawl().redirect_rules("_redirects")
    assert Path("_redirects").read_text() == "/b /a 301\n"


def test_each_verdict_and_the_most_valuable_first(serve, recrawl):
    old = {f"/old{n}": post(n) for n in range(7)}
    site = serve(blog(old | {"/old0": post(0) + '<a href="/old5">See</a>'}))
    recrawl(site.url)
    site.routes = blog({f"/new{n}": post(n) for n in range(7)}) | {
        "/old0": redirect("/hop", 308),
        "/hop": redirect("/new0"),
        "/old1": redirect("/new1", 302),
        "/old2": redirect("/"),
        "/old3": redirect("/new4"),
        "/old4": redirect("/nowhere"),
        "/old5": redirect("/old5"),
        "/old6": '<meta http-equiv=refresh content="0; url=/new6">',
    }
    found = verdicts(recrawl())
    assert next(iter(found)) == "/old5"
    assert found == {
        "/old0": ("redirected", None),
        "/old1": ("temporary", "/new1"),
        "/old2": ("misdirected", "/new2"),
        "/old3": ("misdirected", "/new3"),
        "/old4": ("missing", "/new4"),
        "/old5": ("missing", "/new5"),
        "/old6": ("redirected", None),
    }


def test_a_soft_404_in_a_pages_place_is_missing(serve, recrawl):
    site = serve(blog({"/a": post(1)}))
    recrawl(site.url)
    site.routes = blog({"/b": post(1)}) | {"*": page("/", title="Sorry", extra="No such page")}
    assert verdicts(recrawl()) == {"/a": ("missing", "/b")}


def test_a_move_is_compared_by_path_and_checked_again(serve, recrawl):
    old = serve(blog({"/same": post(1), "/was": post(2)}))
    recrawl(old.url)
    del old.routes["/same"]  # one fault does not make the old site's answers count
    new = serve(blog({"/docs/same": post(1), "/docs/is": post(2)}, home="/docs/"))
    new.routes["/docs"] = redirect("/docs/")
    with pytest.raises(crawldb.UsageError, match="If the site has moved"):
        recrawl(new.url + "docs")
    database = recrawl(new.url + "docs", moved=True)
    assert changes(database, "added", "removed", "moved") == [
        ("added", "/docs/is", None),
        ("removed", "/docs/was", None),
        ("moved", "/docs/was", "/docs/is"),
    ]
    assert verdicts(database) == {"/was": ("missing", "/docs/is")}
    assert database.moves().rules == [("/docs/was", "/docs/is")]

    Path("views.csv").write_text(f"Page,Views\n{old.url}same,1\n")
    assert not database.import_("views.csv", "views").unmatched

    old.routes = NO_FILES | {"/": redirect(new.url + "docs/")}  # the old site goes down
    moves = recrawl(moved=True).moves()
    assert moves.rules_origin + "/" == old.url
    assert sorted(moves.rules) == [("/same", new.url + "docs/same"), ("/was", new.url + "docs/is")]

    old.routes |= {source: redirect(destination) for source, destination in moves.rules}
    assert "asks again" in recrawl().moves().notes[-1]
    assert {verdict for verdict, _ in verdicts(recrawl(moved=True)).values()} == {"redirected"}


def test_an_old_host_that_is_gone_costs_no_verdict_and_gets_no_login(serve, recrawl):
    old, older = serve(blog({"/was": post(1)})), serve(blog({"/first": post(1)}))
    recrawl(older.url)
    recrawl(old.url, moved=True)
    older.stop()
    new = serve(blog({"/is": post(1)}))
    database = recrawl(new.url, moved=True, auth="ann:secret")
    assert verdicts(database) == {"/was": ("missing", "/is"), "/first": ("missing", "/is")}
    assert not any(request.headers.get("Authorization") for request in old.log)


def test_a_folder_obeys_the_rules_and_its_own_are_kept(serve, tmp_path):
    cli("crawl", serve(blog({"/2024/tea/": post(1), "/a*b": post(2)})).url)
    files = {"index.html": page("tea/", "b.html"), "tea/index.html": post(1), "b.html": post(2)}
    site = write_folder(tmp_path / "site", files | {"_redirects": "# Mine\n/x /b.html 302\n"})
    cli("recrawl", site, "--moved")
    for _ in range(2):
        said = cli("moves", "-o", site / "_redirects").stderr
        assert (site / "_redirects").read_text() == "/2024/tea/ /tea/ 301\n# Mine\n/x /b.html 302\n"
    assert "Left out 1 redirect" in said
    cli("recrawl", "--moved")
    assert verdicts(crawldb.open())["/2024/tea/"] == ("redirected", None)


def test_a_folder_is_judged_by_the_addresses_that_visitors_use(recrawl, tmp_path):
    def build(name, rules=None):
        shutil.rmtree("site", ignore_errors=True)
        files = {"index.html": page(f"/{name}"), f"{name}.html": post(1)}
        return write_folder(Path("site"), files | ({"_redirects": rules} if rules else {}))

    recrawl(build("pricing"))
    rules = recrawl(build("plans")).moves().rules
    assert rules == [("/pricing", "/plans"), ("/pricing.html", "/plans")]
    for source, verdict in (("/pricing.html", "missing"), ("/pricing", "redirected")):
        database = recrawl(build("plans", f"{source} /plans 301"), moved=True)
        assert verdicts(database)["/pricing.html"][0] == verdict


def test_a_servers_directory_is_judged_by_both_its_names(serve, recrawl):
    site = serve(blog({"/a/": post(1), "/a/index.html": post(1)}))
    recrawl(site.url)
    site.routes = blog({"/b": post(1)}) | {"/a/index.html": redirect("/b")}
    assert verdicts(recrawl()) == {"/a/index.html": ("missing", "/b")}


@pytest.mark.parametrize(
    ("old", "stays"),
    [
        ("location = /a { return 301 /x; }", False),
        ("  location =\t'/a'\n  {\r\n    return 302 \"/x\";\n  }", False),
        ('location = /c { return 301 /x; } location = "/a" { return 301 /x; }', False),
        ("location = /a {\n    proxy_pass http://127.0.0.1:1;\n}", True),
    ],
)
def test_nginx_gets_no_location_twice(serve, crawl, old, stays):
    site = serve(blog({"/a": post(1)}))
    crawl(site.url, db="crawl.db")
    site.routes = blog({"/b": post(1)})
    Path("rules.conf").write_text(f"# location = /a was mine\n{old}")
    notes = crawldb.recrawl(workers=0).redirect_rules("rules.conf")
    written = Path("rules.conf").read_text()
    assert written.count("/a") == 2 and ("/b$is_args" in written) != stays
    assert ("has a block of its own" in notes[-1]) == stays and ("/c" in written) == ("/c" in old)


def test_nginx_rules_within_a_comment_are_left_alone(serve, crawl):
    site = serve(blog({"/a": post(1)}))
    crawl(site.url, db="crawl.db")
    site.routes = blog({"/b": post(1)})
    old = "# gzip on; location = /a { return 301 /x; }\nlocation = /c { return 301 /x; }\n"
    Path("rules.conf").write_text(old)
    crawldb.recrawl(workers=0).redirect_rules("rules.conf")
    assert Path("rules.conf").read_text().endswith('/b$is_args$args"; }\n' + old)


@pytest.mark.parametrize("prefix", ["{}", "https://{}", ""])
def test_data_from_before_a_move_finds_its_pages(serve, recrawl, prefix):
    old = serve(blog({"/v/same": post(1), "/v/was": post(2), "/v/gone": post(3)}, home="/v/"))
    recrawl(old.url + "v/")
    new = serve(blog({"/same": post(1), "/is": post(2)}) | {"/was": redirect("/is")})
    database = recrawl(new.url, moved=True)
    host = prefix.format(old.origin.removeprefix("http://"))
    paths = ["/v/", "/v/same/", "/v/was?utm_source=x", "/v/gone"]
    Path("in.csv").write_text("Page,N\n" + "".join(f"{host}{p},{n}\n" for n, p in enumerate(paths)))
    done = database.import_("in.csv", "views")
    assert not done.unmatched and "1 page that left with no redirect" in done.notes[0]
    found = [url for (url,) in database.sql("SELECT url FROM views ORDER BY n").tuples]
    assert found == [new.url, new.url + "same", new.url + "is", old.url + "v/gone"]


@pytest.mark.skipif(not shutil.which("nginx"), reason="nginx is not installed")
def test_nginx_obeys_the_rules_whatever_the_urls_hold(serve, crawl, tmp_path):
    odd = ["a%20b", "caf%C3%A9", "q%22;%7Dreturn%20200;%23", "$host", "back%5C", "it's;", "p?id=$5"]
    odd.append("x" * 300)
    site = serve(blog({f"/old/{name}": post(n) for n, name in enumerate([*odd, "line%0Abreak"])}))
    crawl(site.url, db="crawl.db")
    site.routes = blog({f"/new/{name}": post(n) for n, name in enumerate([*odd, "line%0Abreak"])})
    notes = crawldb.recrawl(workers=0).redirect_rules("rules.conf")
    assert "Wrote 8 redirects" in notes[0] and "Left out 1" in notes[1]

    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    temporary = "".join(
        f"{k}_temp_path {k};" for k in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    Path("nginx.conf").write_text(
        f"""daemon off; master_process off; pid pid; error_log stderr; events {{}}
        http {{ access_log off; {temporary}
            server {{ listen 127.0.0.1:{port}; include rules.conf; }} }}"""
    )
    with subprocess.Popen(["nginx", "-e", "stderr", "-p", tmp_path, "-c", "nginx.conf"]) as nginx:
        try:
            wait_until(lambda: Path("pid").exists() or nginx.poll() is not None)
            for name in odd:
                answer = requests.get(f"http://127.0.0.1:{port}/old/{name}", allow_redirects=False)
                location = requests.utils.unquote(path_of(answer.headers["Location"]))
                assert (answer.status_code, location) == (
                    301,
                    requests.utils.unquote(f"/new/{name}"),
                )
        finally:
            nginx.terminate()


def test_what_moves_needs(serve, recrawl):
    site = serve(blog({"/a": post(1)}))
    with pytest.raises(crawldb.CrawldbError, match="no crawl"):
        recrawl(site.url, moved=True)
    with pytest.raises(crawldb.UsageError, match="No finished crawl comes before"):
        recrawl(site.url, bodies=False).moves()
    with pytest.raises(crawldb.UsageError, match="takes no"):
        recrawl(moved=True, offline=True)
    site.routes = blog({"/b": post(1)})
    assert "no page bodies" in recrawl().moves().notes[-1]
