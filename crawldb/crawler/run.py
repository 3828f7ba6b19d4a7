"""One run of `crawl`, `resume` or `recrawl`, and how it leaves the database however it ends."""

import ctypes
import gc
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import replace

from crawldb.analysis.finalize import finalize
from crawldb.crawler.assembly import assemble
from crawldb.crawler.progress import ProgressReporter
from crawldb.crawler.setup.inputs import Inputs
from crawldb.crawler.setup.planning import RunKind, choose_crawl
from crawldb.errors import IncompleteError, StartError, UsageError
from crawldb.messages import Message
from crawldb.model import Progress
from crawldb.options import Settings
from crawldb.store.base import Store
from crawldb.store.write import crawls
from crawldb.store.write.state import StateKeeper
from crawldb.workers.pool import Workers

_MANY_URLS = 50_000


def run(
    store: Store,
    asked: RunKind,
    inputs: Inputs,
    workers_for: Callable[[Settings], Workers],
    progress: Callable[[Progress], None] | None,
) -> bool:
    """Returns whether there was anything to do."""
    if asked.name == "crawl" and not inputs.names_a_site:
        raise UsageError(Message("Give a URL or a folder to crawl, or a file as {seeds}."))
    with store.writing(create=inputs.names_a_site) as sql:
        with sql.transaction():
            if not (crawl := choose_crawl(sql, store, asked, inputs)):
                return False
            if crawl.settings.folder and not crawl.state.offline:
                from crawldb.crawler.setup.folders import check_starts

                check_starts(crawl.settings)
            if crawl.settings.logged_in:
                store.make_private()
            workers = workers_for(crawl.settings)
        state = StateKeeper(replace(crawl, finished_at=None, totals=None))
        try:
            reporter = ProgressReporter(progress)
            stages = assemble(
                sql, state, inputs.secrets, workers, reporter.tick, browser=inputs.browser
            )
            engine = stages.engine
            with closing(engine.renderer), reporter.watching(engine.frontier, engine.writer.tally):
                stages.run()
        except StartError:  # only ever raised for a crawl that had no page before this run
            with sql.transaction():
                crawls.discard(sql, crawl.id)
            raise
        except (KeyboardInterrupt, IncompleteError) as stop:
            in_a_hurry = isinstance(stop, KeyboardInterrupt)
            finalize(store, sql, state.crawl, finished=False, in_a_hurry=in_a_hurry)
            raise
        workers.close()
        if engine.writer.tally.total() > _MANY_URLS:
            del engine, stages
            _give_back_memory()  # the writer's caches, before the graph takes their place
        state.change(refusal=None, suspects=())
        finalize(store, sql, state.crawl, finished=True)
        return True


def _give_back_memory() -> None:
    """glibc keeps what is freed for small blocks, and maps new memory for a large array."""
    gc.collect()
    with suppress(AttributeError, OSError, TypeError):  # any other C library
        ctypes.CDLL(None).malloc_trim(0)
