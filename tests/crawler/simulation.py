"""A crawl on a clock that only moves when the engine waits, so that no test sleeps."""

import heapq
from itertools import count

from crawldb.crawler.assembly import assemble
from crawldb.crawler.logins import Secrets
from crawldb.crawler.stages import Stages
from crawldb.model import CrawlState, Failure, Fault, Reply, Response
from crawldb.options import Settings
from crawldb.store.locations import open_store
from crawldb.store.read.crawls import find
from crawldb.store.write import crawls
from crawldb.store.write.state import StateKeeper
from crawldb.workers.results import ResultMaker

HOME = "http://town.test"
LATENCY = 0.02
TIMEOUT = "timeout"


class Simulation:
    """Stands for the workers. `answer(url, now)` gives HTML, a status, a `Response` or TIMEOUT."""

    def __init__(self, answer):
        self.answer, self.now, self.log = answer, 0.0, []
        self._due, self._order = [], count()

    def crawl(self, **settings):
        with open_store("crawl.db").writing(create=True) as sql:
            with sql.transaction():
                crawl = crawls.begin(
                    sql, Settings(**{"starts": (HOME + "/",)} | settings), CrawlState()
                )
            self._run(sql, crawl)

    def resume(self):
        with open_store("crawl.db").writing(create=False) as sql:
            self._due.clear()
            self._run(sql, find(sql, 1))

    def _run(self, sql, crawl):
        engine = assemble(sql, StateKeeper(crawl), Secrets(), self, clock=lambda: self.now)
        Stages(sql, engine).run()

    def times(self, ending=""):
        return [at for at, url in self.log if url.endswith(ending)]

    def submit(self, batch):
        job = batch.jobs[0]
        self.log.append((self.now, job.url))
        response = self._respond(self.answer(job.url, self.now), batch.timeout)
        done = Reply(batch.id, [ResultMaker().make(batch, job, response)], done=True)
        for after, reply in (
            (0, Reply(batch.id, [], False, sent_at=self.now)),
            (response.seconds, done),
        ):
            heapq.heappush(self._due, (self.now + after, next(self._order), reply))

    def poll(self, timeout):
        if self._due and self._due[0][0] <= self.now + timeout:
            at, _, reply = heapq.heappop(self._due)
            self.now = max(self.now, at)
            return [reply]
        self.now += max(timeout, 1e-6)
        return []

    def recall(self, origin):
        pass

    def _respond(self, answer, timeout):
        if answer == TIMEOUT:
            return Response(None, failure=Failure(Fault.TIMEOUT, "timeout"), seconds=timeout)
        if isinstance(answer, str):
            answer = Response(200, {"content-type": "text/html"}, answer.encode())
        response = Response(answer) if isinstance(answer, int) else answer
        return response._replace(seconds=response.seconds or LATENCY)
