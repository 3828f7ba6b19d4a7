"""From a queued URL to its job, with whatever the previous crawl can spare it."""

from collections.abc import Iterator, Sequence
from itertools import chain

from crawldb.crawler.scope import Scope
from crawldb.crawler.work import QueuedUrl
from crawldb.extract import facts
from crawldb.model import Crawl, Job, Mode, Outcome, Result, Verdict, aliases, levels
from crawldb.store.read.frontier import Frontier
from crawldb.store.sql import Row
from crawldb.web import media


class JobMaker:
    def __init__(
        self,
        crawl: Crawl,
        scope: Scope,
        frontier: Frontier,
        to_ask: set[int] | None,
        had_traps: bool = False,
    ) -> None:
        """With `to_ask`, the previous answer stands for any other URL that has a usable one."""
        self._scope, self._frontier, self._to_ask = scope, frontier, to_ask
        self._revalidate = crawl.state.revalidate
        self._keeps_bodies = crawl.settings.bodies
        self._render = "never" if crawl.state.offline else crawl.settings.render
        self._in_folder = bool(crawl.settings.folder)
        self._ignoring = bool(crawl.settings.ignore)
        # A login is never stored, so nothing shows that a stored copy was made under this one.
        # And to judge a trap again, what every page says must be seen.
        self._trusts_copies = not (crawl.settings.logged_in or had_traps)

    def make(self, rows: Sequence[Row]) -> Iterator[QueuedUrl | Verdict]:
        """For rows of `Frontier.take`. A verdict needs no request."""
        external = [row.url_id for row in rows if not row.internal]
        with_fragments = self._frontier.with_fragments(external) if external else set()
        return (self._make(row, row.url_id in with_fragments) for row in rows)

    def complete(self, queued: Sequence[QueuedUrl]) -> Iterator[QueuedUrl | Verdict]:
        """For jobs that were made elsewhere. Only an offline crawl has anything to add."""
        return iter(queued)

    def _job_for(self, row: Row) -> Job:
        _, url, level, internal, *_ = row
        if levels.is_page(level):
            mode = Mode.PAGE
        else:
            mode = Mode.ASSET if internal and levels.is_reached(level) else Mode.STATUS
        is_start = self._ignoring and (
            levels.is_start(level)
            or not self._scope.start_pages.isdisjoint(chain(*aliases(url, self._in_folder)))
        )
        # Many a plain site's 404.html is a shell, and that is no reason to start a browser.
        may_render = (
            self._render != "never"
            and mode == Mode.PAGE
            and (self._render == "always" or not levels.is_error_page(level))
        )
        # Over HTTP/1.1, hanging up on an unwanted body costs the connection.
        unread = media.seems_unread(mode, url)
        return Job(
            url,
            mode,
            first_byte_only=unread,
            is_start=is_start,
            may_render=may_render,
            follows_a_redirect=levels.redirects(level) > 0,
        )

    def _make(self, row: Row, needs_anchors: bool) -> QueuedUrl | Verdict:
        url_id, url, level = row[:3]  # by position, which is several times faster than by name
        was, content_type, response_id, etag, modified, digest, page_headers, version = row[-8:]
        if not levels.is_reached(level) and (row.internal or self._scope.was_the_sites(url)):
            return QueuedUrl(url_id, Job(url, Mode.PAGE, is_vanished=True))
        job = self._job_for(row)
        may_stand = self._to_ask is not None and url_id not in self._to_ask
        if needs_anchors and not (may_stand and was):
            return QueuedUrl(url_id, Job(url, Mode.ANCHORS))
        if was is None or not self._revalidate:
            return QueuedUrl(url_id, job)

        to_be_read = media.wanted_bytes(job.mode, 200, content_type) > 0
        if to_be_read and job.first_byte_only:
            job = job.for_whole_answer()
        usable = was == Outcome.OK and to_be_read == (digest is not None)
        lacks_body = self._keeps_bodies and digest is not None and response_id is None
        if may_stand and (usable or was == Outcome.REDIRECT) and levels.is_reached(level):
            return Verdict(url_id, url, Result(unchanged=True), None)
        if usable and not lacks_body and self._trusts_copies and version in (None, facts.VERSION):
            job = job._replace(
                etag=etag, modified=modified, digest=digest, page_headers=page_headers
            )
        return QueuedUrl(url_id, job)
