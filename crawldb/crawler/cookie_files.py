"""Reading the cookie files that curl, wget, browsers and their extensions save."""

import json
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

import webencodings

from crawldb.crawler.cookies import Cookie, has_controls
from crawldb.errors import UsageError

_MOST_BYTES = 64 * 1024 * 1024
_MILLISECONDS_FROM = 10**11  # as seconds, this would be the year 5138


def read(path: Path) -> list[Cookie]:
    """Every cookie in the file, for whatever site. No message shows a value."""
    try:
        with path.open("rb") as file:
            data = file.read(_MOST_BYTES)
        if data.startswith(b"SQLite format 3\0"):
            cookies = list(_from_firefox(path))
        elif (text := webencodings.decode(data, "utf-8")[0].lstrip()).startswith(("[", "{")):
            cookies = list(_from_json(json.loads(text)))
        else:
            cookies = list(_from_netscape(text))
    except OSError as error:
        raise UsageError(f"Cannot read the cookies in {path}: {error.strerror}.") from None
    except (ValueError, LookupError, TypeError, AttributeError, sqlite3.Error):
        cookies = []
    if not cookies or any(has_controls(cookie.name + cookie.value) for cookie in cookies):
        raise UsageError(
            f"{path} is not a cookie file that crawldb can read. Give it a cookies.txt as "
            "`curl -c` writes, a browser extension's JSON export, or Firefox's cookies.sqlite."
        )
    return cookies


def _from_netscape(text: str) -> Iterator[Cookie]:
    for line in text.splitlines():
        line = line.strip().removeprefix("#HttpOnly_")
        if line and not line.startswith("#"):
            fields = line.split("\t") if "\t" in line else line.split(None, 6)
            domain, subdomains, path, secure, expires, name, *value = fields
            host_only, is_secure = subdomains.upper() != "TRUE", secure.upper() == "TRUE"
            yield _cookie(name, "".join(value), domain, host_only, path, is_secure, expires)


def _from_json(export: Any) -> Iterator[Cookie]:
    """A list as extensions and Selenium give it, or Playwright's storage state."""
    for one in export["cookies"] if isinstance(export, dict) else export:
        yield _cookie(
            one["name"],
            one["value"],
            one["domain"],
            one.get("hostOnly", not one["domain"].startswith(".")),
            one.get("path"),
            one.get("secure", False),
            one.get("expirationDate") or one.get("expires") or one.get("expiry"),
        )


def _from_firefox(path: Path) -> Iterator[Cookie]:
    """From a copy, because a running Firefox keeps the file locked."""
    with tempfile.TemporaryDirectory() as folder:
        copy = shutil.copyfile(path, Path(folder, "cookies"))
        with suppress(FileNotFoundError):
            shutil.copyfile(f"{path}-wal", f"{copy}-wal")
        with closing(sqlite3.connect(copy)) as connection:
            query = "SELECT name, value, host, path, isSecure, expiry FROM moz_cookies"
            for name, value, host, where, secure, expiry in connection.execute(query).fetchall():
                yield _cookie(name, value, host, not host.startswith("."), where, secure, expiry)


def _cookie(
    name: str, value: str, domain: str, host_only: bool, path: Any, secure: bool, expiry: Any
) -> Cookie:
    moment = float(expiry or 0)  # 0 or less for a session cookie
    moment = moment / 1000 if moment > _MILLISECONDS_FROM else moment
    host = domain.lower().removeprefix(".")
    host = host.partition(":")[0] if host.count(":") == 1 else host  # wget writes the port too
    expires = moment if moment > 0 else None
    return Cookie(
        f"{name}", f"{value}", host, bool(host_only), f"{path or '/'}", bool(secure), expires
    )
