"""The crawl's responses as the browser is given them, in the terms of the DevTools protocol."""

import json
from base64 import b64encode
from collections.abc import Mapping
from typing import Any

from crawldb.model import Response, Subrequest, header_fields

Answer = dict[str, Any]

# No form, dialog, pop-up, download, socket, frame or plug-in. Images are checked as links instead.
_POLICY = (
    "sandbox allow-scripts allow-same-origin; connect-src http: https: data: blob:; "
    "frame-src 'none'; object-src 'none'; img-src 'none'; media-src 'none'; font-src 'none'; "
    "manifest-src 'none'"
)
_LEFT_OUT = {
    *("content-encoding", "content-length", "transfer-encoding", "content-disposition"),
    *("cache-control", "expires", "pragma", "etag", "last-modified", "age", "date", "vary"),
    *("refresh", "clear-site-data", "cross-origin-opener-policy", "strict-transport-security"),
}
_STAND_IN_TYPE = "application/json; crawldb=withheld"
STAY: Answer = {"responseCode": 204}  # to a navigation, which then leaves the page as it is


def document(response: Response) -> Answer:
    return _answer(response, {"content-security-policy": _POLICY})


def resource(response: Response, is_data: bool) -> Answer:
    """The tab keeps a script, compiled, for its next page."""
    return _answer(response, {} if is_data else {"cache-control": "max-age=86400, immutable"})


def stand_in(request: Subrequest) -> Response:
    """For data that the crawl withholds. data.js knows it, and reports a page that uses it."""
    headers = _allowing(request.headers) | {"content-type": _STAND_IN_TYPE}
    return Response(200, headers, json.dumps({"crawldb-withheld": request.url}).encode())


def preflight(asked: Mapping[str, str]) -> Answer:
    """The request that follows is judged for itself, and its answer must still allow the page."""
    return _answer(Response(204), _allowing(asked))


def _allowing(asked: Mapping[str, str]) -> dict[str, str]:
    return {
        "access-control-allow-origin": asked.get("origin", "*"),
        "access-control-allow-headers": asked.get("access-control-request-headers", ""),
        "access-control-allow-methods": asked.get("access-control-request-method", ""),
        "access-control-allow-credentials": "true",
    }


def _answer(response: Response, added: Mapping[str, str]) -> Answer:
    kept = [pair for pair in header_fields(response.headers.items()) if pair[0] not in _LEFT_OUT]
    lines = "\0".join(f"{name}: {value}" for name, value in [*kept, *added.items()])
    return {
        "responseCode": response.status,
        "responsePhrase": "-",
        "binaryResponseHeaders": b64encode(lines.encode("latin-1", "replace")).decode(),
        "body": b64encode(response.body).decode(),
    }
