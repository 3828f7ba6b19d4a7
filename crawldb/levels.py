"""One integer that says how a URL was reached: lower is nearer, and the lowest offer wins.

    level = band + clicks * CLICK + redirects since the last click

So a single rule, "keep the minimum and pass any drop on", yields exact click distances, turns an
asset into a page when it is clicked, and orders the queue. Stored crawls hold these numbers.
"""

CLICK = 32
ORPHAN = 1 << 28  # a page with no click path from a start
ASSET = 2 << 28  # checked but not a page: images, scripts, anything out of scope
ACTION = 5 << 27  # only links that act lead to it, so it is not requested
PROBE = 3 << 28  # live in the previous crawl and not reached in this one
UNSEEN = 4 << 28


def after_click(level: int) -> int:
    return level - redirects(level) + CLICK


def after_asset(level: int) -> int:
    # A style sheet that imports another counts up, so an endless chain of them is seen as a trap.
    return max(ASSET, after_click(level))


def after_redirect(level: int) -> int:
    return level + 1


def redirects(level: int) -> int:
    return level % CLICK


def steps(level: int) -> int:
    """Links followed within the level's band."""
    return level % ORPHAN // CLICK


def distance(level: int) -> int | None:
    return level // CLICK if level < ORPHAN else None
