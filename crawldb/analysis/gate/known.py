"""Telling old breakage from new, against a baseline or the previous crawl alike.

A known entry excuses one link on its page, or on that page under a new name. An entry for a
template excuses its link on any number of pages.
"""

import posixpath
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence

from crawldb.analysis.content.reading import files_at, read_each, with_template
from crawldb.analysis.gate.baseline import Known
from crawldb.analysis.gate.places import PathNames, Place, last_segment
from crawldb.extract import stored, words
from crawldb.model import Crawl, StoredFile
from crawldb.store.read import lookups
from crawldb.store.sql import Sql
from crawldb.web import media

_FINGERPRINT_BYTES, _LEAST_ALIKE = 8, 3


class NamedPages:
    """What matching needs to know of a crawl's pages, by their names."""

    def __init__(self, sql: Sql, crawl: Crawl) -> None:
        self._sql, self.crawl, self.names = sql, crawl, PathNames(crawl)

    def existing(self, pages: Collection[str]) -> set[str]:
        """A redirect stub that was left in a page's place does not count."""
        urls = [url for page in pages for url in self.names.urls(page)]
        rows = lookups.by_url(self._sql, [self.crawl.id], urls)
        return {self.names.of(row.url) for row in rows if row.document_id and not row.forward_id}

    def fingerprints(self, pages: Collection[str]) -> dict[str, str]:
        files = files_at(
            self._sql, self.crawl, [u for page in pages for u in self.names.urls(page)]
        )
        found = read_each(_fingerprint, with_template(self._sql, self.crawl, files))
        return {self.names.of(url): fingerprint for url, fingerprint in found}

    def entries(self, places: Sequence[Place], to_fingerprint: Collection[str]) -> list[Known]:
        known = self.fingerprints(to_fingerprint)
        return [Known(p.page, p.target, p.text, known.get(p.page, "")) for p in places]


class Matcher:
    def __init__(
        self,
        entries: Sequence[Known],
        places: Sequence[Place],
        now: NamedPages,
        before: NamedPages | None = None,
    ) -> None:
        """`before` is the crawl that the entries are from, if they are from one."""
        self._now, self._before = now, before
        self._on_pages: dict[tuple[str, str], list[Known]] = defaultdict(list)  # not yet matched
        self._templates: dict[tuple[str, str], list[Known]] = defaultdict(list)
        self._matched_templates: set[Known] = set()
        retargeted = _with_renamed_targets(entries, places, now)
        self._as_given = dict(zip(retargeted, entries, strict=True))
        for entry in retargeted:
            if entry.is_template:
                self._templates[entry.page, last_segment(entry.target)].append(entry)
            else:
                self._on_pages[entry.page, entry.target].append(entry)
        self.new = self._new_among(places)

    def _new_among(self, places: Sequence[Place]) -> list[Place]:
        """The surest matches are made first, since each entry for a page is used just once."""
        left = [p for p in places if p.is_template or not self._take(p.page, p.target, p.text)]
        left = [p for p in left if not self._take_template(p)]
        left = [p for p in left if p.is_template or not self._take(p.page, p.target)]
        take_renamed = self._taking_renamed({p.page for p in left if not p.is_template})
        return [p for p in left if p.is_template or not take_renamed(p)]

    def unmatched(self) -> list[Known]:
        every = [*self._on_pages.values(), *self._templates.values()]
        left = (e for entries in every for e in entries if e not in self._matched_templates)
        return sorted(map(self._as_given.__getitem__, left))

    def _take(self, page: str, target: str, text: str | None = None) -> bool:
        """Use up an entry that excuses a link. Returns whether there was one."""
        entries = self._on_pages.get((page, target), [])
        entry = next((entry for entry in entries if text in (None, entry.text)), None)
        if entry:
            entries.remove(entry)
        return entry is not None

    def _take_template(self, place: Place) -> bool:
        """A link can also cross the line between a template and a few pages, in either way."""
        enough = any if place.is_template else all
        entries = self._templates.get((place.region, last_segment(place.target)), ())
        same = {e for e in entries if enough((e.target == place.target, e.text == place.text))}
        self._matched_templates |= same
        if not place.is_template:
            return bool(same)
        pages = [self._now.names.of(link["source"]) for link in place.links]
        had_it = sum(self._take(page, place.target, place.text) for page in pages)
        return bool(same) or had_it >= (1 if place.is_in_a_landmark else len(pages) / 2)

    def _taking_renamed(self, pages: set[str]) -> Callable[[Place], bool]:
        """An entry's page must be gone, and its text must be like that of the link's page."""
        spare = [entry for entries in self._on_pages.values() for entry in entries] if pages else []
        still_there = self._now.existing({entry.page for entry in spare})
        by_name: dict[str, list[Known]] = defaultdict(list)
        for entry in spare:
            if entry.page not in still_there:
                by_name[last_segment(entry.target)].append(entry)
        pages = pages - self._before.existing(pages) if self._before else pages
        fingerprints = self._now.fingerprints(pages if by_name else ())

        def take_renamed(place: Place) -> bool:
            entries = by_name[last_segment(place.target)] if place.page in pages else []
            for entry in entries:
                if _is_same_link(entry, place) and _are_alike(
                    entry.fingerprint, fingerprints.get(place.page, "")
                ):
                    entries.remove(entry)
                    return self._take(entry.page, entry.target, entry.text)
            return False

        return take_renamed


def _with_renamed_targets(
    entries: Sequence[Known], places: Sequence[Place], now: NamedPages
) -> list[Known]:
    """If the page that lacked a fragment is gone, a link to that fragment has followed the page."""
    known, to_fragments = (
        {entry.target for entry in entries},
        [e for e in entries if "#" in e.target[1:]],
    )
    still_there = now.existing({entry.target_page for entry in to_fragments})
    by_page: dict[tuple[str, str], str] = {}
    by_text: dict[tuple[str, str], str] = {}
    for place in places:
        page, _, fragment = place.target.partition("#")
        if page and fragment and place.target not in known:
            by_page.setdefault((fragment, place.page), place.target)
            by_text.setdefault((fragment, place.text), place.target)
    current = {place.target for place in places}
    renamed = {}
    for entry in to_fragments:
        if entry.target_page not in still_there and entry.target not in current:
            fragment = entry.target.partition("#")[2]
            if target := by_page.get((fragment, entry.page)) or by_text.get((fragment, entry.text)):
                renamed[entry] = entry._replace(target=target)
    return [renamed.get(entry, entry) for entry in entries]


def _is_same_link(entry: Known, place: Place) -> bool:
    """A relative link moves with its page."""
    if entry.target == place.target or not entry.target[0] == place.target[0] == "/":
        return entry.target == place.target
    one, other = (
        posixpath.relpath(side.target, posixpath.dirname(side.page).lstrip("~"))
        for side in (entry, place)
    )
    return one == other


def _are_alike(one: str, other: str) -> bool:
    """With no text to go by, they are given the benefit of the doubt."""
    pairs = zip(bytes.fromhex(one), bytes.fromhex(other), strict=False)
    return not (one and other) or sum(a == b for a, b in pairs) >= _LEAST_ALIKE


def _fingerprint(file: StoredFile) -> tuple[str, str]:
    """A few bytes of a MinHash signature, most of which a light edit leaves as they are."""
    from crawldb.graph.similarity import SIGNATURE_BYTES, signature

    if file.media_type == media.CSS:
        return file.url, ""
    said = words.fold(stored.main_text(file)).encode().split()
    return file.url, signature([b"", *said, b"", b""])[
        :: SIGNATURE_BYTES // _FINGERPRINT_BYTES
    ].hex()
