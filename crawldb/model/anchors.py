"""How a link's fragment is matched to a page's ids: both sides become one integer key."""

from collections.abc import Iterable
from urllib.parse import unquote

from xxhash import xxh3_64_intdigest

# On a stored response: the keys of the ids that had to be redacted, so that links still find them.
ANCHORS_HEADER = "crawldb-anchors"

_KEY_BITS = 17  # dropped from the hash, so that SQLite stores a key in six bytes


def fragment_key(fragment: str) -> int | None:
    """The key that the page must have, or None if the fragment needs no element."""
    if ":~:" in fragment:
        fragment = fragment.partition(":~:")[0]  # a text directive is not part of the fragment
    if "%" in fragment:
        fragment = unquote(fragment)
    if not fragment or fragment[0] in "/!" or fragment.lower() == "top":
        return None
    return xxh3_64_intdigest(fragment.encode()) >> _KEY_BITS


def anchor_keys(ids: Iterable[str]) -> list[int]:
    """The keys of a page's ids. Browsers try a fragment both as written and percent-decoded."""
    names = set(ids)
    if "%" in "".join(names):
        names.update([unquote(name) for name in names])
    return sorted({xxh3_64_intdigest(name.encode()) >> _KEY_BITS for name in names})
