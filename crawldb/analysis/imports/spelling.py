"""From an address as another tool writes it to the URL that `pages` has for it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from unicodedata import normalize
from urllib.parse import unquote_to_bytes

from crawldb.model import Crawl, levels
from crawldb.options import FOLDER_URL
from crawldb.store.read import lookups
from crawldb.store.sql import Sql
from crawldb.web import routes, urls

_HAS_HOST = re.compile(
    rf"(?![^/]*\.(?:html?|php|aspx?|pdf)(?:[:/]|$)){urls.BARE_HOST}(?:/|$)",
    re.IGNORECASE,
).match
_TRACKING = ("utm_*", "gad_*", "hsa_*", "*clid", "?braid", "srsltid", "mc_?id", "_ga", "_gl")
_MOST_ORIGINS = 10
_AT_ONCE = 5000


class Speller:
    def __init__(self, sql: Sql, crawl: Crawl) -> None:
        self._sql, self._crawl_id, self._settings = sql, crawl.id, crawl.settings
        self._untracked = replace(crawl.settings, drop_param=crawl.settings.drop_param + _TRACKING)
        roots = crawl.state.roots or crawl.settings.entrances
        self._origins = list(dict.fromkeys(map(urls.origin_of, roots)))
        self._own_name = {_name(origin): origin for origin in reversed(self._origins)}
        self._has_no_host = roots[0].startswith(FOLDER_URL)

    def may_be_the_sites(self, address: str) -> bool:
        url = self._resolve(address)
        return self._has_no_host or bool(url and _name(urls.origin_of(url)) in self._own_name)

    def spell(self, addresses: Sequence[str]) -> list[tuple[str, bool]]:
        """Gives each URL, and whether it is a page. If not, it is spelled as a link would be."""
        distinct = list(dict.fromkeys(addresses))
        if self._has_no_host:  # so the file's commonest host stands for it
            full = (self._resolve(one) for one in distinct if not one.startswith("/"))
            for name, _ in Counter(_name(urls.origin_of(u)) for u in full if u).most_common(1):
                self._own_name[name] = self._origins[0]
        spelled: dict[str, tuple[str, bool]] = {}
        for at in range(0, len(distinct), _AT_ONCE):
            spelled |= self._look_up(distinct[at : at + _AT_ONCE])
        return [spelled[address] for address in addresses]

    def _look_up(self, addresses: list[str]) -> dict[str, tuple[str, bool]]:
        """Tries one spelling of each address at a time, since the first is nearly always right."""
        untried = {address: self._spellings(address) for address in addresses}
        spelled: dict[str, tuple[str, bool]] = {}
        while tried := {a: url for a, rest in untried.items() if (url := next(rest, None))}:
            pages = self._pages(list(tried.values()))
            for address, url in tried.items():
                if url in pages:
                    spelled[address] = pages[url], True
                    del untried[address]
                else:
                    spelled.setdefault(address, (url, False))
        return spelled

    def _pages(self, wanted: list[str]) -> dict[str, str]:
        """An alias, such as dir/ for dir/index.html, gives its page's URL."""
        found = lookups.by_url(self._sql, [self._crawl_id], wanted)
        pages = [row for row in found if levels.is_page(row.level)]
        own = lookups.urls(self._sql, [row.node_id if row.alias_id else row.id for row in pages])
        return dict(zip((row.url for row in pages), own, strict=True))

    def _resolve(self, address: str) -> str | None:
        if _HAS_HOST(address):
            address = f"{self._origins[0].partition(':')[0]}://{address}"
        url = urls.resolve(self._origins[0], address)
        return url if url and urls.is_requestable(url) else None

    def _spellings(self, address: str) -> Iterator[str]:
        """Yields the URLs that an address may stand for, the likeliest first."""
        if not (url := self._resolve(address)):
            yield address
            return
        origin = urls.origin_of(url := urls.split_credentials(url)[0])
        path, _, fragment = urls.target_of(url).partition("#")
        own = origin if origin in self._origins else self._own_name.get(_name(origin), origin)
        bases = [own]
        if address.startswith("/"):
            bases += self._origins[1:_MOST_ORIGINS]
        if self._settings.folder_url and own == self._origins[0]:
            bases.append(self._settings.folder_url[:-1])
        for base in dict.fromkeys(bases):
            route = routes.join(base + path, fragment)[0]
            for name in (route, base + path):
                yield urls.stored_form(name, self._settings)
            yield from self._other_names(urls.stored_form(base + path, self._untracked))
        if (composed := normalize("NFC", address)) != address:  # macOS keeps accents apart
            yield from self._spellings(composed)

    def _other_names(self, url: str) -> Iterator[str]:
        """Analytics tools drop or add a last slash, and respell escapes."""
        yield url
        path, mark, query = url.partition("?")
        bare = path.removesuffix("/index.html").removesuffix("/")
        names = [bare + "/", bare, bare + "/index.html"]
        if self._settings.is_in_folder(url):
            names.insert(0, bare + ".html")
        origin = urls.origin_of(url)
        segments = (urls.quote_name(unquote_to_bytes(s)) for s in urls.target_of(path).split("/"))
        escaped = origin + "/".join(segments)
        as_in_wordpress = re.sub("%[0-9A-F]{2}", lambda escape: escape[0].lower(), escaped)
        names += [escaped, as_in_wordpress]
        yield from (name + mark + query for name in dict.fromkeys(names) if name != path)


def _name(origin: str) -> str:
    """A site has one name with or without www., over http or https."""
    return origin.split("/")[2].removeprefix("www.")
