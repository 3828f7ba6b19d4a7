"""What a page's run shows: that it is a redirect, lacks its content, or could not be seen."""

import re
from urllib.parse import unquote

from crawldb.crawler.rendering.request_log import RequestLog
from crawldb.crawler.rendering.resources import Withheld
from crawldb.model import (
    RENDERED_HEADER,
    Appearance,
    Fault,
    Reason,
    RenderedHeader,
    Rendering,
    Response,
    Result,
)
from crawldb.options import ExtractOptions
from crawldb.web import notices, routes, urls

_MOST_WORDS_WHILE_LOADING, _MOST_WORDS_IN_AN_ERROR = 6, 40
_NOT_OF_THE_DOM = ("content-length", "etag", "last-modified")  # so a 304 never stands for it
_OF_A_FAILED_REQUEST = re.compile(
    "Failed to fetch|Network ?Error|Loading .*chunk|to preload"
).search
_SAYS_LOADING = re.compile(r"\W*(?:loading|please wait)\b.{0,20}", re.IGNORECASE).fullmatch
# What frameworks show for an error that they have caught.
_SAYS_THROWN = re.compile(
    "client-side exception|application error|something went wrong", re.I
).search
_RELOADS = re.compile("hmr|livereload", re.IGNORECASE).search  # a development server's socket
_MOST_CHARACTERS = 200
_OF_THE_SANDBOX = re.compile("^SecurityError|sandbox|Content Security Policy").search


class Run:
    """One page in the browser."""

    def __init__(
        self,
        url: str,
        fetched: Result,
        source: Response,
        options: ExtractOptions,
        gets_stand_ins: bool = True,
    ) -> None:
        """A stand-in answers for data that is withheld, and shows whether the page uses it."""
        self.gets_stand_ins = gets_stand_ins
        self.url, self.source, self._fetched, self._options = url, source, fetched, options
        self.requests = RequestLog(url, source.body)
        # Any other page was built by the server, and is run only for what its scripts add.
        self._is_an_apps = routes.is_route(url) or fetched.needs_scripts

    def lack(self, rendering: Rendering) -> str | None:
        """What the page wanted and did not get, if neither the user nor the site said so."""
        log = self.requests
        causes = dict.fromkeys(log.answered, Withheld.FAILED) | log.causes
        wanted = [(causes.get(url), url) for url in (*rendering.missed, *log.needed)]
        wanted += [(Withheld.SOCKET, url) for url in rendering.sockets if not _RELOADS(url)]
        if rendering.unfinished:
            wanted += [(Withheld.FAILED, url) for url in +log.unanswered]
        for cause, url in wanted:
            if (
                cause
                and not cause.is_declared
                and (self._is_an_apps or cause is not Withheld.EXTERNAL)
            ):
                return f"{_needs(cause)} ({url.partition('?')[0][:_MOST_CHARACTERS]})"
        return "scrolling brings more of it without end" if rendering.has_more else None

    def was_misled(self, rendering: Rendering) -> bool:
        """Whether it used a stand-in, or may have left on the strength of one."""
        stood_in = self.requests.stood_in
        return bool(
            stood_in and (rendering.leaves_for or not stood_in.isdisjoint(rendering.missed))
        )

    def without_dom(self, rendering: Rendering) -> Result | None:
        """The result, unless that takes reading the DOM."""
        if rendering.failure:
            return self.unverified(rendering.failure)
        onward = rendering.leaves_for or rendering.address
        target, fragment = routes.join(*urls.link_target(self.url, onward, self._options))
        has_moved = self._is_an_apps and _plain(target) != _plain(self.url)
        if target == self.url or not (rendering.leaves_for or has_moved):
            return None
        return self._unread()._replace(
            location=target, location_fragment=fragment or None, reason=Reason.BY_SCRIPT
        )

    def response(self, rendering: Rendering) -> Response:
        """The DOM, as if the server had sent it."""
        headers = {n: v for n, v in self.source.headers.items() if n not in _NOT_OF_THE_DOM}
        errors = [error for error in rendering.errors if not self._is_our_doing(error)]
        rendered = RenderedHeader(errors, None if self._is_an_apps else self._fetched.digest)
        headers |= {"content-type": "text/html; charset=utf-8", RENDERED_HEADER: rendered.spell()}
        return self.source._replace(headers=headers, body=rendering.html.encode(errors="replace"))

    def judge(self, rendering: Rendering, result: Result, lack: str | None) -> Result:
        """`result` is that of the DOM. The links of a page that lacks something still count."""
        if lack:
            return result._replace(fault=Fault.LIMIT, reason=Reason.UNRENDERED + lack)
        if not (self._is_an_apps and result.facts and (page := result.facts.appearance)):
            return result
        is_loading = page.says_loading and rendering.shows_loading
        if withheld := self._missed(result, page, is_loading):
            cause = min(withheld, key=list(Withheld).index)
            return self.unverified(_needs(cause))
        if self._lacks_content(result, page):
            return self._unread()._replace(fault=Fault.NO_CONTENT, reason=Reason.NO_CONTENT)
        is_unfinished = (
            _is_blank(page) or result.needs_scripts or any(map(_SAYS_LOADING, page.lines))
        )
        if rendering.unfinished and is_unfinished:
            return self.unverified(rendering.unfinished)
        has_thrown = not all(map(self._is_our_doing, rendering.errors))
        is_short = page.main_words <= _MOST_WORDS_IN_AN_ERROR
        if (has_thrown and (is_short or is_loading)) or (
            is_short and any(map(_SAYS_THROWN, page.lines))
        ):
            return self.judge(rendering, result, "a script threw an error before it showed much")
        if self.requests.own_data.all_are_missing:  # so it is compared with a route beside it
            return result._replace(facts=result.facts._replace(looks_like_an_error=is_short))
        return result

    def _missed(self, result: Result, page: Appearance, is_loading: bool) -> set[Withheld]:
        """Of what the page was denied, that which may be why it shows so little."""
        log, missed = self.requests, set[Withheld]()
        is_empty = _is_blank(page) or result.needs_scripts
        if is_empty or result.looks_like_an_error or _shows_a_failure(page):
            own_scripts = log.scripts_withheld - {Withheld.EXTERNAL}
            missed.update(log.data_withheld, own_scripts)
        if result.needs_scripts or not (page.main_words or page.main_objects):
            missed.update(log.scripts_withheld)
        if is_loading:
            missed.update(cause for cause in log.scripts_withheld if not cause.is_declared)
        if is_empty and not _says_not_found(result, page):
            missed.update(log.extras_withheld)
        return missed

    def _lacks_content(self, result: Result, page: Appearance) -> bool:
        """A 404 alone shows nothing, since it may be for an avatar. The page must show it too."""
        log = self.requests
        if log.own_data.missing and _says_not_found(result, page):
            return True
        has_nothing = not (page.main_words or page.main_objects)
        if log.own_data.all_are_missing or log.lacks_a_chunk:
            return has_nothing or _shows_a_failure(page)
        is_stuck = has_nothing or (_is_blank(page) and _shows_a_failure(page))
        return is_stuck and log.data.all_are_missing

    def _is_our_doing(self, error: str) -> bool:
        log = self.requests
        if log.scripts_withheld and error.startswith("ReferenceError"):
            return True
        was_denied = log.scripts_withheld or log.data_withheld or log.extras_withheld
        return bool(_OF_THE_SANDBOX(error) or (was_denied and _OF_A_FAILED_REQUEST(error)))

    def unverified(self, why: str) -> Result:
        return self._unread()._replace(fault=Fault.LIMIT, reason=Reason.UNRENDERED + why)

    def _unread(self) -> Result:
        fetched = self._fetched
        return Result(
            fetched.status,
            content_type=fetched.content_type,
            size=fetched.size,
            elapsed_ms=fetched.elapsed_ms,
        )


def _needs(cause: Withheld) -> str:
    return f"it needs scripts or data {cause.value}"


def _is_blank(page: Appearance) -> bool:
    return page.main_words <= _MOST_WORDS_WHILE_LOADING and not page.main_objects


def _shows_a_failure(page: Appearance) -> bool:
    is_short = page.main_words <= _MOST_WORDS_IN_AN_ERROR
    return is_short and any(map(notices.hints_at_a_failure, page.lines))


def _says_not_found(result: Result, page: Appearance) -> bool:
    is_short = page.main_words <= _MOST_WORDS_IN_AN_ERROR
    return result.looks_like_an_error or (is_short and any(map(notices.says_not_found, page.lines)))


def _plain(url: str) -> list[str]:
    """A router that only adds a parameter, or tidies its address, has not moved on."""
    return [routes.bare(unquote(urls.without_query(part))) for part in url.split("#")]
