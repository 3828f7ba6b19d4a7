"""The CI gate: what fails a build."""

import os
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any
from urllib.parse import unquote

from crawldb.analysis import fixes
from crawldb.analysis.coverage import coverage
from crawldb.analysis.results import Finding, Gate
from crawldb.model import Rows, as_list, count, missing_fragment
from crawldb.patterns import matcher
from crawldb.settings import Settings
from crawldb.store import crawls, queries
from crawldb.store.crawls import Crawl
from crawldb.store.sql import Sql

_MOST_ROWS_PER_ASSERTION = 10_000


def check(
    sql: Sql,
    crawl: Crawl,
    new_only: bool,
    accept: Sequence[str],
    asserted: list[Finding] | None,
) -> Gate:
    is_accepted = matcher(as_list(accept))
    before = crawls.previous(sql, crawl) if new_only else None
    known = queries.broken_by_key(sql, before.id) if before else {}
    findings, old, accepted = [], 0, 0
    for link in fixes.broken(sql, crawl, queries.BrokenFilter()):
        fragment = missing_fragment(link)
        target = link["target"] + fragment
        if is_accepted(target):
            accepted += 1
        elif queries.link_key(link["source"], link["target"], fragment) in known:
            old += 1
        else:
            hint = f" Did you mean {link['suggestion']}?" if link["suggestion"] else ""
            message = f"Broken link to {target}: {link['reason']}.{hint}"
            file = _file(crawl.settings, link["source"])
            findings.append(
                Finding("broken-link", link["source"], message, link["line"], file, target)
            )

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
        findings + (asserted or []),
        ["broken-link"] if asserted is None else ["broken-link", "assert-empty"],
        " ".join(seen.sentences[: len(seen.inconclusive)]) or None,
        notes + seen.left_out,
    )


def assert_empty(settings: Settings, query: str, rows: Rows) -> Iterator[Finding]:
    row: dict[str, Any]
    for row in islice(rows, _MOST_ROWS_PER_ASSERTION):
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
