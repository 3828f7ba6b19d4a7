"""What a page asks for while it runs. Each is a side request, under all the rules of the crawl."""

from enum import Enum
from functools import partial
from typing import NamedTuple

from crawldb import limits
from crawldb.crawler.hosts.health import Health
from crawldb.crawler.hosts.pool import Hosts
from crawldb.crawler.hosts.robots import Robots
from crawldb.crawler.rendering import graphql
from crawldb.crawler.scope import Scope
from crawldb.crawler.tasks import Memo, Tasks
from crawldb.crawler.work import Task
from crawldb.model import Fault, Job, Mode, Outcome, Reason, Response, Subrequest, levels
from crawldb.web import urls

_CACHE_BYTES = 64 * limits.MB
_ENTRY_BYTES = 2000  # besides its body
_ROBOTS_WAIT_SECONDS = 0.02
# The crawl's loader sets these, or they would make a GET partial or something else.
_NOT_SENT = (
    *("accept-encoding", "cookie", "connection", "content-", "host", "if-", "range", "referer"),
    *("sec-", "user-agent", "x-http-method", "x-method"),
)


class Withheld(Enum):
    """Why a page got no answer. Each ends the sentence "it needs scripts or data ..."."""

    EXTERNAL = "from outside the scope"
    RULES = "that the crawl may not request"
    ROBOTS = "that robots.txt forbids"
    METHOD = "that only a POST or the like would bring"
    REFUSED = "that need a login"
    FAILED = "that failed to load"
    SOCKET = "that only a socket would bring"
    TOO_MANY = f"from over {limits.REQUESTS_PER_PAGE:,} requests"

    @property
    def is_declared(self) -> bool:
        """By the user or the site, so that a page which goes without it has been seen."""
        return self in (Withheld.RULES, Withheld.ROBOTS)


class _Wanted(NamedTuple):
    url: str
    headers: tuple[tuple[str, str], ...]
    body: bytes


class Resources:
    def __init__(
        self, scope: Scope, hosts: Hosts, robots: Robots, health: Health, runner: Tasks
    ) -> None:
        self._scope, self._hosts, self._robots, self._health = scope, hosts, robots, health
        self._answers: Memo[_Wanted, Response | Withheld] = Memo(runner)
        self._cached_bytes = 0

    def fetch(self, request: Subrequest) -> Task[Response | Withheld]:
        """A redirect is given to the page, which asks again."""
        url = urls.split_credentials(request.url)[0] if urls.is_requestable(request.url) else ""
        admitted = self._scope.admit(url, levels.ASSET)
        if admitted.reason is Reason.EXTERNAL:
            return Withheld.EXTERNAL
        if admitted.outcome != Outcome.QUEUED:
            return Withheld.RULES
        is_posted = request.method not in ("GET", "HEAD")
        query = graphql.as_query(request) if is_posted and self._scope.is_served(url) else None
        if (is_posted and not query) or graphql.has_a_mutation(url):
            return Withheld.METHOD
        sent = [(n.title(), v) for n, v in request.headers.items() if not n.startswith(_NOT_SENT)]
        sent += [("Content-Type", "application/json")] if query else []
        key = _Wanted(url, tuple(sorted(sent)), query or b"")
        answer = yield from self._answers.get(key, partial(self._cache, key, admitted.internal))
        cached = self._answers.known
        cached[key] = cached.pop(key)  # last, so that the least lately used is dropped first
        while self._cached_bytes > _CACHE_BYTES:
            self._cached_bytes -= _size(cached.pop(next(iter(cached))))
        return answer

    def _cache(self, key: _Wanted, is_internal: bool) -> Task[Response | Withheld]:
        answer = yield from self._ask(key, is_internal)
        self._cached_bytes += _size(answer)
        return answer

    def is_excluded(self, socket: str) -> bool:
        return self._scope.excludes(socket)

    def _ask(self, key: _Wanted, is_internal: bool) -> Task[Response | Withheld]:
        url, origin = key.url, urls.origin_of(key.url)
        while (host := self._hosts[origin]).needs_rules_for(url) and not host.closed_with:
            if host.is_reading_robots:
                yield _ROBOTS_WAIT_SECONDS
            else:
                yield from self._robots.read(host, is_internal)
        if host.closed_with:
            return Withheld.FAILED
        if not host.allows(url):
            return Withheld.ROBOTS
        job = Job(url, Mode.RESOURCE, "POST" if key.body else "GET", wants_source=True)
        result = yield from self._health.ask(job._replace(headers=key.headers, body=key.body))
        if result.fault is Fault.PRIVATE:
            return Withheld.RULES
        return Withheld.FAILED if result.fault or not result.source else result.source


def _size(answer: Response | Withheld) -> int:
    return _ENTRY_BYTES + (len(answer.body) if isinstance(answer, Response) else 0)
