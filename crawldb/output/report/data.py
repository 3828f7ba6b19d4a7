"""The report's data, as `scripts/site.js` reads it. Counts are whole, even where rows are cut."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from crawldb.analysis.audit.registry import CHECKS
from crawldb.analysis.history.diff import fault
from crawldb.analysis.report import ReportData
from crawldb.analysis.report.site_map import Entry
from crawldb.model import Rows, missing_fragment
from crawldb.options import FOLDER_URL
from crawldb.output import groups
from crawldb.output.report import wording
from crawldb.output.report.strings import Strings, cut
from crawldb.web import urls

Record = dict[str, Any]

ROOM = {"fixes": 2_000_000, "audit": 1_500_000, "changes": 1_000_000, "moves": 500_000}  # bytes
_MOST_CAUSES, _MOST_LINKS, _MOST_LINKS_ON_A_PAGE = 10_000, 200_000, 2000
_MOST_IN_A_GROUP = 30_000
_TEXT_FACTS = ("title", "description", "h1", "lang", "content_type", "canonical")
_PLAIN_FACTS = ("words", "size", "indexable", "in_sitemap")
_ENTRY_FIELDS = (*Entry._fields[1:-1], *_TEXT_FACTS, *_PLAIN_FACTS)


class _LinksOnPage(NamedTuple):
    """The links with one cause on one page."""

    source: str
    size: int
    is_new: bool
    links: list[tuple[int | None, str | None, str, bool]]  # line, text, kind, in a template


class Data:
    def __init__(self, content: ReportData) -> None:
        origins = {urls.origin_of(root) for root in content.roots}
        self.strings = Strings(origins.pop() if len(origins) == 1 else "")
        self._url, self._text = self.strings.url, self.strings.text
        self._new: set[tuple[str, str, str]] = set()
        self.entries = [self._entry(entry) for entry in content.site_map.entries]
        comparison = content.comparison
        self._has_history = comparison is not None
        self.changes = self._changes(comparison.diff) if comparison else []
        self.causes, self.fixes = self._fixes(content.broken)  # the changes say which are new
        self.audit = self._audit(content.audit)
        self.moves = self._moves(list(comparison.moves) if comparison else [])
        self.suggestions = [self._suggestion(link) for link in content.suggestions]
        self.edges_left_out = content.site_map.edges_left_out
        self.urls_left_out = content.site_map.urls_left_out

    @property
    def for_scripts(self) -> Record:
        origin = self.strings.origin
        return {
            "origin": origin,
            "madeUpOrigin": FOLDER_URL.removesuffix("/"),
            "urls": self.strings.urls,
            "texts": self.strings.texts,
            "fields": _ENTRY_FIELDS,
            "textFields": _TEXT_FACTS,
            "entries": self.entries,
            "hasHistory": self._has_history,
            "isWhole": not (self.urls_left_out or self.edges_left_out),
            "fixes": self.fixes,
            "audit": self.audit,
            "changes": self.changes,
            "moves": self.moves["rows"],
            "suggestions": self.suggestions,
            "outcomes": wording.OUTCOMES,
            "kinds": wording.KINDS,
            "verdicts": wording.VERDICTS,
        }

    def _entry(self, entry: Entry) -> list[Any]:
        """These come first, so an entry and its URL have the same place."""
        self._url(entry.url)
        shown = entry._replace(
            pagerank=_rounded(entry.pagerank), reason=entry.reason and cut(entry.reason)
        )
        texts = (self._text(entry.facts.get(name)) for name in _TEXT_FACTS)
        values = (*shown[1:-1], *texts, *map(entry.facts.get, _PLAIN_FACTS))
        return [int(value) if isinstance(value, bool) else value for value in values]

    def _fixes(self, broken: Rows) -> tuple[int, list[Record]]:
        """How many causes there are, and the worst of them."""
        causes, room = 0, _MOST_LINKS
        kept: list[tuple[groups.Fix, list[_LinksOnPage]]] = []
        for fix in groups.fixes(broken, _MOST_LINKS, _MOST_LINKS_ON_A_PAGE):
            causes += 1
            if causes <= _MOST_CAUSES:
                del fix.places[max(room, 10) :]
                room -= len(fix.places)
                kept.append((fix, list(self._places(fix))))
                del fix.places[1:]

        def encode(item: tuple[groups.Fix, _LinksOnPage, bool]) -> Any:
            fix, place, is_first = item
            links = [
                [line, self._text(text), kind, int(repeats)]
                for line, text, kind, repeats in place.links
            ]
            row = [self._url(place.source), place.size, int(place.is_new), links]
            return self._cause(fix) | {"places": [row]} if is_first else row

        items = [[(fix, one, one is places[0]) for one in places] for fix, places in kept]
        shared = filter(None, self.strings.share(ROOM["fixes"], items, encode))
        return causes, [cause | {"places": cause["places"] + rest} for cause, *rest in shared]

    def _cause(self, fix: groups.Fix) -> Record:
        link = fix.places[0]
        suggested, _, its_fragment = (
            (link["suggestion"] or "").rpartition("#")
            if missing_fragment(link)
            else (link["suggestion"], "", "")
        )
        return {
            "target": self._url(link["target"]),
            "fragment": cut(missing_fragment(link)),
            "fault": cut(fix.fault),
            "extent": fix.extent,
            "size": fix.links,
            "pages": fix.pages,
            "isExternal": not link["internal"],
            "suggestion": self._url(suggested or None),
            "suggestedFragment": cut(its_fragment and f"#{its_fragment}"),
        }

    def _places(self, fix: groups.Fix) -> Iterator[_LinksOnPage]:
        first = fix.places[0]
        change = first["target"], fault(first["reason"], missing_fragment(first))
        for source, links in groupby(fix.places, itemgetter("source")):
            shown = [(k["line"], k["text"], k["kind"], bool(k["template"])) for k in links]
            yield _LinksOnPage(source, fix.links_on[source], (source, *change) in self._new, shown)

    def _audit(self, findings: Rows) -> list[Record]:
        def encode(row: Record) -> Any:
            return [self._url(row["url"]), self._text(row["detail"])]

        found = self._groups(findings, "check", ROOM["audit"], encode)
        for group in found:
            check = CHECKS[group["name"]]
            group |= {"title": check.title, "meaning": check.meaning, "advice": check.advice}
        return found

    def _changes(self, diff: Rows) -> list[Record]:
        def noting_what_is_new(rows: Iterable[Any]) -> Iterator[Any]:
            for row in rows:
                change, url, target, _, after = row
                if change == "newly-broken":
                    self._new.add((url, target, after))
                yield row

        def encode(row: Record) -> Any:
            values = (row["before"], row["after"])
            shown = (cut(one) if isinstance(one, str) else _rounded(one) for one in values)
            return [self._url(row["url"]), self._url(row["target"]), *shown]

        rows = Rows(diff.columns, noting_what_is_new(diff.tuples))
        found = {one["name"]: one for one in self._groups(rows, "change", ROOM["changes"], encode)}
        return [
            found[name] | {"title": title, "meaning": meaning}
            for name, (title, meaning) in wording.CHANGES.items()
            if name in found
        ]

    def _groups(
        self, rows: Rows, key: str, room: int, encode: Callable[[Record], Any]
    ) -> list[Record]:
        found = list(groups.groups(rows, key, _MOST_IN_A_GROUP))
        kept = self.strings.share(room, [group.examples for group in found], encode)
        return [
            {"name": group.name, "size": group.size, "rows": its_rows}
            for group, its_rows in zip(found, kept, strict=True)
        ]

    def _moves(self, moves: list[Record]) -> Record:
        def encode(move: Record) -> Any:
            ends = map(self._url, (move["url"], move["final_url"], move["suggestion"]))
            return [*ends, move["verdict"], self._text(move["title"]), _rounded(move["pagerank"])]

        return {"size": len(moves), "rows": self.strings.share(ROOM["moves"], [moves], encode)[0]}

    def _suggestion(self, link: Record) -> list[Any]:
        ends = map(self._url, (link["source"], link["target"]))
        return [*ends, *map(self._text, (link["phrase"], link["snippet"])), _rounded(link["gain"])]


def _rounded(value: Any) -> Any:
    """For display only: the entries are already in the order of their exact ranks."""
    return float(f"{value:.6g}") if isinstance(value, float) else value
