"""Searching titles and main text. The index finds and scores pages; each is read for a snippet."""

import re
from collections.abc import Sequence
from functools import partial
from itertools import islice

from crawldb.analysis.content import reading
from crawldb.analysis.content.snippets import snippet
from crawldb.analysis.content.titles import bare_name, title_parts
from crawldb.extract import stored, words
from crawldb.model import Crawl, Rows, StoredFile
from crawldb.options.declaring import ONE_OR_MORE
from crawldb.store.read import responses, texts
from crawldb.store.sql import Sql

# What multiplies the database's score. A hundred times the PageRank is worth a quarter more.
_RANK_EXPONENT, _ALL_IN_THE_TITLE, _NAMED_BY_THE_TITLE, _ALL_IN_A_ROW = 0.05, 2.0, 2.0, 1.5
_MOST_TITLES_SPLIT = 500  # the best; a site's name is in every title
_RANK_OF_AN_ORPHAN = 0.1  # against an average of 1
_MOST_PHRASES, _MOST_WORDS = 32, 32  # that the index is asked for; the page shows the rest
_TERM = re.compile(r'["“”„«「]([^"“”»」]*)["“”»」]|[^\s"“”„«「，。、；：！？]+')
_NAME_WITH_SIGNS = re.compile(r"(?<!\w)\w+(?:\+\+|#)(?!\w)")  # C++ and C# are not C
_AT_ONCE = 500


def phrases_of(query: str) -> list[str]:
    """What is in quotes is a phrase, and so is a word with punctuation in it. Nothing is syntax."""
    folded = (words.fold(term[1] or term[0]).split() for term in _TERM.finditer(query))
    return list(dict.fromkeys(" ".join(phrase) for phrase in folded if phrase))


def search(sql: Sql, crawl: Crawl, query: str, top: int | None) -> Rows:
    ONE_OR_MORE.check("top", top)
    phrases = phrases_of(query)
    rows = responses.pages_by_id(sql, crawl.id, _best_first(sql, crawl, phrases) if phrases else [])
    batches = responses.ResponseReader(sql).batches(rows, first=min(top or _AT_ONCE, _AT_ONCE))
    hits = reading.read_each(
        partial(_hit, phrases, _NAME_WITH_SIGNS.findall(query.lower())),
        reading.with_template(sql, crawl, batches),
    )
    return Rows(("url", "title", "snippet"), islice(filter(None, hits), top))


def _best_first(sql: Sql, crawl: Crawl, phrases: list[str]) -> list[int]:
    asked = [" ".join(phrase.split()[:_MOST_WORDS]) for phrase in phrases[:_MOST_PHRASES]]
    nodes = crawl.totals.downloaded if crawl.totals else 0
    in_a_row = set(texts.matching_ids(sql, [" ".join(asked)])) if len(asked) > 1 else set()
    said = " ".join(asked).split()
    wanted, scored = set(said), []
    for url_id, url, text_id, score, pagerank, title in texts.matches(sql, crawl.id, asked):
        rank = round(pagerank * nodes, 9) if pagerank else _RANK_OF_AN_ORPHAN
        score *= rank**_RANK_EXPONENT
        score *= _ALL_IN_THE_TITLE if wanted.issubset(words.fold(title or "").split()) else 1
        score *= _ALL_IN_A_ROW if text_id in in_a_row else 1
        scored.append((-score, url, url_id, title))
    scored.sort()
    for at, (score, url, url_id, title) in enumerate(scored[:_MOST_TITLES_SPLIT]):
        if title and _is_a_name_in(title, said):
            scored[at] = score * _NAMED_BY_THE_TITLE, url, url_id, title
    return [url_id for _, _, url_id, _ in sorted(scored)]


def _is_a_name_in(title: str, said: list[str]) -> bool:
    """As "Kettle" is in "3.1. Kettle | Manual", and is not in "Uses of Kettle"."""
    names = title, *title_parts(title)
    return any(words.fold(bare_name(name)).split() == said for name in names)


def _hit(
    phrases: Sequence[str], names: Sequence[str], file: StoredFile
) -> tuple[str, str | None, str] | None:
    """None if a phrase, or a name with its signs, is not there after all."""
    text = stored.main_text(file)
    if not all(name in f"{file.title} {text}".lower() for name in names):
        return None
    folded, title = words.fold(text), words.fold(file.title or "")
    if not all(next(words.finder(p)(f"{title}\n{folded}"), None) for p in phrases):
        return None
    return file.url, file.title, snippet(text, folded, {*phrases, " ".join(phrases)})
