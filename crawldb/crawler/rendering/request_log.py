"""What one page asked for while it ran: what it did not get, and whether its data was found."""

import re
from collections import Counter
from dataclasses import dataclass
from urllib.parse import unquote

from crawldb.crawler.rendering import graphql
from crawldb.crawler.rendering.resources import Withheld
from crawldb.model import Response, Subrequest
from crawldb.web import routes, urls


@dataclass
class Tally:
    found: int = 0
    missing: int = 0

    @property
    def all_are_missing(self) -> bool:
        return self.missing > 0 and not self.found


class RequestLog:
    def __init__(self, url: str, shell: bytes) -> None:
        self._own_names, self._shell = _own_names(url), shell
        self._origin = urls.origin_of(url)
        self.count = 0
        self.unanswered: Counter[str] = Counter()  # its requests for data, by URL
        self.causes: dict[str, Withheld] = {}  # by URL, for each request that brought nothing
        self.stood_in: set[str] = set()  # the URLs that a stand-in answered for
        self.answered: set[str] = set()  # the URLs of its data that came, in whatever form
        self.needed: list[str] = []  # its own scripts, and its GraphQL queries, that failed
        # Nearly every page is denied something that it does not need, such as a tracker.
        self.scripts_withheld: set[Withheld] = set()
        self.data_withheld: set[Withheld] = set()
        self.extras_withheld: set[Withheld] = set()  # data that is most often not content
        self.data, self.own_data = Tally(), Tally()  # the second, of requests that name the page
        self.lacks_a_chunk = False  # a script that was to be loaded for this route is not found

    def note(self, request: Subrequest, answer: Response | Withheld) -> None:
        is_own = not self._own_names.isdisjoint(_names_in(request.url))
        cause = answer if isinstance(answer, Withheld) else _withheld_by(answer.status or 0)
        if cause:
            self.causes[request.url] = cause
        if cause and not request.is_data:
            self.scripts_withheld.add(cause)
            is_a_script = "text/css" not in request.headers.get("accept", "")
            if is_a_script and request.url.startswith(self._origin + "/"):
                self.needed.append(request.url)
        elif cause:
            is_extra = not is_own and _may_be_an_extra(request, cause)
            (self.extras_withheld if is_extra else self.data_withheld).add(cause)
        elif isinstance(answer, Response) and "location" not in answer.headers:
            # An app's server often sends its shell for whatever it lacks.
            is_missing = answer.status in (404, 410) or answer.body == self._shell
            if request.is_data and not is_missing and answer.body:
                self.answered.add(request.url)
            if request.method == "POST" and graphql.has_failed(answer):
                self.causes[request.url] = Withheld.FAILED
                self.needed.append(request.url)
            if request.is_data:
                for tally in (self.data, self.own_data) if is_own else (self.data,):
                    tally.missing += is_missing
                    tally.found += not is_missing
            elif is_missing and not self._is_linked(request.url):
                self.lacks_a_chunk = True

    def _is_linked(self, url: str) -> bool:
        """By the shell, so that it is a broken link of its own."""
        name = re.escape(urls.last_name(url).encode())
        return re.search(rb"(?:src|href)=[^>\s]{0,500}" + name, self._shell) is not None


def _withheld_by(status: int) -> Withheld | None:
    if status in (401, 403, 407):
        return Withheld.REFUSED
    return Withheld.FAILED if status >= 400 and status not in (404, 410) else None


def _may_be_an_extra(request: Subrequest, cause: Withheld) -> bool:
    """A report on the visit, or the question of who is logged in."""
    is_posted = request.method not in ("GET", "HEAD")
    return cause is Withheld.REFUSED or (is_posted and "graphql" not in request.url.lower())


def _own_names(page: str) -> set[str]:
    """What tells it from its like: the 7 of /item/7, or of /item?id=7."""
    path, _, query = routes.as_path(page).partition("?")
    values = [pair.partition("=")[2] for pair in query.split("&") if pair]
    last = routes.bare(urls.target_of(path)).rpartition("/")[2]
    return set(map(unquote, [*values, last])) - {""}


def _names_in(url: str) -> set[str]:
    parts = re.split("[/?&=]", unquote(url.split("/", 3)[-1]))
    return {*parts, *(part.rpartition(".")[0] for part in parts)}
