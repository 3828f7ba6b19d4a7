"""The passage of a text that best shows why a search found it."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Set
from itertools import islice

from crawldb.extract import words

_BEFORE, _LENGTH = 50, 180  # characters
_PLACES_TRIED = 20  # for each phrase
_SENTENCE = 60  # a shorter line is more likely a heading or an entry in a list


def snippet(text: str, folded: str, phrases: Set[str]) -> str:
    """From the first line that has the most phrases. `folded` has the same lines as `text`."""
    lines = text.split("\n")
    found: dict[int, dict[str, int]] = defaultdict(dict)  # by line: where each phrase is in it
    for phrase in phrases:
        number = counted = 0
        for match in islice(words.finder(phrase)(folded), _PLACES_TRIED):
            number, counted = number + folded.count("\n", counted, match.start()), match.start()
            found[number].setdefault(phrase, counted - folded.rfind("\n", 0, counted) - 1)
    best = max(found, key=lambda n: (len(found[n]), len(lines[n]) > _SENTENCE, -n), default=0)
    line, offset = lines[best], min(found[best].values(), default=0)
    at = bisect_right(range(1, len(line)), offset, key=lambda end: len(words.fold(line[:end])))
    return _passage(" ".join(lines[best : best + _LENGTH]), at)


def _passage(text: str, at: int) -> str:
    """Cut at spaces, where the script has any."""
    start = 0
    if at > _BEFORE:
        start = text.find(" ", at - _BEFORE, at) + 1 or at - _BEFORE
    shown = " ".join(text[start : start + 20 * _LENGTH].split())
    if len(shown) > _LENGTH:
        end = shown.rfind(" ", _LENGTH - 30, _LENGTH)
        shown = shown[: end if end > 0 else _LENGTH] + "…"
    return "…" * bool(start) + shown
