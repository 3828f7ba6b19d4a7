"""The CI gate: what fails a build."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress
from typing import Any

from crawldb.analysis.broken import fixes
from crawldb.analysis.broken.hrefs import BrokenLink, add_hrefs
from crawldb.analysis.gate import findings, history
from crawldb.analysis.gate.baseline import Known
from crawldb.analysis.gate.known import Matcher, NamedPages
from crawldb.analysis.gate.noindex import Noindex
from crawldb.analysis.gate.places import Place, places
from crawldb.analysis.gate.unchecked import split_off_unchecked
from crawldb.analysis.results import Gate
from crawldb.analysis.summary.coverage import coverage, totals
from crawldb.analysis.summary.status import summary
from crawldb.messages import Advice, Message, NextRun, option, sentences
from crawldb.model import Crawl, count, missing_fragment
from crawldb.options.declaring import Location
from crawldb.options.patterns import matcher
from crawldb.store.read import crawls
from crawldb.store.read.broken import BrokenFilter
from crawldb.store.sql import Sql

MOST_ROWS_PER_ASSERTION = 10_000
_MOST_NAMED = 20


@dataclass(frozen=True)
class Policy:
    """What a check lets pass, and where it looks for a link's source."""

    new_only: bool
    accept: Sequence[str]
    baseline: Sequence[Known] | None
    updates_baseline: bool
    sources: Location | None


def check(
    sql: Sql,
    crawl: Crawl,
    policy: Policy,
    asserted: Sequence[tuple[str, list[dict[str, Any]]]],
    again: NextRun | None,
) -> tuple[Gate, list[Known]]:
    """The result, and the entries of a new baseline if one is wanted.

    `asserted` holds each query that must give no row, with the rows that it gave. `again` is
    given for a crawl that is not kept.
    """
    site, before, counted = NamedPages(sql, crawl), crawls.previous(sql, crawl), totals(sql, crawl)
    seen = coverage(sql, crawl, counted, again)
    links = list(fixes.broken(sql, crawl, BrokenFilter())) if counted.broken else []
    every = places(links, site.names, counted.pages)
    which = crawl.settings.sites if again else f"crawl {crawl.id}, begun at {crawl.started_at}"
    notes = [f"Judging {which}: {summary(counted)}"]

    unmatched_patterns = _mark_accepted(sql, site, links, policy.accept)
    left = _passing_over(
        every, [p for p in every if not _is_accepted(p)], "accepted by pattern", notes
    )
    entries: list[Known] = []
    if policy.baseline is not None:
        known = Matcher(policy.baseline, every, site)
        mended, entries = split_off_unchecked(sql, site, known.unmatched())
        if entries:
            notes.append(f"{count(len(entries), 'line')} of the baseline went unchecked.")
        if policy.updates_baseline:
            entries += site.entries(left, {p.page for p in left if not p.is_template})
            left = []
        else:
            left = _passing_over(left, known.new, "in the baseline", notes)
            notes += [] if seen.inconclusive else _fixed(mended)
    if policy.new_only and before:
        new = history.new_among(sql, before, site, every)
        left = _passing_over(left, new, "that the previous crawl had", notes)
    elif policy.new_only:
        notes.append("There is no previous crawl, so every broken link counts as new.")

    found = findings.of_broken_links(sql, site, left, policy.sources)
    if before:
        hidden = Noindex(sql, before, crawl)
        unmatched_patterns -= {p for p in policy.accept if any(map(matcher([p]), hidden.turned))}
        found += hidden.findings(matcher(policy.accept))
    for query, rows in asserted:
        found += findings.of_rows(crawl.settings, query, rows)
    notes += [
        Message("{} matches no broken link.", option("accept", pattern))
        for pattern in policy.accept
        if pattern in unmatched_patterns
    ]
    return Gate(
        found,
        ["broken-link", *["noindex"] * bool(before), *["assert-empty"] * bool(asserted)],
        sentences(seen.sentences[: len(seen.inconclusive)]) or None,
        notes + seen.left_out,
    ), entries


def _mark_accepted(
    sql: Sql, site: NamedPages, links: list[BrokenLink], patterns: Sequence[str]
) -> set[str]:
    """By URL, by path from the base, or by href. Returns the patterns that match none."""
    if patterns:
        add_hrefs(sql, site.crawl, links)
    unmatched = set(patterns)
    tests = [matcher([pattern]) for pattern in patterns]
    for link in links if patterns else ():
        url, fragment = link["target"], missing_fragment(link)
        names = {url, url.removesuffix("index.html"), site.names.of(url)}
        spellings = [*(name + fragment for name in names), *filter(None, [link["href"]])]
        matching = list(compress(patterns, (any(map(test, spellings)) for test in tests)))
        link["is_accepted"] = bool(matching)
        unmatched.difference_update(matching)
    return unmatched


def _is_accepted(place: Place) -> bool:
    return all(link.get("is_accepted") for link in place.links)


def _passing_over(left: list[Place], kept: list[Place], why: str, notes: list[str]) -> list[Place]:
    """Those of `left` that are among `kept`, with a note on the others."""
    is_kept = set(kept).__contains__
    if passed := sum(len(place.links) for place in left if not is_kept(place)):
        notes.append(f"Passed over {count(passed, 'broken link')} {why}.")
    return list(filter(is_kept, left))


def _fixed(entries: list[Known]) -> list[str]:
    named = [f"No longer broken: {e.target} on {e.page}." for e in entries[:_MOST_NAMED]]
    advice = Advice(
        "{update_baseline} drops {} from the baseline.", count(len(entries), "such line")
    )
    return [*named, advice] if entries else []
