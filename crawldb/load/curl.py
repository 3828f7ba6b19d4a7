"""A requests adapter on libcurl. It works mounted on a `Session`, and can also run many at once.

Unlike the default adapter, it puts the request target on the wire exactly as given, times out a
whole transfer, never lets a body grow past its limit, and can judge the address really connected
to. The content is as it was sent: Content-Encoding is not undone.
"""

import math
import os
from collections.abc import Callable, Mapping
from functools import lru_cache
from queue import SimpleQueue
from typing import Any

import pycurl
import requests
from requests.adapters import BaseAdapter
from requests.utils import DEFAULT_CA_BUNDLE_PATH, select_proxy

from crawldb.load.failures import PRIVATE
from crawldb.load.socket_loop import SocketLoop
from crawldb.load.transfer import CurlError, CurlRequest, CurlResponse, Transfer
from crawldb.web import addresses, urls


class CurlAdapter(BaseAdapter):
    def __init__(self) -> None:
        super().__init__()
        self._loop = SocketLoop()
        self._spare: list[pycurl.Curl] = []
        self._pool = lru_cache(maxsize=64)(_connection_pool)

    def send(
        self,
        request: requests.PreparedRequest,
        stream: bool = False,
        timeout: Any = None,
        verify: bool | str = True,
        cert: Any = None,
        proxies: Mapping[str, str] | None = None,
    ) -> CurlResponse:
        if request.method not in ("GET", "HEAD", "POST") or cert or not verify:
            raise ValueError("CurlAdapter sends only GET, HEAD and POST, and always verifies.")
        ended: SimpleQueue[CurlResponse | CurlError] = SimpleQueue()
        self.start(request, ended.put, timeout, verify, proxies)
        if isinstance(outcome := ended.get(), CurlError):
            raise outcome
        outcome.request, outcome.url = request, str(request.url)
        return outcome

    def start(
        self,
        request: requests.PreparedRequest,
        on_end: Callable[[CurlResponse | CurlError], None],
        timeout: Any,
        verify: bool | str,
        proxies: Mapping[str, str] | None,
    ) -> None:
        """Like `send`, but returns at once. `on_end` is called from the socket loop's thread."""
        own = request if isinstance(request, CurlRequest) else CurlRequest()
        origin = urls.origin_of(str(request.url))
        if own.guarded and addresses.is_plainly_private(urls.hostname(origin)):
            return on_end(CurlError(PRIVATE))
        proxy = (select_proxy(origin, dict(proxies)) if proxies else None) or ""
        try:
            curl = self._spare.pop()
        except IndexError:
            curl = _new_handle()
        if own.reconnects:
            curl.setopt(pycurl.SHARE, self._pool(origin, own.reconnects))
        _set_request(curl, request, origin, proxy, timeout)
        if origin.startswith("https:") or proxy:
            _trust(curl, verify if isinstance(verify, str) else None)
        transfer = Transfer(own, bool(proxy))
        transfer.attach(curl)

        def finish(code: int, message: str) -> None:
            outcome = transfer.outcome(curl, code, message)
            if own.reconnects:
                curl.close()
            else:
                self._spare.append(curl)
            on_end(outcome)

        return self._loop.add(curl, own.on_send, finish)

    @property
    def has_crashed(self) -> bool:
        return self._loop.has_crashed

    def close(self) -> None:
        self._loop.close()


def _connection_pool(_origin: str, _reconnects: int) -> pycurl.CurlShare:
    """A transfer that times out leaves its HTTP/2 connection in the pool that it used."""
    pool = pycurl.CurlShare()
    pool.setopt(pycurl.SH_SHARE, pycurl.LOCK_DATA_CONNECT)
    return pool


def _new_handle() -> pycurl.Curl:
    curl = pycurl.Curl()
    curl.setopt(pycurl.NOSIGNAL, True)
    curl.setopt(pycurl.NOPROXY, "")  # requests has applied no_proxy already
    curl.setopt(pycurl.BUFFERSIZE, 128 * 1024)
    return curl


def _set_request(
    curl: pycurl.Curl, request: requests.PreparedRequest, origin: str, proxy: str, timeout: Any
) -> None:
    url = str(request.url)
    relayed = proxy and url.startswith("http:") and not proxy.startswith("socks")
    seconds = sum(filter(None, timeout)) if isinstance(timeout, tuple) else timeout or 0
    curl.setopt(pycurl.URL, origin)
    curl.setopt(pycurl.REQUEST_TARGET, url if relayed else urls.target_of(url))
    curl.setopt(pycurl.NOBODY if request.method == "HEAD" else pycurl.HTTPGET, True)
    if request.method == "POST":
        curl.setopt(pycurl.COPYPOSTFIELDS, request.body or b"")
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
