"""Reading a site's sitemaps, a file at a time, and queueing the pages in scope as orphans."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial

from crawldb import limits
from crawldb.crawler import tasks, verdicts
from crawldb.crawler.engine import Engine
from crawldb.crawler.hosts.health import Health
from crawldb.crawler.probes.controls import Controls
from crawldb.crawler.scope import Scope
from crawldb.crawler.work import Task
from crawldb.extract import sitemap
from crawldb.model import Job, Mode, Outcome, Reason, levels
from crawldb.store.write.state import StateKeeper
from crawldb.web import media, urls

_MOST_NOTES = 10
_HOSTS_AT_ONCE = 32


class Sitemaps:
    def __init__(
        self, state: StateKeeper, engine: Engine, scope: Scope, health: Health, controls: Controls
    ) -> None:
        self._controls = controls
        self._state, self._engine, self._scope, self._health = state, engine, scope, health
        self._settings = state.crawl.settings
        self._seen: set[str] = set()

    def read(self, roots: Sequence[str]) -> None:
        """Many hosts' at once, and each host's in turn."""
        self._engine.run_tasks(self._engine.robots.read_doubtful_ones_again())
        self._seen.clear()
        by_origin = defaultdict(list)
        for root in roots:
            by_origin[urls.origin_of(root)].append(root)
        self._state.change(sitemap_notes=(), failed_sitemaps=())
        unread = iter(by_origin.values())

        def reader() -> Task[None]:
            for of_host in unread:
                for root in of_host:
                    yield from self._read_root(root)

        self._engine.run_tasks(reader() for _ in range(_HOSTS_AT_ONCE))

    def _read_root(self, root: str) -> Task[None]:
        """Those that robots.txt names, or else sitemap.xml."""
        origin, in_folder = urls.origin_of(root), self._settings.is_in_folder(root)
        host = self._engine.hosts[origin]
        if self._scope.excludes(root + "sitemap.xml") and self._scope.excludes(root):
            return None
        if host.needs_rules_for(root):
            yield from self._engine.robots.read(host)
        if host.closed_with == (Outcome.UNVERIFIED, Reason.HOST_DOWN):
            return self._note_failure(root + "sitemap.xml", "its host went down")
        named = host.rules.sitemaps if host.rules and not in_folder else []
        for href in named:
            yield from self._read_file(self._target(root, href), 0)
        if not named and not host.closed_with:
            for guess in dict.fromkeys([root, root if in_folder else origin + "/"]):
                if host.allows(guess + "sitemap.xml"):
                    yield from self._read_file(guess + "sitemap.xml", 0, guessed=True)
        return None

    def _read_file(self, url: str, nesting: int, guessed: bool = False) -> Task[None]:
        if url in self._seen or self._scope.excludes(url):
            return None
        if len(self._seen) >= limits.SITEMAP_FILES or nesting > limits.SITEMAP_NESTING:
            return self._note(url, "too many sitemaps")
        self._seen.add(url)
        if not self._may_ask(url):
            return self._note(url, "it is outside the site, and external URLs are not checked")
        job = Job(url, Mode.SITEMAP)
        fetch = partial(tasks.follow_redirects, job, self._health.ask, self._may_ask)
        result = yield from self._controls.fetch_file(urls.origin_of(url), fetch)
        if verdicts.is_transient(result) or result.is_challenge:
            return self._note_failure(url, verdicts.describe(result))
        if result.fault or (result.status or 0) >= 300:
            absent = guessed and not result.fault
            return None if absent else self._note(url, verdicts.describe(result))
        try:
            listing = sitemap.parse(result.body)
        except media.UnreadableError as error:
            return self._note(url, error.reason)
        pages = (self._target(url, href) for href in listing.pages if href)
        own = (page for page in pages if urls.is_requestable(page) and self._scope.contains(page))
        self._engine.writer.offer(own, levels.ORPHAN, in_sitemap=True)
        for href in listing.sitemaps:
            yield from self._read_file(self._target(url, href), nesting + 1)
        return None

    def _target(self, base: str, href: str) -> str:
        return urls.link_target(base, href, self._settings)[0]

    def _may_ask(self, url: str) -> bool:
        if not urls.is_requestable(url):
            return False
        on_site = self._scope.is_site(urls.origin_of(url)) or self._scope.contains(url)
        return self._settings.external or on_site

    def _note_failure(self, url: str, why: str) -> None:
        """Another try may bring it, so until then the crawl is inconclusive."""
        failed = self._state.current.failed_sitemaps
        self._state.change(failed_sitemaps=(*failed, url)[:_MOST_NOTES])
        self._note(url, why)

    def _note(self, url: str, why: str) -> None:
        note = f"The sitemap {url[:200]} was not read: {why}."
        notes = self._state.current.sitemap_notes
        if note not in notes and len(notes) < _MOST_NOTES:
            self._state.change(sitemap_notes=(*notes, note))
