"""The site's other names: with or without www., over http or https. Each must redirect back."""

from collections.abc import Iterator

from crawldb import limits
from crawldb.crawler.engine import Engine
from crawldb.crawler.scope import Scope
from crawldb.crawler.work import Task
from crawldb.model import Job, Mode
from crawldb.store.write.state import StateKeeper
from crawldb.web import urls


class Twins:
    def __init__(self, state: StateKeeper, engine: Engine, scope: Scope) -> None:
        self._state, self._engine, self._scope = state, engine, scope
        self._asked: set[str] = set()

    def adopt(self) -> bool:
        """Probe those that links name. Returns whether any has joined the scope."""
        state, roots = self._state, dict(self._candidates())
        linked = self._engine.frontier.origins_among(list(roots)) if roots else []
        self._asked.update(linked)
        known = state.current.twins
        self._engine.run_tasks(self._probe(roots[origin]) for origin in linked)
        return state.current.twins != known

    def _candidates(self) -> Iterator[tuple[str, str]]:
        """Each origin, with a root as it would spell it."""
        for root in self._state.current.roots:
            origin = urls.origin_of(root)
            for twin in urls.twins_of(origin):
                respelled = twin + urls.target_of(root)
                if twin not in self._asked and not self._scope.contains(respelled):
                    yield twin, respelled

    def _probe(self, root: str) -> Task[None]:
        url = root
        for _ in range(limits.REDIRECTS):
            host = self._engine.hosts[urls.origin_of(url)]
            if self._scope.excludes(url) or not urls.same_site(host.origin, urls.origin_of(root)):
                return
            if host.needs_rules_for(url):
                yield from self._engine.robots.read(host, internal=False)
            if host.closed_with or not host.allows(url):
                return
            url = (yield Job(url, Mode.STATUS, is_brief=True)).location or ""
            if not urls.is_requestable(url):
                return
            if self._scope.has_root_in(urls.origin_of(url)):
                return self._scope.add_twin(urls.origin_of(root), urls.origin_of(url))
