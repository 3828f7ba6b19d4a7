"""One tab, which loads each page afresh and says when it has settled.

Requests are intercepted through the DevTools protocol. Playwright's own routes would let a
redirect pass unseen, and would turn off the cache that keeps an app's scripts compiled.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Self

from playwright.async_api import BrowserContext, CDPSession, Error, Frame, Page

from crawldb import limits
from crawldb.load.browser import answers
from crawldb.model import Rendering, Response, Subrequest
from crawldb.web import routes

_DATA = ("Fetch", "XHR")
_LOADED = ("Script", "Stylesheet", *_DATA)
_MOST_ERRORS, _ERROR_LENGTH = 5, 300
_LOST_SECONDS = 1.0  # after which a request that has been answered is not waited for


@dataclass
class PageLoad:
    """A page to run. `fetch` gives None for a request that the crawl does not make."""

    address: str
    response: Response
    fetch: Callable[[Subrequest], Future[Response | None]]
    is_served: bool = False
    unanswered: int = 0
    errors: list[str] = field(default_factory=list)


class Tab:
    def __init__(self, page: Page, session: CDPSession) -> None:
        self._page, self._session = page, session
        self._load: PageLoad | None = None
        self._open: set[str] = set()  # as the page itself knows them, so none is missed
        self._requests = 0
        self._network_changed = asyncio.Event()
        self._committed = asyncio.Event()  # the document that was served has replaced the last
        self.pages = 0
        self.crashed = asyncio.Event()

    @classmethod
    async def open(cls, context: BrowserContext) -> Self:
        page = await context.new_page()
        tab = cls(page, session := await context.new_cdp_session(page))
        page.on("crash", lambda _: tab.crashed.set())
        page.on("close", lambda _: tab.crashed.set())
        page.on("framenavigated", tab._note_commit)
        page.on("pageerror", tab._note_error)
        session.on("Fetch.requestPaused", tab._answer)
        session.on("Network.requestWillBeSent", tab._request_began)
        session.on("Network.loadingFinished", tab._request_ended)
        session.on("Network.loadingFailed", tab._request_ended)
        await session.send("Fetch.enable")
        await session.send("Network.enable", {"maxTotalBufferSize": 0, "maxResourceBufferSize": 0})
        return tab

    async def close(self) -> None:
        with suppress(Error):
            await self._page.close()

    async def navigate(self, load: PageLoad) -> None:
        """This needs the tab's last page to give way, which one that is stuck does not."""
        self._load, self.pages = load, self.pages + 1
        if routes.is_route(load.address) and self.pages > 1:  # or that page would be kept
            await self._evaluate("history.replaceState(null, '', '/crawldb-left')")
        self._committed.clear()
        answer = await self._session.send("Page.navigate", {"url": load.address})
        if failure := answer.get("errorText"):
            raise Error(failure)
        if self.pages > 1:  # the answer comes before the last page's `pagehide` handlers have run
            await self._committed.wait()

    async def settle(self) -> Rendering:
        """Until no request is open, the DOM is still, and no short timer is set."""
        is_idle = False
        while True:
            await self._wait_for_requests()
            before = self._requests
            arguments = f"{int(is_idle)}, {limits.PAGE_BYTES}, {limits.SCROLLS}"
            found = await self._evaluate(f"__crawldb.settle({arguments})")
            is_idle = self._requests == before and not self._open
            if found and (is_idle or found.get("leavesFor")):
                return self._rendering(found)

    async def read(self) -> Rendering:
        """As it stands."""
        return self._rendering(await self._evaluate(f"__crawldb.read({limits.PAGE_BYTES})"))

    def _rendering(self, found: Any) -> Rendering:
        load, self._load = self._load, None
        match found:
            case {"isTooLarge": True}:
                return Rendering(failure=f"its DOM is over {limits.PAGE_BYTES // limits.MB} MB")
            case {"html": str(html), "address": str(address), "leavesFor": str() | None as onward}:
                unfinished = "it reloads itself" if found.get("reloads") else None
                return Rendering(
                    *(html, address, onward, tuple(load.errors if load else ()), unfinished),
                    missed=_urls(found.get("missed")),
                    sockets=_urls(found.get("sockets")),
                    shows_loading=bool(found.get("showsLoading")),
                    has_more=bool(found.get("hasMore")),
                )
        raise Error("its scripts hide its DOM")

    async def _evaluate(self, expression: str) -> Any:
        answer = await self._session.send(
            "Runtime.evaluate",
            {"expression": expression, "awaitPromise": True, "returnByValue": True},
        )
        if "exceptionDetails" in answer:
            raise Error("its scripts hide its DOM")
        return answer["result"].get("value")

    # Its requests

    async def _wait_for_requests(self) -> None:
        while self._load and (self._open or self._load.unanswered):
            self._network_changed.clear()
            try:
                await asyncio.wait_for(self._network_changed.wait(), _LOST_SECONDS)
            except TimeoutError:
                if not self._load.unanswered:
                    self._open.clear()

    def _request_began(self, event: dict[str, Any]) -> None:
        is_a_workers = not event["loaderId"]  # whose end is not told here
        if event.get("type") in _LOADED and not is_a_workers:
            self._open.add(event["requestId"])
            self._requests += 1

    def _request_ended(self, event: dict[str, Any]) -> None:
        self._open.discard(event["requestId"])
        self._network_changed.set()

    async def _answer(self, event: dict[str, Any]) -> None:
        answer = await self._answer_to(event["request"], event["resourceType"])
        paused = {"requestId": event["requestId"]}
        with suppress(Error):  # the page may be gone
            if answer:
                await self._session.send("Fetch.fulfillRequest", paused | answer)
            else:
                await self._session.send("Fetch.failRequest", paused | {"errorReason": "Failed"})

    async def _answer_to(self, request: dict[str, Any], kind: str) -> answers.Answer | None:
        load = self._load
        if kind == "Document":
            if not load or load.is_served or request["url"] != routes.document_of(load.address):
                return answers.STAY
            load.is_served = True
            self._open.clear()
            return answers.document(load.response)
        if not (load and load.is_served):  # it is the last page's
            return None
        headers = {name.lower(): value for name, value in request["headers"].items()}
        if request["method"] == "OPTIONS":
            return answers.preflight(headers)
        is_a_worker = kind == "Other" and request["url"].partition("?")[0].endswith("js")
        if not (kind in _LOADED or is_a_worker) or headers.get("accept") == "text/event-stream":
            return None
        body = request.get("postData", "").encode(errors="replace")
        subrequest = Subrequest(request["url"], request["method"], headers, kind in _DATA, body)
        load.unanswered += 1
        self._requests += 1
        response = await asyncio.wrap_future(load.fetch(subrequest))
        load.unanswered -= 1
        self._network_changed.set()
        return response and answers.resource(response, subrequest.is_data)

    def _note_commit(self, frame: Frame) -> None:
        if frame.parent_frame is None and self._load and self._load.is_served:
            self._committed.set()

    def _note_error(self, error: Error) -> None:
        said = " ".join(f"{error.name or 'Error'}: {error.message}"[:_ERROR_LENGTH].split())
        errors = self._load.errors if self._load and self._load.is_served else []
        if said not in errors and len(errors) < _MOST_ERRORS:
            errors.append(said)


def _urls(found: object) -> tuple[str, ...]:
    """A page's scripts can change what is reported of it."""
    listed = found if isinstance(found, list) else []
    return tuple(url for url in listed if isinstance(url, str) and url.isprintable())
