"""Resolving all of a page's references at once, with as few calls to the URL parser as can be.

An href that starts with a path names the same URL from every page of a directory, so those are
cached. And most are a lead ("../", "/", an origin or nothing) and a rest so plain that the URL
Standard leaves it as it is; then only the lead is parsed. A property test holds all this to
`urls.link_target`, which takes every other href.
"""

import re
from collections.abc import Sequence
from functools import lru_cache

from crawldb.options import ExtractOptions
from crawldb.web import urls

_LONGEST = 1000
_MOST_CACHED = 2000
_PLAIN = re.compile(
    r"(https?://[\w.:-]++/|/|\./|(?:\.\./)*+)((?![./?])[A-Za-z0-9_./~?=&+,-]*+)", re.ASCII
).fullmatch
_ESCAPED_IN_FRAGMENT = re.compile(r"[^!#-;=?-_a-~]").search
_UNESCAPED = bytes(byte for byte in range(128) if not _ESCAPED_IN_FRAGMENT(chr(byte)))


class _Directory(dict[str, str | None]):
    """From an href without its fragment to its target; None unless it is plain."""

    def __init__(self, url: str, options: ExtractOptions) -> None:
        self._url, self._options = url, options
        self._leads: dict[str, str | None] = {}
        self._is_respelled = bool(options.folder or options.drop_param)

    def __missing__(self, href: str) -> str | None:
        if len(href) > _LONGEST:
            return None
        if len(self) > _MOST_CACHED:
            self.clear()
            self._leads.clear()
        target = None
        if (plain := _PLAIN(href)) and "/." not in plain[2]:
            lead, rest = plain.groups()
            if (prefix := self._leads.get(lead)) is None:
                prefix = self._leads[lead] = urls.resolve(self._url, lead or "./")
            if prefix:
                target = prefix + rest
                if self._is_respelled or "@" in prefix:
                    target = urls.stored_form(target, self._options)
        self[href] = target
        return target


_directory = lru_cache(maxsize=64)(_Directory)


def resolve_all(
    base: str, hrefs: Sequence[str], options: ExtractOptions, encoding: str = "utf-8"
) -> tuple[list[str], list[str]]:
    """The target and the fragment of each href."""
    parts = [href.partition("#") for href in hrefs]
    fragments = [part[2] for part in parts]
    targets: list[str | None] = [None] * len(hrefs)
    if len(base) <= _LONGEST and base.startswith(urls.WEB):
        directory = _directory(urls.directory_of(base), options)
        own = directory[base] or urls.link_target(base, "", options)[0]
        targets = [directory[href] if href else own for href, _, _ in parts]
    joined = "".join(fragments)
    if len(joined) > 16 * _LONGEST or joined.encode(errors="surrogatepass").translate(
        None, _UNESCAPED
    ):
        targets = [None if _needs_care(f) else t for t, f in zip(targets, fragments, strict=True)]

    known: dict[str, tuple[str, str]] = {}
    at = -1
    for _ in range(targets.count(None)):
        at = targets.index(None, at + 1)
        if (href := hrefs[at]) not in known:
            known[href] = urls.link_target(base, href, options, encoding)
        targets[at], fragments[at] = known[href]
    return targets, fragments  # type: ignore[return-value]


def _needs_care(fragment: str) -> bool:
    return len(fragment) > 16 * _LONGEST or _ESCAPED_IN_FRAGMENT(fragment) is not None
