"""Loading and extracting run apart, and a host's delay holds over any number of workers."""

import threading
from itertools import count, pairwise

import pytest

from crawldb import CrawldbError, subprocesses
from crawldb.extract import extractor
from crawldb.model import Batch, Job, Mode
from crawldb.options import ExtractOptions
from crawldb.workers import processes
from crawldb.workers.inline import Inline
from tests.server import page, typed
from tests.support import MILLBROOK, wait_until


def test_transfers_go_on_while_a_page_is_being_extracted(serve, monkeypatch):
    """The first page's extraction ends only once all of the other batch has been loaded."""
    others = [f"/{number}" for number in range(5)]
    extracting, extract = threading.Event(), extractor.extract
    site = serve({"/first": "", "*": lambda _: "" if extracting.wait(10) else 500})

    def blocked(url, *rest):
        extracting.set()
        wait_until(lambda: others[-1] in site.paths(), 10)
        return extract(url, *rest)

    monkeypatch.setattr(extractor, "extract", blocked)
    worker, results = Inline(), []
    for number, paths in enumerate([["/first"], others]):
        jobs = [Job(site.origin + path, Mode.PAGE) for path in paths]
        worker.submit(Batch(number, site.origin, jobs, {}, ExtractOptions(), timeout=30))
    wait_until(
        lambda: results.extend(r for one in worker.poll(0.1) for r in one.results) or results[5:]
    )
    worker.close()
    assert [(result.status, result.reason) for result in results] == [(200, None)] * 6


@pytest.mark.parametrize(("robots", "delay"), [("", 0.05), ("User-agent: *\nCrawl-delay: 0.05", 0)])
def test_every_request_keeps_the_delay_and_all_workers_share_the_host(
    serve, crawl, monkeypatch, robots, delay
):
    sent, poll = [], processes.Processes.poll

    def noting(workers, timeout):
        holders = {batch: id(w) for w in workers._workers for batch in w.batches}
        replies = poll(workers, timeout)
        sent.extend((r.sent_at, holders[r.batch]) for r in replies if r.sent_at is not None)
        return replies

    def leaf(_):
        wait_until(lambda: len(site.paths()) > 2, 10)  # so that two are in flight
        return ""

    monkeypatch.setattr(processes.Processes, "poll", noting)
    leaves = [f"/p{number}" for number in range(3)]
    site = serve({"/": page(*leaves), "/robots.txt": typed(robots, "text/plain"), "*": leaf})
    crawl(site.url, delay=delay, workers=2)
    moments, workers = zip(*sorted(sent), strict=True)
    assert len(moments) >= len(site.log) - 1
    assert min(later - earlier for earlier, later in pairwise(moments)) >= 0.05
    assert len(set(workers)) == 2


@pytest.mark.parametrize("failures", [2, 100])
def test_a_worker_that_dies_before_its_first_reply_is_replaced(crawl, monkeypatch, failures):
    start, starts = subprocesses.start, count()

    def failing(module, call, **options):
        return start(module, "os._exit(1)" if next(starts) < failures else call, **options)

    monkeypatch.setattr(subprocesses, "start", failing)
    if failures == 2:
        assert crawl(MILLBROOK, workers=1).status()["downloaded"] == 24
    else:
        with pytest.raises(CrawldbError, match="could not start"):
            crawl(MILLBROOK, workers=1)
