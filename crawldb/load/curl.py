"""A requests adapter on libcurl. It works mounted on a `Session`, and from many threads at once.

Unlike the default adapter, it puts the request target on the wire exactly as given, times out a
whole transfer, never lets a body grow past its limit, and can judge the address really connected
to. The content is as it was sent: Content-Encoding is not undone.
"""

import math
import os
import socket
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any

import pycurl
import requests
from requests.adapters import BaseAdapter
from requests.utils import DEFAULT_CA_BUNDLE_PATH, select_proxy

from crawldb import addresses, urls
from crawldb.model import Failure, Fault, Reason

# An unwanted body this small is still read, because that keeps the connection open.
_DRAIN_BYTES = 64 * 1024
_MOST_IDLE = 64  # connections kept open
_LISTS = ("x-robots-tag", "content-encoding")  # of other repeated headers, the first counts

_PRIVATE = Failure(Fault.PRIVATE, Reason.PRIVATE)
_FAILURES = {
    pycurl.E_COULDNT_RESOLVE_HOST: Failure(Fault.CONNECT, "host not found"),
    pycurl.E_COULDNT_RESOLVE_PROXY: Failure(Fault.CONNECT, "proxy not found"),
    pycurl.E_COULDNT_CONNECT: Failure(Fault.CONNECT, "could not connect"),
    pycurl.E_URL_MALFORMAT: Failure(Fault.CONNECT, "unusable host name"),
    pycurl.E_SSL_CONNECT_ERROR: Failure(Fault.CONNECT, "TLS handshake failed"),
    pycurl.E_PEER_FAILED_VERIFICATION: Failure(Fault.CERTIFICATE, Reason.UNTRUSTED),
    pycurl.E_SSL_CACERT_BADFILE: Failure(Fault.CERTIFICATE, "CA bundle cannot be read"),
    pycurl.E_OPERATION_TIMEDOUT: Failure(Fault.TIMEOUT, "timeout"),
    pycurl.E_GOT_NOTHING: Failure(Fault.NETWORK, "connection closed with no answer"),
    pycurl.E_PARTIAL_FILE: Failure(Fault.NETWORK, "body cut short"),
    pycurl.E_RECV_ERROR: Failure(Fault.NETWORK, "connection lost"),
    pycurl.E_SEND_ERROR: Failure(Fault.NETWORK, "connection lost"),
}


class CurlRequest(requests.PreparedRequest):
    """A request with what only this adapter heeds. A plain one gets these defaults."""

    guarded = False
    reconnects = 0
    on_send: Callable[[], None] | None = None
    body_limit: Callable[[int, Mapping[str, str]], int] | None = None  # from the status and headers


class CurlResponse(requests.Response):
    def __init__(self, status: int, fields: dict[str, str], set_cookies: tuple[str, ...]) -> None:
        super().__init__()
        self.status_code = status
        self.headers.update(fields)
        self.fields = fields  # the headers again, in a plain dict by lower-case name
        self.set_cookies = set_cookies
        self.seconds = 0.0
        self.peer: str | None = None


class CurlError(requests.ConnectionError):
    def __init__(self, failure: Failure, seconds: float = 0.0) -> None:
        super().__init__(failure.reason)
        self.failure, self.seconds = failure, seconds


class CurlAdapter(BaseAdapter):
    def __init__(self) -> None:
        super().__init__()
        self._lock = threading.Lock()
        self._idle: list[tuple[object, pycurl.Curl]] = []  # each holds one connection, to there

    def send(
        self,
        request: requests.PreparedRequest,
        stream: bool = False,
        timeout: Any = None,
        verify: bool | str = True,
        cert: Any = None,
        proxies: Mapping[str, str] | None = None,
    ) -> CurlResponse:
        if request.body or cert or not verify:
            raise ValueError("CurlAdapter sends no body or certificate, and always verifies.")
        own = request if isinstance(request, CurlRequest) else CurlRequest()
        origin = urls.origin_of(str(request.url))
        if own.guarded and addresses.is_plainly_private(urls.hostname(origin)):
            raise CurlError(_PRIVATE)
        proxy = (select_proxy(origin, dict(proxies)) if proxies else None) or ""
        transfer = _Transfer(own, bool(proxy))
        curl = self._take((origin, own.reconnects))
        _set_request(curl, request, origin, proxy, timeout)
        if origin.startswith("https:") or proxy:
            _trust(curl, verify if isinstance(verify, str) else None)
        try:
            response = transfer.perform(curl)
        except CurlError:
            curl.close()  # after a timeout, it would use a dead HTTP/2 connection again
            raise
        self._put_back((origin, own.reconnects), curl)
        response.request, response.url = request, str(request.url)
        return response

    def close(self) -> None:
        with self._lock:
            self._idle.clear()

    def _take(self, destination: object) -> pycurl.Curl:
        with self._lock:
            for at in reversed(range(len(self._idle))):
                if self._idle[at][0] == destination:
                    return self._idle.pop(at)[1]
            if len(self._idle) < _MOST_IDLE:
                return _new_handle()
            curl = self._idle.pop(0)[1]  # which has the CA bundle loaded already
        curl.setopt(pycurl.FRESH_CONNECT, True)
        return curl

    def _put_back(self, destination: object, curl: pycurl.Curl) -> None:
        curl.setopt(pycurl.FRESH_CONNECT, False)
        with self._lock:
            self._idle.append((destination, curl))


class _Transfer:
    """libcurl's callbacks for one request."""

    def __init__(self, request: CurlRequest, proxied: bool) -> None:
        self._request, self._proxied = request, proxied
        self._header_lines: list[bytes] = []
        self._chunks: list[bytes] = []
        self._response: CurlResponse | None = None
        self._limit: float = 0
        self._received = 0
        self._cut = self._refused = False

    def perform(self, curl: pycurl.Curl) -> CurlResponse:
        curl.setopt(pycurl.HEADERFUNCTION, self._header_lines.append)
        curl.setopt(pycurl.WRITEFUNCTION, self._write)
        curl.setopt(pycurl.OPENSOCKETFUNCTION, self._open_socket)
        failure = None
        if self._request.on_send:
            self._request.on_send()
        try:
            curl.perform()
        except pycurl.error as error:
            failure = _failure(curl, *error.args)
        seconds = curl.getinfo(pycurl.TOTAL_TIME)
        in_tunnel = failure and self._proxied and curl.getinfo(pycurl.HTTP_CONNECTCODE)
        response, self._response = self._response, None
        if response is None and not in_tunnel:
            response = self._head()
        if response is None:
            not_http = Failure(Fault.NETWORK, "not an HTTP answer")
            raise CurlError(_PRIVATE if self._refused else failure or not_http, seconds)
        if failure and self._limit and not self._cut:
            raise CurlError(failure, seconds)
        response._content, response._content_consumed = b"".join(self._chunks), True
        self._chunks.clear()  # the handle keeps this transfer alive until its next use
        response.seconds = seconds
        response.peer = None if self._proxied else curl.getinfo(pycurl.PRIMARY_IP) or None
        return response

    def _head(self) -> CurlResponse | None:
        with suppress(ValueError, IndexError):
            if (response := _parse_head(b"".join(self._header_lines))) is not None:
                limit = self._request.body_limit
                self._limit = (
                    limit(response.status_code, response.fields) if limit else float("inf")
                )
                return response
        return None

    def _write(self, chunk: bytes) -> int | None:
        if self._response is None:
            self._response = self._head()
        self._received += len(chunk)
        if self._limit:
            self._chunks.append(chunk)
            self._cut = self._received > self._limit
        else:
            sized = self._response is not None and "content-length" in self._response.fields
            self._cut = self._received > _DRAIN_BYTES or not sized
        return -1 if self._cut else None

    def _open_socket(self, _purpose: int, to: Any) -> socket.socket | int:
        if self._request.guarded and not self._proxied and not addresses.is_public(to.addr[0]):
            self._refused = True
            return int(pycurl.SOCKET_BAD)
        try:
            return socket.socket(to.family, to.socktype, to.protocol)
        except OSError:  # such as IPv6 on a machine without it; libcurl tries the next address
            return int(pycurl.SOCKET_BAD)


def _parse_head(received: bytes) -> CurlResponse | None:
    """From the last complete header block; earlier ones are 1xx answers or the proxy's."""
    text = received.decode("latin-1").replace("\r\n", "\n")
    heads = [block for block in text.split("\n\n")[:-1] if block.startswith("HTTP/")]
    status_line, *lines = heads[-1].replace("\n ", " ").replace("\n\t", " ").split("\n")
    if (status := int(status_line.split()[1][:3])) < 200:
        return None
    fields: dict[str, str] = {}
    cookies = []
    for line in lines:
        name, _, value = line.partition(":")
        name, value = name.lower(), value.strip(" \t")
        if name == "set-cookie":
            cookies.append(value)
        elif name not in fields:
            fields[name] = value
        elif name in _LISTS:
            fields[name] += f", {value}"
    return CurlResponse(status, fields, tuple(cookies))


def _failure(curl: pycurl.Curl, code: int, message: str = "") -> Failure:
    if code == pycurl.E_OPERATION_TIMEDOUT and not curl.getinfo(pycurl.REQUEST_SIZE):
        return Failure(Fault.CONNECT_TIMEOUT, "timeout connecting")
    return _FAILURES.get(code) or Failure(Fault.NETWORK, f"network error: {message}")


def _new_handle() -> pycurl.Curl:
    curl = pycurl.Curl()
    curl.setopt(pycurl.NOSIGNAL, True)
    curl.setopt(pycurl.NOPROXY, "")  # requests has applied no_proxy already
    curl.setopt(pycurl.BUFFERSIZE, 128 * 1024)
    curl.setopt(pycurl.MAXCONNECTS, 1)
    return curl


def _set_request(
    curl: pycurl.Curl, request: requests.PreparedRequest, origin: str, proxy: str, timeout: Any
) -> None:
    url = str(request.url)
    relayed = proxy and url.startswith("http:") and not proxy.startswith("socks")
    seconds = sum(filter(None, timeout)) if isinstance(timeout, tuple) else timeout or 0
    curl.setopt(pycurl.URL, origin)
    curl.setopt(pycurl.REQUEST_TARGET, url if relayed else url[len(origin) :])
    curl.setopt(pycurl.NOBODY if request.method == "HEAD" else pycurl.HTTPGET, True)
    curl.setopt(pycurl.HTTPHEADER, _header_lines(tuple(request.headers.items())))
    curl.setopt(pycurl.PROXY, proxy.encode())
    curl.setopt(pycurl.TIMEOUT_MS, min(math.ceil(seconds * 1000), 2**31 - 1))


@lru_cache(maxsize=16)
def _header_lines(headers: tuple[tuple[str, str], ...]) -> list[bytes]:
    return [f"{name}: {value}".encode(errors="surrogateescape") for name, value in headers]


def _uses_schannel() -> bool:
    return "Schannel" in pycurl.version.replace("(Schannel)", "")  # brackets mark an unused one


def _trust(curl: pycurl.Curl, authorities: str | None) -> None:
    """With no `authorities` named, Windows uses its own store, and other systems certifi's."""
    if _uses_schannel():
        # As in browsers, a revocation list that cannot be reached is no fault in the certificate.
        curl.setopt(pycurl.SSL_OPTIONS, pycurl.SSLOPT_REVOKE_BEST_EFFORT)
        if authorities is None or os.path.isdir(authorities):  # Schannel reads no directory
            return
    authorities = authorities or DEFAULT_CA_BUNDLE_PATH
    if os.path.isdir(authorities):
        curl.setopt(pycurl.CAPATH, os.fsencode(authorities))
    else:
        curl.setopt(pycurl.CAINFO, os.fsencode(authorities))
        curl.setopt(pycurl.PROXY_CAINFO, os.fsencode(authorities))
