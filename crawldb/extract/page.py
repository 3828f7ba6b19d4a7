"""A parsed page, as the functions in `facts` see it. Importing this loads no parser."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from crawldb import limits
from crawldb.model import RENDERED_HEADER, Response
from crawldb.options import ExtractOptions

if TYPE_CHECKING:
    from turbohtml import Element

INERT = "template:not([shadowrootmode])"  # a browser shows nothing of what is in one
SCRIPT = 'script:not([type*="json"])'  # one that runs
# The elements that script frameworks fill.
APP_ROOT = "#root,#app,#__next,#__nuxt,#___gatsby,#svelte,#q-app,app-root,[ng-app],[ui-view]"


class Links(NamedTuple):
    """A page's links in order, a column at a time, because that is most of a crawl's work."""

    elements: Sequence[Element]
    targets: list[str]
    fragments: list[str]
    kinds: list[str]
    regions: list[str]
    rels: list[str]
    texts: list[str]
    lines: list[int]
    hrefs: Sequence[str]  # as written

    def rows(self) -> Iterator[Sequence[str]]:
        """The fields of each `Link`."""
        columns = self.targets, self.fragments, self.kinds, self.regions, self.rels, self.texts
        return zip(*columns, strict=True)


class Page(NamedTuple):
    url: str
    response: Response
    options: ExtractOptions
    html: Element  # not the document, which would index every element for its first selector
    notable: Mapping[str, list[Element]]  # by tag, for the few in `links._NOTABLE`
    metas: list[tuple[str, Element]]  # each with its name, in lower case
    ids: list[str]  # what a fragment can name
    links: Links

    @property
    def is_rendered(self) -> bool:
        return RENDERED_HEADER in self.response.headers


def tidy(text: str) -> str:
    """Text on one line, of bounded length."""
    words = text.split(None, limits.TEXT_LENGTH)[: limits.TEXT_LENGTH]
    return " ".join(words)[: limits.TEXT_LENGTH].rstrip()
