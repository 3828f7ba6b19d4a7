"""What became of a URL, and why."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Any, NamedTuple


class Outcome(StrEnum):
    QUEUED = "queued"
    OK = "ok"
    REDIRECT = "redirect"
    BROKEN = "broken"
    UNVERIFIED = "unverified"
    BLOCKED = "blocked"
    SKIPPED = "skipped"


class Reason(StrEnum):
    """The reasons that code tells apart. Their values are stored and documented, so never change.

    Any other reason is free text for people, such as a status phrase.
    """

    EXTERNAL = "external"
    EXCLUDED = "excluded"
    ACTION = "action"
    TOO_DEEP = "too deep"
    PRIVATE = "private address"
    TRAP = "trap: "  # followed by why
    WAITING = "trap: only pages that say nothing new link to it"
    ROBOTS = "robots.txt"
    NO_ROBOTS = "robots.txt cannot be read"
    OUTSIDE_FOLDER = "symbolic link leads out of the folder"
    HOST_DOWN = "not asked: its host went down, or turned us away"
    NEVER_FETCHED = "never fetched"  # only while an offline crawl runs; then it is queued again
    NO_BASE_PATH = "lacks the base path"
    UNTRUSTED = "TLS certificate not trusted"
    NO_ISSUER = "TLS certificate's issuer unknown, or its chain incomplete"
    CHALLENGE = "bot challenge"
    SOFT_404 = "soft 404"
    NO_CONTENT = "content not found"
    BY_SCRIPT = "by script"  # of a redirect
    UNRENDERED = "not rendered: "  # followed by why
    NO_BROWSER = "not rendered: there is no browser"
    UNPROBED = "may be a soft 404: its host would not answer for a made-up URL"
    ANSWERS_EVERYTHING = "may be a notice: it leads nowhere, and a made-up URL gets it too"
    MAY_BE_A_NOTICE = "may be a notice: the site gave this page for other URLs too"
    MISSING_FRAGMENT = "missing fragment"


class Admission(NamedTuple):
    """What the scope makes of a URL. `origin` is empty for one that can never be requested."""

    level: int
    internal: bool
    origin: str
    outcome: Outcome
    reason: str | None = None


def missing_fragment(link: Mapping[str, Any]) -> str:
    """Of a broken link: "#fragment" if that is what is missing, and otherwise nothing."""
    return f"#{link['fragment']}" if link["reason"] == Reason.MISSING_FRAGMENT else ""
