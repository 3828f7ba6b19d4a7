"""The baseline file: known broken links, a line each, sorted, for people to review."""

import json
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import webencodings

from crawldb.errors import UsageError
from crawldb.messages import Message

_HEADING = "# Broken links that `crawldb check --baseline` lets pass."
_LEGEND = (
    "# Each line has a page, or a template's <region>; the target; the link's text; and a\n"
    "# fingerprint of the page's text, by which it is known if it is renamed.\n"
)
_LINE = re.compile(
    r'((?:/|~/|https?://)\S*|<\w+>)\s+(\S+)(?:\s+("(?:[^"\\]|\\.)*"))?(?:\s+([0-9a-f]{16}))?'
    r"(?:\s+#.*)?"
).fullmatch


class Known(NamedTuple):
    """The first two are as in a `Place`."""

    page: str
    target: str
    text: str
    fingerprint: str = ""

    @property
    def is_template(self) -> bool:
        return self.page.startswith("<")

    @property
    def target_page(self) -> str:
        return self.target.partition("#")[0] or self.page


def read(file: Path) -> list[Known]:
    if not file.exists():
        raise UsageError(
            Message("There is no baseline {}. Pass {update_baseline} once to write it.", file)
        )
    return _parse(file, _text_of(file))


def read_to_replace(file: Path) -> list[Known]:
    """One with a merge conflict in it can be written anew. Some other file cannot."""
    text = _text_of(file) if file.exists() else ""
    if _HEADING not in text:
        return _parse(file, text)
    entries = []
    for line in _lines(text):
        with suppress(ValueError):
            entries.append(_entry(line))
    return entries


def as_text(entries: Iterable[Known]) -> str:
    lines = (
        f"{page}  {target}  {json.dumps(text, ensure_ascii=not text.isprintable())}  {fingerprint}"
        for page, target, text, fingerprint in sorted(entries)
    )
    return f"{_HEADING}\n{_LEGEND}" + "".join(f"{line.rstrip()}\n" for line in lines)


def _text_of(file: Path) -> str:
    try:
        return str(webencodings.decode(file.read_bytes(), "utf-8")[0])
    except OSError as error:
        raise UsageError(f"Cannot read {file}: {error.strerror}.") from None


def _parse(file: Path, text: str) -> list[Known]:
    entries = []
    for number, line in enumerate(_lines(text), 1):
        try:
            if line and not line.startswith("#"):
                entries.append(_entry(line))
        except ValueError:
            raise UsageError(
                f"{file}, line {number}: {line[:80]!r} is not a baseline's entry, which is a "
                "page and a target, as in: /about/ /gone.html"
            ) from None
    return entries


def _lines(text: str) -> list[str]:
    return [line.strip() for line in re.split("\r?\n|\r", text)]


def _entry(line: str) -> Known:
    if not (found := _LINE(line)):
        raise ValueError(line)
    return Known(found[1], found[2], json.loads(found[3] or '""'), found[4] or "")
