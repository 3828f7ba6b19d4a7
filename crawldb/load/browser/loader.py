"""A browser and its tabs, on a thread of their own. A page that misbehaves costs only its tab.

Playwright's driver ends the browser when this process ends, however it does, and the browser ends
by itself if the driver is killed.
"""

import asyncio
import threading
import time
from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import suppress
from importlib.resources import files

from playwright.async_api import Browser, BrowserContext, Error, Page, Playwright, async_playwright

from crawldb import limits
from crawldb.load.browser import program
from crawldb.load.browser.program import NoBrowserError
from crawldb.load.browser.tab import PageLoad, Tab
from crawldb.model import Rendering

_SCRIPTS = ("data.js", "scrolling.js", "page.js")
_PAGES_IN_A_TAB = 200  # which bounds what its pages can leak
_GIVE_WAY_SECONDS = 5.0
_LAST_READ_SECONDS = 3.0
_CLOSE_SECONDS = 5.0


class BrowserLoader:
    def __init__(self, programs: Sequence[str], timeout: float) -> None:
        self._programs, self._timeout = list(programs), timeout
        self._playwright: Playwright | None = None
        self._window: tuple[Browser, BrowserContext, Page] | None = None
        self._cannot_start: NoBrowserError | None = None
        self._idle: list[Tab] = []
        self._vacancies, self._opening = asyncio.Semaphore(limits.TABS), asyncio.Lock()
        self.paused_seconds = 0.0  # that requests have waited for the crawl's pace, in all
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()

    def load(self, load: PageLoad) -> Future[Rendering]:
        """The future raises `NoBrowserError` if the browser does not start."""
        return asyncio.run_coroutine_threadsafe(self._load(load), self._loop)

    def close(self) -> None:
        with suppress(TimeoutError):
            asyncio.run_coroutine_threadsafe(self._close(), self._loop).result(_CLOSE_SECONDS)
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    async def _load(self, load: PageLoad) -> Rendering:
        async with self._vacancies:
            for is_last_try in (False, True):
                tab = await self._tab_at(load)
                rendering = await self._run(tab) if tab else Rendering(failure="it did not open")
                if tab and not (rendering.failure or rendering.unfinished):
                    self._idle.append(tab)
                    break
                if tab:
                    await tab.close()
                if is_last_try or (self._window and self._window[0].is_connected()):
                    break
            return rendering

    async def _tab_at(self, load: PageLoad) -> Tab | None:
        """A used tab if it gives way, and otherwise a new one."""
        tab = self._idle.pop() if self._idle else None
        if tab and tab.pages >= _PAGES_IN_A_TAB:
            await tab.close()
        elif tab and await self._navigate(tab, load, _GIVE_WAY_SECONDS):
            return tab
        with suppress(Error):
            tab = await self._new_tab()
            return tab if await self._navigate(tab, load, self._timeout) else None
        return None

    async def _navigate(self, tab: Tab, load: PageLoad, seconds: float) -> bool:
        load.is_served = False
        try:
            await asyncio.wait_for(tab.navigate(load), seconds)
        except (Error, TimeoutError):
            await tab.close()
            return False
        return True

    async def _run(self, tab: Tab) -> Rendering:
        last_read = min(_LAST_READ_SECONDS, self._timeout / 3)
        deadline = self._clock() + self._timeout - last_read
        settled, crashed = (
            asyncio.create_task(tab.settle()),
            asyncio.create_task(tab.crashed.wait()),
        )
        try:
            while not (settled.done() or crashed.done()) and (left := deadline - self._clock()) > 0:
                await asyncio.wait([settled, crashed], timeout=left, return_when="FIRST_COMPLETED")
            if settled.done():
                return settled.result()
            if crashed.done():
                return Rendering(failure="its tab crashed")
            return (await asyncio.wait_for(tab.read(), last_read))._replace(unfinished="timeout")
        except TimeoutError:
            return Rendering(failure="its scripts did not end")
        except Error:
            return Rendering(
                failure="its tab crashed" if crashed.done() else "its DOM is unreadable"
            )
        finally:
            settled.cancel()
            crashed.cancel()

    def _clock(self) -> float:
        return time.monotonic() - self.paused_seconds

    async def _new_tab(self) -> Tab:
        """A blank tab stays in front, or the window would redraw its toolbar for every page."""
        async with self._opening:
            if not (self._window and self._window[0].is_connected()):
                self._window = await self._open_window()
        _, context, blank = self._window
        tab = await Tab.open(context)
        await blank.bring_to_front()
        return tab

    async def _open_window(self) -> tuple[Browser, BrowserContext, Page]:
        """With the first program that starts. If none does, the first one's fault is reported."""
        while self._programs:
            try:
                return await self._launch(self._programs[0])
            except Error as error:
                fault = _why_not_started(self._programs.pop(0), error)
                self._cannot_start = self._cannot_start or fault
        assert self._cannot_start
        raise self._cannot_start

    async def _launch(self, path: str) -> tuple[Browser, BrowserContext, Page]:
        self._playwright = self._playwright or await async_playwright().start()
        browser = await self._playwright.chromium.launch(
            executable_path=path,
            args=program.ARGUMENTS,
            chromium_sandbox=program.can_use_sandbox(),
            handle_sigint=False,
        )
        context = await browser.new_context(
            accept_downloads=False, viewport={"width": 1280, "height": 1024}
        )
        await context.add_init_script(_script())
        return browser, context, await context.new_page()

    async def _close(self) -> None:
        ours = [task for task in asyncio.all_tasks() if _is_a_load(task)]
        for task in ours:
            task.cancel()
        await asyncio.gather(*ours, return_exceptions=True)
        if self._playwright:
            await self._playwright.stop()
        for task in (others := asyncio.all_tasks() - {asyncio.current_task()}):
            task.cancel()
        await asyncio.gather(*others, return_exceptions=True)


def _script() -> str:
    """The parts share one scope, which the page's own scripts cannot see."""
    parts = [(files(__package__) / name).read_text("utf-8") for name in _SCRIPTS]
    return "\n".join(["(() => {", *parts, "})();"])


def _is_a_load(task: asyncio.Task[object]) -> bool:
    return getattr(task.get_coro(), "__name__", "") == "_load"


def _why_not_started(path: str, error: Error) -> NoBrowserError:
    if "sandboxing failed" in error.message or "No usable sandbox" in error.message:
        return NoBrowserError(f"{path} could not start its sandbox. Allow it user namespaces.")
    return NoBrowserError(f"{path} did not start as Chromium, Chrome or Edge would.")
