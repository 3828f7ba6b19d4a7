"""The phrases that name a page, and the sentence in which another page uses one."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from crawldb import words
from crawldb.analysis.suggestions.index import Index, Pages
from crawldb.extract import prose
from crawldb.extract.page import tidy
from crawldb.model import StoredFile
from crawldb.store.read import link_texts
from crawldb.store.sql import Sql

_TITLE_PARTS = re.compile(r"\s+[-–—|·•»«‹›/]\s+|\s*::\s+|:\s+|\s+\(|\)$|｜").split
_ORNAMENTS = re.compile(
    r"^(?:(?:Chapter|Appendix|Part) )?[\dA-Z]{1,3}(?:\.\d+)*\.\s+|[\s¶#§.:?!]+$"
)
_SAYS_NOTHING = re.compile(
    r"(?:(?:click|see|read|learn|find out|view|go|back|to|the|this|that|these|a|more|here|now|all"
    r"|next|previous|prev|up|top|home|page|link|post|article|section|details|continue|reading|above"
    r"|below|on|for|about|info|information|index|contents|overview|introduction|\d+|\w)(?: |$))*"
).fullmatch
_SENTENCE_END = re.compile(r"(?<=[^A-Z\s][.!?])\s+(?=[^a-z])|(?<=[。！？])")
_TITLES_SAMPLED, _MOST_LINK_TEXTS, _MOST_HEADINGS, _MOST_WORDS = 300, 400, 100, 12
_FEW_PAGES, _SHARE_OF_A_COMMON_WORD = 10, 0.2
_PAGES_WITH_A_SUBHEADING = 5
_USUAL_SHARE = 0.5  # of the pages that have a link text, those that link to the page
_LONGEST_SENTENCE = 300


class Phrase(NamedTuple):
    folded: str
    exact: str | None  # where words alone would mislead, as "open" does for open()
    pages: Pages


class Phrases:
    def __init__(self, sql: Sql, crawl_id: int, index: Index) -> None:
        self._sql, self._crawl_id, self._index = sql, crawl_id, index
        titles = set(link_texts.some_titles(sql, crawl_id, _TITLES_SAMPLED))
        parts = Counter(part for title in titles for part in set(_TITLE_PARTS(title)))
        self._site_names = {part for part, titles in parts.items() if titles > 2}

    def of(self, page: StoredFile, url_id: int, linkers: Pages) -> list[Phrase]:
        """The longest first. `linkers` has the page itself, and those that link to it."""
        headings = prose.headings(page)[:_MOST_HEADINGS]
        names = [page.title or "", *(said for tag, said in headings if tag == "h1")]
        found = [
            *self._names([part for name in names for part in (name, *_TITLE_PARTS(name))]),
            *self._subheadings([said for tag, said in headings if tag in ("h2", "h3")], linkers),
            *self._link_texts(url_id, linkers),
        ]
        by_words = {(phrase.folded, phrase.exact): phrase for phrase in found}
        return sorted(by_words.values(), key=lambda phrase: (-len(phrase.folded), phrase.folded))

    def _names(self, names: list[str]) -> Iterator[Phrase]:
        """One word that a good part of the site uses is more likely meant in its own sense."""
        for phrase in self._phrases([name for name in names if name not in self._site_names]):
            most = max(_FEW_PAGES, _SHARE_OF_A_COMMON_WORD * len(phrase.pages))
            if " " in phrase.folded or phrase.pages.sum() <= most:
                yield phrase

    def _subheadings(self, headings: list[str], linkers: Pages) -> Iterator[Phrase]:
        for phrase in self._phrases([said for said in headings if said.count(" ") > 1]):
            if (phrase.pages & ~linkers).sum() <= _PAGES_WITH_A_SUBHEADING:
                yield phrase

    def _link_texts(self, url_id: int, linkers: Pages) -> Iterator[Phrase]:
        """A usual one leads nowhere else, and most pages that have its words link here."""
        texts = link_texts.of_links_to(self._sql, self._crawl_id, url_id, _MOST_LINK_TEXTS)
        leads_to = defaultdict(set)
        for said, node_id in link_texts.landings(self._sql, self._crawl_id, texts) if texts else ():
            leads_to[said].add(node_id)
        for phrase in self._phrases([said for said in texts if leads_to[said] == {url_id}]):
            others = (phrase.pages & ~linkers).sum()
            is_distinct = " " in phrase.folded or phrase.exact
            is_usual = others <= (1 - _USUAL_SHARE) * phrase.pages.sum()
            if others and (is_usual or (is_distinct and others <= _FEW_PAGES)):
                yield phrase

    def _phrases(self, texts: list[str]) -> Iterator[Phrase]:
        for said in dict.fromkeys(_ORNAMENTS.sub("", one) for one in texts):
            folded = words.fold(said).split()
            if len(folded) <= _MOST_WORDS and not _SAYS_NOTHING(plain := " ".join(folded)):
                is_code = " " not in said and said.isascii() and not said.isalnum()
                yield Phrase(plain, said if is_code else None, self._index.pages_with(plain))


def mention(file: StoredFile) -> tuple[str, str] | None:
    """The first of `file.extra`'s phrases that it has outside any link, and the sentence."""
    text, linkable = prose.prose(file)
    phrases: Sequence[tuple[str, str | None]] = file.extra
    for folded, exact in phrases:
        if span := _find_exact(exact, linkable) if exact else words.find(folded, linkable):
            return text[slice(*span)], _sentence(text, *span)
    return None


def _find_exact(code: str, text: str) -> tuple[int, int] | None:
    found = re.search(rf"(?<![\w.]){re.escape(code)}(?!\w)", text)
    return found and found.span()


def _sentence(text: str, start: int, end: int) -> str:
    before = _SENTENCE_END.split(text[text.rfind("\n", 0, start) + 1 : start + 1])[-1][:-1]
    after = _SENTENCE_END.split(text[end - 1 : end + _LONGEST_SENTENCE].partition("\n")[0])[0][1:]
    room = _LONGEST_SENTENCE // 2
    before = before if len(before) < room else "…" + before[-room:].split(" ", 1)[-1]
    after = after if len(after) < room else after[:room].rsplit(" ", 1)[0] + "…"
    return tidy(before + text[start:end] + after)
