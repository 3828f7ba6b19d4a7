"""What each request may carry, and where it may connect. Secrets and cookies stay in memory."""

from email.message import Message
from typing import TYPE_CHECKING, Any

from crawldb.crawler.request import Secrets
from crawldb.crawler.scope import Scope, same_site
from crawldb.model import Job, Result
from crawldb.settings import USER_AGENT, Settings
from crawldb.store.crawls import Journal
from crawldb.web import address, urls

if TYPE_CHECKING:
    from requests.cookies import RequestsCookieJar

_MOST_JARS = 1000
_MOST_COOKIES = 180  # for a jar, as browsers have for a site
_COOKIE_HEADER_LENGTH = 8000  # servers refuse more, and a good page would then look broken


class Access:
    def __init__(self, settings: Settings, secrets: Secrets, scope: Scope, journal: Journal):
        self._settings, self._secrets = settings, secrets
        self._scope, self._journal = scope, journal
        self._typed = {urls.origin_of(url) for url in settings.starts + settings.seeds}
        self._trusted = {urls.origin_of(url) for url in settings.entrances}
        self._jars: dict[str, RequestsCookieJar] = {}
        self.cookie_changes = 0
        if settings.base_url:
            journal.public = not address.is_plainly_private(urls.hostname(settings.base_url))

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

    def is_guarded(self, origin: str) -> bool:
        """A public site leads to no private address, unless the user typed that one too."""
        typed_too = origin in self._typed and len(self._typed) > 1
        return self._journal.public and not self._settings.allow_private and not typed_too

    def with_cookies(self, jobs: list[Job], headers: dict[str, str]) -> list[Job]:
        if not self._jars:
            return jobs
        return [job._replace(cookie=self._cookie(job.url, headers.get("Cookie"))) for job in jobs]

    def learn(self, origin: str, url: str, result: Result) -> bool:
        """Take note of an answer. Returns whether the journal changed."""
        journal = self._journal
        before = journal.public, journal.cookies
        answered = result.status is not None and not self._settings.folder
        if answered and not journal.started and origin in self._typed:
            by_name = not address.is_plainly_private(urls.hostname(origin))
            journal.public |= address.is_public(result.peer) if result.peer else by_name
        if result.cookies:
            self._keep_cookies(url, result.cookies)
            journal.cookies = True
        return before != (journal.public, journal.cookies)

    def _stands_for(self, origin: str, start: str) -> bool:
        """The start's own origin, or the one it moved to, unless that gave up https."""
        moved = self._scope.has_root_in(origin) and origin not in self._typed
        downgraded = start.startswith("https") and not origin.startswith("https")
        return origin == start or (moved and same_site(start, origin) and not downgraded)

    def _jar_name(self, url: str) -> str:
        """The site has one jar. Cookies ignore ports, so any other origin gets its own."""
        origin = urls.origin_of(url)
        shared = self._scope.has_root_in(origin) or (
            self._settings.scope == "domain" and self._scope.contains(url)
        )
        return "" if shared else origin

    def _cookie(self, url: str, given: str | None) -> str | None:
        from requests.cookies import get_cookie_header

        jar = self._jars.get(self._jar_name(url))
        header = get_cookie_header(jar, _as_request(url)) if jar else None
        if not header:
            return None
        if len(header) > _COOKIE_HEADER_LENGTH:
            header = header[:_COOKIE_HEADER_LENGTH].rpartition("; ")[0]
        # Headers were read as Latin-1, so this puts the same bytes back on the wire.
        header = header.encode("latin-1", "ignore").decode(errors="surrogateescape")
        pairs = [*(given or "").split(";"), *header.split(";")]
        by_name = {pair.strip().partition("=")[0]: pair.strip() for pair in pairs if pair}
        return "; ".join(by_name.values()) if given else header

    def _keep_cookies(self, url: str, lines: tuple[str, ...]) -> None:
        from requests.cookies import MockRequest, MockResponse, RequestsCookieJar

        name = self._jar_name(url)
        jar: Any = self._jars.pop(name, RequestsCookieJar())
        self._jars[name] = jar  # last, so that the one least lately used is dropped first
        if len(self._jars) > _MOST_JARS:
            del self._jars[next(other for other in self._jars if other)]
        message = Message()
        for line in lines[:_MOST_COOKIES]:
            if line.replace("\t", "").encode("ascii", "ignore").decode().isprintable():
                message["Set-Cookie"] = line[:4096]
        response: Any = MockResponse(message)
        request: Any = MockRequest(_as_request(url))
        jar.extract_cookies(response, request)
        for cookie in list(jar)[:-_MOST_COOKIES]:
            jar.clear(cookie.domain, cookie.path, cookie.name)
        self.cookie_changes += 1


def _as_request(url: str) -> Any:
    from requests import PreparedRequest

    request = PreparedRequest()
    request.url = url
    request.prepare_headers(None)
    return request
