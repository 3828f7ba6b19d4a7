"""The site that the stored crawls are of. It is reached through a proxy, so it needs no port."""

from tests.server import page, redirect, typed
from tests.support import as_routes, random_links

START = "http://town.test/"


def routes(edited=False):
    found = as_routes(random_links(7, 40, most_links=6))
    footer = '<footer><a href="/">Home</a> <a href="/terms#law">Terms</a></footer>'
    found = {path: to + footer if isinstance(to, str) else to for path, to in found.items()}
    found["/"] += page("/caf%C3%A9", "/old", "/private", "http://other.test/", "mailto:a@town.test")
    found["/"] += '<link rel="stylesheet" href="/s.css"><img src="/gone.png" alt="Logo">'
    found |= {
        "/caf%C3%A9": page("/terms#none", title="Café", extra="<meta name=robots content=noindex>"),
        "/old": redirect("/terms"),
        "/terms": page("/", title="Terms", extra="<h2 id=law>Law</h2>"),
        "/lone": page("/", title="Lone"),
        "/s.css": typed("p { background: url(lost.png) }", "text/css"),
        "/robots.txt": typed("User-agent: *\nDisallow: /private", "text/plain"),
        "/sitemap.xml": typed(f"{START}lone\n{START}terms", "text/plain"),
    }
    if edited:
        found |= {"/old": 404, "/terms": page("/", "/new", title="New terms"), "/new": page("/")}
    return {START + path[1:]: route for path, route in found.items()}
