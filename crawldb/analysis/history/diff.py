"""What changed between two crawls, and one URL through all of them."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from crawldb.analysis.history.moves.matching import TextMatcher, between_crawls
from crawldb.analysis.naming import find_page
from crawldb.analysis.results import Diff
from crawldb.analysis.summary.status import status
from crawldb.messages import Message, command
from crawldb.model import Crawl, Outcome, Rebase, Rows, levels, were_served_alike
from crawldb.options.declaring import REACH
from crawldb.store.read import broken, changes, crawls, lookups
from crawldb.store.read.changes import Changes
from crawldb.store.sql import Sql

Change = tuple[str, str, str | None, Any, Any]

_OF_STATUS = (Changes.added, Changes.removed, Changes.orphaned, Changes.status)
_OF_PAGES = (Changes.noindex, Changes.canonical, Changes.title, Changes.content)
_OF_URLS = (*_OF_STATUS, *_OF_PAGES, Changes.distance, Changes.rank)
_OF_FILES = (Changes.added, Changes.removed, *_OF_PAGES)
_NEED_WHOLE_CRAWLS = (Changes.removed, Changes.orphaned, Changes.distance, Changes.rank)


def list_crawls(sql: Sql) -> Rows:
    names = (
        "site",
        "started_at",
        "finished_at",
        "finished",
        "downloaded",
        "urls",
        "links",
        "broken",
        "pages",
    )
    statuses = [status(sql, crawl) for crawl in crawls.every(sql)]
    return Rows(("id", *names), [(s["crawl"], *(s[name] for name in names)) for s in statuses])


def of_page(sql: Sql, shown: Crawl, page: str) -> Rows:
    """`last_good` and `first_broken` are the start times of those crawls."""
    every = crawls.every(sql)
    ids = [crawl.id for crawl in every]
    url = find_page(sql, shown, page, ids).url
    visits = {visit.crawl_id: visit for visit in lookups.by_url(sql, ids, [url])}
    rows, last_good, first_broken, failures = [], None, None, 0
    for crawl in every:
        visit = visits.get(crawl.id)
        # It lands on a redirect if they never end, or if it was only probed and not followed.
        landed = visit and lookups.by_id(sql, crawl.id, visit.node_id).outcome
        if landed == Outcome.OK:
            last_good, first_broken, failures = crawl.started_at, None, 0
        elif landed == Outcome.BROKEN or (
            visit and landed == Outcome.REDIRECT and levels.is_reached(visit.level)
        ):
            first_broken, failures = first_broken or crawl.started_at, failures + 1
        facts = (visit.outcome, visit.status, visit.distance, visit.title) if visit else (None,) * 4
        rows.append((crawl.id, crawl.started_at, url, *facts, last_good, first_broken, failures))
    columns = ("crawl", "started_at", "url", "outcome", "status", "distance", "title")
    return Rows((*columns, "last_good", "first_broken", "failures_in_a_row"), rows)


def caveat(old: Crawl, new: Crawl) -> str | None:
    """Why something missing from `new` may still be on the site."""
    if not were_served_alike(old, new):
        return Message(
            "Crawls {} and {} served the folder by different rules, so only changes to its pages "
            "are listed.",
            old.id,
            new.id,
        ).advising("{} finds new breakage.", command("check", new_only=True))
    return _why_partial(old, new)


def _why_partial(old: Crawl, new: Crawl) -> str | None:
    starts = tuple(map(Rebase.between(old, new).respell, old.settings.starts))
    if old.state.moves != new.state.moves and len(starts) == len(new.settings.starts):
        starts = new.settings.starts
    if unfinished := [crawl for crawl in (new, old) if not crawl.finished_at]:
        why = f"crawl {unfinished[0].id} is unfinished"
    elif replace(old.settings, starts=starts).differences(new.settings, REACH):
        why = f"crawls {old.id} and {new.id} were limited differently"
    elif limited := [c for c in (new, old) if c.totals and (c.totals.queued or c.totals.too_deep)]:
        how = (
            "has URLs that were never fetched" if limited[0].state.offline else "stopped at a limit"
        )
        why = f"crawl {limited[0].id} {how}"
    else:
        return None
    return f"Removals and moves in distance or rank are left out, because {why}."


def diff(sql: Sql, old: Crawl, new: Crawl, matcher: TextMatcher | None = None) -> Diff:
    return Diff(
        _changes(sql, old, new, matcher or TextMatcher(sql)), old.id, new.id, caveat(old, new)
    )


def _changes(sql: Sql, old: Crawl, new: Crawl, matcher: TextMatcher) -> Iterator[Change]:
    from crawldb.analysis.content.changes import in_meaning

    whole, are_alike = _why_partial(old, new) is None, were_served_alike(old, new)
    between = Changes(sql, old, new)
    for change in _OF_URLS:
        if (whole or change not in _NEED_WHOLE_CRAWLS) and (are_alike or change in _OF_FILES):
            rows = between.find(change)
            if change is Changes.content:
                rows = in_meaning(sql, old, new, rows)
            for url, *values in rows:
                before, after = map(_status, values) if change in _OF_STATUS else values
                if change is Changes.noindex:
                    before, after = bool(before), bool(after)
                yield change.__name__, url, None, before, after
        if change is Changes.removed:
            yield from (
                ("moved", *move, None, None) for move in between_crawls(matcher, old, new, whole)
            )
    yield from _link_changes(sql, between, Rebase.between(old, new), whole)
    if are_alike:
        yield from _breakage(sql, old, new, whole)


def _status(value: Any) -> Any:
    """SQL gives a status and a reason in one column, so as text."""
    return int(value) if isinstance(value, str) and value.isdigit() else value


def _link_changes(sql: Sql, between: Changes, rebase: Rebase, whole: bool) -> Iterator[Change]:
    from crawldb.store.read.graphs import target_changes

    for change in ("link-added", "link-removed")[: 1 + whole]:
        for url, lost, gained in target_changes(sql, between.targets()):
            lost = set(map(rebase.respell, lost))
            for target in sorted(gained - lost if change == "link-added" else lost - gained):
                yield change, url, target, None, None


def _breakage(sql: Sql, old: Crawl, new: Crawl, whole: bool) -> Iterator[Change]:
    """A link is fixed only if its page is still there."""
    respell = Rebase.between(old, new).respell
    was = broken.by_key(sql, old.id, respell) if _may_be_broken(old) else {}
    now = broken.by_key(sql, new.id, str) if _may_be_broken(new) else {}
    fresh = {key: (now[key].source, key[1]) for key in now.keys() - was.keys()}
    by_chance = changes.newly_sampled(sql, old, new, set(fresh.values()))
    for key in sorted(key for key, ends in fresh.items() if ends not in by_chance):
        yield "newly-broken", now[key].source, key[1], None, fault(now[key].reason, key[2])
    gone = [
        (respell(was[k].source), *k[1:], was[k].reason) for k in sorted(was.keys() - now.keys())
    ]
    sources = changes.was_read(sql, new.id, list({link[0] for link in gone}))
    targets = changes.has_verdict(sql, new.id, list({link[1] for link in gone}))
    for source, target, fragment, reason in gone:
        if sources.get(source) and targets.get(target, whole):  # unmet, in a whole crawl: unlinked
            yield "fixed", source, target, fault(reason, fragment), None


def fault(reason: str, missing_fragment: str) -> str:
    """What a change says was, or is now, wrong with a link."""
    return f"{reason} {missing_fragment}".strip()


def _may_be_broken(crawl: Crawl) -> bool:
    return not crawl.totals or crawl.totals.broken > 0
