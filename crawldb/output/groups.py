"""Rows that come in runs, folded into a count and the first few. Memory stays bounded."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby, islice
from operator import itemgetter
from typing import Any, NamedTuple

from crawldb.model import Rows, count, missing_fragment


class Group(NamedTuple):
    name: str
    size: int
    examples: list[dict[str, Any]]


@dataclass
class Fix:
    """The broken links that have one cause."""

    target: str
    places: list[dict[str, Any]] = field(default_factory=list)
    links_on: Counter[str] = field(default_factory=Counter)  # each page that `places` has
    links: int = 0
    pages: int = 0
    in_template: int = 0

    @property
    def fault(self) -> str:
        link = self.places[0]
        failed = link["status"] and link["status"] >= 400
        return f"{link['status']} {link['reason']}" if failed else str(link["reason"])

    @property
    def extent(self) -> str:
        extent = f"{count(self.links, 'link')} on {count(self.pages, 'page')}"
        if self.in_template == self.links:
            return f"{extent}; one fix, in a template"
        return f"{extent}; {self.in_template:,} in a template" if self.in_template else extent


def groups(rows: Rows, key: str, most: int) -> Iterator[Group]:
    for name, run in groupby(rows, itemgetter(key)):
        rest = iter(run)
        examples = list(islice(rest, most))
        yield Group(name, len(examples) + sum(1 for _ in rest), examples)


def fixes(broken: Rows, most: int, most_on_a_page: int) -> Iterator[Fix]:
    for target, run in groupby(broken, lambda link: link["target"] + missing_fragment(link)):
        fix, source = Fix(target), None
        for link in run:
            has_room, listed = len(fix.places) < most, fix.links_on[link["source"]]
            if has_room and listed < most_on_a_page:
                fix.places.append(link)
            if has_room or listed:
                fix.links_on[link["source"]] += 1
            fix.links += 1
            fix.in_template += bool(link["template"])
            fix.pages += link["source"] != source
            source = link["source"]
        yield fix
