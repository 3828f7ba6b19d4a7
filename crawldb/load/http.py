"""Loading from the network. requests decides the proxy and the CA bundle; libcurl transfers."""

import os
from collections.abc import Mapping
from functools import lru_cache, partial
from typing import Any

from requests import Session

from crawldb import media, urls
from crawldb.load.curl import CurlAdapter, CurlError, CurlRequest
from crawldb.model import Failure, Fault, Mode, Request, Response

_BROWSER_HEADERS = {
    "Accept": "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8",
    "Accept-Encoding": "gzip, deflate",
}


class HttpLoader:
    def __init__(self) -> None:
        self._adapter = CurlAdapter()
        self._environment = lru_cache(maxsize=1024)(_environment)

    def load(self, request: Request) -> Response:
        verify, proxies = self._environment(urls.origin_of(request.url))
        try:
            # Not through a Session, which would follow redirects and keep cookies by itself.
            sent = self._adapter.send(
                _prepared(request), timeout=request.timeout, verify=verify, proxies=proxies
            )
        except CurlError as error:
            return Response(None, failure=error.failure, seconds=error.seconds)
        status, headers = sent.status_code, sent.fields
        response = Response(status, headers, b"", None, sent.seconds, sent.set_cookies, sent.peer)
        if not (limit := _body_limit(request.mode, status, headers)):
            return response
        try:
            body = media.decode(sent.content, headers.get("content-encoding", ""), limit)
        except media.UnreadableError as error:
            answered = status if error.fault is Fault.LIMIT else None
            return response._replace(status=answered, failure=Failure(error.fault, error.reason))
        return response._replace(body=body)

    def close(self) -> None:
        self._adapter.close()


def _environment(origin: str) -> tuple[bool | str, dict[str, str]]:
    """The CA bundle and proxies for an origin. No .netrc is read: it can name every host."""
    with Session() as session:
        found: Any = session.merge_environment_settings(origin, {}, None, None, None)
    verify = os.environ.get("SSL_CERT_FILE") or True if found["verify"] is True else found["verify"]
    proxies = {
        name: url for name, url in found["proxies"].items() if name in ("http", "https", "all")
    }
    return verify, proxies


def _prepared(request: Request) -> CurlRequest:
    prepared = CurlRequest()
    prepared.method = request.method
    prepared.url = request.url  # not prepare_url, which would quote it again
    headers: Any = {**_BROWSER_HEADERS, **request.headers}  # every name is in title case already
    prepared.headers = headers
    prepared.guarded, prepared.reconnects = request.guarded, request.reconnects
    prepared.on_send = request.on_send
    prepared.body_limit = partial(_body_limit, request.mode)
    return prepared


def _body_limit(mode: Mode, status: int, headers: Mapping[str, str]) -> int:
    media_type, _ = media.parse_content_type(headers.get("content-type", ""))
    return media.wanted_bytes(mode, status, media_type)
