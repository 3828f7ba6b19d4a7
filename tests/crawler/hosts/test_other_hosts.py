"""What another host's answer proves, and the other names that the site itself goes by."""

import errno
import socket
import ssl

import pytest
import trustme

import crawldb
from crawldb import limits
from tests.server import Reply, page, redirect, typed
from tests.support import broken_targets, by_path, path_of

WWW, BARE = "http://www.parish.test", "http://parish.test"


def test_a_refusal_is_unverified_but_the_same_status_from_the_site_is_broken(serve, crawl):
    refusals = {f"/{status}": status for status in (400, 402, 403, 405, 406, 451)}
    refusals["/challenge"] = Reply("Wait.", 503, {"Cf-Mitigated": "challenge"})
    other = serve(refusals)
    hrefs = [other.origin + path for path in [*refusals, "/gone"]]
    found = crawl(serve({"/": page(*hrefs, "/own"), "/own": 400}).url, external=True)
    assert {path for path, _ in broken_targets(found)} == {"/gone", "/own"}
    assert {by_path(found)[path] for path in refusals} == {"unverified"}
    assert other.paths().count("/challenge") == 1


def test_an_incomplete_chain_is_unverified_and_a_wrong_name_is_broken(
    serve, crawl, monkeypatch, tmp_path
):
    def secure(certificate):
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        key, leaf = certificate.private_key_pem, certificate.cert_chain_pems[0]
        with key.tempfile() as key_file, leaf.tempfile() as leaf_file:
            context.load_cert_chain(leaf_file, key_file)
        return serve({"*": page()}, tls=context).url

    root = trustme.CA()
    root.cert_pem.write_to_path(tmp_path / "ca.pem")
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(tmp_path / "ca.pem"))
    partial = secure(root.create_child_ca().issue_cert("127.0.0.1")) + "partial"
    misnamed = secure(root.issue_cert("elsewhere.test")) + "misnamed"
    outcomes = by_path(crawl(serve({"/": page(partial, misnamed)}).url, external=True))
    assert (outcomes["/partial"], outcomes["/misnamed"]) == ("unverified", "broken")


def test_a_proxy_that_is_down_breaks_no_link(serve, crawl, monkeypatch):
    stopped = serve({})
    stopped.stop()
    monkeypatch.setenv("https_proxy", stopped.origin)
    found = crawl(serve({"/": page("https://far.test/a")}).url, external=True)
    assert by_path(found)["/a"] == "unverified" and "proxy" in by_path(found, "reason")["/a"]


def test_running_out_of_files_breaks_no_link(serve, crawl, monkeypatch):
    site = serve({"/": page(serve({}).url + "a")})

    class Scarce(socket.socket):
        """Fails once the site has been read, as when the process has too many files open."""

        def __init__(self, family=-1, type=-1, proto=-1, fileno=None):
            if fileno is None and site.paths():
                raise OSError(errno.EMFILE, "Too many open files")
            super().__init__(family, type, proto, fileno)

    monkeypatch.setattr(socket, "socket", Scarce)
    found = crawl(site.url, external=True)
    assert (by_path(found)["/a"], by_path(found, "reason")["/a"]) == (
        "unverified",
        "too many open files",
    )


def test_a_robots_txt_that_fails_is_not_consent(serve, crawl):
    other = serve({"/robots.txt": 500, "*": page()})
    found = crawl(serve({"/": page(other.url + "a")}).url, external=True)
    assert by_path(found)["/a"] == "blocked" and not other.paths()


def test_a_missing_id_on_another_site_goes_to_the_audit(serve, crawl, db):
    ids = '<h2 id="here"></h2><a name="user-content-usage"></a>'
    huge = " " * limits.EXTERNAL_PAGE_BYTES + ids
    other = serve(
        {"/doc": ids, "/old": redirect("/doc"), "/huge": huge, "/a.pdf": typed("", "a/b")}
    )
    fragments = "doc#here doc#usage doc#top doc#lost old#here old#moved huge#lost a.pdf#page=2"
    site = serve({"/": page(*(other.url + href for href in fragments.split()))})
    found = crawl(site.url, db=db, external=True)
    assert not broken_targets(found) and found.status()["downloaded"] == 1
    details = [row["detail"] for row in found.audit("external-fragment")]
    assert sorted(detail.split(",")[0].rpartition("/")[2] for detail in details) == [
        "doc#lost",
        "old#moved",
    ]


@pytest.fixture
def through_a_proxy(serve, monkeypatch):
    """The routes are whole URLs."""

    def start(routes):
        proxy = serve(routes)
        monkeypatch.setenv("all_proxy", proxy.origin)
        return proxy

    return start


def test_the_site_without_www_is_the_site_if_it_redirects_back(through_a_proxy, crawl, db):
    def bare(request):
        is_bare = request.path.startswith(BARE)
        return redirect(WWW + request.path.removeprefix(BARE)) if is_bare else 404

    pages = {WWW + "/": page(f"{BARE}/fete", f"{BARE}/gone"), WWW + "/fete": page("/gone-too")}
    through_a_proxy(pages | {"*": bare})
    for found in (crawl(WWW, db=db), crawldb.recrawl(db=db, workers=0)):
        assert {path for path, _ in broken_targets(found)} == {"/gone", "/gone-too"}
        assert {path_of(row["url"]): row["distance"] for row in found.pages()}["/fete"] == 1


def test_a_name_that_serves_a_site_of_its_own_stays_external(through_a_proxy, crawl):
    proxy = through_a_proxy({WWW + "/": page(f"{BARE}/shop"), BARE + "/": page("/shop")})
    assert by_path(crawl(WWW), "reason")["/shop"] == "external"
    assert BARE + "/shop" not in proxy.paths()
