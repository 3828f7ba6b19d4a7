"""From `auth`, `cookie` and `header` to the secrets that a run sends and never stores."""

import os
import re
from base64 import b64encode
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from crawldb.crawler.session import cookie_files
from crawldb.crawler.session.cookies import Cookie
from crawldb.errors import UsageError
from crawldb.messages import Message
from crawldb.options import RunOptions, Settings
from crawldb.web import urls

HEADER = re.compile(r"\s*([\w!#$%&'*+.^`|~-]+)\s*:[ \t]*([^\r\n\0]*?)\s*", re.ASCII)
_COOKIES = re.compile(r"\s*(?:cookie:\s*)?([^\s=;/\\]+=[^\r\n\0]*?)\s*", re.IGNORECASE)
_HARMLESS_HEADERS = {
    "Accept",
    "Accept-Encoding",
    "Accept-Language",
    "Cache-Control",
    "From",
    "User-Agent",
}


@dataclass
class Secrets:
    """Headers for the starts' origins alone. They are never stored."""

    headers: dict[str, str] = field(default_factory=dict, repr=False)
    logins: dict[str, str] = field(default_factory=dict, repr=False)  # by origin, from its URL
    saved: list[cookie_files.Saved] = field(default_factory=list, repr=False)  # for any site
    cookies: list[Cookie] = field(default_factory=list, repr=False)  # those of them that are sent

    @property
    def names(self) -> tuple[str, ...]:
        implied = ["Authorization"] * bool(self.logins) + ["Cookie"] * bool(self.saved)
        return tuple(sorted({*self.headers, *implied}))

    def keep_cookies_for(self, settings: Settings) -> None:
        hosts = {urls.hostname(urls.origin_of(url)) for url in settings.entrances}
        self.cookies = cookie_files.for_site(self.saved, hosts) if self.saved else []


def read(options: RunOptions) -> tuple[Secrets, dict[str, str]]:
    """The secrets, and the headers that are harmless enough to store."""
    pairs, saved = _cookies(options.cookie)
    lines = [*options.header, *(f"Cookie: {pair}" for pair in pairs)]
    if options.auth is not None:
        if ":" not in options.auth:
            raise UsageError(Message("{auth} takes USER:PASSWORD."))
        lines.append(f"Authorization: {basic(options.auth)}")
    headers: dict[str, str] = {}
    for line in lines:
        if not (header := HEADER.fullmatch(line)):  # the message leaves out what may be a secret
            raise UsageError(Message("{header} takes 'Name: value', on one line."))
        name, value = header[1].title(), header[2]
        is_more = name == "Cookie" and name in headers
        headers[name] = f"{headers[name]}; {value}" if is_more else value
    harmless = {name: headers.pop(name) for name in sorted(_HARMLESS_HEADERS & headers.keys())}
    return Secrets(headers, saved=saved), harmless


def basic(login: str) -> str:
    return "Basic " + b64encode(login.encode(errors="surrogateescape")).decode()


def _cookies(values: Iterable[str]) -> tuple[list[str], list[cookie_files.Saved]]:
    """The NAME=VALUE pairs, and the cookies in the files."""
    pairs, saved = [], []
    for value in values:
        path = os.path.expanduser(value)
        if os.path.exists(path):
            saved += cookie_files.read(Path(path))
        elif cookie := _COOKIES.fullmatch(value):
            pairs.append(cookie[1])
        else:  # the message leaves out what may be a secret
            raise UsageError(
                Message(
                    "{cookie} takes NAME=VALUE, or a cookie file. This has no NAME=, and no such "
                    "file exists."
                )
            )
    return pairs, saved
