"""What a page's run shows: that it is a redirect, lacks its content, or could not be seen."""

import re
from dataclasses import dataclass, field
from urllib.parse import unquote

from crawldb import limits, notices, routes, urls
from crawldb.crawler.rendering.resources import Withheld
from crawldb.model import (
    RENDERED_HEADER,
    Fault,
    Reason,
    RenderedHeader,
    Rendering,
    Response,
    Result,
    Subrequest,
)
from crawldb.options import ExtractOptions

_MOST_WORDS_WHILE_LOADING, _MOST_WORDS_IN_AN_ERROR = 6, 30
_NOT_OF_THE_DOM = ("content-length", "etag", "last-modified")  # so a 304 never stands for it
_OTHER_SPELLING = re.compile(r"(?:/index)?(?:\.html?)?/*$")
_FAILED_REQUEST = re.compile(
    "Failed to fetch|Network ?Error|Loading (CSS )?chunk|Unable to preload"
)
_OF_THE_SANDBOX = re.compile("^SecurityError|sandbox|Content Security Policy", re.IGNORECASE)


@dataclass
class Run:
    """One page in the browser."""

    url: str
    fetched: Result  # with its source
    options: ExtractOptions
    requests: int = 0
    withheld_scripts: list[Withheld] = field(default_factory=list)
    withheld_data: list[Withheld] = field(default_factory=list)
    own_content_found: list[bool] = field(default_factory=list)  # for each request for it

    @property
    def source(self) -> Response:
        assert self.fetched.source
        return self.fetched.source

    @property
    def is_an_apps(self) -> bool:
        """Rather than a page that the server built, and that is run only for what scripts add."""
        return routes.is_route(self.url) or self.fetched.needs_scripts

    def note(self, request: Subrequest, answer: Response | Withheld) -> None:
        is_failure = isinstance(answer, Response) and (answer.status or 0) in (
            429,
            *range(500, 600),
        )
        if is_failure or isinstance(answer, Withheld):
            withheld = self.withheld_data if request.is_data else self.withheld_scripts
            withheld.append(answer if isinstance(answer, Withheld) else Withheld.FAILED)
        elif request.is_data and _names(request.url, self.url):
            # Such an app's server often sends its shell for whatever it lacks.
            is_missing = answer.status in (404, 410) or answer.body == self.source.body
            self.own_content_found.append(not is_missing)

    def without_dom(self, rendering: Rendering) -> Result | None:
        """The result, unless that takes reading the DOM."""
        if rendering.failure:
            return self._unverified(rendering.failure)
        if len(rendering.html) > limits.PAGE_BYTES:
            return self._unverified(f"its DOM is over {limits.PAGE_BYTES // limits.MB} MB")
        onward = rendering.leaves_for or rendering.address
        target, fragment = routes.join(*urls.link_target(self.url, onward, self.options))
        has_moved = self.is_an_apps and _plain(target) != _plain(self.url)
        if target == self.url or not (rendering.leaves_for or has_moved):
            return None
        return self._bare()._replace(
            location=target, location_fragment=fragment or None, reason=Reason.BY_SCRIPT
        )

    def response(self, rendering: Rendering) -> Response:
        """The DOM, as if the server had sent it."""
        headers = {n: v for n, v in self.source.headers.items() if n not in _NOT_OF_THE_DOM}
        errors = [error for error in rendering.errors if not self._is_our_doing(error)]
        rendered = RenderedHeader(errors, None if self.is_an_apps else self.fetched.digest)
        headers |= {"content-type": "text/html; charset=utf-8", RENDERED_HEADER: rendered.spell()}
        return self.source._replace(headers=headers, body=rendering.html.encode(errors="replace"))

    def judge(self, rendering: Rendering, result: Result) -> Result:
        """`result` is that of the DOM."""
        if not (self.is_an_apps and result.facts and (page := result.facts.appearance)):
            return result
        says_not_found = result.looks_like_an_error or any(map(notices.says_not_found, page.lines))
        is_blank = page.main_words <= _MOST_WORDS_WHILE_LOADING and not page.main_objects
        is_short = page.main_words <= _MOST_WORDS_IN_AN_ERROR
        lacks_content = self.own_content_found and not any(self.own_content_found)
        if lacks_content and (
            is_blank or result.looks_like_an_error or (is_short and says_not_found)
        ):
            return self._bare()._replace(fault=Fault.NO_CONTENT, reason=Reason.NO_CONTENT)
        if not (is_blank or result.needs_scripts):
            return result
        # Nearly every page has a script withheld that it does not need, such as a tracker.
        withheld = self.withheld_scripts * result.needs_scripts + self.withheld_data * (
            not says_not_found
        )
        if withheld:
            cause = min(withheld, key=list(Withheld).index)
            return self._unverified(f"it needs scripts or data {cause.value}")
        return self._unverified("timeout") if rendering.is_cut_short else result

    def _is_our_doing(self, error: str) -> bool:
        if self.withheld_scripts and error.startswith("ReferenceError"):
            return True
        is_starved = self.withheld_scripts or self.withheld_data
        return bool(_OF_THE_SANDBOX.search(error) or (is_starved and _FAILED_REQUEST.search(error)))

    def _unverified(self, why: str) -> Result:
        return self._bare()._replace(fault=Fault.LIMIT, reason=Reason.UNRENDERED + why)

    def _bare(self) -> Result:
        fetched = self.fetched
        return Result(
            fetched.status,
            content_type=fetched.content_type,
            size=fetched.size,
            elapsed_ms=fetched.elapsed_ms,
        )


def _plain(url: str) -> list[str]:
    """A router that only adds a parameter, or tidies its address, has not moved on."""
    return [_OTHER_SPELLING.sub("", unquote(part.partition("?")[0])) for part in url.split("#")]


def _names(request: str, page: str) -> bool:
    """Whether a request's URL holds a page's own name, as /api/7.json does that of /item/7."""
    path, _, query = routes.as_path(page).partition("?")
    own = [pair.partition("=")[2] for pair in query.split("&") if pair]
    own = own or [_OTHER_SPELLING.sub("", path[path.index("/", 8) :]).rpartition("/")[2]]
    parts = re.split("[/?&=]", unquote(request[request.index("/", 8) :]))
    names = {*parts, *(part.rpartition(".")[0] for part in parts)} - {""}
    return not names.isdisjoint(map(unquote, own))
