"""Broken links as the gate counts them: each by itself, or all that one template makes as one.

Pages and targets are named by their paths from the site's base, so a new base URL changes no name.
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from urllib.parse import quote

from crawldb.analysis.broken.hrefs import BrokenLink
from crawldb.model import Crawl, missing_fragment
from crawldb.web import urls

_LANDMARKS = ("head", "header", "nav", "aside", "footer")
_FEWEST_PAGES = 3
_INDEX = re.compile(r"(?<=/)index\.html?$")


class PathNames:
    def __init__(self, crawl: Crawl) -> None:
        self._base, self._origin = crawl.base_url, urls.origin_of(crawl.base_url)

    def of(self, url: str) -> str:
        """`~/a` is /a on the site's host, outside its base."""
        if url.startswith(self._base):
            return _INDEX.sub("", url[len(self._base) - 1 :])
        if url.startswith(f"{self._origin}/"):
            return "~" + url[len(self._origin) :]
        return re.sub(r"\s", lambda space: quote(space[0]), url)

    def urls(self, name: str) -> list[str]:
        """Those that may have this name."""
        url = {"/": self._base + name[1:], "~": self._origin + name[1:]}.get(name[0], name)
        return [url, *(url + index for index in ("index.html", "index.htm") if url.endswith("/"))]


@dataclass(eq=False)
class Place:
    """`page` is a name, or a template's region such as <footer>. `target` may be just #fragment."""

    page: str
    target: str
    links: list[BrokenLink]

    @property
    def is_template(self) -> bool:
        return self.page.startswith("<")

    @property
    def is_in_a_landmark(self) -> bool:
        return self.links[0]["region"] in _LANDMARKS

    @property
    def region(self) -> str:
        return f"<{self.links[0]['region']}>"

    @property
    def text(self) -> str:
        return str(self.links[0]["text"])

    @property
    def sources(self) -> set[str]:
        return {link["source"] for link in self.links}


def last_segment(target: str) -> str:
    """What a relative link keeps, whichever directory it stands in."""
    return target.rstrip("/").rpartition("/")[2]


def places(links: Iterable[BrokenLink], names: PathNames, pages: int) -> list[Place]:
    """In the order of the links. `pages` is how many the site has."""
    named = [(link, _target(link, names)) for link in links]
    holders = defaultdict(set)
    for link, target in named:
        holders[link["region"], link["text"], last_segment(target)].add(link["source"])

    found: list[Place] = []
    templates: dict[tuple[str, str], Place] = {}
    for link, target in named:
        count = len(holders[link["region"], link["text"], last_segment(target)])
        is_widespread = count >= _FEWEST_PAGES and 2 * count > pages
        if not (link["template"] or is_widespread or (count > 1 and link["region"] in _LANDMARKS)):
            found.append(Place(names.of(link["source"]), target, [link]))
        elif (key := (f"<{link['region']}>", target)) in templates:
            templates[key].links.append(link)
        else:
            found.append(templates.setdefault(key, Place(*key, [link])))
    return found


def _target(link: BrokenLink, names: PathNames) -> str:
    fragment = missing_fragment(link)
    return fragment if link["target"] == link["source"] else names.of(link["target"]) + fragment
