"""The answers to queries."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Self


class Rows:
    """A table that is read once, as it streams. Iterating gives a dict per row."""

    def __init__(self, columns: Sequence[str], tuples: Iterable[Sequence[Any]]) -> None:
        self.columns = tuple(_distinct(columns))
        self.tuples = iter(tuples)

    def __iter__(self) -> Iterator[dict[str, Any]]:
        return self

    def __next__(self) -> dict[str, Any]:
        return dict(zip(self.columns, next(self.tuples), strict=True))

    @classmethod
    def of(cls, record: Mapping[str, Any]) -> Self:
        return cls(list(record), [list(record.values())])


def _distinct(names: Iterable[str]) -> Iterator[str]:
    """A query may give two columns one name, and a dict would lose one of them."""
    seen: Counter[str] = Counter()
    for name in names:
        seen[name] += 1
        yield name if seen[name] == 1 else f"{name}:{seen[name]}"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
