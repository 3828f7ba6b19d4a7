"""Finding the URLs that answer 200 with what their server says of a URL that cannot exist.

Each directory is asked for one made-up URL, and for more if that answers 200. Only a match with
those makes a URL broken. Where they get no answer, its pages are left in doubt.

A rendered page is compared with rendered probes, which show the app's not-found view.
"""

import re
from collections import Counter
from functools import partial
from typing import NamedTuple

from crawldb import limits
from crawldb.crawler import tasks, verdicts
from crawldb.crawler.hosts.health import Health, made_up_url
from crawldb.crawler.hosts.pool import Hosts
from crawldb.crawler.probes import signs
from crawldb.crawler.probes.controls import CONFIRMATIONS, Controls
from crawldb.crawler.probes.error_pages import ErrorPage, Probe
from crawldb.crawler.probes.suspects import Suspects
from crawldb.crawler.scope import Scope
from crawldb.crawler.tasks import Memo, Tasks
from crawldb.crawler.work import Task
from crawldb.model import Job, Mode, Reason, Result
from crawldb.store.read.stored_pages import StoredPages
from crawldb.web import endings, notices, routes, urls

_MOST_PLACES = 100  # on one host; past that, only those of pages that look like errors
_MOST_FAILURES = 3  # of one place's probes
_ENDING = re.compile(r"\.[a-zA-Z][a-zA-Z0-9]{1,4}")
_FROM_AN_ID = re.compile(r"(?<=/)(?:\d+|(?=[^/]*\d)[0-9a-fA-F-]{8,})/.*")


class ProbedPlace(NamedTuple):
    directory: str
    ending: str = ""  # of a file's name
    is_rendered: bool = False


class _NoAnswerError(Exception):
    """A probe failed, so nothing is known of its place."""

    def __init__(self, status: int | None = None) -> None:
        self.status = status


class Soft404s:
    def __init__(
        self,
        scope: Scope,
        hosts: Hosts,
        stored: StoredPages,
        suspects: Suspects,
        controls: Controls,
        health: Health,
        runner: Tasks,
        is_served: bool,
    ) -> None:
        """A folder's missing files get a 404, and an offline crawl can ask nothing."""
        self._scope, self._hosts, self._stored, self._suspects = scope, hosts, stored, suspects
        self._controls, self._health, self._is_served = controls, health, is_served
        # None stands for a place with no error page.
        self._found: Memo[ProbedPlace, ErrorPage | Reason | None] = Memo(runner)
        self._places: Counter[str] = Counter()  # by origin
        self._giving_errors: dict[str, ProbedPlace] = {}  # by origin, one where a probe got a 4xx

    def is_in_doubt(self, job: Job, result: Result) -> bool:
        is_answer = result.status == 200 and result.html and not (result.unchanged or result.fault)
        is_judged = job.may_render if result.is_rendered else self._is_served
        if not (is_answer and is_judged) or job.mode.is_external:
            return False
        if self._scope.is_start(job.url) and not routes.is_route(job.url):
            return False
        return self._found.known.get(self._place_of(job, result), True) is not None

    def judge(self, job: Job, result: Result) -> Task[ErrorPage | Reason | None]:
        """The error page that it is; `UNPROBED` if that cannot be told; or None if it is real."""
        place = self._place_of(job, result)
        self._places[urls.origin_of(job.url)] += place not in self._found
        found = yield from self._found.get(place, partial(self._learn, place))
        if not isinstance(found, ErrorPage):
            return found
        is_asset = _is_asset(job.url)
        if found.can_compare(result):
            return found if found.matches(job, result, is_asset) else None
        # An asset's body was not read, or a file's words. A notice may come in their place.
        for _ in range(CONFIRMATIONS):
            whole = yield from self._health.ask(Job(job.url, Mode.PAGE, wants_appearance=True))
            if not whole.facts:
                return Reason.UNPROBED
            if found.matches(job, whole, is_asset):
                return found
            if whole.digest == result.digest:
                break
            if not (yield from self._wait_until_well(urls.origin_of(job.url), whole)):
                return Reason.UNPROBED
        return None

    def forget(self, origin: str) -> None:
        """After an outage, which may have answered the probes."""
        known = self._found.known
        for place in [place for place in known if place.directory.startswith(origin + "/")]:
            del known[place]
        del self._places[origin]

    def gives_errors(self, origin: str) -> bool:
        """Whether `ask_made_up` should get a 4xx."""
        return origin in self._giving_errors

    def ask_made_up(self, origin: str) -> Task[Result | None]:
        """None if no such URL may be requested."""
        place = self._giving_errors.get(origin) or ProbedPlace(self._scope.root_for(origin + "/"))
        url = made_up_url(place.directory) + place.ending
        if not self._may_ask(url):
            return None
        job = Job(url, Mode.PAGE)
        return (yield from tasks.follow_redirects(job, self._health.ask, self._may_ask))

    def _place_of(self, job: Job, result: Result) -> ProbedPlace:
        """Under an id, as in /product/7/kettle, any name may well show the same real page."""
        url, is_rendered = job.url, result.is_rendered
        root = self._root_of(url)
        path = urls.without_query(url)
        directory = path.rstrip("/").rpartition("/")[0] + "/"
        # A link to app.js may well lead to a page about it, as in a code browser.
        looks_wrong = result.looks_like_an_error or (job.mode != Mode.PAGE and _is_asset(url))
        if not looks_wrong:
            directory = _FROM_AN_ID.sub("", directory, 1)
        ending = _ENDING.fullmatch(path, max(path.rfind("."), 0))
        place = ProbedPlace(max(directory, root, key=len), ending[0] if ending else "", is_rendered)
        has_room = looks_wrong or self._places[urls.origin_of(url)] < _MOST_PLACES
        return place if has_room or place in self._found else ProbedPlace(root, "", is_rendered)

    def _learn(self, place: ProbedPlace) -> Task[ErrorPage | Reason | None]:
        """Each failure has had its retries. Where the root fails too, no place is tried again."""
        root = ProbedPlace(self._root_of(place.directory), "", place.is_rendered)
        status = None
        for failures in range(1, _MOST_FAILURES + 1):
            if self._found.known.get(root) is Reason.UNPROBED:
                return Reason.UNPROBED
            try:
                return (yield from self._error_page(place))
            except _NoAnswerError as error:
                status = error.status
            yield tasks.back_off(failures)
            if place != root:
                yield from self._found.get(root, partial(self._learn, root))
        # A route that wants a number may throw on a name. Then its missing URLs get errors too.
        return None if status == 500 and place != root else Reason.UNPROBED

    def _two_answers(self, place: ProbedPlace) -> Task[tuple[Probe, Probe] | None]:
        """For two made-up URLs, or None if they get errors.

        They are asked for in turn, and twice unless two answers in a row agree, since any one of
        them may be a notice.
        """
        origin, probes = urls.origin_of(place.directory), list[Probe]()
        first, second = (made_up_url(place.directory) + place.ending for _ in range(2))
        for url in (first, second, first, second):
            if probes and not (yield from self._wait_until_well(origin, probes[-1].result)):
                raise _NoAnswerError
            probe = yield from self._probe(url, place)
            if (
                probes
                and probe.result.status == probes[-1].result.status
                and probe.has_the_words_of(probes[-1])
            ):
                return probes[-1], probe
            if probes:
                self._suspects.note_stray(origin, signs.key_of(probes[-1].result))
            is_an_error = (probe.result.status or 0) >= 400 and not (probes and probe.is_moved)
            if is_an_error and not place.is_rendered:
                self._giving_errors.setdefault(origin, place)
            if is_an_error or not self._may_ask(url):
                return None
            probes.append(probe)
        titles = [probe.result.title for probe in probes]
        are_notices = {signs.is_blank_or_a_notice(probe.result) for probe in probes}
        if titles[:2] != titles[2:] or len(are_notices) > 1:
            raise _NoAnswerError  # some were notices
        return probes[-2], probes[-1]

    def _error_page(self, place: ProbedPlace) -> Task[ErrorPage | None]:
        answers = yield from self._two_answers(place)
        if not (answers and all(answer.is_a_page for answer in answers)):
            return None
        one, other = answers
        starts = self._stored.among(list(self._scope.start_pages))
        found = ErrorPage.of(one, other, starts, place.directory == self._root_of(place.directory))
        if found and place.is_rendered and not found.says_so:
            # An app may show its first view for any route, and that may be a real route's too.
            home = Job(self._home_of(place), Mode.PAGE, may_render=True)
            if found.looks_like(Probe(home.url, (yield from self._health.ask(home)))):
                return None
        return found

    def _wait_until_well(self, origin: str, last: Result) -> Task[bool]:
        keys = {signs.key_of(last) or 0}
        pages = self._controls.choose(origin, keys)
        return not (yield from self._controls.wait_until_well(origin, pages, keys))

    def _probe(self, asked: str, place: ProbedPlace) -> Task[Probe]:
        """The answer at the end of a made-up URL's redirects."""
        url = asked
        for _ in range(limits.REDIRECTS):
            if not (url.startswith(urls.origin_of(asked) + "/") and self._may_ask(url)):
                break
            job = Job(url, Mode.PAGE, is_brief=True, may_render=place.is_rendered)
            result = yield from self._health.ask(job._replace(wants_appearance=True))
            if verdicts.is_transient(result) or result.is_challenge:
                raise _NoAnswerError(result.status)
            if result.location is None:
                is_moved = asked[len(place.directory) :] not in urls.without_query(url)
                return Probe(url, result, is_moved)
            if notices.is_home_url(url := result.location) or notices.is_login_url(url):
                break
        return Probe(asked, Result())

    def _may_ask(self, url: str) -> bool:
        return self._scope.may_request(url) and self._hosts[urls.origin_of(url)].allows(url)

    def _root_of(self, url: str) -> str:
        return routes.root_of(url) if routes.is_route(url) else self._scope.root_for(url)

    def _home_of(self, place: ProbedPlace) -> str:
        if routes.is_route(place.directory):
            return routes.document_of(place.directory)
        root = self._scope.root_for(place.directory)
        return min(filter(lambda url: url.startswith(root), self._scope.start_pages), default=root)


def _is_asset(url: str) -> bool:
    return endings.of(url) in endings.BINARY_OR_CODE
