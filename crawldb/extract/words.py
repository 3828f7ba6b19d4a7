"""What a word is: for counting, and for searching and comparing without regard to case or accent.

In a script that is written without spaces, each character stands for a word.
"""

import re
import string
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from unicodedata import category, normalize

_UNSPACED = re.compile(
    "[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff"  # Thai, Lao, Myanmar, Khmer
    "\u3005\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff\U00020000-\U000323af"  # kana, ideographs
    "\uac00-\ud7af]"  # Korean has spaces, but joins particles to its words
)
_ACCENT = re.compile("[\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0670\ufe00-\ufe0f]")
_BARE_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})
_INVISIBLE = "\xad\u0640\u200c\u200d\u2060"  # within a word
_NON_ASCII = re.compile(r"[^\x00-\x7f]+")
_SEPARATORS = {code for code in range(128) if not chr(code).isalnum()} - {ord("\n")}

# By the first byte of a character in UTF-8. C2 begins the no-break space and some signs, E2 more
# punctuation, and E3 to E9 most Chinese and Japanese characters.
_PASSED_OVER = string.punctuation.encode() + bytes([*range(0x80, 0xC2), 0xE2])
_MARK_OF = dict.fromkeys([*range(33), 0xC2], 0) | dict.fromkeys(range(0xE3, 0xEA), 2)
_MARKS = bytes(_MARK_OF.get(code, 1) for code in range(256))
_MARKS_AND_LINE_ENDS = _MARKS[: ord("\n")] + b"\n" + _MARKS[ord("\n") + 1 :]


def count(text: bytes) -> int:
    """As one integer, the marks differ from their neighbours by a bit at each end of a word."""
    marks = int.from_bytes(_marks(text, _MARKS))
    return (marks ^ marks << 8).bit_count() // 2


def count_each(lines: Sequence[bytes]) -> list[int]:
    marks = _marks(b"\n\0".join([b"", *lines]), _MARKS_AND_LINE_ENDS)
    return [line.count(b"\0\1") for line in marks.split(b"\n")[1:]]


def _marks(text: bytes, table: bytes) -> bytes:
    """UTF-8 text as 1 for a letter and 0 for a space, which is faster than splitting it."""
    return text.translate(table, _PASSED_OVER).replace(b"\2", b"\0\1\0")


def fold(text: str) -> str:
    """The same lines, with their words in lower case, without accents, and with spaces between."""
    return _NON_ASCII.sub(_fold_run, text).encode().translate(_ASCII_FOLDING).decode()


@lru_cache(maxsize=256)
def finder(phrase: str) -> Callable[[str], Iterator[re.Match[str]]]:
    """Within a line of folded text. A word's start is checked after it, which is far quicker."""
    first, *rest = phrase.split()
    following = "".join(f" +{word}" for word in rest)
    return re.compile(rf"{first}(?<!\S{first}){following}(?!\S)").finditer


def find(phrase: str, text: str) -> tuple[int, int] | None:
    """Where a text first has a folded phrase, within one line and with no NUL between its words."""
    parts = re.split("[\n\0]", text)
    if not (found := next(finder(phrase)(folded := fold("\n".join(parts))), None)):
        return None
    number = folded.count("\n", 0, found.start())
    part, offset = parts[number], folded.rfind("\n", 0, found.start()) + 1

    def unfolded(at: int) -> int:
        return bisect_left(range(len(part)), at - offset, key=lambda end: len(fold(part[:end])))

    before = sum(map(len, parts[:number])) + number
    return before + unfolded(found.start() + 1) - 1, before + unfolded(found.end())


def _fold_run(run: re.Match[str]) -> str:
    return normalize("NFKC", run[0].replace("™", " ")).translate(_FOLDED)


class _Folded(dict[int, str]):
    def __missing__(self, code: int) -> str:
        character = chr(code)
        if character in _INVISIBLE:
            folded = ""
        elif category(character)[0] not in "LNM":
            folded = " "
        elif _UNSPACED.match(character):
            folded = f" {character} "
        else:
            folded = _ACCENT.sub("", normalize("NFD", character.casefold()))
        self[code] = folded.translate(_BARE_LETTERS)
        return self[code]


_FOLDED = _Folded()
_ASCII_FOLDING = bytes(32 if code in _SEPARATORS else code for code in range(256)).lower()
