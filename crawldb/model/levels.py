"""One integer that says how a URL was reached: lower is nearer, and the lowest offer wins.

    level = band + clicks * 32 + redirects since the last click

So a single rule, "keep the minimum and pass any drop on", yields exact click distances, turns an
asset into a page when it is clicked, and orders the queue. Stored crawls hold these numbers, and
only this module knows how they are packed. The functions that take `Any` work alike on an integer,
a NumPy array and an SQLAlchemy column.
"""

from typing import Any, NamedTuple

_CLICK = 32
_BAND = 1 << 28

# The bands, each as its lowest level.
START = 0
ORPHAN = _BAND  # a page with no click path from a start
ERROR_PAGE = ORPHAN + _BAND // 2  # such as a folder's 404.html, which needs no link
ASSET = 2 * _BAND  # checked but not a page: images, scripts, anything out of scope
ACTION = ASSET + _BAND // 2  # only links that act lead to it, so it is not requested
VANISHED = 3 * _BAND  # live in the previous crawl, and not reached in this one
UNSEEN = 4 * _BAND


class QueueRange(NamedTuple):
    """A part of the queue: the levels from `low` to `high`, and the URLs up to `last_url`."""

    low: int = START
    high: int = UNSEEN
    last_url: str | None = None


STARTS = QueueRange(high=_CLICK - 1)
EVERYTHING = QueueRange()
NON_PAGES = QueueRange(low=ASSET)


def is_start(level: Any) -> Any:
    """A start or a seed, or where one redirects."""
    return level < _CLICK


def has_distance(level: Any) -> Any:
    return level < ORPHAN


def is_error_page(level: Any) -> Any:
    """Of a page."""
    return level >= ERROR_PAGE


def is_page(level: Any) -> Any:
    return level < ASSET


def is_reached(level: Any) -> Any:
    """Whether this crawl came upon it, rather than asking after it for the previous crawl."""
    return level < VANISHED


def clicks(level: Any) -> Any:
    """The distance, of a level that has one."""
    return level // _CLICK


def distance(level: int) -> int | None:
    return clicks(level) if has_distance(level) else None


def redirects(level: int) -> int:
    return level % _CLICK


def steps(level: int) -> int:
    """Links followed within the level's band."""
    return level % (_BAND // 2) // _CLICK


def after_click(level: int) -> int:
    return level - redirects(level) + _CLICK


def after_asset(level: int) -> int:
    # A style sheet that imports another counts up, so an endless chain of them is seen as a trap.
    return max(ASSET, after_click(level))


def after_redirect(level: int) -> int:
    return level + 1


def outside_scope(level: int) -> int:
    """No URL outside the scope is a page. No login goes there, so no mark on a link matters."""
    if level == ACTION:
        return ASSET
    return ASSET + redirects(level) if is_page(level) else level


def as_action(level: int) -> int:
    return max(level, ACTION)
