"""Working out where a folder is published, from a sample of its pages.

The address that its canonical links and its sitemap name is taken, unless the links that work would
break under it. With none named, one is taken only if the sample's links need it, and would lead to
the folder's files under it.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice

from crawldb.extract import parsers, sitemap
from crawldb.load import files
from crawldb.load.folder import FolderLoader
from crawldb.model import Mode
from crawldb.options import FOLDER_URL, Settings
from crawldb.web import addresses, media, urls

_MOST_PAGES, _MOST_FILES_LISTED, _MOST_BYTES, _MOST_LINKS = 30, 1500, 200_000, 300
_LONGEST_BASE_PATH = 4  # directories
_HAS_SCHEME = re.compile(r"[a-zA-Z][\w+.-]*:").match


@dataclass
class _Sample:
    """Distinct links, without queries and fragments."""

    declared: set[str] = field(default_factory=set)  # full URLs that pages give for themselves
    from_root: set[str] = field(default_factory=set)  # such as /docs/a.html
    absolute_clicks: set[str] = field(default_factory=set)
    other_clicks: set[str] = field(default_factory=set)  # resolved


def guess_base_url(settings: Settings) -> str | None:
    """`settings` has no base URL. If only a path is known, it is on the made-up host."""
    folder = _Folder(settings)
    sample = folder.sample()
    declared = folder.commonest_base(sample.declared, with_home=True)
    path = _base_path(folder, sample.from_root, declared)
    on_the_web = declared or folder.commonest_base(sample.absolute_clicks)
    if not on_the_web or addresses.is_loopback(urls.hostname(urls.origin_of(on_the_web))):
        return path and FOLDER_URL + path[1:]

    under = [url[len(on_the_web) :] for url in sample.absolute_clicks if url.startswith(on_the_web)]
    found = sum(map(folder.has, under))
    is_safe = 3 * (len(under) - found) <= found  # or much else lives at that address
    if path:
        fits = urls.target_of(on_the_web) == path and (
            declared or (found and (is_safe or len(under) < 3))
        )
        return on_the_web if fits else FOLDER_URL + path[1:]
    would_break = urls.target_of(on_the_web) != "/" and any(
        folder.has(link[1:]) for link in sample.from_root
    )
    is_needed = found >= max(len(sample.other_clicks), 2) and is_safe
    return on_the_web if (declared or is_needed) and not would_break else None


def _base_path(folder: "_Folder", links: set[str], declared: str | None) -> str | None:
    """The path that most links from the root begin with, if they lead nowhere without it."""
    lost = {link for link in sorted(links)[:_MOST_LINKS] if not folder.has(link[1:])}
    working = min(len(links), _MOST_LINKS) - len(lost)
    by_links = folder.commonest_base(FOLDER_URL + link[1:] for link in lost)
    for base, is_declared in ((declared, True), (by_links, False)):
        if base and (path := urls.target_of(base)) != "/":
            rests = [link[len(path) :] for link in lost if f"{link}/".startswith(path)]
            mended = sum(map(folder.has, rests if is_declared else filter(None, rests)))
            is_most = mended >= 2 and 2 * len(rests) > working + len(lost)
            if is_most or (is_declared and mended and mended >= working):
                return path
    return None


class _Folder:
    def __init__(self, settings: Settings) -> None:
        self._settings, self._loader = settings, FolderLoader(settings)
        self._path = str(settings.folder)

    def has(self, path: str) -> bool:
        """By its files alone, since a rule for every path would say that it has everything."""
        return self._loader.has_file(urls.stored_form(FOLDER_URL + path, self._settings))

    def commonest_base(self, named: Iterable[str], with_home: bool = False) -> str | None:
        """Of the starts of some URLs after which they name a file. The home page proves little."""
        votes: Counter[str] = Counter()
        for url in sorted(named)[:_MOST_LINKS]:
            cuts = [found.end() for found in re.finditer("/", url)][2 : 3 + _LONGEST_BASE_PATH]
            bases = (url[:cut] for cut in cuts if (url[cut:] or with_home) and self.has(url[cut:]))
            votes.update(islice(bases, 1))
        return min(votes, key=lambda base: (-votes[base], len(base), base), default=None)

    def sample(self) -> _Sample:
        listed = list(islice(files.html_paths(self._path), _MOST_FILES_LISTED))
        spread = listed[:: len(listed) // _MOST_PAGES + 1]
        sample = _Sample()
        for path in dict.fromkeys([*self._settings.index_pages, "404.html", *spread]):
            self._read_page(path, sample)
        sample.declared.update(self._in_sitemap("sitemap.xml"), self._in_sitemap("sitemap-0.xml"))
        return sample

    def _read_page(self, path: str, sample: _Sample) -> None:
        url = FOLDER_URL + path
        body = self._loader.serve(url, Mode.PAGE).body[:_MOST_BYTES]
        tree = parsers.parse_page(body, media.HTML, None, "turbohtml").tree
        for element, attribute, written in tree.links():
            href = written.strip().partition("#")[0].partition("?")[0]
            target = urls.resolve(url, href) if attribute in ("href", "src") and href else None
            if not target or not target.startswith(urls.WEB):
                continue
            is_absolute = href.startswith("//") or _HAS_SCHEME(href)
            if element.tag == "link" and "canonical" in (element.attr("rel") or "").lower():
                sample.declared.update([target] if is_absolute else [])
                continue
            if href.startswith("/") and not is_absolute:
                sample.from_root.add(urls.target_of(target))
            if element.tag == "a":
                (sample.absolute_clicks if is_absolute else sample.other_clicks).add(target)

    def _in_sitemap(self, name: str) -> Iterator[str]:
        response = files.read(self._path, name, Mode.SITEMAP)
        try:
            listed = sitemap.parse(response.body[:_MOST_BYTES]).pages if response else []
        except media.UnreadableError:
            listed = []
        found = (urls.absolute(urls.without_query(url)) for url in listed[:_MOST_PAGES])
        return (url for url in found if url and url.startswith(urls.WEB))
