"""A crawl on a clock that only moves when the engine waits, so that no test sleeps."""

import heapq
from itertools import count
from pathlib import Path
from unittest.mock import patch

import crawldb
from crawldb.crawler.assembly import assemble
from crawldb.model import Failure, Fault, Reply, Response
from crawldb.workers.results import ResultMaker

HOME = "http://town.test"
LATENCY = 0.02
TIMEOUT = "timeout"


class Simulation:
    """Stands for the workers. `answer(url, now)` gives HTML, a status, a `Response` or TIMEOUT."""

    def __init__(self, answer, db="crawl.db"):
        self.answer, self.db, self.now, self.log = answer, db, 0.0, []
        self._polls = 0
        self._due, self._order, self._maker = [], count(), ResultMaker()

    def crawl(self, starts=(HOME + "/",), seeds=(), **options):
        if seeds:
            Path("seeds.txt").write_text("\n".join(seeds))
            options["seeds"] = "seeds.txt"
        return self._run(crawldb.crawl, *starts, **options)

    def resume(self):
        return self._run(crawldb.resume)

    def _run(self, command, *starts, **options):
        def simulated(sql, state, secrets, _workers, on_tick, browser):
            return assemble(sql, state, secrets, self, on_tick, clock=lambda: self.now)

        self._due.clear()
        with patch("crawldb.crawler.run.assemble", simulated):
            return command(*starts, db=self.db, workers=0, **options)

    def times(self, ending=""):
        return [at for at, url in self.log if url.endswith(ending)]

    def submit(self, batch):
        self._at(self.now, Reply(batch.id, [], False, sent_at=self.now))
        self._ask(batch, batch.jobs)

    def poll(self, timeout):
        self._polls += 1
        assert self._polls < 200_000, "the crawl does not end"
        until = self.now + max(timeout, 1e-6)
        while self._due and self._due[0][0] <= until:
            at, _, event = heapq.heappop(self._due)
            self.now = max(self.now, at)
            if isinstance(event, Reply):
                return [event]
            self._ask(*event)
        self.now = until
        return []

    def recall(self, origin):
        pass

    def _ask(self, batch, jobs):
        """As with a real worker, a failure ends the batch."""
        job, *others = jobs
        self.log.append((self.now, job.url))
        response = self._respond(self.answer(job.url, self.now), batch.timeout)
        if job.stored.etag and job.stored.etag == response.headers.get("etag"):
            response = response._replace(status=304, body=b"")
        done = not others or response.status in (None, 429) or response.status >= 500
        ends = self.now + response.seconds
        self._at(ends, Reply(batch.id, [self._maker.make(batch, job, response)], done))
        if not done:
            self._at(ends, (batch, others))

    def _at(self, moment, event):
        heapq.heappush(self._due, (moment, next(self._order), event))

    def _respond(self, answer, timeout):
        if answer == TIMEOUT:
            return Response(None, failure=Failure(Fault.TIMEOUT, "timeout"), seconds=timeout)
        response = as_response(answer)
        return response._replace(seconds=response.seconds or LATENCY)


def as_response(answer):
    if isinstance(answer, str):
        body = answer.encode()
        return Response(200, {"content-type": "text/html", "content-length": str(len(body))}, body)
    return Response(answer) if isinstance(answer, int) else answer
