"""A URL is broken if it gets what a made-up URL gets, and never on a guess."""

import secrets

import pytest

from tests.server import page, redirect, typed
from tests.support import audited, broken_targets, by_path, prose


def text_page(name, *hrefs, extra=""):
    return page(*hrefs, title=name, extra=f"<p>{prose(name, 40)}</p>{extra}")


def soft(*paths):
    return {(path, "soft 404") for path in paths}


HOME = text_page("Home", "/about", "/gone", "/docs/gone.html", extra='<img src="/gone.png">')
PAGES = {"/": HOME, "/about": text_page("About", "/")}


def echo(request):
    said = f"<p>We have nothing at {request.path}.</p><p>Request {secrets.token_hex(8)}1</p>"
    return page("/", title="Sorry", extra=said)


@pytest.mark.parametrize("fallback", [echo, HOME, text_page("Oops", "/about")])
def test_what_gets_a_made_up_urls_answer_is_broken(serve, crawl, db, fallback):
    site = serve(PAGES | {"*": fallback})
    found = crawl(site.url, db=db)
    assert broken_targets(found) == soft("/gone", "/docs/gone.html", "/gone.png")
    assert len([request for request in site.log if "crawldb-probe" in request.path]) <= 12
    assert not [path for path in by_path(found) if "crawldb-probe" in path]


def test_a_recrawl_finds_the_same(serve, crawl, recrawl, db):
    site = serve(PAGES | {"*": text_page("Oops")}, etags=True)
    first = broken_targets(crawl(site.url, db=db))
    assert broken_targets(recrawl()) == broken_targets(recrawl(offline=True)) == first


def test_a_redirect_to_an_error_page_is_broken(serve, crawl):
    routes = {"/404.html": text_page("Page not found"), "*": redirect("/404.html", 302)}
    found = crawl(serve(PAGES | routes).url)
    assert broken_targets(found) == soft("/gone", "/docs/gone.html", "/gone.png")


def test_one_directory_may_have_an_error_page_of_its_own(serve, crawl):
    def docs(request):
        return text_page("Page not found") if request.path.startswith("/docs/") else 404

    found = crawl(serve(PAGES | {"*": docs}).url)
    assert broken_targets(found) >= soft("/docs/gone.html")
    assert by_path(found)["/about"] == "ok"


def test_what_only_looks_like_an_error_goes_to_the_audit(serve, crawl):
    routes = {
        "/": text_page("Home", "/old", "/moved", "/help"),
        "/old": text_page("Page not found"),
        "/moved": redirect("/"),
        "/help": text_page("How to mend a page that is not found"),
    }
    found = crawl(serve(routes).url)
    assert not broken_targets(found)
    assert (audited(found, "soft-404"), audited(found, "redirect-to-home")) == (
        {"/old"},
        {"/moved"},
    )


def test_redirects_to_the_home_page_are_not_broken(serve, crawl):
    found = crawl(serve(PAGES | {"*": redirect("/", 302)}).url)
    assert "/gone" in audited(found, "redirect-to-home")
    assert not [path for path, _ in broken_targets(found) if path != "/gone.png"]


def test_the_routes_of_an_app_are_not_broken_but_its_missing_images_are(serve, crawl):
    shell = page("/cart", title="App", extra='<div id="root"><img src="/gone.png"></div>')
    routes = {
        "/app.js": typed("", "text/javascript"),
        "*": shell + '<script src="/app.js"></script>',
    }
    assert broken_targets(crawl(serve(routes).url)) == soft("/gone.png")


@pytest.mark.parametrize("anything", ["", lambda request: text_page(request.path)])
def test_a_blank_answer_or_a_page_for_every_name_shows_nothing(serve, crawl, anything):
    assert not broken_targets(crawl(serve(PAGES | {"*": anything}).url))


def test_a_page_about_a_script_is_not_a_missing_script(serve, crawl):
    def diff(request):
        return page("/", title="No changes") if request.path.startswith("/diff/") else 404

    assert not broken_targets(crawl(serve({"/": page("/diff/app.js"), "*": diff}).url))


def test_another_name_for_the_home_page_is_not_broken(serve, crawl):
    home = text_page("Home", "/index.php", "/en/", "/gone")
    assert broken_targets(crawl(serve({"*": home}).url)) == soft("/gone")


def test_robots_txt_holds_for_made_up_urls(serve, crawl):
    rules = typed("User-agent: *\nAllow: /$\nAllow: /about\nDisallow: /", "text/plain")
    site = serve(PAGES | {"/robots.txt": rules})
    crawl(site.url)
    assert {request.path for request in site.log} == {"/robots.txt", "/", "/about"}


FINNISH = "<title>Kauppa</title><main>Valitettavasti hakemaasi sivua ei ole olemassa.</main>"


def with_tips(_):
    return FINNISH.replace("</main>", f"<a href=/{prose(secrets.token_hex(), 1)}>Vinkki</a></main>")


def with_a_motto(_):
    return FINNISH.replace("</main>", f"<p>{prose(secrets.token_hex(), 8)}</main>")


def with_suggestions(request):
    return FINNISH.replace("</main>", f"<p>{prose(request.path, 60)}</main>")


@pytest.mark.parametrize(
    "error_page",
    [
        FINNISH,
        with_suggestions,
        with_tips,
        with_a_motto,
        FINNISH.replace("Kauppa", "Oups | Connexion"),
    ],
)
@pytest.mark.parametrize("section", ["/", "/fi/", "/shop/fi/"])
def test_no_word_list_is_needed(serve, crawl, error_page, section):
    def missing(request):
        if not request.path.startswith(section) or request.path.endswith((".txt", ".xml")):
            return 404
        return error_page(request) if callable(error_page) else error_page

    real, gone = section + "real", section + "gone"
    site = serve({"/": text_page("Home", real, gone), real: text_page("Real", "/"), "*": missing})
    found = crawl(site.url)
    assert broken_targets(found) == soft(gone) and found.status()["conclusive"]


def test_a_redirect_to_an_error_page_needs_no_known_word(serve, crawl):
    routes = {"/virhe.html": FINNISH, "/gone.png": 404, "*": redirect("/virhe.html", 302)}
    routes["/"] = text_page("Home", "/about", "/gone")
    assert broken_targets(crawl(serve(PAGES | routes).url)) == soft("/gone")


SEARCH = "<title>Logs</title><main><input><input><select></select>No entry in the log fits.</main>"


@pytest.mark.parametrize(
    ("link", "section", "answer"),
    [
        ("/product/7/any-name", "/product/7/", text_page("A kettle")),
        ("/posts/blue-kettle", "/posts/", text_page("The blue kettle")),
        ("/log/ann", "/log/", SEARCH),
        ("/account/orders", "/account/", text_page("Kirjaudu", extra="<input type=password>")),
    ],
)
def test_a_real_page_that_is_shown_for_any_name_is_not_broken(serve, crawl, link, section, answer):
    routes = {"/": text_page("Home", link), "*": lambda r: answer if section in r.path else 404}
    assert crawl(serve(routes).url).check().passed


def test_a_page_that_differs_from_the_default_only_in_figures_is_not_broken(serve, crawl):
    def prices(request):
        day = request.path.rpartition("/")[2]
        figures = f"{day}1.5 {day}2.5 {day}3.5" if day.isdigit() else "7.5 8.5 9.5"
        return f"<title>Prices</title><main>Open, high and close: {figures}</main>"

    assert not broken_targets(crawl(serve({"/": page("/day/4", "/day/5"), "*": prices}).url))


@pytest.mark.parametrize("failures", [1, 5, 1000])
def test_a_failed_probe_hides_no_soft_404_now_or_later(serve, crawl, recrawl, db, failures):
    left = [failures]

    def missing(request):
        if "crawldb-probe" in request.path and left[0]:
            left[0] -= 1
            return 500
        return FINNISH

    routes = {"/": text_page("Home", "/about", "/gone"), "/robots.txt": 404, "/sitemap.xml": 404}
    found = crawl(serve(PAGES | routes | {"*": missing}, etags=True).url, db=db)
    if failures == 1000:
        assert "may be a soft 404" in by_path(found, "reason")["/gone"] and found.check().incomplete
        assert recrawl(offline=True).check().incomplete
        left[0] = 0
        found = recrawl()
    assert broken_targets(found) == soft("/gone") and not found.check().incomplete


def test_a_route_that_throws_on_a_name_leaves_nothing_in_doubt(serve, crawl):
    routes = {"/": text_page("Home", "/item/1"), "/item/1": text_page("Kettle", "/")}
    assert (
        crawl(serve(routes | {"*": lambda r: 500 if "/item/" in r.path else 404}).url)
        .check()
        .passed
    )
