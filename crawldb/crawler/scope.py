"""Which URLs belong to the site, and which of all the URLs met are to be requested."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

from ada_url import check_url

from crawldb import limits
from crawldb.extract import actions
from crawldb.model import Admission, Outcome, Reason, Result, levels
from crawldb.options import FOLDER_URL
from crawldb.options.patterns import matcher
from crawldb.store.write.state import StateKeeper
from crawldb.web import routes, urls

# At the top of a folder, or of a language's. Elsewhere only 404.html is: a number may be a post's.
_ERROR_PAGE = re.compile(
    r"(?:[a-z]{2}(?:-\w+)?/)?(?:40[134]|410|50[0-4x]|_not-found)(?:(?:/index)?\.html?)?|.*/404\.html"
)


class Scope:
    """Its roots are the URL prefixes of the starts. A start's redirect can move one."""

    def __init__(self, state: StateKeeper, lacks_base_path: Callable[[str], bool]) -> None:
        """`lacks_base_path` is asked of URLs on a folder's host that are outside the folder."""
        self._state, self._lacks_base_path = state, lacks_base_path
        self._settings = settings = state.crawl.settings
        self._includes, self.excludes = matcher(settings.include), matcher(settings.exclude)
        self._starts = set(settings.starts)
        self._start_chain = set(settings.starts)
        self._seeds_are_queued = bool(settings.seeds)
        self.start_origins = set(map(urls.origin_of, settings.starts))  # and where they redirect
        self.start_pages: set[str] = set()  # where the starts and the seeds land
        given = map(self._root_of, settings.starts + settings.seeds)
        first = (settings.folder_url,) if settings.folder_url else tuple(dict.fromkeys(given))
        self._set_roots(state.current.roots or first)
        self._twins = state.current.twins
        former = state.current.moved_from or ()  # whose redirects may lead by way of a twin
        self._former_origins = {name for one in former for name in (one, *urls.twins_of(one))}

    def contains(self, url: str) -> bool:
        origin = urls.origin_of(url)
        if url.startswith(self._by_origin.get(origin, self._twins)):
            return True
        if self._settings.scope == "domain":
            labels = urls.hostname(origin).split(".")
            return any(".".join(labels[i:]) in self._domains for i in range(len(labels)))
        return self._settings.scope == "any"

    def root_for(self, url: str) -> str:
        origin = urls.origin_of(url)
        return next((r for r in self._by_origin.get(origin, ()) if url.startswith(r)), origin + "/")

    def is_start(self, url: str) -> bool:
        """Whether it was given as an argument, or is where such a URL redirects."""
        return url in self._start_chain

    def may_request(self, url: str) -> bool:
        """For a URL that no link leads to."""
        return self.admit(url, levels.ASSET).outcome == Outcome.QUEUED and self.contains(url)

    def is_served(self, url: str) -> bool:
        """Whether it is in scope, and no file of a folder."""
        return self.contains(url) and not self._settings.is_in_folder(url)

    def was_the_sites(self, url: str) -> bool:
        """In a crawl that follows a move: whether it is on a host that the site has had."""
        return bool(self._former_origins) and urls.origin_of(url) in self._former_origins

    def has_root_in(self, origin: str) -> bool:
        return origin in self._by_origin

    def is_site(self, origin: str) -> bool:
        """Whether this is a server of a start or a seed."""
        return origin in self._by_origin and not self._settings.folder

    def learn(self, url: str, result: Result) -> None:
        """Take note of a start's redirect."""
        if result.location and url in self._start_chain:
            self._start_chain.add(result.location)
        if result.location and not self._state.current.started:
            self._follow_start(url, result.location)

    def add_twin(self, twin: str, origin: str) -> None:
        """Another name of an origin that has roots."""
        self._twins += tuple(twin + urls.target_of(root) for root in self._by_origin[origin])
        self._state.change(twins=self._twins)

    def note_landings(self, landings: Mapping[str, str]) -> None:
        """Of the starts and seeds that work."""
        self.start_pages = set(landings.values())
        self.start_origins |= {urls.origin_of(landings[u]) for u in self._starts if u in landings}

    @contextmanager
    def before_seeds(self) -> Iterator[None]:
        """Within this, any redirect at distance 0 is known to be a start's."""
        self._seeds_are_queued = False
        yield
        self._seeds_are_queued = bool(self._settings.seeds)

    def admit(self, url: str, level: int) -> Admission:
        outside = levels.outside_scope(level)
        if (is_too_long := len(url) > limits.URL_LENGTH) or not check_url(url):
            if self.excludes(url):
                return Admission(outside, False, "", Outcome.SKIPPED, Reason.EXCLUDED)
            if is_too_long:
                internal = url.startswith(self._state.current.roots)
                return Admission(outside, internal, "", Outcome.UNVERIFIED, "URL too long")
            return Admission(outside, False, "", Outcome.BROKEN, "invalid URL")
        if not url.startswith(urls.WEB):
            return Admission(outside, False, "", Outcome.SKIPPED, "other scheme")
        internal = level == levels.START or self.contains(url)
        if level == levels.ORPHAN and self._settings.folder and self._is_error_page(url):
            level = levels.ERROR_PAGE
        level = level if internal else outside
        why_not = self._why_not(url, level, internal)
        if (
            why_not is Reason.EXTERNAL
            and self._is_beside_folder(url)
            and self._lacks_base_path(url)
        ):
            return Admission(level, True, "", Outcome.BROKEN, Reason.NO_BASE_PATH)
        if why_not is Reason.ACTION and internal:
            level = levels.as_action(level)
        outcome = Outcome.SKIPPED if why_not else Outcome.QUEUED
        return Admission(level, internal, urls.origin_of(url), outcome, why_not)

    def _why_not(self, url: str, level: int, internal: bool) -> str | None:
        settings = self._settings
        if levels.redirects(level) > limits.REDIRECTS:
            return "too many redirects"
        if levels.is_start(level) and url in self._starts:
            return None
        follows_a_start = levels.is_start(level) and not self._seeds_are_queued
        if settings.exclude and self.excludes(url) and not follows_a_start:
            return Reason.EXCLUDED
        if not internal and not self._is_checked(url):
            return Reason.EXTERNAL
        if level == levels.ACTION or self.acts(url):
            return Reason.ACTION
        if not internal or levels.is_start(level):
            return None
        if settings.include and levels.is_page(level) and not self._includes(url):
            return Reason.EXCLUDED
        if settings.max_depth is not None and (levels.distance(level) or 0) > settings.max_depth:
            return Reason.TOO_DEEP
        most = limits.CLICKS if levels.is_page(level) else limits.STYLE_SHEET_IMPORTS
        is_endless = levels.steps(level) > most and not settings.follow_traps
        return f"{Reason.TRAP}a chain of over {most:,} links" if is_endless else None

    def _is_checked(self, url: str) -> bool:
        """Of a URL outside the scope."""
        if self._settings.external:
            return not url.startswith(FOLDER_URL)
        return self.was_the_sites(url)

    def _is_error_page(self, url: str) -> bool:
        return bool(_ERROR_PAGE.fullmatch(url.removeprefix(str(self._settings.folder_url))))

    def _is_beside_folder(self, url: str) -> bool:
        return bool(self._settings.folder) and self.has_root_in(urls.origin_of(url))

    def acts(self, url: str) -> bool:
        """Whether it is left alone for what its address says, whatever links to it say."""
        settings = self._settings
        is_checked = not settings.follow_actions and not settings.is_in_folder(url)
        return is_checked and actions.url_acts(url, settings.logged_in)

    def _follow_start(self, url: str, location: str) -> None:
        """Move the scope if a start redirects within its own site."""
        if not urls.is_requestable(location):
            return
        old, new = urls.origin_of(url), urls.origin_of(location)
        root = next((root for root in self._by_origin.get(old, ()) if url.startswith(root)), None)
        if root is None or not urls.same_site(old, new):
            return
        moved = new + root[len(old) :]
        if not location.startswith(moved) or location[len(new) :] == url[len(old) :] + "/":
            if moved.startswith(self._root_of(location)) and not location.startswith(moved):
                return  # up and out of the folder, as to /login: that would widen the scope
            moved = self._root_of(location)
        if moved not in (roots := self._state.current.roots):
            is_shared = len(self._settings.starts + self._settings.seeds) > 1
            self._set_roots((*(r for r in roots if is_shared or r != root), moved))
            if old in self.start_origins:
                self.start_origins.add(new)

    def _root_of(self, url: str) -> str:
        if self._settings.scope == "folder":
            return urls.directory_of(routes.document_of(url))
        return urls.origin_of(url) + "/"

    def _set_roots(self, roots: tuple[str, ...]) -> None:
        self._state.change(roots=roots)
        self._by_origin: dict[str, tuple[str, ...]] = {}
        for root in roots:
            origin = urls.origin_of(root)
            self._by_origin[origin] = (*self._by_origin.get(origin, ()), root)
        self._domains = {urls.hostname(origin).removeprefix("www.") for origin in self._by_origin}
