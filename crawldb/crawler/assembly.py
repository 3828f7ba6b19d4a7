"""The one place where the parts of a crawl are wired together."""

import time
from collections.abc import Callable
from functools import cache
from logging import INFO

from crawldb.crawler import offline
from crawldb.crawler.downloader import Downloader
from crawldb.crawler.engine import Engine
from crawldb.crawler.explanations import Explainer
from crawldb.crawler.hosts.health import Health
from crawldb.crawler.hosts.known_pages import KnownPages
from crawldb.crawler.hosts.pool import Hosts
from crawldb.crawler.hosts.retries import Retries
from crawldb.crawler.hosts.robots import Robots
from crawldb.crawler.hosts.throttle import Throttle
from crawldb.crawler.jobs import JobMaker
from crawldb.crawler.judge import Judge
from crawldb.crawler.log import log
from crawldb.crawler.probes.controls import Controls
from crawldb.crawler.probes.ranges import Ranges
from crawldb.crawler.probes.refusals import Refusals
from crawldb.crawler.probes.retractions import Retractions
from crawldb.crawler.probes.soft_404s import Soft404s
from crawldb.crawler.probes.suspects import Suspects
from crawldb.crawler.rendering.renderer import Renderer
from crawldb.crawler.rendering.resources import Resources
from crawldb.crawler.scope import Scope
from crawldb.crawler.session.access import Access
from crawldb.crawler.session.logins import Secrets
from crawldb.crawler.stages.orphans import Orphans
from crawldb.crawler.stages.pages import Pages
from crawldb.crawler.stages.sequence import Stages
from crawldb.crawler.stages.sitemaps import Sitemaps
from crawldb.crawler.stages.starts import Starts
from crawldb.crawler.stages.twins import Twins
from crawldb.crawler.stages.vanished import VanishedPages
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
) -> Stages:
    crawl = state.crawl
    settings, base = crawl.settings, crawl.state.base
    is_served = not (settings.folder or crawl.state.offline)

    # What is to be fetched, and where it is stored
    scope = Scope(state, _base_path_test(sql, crawl))
    frontier = Frontier(sql, crawl)
    hosts = Hosts(offline.unpaced(settings) if crawl.state.offline else settings, frontier)
    explainer = Explainer(crawl, scope, hosts.rules_of)
    writer = Writer(sql, state, explainer.admit_and_log if log.isEnabledFor(INFO) else scope.admit)
    stored, stored_before = StoredPages(sql, crawl.id), StoredPages(sql, base)

    # Whether a host's answers can be trusted
    tasks = Tasks(hosts.add_side_request, clock)
    known = KnownPages(lambda: (u for u in stored.sample() if scope.is_site(urls.origin_of(u))))
    health = Health(known, scope, hosts, tasks, clock, settings.retries)
    suspects = Suspects(state, stored, stored_before)
    controls = Controls(known, stored, suspects, hosts, health, clock, settings.logged_in)
    soft_404s = Soft404s(scope, hosts, stored, suspects, controls, health, tasks, is_served)
    refusals = Refusals(
        state, stored, stored_before, suspects, controls, soft_404s, health, tasks, writer.doubt
    )
    retractions = Retractions(state, scope, frontier, writer, hosts, health, suspects, refusals)

    # A URL's way
    access = Access(state, secrets, scope)
    robots = Robots(state, scope, known, health, controls.fetch_file, writer.keep_robots, clock)
    workers = offline.OfflineWorkers(sql, workers) if crawl.state.offline else workers
    downloader = Downloader(settings, access, Throttle(state, scope, health, clock), workers, clock)
    resources = Resources(scope, hosts, robots, health, tasks)
    retries, ranges = Retries(settings.retries, health), Ranges(scope, tasks, is_served)
    engine = Engine(
        frontier=frontier,
        jobs=_job_maker(sql, crawl, scope, frontier),
        hosts=hosts,
        robots=robots,
        traps=Traps(crawl, frontier, _file_test(crawl)),
        downloader=downloader,
        renderer=Renderer(state, resources, downloader, tasks, browser),
        judge=Judge(scope, access, known, retries, ranges, soft_404s, suspects),
        explainer=explainer,
        writer=writer,
        retractions=retractions,
        tasks=tasks,
        clock=clock,
        on_tick=on_tick,
    )

    pages = Pages(crawl, engine, access, Twins(state, engine, scope))
    starts = Starts(sql, state, engine, scope, pages)
    orphans = Orphans(sql, state, scope, writer, Sitemaps(state, engine, scope, health, controls))
    vanished = VanishedPages(sql, state, engine, pages)
    return Stages(state, engine, scope, access, health, starts, pages, orphans, vanished)


def _job_maker(sql: Sql, crawl: Crawl, scope: Scope, frontier: Frontier) -> JobMaker:
    if crawl.state.offline:
        return offline.OfflineJobMaker(sql, crawl, scope)
    base = crawl.state.base
    to_ask = previous.failing(sql, base) if base and crawl.state.only_broken else None
    before = crawls.find(sql, base) if base else None
    return JobMaker(crawl, scope, frontier, to_ask, had_traps=bool(before and before.has_traps))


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
