"""What the gate reports, in words and with a place in a file."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from xxhash import xxh3_64_hexdigest

from crawldb.analysis.broken.hrefs import BrokenLink, add_hrefs
from crawldb.analysis.broken.locations import built_file
from crawldb.analysis.gate.known import NamedPages
from crawldb.analysis.gate.places import Place
from crawldb.analysis.results import Finding
from crawldb.model import count, missing_fragment
from crawldb.options import Settings, without_made_up_host
from crawldb.options.declaring import Location
from crawldb.store.sql import Sql


def of_broken_links(
    sql: Sql, site: NamedPages, places: list[Place], sources: Location | None
) -> list[Finding]:
    """A template's link is shown on its page with the shortest address."""
    shown = [
        min(place.links, key=lambda link: len(link["source"].removesuffix("index.html")))
        for place in places
    ]
    add_hrefs(sql, site.crawl, [link for link in shown if "href" not in link])
    if sources is not None:
        from crawldb.analysis.broken.sources import Sources

        Sources(sql, site.crawl, sources).add_locations(shown)
    seen: Counter[tuple[str, str]] = Counter()
    found = []
    for place, link in zip(places, shown, strict=True):
        seen[key := (place.page, place.target)] += 1
        file, line = built_file(site.crawl.settings, link["source"]), link["line"]
        if link.get("source_file"):
            file, line = link["source_file"], link["source_line"]
        found.append(
            Finding(
                "broken-link",
                link["source"],
                without_made_up_host(_message(place, link)),
                line,
                file,
                link["target"] + missing_fragment(link),
                link["href"],
                link["text"],
                len(place.links),
                fingerprint(*key, seen[key]),
            )
        )
    return found


def of_rows(settings: Settings, query: str, rows: list[dict[str, Any]]) -> Iterator[Finding]:
    for row in rows:
        url = str(row.get("url") or row.get("source") or "")
        values = ", ".join(f"{name}={value}" for name, value in row.items())
        line = row.get("line") if isinstance(row.get("line"), int) else None
        message = without_made_up_host(f"{' '.join(query.split())} gave a row: {values}")
        file = built_file(settings, url)
        yield Finding("assert-empty", url, message, line, file, fingerprint=fingerprint(message))


def _message(place: Place, link: BrokenLink) -> str:
    pages = len(place.sources)
    target = link["target"] + missing_fragment(link)
    written = link["href"] or target
    label = f' "{link["text"]}"' if link["text"] else ""
    where = link["source"]
    if place.is_template:
        where = f"{count(pages, 'page')}, such as {where}" if pages > 1 else where
    is_plain = written.startswith(("/", "#")) or written == target
    hint = f" Did you mean {link['suggestion']}?" if link["suggestion"] else ""
    return (
        f"Broken link{label} to {written}{'' if is_plain else f' ({target})'} on {where}: "
        f"{link['reason']}.{hint}"
    )


def fingerprint(*parts: object) -> str:
    """The same from one run to the next, wherever on its page the link has moved."""
    return xxh3_64_hexdigest(repr(parts).encode())
