"""A folder's `_redirects` file, as Netlify or Cloudflare Pages reads it."""

import os
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import quote, unquote

from crawldb import limits
from crawldb.web import urls

_STATUS = re.compile(r"(200|30[123478]|4\d\d|5\d\d)(!?)").fullmatch
_CONDITION = re.compile(r"[\w.\[\]-]+=\S*").fullmatch
_VARIABLE = re.compile(r"(\*|:[A-Za-z_]\w*)")
_IN_A_PATH = "/:[]@!$&'()*+,;=~"
_KEY_LENGTH = 6
_CLOUDFLARE_STATUSES = ("200", "301", "302", "303", "307", "308")
_CLOUDFLARE_STATIC_RULES, _CLOUDFLARE_DYNAMIC_RULES = 2000, 100


class RedirectRule(NamedTuple):
    line: int
    source: str  # a path, with its origin if it names one
    destination: str
    status: int
    is_forced: bool  # it holds even where there is a file
    is_conditional: bool  # on the query, or on who asks


class Match(NamedTuple):
    rule: RedirectRule
    destination: str  # filled in
    source: str  # the spelling that matched


class RedirectRules:
    """Netlify takes no notice of a last slash, and Cloudflare does."""

    def __init__(self, text: str = "", is_cloudflare: bool = False) -> None:
        self.faults: list[str] = []
        self.any_forced = False
        self._is_cloudflare = is_cloudflare
        self._exact: dict[str, list[RedirectRule]] = {}
        # Each is filed under a piece of its fixed text, so a URL is tried against only a few.
        self._patterns: dict[str, list[RedirectRule]] = {}
        self._static = self._dynamic = 0
        parse = _parse_for_cloudflare if is_cloudflare else _parse_for_netlify
        for number, line in enumerate(text.splitlines(), 1):
            try:
                if words := re.split(r"(?:^|\s)#", line)[0].split():
                    self._add(parse(number, words))
            except ValueError as fault:
                self.faults.append(f"Line {number} of _redirects was passed over: {fault}.")
        self._key_lengths = set(map(len, self._patterns))

    def matches(self, spellings: Sequence[str]) -> Iterator[Match]:
        """In the order of the file."""
        found: dict[RedirectRule, Match] = {}
        for spelling in map(unquote, spellings):
            path = spelling if self._is_cloudflare else spelling.rstrip("/")
            for rule in self._exact.get(path, ()):
                found.setdefault(rule, Match(rule, rule.destination, spelling))
            keys = {key for length in self._key_lengths for key in _pieces(spelling, length)}
            for rule in (rule for key in keys for rule in self._patterns.get(key, ())):
                if values := _pattern(rule.source, self._is_cloudflare).fullmatch(spelling):
                    found.setdefault(rule, Match(rule, _filled(rule.destination, values), spelling))
        return iter(sorted(found.values()))

    def _add(self, rule: RedirectRule) -> None:
        variables = [name.replace("*", ":splat") for name in _VARIABLE.findall(rule.source)]
        if len(set(variables)) < len(variables):
            raise ValueError(f"{rule.source} uses * or a placeholder twice")
        if not all(name[1:].isidentifier() for name in variables):
            raise ValueError(f"{rule.source} has a placeholder that is no name")
        if self._is_cloudflare:
            self._count_against_limits(is_dynamic=bool(variables or self._dynamic))
        if variables:
            fixed = _VARIABLE.split(rule.source.removesuffix("/*"))[::2]
            length = min(_KEY_LENGTH, max(map(len, fixed)))
            keys = (key for part in fixed for key in _pieces(part, length))
            rarest = min(keys, key=lambda key: len(self._patterns.get(key, ())))
            self._patterns.setdefault(rarest, []).append(rule)
        else:
            self._exact.setdefault(rule.source, []).append(rule)
        self.any_forced |= rule.is_forced

    def _count_against_limits(self, is_dynamic: bool) -> None:
        self._static, self._dynamic = self._static + (not is_dynamic), self._dynamic + is_dynamic
        if self._dynamic > _CLOUDFLARE_DYNAMIC_RULES:
            raise ValueError(
                f"Cloudflare reads {_CLOUDFLARE_DYNAMIC_RULES} rules from the first with * or a "
                "placeholder"
            )
        if self._static > _CLOUDFLARE_STATIC_RULES and not is_dynamic:
            raise ValueError(f"Cloudflare reads {_CLOUDFLARE_STATIC_RULES:,} plain rules")


def file_in(folder: str) -> str | None:
    path = os.path.join(folder, "_redirects")
    is_own_file = os.path.isfile(path) and os.path.dirname(os.path.realpath(path)) == folder
    return path if is_own_file else None


def of_folder(folder: str, is_cloudflare: bool) -> RedirectRules:
    if not (path := file_in(folder)):
        return _NONE
    return _read(path, is_cloudflare, os.stat(path).st_mtime_ns, os.stat(path).st_size)


@lru_cache(maxsize=4)
def _read(path: str, is_cloudflare: bool, _modified: int, size: int) -> RedirectRules:
    import webencodings

    try:
        if size > limits.PAGE_BYTES:
            raise OSError(0, f"it is over {limits.PAGE_BYTES // limits.MB} MB")
        with open(path, "rb") as file:
            return RedirectRules(webencodings.decode(file.read(), "utf-8")[0], is_cloudflare)
    except OSError as error:
        rules = RedirectRules()
        rules.faults.append(f"_redirects was not read: {error.strerror}.")
        return rules


def _parse_for_netlify(line: int, words: list[str]) -> RedirectRule:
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
    return RedirectRule(line, source, plain[0], int(status[1]), bool(status[2]), bool(conditions))


def _parse_for_cloudflare(line: int, words: list[str]) -> RedirectRule:
    """FROM TO [STATUS]. Every rule holds even where there is a file."""
    if len(words) not in (2, 3) or any(map(_CONDITION, words)):
        raise ValueError("Cloudflare takes only a path, a destination and a status")
    source, destination, status = [*words, "302"][:3]
    if status not in _CLOUDFLARE_STATUSES:
        raise ValueError(f"Cloudflare takes {', '.join(_CLOUDFLARE_STATUSES)}, and not {status}")
    if source.startswith(urls.WEB) or (status == "200" and destination.startswith(urls.WEB)):
        raise ValueError("Cloudflare has no rules for a host, and is no proxy to another")
    if not destination.startswith(urls.WEB):
        destination = "/" + destination.removeprefix("/")
        if source.endswith(("/*", "/")) and destination.endswith(("/index", "/index.html")):
            raise ValueError("Cloudflare takes a rule that leads to index.html for a loop")
    return RedirectRule(
        line, "/" + unquote(source).removeprefix("/"), destination, int(status), True, False
    )


def _pieces(text: str, length: int) -> Iterator[str]:
    return (text[at : at + length] for at in range(len(text) - length + 1))


@lru_cache(maxsize=4096)
def _pattern(source: str, is_exact: bool) -> re.Pattern[str]:
    """Unless it is exact, /a/* matches /a too, and a last slash makes no difference."""
    has_tail = source.endswith("/*") and not is_exact
    pieces = _VARIABLE.split(source.removesuffix("/*") if has_tail else source)
    pieces[::2] = map(re.escape, pieces[::2])
    pieces[1::2] = ["(?P<splat>.*)" if n == "*" else f"(?P<{n[1:]}>[^/]+)" for n in pieces[1::2]]
    end = "(?:/(?P<splat>.*))?" if has_tail else "" if is_exact else "/?"
    return re.compile("".join(pieces) + end, re.DOTALL)


def _filled(destination: str, values: re.Match[str]) -> str:
    def value(variable: re.Match[str]) -> str:
        if variable[0][1:] not in values.groupdict():
            return variable[0]
        return quote(values[variable[0][1:]] or "", safe=_IN_A_PATH)

    return _VARIABLE.sub(value, destination)


_NONE = RedirectRules()
