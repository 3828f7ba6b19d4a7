"""A document's links as rows of `_reference`, one for each target. `tables` has their format."""

from typing import Any

import numpy as np

from crawldb.store.packed import Ids
from crawldb.store.schema import tables


def columns(documents: Ids, targets: Ids, link_ids: Ids, lines: Ids) -> dict[str, list[Any]]:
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
    return {
        "document_id": owners.tolist(),
        "target_id": np.abs(targets[starts]).tolist(),
        "partition_id": (owners >> tables.PARTITION_BITS).tolist(),
        "is_click": (np.maximum.reduceat(targets, starts) > 0).astype(np.int8).tolist(),
        "first_link": first_links.tolist(),
        "height": heights.tolist(),
        "width": widths.tolist(),
        "places": _arrays(places.tolist(), sizes.tolist()),
    }


def _grouped(keys: Ids) -> tuple[Ids, Ids, Ids]:
    """The order that sorts them; where each run of equal ones starts; and that start for each."""
    order = np.argsort(keys, kind="stable")
    starts = np.flatnonzero(np.diff(keys[order], prepend=-1))
    return order, starts, np.repeat(starts, np.diff(starts, append=len(keys)))


def _arrays(values: list[int], sizes: list[int]) -> list[str]:
    """A JSON array for each run of the values. One format for them all is the fastest way."""
    formats = {size: f"[{','.join(['%d'] * size)}]" for size in set(sizes)}
    return (" ".join(map(formats.__getitem__, sizes)) % tuple(values)).split(" ")
