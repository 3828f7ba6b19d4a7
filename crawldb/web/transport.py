"""The one network transport: a requests adapter that runs many transfers at once on libcurl.

The request target goes on the wire exactly as given, the timeout covers the whole transfer, a
body never grows past its limit, and the address guard judges the address really connected to.
"""

import os
import select
import socket
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any

import pycurl
from requests import PreparedRequest, Response
from requests.adapters import BaseAdapter
from requests.utils import DEFAULT_CA_BUNDLE_PATH, select_proxy

from crawldb.model import TIMEOUT_CONNECTING, UNTRUSTED, Fault
from crawldb.web import address, urls

# An unwanted body this small is still read, because that keeps the connection open.
_DRAIN_BYTES = 64 * 1024
# Time spent away from the sockets, parsing another page, is no server's fault.
_LONGEST_CHARGED_ABSENCE = 0.1

_FAULTS = {
    pycurl.E_COULDNT_RESOLVE_HOST: (Fault.CONNECT, "host not found"),
    pycurl.E_COULDNT_RESOLVE_PROXY: (Fault.CONNECT, "proxy not found"),
    pycurl.E_COULDNT_CONNECT: (Fault.CONNECT, "could not connect"),
    pycurl.E_URL_MALFORMAT: (Fault.CONNECT, "unusable host name"),
    pycurl.E_SSL_CONNECT_ERROR: (Fault.CONNECT, "TLS handshake failed"),
    pycurl.E_PEER_FAILED_VERIFICATION: (Fault.CERTIFICATE, UNTRUSTED),
    pycurl.E_SSL_CACERT_BADFILE: (Fault.CERTIFICATE, "CA bundle cannot be read"),
    pycurl.E_GOT_NOTHING: (Fault.NETWORK, "connection closed with no answer"),
    pycurl.E_PARTIAL_FILE: (Fault.NETWORK, "body cut short"),
    pycurl.E_RECV_ERROR: (Fault.NETWORK, "connection lost"),
    pycurl.E_SEND_ERROR: (Fault.NETWORK, "connection lost"),
}


class Request(PreparedRequest):
    guarded = False
    reconnects = 0  # when this rises, no connection made before is used again
    body_limit: Callable[["Transfer"], int]  # asked once the headers are in; 0 wants no body


class Transfer(Response):
    """A response that fills in while the adapter runs."""

    def __init__(self, request: Request, started: float, timeout: float) -> None:
        super().__init__()
        self.asked = request
        self.started, self.deadline = started, started + timeout
        self.seconds = 0.0
        self.proxied = False
        self.peer: str | None = None
        self.failure: tuple[Fault, str] | None = None
        self.header_lines: list[bytes] = []
        self.fields: dict[str, str] = {}  # the headers by lower-case name, a third of the cost
        self.set_cookies: list[str] = []
        self.chunks: list[bytes] = []
        self.received = 0
        self.limit: int | None = None
        self.cut = False
        self.refused = False

    def read_head(self) -> None:
        """Take the last complete header block; earlier ones are 1xx answers or the proxy's."""
        text = b"".join(self.header_lines).decode("latin-1").replace("\r\n", "\n")
        heads = [block for block in text.split("\n\n")[:-1] if block.startswith("HTTP/")]
        if not heads:
            return
        status_line, *lines = heads[-1].replace("\n ", " ").replace("\n\t", " ").split("\n")
        status = int(status_line.split()[1][:3])
        if status < 200:
            return
        self.status_code, fields = status, self.fields
        for line in lines:
            name, _, value = line.partition(":")
            name, value = name.lower(), value.strip(" \t")
            if name == "set-cookie":
                self.set_cookies.append(value)
            elif name not in fields:
                fields[name] = value
            elif name in ("x-robots-tag", "content-encoding"):  # of other fields, the first wins
                fields[name] += f", {value}"
        self.limit = self.asked.body_limit(self)

    def write(self, chunk: bytes) -> int | None:
        if self.limit is None:
            self.read_head()
        self.received += len(chunk)
        if self.limit:
            self.chunks.append(chunk)
            self.cut = self.received > self.limit
        else:
            self.cut = self.received > _DRAIN_BYTES or "content-length" not in self.fields
        return -1 if self.cut else None

    def open_socket(self, _purpose: int, to: Any) -> socket.socket | int:
        if self.asked.guarded and not self.proxied and not address.is_public(to.addr[0]):
            self.refused = True
            return int(pycurl.SOCKET_BAD)
        try:
            return socket.socket(to.family, to.socktype, to.protocol)
        except OSError:  # such as IPv6 on a machine without it; libcurl tries the next address
            return int(pycurl.SOCKET_BAD)


class CurlAdapter(BaseAdapter):
    """`send` starts a transfer and returns at once; `finished` runs them all."""

    def __init__(self) -> None:
        super().__init__()
        self._multi = pycurl.CurlMulti()
        self._multi.setopt(pycurl.M_MAXCONNECTS, 128)
        self._spare: list[pycurl.Curl] = []
        self._running: dict[pycurl.Curl, Transfer] = {}
        self._done: list[Transfer] = []
        self._new_pool = lru_cache(maxsize=64)(_connection_pool)
        self._clock = 0.0
        self._last_tick = time.monotonic()

    def send(  # type: ignore[override]
        self, request: Request, timeout: float, verify: bool | str, proxies: dict[str, str]
    ) -> Transfer:
        url = str(request.url)
        origin = urls.origin_of(url)
        transfer = Transfer(request, self._tick(), timeout)
        proxy = (select_proxy(origin, proxies) if proxies else None) or ""
        transfer.proxied = bool(proxy)
        if request.guarded and address.is_plainly_private(urls.hostname(origin)):
            transfer.failure = Fault.PRIVATE, "private address"
            self._done.append(transfer)
            return transfer
        curl = self._spare.pop() if self._spare else _new_handle()
        if request.reconnects:
            curl.setopt(pycurl.SHARE, self._new_pool(origin, request.reconnects))
        relayed = proxy and url.startswith("http:") and not proxy.startswith("socks")
        curl.setopt(pycurl.URL, origin)
        curl.setopt(pycurl.REQUEST_TARGET, url if relayed else url[len(origin) :])
        curl.setopt(pycurl.NOBODY if request.method == "HEAD" else pycurl.HTTPGET, True)
        curl.setopt(
            pycurl.HTTPHEADER,
            _header_lines(tuple(request.headers.items())),
        )
        curl.setopt(pycurl.PROXY, proxy.encode())
        if url.startswith("https:") or proxy:
            _trust(curl, verify if isinstance(verify, str) else None)
        curl.setopt(pycurl.HEADERFUNCTION, transfer.header_lines.append)
        curl.setopt(pycurl.WRITEFUNCTION, transfer.write)
        curl.setopt(pycurl.OPENSOCKETFUNCTION, transfer.open_socket)
        self._running[curl] = transfer
        self._multi.add_handle(curl)
        return transfer

    def finished(self, patience: float, wake_on: Sequence[int] = ()) -> list[Transfer]:
        """The transfers that have ended, waiting for some unless a `wake_on` file has input."""
        self._run()
        if not self._done and patience > 0:
            self._wait(patience, wake_on)
            self._run()
        done, self._done = self._done, []
        return done

    def close(self) -> None:
        for curl in self._running:
            self._multi.remove_handle(curl)
        self._running.clear()
        self._multi.close()

    def _tick(self) -> float:
        last, self._last_tick = self._last_tick, time.monotonic()
        self._clock += min(self._last_tick - last, _LONGEST_CHARGED_ABSENCE)
        return self._clock

    def _wait(self, patience: float, wake_on: Sequence[int]) -> None:
        readable, writable, _ = self._multi.fdset()
        wanted_ms = self._multi.timeout()
        patience = min(patience, wanted_ms / 1000 if wanted_ms >= 0 else patience, 0.05)
        if readable or writable or wake_on:
            select.select([*readable, *wake_on], writable, [], patience)
        else:  # libcurl leaves out a socket past 1,023, which select() cannot watch
            time.sleep(min(patience, 0.002) if self._running else patience)

    def _run(self) -> None:
        self._multi.perform()
        clock = self._tick()
        _, succeeded, failed = self._multi.info_read()
        for curl in succeeded:
            self._end(curl, None)
        for curl, code, message in failed:
            self._end(curl, _FAULTS.get(code) or (Fault.NETWORK, f"network error: {message}"))
        for curl in [c for c, transfer in self._running.items() if transfer.deadline < clock]:
            connected = curl.getinfo(pycurl.REQUEST_SIZE) > 0
            self._end(curl, (Fault.TIMEOUT, "timeout" if connected else TIMEOUT_CONNECTING))

    def _end(self, curl: pycurl.Curl, failure: tuple[Fault, str] | None) -> None:
        transfer = self._running.pop(curl)
        transfer.seconds = self._clock - transfer.started
        tunnelled = transfer.proxied and curl.getinfo(pycurl.HTTP_CONNECTCODE)
        if transfer.limit is None and not (failure and tunnelled):
            with suppress(ValueError, IndexError):
                transfer.read_head()
        if transfer.limit is None:
            refusal = (Fault.PRIVATE, "private address") if transfer.refused else None
            transfer.failure = refusal or failure or (Fault.NETWORK, "not an HTTP answer")
        elif transfer.limit and not transfer.cut:
            transfer.failure = failure
        if not transfer.proxied:
            transfer.peer = curl.getinfo(pycurl.PRIMARY_IP) or None
        self._multi.remove_handle(curl)
        curl.close() if transfer.asked.reconnects else self._spare.append(curl)
        self._done.append(transfer)


@lru_cache(maxsize=16)
def _header_lines(headers: tuple[tuple[str, str], ...]) -> list[bytes]:
    return [f"{name}: {value}".encode(errors="surrogateescape") for name, value in headers]


def _new_handle() -> pycurl.Curl:
    curl = pycurl.Curl()
    curl.setopt(pycurl.NOSIGNAL, True)
    curl.setopt(pycurl.NOPROXY, "")  # requests has applied no_proxy already
    curl.setopt(pycurl.BUFFERSIZE, 128 * 1024)
    return curl


def _connection_pool(_origin: str, _reconnects: int) -> pycurl.CurlShare:
    """Removing a transfer that timed out leaves its HTTP/2 connection in the pool that it used."""
    pool = pycurl.CurlShare()
    pool.setopt(pycurl.SH_SHARE, pycurl.LOCK_DATA_CONNECT)
    return pool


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
