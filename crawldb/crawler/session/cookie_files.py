"""Reading the cookie files that curl, wget, browsers and their extensions save."""

import json
import re
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator, Set
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import parse_qsl

import webencodings

from crawldb.crawler.session.cookies import Cookie, has_controls
from crawldb.errors import UsageError

_MOST_BYTES = 64 * 1024 * 1024
_MILLISECONDS_FROM = 10**11  # as seconds, this would be the year 5138
# Analytics scripts give their cookies such names too, and begin them with _.
_NAMES_A_LOGIN = re.compile(r"(?i)(?!_).*(?:sid$|sess|auth|token|log|jwt|remember|user)").match
_GUARDS_A_FORM_OR_A_HOST = re.compile(r"[cx]srf|antiforgery|^_*cf_", re.IGNORECASE).search


class Saved(NamedTuple):
    cookie: Cookie
    container: str = ""  # a browser keeps a separate set of cookies for each
    may_be_a_login: bool = True


def for_site(every: list[Saved], hosts: Set[str]) -> list[Cookie]:
    """A browser's file holds every site's cookies. Only those of these hosts' sites are given."""
    own = [saved for saved in every if _is_for_a_site(saved.cookie, hosts)]
    if not (live := [saved for saved in own if not saved.cookie.has_expired]):
        raise UsageError(
            f"The cookie file has {'only expired cookies' if own else 'no cookie'} for "
            f"{min(hosts)}. Log in there, and save the file again."
        )
    export = "Export the cookies of a logged-in tab with an extension, or give them as NAME=VALUE."
    containers = {saved.container for saved in live if saved.may_be_a_login}
    if not containers:
        raise UsageError(
            f"The cookie file seems to hold no login for {min(hosts)}. Firefox keeps the cookies "
            f"that end with its session elsewhere. {export}"
        )
    if len(containers) > 1:
        raise UsageError(
            f"The cookie file has logins for {min(hosts)} in {len(containers)} containers, which "
            f"may be different accounts. {export}"
        )
    return [saved.cookie for saved in live if saved.container in containers]


def _is_for_a_site(cookie: Cookie, hosts: Set[str]) -> bool:
    sites = (host.removeprefix("www.") for host in hosts)
    is_below = any(f".{cookie.domain}".endswith(f".{site}") for site in sites)
    return is_below or any(map(cookie.is_for_host, hosts))


def read(path: Path) -> list[Saved]:
    """Every cookie in the file, for whatever site. No message shows a value."""
    try:
        with path.open("rb") as file:
            data = file.read(_MOST_BYTES)
        if data.startswith(b"SQLite format 3\0"):
            cookies = list(_from_firefox(path))
        elif (text := webencodings.decode(data, "utf-8")[0].lstrip()).startswith(("[", "{")):
            cookies = list(_from_json(json.loads(text)))
        else:
            cookies = list(map(Saved, _from_netscape(text)))
    except OSError as error:
        raise UsageError(f"Cannot read the cookies in {path}: {error.strerror}.") from None
    except (ValueError, LookupError, TypeError, AttributeError, sqlite3.Error):
        cookies = []
    if not cookies or any(has_controls(cookie.name + cookie.value) for cookie, *_ in cookies):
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


def _from_json(export: Any) -> Iterator[Saved]:
    """A list as extensions and Selenium give it, or Playwright's storage state."""
    for one in export["cookies"] if isinstance(export, dict) else export:
        cookie = _cookie(
            one["name"],
            one["value"],
            one["domain"],
            one.get("hostOnly", not one["domain"].startswith(".")),
            one.get("path"),
            one.get("secure", False),
            one.get("expirationDate") or one.get("expires") or one.get("expiry"),
        )
        yield Saved(cookie, str(one.get("storeId") or ""))


def _from_firefox(path: Path) -> Iterator[Saved]:
    for row in _firefox_rows(path):
        name, host = row["name"], row["host"]
        where = row["path"], row["isSecure"], row["expiry"]
        cookie = _cookie(name, row["value"], host, not host.startswith("."), *where)
        context = dict(parse_qsl(row.get("originAttributes", "").removeprefix("^")))
        # A partition, as in (https,a.example), names the site within whose pages it was set.
        embedder = context.get("partitionKey", "").strip("()").split(",")[1:2]
        if all(f".{cookie.domain}".endswith(f".{site}") for site in embedder):
            is_like_a_login = row.get("isHttpOnly") or _NAMES_A_LOGIN(name)
            may_be_a_login = bool(is_like_a_login) and not _GUARDS_A_FORM_OR_A_HOST(name)
            yield Saved(cookie, context.get("userContextId", ""), may_be_a_login)


def _firefox_rows(path: Path) -> list[dict[str, Any]]:
    """From a copy, because a running Firefox keeps the file locked."""
    with tempfile.TemporaryDirectory() as folder:
        copy = shutil.copyfile(path, Path(folder, "cookies"))
        with suppress(FileNotFoundError):
            shutil.copyfile(f"{path}-wal", f"{copy}-wal")
        with closing(sqlite3.connect(copy)) as connection:
            connection.row_factory = sqlite3.Row
            return list(map(dict, connection.execute("SELECT * FROM moz_cookies")))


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
