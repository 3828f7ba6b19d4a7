"""Pages that no link need lead to: those in the sitemaps, and the files of a folder."""

from crawldb import levels, limits
from crawldb.crawler import errands, verdicts
from crawldb.crawler.engine import Engine
from crawldb.crawler.errands import Errand
from crawldb.crawler.scope import Scope
from crawldb.model import HOST_DOWN, Mode, Outcome
from crawldb.store.crawls import Crawl
from crawldb.store.writer import Writer
from crawldb.web import bodies, sitemap, urls

_MOST_NOTES = 10


class Sitemaps:
    """Reads one root's sitemaps, a file at a time, and offers the pages in scope as orphans."""

    def __init__(self, crawl: Crawl, engine: Engine, scope: Scope, writer: Writer) -> None:
        self._settings, self._notes = crawl.settings, crawl.journal.notes
        self._engine, self._scope, self._writer = engine, scope, writer
        self._seen: set[str] = set()

    def read(self, root: str) -> Errand[None]:
        origin = urls.origin_of(root)
        host = self._engine.hosts[origin]
        if self._scope.excludes(root + "sitemap.xml") and self._scope.excludes(root):
            return None
        if host.rules is None and not host.in_folder(root):
            yield from self._engine.read_robots(host)
        if host.closed == (Outcome.UNVERIFIED, HOST_DOWN):
            return self._note(root + "sitemap.xml", "its host went down")
        named = host.rules.sitemaps if host.rules and not host.in_folder(root) else []
        for href in named:
            yield from self._read_file(self._target(root, href), 0)
        if not named and not host.closed:
            for guess in dict.fromkeys([root, root if host.in_folder(root) else origin + "/"]):
                if host.allows(guess + "sitemap.xml"):
                    yield from self._read_file(guess + "sitemap.xml", 0, guessed=True)

    def _read_file(self, url: str, nesting: int, guessed: bool = False) -> Errand[None]:
        if url in self._seen:
            return
        if len(self._seen) >= limits.SITEMAP_FILES or nesting > limits.SITEMAP_NESTING:
            return self._note(url, "too many sitemaps")
        self._seen.add(url)
        if not self._may_ask(url):
            return self._note(url, "it is outside the site; pass --external")
        health, retries = self._engine.health, self._settings.retries
        result = yield from errands.fetch(url, Mode.SITEMAP, retries, self._may_ask)
        if verdicts.may_pass(result) and health.can_probe(urls.origin_of(url)):
            up_all_along = yield from health.wait_until_up(urls.origin_of(url), result)
            if not up_all_along:
                result = yield from errands.fetch(url, Mode.SITEMAP, retries, self._may_ask)
        if result.fault or (result.status or 0) >= 300:
            absent = guessed and not result.fault and not verdicts.may_pass(result)
            return None if absent else self._note(url, verdicts.describe(result))
        try:
            listing = sitemap.parse(result.body)
        except bodies.UnreadableError as error:
            return self._note(url, error.reason)
        pages = (self._target(url, href) for href in listing.pages if href)
        own = (page for page in pages if urls.is_requestable(page) and self._scope.contains(page))
        self._writer.offer(own, levels.ORPHAN, in_sitemap=True)
        for href in listing.sitemaps:
            yield from self._read_file(self._target(url, href), nesting + 1)
        return None

    def _target(self, base: str, href: str) -> str:
        return urls.link_target(base, href, self._settings.reading)[0]

    def _may_ask(self, url: str) -> bool:
        if not urls.is_requestable(url):
            return False
        own_origin = self._scope.has_root_in(urls.origin_of(url)) and not self._settings.folder
        return self._settings.external or own_origin or self._scope.contains(url)

    def _note(self, url: str, why: str) -> None:
        note = f"The sitemap {url[:200]} was not read: {why}."
        if note not in self._notes and len(self._notes) < _MOST_NOTES:
            self._notes.append(note)
