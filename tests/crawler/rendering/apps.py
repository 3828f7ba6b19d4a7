"""Small apps, in plain JavaScript."""

import json

import pytest

from crawldb.load.browser import program
from tests.server import typed


def _why_no_browser():
    try:
        program.find(None)
    except program.NoBrowserError as error:
        return str(error)
    return ""


needs_a_browser = pytest.mark.skipif(bool(_why_no_browser()), reason=_why_no_browser())

HELPERS = """const show = (html) => (app.innerHTML = html);
const links = (...hrefs) => hrefs.map((href) => `<a href="${href}">more</a>`).join(" ");"""


def shell(code, head=""):
    """Its code may `show` some HTML, such as `links`."""
    return (
        f"<!doctype html><title>App</title>{head}<div id=app></div><script>{HELPERS}{code}</script>"
    )


def showing(*hrefs):
    return shell(f"show(links(...{json.dumps(hrefs)}))")


def script(code):
    return typed(code, "text/javascript")


def data(value):
    return typed(json.dumps(value), "application/json")


def shop(mark=""):
    """One shell for every route. With a mark such as "#", the routes stand in the fragment."""
    return shell(f"""
        const mark = "{mark}";
        const route = (mark ? location.hash.slice(mark.length) : location.pathname) || "/";
        const to = (...routes) => links(...routes.map((one) => mark + one));
        const view = (html) => show(`<nav>${{to("/", "/about")}}</nav><main>${{html}}</main>`);
        const offers = ["/item/1", "/item/9", "/nope", "/old", "/about#team", "/about#gone"];
        if (route == "/") view(to(...offers));
        else if (route == "/about") view('<h2 id=team>Our team</h2><a href="#team">top</a>');
        else if (route == "/old") history.replaceState(null, "", mark + "/about"), view("Moved");
        else if (route.startsWith("/item/")) {{
            view("Loading");
            fetch(`/api/${{route.slice(6)}}.json`).then((answer) => answer.json()).then((item) => {{
                document.title = item.name;
                view(`<h1>${{item.name}}</h1>${{to("/item/1")}}`);
            }});
        }} else view(mark ? `No match for ${{route}}` : "<h1>Try the menu</h1>");""")
