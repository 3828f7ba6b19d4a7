"""Which URLs belong to the site, and which of all the URLs met are to be requested."""

from ada_url import check_url

from crawldb import levels, limits
from crawldb.crawler import traps
from crawldb.model import ACTION, Admission, Outcome
from crawldb.patterns import matcher
from crawldb.settings import Settings
from crawldb.store.crawls import Journal
from crawldb.web import actions, urls


class Scope:
    """The journal's roots are the URL prefixes of the starts. A start's redirect can move one."""

    def __init__(self, settings: Settings, journal: Journal) -> None:
        self._settings, roots = settings, journal.roots
        self.mirrors = traps.Mirrors(journal.mirrors)
        self._included, self.excludes = matcher(settings.include), matcher(settings.exclude)
        self._starts = set(settings.starts)
        self.awaits_starts = False
        self._roots = roots
        if not roots:
            given = settings.starts + settings.seeds
            roots += [settings.folder_url] if settings.folder_url else {*map(self._root_of, given)}
        self._index_roots()

    def contains(self, url: str) -> bool:
        origin = urls.origin_of(url)
        if url.startswith(self._by_origin.get(origin, ())):
            return True
        if self._settings.scope == "domain":
            labels = urls.hostname(origin).split(".")
            return any(".".join(labels[i:]) in self._domains for i in range(len(labels)))
        return self._settings.scope == "any"

    def has_root_in(self, origin: str) -> bool:
        return origin in self._by_origin

    def follow_start(self, url: str, location: str) -> bool:
        """Move the scope if a start redirects within its own site. Returns whether it did."""
        if not urls.is_requestable(location):
            return False
        old, new = urls.origin_of(url), urls.origin_of(location)
        root = next((root for root in self._by_origin.get(old, ()) if url.startswith(root)), None)
        if root is None or not same_site(old, new):
            return False
        moved = new + root[len(old) :]
        if not location.startswith(moved) or location[len(new) :] == url[len(old) :] + "/":
            if moved.startswith(self._root_of(location)) and not location.startswith(moved):
                return False  # up and out of the folder, as to /login: that would widen the scope
            moved = self._root_of(location)
        if moved in self._roots:
            return False
        if len(self._settings.starts + self._settings.seeds) == 1:  # or another start may need it
            self._roots.remove(root)
        self._roots.append(moved)
        self._index_roots()
        return True

    def admit(self, url: str, level: int) -> Admission:
        outside = level if level >= levels.ASSET else levels.ASSET + levels.redirects(level)
        if len(url) > limits.URL_LENGTH:
            return Admission(outside, False, "", Outcome.UNVERIFIED, "URL too long")
        if not check_url(url):
            outcome, reason = Outcome.BROKEN, "invalid URL"
            if self.excludes(url):
                outcome, reason = Outcome.SKIPPED, "excluded"
            return Admission(outside, False, "", outcome, reason)
        if not url.startswith(urls.WEB):
            return Admission(outside, False, "", Outcome.SKIPPED, "other scheme")
        internal = level == 0 or self.contains(url)
        if not internal:  # no login goes there, so what marks a link as acting does not count
            level = levels.ASSET if level == levels.ACTION else outside
        why_not = self._why_not(url, level, internal)
        if why_not == ACTION and internal:
            level = max(level, levels.ACTION)
        outcome = Outcome.SKIPPED if why_not else Outcome.QUEUED
        return Admission(level, internal, urls.origin_of(url), outcome, why_not)

    def _why_not(self, url: str, level: int, internal: bool) -> str | None:
        settings = self._settings
        if levels.redirects(level) > limits.REDIRECTS:
            return "too many redirects"
        if level < levels.CLICK and url in self._starts:
            return None
        if settings.exclude and self.excludes(url) and not self._may_follow_a_start(level):
            return "excluded"
        if not internal and not settings.external and level >= levels.CLICK:
            return "external"
        if level == levels.ACTION or self._acts(url):
            return ACTION
        if not internal or level < levels.CLICK:
            return None
        if settings.include and level < levels.ASSET and not self._included(url):
            return "excluded"
        if settings.max_depth is not None and (levels.distance(level) or 0) > settings.max_depth:
            return "too deep"
        if settings.follow_traps:
            return None
        trap = traps.pattern(url, levels.steps(level)) or self.mirrors.pattern(url)
        return trap and f"trap: {trap}"

    def _may_follow_a_start(self, level: int) -> bool:
        """A start's redirects are exempt, as it is. They are all known before seeds are asked."""
        only_starts = not self._settings.seeds or self.awaits_starts
        return 0 < level < levels.CLICK and only_starts

    def _acts(self, url: str) -> bool:
        settings = self._settings
        is_file = settings.folder_url and url.startswith(settings.folder_url)
        checked = not settings.follow_actions and not is_file
        return checked and actions.url_acts(url, settings.logged_in)

    def _root_of(self, url: str) -> str:
        if self._settings.scope == "folder":
            return urls.directory_of(url)
        return urls.origin_of(url) + "/"

    def _index_roots(self) -> None:
        self._by_origin: dict[str, tuple[str, ...]] = {}
        for root in self._roots:
            origin = urls.origin_of(root)
            self._by_origin[origin] = (*self._by_origin.get(origin, ()), root)
        self._domains = {urls.hostname(origin).removeprefix("www.") for origin in self._by_origin}


def same_site(one: str, other: str) -> bool:
    """Whether two origins differ at most in their scheme, with its port, and in www."""
    if one.startswith("https") != other.startswith("https"):
        one, other = urls.hostname(one), urls.hostname(other)
    else:
        one, other = one.split("/")[2], other.split("/")[2]
    return one.removeprefix("www.") == other.removeprefix("www.")
