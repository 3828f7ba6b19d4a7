"""Pages on the same subject: those that have most of the words that set a page apart."""

import math
from collections import Counter

import numpy as np

from crawldb.analysis.content.snippets import snippet
from crawldb.analysis.suggestions.index import Index, PageMask
from crawldb.extract import stored, words
from crawldb.extract.prose import Prose
from crawldb.model import StoredFile

_WORDS_TRIED, _KEY_WORDS, _FEWEST_SHARED = 80, 15, 3
_IN_THE_TITLE = 3  # what a word there counts for
_MOST_SHARE_OF_PAGES = 0.5
_LEAST_SHARE = 0.35  # of the key words' weight
_LEAST_OF_THE_BEST = 0.75


def subject_of(page: StoredFile, index: Index, candidates: PageMask) -> tuple[list[str], PageMask]:
    """Gives a page's key words by TF-IDF, and the candidates that have enough of them."""
    counts = Counter(words.fold(stored.main_text(page)).split())
    counts.update(words.fold(page.title or "").split() * _IN_THE_TITLE)
    usable = [
        w for w, _ in counts.most_common() if not (w.isdigit() or (w.isascii() and len(w) < 4))
    ]
    weights, size = {}, len(candidates)
    for word in usable[:_WORDS_TRIED]:
        holders = int(index.pages_with(word).sum())
        if 1 < holders <= max(_MOST_SHARE_OF_PAGES * size, 2):
            weights[word] = (1 + math.log(counts[word])) * math.log(size / holders)
    key_words = sorted(weights, key=weights.__getitem__, reverse=True)[:_KEY_WORDS]

    scores, shared = np.zeros(size), np.zeros(size, np.int8)
    for word in key_words:
        pages = index.pages_with(word) & candidates
        scores[pages] += weights[word]
        shared += pages
    total = sum(weights[word] for word in key_words)
    least = max(_LEAST_SHARE * total, _LEAST_OF_THE_BEST * scores.max())
    # `passage` would refuse those that share too few, but only after reading each.
    return key_words, (scores >= least) & (shared >= _FEWEST_SHARED)


def passage(prose: Prose, key_words: list[str]) -> tuple[None, str] | None:
    """Gives the passage with the most key words, if the running text has enough of them."""
    found = set(key_words) & prose.linkable_words
    if len(found) < _FEWEST_SHARED:
        return None
    return None, snippet(prose.text, words.fold(prose.text), found)
