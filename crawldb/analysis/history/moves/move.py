"""What became of one former page."""

from enum import StrEnum
from typing import NamedTuple

from crawldb.analysis.history.moves.departures import Address, FormerPage
from crawldb.model import Outcome
from crawldb.store.sql import Row

Chain = list[Row]  # the answer of a URL, and of each that it redirects to

_PERMANENT = (301, 308)


class MoveVerdict(StrEnum):
    """From best to worst."""

    REDIRECTED = "redirected"
    TEMPORARY = "temporary"
    MISDIRECTED = "misdirected"
    MISSING = "missing"


class Move(NamedTuple):
    page: FormerPage
    address: Address  # that was judged
    chain: Chain
    verdict: MoveVerdict
    final_url: str | None
    suggestion: str | None


def is_temporary(answer: Row) -> bool:
    """A stub's meta refresh is all that a static host has, and search engines take it as final."""
    return bool(answer.outcome == Outcome.REDIRECT and answer.status not in _PERMANENT)
