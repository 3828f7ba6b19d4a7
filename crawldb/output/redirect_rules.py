"""Redirects as a `_redirects` file, or as nginx's directives for a `server` block.

A site chooses its URLs, so nothing in one may end a rule or be read as a pattern. A rule that a
format cannot hold safely is left out, and counted.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import IO, TYPE_CHECKING, NamedTuple
from urllib.parse import quote, unquote

from crawldb.errors import UsageError
from crawldb.model import count
from crawldb.options import FOLDER_URL, Location
from crawldb.output.files import replacing

if TYPE_CHECKING:
    from crawldb.analysis.results import Moves, Rule

_LONGEST = 1300  # escaping may triple it, and nginx reads no word of over 4,096 bytes
_LONGEST_EXACT = 255  # nginx keeps the length of an exact location in one byte
_TRACKING = "(&(utm_[a-z]+|gclid|fbclid)=[^&]*)*"
_IN_A_DESTINATION = "%/:?=&#@!+,~[]()"
_IS_PLAIN_PARAMETER = re.compile(r"[\w.-]+=[\w.%+,~-]+", re.ASCII).fullmatch
_NETLIFY_PATTERN = re.compile(r"\*|:[A-Za-z_]|[^!-~]").search


class _Line(NamedTuple):
    condition: str  # its start, up to the destination
    action: str


def format_of(file: Location) -> str | None:
    name = Path(file).name.lower()
    return "nginx" if name.endswith(".conf") else "netlify" if name.endswith("_redirects") else None


def update_file(moves: Moves, file: Location, format: str | None) -> list[str]:
    """What the file has is kept below the new rules, apart from rules that they outdate."""
    path = Path(file).expanduser()
    kept = path.read_text("utf-8-sig", "surrogateescape").splitlines() if path.is_file() else []
    with replacing(file) as out:
        out.reconfigure(errors="surrogateescape")  # type: ignore[attr-defined]
        return write(moves, format or format_of(file) or "netlify", out, kept)


def write(moves: Moves, format: str, out: IO[str], kept: Iterable[str] = ()) -> list[str]:
    """Returns notes for the user."""
    if format not in FORMATS:
        raise UsageError(f"`format` takes {' or '.join(FORMATS)}, not {format}.")
    actions: dict[str, str] = {}
    left_out = []
    for rule in sorted(moves.rules, key=lambda rule: "?" not in rule.source):  # the narrower first
        is_possible = "#" not in rule.source and len(max(rule, key=len).encode()) < _LONGEST
        if line := is_possible and FORMATS[format](rule):
            actions.setdefault(*line)
        else:
            left_out.append(rule.source)
    out.writelines(condition + action + "\n" for condition, action in actions.items())
    # An older rule from a page that is now a destination would make a loop.
    backwards = (
        FORMATS[format](rule._replace(source=rule.destination, destination="/-"))
        for rule in moves.rules
    )
    outdated = {*actions, *(line.condition for line in backwards if line)}
    out.writelines(line + "\n" for line in kept if _condition_in(line) not in outdated)

    is_named = not FOLDER_URL.startswith(moves.rules_origin)
    notes = [f"Wrote {count(len(actions), 'redirect')}{f' for {moves.rules_origin}' * is_named}."]
    if left_out:
        notes.append(
            f"Left out {count(len(left_out), 'redirect')} that {format} rules cannot express, "
            f"such as from {left_out[0]}."
        )
    return notes


def _condition_in(line: str) -> str:
    found = re.match(r".*? (?=\{ return )|/\S*(?: \S+=\S*)* ", line)
    return found[0] if found else ""


def _netlify(rule: Rule) -> _Line | None:
    """It takes no notice of a last slash, so a rule that only adds one would loop."""
    path, mark, query = rule.source.partition("?")
    parameters = query.split("&") if mark else []
    is_a_loop = path.rstrip("/") == rule.destination.partition("?")[0].rstrip("/") and not mark
    is_a_pattern = _NETLIFY_PATTERN(path) or _NETLIFY_PATTERN(re.sub(r"[^!-~]", "", unquote(path)))
    if is_a_loop or is_a_pattern or not all(map(_IS_PLAIN_PARAMETER, parameters)):
        return None
    return _Line(" ".join([path, *parameters, ""]), f"{_destination(rule)} 301")


def _nginx(rule: Rule) -> _Line | None:
    """`location` sees a decoded path. A query is told by `if`, so the path keeps its handler."""
    destination = _destination(rule)
    if "?" in rule.source:
        pattern = _quoted(f"^{re.escape(rule.source)}{_TRACKING}$")
        return _Line(f"if ($request_uri ~ {pattern}) ", f'{{ return 301 "{destination}"; }}')
    path = re.sub("/+", "/", unquote(rule.source, errors="surrogateescape"))
    if not path.isprintable() or path == unquote(destination):
        return None
    is_short = len(path.encode()) <= _LONGEST_EXACT
    location = f"= {_quoted(path)}" if is_short else f"~ {_quoted(f'^{re.escape(path)}$')}"
    query = "" if "?" in destination or "#" in destination else "$is_args$args"
    return _Line(f"location {location} ", f'{{ return 301 "{destination}{query}"; }}')


def _destination(rule: Rule) -> str:
    """With no sign that either format gives a meaning to. A path may not start as a host does."""
    return quote(re.sub("^//", "/.//", rule.destination), safe=_IN_A_DESTINATION)


def _quoted(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


FORMATS: dict[str, Callable[[Rule], _Line | None]] = {"netlify": _netlify, "nginx": _nginx}
