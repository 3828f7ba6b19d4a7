"""The requests adapter on libcurl."""

import socket
import ssl
import threading
import time
from contextlib import suppress
from itertools import chain, repeat
from types import SimpleNamespace

import certifi
import pycurl
import pytest
import requests
import trustme
from h2.config import H2Configuration
from h2.connection import H2Connection
from h2.events import RequestReceived

from crawldb.load import curl
from tests.server import redirect, typed
from tests.support import by_path


def test_it_works_mounted_on_a_session(serve):
    routes = {"/old": redirect("/new?a=1"), "/slow": lambda _: time.sleep(5) or ""}
    site = serve(routes | {"/new?a=1": typed('{"n": 7}', "application/json")})
    with requests.Session() as session:
        session.mount("http://", curl.CurlAdapter())
        response = session.get(site.url + "old", auth=("me", "pw"), timeout=(5, 5))
        assert (response.json(), response.headers["content-TYPE"]) == ({"n": 7}, "application/json")
        assert [hop.status_code for hop in response.history] == [301]
        assert site.log[-1].headers["Authorization"] and len(site.clients) == 1
        assert session.head(site.url + "gone").status_code == 404
        with pytest.raises(requests.ConnectionError, match="timeout"):
            session.get(site.url + "slow", timeout=0.1)


@pytest.mark.parametrize(
    ("backend", "named", "trusted"),
    [
        ("Schannel", None, None),
        ("Schannel", "ca.pem", b"ca.pem"),
        ("OpenSSL/3 (Schannel)", None, certifi.where().encode()),
    ],
)
def test_schannel_keeps_the_systems_store_unless_one_is_named(monkeypatch, backend, named, trusted):
    monkeypatch.setattr(pycurl, "version", f"PycURL/7 libcurl/8 {backend} zlib/1")
    options = {}
    curl._trust(SimpleNamespace(setopt=options.__setitem__), named)
    assert options.get(pycurl.CAINFO) == trusted
    assert (pycurl.SSL_OPTIONS in options) == (backend == "Schannel")


def serve_http2(connection, is_dead):
    """Answers / and /a with a link to /a, until the connection silently stops working."""
    session = H2Connection(H2Configuration(client_side=False))
    session.initiate_connection()
    with connection, suppress(OSError):
        while data := connection.recv(65536):
            for event in session.receive_data(data):
                if isinstance(event, RequestReceived) and not is_dead(dict(event.headers)):
                    status = "200" if dict(event.headers)[b":path"] in (b"/", b"/a") else "404"
                    headers = [(":status", status), ("content-type", "text/html")]
                    session.send_headers(event.stream_id, headers)
                    is_head = (b":method", b"HEAD") in event.headers
                    session.send_data(event.stream_id, b"<a href=/a>" * (not is_head), True)
            connection.sendall(session.data_to_send())


def test_retries_leave_a_dead_http2_connection_behind(crawl, monkeypatch, tmp_path):
    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    context.set_alpn_protocols(["h2"])
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(tmp_path / "ca.pem"))
    listener = context.wrap_socket(socket.create_server(("127.0.0.1", 0)), server_side=True)
    paths = []

    def dies_at_a(headers):
        paths.append(headers[b":path"])
        return b"/a" in paths

    def accept():
        with suppress(OSError):
            for is_dead in chain([dies_at_a], repeat(lambda _: False)):
                args = listener.accept()[0], is_dead
                threading.Thread(target=serve_http2, args=args, daemon=True).start()

    threading.Thread(target=accept, daemon=True).start()
    with listener:
        found = crawl(f"https://127.0.0.1:{listener.getsockname()[1]}/", timeout=1)
    assert by_path(found) == {"/": "ok", "/a": "ok"}
    assert paths == [b"/robots.txt", b"/", b"/a"]
