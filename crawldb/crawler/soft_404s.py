"""Finding the URLs that answer 200 with what their server says of a URL that cannot exist.

Each host is asked for one made-up URL, and for a second if the first answers 200. A page that looks
like an error has its own directory probed too. Only a match with a probe makes a URL broken.

A rendered page is compared with rendered probes, which show the app's not-found view.
"""

import re
from collections import Counter
from typing import NamedTuple

from crawldb import limits, notices, routes, urls
from crawldb.crawler import verdicts
from crawldb.crawler.error_pages import ErrorPage, Probe
from crawldb.crawler.health import made_up_url
from crawldb.crawler.host import Host
from crawldb.crawler.scope import Scope
from crawldb.crawler.tasks import Tasks
from crawldb.crawler.work import Event, Task
from crawldb.model import Job, Mode, Result
from crawldb.store.read.stored_pages import StoredPages

_MOST_PROBES = 20  # places on one host
_MOST_TRIES = 3  # of one place
_ASSET_ENDING = re.compile(
    r"\.(?:png|jpe?g|gif|svg|webp|avif|ico|css|m?js|woff2?|ttf|mp[34]|webm|pdf|zip)$", re.IGNORECASE
)
_PAGE_ENDING = re.compile(r"\.[a-z]{2,5}$")
_MOST_WORDS_IN_A_VIEW = 30


class Place(NamedTuple):
    directory: str
    ending: str = ""  # of a file's name
    is_rendered: bool = False


class Soft404s:
    def __init__(self, scope: Scope, stored: StoredPages, runner: Tasks, is_active: bool) -> None:
        self._scope, self._stored, self._tasks, self._is_active = scope, stored, runner, is_active
        self._known: dict[Place, ErrorPage | None] = {}  # None where a missing URL gets an error
        self._probing: dict[Place, Event] = {}
        self._tries: Counter[Place] = Counter()
        self._places: Counter[str] = Counter()  # by origin
        self._honest: set[str] = set()  # the origins whose root is known to give errors

    def may_occur_on(self, origin: str) -> bool:
        return self._is_active and origin not in self._honest

    def is_in_doubt(self, origin: str, job: Job, result: Result) -> bool:
        is_answer = result.status == 200 and result.html and not (result.unchanged or result.fault)
        is_judged = job.may_render if result.is_rendered else self._is_active
        is_trusted = self._scope.is_start(job.url) and not routes.is_route(job.url)
        if not (is_answer and is_judged) or job.mode.is_external or is_trusted:
            return False
        return origin not in self._honest or result.is_rendered or _looks_wrong(job, result)

    def confirm(self, host: Host, job: Job, result: Result) -> Task[bool]:
        """Whether an answer that is in doubt is a soft 404."""
        url = job.url
        for place in self._places_for(job, result):
            if (error_page := (yield from self._error_page(host, place))) is None:
                continue
            if not (result.facts and result.facts.appearance):  # an asset's body was not read
                result = yield Job(url, Mode.PAGE)
            if error_page.matches(Probe(url, result), is_asset=_is_asset(url)):
                return True
        return False

    def _places_for(self, job: Job, result: Result) -> list[Place]:
        url, is_rendered = job.url, result.is_rendered
        root = routes.root_of(url) if routes.is_route(url) else self._scope.root_for(url)
        places = [Place(root, "", is_rendered)]
        if _looks_wrong(job, result) or (is_rendered and _may_be_a_not_found_view(result)):
            path = url.partition("?")[0]
            ending = _ASSET_ENDING.search(path) or _PAGE_ENDING.search(path)
            directory = max(urls.directory_of(path.rstrip("/") + "x"), root, key=len)
            places.append(Place(directory, ending[0] if ending else "", is_rendered))
        return places

    def _error_page(self, host: Host, place: Place) -> Task[ErrorPage | None]:
        if place in self._probing:
            yield self._probing[place]
        elif place not in self._known and self._count_in(host, place):
            self._probing[place] = Event()
            yield from self._learn(host, place)
            self._tasks.set(self._probing.pop(place))
        return self._known.get(place)

    def _count_in(self, host: Host, place: Place) -> bool:
        """Returns whether the host may be probed there too."""
        self._places[host.origin] += not self._tries[place]
        return (
            place.directory.startswith(host.origin + "/")
            and self._places[host.origin] <= _MOST_PROBES
        )

    def _learn(self, host: Host, place: Place) -> Task[None]:
        self._tries[place] += 1
        first = yield from self._probe(host, place)
        if verdicts.is_transient(first.result) and self._tries[place] < _MOST_TRIES:
            return
        second = (yield from self._probe(host, place)) if first.is_a_page else first
        titles = {page.title for page in self._stored.among(list(self._scope.start_pages))}
        found = ErrorPage.of(first, second, titles)
        if found and place.is_rendered and not found.says_so:
            # An app may show its first view for any route, and that may be a real route's too.
            home = self._home_of(place)
            if found.looks_like(Probe(home, (yield Job(home, Mode.PAGE, may_render=True)))):
                found = None
        self._known[place] = found
        is_root = place == Place(self._scope.root_for(place.directory))
        if is_root and found is None:
            self._honest.add(host.origin)

    def _home_of(self, place: Place) -> str:
        if routes.is_route(place.directory):
            return routes.document_of(place.directory)
        root = self._scope.root_for(place.directory)
        return min(filter(lambda url: url.startswith(root), self._scope.start_pages), default=root)

    def _probe(self, host: Host, place: Place) -> Task[Probe]:
        """The answer at the end of a made-up URL's redirects."""
        asked = url = made_up_url(place.directory) + place.ending
        for _ in range(limits.REDIRECTS):
            is_allowed = url.startswith(host.origin + "/") and host.allows(url)
            if not (is_allowed and self._scope.may_request(url)):
                break
            result = yield Job(url, Mode.PAGE, is_brief=True, may_render=place.is_rendered)
            if result.location is None:
                is_moved = asked[len(place.directory) :] not in url.partition("?")[0]
                return Probe(url, result, is_moved)
            if notices.is_home_url(url := result.location) or notices.is_login_url(url):
                break
        return Probe(asked, Result())


def _may_be_a_not_found_view(result: Result) -> bool:
    """A section of an app may have one of its own."""
    page = result.facts.appearance if result.facts else None
    if page is None or page.main_words > _MOST_WORDS_IN_A_VIEW:
        return False
    return not page.main_objects or any(map(notices.hints_at_a_failure, page.lines))


def _is_asset(url: str) -> bool:
    return bool(_ASSET_ENDING.search(url.partition("?")[0]))


def _looks_wrong(job: Job, result: Result) -> bool:
    """A link to app.js may well lead to a page about it, as in a code browser."""
    return result.looks_like_an_error or (job.mode != Mode.PAGE and _is_asset(job.url))
