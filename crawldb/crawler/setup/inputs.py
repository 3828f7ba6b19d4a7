"""From what a user typed to the settings that are stored and the secrets that are not."""

import os
import re
from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import unquote

from crawldb.crawler.session import logins
from crawldb.crawler.session.logins import Secrets
from crawldb.crawler.setup import seeds
from crawldb.errors import StartError, UsageError
from crawldb.load.browser import program
from crawldb.messages import Message, command
from crawldb.options import FOLDER_URL, RunOptions, Settings
from crawldb.options.declaring import Location
from crawldb.web import addresses, routes, urls

_SCHEME = re.compile(r"[a-z][a-z0-9+.-]*://", re.IGNORECASE)
_HOST_FIRST = re.compile(r"(?:[^/@]*@)?(?:localhost|\[|[\w-]+(?:\.[\w-]+|:\d))", re.IGNORECASE)


@dataclass
class Inputs:
    """Only what was given: anything else keeps its stored value or its default."""

    starts: list[str]
    folder: str | None
    changes: dict[str, Any]
    secrets: Secrets
    browser: str | None

    @property
    def names_a_site(self) -> bool:
        return bool(self.starts or self.folder or self.changes.get("seeds"))

    def offline_settings(self, stored: Settings | None, of_answers: Settings) -> Settings:
        """No request is made, so the login is that of the stored answers, and is not needed."""
        settings = self.settings(stored and replace(stored, secret_names=()))
        sent = {name: getattr(of_answers, name) for name in ("user_agent", "headers")}
        if self.secrets.names or any(self.changes.get(n, v) != v for n, v in sent.items()):
            raise UsageError(
                Message(
                    "An offline crawl sends nothing. Leave out {auth}, {cookie}, {header} and "
                    "{user_agent}."
                )
            )
        settings = replace(settings, secret_names=of_answers.secret_names, **sent)
        if not settings.folder:
            return settings
        surveyed = {
            name: getattr(of_answers, name)
            for name in ("guessed_url", "guessed_host", "index_pages")
        }
        return replace(settings, **surveyed).with_folder_starts()

    def settings(self, stored: Settings | None = None) -> Settings:
        settings = replace(stored or Settings(), **self.changes)
        if self.starts or self.folder:
            settings = replace(settings, folder=self.folder, starts=tuple(self.starts))
        if settings.folder_url:
            settings = settings.with_folder_starts()
            if settings.scope in ("domain", "any"):
                raise UsageError(
                    Message("A folder's scope is the folder. Use {external} to check the rest.")
                )
        elif settings.base_url:
            raise UsageError(
                Message("{base_url} says where a folder is published. Crawl a folder with it.")
            )
        if lacking := set(settings.secret_names) - set(self.secrets.names):
            raise UsageError(
                Message(
                    "This crawl used a login, which is never stored. Give the same {auth}, "
                    "{cookie} or {header} again; it sent {}. Only if the site needs none, "
                    "start afresh with {}.",
                    " and ".join(sorted(lacking)),
                    command("recrawl", settings.site),
                )
            )
        self.secrets.keep_cookies_for(settings)
        return replace(
            settings,
            starts=_as_stored(settings.starts, settings),
            seeds=_as_stored(settings.seeds, settings),
            secret_names=self.secrets.names,
        )


def read_inputs(
    starts: tuple[Location, ...], given: dict[str, Any], options: RunOptions, scheme: str = "https"
) -> Inputs:
    """`given` holds the settings. `scheme` is tried for a public host that is typed without one."""
    changes = dict(given)
    secrets, harmless_headers = logins.read(options)
    if harmless_headers:
        changes["headers"] = harmless_headers
    if not logins.HEADER.fullmatch(f"User-Agent: {given.get('user_agent', '')}"):
        raise UsageError(Message("{user_agent} must be one line of text."))
    _check_selectors(given.get("ignore", ()))
    if options.browser:
        program.check_named(options.browser)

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
        changes["base_url"] = _base_url(given["base_url"])
    folder = os.path.realpath(folders[0]) if folders else None
    return Inputs(start_urls, folder, changes, secrets, options.browser)


def _as_stored(given: tuple[str, ...], settings: Settings) -> tuple[str, ...]:
    """Only a browser can tell one route of an app from another."""
    pages = map(routes.document_of, given) if settings.render == "never" else given
    return tuple(dict.fromkeys(urls.stored_form(page, settings) for page in pages))


def _base_url(text: str) -> str | None:
    """A path alone will do. An empty value, as a CI variable may give, is none."""
    if not (text := text.strip()):
        return None
    if text.startswith("/") and not text.startswith("//"):
        text = FOLDER_URL + text[1:]
    base = _url(text, "https", Secrets(), "The base URL ").partition("?")[0].partition("#")[0]
    return base.removesuffix("index.html").removesuffix("/") + "/"


def _url(text: str, scheme: str, secrets: Secrets, where: str = "") -> str:
    text = text.strip()
    shown = where + urls.without_login(text)
    if not _SCHEME.match(text):
        if not where and os.path.isfile(text):
            raise UsageError(
                Message("{} is a file. Name its folder, or pass a list as {seeds}.", text)
            )
        if not _HOST_FIRST.match(text):
            raise StartError(f"{shown} is neither a folder nor a URL such as https://example.org/.")
        text = f"{'http' if _is_plain_http(text) else scheme}://{text}"
    url = urls.absolute(text)
    if url is None or not url.startswith(urls.WEB):
        raise UsageError(
            f"{shown} is not a valid http or https URL. To crawl files, name a folder."
        )
    url, login = urls.split_credentials(routes.join(*url.partition("#")[::2])[0])
    if login:
        secrets.logins[urls.origin_of(url)] = logins.basic(
            unquote(login) + ":" * (":" not in login)
        )
    return url


def _is_plain_http(schemeless: str) -> bool:
    """A development server has a port or a local address, and seldom a certificate."""
    url = urls.absolute("http://" + schemeless)
    origin = urls.origin_of(urls.split_credentials(url)[0]) if url else "http://invalid"
    if port := re.search(r":(\d+)$", origin):
        return port[1] not in ("443", "8443")
    return addresses.is_plainly_private(urls.hostname(origin))


def _check_selectors(selectors: tuple[str, ...]) -> None:
    for selector in selectors:
        from crawldb.extract.parsers import check_selector

        try:
            check_selector(selector)
        except ValueError as error:
            raise UsageError(
                Message("{ignore} {} is not a CSS selector: {}.", selector, error)
            ) from None
