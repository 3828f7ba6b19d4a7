"""What the gate learns from the previous crawl."""

from crawldb.analysis.gate.known import Matcher, NamedPages
from crawldb.analysis.gate.places import Place, places
from crawldb.analysis.summary.coverage import totals
from crawldb.model import Crawl, Outcome, Rebase, were_served_alike
from crawldb.store.read import broken, changes, lookups
from crawldb.store.sql import Sql

_ENDS = ("source", "target")


def new_among(sql: Sql, before: Crawl, now: NamedPages, found: list[Place]) -> list[Place]:
    if not found:
        return []
    then, counted = NamedPages(sql, before), totals(sql, before)
    links = broken.fix_list(sql, before.id, broken.BrokenFilter())
    old = places(links, then.names, counted.pages)
    pages = {place.page for place in old if not place.is_template}
    new = Matcher(then.entries(old, pages - now.existing(pages)), found, now, then).new
    by_chance = changes.newly_sampled(sql, before, now.crawl, set().union(*map(_ends, new)))
    new = [place for place in new if _ends(place) - by_chance]
    if were_served_alike(before, now.crawl):
        return new
    return [place for place in new if _follows_a_change(sql, before, now.crawl, place)]


def _ends(place: Place) -> set[changes.Ends]:
    return {(link["source"], link["target"]) for link in place.links}


def _follows_a_change(sql: Sql, before: Crawl, crawl: Crawl, place: Place) -> bool:
    """Whether its page or its target has changed, so that the new rules are not the cause."""
    link, as_before = place.links[0], Rebase.between(crawl, before).respell
    [page], [target] = (lookups.by_url(sql, [crawl.id], [link[end]]) for end in _ENDS)
    old_pages, old_targets = (lookups.by_url(sql, [before.id], [as_before(link[e])]) for e in _ENDS)
    return [old.digest for old in old_pages] != [page.digest] or any(
        old.outcome == Outcome.OK and (old.outcome, old.digest) != (target.outcome, target.digest)
        for old in old_targets
    )
