"""Packing what was read from a page into `PageFacts`."""

import marshal
from array import array
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from xxhash import xxh3_64_digest, xxh3_128

from crawldb import limits
from crawldb.compression import shrink_text
from crawldb.extract.facts import VERSION
from crawldb.model import PageFacts
from crawldb.model.anchors import anchor_keys
from crawldb.web import media


def check_size(links: int, base: str) -> None:
    """Each link repeats the base, so a small page can spell out a vast amount."""
    if links * (len(base) + 128) > limits.LINK_BYTES_PER_PAGE:
        raise media.UnreadableError(f"links over {limits.LINK_BYTES_PER_PAGE // limits.MB} MB")


def pack(
    values: Mapping[str, Any],
    links: Iterable[Sequence[str]],
    lines: list[int],
    ids: Sequence[str] = (),
    actions: Sequence[int] = (),
    more_anchor_keys: Sequence[int] = (),
) -> PageFacts:
    """Each of `links` has the fields of a `Link`."""
    spelled = "\n".join(map("\t".join, links)).encode()
    link_digests = b"".join(map(xxh3_64_digest, spelled.split(b"\n"))) if spelled else b""
    packed_lines = array("i", lines).tobytes()
    names = "\n".join(ids).encode()
    digest = xxh3_128(marshal.dumps((VERSION, list(values.values()), list(actions), len(lines)), 2))
    digest.update(link_digests + packed_lines + names + array("q", more_anchor_keys).tobytes())
    keys = anchor_keys(ids)
    return PageFacts(
        digest.hexdigest(),
        values,
        spelled,
        link_digests,
        packed_lines,
        array("i", actions).tobytes(),
        shrink_text(names),
        array("q", sorted({*keys, *more_anchor_keys}) if more_anchor_keys else keys).tobytes(),
    )
