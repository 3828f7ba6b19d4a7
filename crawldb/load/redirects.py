"""A folder's `_redirects` file, in Netlify's format, of which other hosts read a part."""

import os
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import quote, unquote

from crawldb import limits, urls

_STATUS = re.compile(r"(200|30[123478]|4\d\d|5\d\d)(!?)").fullmatch
_CONDITION = re.compile(r"[\w.\[\]-]+=\S*").fullmatch
_VARIABLE = re.compile(r"(\*|:[A-Za-z_]\w*)")
_IN_A_PATH = "/:[]@!$&'()*+,;=~"


class Rule(NamedTuple):
    line: int
    source: str  # a path without its last slash, with its origin if it names one
    destination: str
    status: int
    is_forced: bool  # it holds even where there is a file
    is_conditional: bool  # on the query, or on who asks


class Match(NamedTuple):
    rule: Rule
    destination: str  # filled in
    source: str  # the spelling that matched


class Rules:
    def __init__(self, text: str = "") -> None:
        self.faults: list[str] = []
        self.any_forced = False
        self._exact: dict[str, list[Rule]] = {}
        self._patterns: list[tuple[Rule, re.Pattern[str]]] = []
        for number, line in enumerate(text.splitlines(), 1):
            try:
                if words := re.split(r"(?:^|\s)#", line)[0].split():
                    self._add(_parse(number, words))
            except ValueError as fault:
                self.faults.append(f"Line {number} of _redirects was passed over: {fault}.")

    def matches(self, spellings: Sequence[str]) -> Iterator[Match]:
        """In the order of the file. A last slash makes no difference, but a splat keeps it."""
        found: dict[Rule, Match] = {}
        for spelling in map(unquote, spellings):
            for rule in self._exact.get(spelling.rstrip("/"), ()):
                found.setdefault(rule, Match(rule, rule.destination, spelling))
            for rule, pattern in self._patterns:
                if rule not in found and (values := pattern.fullmatch(spelling)):
                    found[rule] = Match(rule, _filled(rule.destination, values), spelling)
        return iter(sorted(found.values()))

    def _add(self, rule: Rule) -> None:
        if _VARIABLE.search(rule.source):
            self._patterns.append((rule, _pattern(rule.source)))
        else:
            self._exact.setdefault(rule.source, []).append(rule)
        self.any_forced |= rule.is_forced


def of_folder(folder: str) -> Rules:
    path = os.path.join(folder, "_redirects")
    is_own_file = os.path.isfile(path) and os.path.dirname(os.path.realpath(path)) == folder
    return _read(path, os.stat(path).st_mtime_ns, os.stat(path).st_size) if is_own_file else _NONE


@lru_cache(maxsize=4)
def _read(path: str, _modified: int, size: int) -> Rules:
    import webencodings

    try:
        if size > limits.PAGE_BYTES:
            raise OSError(0, f"it is over {limits.PAGE_BYTES // limits.MB} MB")
        with open(path, "rb") as file:
            return Rules(webencodings.decode(file.read(), "utf-8")[0])
    except OSError as error:
        rules = Rules()
        rules.faults.append(f"_redirects was not read: {error.strerror}.")
        return rules


def _parse(line: int, words: list[str]) -> Rule:
    """FROM [QUERY=VALUE...] TO [STATUS[!]] [CONDITION=VALUE...]"""
    source, *rest = words
    if not source.startswith(("/", *urls.WEB)):
        raise ValueError(f"{source} does not begin with / or http")
    plain = [word for word in rest if not _CONDITION(word)]
    if not plain or not plain[0].startswith(("/", *urls.WEB)):
        raise ValueError(f"{source} has no destination that begins with / or http")
    status = _STATUS(plain[1] if len(plain) > 1 else "301")
    if not status or len(plain) > 2:
        raise ValueError(f"{' '.join(plain[1:])} is not a status, such as 301 or 200!")
    conditions = [word for word in rest if _CONDITION(word) and not word.startswith("Sign=")]
    source = unquote(source).rstrip("/")
    return Rule(line, source, plain[0], int(status[1]), bool(status[2]), bool(conditions))


def _pattern(source: str) -> re.Pattern[str]:
    if source.count("*") > 1:
        raise ValueError(f"{source} has more than one *")
    has_tail = source.endswith("/*")  # which matches the directory itself too
    pieces = _VARIABLE.split(source.removesuffix("/*"))
    names = pieces[1::2] + [":splat"] * ("*" in source)
    if len(set(names)) < len(names):
        raise ValueError(f"{source} uses a placeholder twice")
    pieces[::2] = map(re.escape, pieces[::2])
    pieces[1::2] = ["(?P<splat>.*)" if n == "*" else f"(?P<{n[1:]}>[^/]+)" for n in pieces[1::2]]
    return re.compile("".join(pieces) + ("(?:/(?P<splat>.*))?" if has_tail else "/?"), re.DOTALL)


def _filled(destination: str, values: re.Match[str]) -> str:
    def value(variable: re.Match[str]) -> str:
        if variable[0][1:] not in values.groupdict():
            return variable[0]
        return quote(values[variable[0][1:]] or "", safe=_IN_A_PATH)

    return _VARIABLE.sub(value, destination)


_NONE = Rules()
