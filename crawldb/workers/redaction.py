"""Keeping cookies and credentials out of what is stored, even where the site echoes them.

A link's URL is left as it is, since the crawl must be able to request it.
"""

import html
import re
from base64 import b64decode
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from itertools import compress
from urllib.parse import quote, unquote

from crawldb.model import Batch, Job, Response

_SECRET_NAME = re.compile(
    r"cookie|auth|token|secret|sess|sid$|[cx]srf|key|passw|jwt", re.IGNORECASE
).search
# Bodies are stored decoded, so these would no longer be true.
_OF_THE_TRANSFER = (
    "connection",
    "content-encoding",
    "content-length",
    "keep-alive",
    "transfer-encoding",
)
_LOOKS_RANDOM = re.compile(r"(?=.*\d)(?=.*[A-Za-z])|\S{24}").match
_SHORTEST, _SHORTEST_OF_LETTERS = 8, 12  # or it may well be a word of the page
_REDACTED = "REDACTED"
_LINK = rb"""(?P<link>\b(?i:href|src|srcset|url)\s*[=(]\s*(?:"[^"<>]*+|'[^'<>]*+|[^\s"'<>)]*+))"""


def redact(batch: Batch, job: Job, response: Response) -> Response:
    if not response.body or not (batch.options.secret_names or job.cookie or response.cookies):
        return response
    secrets = sorted(set(_secrets(batch, job, response)), key=len, reverse=True)
    headers, body = dict(response.headers), response.body
    for secret in secrets:
        headers |= {n: v.replace(secret, _REDACTED) for n, v in headers.items() if n != "refresh"}
    spelled = (secret.encode(errors="surrogateescape") for secret in secrets)
    if echoed := [re.escape(secret) for secret in spelled if secret in body]:
        pattern = b"|".join([_LINK, *echoed])
        body = re.sub(pattern, lambda found: found["link"] or _REDACTED.encode(), body)
    return response._replace(headers=headers, body=body)


def stored_headers(headers: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    return compress(headers.items(), map(_is_stored, headers))


@lru_cache(maxsize=256)
def _is_stored(header: str) -> bool:
    return header not in _OF_THE_TRANSFER and not _SECRET_NAME(header)


def _secrets(batch: Batch, job: Job, response: Response) -> Iterator[str]:
    """A setting such as `theme=midnight` is no secret, and taking it out would spoil the page."""
    given = {name: batch.headers.get(name, "") for name in batch.options.secret_names}
    users_cookies = given.pop("Cookie", "")
    sent = f"{users_cookies};{job.cookie or ''}".split(";")
    received = [line.partition(";")[0] for line in response.cookies]
    pairs = [pair.partition("=")[::2] for pair in sent + received]
    pairs += [(name, part) for name, value in given.items() for part in _credentials(value)]
    for name, value in pairs:
        value = value.strip(' "')
        signs = _SECRET_NAME(name.strip()), _LOOKS_RANDOM(value), batch.options.logged_in
        is_long = len(value) >= (_SHORTEST_OF_LETTERS if value.isalpha() else _SHORTEST)
        if is_long and sum(map(bool, signs)) >= 2:
            yield from _spellings(value)


def _credentials(header: str) -> Iterator[str]:
    scheme, _, credentials = header.rpartition(" ")
    yield credentials
    if scheme.lower() == "basic":
        with suppress(ValueError):
            login = b64decode(credentials).decode()
            yield from (login, login.partition(":")[2])


def _spellings(value: str) -> Iterator[str]:
    """As it is, and as a URL, JSON or HTML would hold it."""
    for plain in {value, unquote(value, errors="surrogateescape")}:
        yield from (plain, quote(plain, safe="", errors="surrogateescape"))
        yield from (plain.replace("/", "\\/"), html.escape(plain))
