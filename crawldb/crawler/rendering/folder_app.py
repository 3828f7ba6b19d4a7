"""An app in a folder. Its host would answer with index.html for any page that has no file."""

from collections.abc import Callable

from crawldb.crawler.work import Task
from crawldb.load import files
from crawldb.model import Job, Mode, Result
from crawldb.options import Settings
from crawldb.web import notices, routes, urls


class FolderApp:
    def __init__(self, settings: Settings) -> None:
        self._settings, self._index_url = settings, f"{settings.folder_url}index.html"
        self._index: Result | None = None
        self._home: Result | None = None  # the same, rendered

    def address(self, url: str) -> str:
        """For the browser. A router knows dir/, and not the name under which that is stored."""
        document = routes.document_of(url)
        if self._settings.is_in_folder(url) and document.endswith("/index.html"):
            return document.removesuffix("index.html") + url[len(document) :]
        return url

    def may_have(self, url: str) -> bool:
        """Whether a URL that has no file may be a route."""
        if not self._settings.is_in_folder(url) or (self._index and not self._index.needs_scripts):
            return False
        return not files.has_known_ending(urls.last_name(self.address(routes.document_of(url))))

    def route(self, job: Job, render: Callable[[Job, Result], Task[Result]]) -> Task[Result | None]:
        """None unless the app has a view for this path. One with a hash router never does."""
        index = self._index = self._index or (
            yield Job(self._index_url, Mode.PAGE, wants_source=True)
        )
        if not index.needs_scripts:
            return None
        result = yield from render(job, index)
        self._home = self._home or (yield from render(Job(self._index_url, Mode.PAGE), index))
        if result.location and routes.is_route(result.location):
            return None
        is_home = _view(result) == _view(self._home) and not notices.is_home_url(job.url)
        # It stays as it was if it names its script by a relative path.
        return None if result.facts and (is_home or _view(result) == _view(index)) else result


def _view(result: Result) -> object:
    page = result.facts.appearance if result.facts else None
    return page and (result.title, page.lines, page.hrefs)
