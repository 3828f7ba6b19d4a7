"""Keeping cookies and credentials out of a stored response, even where the site echoes them."""

import re
from base64 import b64decode
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from urllib.parse import unquote

from crawldb.model import Batch, Job, Response

_SECRET_NAME = re.compile(
    r"cookie|auth|token|secret|sess|sid$|[cx]srf|key|passw|log(?:ged.?)?in|jwt", re.IGNORECASE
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
_SHORTEST = 8  # or it may well be a word of the page
_REDACTED = "REDACTED"


def redact(batch: Batch, job: Job, response: Response) -> tuple[dict[str, str], bytes]:
    """The headers and the body."""
    headers = {name: value for name, value in response.headers.items() if _is_kept(name)}
    body = response.body
    if not (batch.options.secret_names or job.cookie or response.cookies):
        return headers, body
    for secret in sorted(set(_secrets(batch, job, response)), key=len, reverse=True):
        body = body.replace(secret.encode(errors="surrogateescape"), _REDACTED.encode())
        headers = {name: value.replace(secret, _REDACTED) for name, value in headers.items()}
    return headers, body


@lru_cache(maxsize=256)
def _is_kept(header: str) -> bool:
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
        if len(value) >= _SHORTEST and sum(map(bool, signs)) >= 2:
            yield from (value, unquote(value, errors="surrogateescape"))


def _credentials(header: str) -> Iterator[str]:
    scheme, _, credentials = header.rpartition(" ")
    yield credentials
    if scheme.lower() == "basic":
        with suppress(ValueError):
            login = b64decode(credentials).decode()
            yield login
            if not (password := login.partition(":")[2]).isalpha():
                yield password
