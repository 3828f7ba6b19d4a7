"""Loading from the network. requests decides the proxy and the CA bundle; libcurl transfers."""

import os
from collections.abc import Callable, Mapping
from functools import lru_cache, partial
from typing import Any

import pycurl
from requests import Session

from crawldb.load.curl import CurlAdapter
from crawldb.load.transfer import CurlError, CurlRequest, CurlResponse
from crawldb.model import ANCHORS_HEADER, RENDERED_HEADER, Failure, Fault, Mode, Request, Response
from crawldb.web import content_codings, media, urls

_BROWSER_HEADERS = {
    "Accept": "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8",
    "Accept-Encoding": content_codings.OFFERED,
}


class HttpLoader:
    def __init__(self) -> None:
        self._adapter = CurlAdapter()
        self._environment = lru_cache(maxsize=1024)(_environment)

    def load(self, request: Request, on_response: Callable[[Response], None]) -> None:
        def ended(outcome: CurlResponse | CurlError) -> None:
            on_response(_response(request, outcome))

        try:
            verify, proxies = self._environment(urls.origin_of(request.url))
            # Not through a Session, which would follow redirects and keep cookies by itself.
            self._adapter.start(_prepared(request), ended, request.timeout, verify, proxies)
        except (pycurl.error, ValueError) as error:  # such as a proxy setting that is no URL
            ended(CurlError(Failure(Fault.WORKER, f"request not made: {type(error).__name__}")))

    @property
    def has_crashed(self) -> bool:
        return self._adapter.has_crashed

    def close(self) -> None:
        self._adapter.close()


def _response(request: Request, sent: CurlResponse | CurlError) -> Response:
    if isinstance(sent, CurlError):
        return Response(None, failure=sent.failure, seconds=sent.seconds)
    status: int | None = sent.status_code
    for header in (RENDERED_HEADER, ANCHORS_HEADER):  # which only the crawl may set
        sent.fields.pop(header, None)
    body, failure = b"", None
    if limit := _body_limit(request.mode, sent.status_code, sent.fields):
        try:
            coding = sent.fields.get("content-encoding", "")
            body = content_codings.decode(sent.content, coding, limit)
        except media.UnreadableError as error:
            status = status if error.fault is Fault.LIMIT else None
            failure = Failure(error.fault, error.reason)
    return Response(status, sent.fields, body, failure, sent.seconds, sent.set_cookies, sent.peer)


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
    prepared.method, prepared.body = request.method, request.body or None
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
