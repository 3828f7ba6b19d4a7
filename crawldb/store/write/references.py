"""A document's links as rows of `_reference`, one for each target. `tables` has their format."""

import json
from collections.abc import Sequence
from typing import Any

import numpy as np

from crawldb.store.packed import Ids
from crawldb.store.schema import tables

_to_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def rows(documents: Ids, targets: Ids, link_ids: Ids, lines: Ids) -> list[Sequence[Any]]:
    """Each has an entry for every link, in order. A target is negated unless that is a click."""
    by_line, _, line_starts = _grouped(documents << 32 | lines)
    ranks = np.empty_like(by_line)
    ranks[by_line] = np.arange(len(by_line)) - line_starts

    order, starts, _ = _grouped(documents << 32 | np.abs(targets))
    targets, link_ids, lines, ranks = targets[order], link_ids[order], lines[order], ranks[order]
    first_links = np.minimum.reduceat(link_ids, starts)
    id_spans = np.maximum.reduceat(link_ids, starts) - first_links + 1
    heights = np.maximum.reduceat(lines, starts) + 1
    widths = np.maximum.reduceat(ranks, starts) + 1
    widths[id_spans * heights > 2**62 // widths] = 1  # the order within a line gives way

    sizes = np.diff(starts, append=len(order))
    first_link, height, width = (np.repeat(one, sizes) for one in (first_links, heights, widths))
    places = ((link_ids - first_link) * height + lines) * width + ranks % width
    owners = documents[order[starts]]
    columns = (
        *(owners, np.abs(targets[starts]), owners >> tables.PARTITION_BITS),
        *((np.maximum.reduceat(targets, starts) > 0).astype(np.int8), first_links, heights, widths),
    )
    return list(zip(*(column.tolist() for column in columns), _arrays(places, starts), strict=True))


def _grouped(keys: Ids) -> tuple[Ids, Ids, Ids]:
    """The order that sorts them; where each run of equal ones starts; and that start for each."""
    order = np.argsort(keys, kind="stable")
    starts = np.flatnonzero(np.diff(keys[order], prepend=-1))
    return order, starts, np.repeat(starts, np.diff(starts, append=len(keys)))


def _arrays(values: Ids, starts: Ids) -> list[str]:
    """The JSON of each run, from one call: a negative number marks where to cut."""
    whole = _to_json(np.insert(values, starts[1:], -1).tolist())
    return whole.replace(",-1,", "] [").split(" ")
