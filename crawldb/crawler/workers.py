"""Where batches run: in this process, in worker processes, or on a cluster. One interface."""

import os
from typing import Protocol

from crawldb.errors import UsageError
from crawldb.model import Batch, Reply

# Beyond this many, the coordinator's commits are the limit.
_MOST_BY_DEFAULT = 4


class Workers(Protocol):
    def submit(self, batch: Batch) -> None: ...

    def poll(self, patience: float) -> list[Reply]:
        """Whatever has come back, waiting at most so many seconds for it."""

    def recall(self, origin: str) -> None:
        """Hand back, as far as possible, the jobs for an origin that have not started."""

    def close(self) -> None: ...


def start_workers(count: int | None, cluster: str | None) -> Workers:
    """With a count of 0, batches run in this process."""
    if cluster:
        from crawldb.crawler.cluster import Cluster

        return Cluster(cluster)
    if count is None:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        count = min(cores or 1, _MOST_BY_DEFAULT)
    if not 0 <= count <= 64:
        raise UsageError(f"--workers must be from 0 to 64, not {count}.")
    if count == 0 or os.name != "posix":
        from crawldb.web.fetcher import Fetcher

        return Fetcher()
    from crawldb.crawler.processes import Processes

    return Processes(count)
