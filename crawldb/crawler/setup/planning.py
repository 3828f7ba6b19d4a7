"""Which crawl a command works on: the last one again, a new one after it, or none."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from typing import Literal

from crawldb.analysis.content.availability import lacks_bodies
from crawldb.crawler.setup.inputs import Inputs
from crawldb.errors import CrawldbError, UsageError
from crawldb.messages import Message, NextRun, command, option
from crawldb.model import Crawl, CrawlState
from crawldb.options import Settings
from crawldb.options.declaring import ADMISSION, CONTENT, FIXED, REACH
from crawldb.store.base import Store
from crawldb.store.read import crawls
from crawldb.store.read.frontier import Frontier
from crawldb.store.sql import Sql
from crawldb.store.write.crawls import begin, discard
from crawldb.web import urls

# An interrupted recrawl that is older than this is no longer a fresh look at the site.
_RESUMABLE_RECRAWL = timedelta(hours=1)


@dataclass(frozen=True)
class RunKind:
    name: Literal["crawl", "resume", "recrawl"]
    full: bool = False
    only_broken: bool = False
    offline: bool = False
    moved: bool = False


def choose_crawl(sql: Sql, store: Store, asked: RunKind, inputs: Inputs) -> Crawl | None:
    """None if there is nothing to do."""
    last = crawls.newest(sql)
    if last and inputs.names_a_site and _never_started(sql, last):
        discard(sql, last.id)
        last = crawls.newest(sql)
    if last is None:
        if asked.offline or asked.moved or not inputs.names_a_site:
            raise store.missing()
        return begin(sql, *_surveyed(inputs.settings(), CrawlState()))
    if asked.moved and (asked.offline or asked.only_broken):
        raise UsageError(
            Message("{moved} asks for every old URL, so takes no {offline} or {only_broken}.")
        )
    may_move = asked.name == "recrawl"
    if not asked.moved and _names_another_site(last.settings, inputs, may_move):
        raise UsageError(
            Message(
                "{} holds a crawl of {}, not {}. Pass {db} to start another. If the site has "
                "moved, recrawl with {moved}.",
                store.name,
                last.settings.site,
                inputs.folder or (inputs.starts or inputs.changes["seeds"])[0],
            )
        )
    if asked.offline:
        return _recrawl_offline(sql, last, asked, inputs)
    if asked.name == "recrawl" or (asked.name == "crawl" and _is_over(last, inputs)):
        return _recrawl(sql, last, asked, inputs)
    return _resume(sql, last, inputs)


def _surveyed(settings: Settings, state: CrawlState) -> tuple[Settings, CrawlState]:
    """Each new crawl of a folder looks afresh at where it starts and where it is published."""
    if not settings.folder:
        return settings, state
    from crawldb.crawler.setup import folders

    settings, notes = folders.survey(settings)
    return settings, replace(state, folder_notes=notes)


def _never_started(sql: Sql, crawl: Crawl) -> bool:
    """A first crawl whose start never answered does not keep another site out of the file."""
    return not (crawl.state.started or crawl.state.base or Frontier(sql, crawl).downloaded())


def _is_over(last: Crawl, inputs: Inputs) -> bool:
    """Whether a crawl has ended, and no limit that it stopped at is being raised."""
    if not (last.finished_at and last.totals):
        return False
    old = last.settings
    pages, depth = (inputs.changes.get(name) for name in ("max_pages", "max_depth"))
    more_pages = last.totals.queued and pages is not None and not 0 < pages <= old.max_pages
    deeper = last.totals.too_deep and depth is not None and depth > (old.max_depth or 0)
    return not (more_pages or deeper)


def _resume(sql: Sql, last: Crawl, inputs: Inputs) -> Crawl | None:
    old = last.settings
    has_unseen = bool((last.totals and last.totals.unseen) or last.state.failed_sitemaps)
    # Asking how a finished crawl stands needs no credentials.
    new = replace(inputs.settings(replace(old, secret_names=())), secret_names=old.secret_names)
    has_more = has_unseen or (last.state.offline and last.totals and last.totals.queued)
    if last.finished_at and not has_more and not old.differences(new, FIXED | ADMISSION | REACH):
        return None
    stays_offline = last.state.offline and not last.finished_at
    new = inputs.offline_settings(old, old) if stays_offline else inputs.settings(old)
    if fixed := old.differences(new, FIXED):
        what = f"The start, {old.site}," if fixed[0] == "starts" else option(fixed[0])
        advice = "Recrawl with the new one, or pass {db} to start another."
        raise UsageError(Message("{} cannot change within a crawl.", what).advising(advice))
    if new.max_depth is not None and (old.max_depth is None or new.max_depth < old.max_depth):
        lower = NextRun.of(new.logged_in).recrawl.adding(max_depth=new.max_depth)
        raise UsageError(Message("{max_depth} can only be raised. To lower it, run {}.", lower))
    state = replace(last.state, offline=stays_offline, no_browser=None, not_loaded=())
    if old.differences(new, ADMISSION):
        state = replace(state, must_readmit=True)
    if has_unseen or new.follow_actions != old.follow_actions:
        state = replace(state, listed=False)
    return replace(last, settings=new, state=state)


def _recrawl(sql: Sql, last: Crawl, asked: RunKind, inputs: Inputs) -> Crawl:
    stored = None if inputs.starts or inputs.folder else last.settings
    settings, state = _surveyed(inputs.settings(stored), CrawlState())
    base = last if last.finished_at else crawls.previous(sql, last)
    revalidate = bool(base and not asked.full and not settings.differences(base.settings, CONTENT))
    if asked.only_broken and not revalidate:
        raise UsageError(
            Message(
                "{only_broken} needs a finished crawl that read pages the same way, and no "
                "{full}. Run {} without it.",
                command("recrawl"),
            )
        )
    state = replace(state, revalidate=revalidate, only_broken=asked.only_broken)
    if base:
        state = replace(state, base=base.id, deferred=base.state.deferred)
        state = replace(state, has_ordinary_pages=base.state.has_ordinary_pages)
    state = replace(state, moves=(base or last).state.moves)
    if asked.moved:
        state = replace(state, moves=state.moves + 1, moved_from=_former_origins(sql))
    elif not last.finished_at and stored:  # it keeps the new start, so must keep the move too
        state = replace(state, moves=last.state.moves, moved_from=last.state.moved_from)
    if base and asked.only_broken:  # its start is not asked, so cannot tell these
        learned = base.state
        state = replace(state, roots=learned.roots, public=learned.public, cookies=learned.cookies)
        state = replace(state, twins=learned.twins)
    return last if _is_resumable_as(last, settings, state) else begin(sql, settings, state)


def _former_origins(sql: Sql) -> tuple[str, ...]:
    """A folder's base URL is left out: no request ever went there."""
    served = (c for c in crawls.every(sql) if c.finished_at and not c.settings.folder)
    roots = (root for crawl in served for root in crawl.state.roots + crawl.state.twins)
    return tuple(sorted(set(map(urls.origin_of, roots))))


def _recrawl_offline(sql: Sql, last: Crawl, asked: RunKind, inputs: Inputs) -> Crawl:
    if asked.full or asked.only_broken:
        raise UsageError(
            Message("{offline} reads every page again, so takes no {full} or {only_broken}.")
        )
    base = last if last.finished_at else crawls.previous(sql, last)
    if why := lacks_bodies(sql, base or last):
        raise CrawldbError(
            Message("There is nothing to read offline, so leave out {offline}. {}", why)
        )
    stored = None if inputs.starts or inputs.folder else last.settings
    settings = inputs.offline_settings(stored, last.settings)
    state = CrawlState(
        base.id if base else None,
        offline=True,
        moves=(base or last).state.moves,
        folder_rules=last.state.folder_rules,
        folder_notes=last.state.folder_notes,
        twins=(base or last).state.twins,
        public=(base or last).state.public,
        cookies=(base or last).state.cookies,
    )
    return last if _is_resumable_as(last, settings, state) else begin(sql, settings, state)


def _is_resumable_as(last: Crawl, settings: Settings, state: CrawlState) -> bool:
    """Whether the last crawl is this very recrawl, interrupted a short while ago."""
    kinds = {
        (one.base, one.revalidate, one.only_broken, one.offline, one.moves)
        for one in (last.state, state)
    }
    recent = datetime.now(UTC) - datetime.fromisoformat(last.started_at) < _RESUMABLE_RECRAWL
    return not last.finished_at and len(kinds) == 1 and recent and last.settings == settings


def _names_another_site(stored: Settings, inputs: Inputs, may_move: bool) -> bool:
    """`may_move` lets a folder be built somewhere else each time, as in CI."""
    if inputs.folder:
        return not stored.folder or (inputs.folder != stored.folder and not may_move)
    given = inputs.starts or inputs.changes.get("seeds", ())
    if not given or (stored.starts and not inputs.starts):
        return False
    known = {urls.origin_of(url) for url in stored.starts + stored.seeds}
    origins = {urls.origin_of(url) for url in given}
    return bool(stored.folder) or not any(urls.same_site(a, b) for a in origins for b in known)
