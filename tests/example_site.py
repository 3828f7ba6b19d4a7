"""The live site that the guides crawl. To follow them, run: python -m tests.example_site

It is a plant nursery with one of each fault. Nothing links to /calendar, /shop or /app/, so only
the tasks that start there meet them. It links to no other site.
"""

import base64
import threading
from contextlib import contextmanager, suppress
from urllib.parse import parse_qsl, urlencode, urlsplit

from tests.server import Reply, Server, redirect, typed

PORT = 8000
ADDRESS = f"http://127.0.0.1:{PORT}/"  # as the guides spell it
LOGIN = "Basic " + base64.b64encode(b"ann:secret").decode()

# Each path has a title and a text.
PAGES = {
    "/": (
        "Fernhill Nursery",
        'We grow hardy plants for shady gardens. Read <a href="/about">our story</a>, plan '
        '<a href="/visit">a visit</a>, or go to the <a href="/members/">growers\' club</a>.',
    ),
    "/about": (
        "Our story",
        "The nursery began in a walled orchard, with one cold frame and a borrowed barrow. "
        'We are <a href="/drafts/jobs">taking on staff</a>.',
    ),
    "/visit": (
        "Visit us",
        "We open from Tuesday to Sunday, and dogs are welcome. Before you come, see the "
        '<a href="/prices.pdf">price list</a>.',
    ),
    "/plants/": (
        "Plants",
        'This season we offer <a href="/plants/ferns">ferns</a>, <a href="/plants/hostas">hostas'
        '</a>, <a href="/plants/ivy">ivy</a> and <a href="/plants/orchids">orchids</a>.',
    ),
    "/plants/ferns": ("Ferns", "Ferns like damp soil and shelter. Cut back old fronds in March."),
    "/plants/hostas": ("Hostas", "Hostas have broad leaves, which slugs love. Grow them in pots."),
    "/plants/ivy": ("Ivy", "Ivy covers a north wall in three summers, and its berries feed birds."),
    "/blog/": (
        "Blog",
        'Our latest notes are on <a href="/blog/compost">making compost</a> and on '
        '<a href="/blog/frost">the first frost</a>.',
    ),
    "/blog/compost": (
        "Making compost",
        'Mix green waste with brown, and turn it monthly. <a href="/ferns">Ferns</a> thrive on it.',
    ),
    "/blog/frost": ("The first frost", "Wrap tender crowns in straw before the nights turn cold."),
    "/drafts/jobs": ("Jobs", "We need a propagator who can start in the spring. Apply by letter."),
    "/spring-sale": ("Spring sale", "Every perennial is half price until the end of the month."),
}
MEMBERS_PAGES = {
    "/members/": (
        "Growers' club",
        'Welcome back, Ann. Join this year\'s <a href="/members/seed-swap">seed swap</a>, or '
        '<a href="/members/logout">log out</a>.',
    ),
    "/members/seed-swap": ("Seed swap", "Bring labelled packets to the potting shed on Saturday."),
    "/members/logout": ("Goodbye", "Your session has ended. Thank you for looking in today."),
}
FACETS = {
    "colour": "red white blue pink gold",
    "size": "s m l xl",
    "sort": "name price age",
    "light": "sun shade",
}

APP = """<!doctype html><title>Garden planner</title><div id="root"></div>
<script>
const views = {
  "": '<h1>Garden planner</h1>Plan your <a href="#/beds">beds</a> or <a href="#/pond">pond</a>.',
  "#/beds": "<h1>Beds</h1>Put tall plants at the back, and leave room to kneel.",
};
onhashchange = () => (root.innerHTML = views[location.hash] ?? "<h1>Page not found</h1>");
onhashchange();
</script>"""


def html(title, text):
    return (
        f"<!doctype html>\n<title>{title}</title>\n"
        '<nav><a href="/">Home</a> <a href="/plants/">Plants</a> <a href="/blog/">Blog</a></nav>\n'
        f"<main><h1>{title}</h1>\n<p>{text}</p></main>\n"
    )


def robots(request):
    sitemap = f"http://{request.headers['Host']}/sitemap.xml"
    return typed(f"User-agent: *\nDisallow: /drafts/\nSitemap: {sitemap}\n", "text/plain")


def sitemap(request):
    paths = ["/", "/plants/", "/blog/", "/spring-sale"]
    urls = "".join(f"<url><loc>http://{request.headers['Host']}{p}</loc></url>" for p in paths)
    space = "http://www.sitemaps.org/schemas/sitemap/0.9"
    return typed(f'<urlset xmlns="{space}">{urls}</urlset>', "application/xml")


def calendar(query):
    """Every week links to the next, without end."""
    week = int(query.get("week", 0))
    links = " ".join(f'<a href="/calendar?week={week + n}">later</a>' for n in (1, 2, 4, 13, 52))
    return html("Calendar", f"No workshops are planned for this week, so please look {links}.")


def shop(query):
    """The same goods under every combination of filters, in every order."""
    links = " ".join(
        f'<a href="/shop?{urlencode(query | {name: value})}">{value}</a>'
        for name, values in FACETS.items()
        for value in values.split()
    )
    return html("Shop", f"We sell clay pots, trowels, twine and gloves. Filter by: {links}")


def any_other_path(request):
    _, _, path, query, _ = urlsplit(request.path)
    if path.startswith("/members/"):
        if request.headers["Authorization"] != LOGIN:
            return Reply(status=401, headers={"WWW-Authenticate": 'Basic realm="members"'})
        if path in MEMBERS_PAGES:
            return html(*MEMBERS_PAGES[path])
    if path.startswith("/plants/"):  # a soft 404
        return html("Sorry", "We could not find that plant. It may be out of stock this season.")
    if generated := {"/calendar": calendar, "/shop": shop}.get(path):
        return generated(dict(parse_qsl(query)))
    return Reply(html("Not found", "There is no such page."), 404)


def routes():
    return {path: html(*page) for path, page in PAGES.items()} | {
        "/robots.txt": robots,
        "/sitemap.xml": sitemap,
        "/ferns": redirect("/plants/ferns"),
        "/app/": APP,
        "*": any_other_path,
    }


@contextmanager
def serving(port=0):
    server = Server(routes(), port=port)
    try:
        yield server.url
    finally:
        server.stop()


if __name__ == "__main__":
    with serving(PORT) as url, suppress(KeyboardInterrupt):
        print(f"Serving {url} until you press Ctrl-C.", flush=True)
        threading.Event().wait()
