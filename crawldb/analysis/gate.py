"""The CI gate: what fails a build."""

import os
from collections.abc import Callable, Iterator, Sequence
from typing import Any
from urllib.parse import unquote

from crawldb.analysis import fixes
from crawldb.analysis.coverage import coverage
from crawldb.analysis.results import Finding, Gate
from crawldb.model import Crawl, count, missing_fragment
from crawldb.options import Settings, as_list
from crawldb.patterns import matcher
from crawldb.store.read import broken, crawls, lookups
from crawldb.store.read.changes import Changes
from crawldb.store.sql import Sql

MOST_ROWS_PER_ASSERTION = 10_000


def check(
    sql: Sql,
    crawl: Crawl,
    new_only: bool,
    accept: Sequence[str],
    asserted: Sequence[tuple[str, list[dict[str, Any]]]],
) -> Gate:
    """`asserted` holds each query that must give no row, with the rows that it gave."""
    is_accepted = matcher(as_list(accept))
    before = crawls.previous(sql, crawl)
    known = broken.by_key(sql, before.id) if before and new_only else {}
    findings, old, accepted = [], 0, 0
    for link in fixes.broken(sql, crawl, broken.BrokenFilter()):
        fragment = missing_fragment(link)
        target = link["target"] + fragment
        if is_accepted(target):
            accepted += 1
        elif broken.link_key(link["source"], link["target"], fragment) in known:
            old += 1
        else:
            hint = f" Did you mean {link['suggestion']}?" if link["suggestion"] else ""
            message = f"Broken link to {target}: {link['reason']}.{hint}"
            file = _file(crawl.settings, link["source"])
            findings.append(
                Finding("broken-link", link["source"], message, link["line"], file, target)
            )

    if before:
        findings += _turned_noindex(sql, before, crawl, is_accepted)
    for query, rows in asserted:
        findings += _unwanted_rows(crawl.settings, query, rows)

    notes = [
        f"Passed over {count(n, 'broken link')} {why}."
        for n, why in ((accepted, "accepted by pattern"), (old, "that the previous crawl had"))
        if n
    ]
    notes.insert(0, f"Judging crawl {crawl.id}, begun at {crawl.started_at}.")
    if new_only and not before:
        notes.append("There is no previous crawl, so every broken link counts as new.")
    seen = coverage(sql, crawl)
    return Gate(
        findings,
        ["broken-link", *["noindex"] * bool(before), *["assert-empty"] * bool(asserted)],
        " ".join(seen.sentences[: len(seen.inconclusive)]) or None,
        notes + seen.left_out,
    )


def _turned_noindex(
    sql: Sql, before: Crawl, crawl: Crawl, is_accepted: Callable[[str], object]
) -> Iterator[Finding]:
    """One page may be hidden on purpose. A start, or most pages, are hidden by mistake."""
    between, settings = Changes(sql, before.id, crawl.id, 0), crawl.settings
    changed = between.find(Changes.noindex)
    turned = [url for url, _, is_noindex in changed if is_noindex and not is_accepted(url)]
    if not turned:
        return
    starts = lookups.by_url(sql, [crawl.id], settings.entrances)
    for url in sorted(set(lookups.urls(sql, [row.node_id for row in starts])) & set(turned)):
        message = f"This start page has turned noindex since crawl {before.id}."
        yield Finding("noindex", url, message, None, _file(settings, url))
    if len(turned) > 1 and 2 * len(turned) > (were_open := between.count_without_noindex()):
        message = (
            f"{len(turned):,} of {count(were_open, 'page')} have turned noindex since crawl "
            f"{before.id}, this among them. `crawldb diff` lists them."
        )
        yield Finding("noindex", turned[0], message, None, _file(settings, turned[0]))


def _unwanted_rows(settings: Settings, query: str, rows: list[dict[str, Any]]) -> Iterator[Finding]:
    for row in rows:
        url = str(row.get("url") or row.get("source") or "")
        values = ", ".join(f"{name}={value}" for name, value in row.items())
        line = row.get("line") if isinstance(row.get("line"), int) else None
        message = f"{' '.join(query.split())} gave a row: {values}"
        yield Finding("assert-empty", url, message, line, _file(settings, url))


def _file(settings: Settings, url: str) -> str | None:
    """The file behind a URL of a folder crawl, from the working directory if it lies below."""
    if not (settings.folder and settings.folder_url and url.startswith(settings.folder_url)):
        return None
    path = os.path.join(settings.folder, unquote(url[len(settings.folder_url) :]))
    return path.removeprefix(os.path.join(os.getcwd(), "")).replace(os.sep, "/")
