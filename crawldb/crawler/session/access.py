"""What each request may carry, and where it may connect. Secrets and cookies stay in memory.

Each page is asked for as a first-time visitor would: with the user's cookies, and those that a
start or a redirect has set. What other pages set, such as "recently viewed", would invent links.
"""

from dataclasses import replace

from crawldb.crawler.scope import Scope
from crawldb.crawler.session import cookies
from crawldb.crawler.session.logins import Secrets
from crawldb.model import Job, Result
from crawldb.options import FOLDER_URL, USER_AGENT
from crawldb.store.write.state import StateKeeper
from crawldb.web import addresses, urls

_MOST_JARS = 1000
_SITE = ""  # the name of the site's own jar


class Access:
    def __init__(self, state: StateKeeper, secrets: Secrets, scope: Scope) -> None:
        settings = state.crawl.settings
        self._settings, self._secrets = settings, secrets
        self._scope, self._state = scope, state
        first_of = {urls.origin_of(url): url for url in reversed(settings.starts + settings.seeds)}
        self._typed = set(first_of)
        self._entries = {*settings.starts, *first_of.values()}  # with where they redirect to
        self._trusted = {urls.origin_of(url) for url in settings.entrances}
        self._jars = {_SITE: cookies.Jar(secrets.cookies)} if secrets.cookies else {}
        self._users_cookies = {
            name for name, _ in cookies.named_pairs(secrets.headers.get("Cookie", ""))
        } | {cookie.name for cookie in secrets.cookies}
        self.cookie_changes = 0
        if settings.base_url and not settings.base_url.startswith(FOLDER_URL):
            state.change(public=not addresses.is_plainly_private(urls.hostname(settings.base_url)))

    def headers(self, origin: str) -> dict[str, str]:
        settings = self._settings
        headers = {"User-Agent": USER_AGENT, **settings.headers}
        if settings.user_agent:
            headers["User-Agent"] = settings.user_agent
        if any(self._stands_for(origin, start) for start in self._trusted):
            headers |= self._secrets.headers
        for start, login in self._secrets.logins.items():
            if self._stands_for(origin, start):
                headers["Authorization"] = login
        return headers

    def known_secrets(self) -> frozenset[str]:
        """The login, and the site's cookies as they are now."""
        from crawldb.workers import secrets

        pairs = [f"{cookie.name}={cookie.value}" for cookie in self._jars.get(_SITE, ())]
        logins = ({"Authorization": login} for login in self._secrets.logins.values())
        of_urls = (secrets.among(headers, ()) for headers in logins)
        return secrets.among(self._secrets.headers, pairs).union(*of_urls)

    def is_guarded(self, origin: str) -> bool:
        """A public site leads to no private address, unless the user typed that one too."""
        typed_too = origin in self._typed and len(self._typed) > 1
        return self._state.current.public and not self._settings.allow_private and not typed_too

    def is_entry(self, url: str) -> bool:
        """Whether a visitor arrives here: at a start, or at the first seed of a host."""
        return url in self._entries

    def with_cookies(self, jobs: list[Job], headers: dict[str, str]) -> list[Job]:
        if not self._jars:
            return jobs
        given = headers.get("Cookie", "")
        return [
            job._replace(cookie=jar.header(job.url, given))
            if (jar := self._jars.get(self._jar_name(job.url)))
            else job
            for job in jobs
        ]

    def learn(self, origin: str, url: str, result: Result) -> None:
        """Take note of an answer's cookies, and of whether the site is on the public internet."""
        answered = result.status is not None and not self._settings.folder
        if answered and not self._state.current.started and origin in self._typed:
            by_name = not addresses.is_plainly_private(urls.hostname(origin))
            if addresses.is_public(result.peer) if result.peer else by_name:
                self._state.change(public=True)
        if result.location and url in self._entries:
            self._entries.add(result.location)
        for line in result.cookies:
            if not (cookie := cookies.parse(line, url)):
                continue
            # Any page may renew the user's own cookie, or a login would not last.
            may_be_the_login = url in self._entries or cookie.name in self._users_cookies
            if may_be_the_login or result.location:
                cookie = replace(cookie, may_be_the_login=may_be_the_login)
                self._jar(self._jar_name(url)).put(cookie)
                self.cookie_changes += 1
                self._state.change(cookies=True)

    def _stands_for(self, origin: str, start: str) -> bool:
        """The start's own origin, or the one it moved to, unless that gave up https."""
        moved = self._scope.has_root_in(origin) and origin not in self._typed
        downgraded = start.startswith("https") and not origin.startswith("https")
        return origin == start or (moved and urls.same_site(start, origin) and not downgraded)

    def _jar_name(self, url: str) -> str:
        """The site has one jar. Cookies ignore ports, so any other origin gets its own."""
        origin = urls.origin_of(url)
        shared = self._scope.has_root_in(origin) or (
            self._settings.scope == "domain" and self._scope.contains(url)
        )
        return _SITE if shared else origin

    def _jar(self, name: str) -> cookies.Jar:
        jar = self._jars.pop(name, None) or cookies.Jar()
        self._jars[name] = jar  # last, so that the one least lately used is dropped first
        if len(self._jars) > _MOST_JARS:
            del self._jars[next(other for other in self._jars if other != _SITE)]
        return jar
