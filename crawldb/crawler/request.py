"""From what a user typed to the settings that are stored and the secrets that are not."""

import os
import re
from base64 import b64encode
from collections.abc import Iterable
from dataclasses import dataclass, field, fields, replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from crawldb.crawler import cookie_files, seeds
from crawldb.crawler.cookies import Cookie
from crawldb.errors import StartError, UsageError
from crawldb.model import as_list
from crawldb.settings import FOLDER_URL, Location, Options, Settings
from crawldb.web import address, urls

_SCHEME = re.compile(r"[a-z][a-z0-9+.-]*://", re.IGNORECASE)
_HOST_FIRST = re.compile(r"(?:[^/@]*@)?(?:localhost|\[|[\w-]+(?:\.[\w-]+|:\d))", re.IGNORECASE)
_HEADER = re.compile(r"\s*([\w!#$%&'*+.^`|~-]+)\s*:[ \t]*([^\r\n\0]*?)\s*", re.ASCII)
_COOKIES = re.compile(r"\s*(?:cookie:\s*)?([^\s=;/\\]+=[^\r\n\0]*?)\s*", re.IGNORECASE)
_HARMLESS_HEADERS = {"Accept", "Accept-Language", "Cache-Control", "From", "User-Agent"}


@dataclass
class Secrets:
    """Headers for the starts' origins alone. They are never stored."""

    headers: dict[str, str] = field(default_factory=dict, repr=False)
    logins: dict[str, str] = field(default_factory=dict, repr=False)  # by origin, from its URL

    cookies: list[Cookie] = field(default_factory=list, repr=False)  # from files

    @property
    def names(self) -> tuple[str, ...]:
        implied = ["Authorization"] * bool(self.logins) + ["Cookie"] * bool(self.cookies)
        return tuple(sorted({*self.headers, *implied}))

    def keep_cookies_for(self, settings: Settings) -> None:
        """A browser's file holds every site's cookies. Only this site's are ever sent."""
        hosts = {urls.hostname(urls.origin_of(url)) for url in settings.entrances}
        sites = {host.removeprefix("www.") for host in hosts}
        own = [
            cookie
            for cookie in self.cookies
            if any(map(cookie.is_for_host, hosts))
            or any(f".{cookie.domain}".endswith(f".{site}") for site in sites)
        ]
        live = [cookie for cookie in own if not cookie.has_expired]
        if self.cookies and not live:
            raise UsageError(
                f"The cookie file has {'only expired cookies' if own else 'no cookie'} for "
                f"{min(hosts)}. Log in there, and save the file again."
            )
        self.cookies = live


@dataclass
class Request:
    """Only what was given: anything else keeps its stored value or its default."""

    starts: list[str]
    folder: str | None
    changes: dict[str, Any]
    secrets: Secrets

    @property
    def names_a_site(self) -> bool:
        return bool(self.starts or self.folder or self.changes.get("seeds"))

    def settings(self, stored: Settings | None = None) -> Settings:
        settings = replace(stored or Settings(), **self.changes)
        if self.starts or self.folder:
            settings = replace(settings, folder=self.folder, starts=tuple(self.starts))
        if settings.folder_url:
            settings = replace(settings, starts=(settings.folder_url + "index.html",))
            if settings.scope in ("domain", "any"):
                raise UsageError(
                    "A folder's scope is the folder. Use --external to check the rest."
                )
        elif settings.base_url:
            raise UsageError("--base-url says where a folder is published. Crawl a folder with it.")
        if lacking := set(settings.secret_names) - set(self.secrets.names):
            raise UsageError(
                f"This crawl sent {' and '.join(sorted(lacking))}, which is never stored. "
                "Give it again with --auth, --cookie or --header, or do without it in a new "
                "crawl: `crawldb recrawl START`."
            )
        self.secrets.keep_cookies_for(settings)
        reading = settings.reading
        return replace(
            settings,
            starts=tuple(dict.fromkeys(urls.stored_form(u, reading) for u in settings.starts)),
            seeds=tuple(dict.fromkeys(urls.stored_form(u, reading) for u in settings.seeds)),
            secret_names=self.secrets.names,
        )


def read_request(starts: tuple[Location, ...], options: Options, scheme: str = "https") -> Request:
    """`scheme` is tried for a public host that is typed without one."""
    for name in options.keys() - Options.__annotations__.keys():
        near = "".join(f" Try {n}." for n in get_close_matches(name, Options.__annotations__, 1))
        raise UsageError(f"There is no option {name}.{near}")
    given: dict[str, Any] = {name: value for name, value in options.items() if value is not None}
    if isinstance(given.get("cookie"), os.PathLike):
        given["cookie"] = [given["cookie"]]
    for name in ("include", "exclude", "ignore", "drop_param", "header", "cookie"):
        if name in given:
            given[name] = tuple(filter(None, as_list(given[name])))  # "" clears a stored list
    changes = {f.name: given[f.name] for f in fields(Settings) if f.name in given}
    given["cookie"], saved_cookies = _cookies(map(os.fspath, given.get("cookie", ())))
    headers = _headers(given)
    if harmless := {name: headers.pop(name) for name in _HARMLESS_HEADERS & headers.keys()}:
        changes["headers"] = harmless
    if not _HEADER.fullmatch(f"User-Agent: {given.get('user_agent', '')}"):
        raise UsageError("--user-agent must be one line of text.")
    _check_selectors(given.get("ignore", ()))

    secrets = Secrets(headers, cookies=saved_cookies)
    folders = [start for start in starts if os.path.isdir(start)]
    if folders and len(starts) > 1:
        raise UsageError(f"Crawl the folder {folders[0]} by itself, into a database of its own.")
    start_urls = [] if folders else [_url(os.fspath(s), scheme, secrets) for s in starts]
    if "seeds" in given:
        path = given["seeds"]
        changes["seeds"] = tuple(
            _url(text, scheme, secrets, f"{path}, line {line}: ") for line, text in seeds.read(path)
        )
    if "base_url" in given:
        base = _url(given["base_url"], "https", Secrets(), "--base-url: ").partition("?")[0]
        base = base.removesuffix("index.html").removesuffix("/") + "/"
        changes["base_url"] = None if base == FOLDER_URL else base
    return Request(start_urls, os.path.realpath(folders[0]) if folders else None, changes, secrets)


def check_folder(folder: str) -> None:
    if not os.path.isfile(os.path.join(folder, "index.html")):
        raise StartError(
            f"{folder} has no index.html to start from. Build the site, and name the folder "
            "that holds its index.html."
        )


def _url(text: str, scheme: str, secrets: Secrets, where: str = "") -> str:
    text = text.strip()
    shown = where + re.sub(r"(^\w+://)?.*@", r"\1", text)
    if not _SCHEME.match(text):
        if not where and os.path.isfile(text):
            raise UsageError(f"{text} is a file. Name its folder, or pass a list as --seeds.")
        if not _HOST_FIRST.match(text):
            raise StartError(f"{shown} is neither a folder nor a URL such as https://example.org/.")
        text = f"{'http' if _is_plain_http(text) else scheme}://{text}"
    url = urls.absolute(text)
    if url is None or not url.startswith(urls.WEB):
        raise UsageError(
            f"{shown} is not a valid http or https URL. To crawl files, name a folder."
        )
    url, login = urls.split_credentials(url.partition("#")[0])
    if login:
        secrets.logins[urls.origin_of(url)] = _basic(unquote(login) + ":" * (":" not in login))
    return url


def _is_plain_http(schemeless: str) -> bool:
    """A development server has a port or a local address, and seldom a certificate."""
    url = urls.absolute("http://" + schemeless)
    origin = urls.origin_of(urls.split_credentials(url)[0]) if url else "http://invalid"
    if port := re.search(r":(\d+)$", origin):
        return port[1] not in ("443", "8443")
    return address.is_plainly_private(urls.hostname(origin))


def _cookies(values: Iterable[str]) -> tuple[list[str], list[Cookie]]:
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
                "--cookie takes NAME=VALUE, or a cookie file. This has no NAME=, and no such "
                "file exists."
            )
    return pairs, saved


def _headers(given: dict[str, Any]) -> dict[str, str]:
    lines = list(given.get("header", ()))
    lines += [f"Cookie: {cookie}" for cookie in given.get("cookie", ())]
    if "auth" in given:
        if ":" not in given["auth"]:
            raise UsageError("--auth takes USER:PASSWORD.")
        lines.append(f"Authorization: {_basic(given['auth'])}")
    headers: dict[str, str] = {}
    for line in lines:
        if not (header := _HEADER.fullmatch(line)):  # the message leaves out what may be a secret
            raise UsageError("--header takes 'Name: value', on one line.")
        name, value = header[1].title(), header[2]
        headers[name] = (
            f"{headers[name]}; {value}" if name == "Cookie" and name in headers else value
        )
    return headers


def _basic(login: str) -> str:
    return "Basic " + b64encode(login.encode(errors="surrogateescape")).decode()


def _check_selectors(selectors: tuple[str, ...]) -> None:
    for selector in selectors:
        from crawldb.web.parsers import check_selector

        try:
            check_selector(selector)
        except ValueError as error:
            raise UsageError(f"--ignore {selector} is not a CSS selector: {error}.") from None
