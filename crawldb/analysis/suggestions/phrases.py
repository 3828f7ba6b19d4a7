"""The phrases that name a page: from its title, its headings, and the usual text of links to it."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from crawldb.analysis.content.titles import bare_name, title_parts
from crawldb.analysis.links.site import Site
from crawldb.analysis.suggestions.index import Index, PageMask
from crawldb.extract import prose, words
from crawldb.graph.graph import Ints
from crawldb.model import StoredFile
from crawldb.store.read import graphs, link_texts
from crawldb.store.sql import Sql

_SAYS_NOTHING = re.compile(
    r"(?:(?:click|see|read|learn|find out|view|go|back|to|the|this|that|these|a|more|here|now|all"
    r"|next|previous|prev|up|top|home|page|link|post|article|section|details|continue|reading|above"
    r"|below|on|in|for|about|info|information|index|contents|overview|introduction|note|following"
    r"|\d+|[a-z])(?: |$))*"
).fullmatch
_IS_IDENTIFIER = re.compile(r"(?=.*(?:\w[._]\w|[a-z][A-Z]|__))[\w.]+", re.ASCII).fullmatch
_TITLES_SAMPLED = 300
_MOST_OF_A_KIND = 300  # each phrase costs a query of the index
_FEW_PAGES = 10
_SHARE_OF_A_COMMON_WORD = 0.2
_PAGES_WITH_A_SUBHEADING = 3
_TITLES_THAT_MAY_SHARE = 2  # what more titles have names the site or a section, not a page
_FEWEST_IN_A_LIST, _WORDS_TO_A_LINK_IN_A_LIST = 20, 8
_USES_OF_A_NAME_THAT_IS_SHARED = 5
_USUAL_SHARE, _SHARE_AS_CODE = 0.25, 0.05  # of the pages with a phrase, those that link by it


class Phrase(NamedTuple):
    written: str
    folded: str
    only_as_code: bool  # as for `open`, which in plain text is a mere word
    pages: PageMask  # those that may have it


class Phrases:
    def __init__(self, sql: Sql, crawl_id: int, index: Index, site: Site) -> None:
        self._sql, self._crawl_id, self._index, self._url_ids = sql, crawl_id, index, site.url_ids
        # An index or a table of contents links by any heading, which makes no text a usual one.
        url_ids, said, links = graphs.as_array(sql, link_texts.words_and_links(crawl_id)).T
        self.is_a_list = np.zeros(site.graph.size, np.bool_)
        beyond_the_menu = links - np.percentile(links if len(links) else 0, 25) - _FEWEST_IN_A_LIST
        self.is_a_list[site.node_of[url_ids]] = said < _WORDS_TO_A_LINK_IN_A_LIST * beyond_the_menu
        self._most_holders = max(_FEW_PAGES, _SHARE_OF_A_COMMON_WORD * site.graph.size)
        titles = set(link_texts.some_titles(sql, crawl_id, _TITLES_SAMPLED))
        parts = Counter(part for title in titles for part in set(title_parts(title)))
        self._site_names = {part for part in parts if parts[part] > _TITLES_THAT_MAY_SHARE}
        self._runs_in_titles = Counter(run for title in titles for run in set(_runs(title)))

    def of(self, page: StoredFile, node: int, linkers: Ints, ruled_out: PageMask) -> list[Phrase]:
        """Gives the longest first. `ruled_out` has the page, its copies and its `linkers`."""
        names = prose.names(page)
        found = [
            *self._titles(page.title or "", names),
            *self._subheadings(names, ruled_out),
            *self._defined(names),
            *self._link_texts(node, linkers),
        ]
        if sum((phrase.pages & ~ruled_out).sum() for phrase in found) <= _FEW_PAGES:
            found += self._topics(page.title or "", names)
        return sorted(found, key=lambda phrase: (-len(phrase.folded), phrase.written))

    def _titles(self, title: str, names: prose.OwnNames) -> Iterator[Phrase]:
        """One word that a good part of the site uses is more likely meant in its own sense."""
        whole = [title, *(said for tag, said in names.headings if tag == "h1")]
        own = [part for name in whole for part in title_parts(name) if part not in self._site_names]
        for phrase in self._phrases(own):
            is_common = " " not in phrase.folded and phrase.pages.sum() > self._most_holders
            yield phrase._replace(only_as_code=is_common or phrase.written in names.in_code)

    def _topics(self, title: str, names: prose.OwnNames) -> Iterator[Phrase]:
        """Yields looser names, for a page that few others name exactly.

        They are its title, and the few words of it that its text uses too, as "burr grinders" of
        "The 7 Best Burr Grinders". Each is tried in the singular and the plural.
        """
        text, parts = words.fold(names.text), set(title_parts(title)) - self._site_names
        topics = sorted(set(map(_other_number, parts - names.in_code)) - parts)
        for run in sorted({run for part in parts for run in _runs(part)}):
            forms = [run, _other_number(run)]
            is_used = any(list(words.finder(form)(text)) for form in forms)
            if is_used and self._runs_in_titles[run] <= _TITLES_THAT_MAY_SHARE:
                topics += forms
        return (one for one in self._phrases(topics) if one.pages.sum() <= self._most_holders)

    def _subheadings(self, names: prose.OwnNames, ruled_out: PageMask) -> Iterator[Phrase]:
        said = (said for tag, said in names.headings if tag != "h1")
        for phrase in self._phrases(said, fewest_words=3):
            if (phrase.pages & ~ruled_out).sum() <= _PAGES_WITH_A_SUBHEADING:
                yield phrase

    def _defined(self, names: prose.OwnNames) -> Iterator[Phrase]:
        """A term such as os.chdir is named in full, or by its last part if that is rare."""
        ends = [name.rpartition(".")[2] for name in names.defined]
        for ids, most in ((names.defined, np.inf), (ends, _FEW_PAGES)):
            for phrase in self._phrases(filter(_IS_IDENTIFIER, ids)):
                if phrase.pages.sum() <= most:
                    yield phrase._replace(only_as_code=True)

    def _link_texts(self, node: int, linkers: Ints) -> Iterator[Phrase]:
        """A link text names the page if a fair share of the pages that have it link by it."""
        url_id, sources = int(self._url_ids[node]), self._url_ids[linkers[~self.is_a_list[linkers]]]
        spelled = link_texts.of_links_to(self._sql, self._crawl_id, url_id, sources.tolist())
        texts = sorted(spelled, key=lambda said: (-spelled[said], said))
        landings = link_texts.landings(self._sql, self._crawl_id, texts) if texts else ()
        shared = {said for said, node_id in landings if node_id != url_id}
        uses: Counter[str] = Counter()
        for said in texts:
            if said not in shared or spelled[said] >= _USES_OF_A_NAME_THAT_IS_SHARED:
                uses[bare_name(said)] += spelled[said]
        for phrase in self._phrases(uses):
            used, holders = uses[phrase.written], phrase.pages.sum()
            is_one_word = " " not in phrase.written and phrase.written.isascii()
            if f"{phrase.written}()" in spelled:
                yield phrase._replace(only_as_code=not _IS_IDENTIFIER(phrase.written))
            elif used >= _USUAL_SHARE * holders or (
                holders <= _FEW_PAGES + used and not is_one_word
            ):
                yield phrase
            elif is_one_word and used > max(1, _SHARE_AS_CODE * holders):
                yield phrase._replace(only_as_code=True)

    def _phrases(self, texts: Iterable[str], fewest_words: int = 1) -> Iterator[Phrase]:
        for said in list(dict.fromkeys(bare_name(one) for one in texts))[:_MOST_OF_A_KIND]:
            folded = " ".join(words.fold(said).split())
            if len(folded.split()) >= fewest_words and not _SAYS_NOTHING(folded):
                yield Phrase(said, folded, False, self._index.pages_with(folded))


def _runs(title: str) -> Iterator[str]:
    """Yields each run of two or three words that has no short word such as "the" at an end."""
    said = words.fold(title).split()
    for run in (said[at : at + size] for size in (2, 3) for at in range(len(said) - size + 1)):
        if not any(len(word) < 4 or _SAYS_NOTHING(word) for word in (run[0], run[-1])):
            yield " ".join(run)


def _other_number(name: str) -> str:
    """Gives its plural or its singular, as English forms it. A short word stays."""
    if len(name) < 8 or not (name[-1].isalpha() and name[-1].islower() and name[-1].isascii()):
        return name
    return name[:-1] if name.endswith("s") else name + "s"
