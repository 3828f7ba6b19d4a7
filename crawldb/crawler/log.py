"""The log of a crawl: each request at the level DEBUG, and each decision at INFO.

A URL may hold a login or a token, so every line passes a filter that takes those out.
"""

import logging
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager

log = logging.getLogger("crawldb.crawler")

_PARAMETER = re.compile(r"([?&;][^?&;=\s]+=)[^&;#\s]*[^&;#\s:.,]")


@contextmanager
def hiding(known_secrets: Callable[[], frozenset[str]]) -> Iterator[None]:
    def hide(record: logging.LogRecord) -> bool:
        from crawldb.workers import secrets

        def without_token(parameter: re.Match[str]) -> str:
            is_secret = secrets.is_secret_name(parameter[1]) or _names_a_token(parameter[1])
            return parameter[1] + secrets.REDACTED.decode() if is_secret else parameter[0]

        line = secrets.without(known_secrets(), record.getMessage(), "utf-8")
        record.msg, record.args = _PARAMETER.sub(without_token, line), ()
        return True

    log.addFilter(hide)
    try:
        yield
    finally:
        log.removeFilter(hide)


def _names_a_token(name: str) -> bool:
    return re.search(r"nonce|sig|sid=|sectok", name, re.IGNORECASE) is not None
