"""Where a page uses a phrase outside any link, and the sentence around it."""

import re
from collections.abc import Iterable

from crawldb.analysis.suggestions.phrases import Phrase
from crawldb.extract import words
from crawldb.extract.page import tidy
from crawldb.extract.prose import CLAUSE_END, Prose

_SENTENCE_END = re.compile(r"(?<=[^A-Z\s][.!?])\s+(?=[^a-z])|(?<=[。！？])")
_IS_SPELLED_ONE_WAY = re.compile(r"(?=.*[_.])[!-~]+|[A-Z]+").fullmatch  # os.path, GRANT
_ROOM = 150  # characters on either side


def mention(prose: Prose, phrases: Iterable[Phrase]) -> tuple[str, str] | None:
    """Gives the first phrase that the page has, as it is written there, and its sentence."""
    for phrase in phrases:
        if phrase.only_as_code:
            span = _find_code(phrase.written, prose.code)
        elif _IS_SPELLED_ONE_WAY(phrase.written):
            span = _find(rf"(?<![\w.]){re.escape(phrase.written)}(?!\w)", prose.linkable)
        elif not prose.linkable_words.issuperset(phrase.folded.split()):
            continue
        elif CLAUSE_END.search(phrase.written):
            span = words.find(phrase.folded, prose.linkable)
        else:
            span = words.find(phrase.folded, prose.in_clauses)
        if span:
            return prose.text[slice(*span)], _sentence(prose.text, *span)
    return None


def _find_code(name: str, code: str) -> tuple[int, int] | None:
    """The name must be a whole piece of code, though a member or arguments may follow it."""
    name = re.escape(name)
    return _find(rf"{name}(?<![^\0\n]{name})(?:\.\w+)?(?:\([^\0\n]*\))?(?![^\0\n])", code)


def _find(pattern: str, text: str) -> tuple[int, int] | None:
    return found.span() if (found := re.search(pattern, text)) else None


def _sentence(text: str, start: int, end: int) -> str:
    before = _SENTENCE_END.split(text[text.rfind("\n", 0, start) + 1 : start + 1])[-1][:-1]
    after = _SENTENCE_END.split(text[end - 1 : end + 2 * _ROOM].partition("\n")[0])[0][1:]
    before = before if len(before) < _ROOM else "…" + before[-_ROOM:].split(" ", 1)[-1]
    after = after if len(after) < _ROOM else after[:_ROOM].rsplit(" ", 1)[0] + "…"
    return tidy(before + text[start:end] + after)
