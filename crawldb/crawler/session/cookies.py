"""A cookie jar, by RFC 6265. Its size is bounded, and it lives only in memory."""

import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from ipaddress import ip_address

from crawldb.web import addresses, urls

_MOST_COOKIES = 180  # as browsers keep for a site
_LONGEST_COOKIE = 4096
_LONGEST_HEADER = 8000  # servers refuse more, and a good page would then look broken


@dataclass(frozen=True)
class Cookie:
    name: str
    value: str = field(repr=False)
    domain: str
    host_only: bool = True
    path: str = "/"
    secure: bool = False
    expires: float | None = None
    may_be_the_login: bool = False  # so no other cookie pushes it out

    @property
    def has_expired(self) -> bool:
        return self.expires is not None and self.expires <= time.time()

    def is_for_host(self, host: str) -> bool:
        return host == self.domain or (not self.host_only and _is_below(host, self.domain))

    def is_for(self, url: str) -> bool:
        host, path = _host_and_path(url)
        in_path = path == self.path or path.startswith(self.path.removesuffix("/") + "/")
        safe = url.startswith("https:") or addresses.is_loopback(host)  # as browsers judge it
        return self.is_for_host(host) and in_path and (safe or not self.secure)


class Jar:
    def __init__(self, users: Sequence[Cookie] = ()) -> None:
        self._cookies: dict[tuple[str, str, str], Cookie] = {}
        self._room = _MOST_COOKIES + len(users)
        for cookie in users:
            self.put(replace(cookie, may_be_the_login=True))

    def __iter__(self) -> Iterator[Cookie]:
        return iter(self._cookies.values())

    def put(self, cookie: Cookie) -> None:
        """An expired cookie removes the one that it replaces."""
        self._cookies[key := (cookie.name, cookie.domain, cookie.path)] = cookie
        if cookie.has_expired:
            del self._cookies[key]
        elif len(self._cookies) > self._room:
            others = (key for key, old in self._cookies.items() if not old.may_be_the_login)
            del self._cookies[next(others, key)]

    def header(self, url: str, given: str = "") -> str:
        """The Cookie header. The `given` pairs are in it too, unless the site has replaced them."""
        own = [c for c in self._cookies.values() if c.is_for(url) and not c.has_expired]
        names = {cookie.name for cookie in own}
        pairs = [pair for name, pair in named_pairs(given) if name not in names]
        room, sent = _LONGEST_HEADER - len("; ".join(pairs)), set()
        for cookie in sorted(own, key=lambda cookie: not cookie.may_be_the_login):
            if (size := len(f"; {cookie.name}={cookie.value}")) <= room:
                room -= size
                sent.add(cookie)
        in_order = sorted(filter(sent.__contains__, own), key=lambda cookie: -len(cookie.path))
        return "; ".join([*pairs, *(f"{cookie.name}={cookie.value}" for cookie in in_order)])


def named_pairs(header: str) -> Iterator[tuple[str, str]]:
    """Each NAME=VALUE of a Cookie header, with its name."""
    for pair in filter(None, map(str.strip, header.split(";"))):
        yield pair.partition("=")[0], pair


def parse(line: str, url: str) -> Cookie | None:
    """The cookie that a Set-Cookie header sets; None if a browser would ignore it."""
    from http.cookiejar import http2time  # type: ignore[attr-defined]

    # Headers were read as Latin-1, so this keeps the bytes that were on the wire.
    line = line.encode("latin-1", "ignore").decode(errors="surrogateescape")
    pair, *rest = line.split(";")
    name, equals, value = (part.strip(" \t") for part in pair.partition("="))
    if not (name and equals) or len(pair) > _LONGEST_COOKIE or has_controls(pair):
        return None
    attributes = {k.strip().lower(): v.strip() for k, _, v in (a.partition("=") for a in rest)}
    host, path = _host_and_path(url)
    own_path = attributes.get("path", "")
    expires = None
    with suppress(ValueError, OverflowError):
        expires = http2time(attributes.get("expires", ""))
    with suppress(KeyError, ValueError, OverflowError):
        expires = time.time() + int(attributes["max-age"])
    cookie = Cookie(
        name,
        value,
        host,
        path=own_path if own_path.startswith("/") else path.rpartition("/")[0] or "/",
        secure="secure" in attributes,
        expires=expires,
    )
    if not (domain := attributes.get("domain", "").lower().removeprefix(".")):
        return cookie
    if domain == host or ("." in domain and _is_below(host, domain)):
        return replace(cookie, domain=domain, host_only=False)
    return None


def has_controls(text: str) -> bool:
    return any(character < " " and character != "\t" for character in text) or "\x7f" in text


def _host_and_path(url: str) -> tuple[str, str]:
    return urls.hostname(urls.origin_of(url)), urls.path_of(url)


def _is_below(host: str, domain: str) -> bool:
    if not host.endswith("." + domain):
        return False
    with suppress(ValueError):
        return not ip_address(host)
    return True
