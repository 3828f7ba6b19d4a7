"""The two kinds of request that a host is sent, and the tasks that make the second kind."""

from collections.abc import Callable, Generator
from typing import NamedTuple, TypeVar

from crawldb.model import Job, Result

T = TypeVar("T")
Clock = Callable[[], float]  # in seconds; tests pass their own


class Event:
    """Something that tasks can wait for. `Tasks.set` resumes them."""

    def __init__(self) -> None:
        self.waiting: list[Task[None]] = []


# A coroutine that `Tasks` runs. It yields a job and is sent its result, or it yields seconds to
# sleep, or an event to wait for.
Task = Generator[Job | float | Event, Result, T]


class QueuedUrl(NamedTuple):
    """A URL of the crawl. Its answer is stored."""

    url_id: int
    job: Job
    goes_alone: bool = False  # in a batch of its own


class SideRequest(NamedTuple):
    """A request for robots.txt, a sitemap or a probe. Its answer goes to the task that made it."""

    task: Task[None]
    job: Job


Work = QueuedUrl | SideRequest
