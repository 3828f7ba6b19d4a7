"""What one page asked for while it ran: what it did not get, and whether its data was found."""

import re
from urllib.parse import unquote

from crawldb import routes, urls
from crawldb.crawler.rendering.resources import Withheld
from crawldb.model import Response, Subrequest


class RequestLog:
    def __init__(self, url: str, shell: bytes) -> None:
        self._own_names, self._shell = _own_names(url), shell
        self.count = 0
        # Nearly every page is denied something that it does not need, such as a tracker.
        self.scripts_withheld: set[Withheld] = set()
        self.data_withheld: set[Withheld] = set()
        self.extras_withheld: set[Withheld] = set()  # data that is most often not content
        self.data_found: set[bool] = set()  # whether each request for data found any
        self.own_data_found: set[bool] = set()  # the same, of those that name the page

    def note(self, request: Subrequest, answer: Response | Withheld) -> None:
        is_own = not self._own_names.isdisjoint(_names_in(request.url))
        cause = answer if isinstance(answer, Withheld) else _withheld_by(answer.status or 0)
        if cause and not request.is_data:
            self.scripts_withheld.add(cause)
        elif cause:
            is_extra = not is_own and _may_be_an_extra(request, cause)
            (self.extras_withheld if is_extra else self.data_withheld).add(cause)
        elif request.is_data and isinstance(answer, Response) and "location" not in answer.headers:
            # An app's server often sends its shell for whatever it lacks.
            is_found = answer.status not in (404, 410) and answer.body != self._shell
            self.data_found.add(is_found)
            if is_own:
                self.own_data_found.add(is_found)


def _withheld_by(status: int) -> Withheld | None:
    if status in (401, 403):
        return Withheld.REFUSED
    return Withheld.FAILED if status == 429 or status >= 500 else None


def _may_be_an_extra(request: Subrequest, cause: Withheld) -> bool:
    """A report on the visit, or the question of who is logged in."""
    is_posted = request.method not in ("GET", "HEAD")
    return cause is Withheld.REFUSED or (is_posted and "graphql" not in request.url.lower())


def _own_names(page: str) -> set[str]:
    """What tells it from its like: the 7 of /item/7, or of /item?id=7."""
    path, _, query = routes.as_path(page).partition("?")
    values = [pair.partition("=")[2] for pair in query.split("&") if pair]
    last = routes.bare(path[len(urls.origin_of(path)) :]).rpartition("/")[2]
    return set(map(unquote, values or [last])) - {""}


def _names_in(url: str) -> set[str]:
    parts = re.split("[/?&=]", unquote(url.split("/", 3)[-1]))
    return {*parts, *(part.rpartition(".")[0] for part in parts)}
