"""From a queued URL to its job, with whatever the previous crawl can spare it."""

from crawldb import levels
from crawldb.model import EXTRACTOR_VERSION, Job, Mode, Outcome, Result, Verdict, twin_url
from crawldb.store.crawls import Crawl
from crawldb.store.frontier import Frontier
from crawldb.store.sql import Row
from crawldb.web import bodies


class JobMaker:
    def __init__(self, crawl: Crawl, frontier: Frontier) -> None:
        self._revalidate = crawl.journal.revalidate
        # A login is never stored, so nothing shows that a stored copy was made under this one.
        self._trusts_copies = not crawl.settings.logged_in
        self._ignoring = bool(crawl.settings.ignore)
        self._to_ask = frontier.failing_before() if crawl.journal.only_broken else None
        self.starts: set[str] = set()

    def make(self, row: Row) -> Job | Verdict:
        """A verdict instead, if --only-broken lets the previous answer stand."""
        url_id, url, level, internal, was, content_type, etag, modified, digest, *rest = row
        page_headers, version = rest
        if level < levels.ASSET:
            mode = Mode.PAGE
        else:
            mode = Mode.ASSET if internal and level < levels.PROBE else Mode.CHECK
        whole = self._ignoring and (level < levels.CLICK or twin_url(url) in self.starts)
        job = Job(url_id, url, int(mode), whole)
        if was is None or not self._revalidate:
            return job
        to_be_read = bodies.wanted_bytes(mode, 200, content_type) > 0
        usable = was == Outcome.OK and to_be_read == (digest is not None)
        settled = self._to_ask is not None and url_id not in self._to_ask
        if settled and (usable or was == Outcome.REDIRECT) and level < levels.PROBE:
            return Verdict(url, Result(url_id, unchanged=True), None)
        if not (usable and self._trusts_copies and version in (None, EXTRACTOR_VERSION)):
            return job
        return job._replace(etag=etag, modified=modified, digest=digest, page_headers=page_headers)
