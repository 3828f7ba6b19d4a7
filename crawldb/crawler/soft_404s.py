"""Finding the URLs that answer 200 with what their server says of a URL that cannot exist.

Each host is asked for one made-up URL, and for a second if the first answers 200. A page that looks
like an error has its own directory probed too. Only a match with a probe makes a URL broken.
"""

import re
from collections import Counter

from crawldb import limits, notices, urls
from crawldb.crawler import verdicts
from crawldb.crawler.error_pages import ErrorPage, Probe
from crawldb.crawler.health import made_up_url
from crawldb.crawler.host import Host
from crawldb.crawler.scope import Scope
from crawldb.crawler.tasks import Tasks
from crawldb.crawler.work import Event, Task
from crawldb.model import Job, Mode, Result
from crawldb.store.read.stored_pages import StoredPages

Place = tuple[str, str]  # a directory, and the ending of a file's name

_MOST_PROBES = 20  # places on one host
_MOST_TRIES = 3  # of one place
_ASSET_ENDING = re.compile(
    r"\.(?:png|jpe?g|gif|svg|webp|avif|ico|css|m?js|woff2?|ttf|mp[34]|webm|pdf|zip)$", re.IGNORECASE
)
_PAGE_ENDING = re.compile(r"\.[a-z]{2,5}$")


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
        if not (is_answer and self._is_active) or job.mode.is_external:
            return False
        return not self._scope.is_start(job.url) and (
            origin not in self._honest or _looks_wrong(job, result)
        )

    def confirm(self, host: Host, job: Job, result: Result) -> Task[bool]:
        """Whether an answer that is in doubt is a soft 404."""
        url = job.url
        places = [(self._scope.root_for(url), "")]
        if _looks_wrong(job, result):
            path = url.partition("?")[0]
            ending = _ASSET_ENDING.search(path) or _PAGE_ENDING.search(path)
            places.append((urls.directory_of(path.rstrip("/") + "x"), ending[0] if ending else ""))
        for place in places:
            if (error_page := (yield from self._error_page(host, place))) is None:
                continue
            if not (result.facts and result.facts.appearance):  # an asset's body was not read
                result = yield Job(url, Mode.PAGE)
            if error_page.matches(Probe(url, result), is_asset=_is_asset(url)):
                return True
        return False

    def _error_page(self, host: Host, place: Place) -> Task[ErrorPage | None]:
        if place in self._probing:
            yield self._probing[place]
        elif place not in self._known and self._may_probe(host, place):
            self._probing[place] = Event()
            yield from self._learn(host, place)
            self._tasks.set(self._probing.pop(place))
        return self._known.get(place)

    def _may_probe(self, host: Host, place: Place) -> bool:
        self._places[host.origin] += not self._tries[place]
        return place[0].startswith(host.origin + "/") and self._places[host.origin] <= _MOST_PROBES

    def _learn(self, host: Host, place: Place) -> Task[None]:
        self._tries[place] += 1
        first = yield from self._probe(host, place)
        if verdicts.is_transient(first.result) and self._tries[place] < _MOST_TRIES:
            return
        second = (yield from self._probe(host, place)) if first.is_a_page else first
        titles = {page.title for page in self._stored.among(list(self._scope.start_pages))}
        self._known[place] = ErrorPage.of(first, second, titles)
        if self._known[place] is None and place == (self._scope.root_for(place[0]), ""):
            self._honest.add(host.origin)

    def _probe(self, host: Host, place: Place) -> Task[Probe]:
        """The answer at the end of a made-up URL's redirects."""
        asked = url = made_up_url(place[0]) + place[1]
        for _ in range(limits.REDIRECTS):
            is_allowed = url.startswith(host.origin + "/") and host.allows(url)
            if not (is_allowed and self._scope.may_request(url)):
                break
            result = yield Job(url, Mode.PAGE, is_brief=True)
            if result.location is None:
                is_moved = asked[len(place[0]) :] not in url.partition("?")[0]
                return Probe(url, result, is_moved)
            if notices.is_home_url(url := result.location) or notices.is_login_url(url):
                break
        return Probe(asked, Result())


def _is_asset(url: str) -> bool:
    return bool(_ASSET_ENDING.search(url.partition("?")[0]))


def _looks_wrong(job: Job, result: Result) -> bool:
    """A link to app.js may well lead to a page about it, as in a code browser."""
    return result.looks_like_an_error or (job.mode != Mode.PAGE and _is_asset(job.url))
