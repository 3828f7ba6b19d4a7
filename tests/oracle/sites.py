"""Generated sites of many shapes, each of which knows the truth about itself."""

import hashlib
import random
from collections import deque
from dataclasses import dataclass, field

from crawldb.model import Response
from tests.crawler.simulation import HOME, as_response
from tests.support import prose

ERROR_PAGES = [
    "<title>Page not found</title><main>There is nothing at {path}.</main>",
    "<title>Kauppa</title><main>Valitettavasti hakemaasi sivua ei ole olemassa.</main>",
    "<title>Oups | Connexion</title><main>Cette adresse ne mène nulle part. Réf {token}</main>",
    "<title>Laden</title><main>Das gibt es hier leider nicht. <a href=/p{number}>Tipp</a></main>",
]


@dataclass
class Page:
    text: str
    links: list[str] = field(default_factory=list)
    title: str | None = "Town"
    images: list[str] = field(default_factory=list)
    following: str | None = None  # by <link rel=next>


@dataclass
class Redirect:
    to: str
    status: int


class Site:
    """`urls` has a `Page`, a `Redirect`, "image" or 401 for each path that is not missing."""

    def __init__(self, seed):
        self.rng = rng = random.Random(seed)
        self.urls = {"/": Page(prose(seed, 40), title="Town")}
        self.orphans, self.endless = [], None
        self.menu = ["/"] * (rng.random() < 0.7)
        self.has_etags, self.is_static = rng.random() < 0.5, rng.random() < 0.2
        for number in range(rng.randint(1, 3)):
            self.urls["/"].links.append(rng.choice(SECTIONS)(self, f"/s{number}/"))
        self._add_trouble()
        # Where missing URLs answer 200, and with what.
        self.soft = rng.choice([None, None, "/", "/s0/"])
        self.error_page = rng.choice([*ERROR_PAGES, "home"] if self.soft == "/" else ERROR_PAGES)
        self.sitemap = rng.choice(["/sitemap.xml", "/map.txt"])
        if rng.random() < 0.015:
            self.endless = rng.choice(ENDLESS)
            self.urls["/"].links.append("/more?n=1")

    def _add_trouble(self):
        rng = self.rng
        pages = [path for path, page in self.urls.items() if _is_ordinary(page)]
        for number in range(rng.randint(0, 4)):
            page, path = self.urls[source := rng.choice(pages)], f"x{number}"
            path = source.rpartition("/")[0] + "/" + path
            match rng.choice(
                ["dead", "dead", "image", "redirect", "401", "blocked", "orphan", "next"]
            ):
                case "dead":
                    page.links.append(path)
                case "image":
                    page.images.append(path + ".png")
                case "redirect":
                    page.links.append(path)
                    self.urls[path] = Redirect(path + "-new", rng.choice([301, 302]))
                    self.urls[path + "-new"] = Page(prose(path, 40), [path + "-gone"], path)
                case "401":
                    page.links.append(path)
                    self.urls[path] = 401
                case "blocked":
                    page.links.append("/private" + path)
                case "orphan":
                    self.orphans.append(path)
                    self.urls[path] = Page(prose(path, 40), [path + "-gone"], path)
                case "next" if not page.following:
                    page.following = path
                    self.urls[path] = Page(prose(path, 40), [path + "-gone"], path)

    def answer(self, path):
        if path == "/robots.txt":
            named = f"\nSitemap: {HOME}/map.txt" * (self.sitemap == "/map.txt")
            return _text(f"User-agent: *\nDisallow: /private{named}")
        if path == self.sitemap:
            return _text("\n".join(HOME + listed for listed in ["/", *self.orphans]))
        found = self.urls.get(path)
        if self.endless and path.startswith("/more?"):
            found = self.endless(path, self.rng)
        match found:
            case Page():
                return self._served(self.html(found))
            case Redirect(to, status):
                return Response(status, {"location": to})
            case "image":
                return Response(200, {"content-type": "image/png", "content-length": "9"})
            case None if self.soft and path.startswith(self.soft):
                if self.error_page == "home":
                    return self.answer("/")
                parts = {
                    "token": f"7{self.rng.getrandbits(40):x}",
                    "number": self.rng.randrange(10**6),
                }
                html = self.error_page.format(path=path, **parts) + self.nav()
                return as_response(html) if "{number}" in self.error_page else self._served(html)
        return Response(found or 404)

    def nav(self):
        return f"<nav>{_anchors(self.menu)}</nav>" if self.menu else ""

    def html(self, page):
        if page.title is None:
            return page.text
        head = f"<title>{page.title}</title>" + f"<link rel=next href={page.following}>" * bool(
            page.following
        )
        images = "".join(f"<img src={image}>" for image in page.images)
        return f"{head}{self.nav()}<main><p>{page.text}</p>{_anchors(page.links)}{images}</main>"

    def _served(self, html):
        response = as_response(html)
        tag = hashlib.md5(response.body).hexdigest()
        if self.is_static:
            date = "Mon, 01 Jan 2024 00:00:00 GMT"
            response.headers.update(
                {"etag": f'"{tag}-{len(response.body):x}"', "last-modified": date}
            )
        elif self.has_etags:
            response.headers["etag"] = f'"{tag}"'
        return response

    def truth(self):
        """Of a finite one: the outcome of each URL, and the broken links as pairs of paths."""
        outcomes, links, queue = {}, set(), deque(["/", *self.orphans])
        while queue:
            if (path := queue.popleft()) in outcomes:
                continue
            found = self.urls.get(path)
            kinds = {Page: "ok", Redirect: "redirect", str: "ok", int: "unverified"}
            outcomes[path] = "blocked" if "/private" in path else kinds.get(type(found), "broken")
            if isinstance(found, Redirect):
                queue.append(found.to)
            elif isinstance(found, Page) and found.title is not None:
                targets = [
                    *self.menu,
                    *found.links,
                    *found.images,
                    *filter(None, [found.following]),
                ]
                links.update((path, target) for target in targets)
                queue.extend(targets)
        return outcomes, {link for link in links if outcomes[link[1]] == "broken"}


def _is_ordinary(page):
    return isinstance(page, Page) and page.title is not None


def _anchors(paths):
    return " ".join(f'<a href="{path}">more</a>' for path in paths)


def _text(text):
    return Response(200, {"content-type": "text/plain"}, text.encode())


# Each adds a section to a site, and returns the path of its first page.


def _section(site, at, make, size=None):
    """`make` is given a page's number and the paths of all."""
    paths = [f"{at}p{number}" for number in range(size or site.rng.randint(2, 30))]
    site.urls |= {path: make(number, paths) for number, path in enumerate(paths)}
    return paths[0]


def tree(site, at):
    width = site.rng.randint(1, 8)

    def make(n, paths):
        return Page(prose(paths[n], 40), paths[width * n + 1 : width * n + width + 1], paths[n])

    return _section(site, at, make)


def web(site, at):
    def make(n, paths):
        return Page(prose(paths[n], 40), paths[n + 1 : n + 2] + site.rng.choices(paths, k=3))

    return _section(site, at, make)


def figures(site, at):
    """Its pages differ only in their numbers."""

    def make(n, paths):
        text = f"Open {site.rng.random():.3f} Close {site.rng.random():.3f}"
        return Page(text, paths[4 * n + 1 : 4 * n + 5], "Prices")

    return _section(site, at, make, size=site.rng.choices([None, 700], [100, 1])[0])


def slides(site, at):
    def make(n, paths):
        site.urls[image := f"/media{paths[n]}.png"] = "image"
        return Page("", paths[n + 1 : n + 2], images=[image])

    return _section(site, at, make)


def versions(site, at):
    """Several copies of one manual."""

    def make(n, paths):
        onward = paths[n + 1 : n + 5] if n % 4 == 0 else []
        return Page(prose(n % 4, 40), onward, f"Chapter {n % 4}")

    return _section(site, at, make)


def blanks(site, at):
    """Real pages that look like an outage. Four in all would be taken for one."""

    def make(n, paths):
        return Page("", title=None) if n else Page(prose(at, 40), paths[1:])

    return _section(site, at, make, size=4 if at == "/s0/" else 1)


SECTIONS = [tree, tree, web, figures, slides, versions, blanks]


def calendar(path, _):
    return Page("No events.", [f"/more?n={int(path.partition('=')[2]) + 1}"], "Events")


def facets(path, _):
    unused = [name for name in "abcdefg" if f"&{name}=" not in path]
    return Page("Sorted.", [f"{path}&{name}={value}" for name in unused for value in "xy"], "Shop")


def session_ids(_, rng):
    return Page("Your visit.", [f"/more?sid={rng.getrandbits(64):x}" for _ in range(3)], "Forum")


ENDLESS = [calendar, facets, session_ids]
