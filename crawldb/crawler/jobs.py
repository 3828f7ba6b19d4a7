"""From a queued URL to its job, with whatever the previous crawl can spare it."""

from collections.abc import Iterator, Sequence
from itertools import chain

from crawldb.crawler.scope import Scope
from crawldb.crawler.work import QueuedUrl
from crawldb.extract import facts
from crawldb.model import (
    Crawl,
    Extent,
    Job,
    Mode,
    Outcome,
    Result,
    Validators,
    Verdict,
    aliases,
    levels,
)
from crawldb.model.frontier import NamedUrl, QueueEntry
from crawldb.store.read.frontier import Frontier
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

    def make(self, entries: Sequence[QueueEntry]) -> Iterator[QueuedUrl | Verdict]:
        """A verdict needs no request."""
        external = [entry.url_id for entry in entries if not entry.internal]
        with_fragments = self._frontier.with_fragments(external) if external else set()
        return (self._make(entry, entry.url_id in with_fragments) for entry in entries)

    def make_checks(
        self, wanted: Sequence[NamedUrl], mode: Mode
    ) -> Iterator[tuple[str, QueuedUrl | Verdict]]:
        """For those of some URLs that may be checked, though not as pages. Each with its URL."""
        queued = [
            QueuedUrl(url_id, Job(url, mode))
            for url_id, url in wanted
            if self._scope.admit(url, levels.ASSET).outcome == Outcome.QUEUED
        ]
        return zip((one.job.url for one in queued), self._complete(queued), strict=True)

    def _complete(self, queued: Sequence[QueuedUrl]) -> Iterator[QueuedUrl | Verdict]:
        """Only an offline crawl has anything to add."""
        return iter(queued)

    def _job_for(self, entry: QueueEntry) -> Job:
        url, level = entry.url, entry.level
        if levels.is_page(level):
            mode = Mode.PAGE
        else:
            mode = Mode.ASSET if entry.internal and levels.is_reached(level) else Mode.STATUS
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

    def _make(self, entry: QueueEntry, needs_anchors: bool) -> QueuedUrl | Verdict:
        url_id, url, is_reached = entry.url_id, entry.url, levels.is_reached(entry.level)
        if not is_reached and (entry.internal or self._scope.was_the_sites(url)):
            return QueuedUrl(url_id, Job(url, Mode.PAGE, is_vanished=True))
        job = self._job_for(entry)
        may_stand = self._to_ask is not None and url_id not in self._to_ask
        if needs_anchors and not (may_stand and entry.outcome):
            return QueuedUrl(url_id, Job(url, Mode.ANCHORS))
        if entry.outcome is None or not self._revalidate:
            return QueuedUrl(url_id, job)

        to_be_read = media.wanted_bytes(job.mode, 200, entry.content_type) > 0
        if to_be_read and job.first_byte_only:
            job = job.for_whole_answer()
        was_read = entry.digest is not None
        is_usable = entry.outcome == Outcome.OK and to_be_read == was_read
        if may_stand and (is_usable or entry.outcome == Outcome.REDIRECT) and is_reached:
            return Verdict(url_id, url, Result(extent=Extent.UNCHANGED), None)
        lacks_body = self._keeps_bodies and was_read and entry.response_id is None
        is_current = entry.version in (None, facts.VERSION)
        if is_usable and is_current and self._trusts_copies and not lacks_body:
            stored = Validators(entry.etag, entry.modified, entry.digest, entry.page_headers)
            job = job._replace(stored=stored)
        return QueuedUrl(url_id, job)
