"""How an option is declared: its help, its bounds, and what a change to it affects."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Flag, auto
from functools import cache
from os import PathLike
from typing import Any, Literal, NamedTuple, get_args, get_origin, get_type_hints

from crawldb.errors import UsageError
from crawldb.messages import Message, option

Location = str | PathLike[str]


class Effect(Flag):
    """What it means when a setting changes."""

    FIXED = auto()  # what is stored depends on it, so it holds for a whole crawl
    ADMISSION = auto()  # a resume must judge the unanswered URLs again
    CONTENT = auto()  # a recrawl cannot reuse the stored pages
    REACH = auto()  # what one of two crawls lacks need not be gone from the site


FIXED, ADMISSION, CONTENT, REACH = Effect


class Bounds(NamedTuple):
    wanted: str
    holds: Callable[[Any], bool]

    def check(self, name: str, value: Any) -> None:
        """None stands for an option that was not given."""
        if value is not None and not self.holds(value):
            raise UsageError(Message("{} must be {}, not {}.", option(name), self.wanted, value))


NOT_NEGATIVE = Bounds("0 or more", lambda value: 0 <= value < math.inf)
ONE_OR_MORE = Bounds("1 or more", lambda value: value >= 1)
POSITIVE = Bounds("above 0", lambda value: 0 < value < math.inf)


def between(low: int, high: int) -> Bounds:
    return Bounds(f"from {low} to {high}", lambda value: low <= value <= high)


@dataclass(frozen=True)
class Option:
    """Marks a field that users can set."""

    help: str
    metavar: str | None = None
    bounds: Bounds | None = None
    flag: str | None = None  # if it is not the field's name
    envvar: str | None = None
    given_as: type | None = None  # if it is not the field's type
    takes_path: bool = False


class Declaration(NamedTuple):
    name: str
    type: Any
    option: Option | None  # None for a field that is worked out from others
    effects: Effect

    @property
    def is_list(self) -> bool:
        repeats = get_origin(self.type) in (tuple, Sequence)
        return repeats and not (self.option and self.option.given_as)

    @property
    def given_type(self) -> Any:
        """In the API."""
        if self.option and self.option.takes_path:
            return Sequence[Location] if self.is_list else Location
        return self.type


@cache
def declarations(group: type) -> list[Declaration]:
    found = []
    for name, annotation in get_type_hints(group, include_extras=True).items():
        kind, *marks = get_args(annotation)
        declared = next((mark for mark in marks if isinstance(mark, Option)), None)
        effects = next((mark for mark in marks if isinstance(mark, Effect)), Effect(0))
        found.append(Declaration(name, kind, declared, effects))
    return found


def validate(group: type, values: Any) -> None:
    for name, kind, declared, _ in declarations(group):
        value, bounds = getattr(values, name), declared and declared.bounds
        if get_origin(kind) is Literal:
            bounds = Bounds(" or ".join(get_args(kind)), get_args(kind).__contains__)
        if bounds:
            bounds.check(name, value)
