"""The one place where the parts of a crawl are wired together."""

import time
from collections.abc import Callable
from functools import cache

from crawldb.crawler import offline
from crawldb.crawler.downloader import Downloader
from crawldb.crawler.engine import Engine
from crawldb.crawler.hosts.health import Health
from crawldb.crawler.hosts.known_pages import KnownPages
from crawldb.crawler.hosts.pool import Hosts
from crawldb.crawler.hosts.retries import Retries
from crawldb.crawler.hosts.robots import Robots
from crawldb.crawler.hosts.throttle import Throttle
from crawldb.crawler.jobs import JobMaker
from crawldb.crawler.probes.controls import Controls
from crawldb.crawler.probes.ranges import Ranges
from crawldb.crawler.probes.refusals import Refusals
from crawldb.crawler.probes.soft_404s import Soft404s
from crawldb.crawler.probes.suspects import Suspects
from crawldb.crawler.rendering.renderer import Renderer
from crawldb.crawler.rendering.resources import Resources
from crawldb.crawler.scope import Scope
from crawldb.crawler.session.access import Access
from crawldb.crawler.session.logins import Secrets
from crawldb.crawler.tasks import Tasks
from crawldb.crawler.traps.allowance import Traps
from crawldb.crawler.work import Clock
from crawldb.model import Crawl
from crawldb.store.read import crawls, previous, stored_answers
from crawldb.store.read.frontier import Frontier
from crawldb.store.read.stored_pages import StoredPages
from crawldb.store.sql import Sql
from crawldb.store.write.state import StateKeeper
from crawldb.store.write.writer import Writer
from crawldb.web import urls
from crawldb.workers.pool import Workers


def assemble(
    sql: Sql,
    state: StateKeeper,
    secrets: Secrets,
    workers: Workers,
    on_tick: Callable[[int | None], None] = lambda _: None,
    clock: Clock = time.monotonic,
    browser: str | None = None,
) -> Engine:
    crawl = state.crawl
    settings, base = crawl.settings, crawl.state.base
    scope = Scope(state, _base_path_test(sql, crawl))
    access = Access(state, secrets, scope)
    frontier = Frontier(sql, crawl)
    hosts = Hosts(offline.unpaced(settings) if crawl.state.offline else settings, frontier)
    tasks = Tasks(hosts, clock)
    stored = StoredPages(sql, crawl.id)
    known = KnownPages(lambda: (u for u in stored.sample() if scope.is_site(urls.origin_of(u))))
    health = Health(known, scope, hosts, tasks, clock, settings.retries)
    stored_before = StoredPages(sql, base)
    suspects = Suspects(state, stored, stored_before)
    controls = Controls(known, stored, suspects, hosts, health, clock, settings.logged_in)
    is_served = not (settings.folder or crawl.state.offline)
    soft_404s = Soft404s(scope, hosts, stored, suspects, controls, health, tasks, is_served)
    writer = Writer(sql, state, scope.admit)
    to_ask = previous.failing(sql, base) if base and crawl.state.only_broken else None
    before = crawls.find(sql, base) if base else None
    jobs = JobMaker(crawl, scope, frontier, to_ask, had_traps=bool(before and before.has_traps))
    if crawl.state.offline:
        jobs, workers = (
            offline.OfflineJobMaker(sql, crawl, scope),
            offline.OfflineWorkers(sql, workers),
        )
    downloader = Downloader(settings, access, workers, clock)
    robots = Robots(state, scope, known, health, controls, clock)
    resources = Resources(scope, hosts, robots, health, tasks)
    return Engine(
        state,
        frontier,
        writer,
        scope,
        access,
        hosts,
        jobs,
        downloader,
        tasks,
        known,
        health,
        Throttle(state, scope, health, downloader, clock),
        Retries(settings.retries, health),
        suspects,
        controls,
        Refusals(
            state, stored, stored_before, suspects, controls, soft_404s, health, tasks, writer.doubt
        ),
        robots,
        Traps(crawl, frontier, _file_test(crawl)),
        soft_404s,
        Ranges(scope, tasks, is_served),
        Renderer(state, resources, downloader, tasks, browser),
        clock,
        on_tick,
    )


def _file_test(crawl: Crawl) -> Callable[[str], bool]:
    """Whether a URL is that of one of a folder's HTML files. They are listed if that is asked."""

    @cache
    def files() -> set[str]:
        from crawldb.load.folder import FolderLoader

        return set(FolderLoader(crawl.settings).html_urls())

    return lambda url: bool(crawl.settings.folder) and not {url, url + ".html"}.isdisjoint(files())


def _base_path_test(sql: Sql, crawl: Crawl) -> Callable[[str], bool]:
    if not crawl.settings.folder:
        return lambda _: False
    if crawl.state.offline:
        return set(stored_answers.lacking_base_path(sql, crawl.state.base or 0)).__contains__
    from crawldb.load.folder import FolderLoader

    return FolderLoader(crawl.settings).lacks_base_path
