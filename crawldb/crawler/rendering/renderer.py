"""The engine's side of the browser: which pages it runs, and how its thread is heard.

The browser runs beside the engine, whatever the workers are, so that each request of a page goes
the way of any other. It is started for the first page that needs it.
"""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import cached_property, partial
from itertools import filterfalse
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING

from crawldb import limits
from crawldb.crawler.downloader import Downloader
from crawldb.crawler.hosts.host import Host
from crawldb.crawler.rendering.findings import Run
from crawldb.crawler.rendering.folder_app import FolderApp
from crawldb.crawler.rendering.resources import Resources, Withheld
from crawldb.crawler.tasks import Tasks
from crawldb.crawler.work import Event, Task
from crawldb.load.browser import answers, program
from crawldb.model import Job, Rendering, Response, Result, Subrequest
from crawldb.store.write.state import StateKeeper
from crawldb.web import urls

if TYPE_CHECKING:
    from crawldb.load.browser.loader import BrowserLoader
    from crawldb.workers.results import ResultMaker

_MOST_WAITING = 2 * limits.TABS
_MOST_HOSTS_NAMED = 3


class Renderer:
    def __init__(
        self,
        state: StateKeeper,
        resources: Resources,
        downloader: Downloader,
        runner: Tasks,
        named_browser: str | None,
    ) -> None:
        self._state, self._settings = state, state.crawl.settings
        self._resources, self._downloader, self._tasks = resources, downloader, runner
        self._named_browser = named_browser
        self._browser: BrowserLoader | None = None
        self._has_no_browser = False
        self._calls: SimpleQueue[Callable[[], None]] = SimpleQueue()  # from the browser's thread
        self._folder = FolderApp(self._settings)
        self._under_way = 0

    @property
    def is_busy(self) -> bool:
        return self._under_way > 0

    @property
    def has_room(self) -> bool:
        return self._under_way < _MOST_WAITING

    def may_take(self, job: Job, result: Result) -> bool:
        if not job.may_render or self._has_no_browser:
            return False
        return bool(result.source) or (result.status == 404 and self._folder.may_have(job.url))

    def render(self, host: Host, job: Job, fetched: Result) -> Task[Result]:
        """The result that stands for a fetched page. With no browser, that is the same one."""
        try:
            if fetched.source:
                return (yield from self._render(host, job, fetched))
            return (yield from self._folder.route(job, partial(self._render, host))) or fetched
        except program.NoBrowserError as error:
            self._has_no_browser = True
            self._state.change(no_browser=str(error))
            return fetched

    def _render(self, host: Host, job: Job, fetched: Result) -> Task[Result]:
        assert fetched.source
        new_run = partial(Run, job.url, fetched, fetched.source, self._settings.for_workers)
        rendering = yield from self._run(run := new_run())
        sockets = tuple(filterfalse(self._resources.is_excluded, rendering.sockets))
        lack = run.lack(rendering._replace(sockets=sockets))
        if run.was_misled(rendering):  # so it is shown as it is when those requests fail
            rendering = yield from self._run(run := new_run(gets_stand_ins=False))
        batch = self._downloader.batch(host, [job._replace(wants_appearance=True)])
        from crawldb.workers.redaction import redact_text

        lack = lack and redact_text(batch, batch.jobs[0], fetched.source, lack)  # it names a URL
        if result := run.without_dom(rendering):
            return run.unverified(lack) if lack else result
        result = self._maker.make(batch, batch.jobs[0], run.response(rendering))
        return run.judge(rendering, result, lack)

    def poll(self, timeout: float) -> None:
        """Do what the browser has asked for, waiting at most so many seconds for that."""
        with suppress(Empty):
            self._calls.get(timeout=timeout)()
            while True:
                self._calls.get_nowait()()

    def pause(self, seconds: float) -> None:
        """So long a time does not count against the pages, whose requests were kept waiting."""
        if self._browser:
            self._browser.paused_seconds += seconds

    def close(self) -> None:
        if self._browser:
            self._browser.close()
            self._browser = None

    def _run(self, run: Run) -> Task[Rendering]:
        if self._browser is None:
            programs = program.find(self._named_browser)
            from crawldb.load.browser.loader import BrowserLoader

            self._browser = BrowserLoader(programs, self._settings.timeout)
        from crawldb.load.browser.tab import PageLoad

        ended = Event()
        load = PageLoad(self._folder.address(run.url), run.source, partial(self._fetch, run))
        rendering = self._browser.load(load)
        rendering.add_done_callback(lambda _: self._calls.put(partial(self._tasks.set, ended)))
        self._under_way += 1
        yield ended
        self._under_way -= 1
        return rendering.result()

    def _fetch(self, run: Run, request: Subrequest) -> Future[Response | None]:
        """Called from the browser's thread."""
        answered: Future[Response | None] = Future()
        answered.set_running_or_notify_cancel()
        self._calls.put(lambda: self._tasks.run(self._answer(run, request, answered)))
        return answered

    def _answer(
        self, run: Run, request: Subrequest, answered: Future[Response | None]
    ) -> Task[None]:
        run.requests.count += 1
        answer: Response | Withheld = Withheld.TOO_MANY
        if run.requests.count <= limits.REQUESTS_PER_PAGE:
            run.requests.unanswered[request.url] += request.is_data
            answer = yield from self._resources.fetch(request)
            run.requests.unanswered[request.url] -= request.is_data
        run.requests.note(request, answer)
        if answer is Withheld.EXTERNAL:
            named = dict.fromkeys([*self._state.current.not_loaded, urls.origin_of(request.url)])
            self._state.change(not_loaded=tuple(named)[:_MOST_HOSTS_NAMED])
        if isinstance(answer, Response):
            answered.set_result(answer)
        elif request.is_data and run.gets_stand_ins and not answer.is_declared:
            run.requests.stood_in.add(request.url)
            answered.set_result(answers.stand_in(request))
        else:
            answered.set_result(None)

    @cached_property
    def _maker(self) -> ResultMaker:
        """Reading a DOM here takes a fiftieth of the time that making it did."""
        from crawldb.workers.results import ResultMaker

        return ResultMaker()
