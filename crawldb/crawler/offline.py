"""An offline crawl: an ordinary one, in which stored answers stand for the network.

A page or a style sheet goes to a worker with its stored response, to be read under the new
settings. Any other answer becomes a verdict as it is.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from xxhash import xxh3_64_intdigest

from crawldb.crawler.jobs import JobMaker
from crawldb.crawler.scope import Scope
from crawldb.crawler.work import QueuedUrl
from crawldb.model import (
    Batch,
    Crawl,
    Job,
    Outcome,
    Provenance,
    Reason,
    Reply,
    Result,
    StoredResponse,
    Validators,
    Verdict,
)
from crawldb.model.frontier import QueueEntry
from crawldb.options import Settings
from crawldb.store.read import crawls, responses, stored_answers
from crawldb.store.read.frontier import Frontier
from crawldb.store.sql import Row, Sql
from crawldb.web import media, urls
from crawldb.workers.pool import Workers

_BATCH_BYTES = 512 * 1024  # compressed
_AT_ONCE = 8  # responses that are read before a batch's size is looked at again


def unpaced(settings: Settings) -> Settings:
    """For the hosts. What robots.txt said is among the stored answers."""
    return replace(settings, ignore_robots=True, delay=0.0, concurrency=8)


class OfflineJobMaker(JobMaker):
    def __init__(self, sql: Sql, crawl: Crawl, scope: Scope) -> None:
        super().__init__(crawl, scope, Frontier(sql, crawl), None)
        self._sql, self._settings = sql, crawl.settings
        self._earlier = [other.id for other in crawls.every(sql) if other.id < crawl.id]

    def make(self, entries: Sequence[QueueEntry]) -> Iterator[QueuedUrl | Verdict]:
        return self._complete([QueuedUrl(one.url_id, self._job_for(one)) for one in entries])

    def _complete(self, queued: Sequence[QueuedUrl]) -> Iterator[QueuedUrl | Verdict]:
        """A URL has its own newest answer, or else that of one with a dropped parameter."""
        stand_ins = {url_id: self._respelled.get(_key(job.url), 0) for url_id, job, _ in queued}
        answers = defaultdict(list)
        for found in stored_answers.of_urls(
            self._sql, self._earlier, {*stand_ins, *stand_ins.values()}
        ):
            answers[found.url_id].append(found)
        for url_id, job, _ in queued:
            known = answers[url_id] + answers[stand_ins[url_id]]
            made = (self._from_answer(url_id, job, answer) for answer in known)
            never = Verdict(url_id, job.url, Result(), Outcome.SKIPPED, Reason.NEVER_FETCHED)
            yield next(filter(None, made), never)

    def _from_answer(self, url_id: int, job: Job, answer: Row) -> QueuedUrl | Verdict | None:
        """None if it lacks what this job needs."""
        provenance = Provenance(answer.fetched_at, answer.elapsed_ms, None)
        is_text = answer.html or answer.content_type == media.CSS
        is_read = is_text and media.wanted_bytes(job.mode, 200, answer.content_type)
        if answer.outcome == Outcome.OK and is_read:
            provenance = provenance._replace(response_id=answer.response_id, doubt=answer.reason)
            return (
                QueuedUrl(url_id, job._replace(provenance=provenance))
                if answer.response_id
                else None
            )
        if answer.outcome == Outcome.BLOCKED and self._settings.ignore_robots:
            return None
        if answer.outcome == Outcome.SKIPPED and self._settings.follow_traps:
            return None
        location = answer.location
        if location and urls.is_requestable(location):
            location = urls.after_redirect(job.url, location, self._settings.for_workers)[0]
        result = Result(
            answer.status,
            content_type=answer.content_type,
            size=answer.size,
            location=location,
            location_fragment=answer.location_fragment,
            validators=Validators(answer.etag, answer.modified),
            html=answer.html,
            provenance=provenance,
        )
        outcome = Outcome(answer.outcome)
        return Verdict(url_id, job.url, result, outcome, answer.reason, evidence=answer.evidence)

    @cached_property
    def _respelled(self) -> dict[int, int]:
        """The ids of the URLs that lose a parameter, by the key of what is left."""
        if not self._settings.drop_param:
            return {}
        return {
            _key(plain): url_id
            for url, url_id in stored_answers.with_parameters(self._sql, self._earlier)
            if urls.is_requestable(url) and (plain := urls.stored_form(url, self._settings)) != url
        }


class OfflineWorkers:
    """Gives each batch its stored responses. A worker loads nothing else for such a batch."""

    def __init__(self, sql: Sql, workers: Workers) -> None:
        self._reader, self._workers = responses.ResponseReader(sql), workers

    def submit(self, batch: Batch) -> None:
        """The jobs that do not fit are left unasked, so the engine sends them again."""
        stored: dict[str, StoredResponse] = {}
        room, taken = _BATCH_BYTES, 0
        while room > 0 and taken < len(batch.jobs):
            jobs = batch.jobs[taken : taken + _AT_ONCE]
            ids = {job.url: job.provenance.response_id or 0 for job in jobs if job.provenance}
            found = self._reader.by_ids(ids.values())
            stored |= {url: found[response_id][1] for url, response_id in ids.items()}
            room -= sum(len(response.body.data) for _, response in found.values())
            taken += len(jobs)
        self._workers.submit(batch._replace(jobs=batch.jobs[:taken], stored=stored))

    def poll(self, timeout: float) -> list[Reply]:
        return self._workers.poll(timeout)

    def recall(self, origin: str) -> None:
        self._workers.recall(origin)

    def close(self) -> None:
        self._workers.close()


def _key(url: str) -> int:
    return xxh3_64_intdigest(url.encode())
