"""One run of `crawl`, `resume` or `recrawl`: which crawl to work on, and how to leave it."""

import gc
from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from datetime import UTC, datetime, timedelta
from typing import Literal, NamedTuple

from crawldb.analysis.settle import settle
from crawldb.crawler.request import Request, check_folder
from crawldb.crawler.scope import same_site
from crawldb.crawler.traversal import Traversal
from crawldb.crawler.workers import Workers
from crawldb.errors import IncompleteError, StartError, UsageError
from crawldb.model import Progress
from crawldb.settings import Settings, flag
from crawldb.store import crawls
from crawldb.store.backend import Store
from crawldb.store.crawls import Crawl, Journal
from crawldb.store.frontier import Frontier
from crawldb.store.sql import Sql
from crawldb.web import urls

# What was stored so far depends on these, so they hold for a whole crawl.
_FIXED = ("starts", "seeds", "base_url", "scope", "ignore", "drop_param", "parser")
# These decide which URLs are requested.
_ADMITTING = (
    "max_depth",
    "include",
    "exclude",
    "external",
    "follow_traps",
    "follow_actions",
    "secret_names",
    "ignore_robots",
    "allow_private",
)
# An interrupted recrawl that is older than this is no longer a fresh look at the site.
_RESUMABLE_RECRAWL = timedelta(hours=1)


@dataclass(frozen=True)
class Order:
    command: Literal["crawl", "resume", "recrawl"]
    full: bool = False
    only_broken: bool = False


class _Choice(NamedTuple):
    crawl: Crawl
    has_work: bool = True


def run(
    store: Store,
    order: Order,
    request: Request,
    workers_for: Callable[[Settings], Workers],
    progress: Callable[[Progress], None] | None,
) -> bool:
    """Returns whether there was anything to do."""
    if order.command == "crawl" and not request.names_a_site:
        raise UsageError("Give a URL or a folder to crawl, or --seeds FILE.")
    with store.writing(create=request.names_a_site) as sql:
        with sql.transaction():
            crawl, has_work = _choose(sql, store, order, request)
            if not has_work:
                return False
            if crawl.settings.folder:
                check_folder(crawl.settings.folder)
            workers = workers_for(crawl.settings)
        crawl.finished_at = crawl.totals = None
        try:
            Traversal(sql, crawl, request.secrets, workers, progress).run()
        except StartError:  # only ever raised for a crawl that had no page before this run
            with sql.transaction():
                crawls.discard(sql, crawl.id)
            raise
        except (KeyboardInterrupt, IncompleteError) as stop:
            settle(store, sql, crawl, finished=False, hurry=isinstance(stop, KeyboardInterrupt))
            raise
        workers.close()
        crawl.journal.refusal = None
        gc.collect()  # the traversal's caches, before the graph takes their place
        settle(store, sql, crawl, finished=True)
        return True


def _choose(sql: Sql, store: Store, order: Order, request: Request) -> _Choice:
    last = crawls.newest(sql)
    if last and request.names_a_site and not _holds_a_claim(sql, last):
        crawls.discard(sql, last.id)
        last = crawls.newest(sql)
    if last is None:
        if not request.names_a_site:
            raise store.missing()
        return _Choice(crawls.begin(sql, request.settings(), Journal()))
    if _names_another_site(last.settings, request, may_move=order.command == "recrawl"):
        raise UsageError(
            f"{store.name} holds a crawl of {last.settings.site}, not "
            f"{request.folder or (request.starts or request.changes['seeds'])[0]}. "
            "Pass --db to start another."
        )
    if order.command == "recrawl" or (order.command == "crawl" and _is_over(last, request)):
        return _recrawl(sql, last, order, request)
    return _resume(sql, last, request)


def _is_over(last: Crawl, request: Request) -> bool:
    """Whether a crawl has ended, and the request raises no limit that it stopped at."""
    if not (last.finished_at and last.totals):
        return False
    old = last.settings
    pages, depth = (request.changes.get(name) for name in ("max_pages", "max_depth"))
    more_pages = last.totals.queued and pages is not None and not 0 < pages <= old.max_pages
    deeper = last.totals.too_deep and depth is not None and depth > (old.max_depth or 0)
    return not (more_pages or deeper)


def _holds_a_claim(sql: Sql, crawl: Crawl) -> bool:
    """A first crawl whose start never answered has no claim on the file."""
    return bool(crawl.journal.started or crawl.journal.base or Frontier(sql, crawl).downloaded())


def _resume(sql: Sql, last: Crawl, request: Request) -> _Choice:
    old = last.settings
    # Asking how a finished crawl stands needs no credentials.
    new = replace(request.settings(replace(old, secret_names=())), secret_names=old.secret_names)
    hosts_down = bool(old.seeds) and Frontier(sql, last).has_hosts_down()
    changed = _changed(old, new, "max_pages", *_FIXED, *_ADMITTING)
    if last.finished_at and not changed and not hosts_down:
        return _Choice(last, has_work=False)
    new = request.settings(old)
    if fixed := _changed(old, new, *_FIXED):
        what = f"The start, {old.site}," if fixed[0] == "starts" else flag(fixed[0])
        raise UsageError(
            f"{what} cannot change within a crawl. Pass the new one to `crawldb recrawl`, "
            "or pass --db to start another."
        )
    if new.max_depth is not None and (old.max_depth is None or new.max_depth < old.max_depth):
        raise UsageError(
            "--max-depth can only be raised. To lower it, pass it to `crawldb recrawl`."
        )
    last.settings = new
    last.journal.must_readmit |= hosts_down or bool(_changed(old, new, *_ADMITTING))
    if hosts_down or new.follow_actions != old.follow_actions:
        last.journal.listed, last.journal.notes = False, []
    return _Choice(last)


def _recrawl(sql: Sql, last: Crawl, order: Order, request: Request) -> _Choice:
    settings = request.settings(None if request.starts or request.folder else last.settings)
    base = last if last.finished_at else crawls.previous(sql, last)
    revalidate = base is not None and not order.full and settings.reads_like(base.settings)
    if order.only_broken and not revalidate:
        raise UsageError(
            "--only-broken needs a finished crawl that read pages the same way, and no --full. "
            "Run `crawldb recrawl` without it."
        )
    journal = Journal(base.id if base else None, revalidate, order.only_broken)
    if base:
        journal.turned_away = base.journal.turned_away
        journal.mirrors = base.journal.mirrors if revalidate else []
    if base and order.only_broken:  # its start is not asked, so cannot tell these
        journal.roots, journal.public = base.journal.roots, base.journal.public
        journal.cookies = base.journal.cookies
    was = last.journal
    same_order = (was.base, was.revalidate, was.only_broken) == (
        journal.base,
        revalidate,
        order.only_broken,
    )
    recent = datetime.now(UTC) - datetime.fromisoformat(last.started_at) < _RESUMABLE_RECRAWL
    unchanged = not _changed(last.settings, settings, *(f.name for f in fields(Settings)))
    if not last.finished_at and same_order and recent and unchanged:
        return _Choice(last)
    return _Choice(crawls.begin(sql, settings, journal))


def _names_another_site(stored: Settings, request: Request, may_move: bool = False) -> bool:
    """`may_move` lets a folder be built somewhere else each time, as in CI."""
    if request.folder:
        return not stored.folder or (request.folder != stored.folder and not may_move)
    given = request.starts or request.changes.get("seeds", ())
    if not given or (stored.starts and not request.starts):
        return False
    known = {urls.origin_of(url) for url in stored.starts + stored.seeds}
    origins = {urls.origin_of(url) for url in given}
    return bool(stored.folder) or not any(same_site(a, b) for a in origins for b in known)


def _changed(old: Settings, new: Settings, *names: str) -> list[str]:
    return [name for name in names if getattr(old, name) != getattr(new, name)]
