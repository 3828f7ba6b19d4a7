"""Packing what was read from a page into a `Document`."""

from array import array
from collections.abc import Iterable, Sequence

from xxhash import xxh3_64_digest, xxh3_128

from crawldb import limits
from crawldb.anchors import anchor_keys
from crawldb.model import EXTRACTOR_VERSION, Document


def tidy(text: str) -> str:
    """Text on one line, of bounded length."""
    words = text.split(None, limits.TEXT_LENGTH)[: limits.TEXT_LENGTH]
    return " ".join(words)[: limits.TEXT_LENGTH].rstrip()


def pack(
    links: Iterable[Sequence[str]],
    lines: list[int],
    ids: list[str],
    *,
    title: str | None = None,
    canonical: str | None = None,
    noindex: bool = False,
    nofollow: bool = False,
    emails: str = "",
    needs_scripts: bool = False,
    actions: Sequence[int] = (),
) -> Document:
    """Each of `links` has the fields of a `Link`."""
    spelled = list(map(str.encode, map("\t".join, links)))
    link_digests = b"".join(map(xxh3_64_digest, spelled))
    packed_lines = array("i", lines).tobytes()
    names = "\n".join(ids).encode()
    facts = title, noindex, nofollow, emails, needs_scripts, list(actions)
    digest = xxh3_128(repr((EXTRACTOR_VERSION, *facts, len(lines))).encode())
    digest.update(link_digests + packed_lines + names)
    return Document(
        digest.hexdigest(),
        title,
        canonical,
        noindex,
        nofollow,
        emails,
        needs_scripts,
        array("i", actions).tobytes(),
        b"".join(spelled),
        array("i", map(len, spelled)).tobytes(),
        link_digests,
        packed_lines,
        names,
        array("q", anchor_keys(ids)).tobytes(),
    )
