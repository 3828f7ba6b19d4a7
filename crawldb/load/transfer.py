"""One request on libcurl: what it may connect to, how much is read, and how it ended."""

import socket
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cached_property
from typing import Any

import pycurl
import requests
from requests.structures import CaseInsensitiveDict

from crawldb.load import failures
from crawldb.model import Failure, Fault
from crawldb.web import addresses

# An unwanted body this small is still read, because that keeps the connection open.
_DRAIN_BYTES = 64 * 1024
# If one of these is repeated, the first counts. Most other headers are lists.
_SINGLE = (
    *("content-length", "content-type", "date", "etag", "last-modified", "location", "refresh"),
    "retry-after",
)
_NOT_LISTS = ("x-robots-tag",)  # joined with a comma, one would take on the other's user agent


class CurlRequest(requests.PreparedRequest):
    """A request with what only `CurlAdapter` heeds. A plain one gets these defaults."""

    guarded = False
    reconnects = 0
    on_send: Callable[[], None] | None = None
    body_limit: Callable[[int, Mapping[str, str]], int] | None = None  # from the status and headers


class CurlResponse(requests.Response):
    def __init__(self, status: int, fields: dict[str, str], set_cookies: tuple[str, ...]) -> None:
        super().__init__()
        self.status_code = status
        self.fields = fields  # the headers in a plain dict, by lower-case name
        self.set_cookies = set_cookies
        self.seconds = 0.0
        self.peer: str | None = None
        del self.headers

    @cached_property
    def headers(self) -> CaseInsensitiveDict[str]:  # type: ignore[override]
        """Made on first use, since that takes as long as parsing them."""
        return CaseInsensitiveDict(self.fields)


class CurlError(requests.ConnectionError):
    def __init__(self, failure: Failure, seconds: float = 0.0) -> None:
        super().__init__(failure.reason)
        self.failure, self.seconds = failure, seconds


class Transfer:
    """libcurl's callbacks for one request."""

    def __init__(self, request: CurlRequest, proxied: bool) -> None:
        self._request, self._proxied = request, proxied
        self._header_lines: list[bytes] = []
        self._chunks: list[bytes] = []
        self._response: CurlResponse | None = None
        self._limit: float = 0
        self._received = 0
        self._cut = False
        self._why_no_socket: Failure | None = None

    def attach(self, curl: pycurl.Curl) -> None:
        curl.setopt(pycurl.HEADERFUNCTION, self._header_lines.append)
        curl.setopt(pycurl.WRITEFUNCTION, self._write)
        curl.setopt(pycurl.OPENSOCKETFUNCTION, self._open_socket)

    def outcome(self, curl: pycurl.Curl, code: int, message: str) -> CurlResponse | CurlError:
        """Once libcurl has ended it with this code."""
        failure = failures.of_transfer(curl, code, message, self._proxied) if code else None
        seconds = curl.getinfo(pycurl.TOTAL_TIME)
        in_tunnel = failure and self._proxied and curl.getinfo(pycurl.HTTP_CONNECTCODE)
        response, self._response = self._response, None
        if response is None and not in_tunnel:
            response = self._head()
        if response is None:
            not_http = Failure(Fault.NETWORK, "not an HTTP answer")
            return CurlError(self._why_no_socket or failure or not_http, seconds)
        if failure and self._limit and not self._cut:
            return CurlError(failure, seconds)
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
            self._why_no_socket = failures.PRIVATE
            return int(pycurl.SOCKET_BAD)
        try:
            return socket.socket(to.family, to.socktype, to.protocol)
        except OSError as error:  # libcurl tries the next address
            self._why_no_socket = self._why_no_socket or failures.of_socket(error)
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
        elif name not in _SINGLE:
            fields[name] += ("\n" if name in _NOT_LISTS else ", ") + value
    return CurlResponse(status, fields, tuple(cookies))
