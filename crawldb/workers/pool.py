"""Where batches run: in this process, in worker processes, or on a cluster. One interface."""

import os
from collections.abc import Callable
from contextlib import ExitStack, closing
from typing import Protocol

from crawldb.errors import UsageError
from crawldb.messages import Message
from crawldb.model import Batch, Reply
from crawldb.options import RunOptions, Settings
from crawldb.subprocesses import cores

# Beyond this many, the engine's commits are the limit.
_MOST_BY_DEFAULT = 4


class Workers(Protocol):
    def submit(self, batch: Batch) -> None: ...

    def poll(self, timeout: float) -> list[Reply]:
        """Whatever has come back, waiting at most so many seconds for it."""

    def recall(self, origin: str) -> None:
        """Hand back, as far as possible, the jobs for an origin that have not started."""

    def close(self) -> None:
        """May be called twice."""


def start_workers(stack: ExitStack, options: RunOptions) -> Callable[[Settings], Workers]:
    """Gives a crawl its workers. Local ones start now, and a cluster only once there is work."""

    def on_the_cluster(settings: Settings) -> Workers:
        from crawldb.workers.cluster import Cluster

        if settings.folder:
            raise UsageError(Message("A cluster cannot read your folder. Leave out {cluster}."))
        return stack.enter_context(closing(Cluster(str(options.cluster))))

    if options.cluster:
        return on_the_cluster
    workers = stack.enter_context(closing(_local(options.workers)))
    return lambda _: workers


def _local(count: int | None) -> Workers:
    """With a count of 0, batches run in this process."""
    if count is None:
        count = min(cores(), _MOST_BY_DEFAULT)
    if count == 0 or os.name != "posix":
        from crawldb.workers.inline import Inline

        return Inline()
    from crawldb.workers.processes import Processes

    return Processes(count)
