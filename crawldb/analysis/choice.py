"""Which graph to ask about."""

from collections.abc import Sequence
from typing import TypedDict

WITHOUT = ("template", "nofollow")


class Choice(TypedDict, total=False):
    """Keyword arguments that leave links out of the graph, or try a change. Nothing is stored."""

    without: Sequence[str]
    where: str | None
    add_link: Sequence[tuple[str, str]]
    drop_link: Sequence[tuple[str, str]]
    drop_page: Sequence[str]
