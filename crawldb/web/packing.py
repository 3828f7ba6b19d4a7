"""Turning what was read into a `Document`, with the repeated work cached."""

import re
import zlib
from array import array
from functools import lru_cache

from xxhash import xxh3_64_digest, xxh3_128

from crawldb import limits
from crawldb.anchors import anchor_keys
from crawldb.model import Document, Reading
from crawldb.web import urls

_MOST_CACHED = 5000
_LONGEST_CACHED = 300
# An href that starts like this names the same URL from every page of a directory.
_IGNORES_FILE_NAME = re.compile(r"[\w./-]++(?:[^:\t\n\r]|:/|\Z)").match


class Targets(dict[str, str]):
    """Maps one page's hrefs to "target<tab>fragment"."""

    def __init__(self, base: str, encoding: str, reading: Reading) -> None:
        self._base, self._encoding, self._reading = base, encoding, reading
        self._own: dict[str, str] = {}
        directory = base.partition("?")[0].rpartition("/")[0]
        self._shared = _directory_cache(directory, encoding, reading)

    def __missing__(self, href: str) -> str:
        head, mark, fragment = href.partition("#")
        head += mark  # a space before "#" is part of the URL, and one at the end is not
        target = self._shared.get(head) or self._own.get(head)
        if target is None:
            target = urls.link_target(self._base, head, self._reading, self._encoding)[0]
            if mark and (target.endswith("#") or not target.startswith(urls.WEB)):
                return "\t".join(urls.link_target(self._base, href, self._reading, self._encoding))
            self._remember(head, target)
        found = self[href] = f"{target}\t{fragment and urls.serialise_fragment(fragment)}"
        return found

    def _remember(self, head: str, target: str) -> None:
        if len(head) + len(target) > _LONGEST_CACHED or not _IGNORES_FILE_NAME(head):
            self._own[head] = target
            return
        if len(self._shared) >= _MOST_CACHED:
            self._shared.clear()
        self._shared[head] = target


@lru_cache(maxsize=32)
def _directory_cache(_directory: str, _encoding: str, _reading: Reading) -> dict[str, str]:
    return {}


def tidy(text: str) -> str:
    """Text on one line, of bounded length, that any database can hold."""
    if len(text) > limits.TEXT_LENGTH:
        text = " ".join(text.split(None, limits.TEXT_LENGTH)[: limits.TEXT_LENGTH])
        return text[: limits.TEXT_LENGTH].rstrip()
    return " ".join(text.split())


def pack(
    links: list[str],
    lines: list[int],
    ids: list[str],
    *,
    title: str | None = None,
    canonical: str | None = None,
    noindex: bool = False,
    nofollow: bool = False,
    emails: str = "",
) -> Document:
    link_digests = b"".join(map(xxh3_64_digest, map(str.encode, links)))
    packed_lines = array("i", lines).tobytes()
    names = "\n".join(ids).encode()
    digest = xxh3_128(repr((title, noindex, nofollow, emails, len(links))).encode())
    digest.update(link_digests + packed_lines + names)
    return Document(
        digest.hexdigest(),
        title and title.replace("\0", "\ufffd"),
        canonical,
        noindex,
        nofollow,
        emails,
        "\n".join(links).replace("\0", "\ufffd"),
        link_digests,
        packed_lines,
        zlib.compress(names, 1) if names else b"",
        array("q", anchor_keys(ids)).tobytes(),
    )
