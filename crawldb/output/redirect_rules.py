"""Redirects as a `_redirects` file, or as nginx's directives for a `server` block.

A site chooses its URLs, so nothing in one may end a rule or be read as a pattern. A rule that a
format cannot hold safely is left out, and counted.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from itertools import takewhile
from pathlib import Path
from typing import IO, TYPE_CHECKING, NamedTuple
from urllib.parse import quote, unquote

from crawldb.errors import UsageError
from crawldb.messages import Message
from crawldb.model import count
from crawldb.options import FOLDER_URL
from crawldb.options.declaring import Location
from crawldb.output.files import replacing

if TYPE_CHECKING:
    from crawldb.analysis.results import Moves, WantedRedirect

_LONGEST = 1300  # escaping may triple it, and nginx reads no word of over 4,096 bytes
_LONGEST_EXACT = 255  # nginx keeps the length of an exact location in one byte
_TRACKING = "(&(utm_[a-z]+|gclid|fbclid)=[^&]*)*"
_IN_A_DESTINATION = "%/:?=&#@!+,~[]()"
_IS_PLAIN_PARAMETER = re.compile(r"[\w.-]+=[\w.%+,~-]+", re.ASCII).fullmatch
_NETLIFY_PATTERN = re.compile(r"\*|:[A-Za-z_]|[^!-~]").search
_NETLIFY_RULE = re.compile(r"^[ \t]*/.*\n?", re.MULTILINE)
_NGINX_KIND = r"location\s*[=~]|if\s*\(\s*\$request_uri\s+~"
_NGINX_ARGUMENT = r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|[^\s{]+"""
_NGINX_HEAD = re.compile(rf"\s*({_NGINX_KIND})\s*({_NGINX_ARGUMENT})").match
_NGINX_START = rf"(?m)(?:^|(?<=[;}}]))[ \t]*(?:{_NGINX_KIND})\s*(?:{_NGINX_ARGUMENT})"
_NGINX_BLOCK = re.compile(_NGINX_START)
_NGINX_RULE = re.compile(
    rf"""{_NGINX_START}[\s)]*\{{\s*return\s+30\d\s+(?:"[^"]*"|[^;]+)\s*;\s*\}}(?:[ \t]*\n)?"""
)


class _Format(NamedTuple):
    spell: Callable[[WantedRedirect], str | None]  # None for a rule that it cannot hold
    rule_pattern: re.Pattern[str]  # finds each redirect in a file
    condition_of: Callable[[str], str]  # the requests that a redirect is for


def format_of(file: Location) -> str | None:
    name = Path(file).name.lower()
    return "nginx" if name.endswith(".conf") else "netlify" if name.endswith("_redirects") else None


def update_file(moves: Moves, file: Location, format: str | None) -> list[str]:
    """What the file has is kept below the new rules, apart from rules that they outdate."""
    path = Path(file).expanduser()
    kept = path.read_text("utf-8-sig", "surrogateescape") if path.is_file() else ""
    with replacing(file) as out:
        out.reconfigure(errors="surrogateescape")  # type: ignore[attr-defined]
        return write(moves, format or format_of(file) or "netlify", out, kept, f" to {file}")


def write(moves: Moves, format: str, out: IO[str], kept: str = "", where: str = "") -> list[str]:
    """Returns notes for the user. `where` is for those."""
    if format not in FORMATS:
        raise UsageError(Message("{format} takes {}, not {}.", " or ".join(FORMATS), format))
    spell, rule_pattern, condition_of = FORMATS[format]
    lines: dict[str, str] = {}
    left_out = []
    for rule in sorted(moves.rules, key=lambda rule: "?" not in rule.source):  # the narrower first
        is_possible = "#" not in rule.source and len(max(rule, key=len).encode()) < _LONGEST
        if line := is_possible and spell(rule):
            lines.setdefault(condition_of(line), line)
        else:
            left_out.append(rule.source)
    # An older rule from a page that is now a destination would make a loop.
    backwards = (spell(r._replace(source=r.destination, destination="/-")) for r in moves.rules)
    outdated = {*lines, *map(condition_of, filter(None, backwards))}
    kept = rule_pattern.sub(
        lambda old: "" if _is_live(old) and condition_of(old[0]) in outdated else old[0], kept
    )
    # What remains of nginx's is the user's own block, and it refuses a second for the same path.
    found = _NGINX_BLOCK.finditer(kept) if format == "nginx" else ()
    blocks = (condition_of(block[0]) for block in found if _is_live(block))
    taken = [condition for condition in blocks if lines.pop(condition, None)]
    out.writelines(f"{line}\n" for line in lines.values())
    out.write(kept + "\n" * (kept[-1:] not in "\n"))

    is_named = not FOLDER_URL.startswith(moves.rules_origin)
    notes = [
        f"Wrote {count(len(lines), 'redirect')}{f' for {moves.rules_origin}' * is_named}{where}."
    ]
    if left_out:
        notes.append(
            f"Left out {count(len(left_out), 'redirect')} that {format} rules cannot express, "
            f"such as from {left_out[0]}."
        )
    if taken:
        notes.append(
            f"Left out {count(len(taken), 'redirect')} for which the file has a block of its own, "
            f"such as {taken[0]}."
        )
    return notes


def _is_live(rule: re.Match[str]) -> bool:
    """Whether it stands outside any comment."""
    before = rule.string[rule.string.rfind("\n", 0, rule.start()) + 1 : rule.start()]
    return "#" not in re.sub(r'"[^"]*"', "", before)


def _netlify_condition(rule: str) -> str:
    source, *rest = rule.split()
    return " ".join([source, *takewhile(lambda word: not word.startswith(("/", "http")), rest)])


def _nginx_condition(block: str) -> str:
    """The same however it is quoted and spaced."""
    kind, argument = _NGINX_HEAD(block).groups()  # type: ignore[union-attr]
    if argument[0] in "\"'":
        argument = re.sub(r"\\([\"'\\])", r"\1", argument[1:-1])
    return " ".join([*re.findall(r"\w+|[=~]", kind), argument])


def _netlify(rule: WantedRedirect) -> str | None:
    """It takes no notice of a last slash, so a rule that only adds one would loop."""
    path, mark, query = rule.source.partition("?")
    parameters = query.split("&") if mark else []
    is_a_loop = path.rstrip("/") == rule.destination.partition("?")[0].rstrip("/") and not mark
    is_a_pattern = _NETLIFY_PATTERN(path) or _NETLIFY_PATTERN(re.sub(r"[^!-~]", "", unquote(path)))
    if is_a_loop or is_a_pattern or not all(map(_IS_PLAIN_PARAMETER, parameters)):
        return None
    return " ".join([path, *parameters, _destination(rule), "301"])


def _nginx(rule: WantedRedirect) -> str | None:
    """`location` sees a decoded path. A query is told by `if`, so the path keeps its handler."""
    destination = _destination(rule)
    if "?" in rule.source:
        pattern = _quoted(f"^{re.escape(rule.source)}{_TRACKING}$")
        return f'if ($request_uri ~ {pattern}) {{ return 301 "{destination}"; }}'
    path = re.sub("/+", "/", unquote(rule.source, errors="surrogateescape"))
    if not path.isprintable() or path == unquote(destination):
        return None
    is_short = len(path.encode()) <= _LONGEST_EXACT
    location = f"= {_quoted(path)}" if is_short else f"~ {_quoted(f'^{re.escape(path)}$')}"
    query = "" if "?" in destination or "#" in destination else "$is_args$args"
    return f'location {location} {{ return 301 "{destination}{query}"; }}'


def _destination(rule: WantedRedirect) -> str:
    """With no sign that either format gives a meaning to. A path may not start as a host does."""
    return quote(re.sub("^//", "/.//", rule.destination), safe=_IN_A_DESTINATION)


def _quoted(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


FORMATS = {
    "netlify": _Format(_netlify, _NETLIFY_RULE, _netlify_condition),
    "nginx": _Format(_nginx, _NGINX_RULE, _nginx_condition),
}
