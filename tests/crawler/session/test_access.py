"""Credentials, proxies, TLS, and the guard on private addresses."""

import socket
import ssl
from types import SimpleNamespace

import pycurl
import pytest
import trustme

import crawldb
from crawldb.load import curl, transfer
from crawldb.web import addresses
from tests.server import Reply, page, redirect
from tests.support import by_path, cli


def test_credentials_go_only_to_the_start_and_are_never_stored(serve, tmp_path):
    other = serve({"*": ""})
    home = Reply(page("/out", other.url + "x", "/a"), headers={"Set-Cookie": "session=sesame4"})
    site = serve({"/": home, "/out": redirect(other.url + "y"), "/a": ""})
    start = site.url.replace("//", "//me:sesame1@")
    secrets = ("--header", "X-Token: sesame2", "--cookie", "key=sesame3")
    printed = cli("crawl", start, *secrets, "--external", "--max-pages", 1).stderr
    assert "Authorization and Cookie and X-Token" in cli("resume", "--max-pages", 0, exits=2).stderr
    printed += cli("resume", "--max-pages", 0, "--auth", "me:sesame1", *secrets).stderr
    cli("report")

    sent = next(request.headers for request in site.log if request.path == "/a")
    assert (sent["Authorization"], sent["X-Token"]) == ("Basic bWU6c2VzYW1lMQ==", "sesame2")
    assert sent["Cookie"] == "key=sesame3; session=sesame4"
    assert sorted(other.paths()) == ["/x", "/y"]
    kept = b"".join(file.read_bytes() for file in tmp_path.iterdir()).decode("latin-1")
    for text in (printed, kept, *(str(request.headers) for request in other.log)):
        assert "sesame" not in text and "bWU6" not in text


def test_a_proxy_from_the_environment_is_used(serve, crawl, monkeypatch):
    routes = {
        "http://www.town.test/": page("/gone"),
        "http://town.test/": redirect("//www.town.test/"),
    }
    proxy = serve(routes)
    monkeypatch.setenv("http_proxy", proxy.url)
    monkeypatch.setenv(
        "https_proxy", proxy.url
    )  # it refuses CONNECT, so the bare name falls to http
    found = crawl("town.test", delay=0)
    assert [link["target"] for link in found.broken()] == ["http://www.town.test/gone"]


def test_https_needs_a_trusted_certificate_and_moves_the_scope(serve, crawl, monkeypatch, tmp_path):
    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    secure = serve({"/": page("/a"), "/a": page("http://127.0.0.1:1/")}, tls=context)
    with pytest.raises(crawldb.CrawldbError, match="issuer unknown"):
        crawl(secure.url)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(tmp_path / "ca.pem"))
    found = crawl(serve({"/": redirect(secure.url)}).url, auth="me:secret")
    assert found.status()["downloaded"] == 2
    assert secure.log[-1].headers["Authorization"]
    assert [row["url"] for row in found.audit("insecure-link")] == [secure.url + "a"]


@pytest.mark.parametrize(
    "ip",
    [
        "127.0.0.1",
        "10.1.2.3",
        "192.168.0.1",
        "169.254.169.254",
        "100.64.0.1",
        "0.0.0.0",
        "224.0.0.1",
        "::",
        "::1",
        "fe80::1",
        "fd00::1",
        "fec0::1",
        "ff02::1",
        "::ffff:10.0.0.1",
        "::10.0.0.1",
        "64:ff9b::7f00:1",
        "2002:a00:1::",
    ],
)
def test_addresses_that_are_not_public(ip):
    assert not addresses.is_public(ip)


@pytest.mark.parametrize("ip", ["93.184.216.34", "2606:2800::1", "64:ff9b::5db8:d822"])
def test_addresses_that_are_public(ip):
    assert addresses.is_public(ip)


@pytest.fixture
def mock_network(serve, monkeypatch):
    """Names resolve from a table, and every socket is already connected to one loopback server."""
    server = serve({"*": ""})
    names = {"town.test": "93.184.216.34", "inside.test": "10.0.0.5", "10.0.0.6": "10.0.0.6"}
    real_handle = curl._new_handle

    def handle():
        made = real_handle()
        made.setopt(pycurl.RESOLVE, [f"{name}:80:{ip}" for name, ip in names.items()])
        made.setopt(pycurl.SOCKOPTFUNCTION, lambda *_: 2)  # CURL_SOCKOPT_ALREADY_CONNECTED
        return made

    connected = SimpleNamespace(socket=lambda *_: socket.create_connection(server.server_address))
    monkeypatch.setattr(curl, "_new_handle", handle)
    monkeypatch.setattr(transfer, "socket", connected)
    return server


def test_a_public_site_leads_to_no_private_address_unless_asked(mock_network, crawl, tmp_path):
    mock_network.routes |= {
        "/": page("http://inside.test/by-name", "http://10.0.0.6/by-number", "/out"),
        "/out": redirect("http://inside.test/by-redirect"),
    }
    found = crawl("http://town.test/", db=tmp_path / "a.db", external=True, delay=0)
    assert {request.headers["Host"] for request in mock_network.log} == {"town.test"}
    refused = {
        path for path, reason in by_path(found, "reason").items() if reason == "private address"
    }
    assert refused == {"/by-name", "/by-number", "/by-redirect"}
    allowed = crawldb.resume(tmp_path / "a.db", allow_private=True, workers=0)
    assert {by_path(allowed)[path] for path in refused} == {"ok"}


def test_a_public_sites_robots_txt_cannot_redirect_inside(mock_network, crawl):
    mock_network.routes["/robots.txt"] = redirect("http://inside.test/rules")
    crawl("http://town.test/", delay=0)
    assert mock_network.first_requests() == ["/"]


def test_a_private_site_may_link_to_its_neighbours(mock_network, crawl):
    mock_network.routes["/"] = page("http://10.0.0.6/x")
    assert by_path(crawl("http://inside.test/", external=True, delay=0))["/x"] == "ok"
