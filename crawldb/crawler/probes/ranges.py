"""Whether a 206 means that a file is there. Some servers cut their 404 answer to the range too.

An error page shows itself by its media type. A stand-in for missing images does not, so each
top-level directory is asked for the first byte of a file that cannot exist.
"""

from functools import partial

from crawldb.crawler import verdicts
from crawldb.crawler.hosts.health import made_up_url
from crawldb.crawler.hosts.host import Host
from crawldb.crawler.scope import Scope
from crawldb.crawler.tasks import Memo, Tasks
from crawldb.crawler.work import Task
from crawldb.model import Extent, Job, Result
from crawldb.web import urls

_MOST_DIRECTORIES = 100  # past that, an origin's root stands for the others


class Ranges:
    def __init__(self, scope: Scope, runner: Tasks, is_served: bool) -> None:
        self._scope, self._is_served = scope, is_served
        self._hide_errors: Memo[str, bool] = Memo(runner)  # by directory

    def is_in_doubt(self, job: Job, result: Result) -> bool:
        return (
            self._is_served
            and result.extent is Extent.FIRST_BYTE
            and self._hide_errors.known.get(self._directory_of(job.url), True)
        )

    def hide_errors(self, host: Host, job: Job) -> Task[bool]:
        """Whether a file must be asked for without a range, where it lies."""
        directory = self._directory_of(job.url)
        return (
            yield from self._hide_errors.get(directory, partial(self._probe, host, job, directory))
        )

    def _directory_of(self, url: str) -> str:
        root = self._scope.root_for(url)
        first, slash, _ = url[len(root) :].partition("?")[0].partition("/")
        directory = root + (first + slash if slash else "")
        has_room = len(self._hide_errors.known) < _MOST_DIRECTORIES
        return directory if has_room or directory in self._hide_errors else root

    def _probe(self, host: Host, job: Job, directory: str) -> Task[bool]:
        _, dot, ending = urls.last_name(job.url).rpartition(".")
        url = made_up_url(directory) + (dot + ending if dot else "")
        if not (self._scope.may_request(url) and host.allows(url)):
            return True
        result = yield Job(url, job.mode, is_brief=True, first_byte_only=True)
        return result.extent is Extent.FIRST_BYTE or verdicts.is_transient(result)
