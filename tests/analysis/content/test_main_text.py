"""Main text across a site: its template, the audit's checks, and what counts as a change."""

import pytest

import crawldb
from tests.server import page, redirect, typed
from tests.support import by_path, cli, path_of, prose

MENU = "<div><a href='/'>Home</a> | <a href='/0'>Harbour tours</a></div>"
FOOTER = "<div>Registered charity 1987, of Quay Street, open on all days of the week</div>"


def laid_out(body, footer=FOOTER, head=""):
    return f"<!doctype html><title>T</title>{head}{MENU}{body}{footer}"


def laid_out_site(bodies, footer=FOOTER):
    routes = {f"/{name}": laid_out(body, footer) for name, body in enumerate(bodies)}
    return routes | {"/": laid_out(f"<p>{page(*routes)}", footer)}


def findings(database, check):
    return {path_of(row["url"]): row["detail"] for row in database.audit(check)}


def changes(database):
    return {(row["change"], path_of(row["url"])) for row in database.diff()}


def test_a_template_with_no_markup_is_no_part_of_the_main_text(serve, crawl, db):
    bodies = [f"<h1>Dish {n}</h1><h2>Ingredients</h2><p>{prose(n, 60)}" for n in range(5)]
    found = crawl(serve(laid_out_site([*bodies, "<p>Nothing yet."])).url, db=db)
    assert found.cat("/1", "text") == f"Dish 1\nIngredients\n{prose(1, 60)}"
    assert found.cat("/1", "markdown") == f"# Dish 1\n\n## Ingredients\n\n{prose(1, 60)}"
    assert by_path(found, "words", "pages")["/1"] == 63
    assert not list(found.search("charity")) and not list(found.search("harbour"))
    assert findings(found, "thin")["/5"] == "2 words"
    assert not findings(found, "near-duplicate")


def test_each_section_can_have_its_own_template(serve, crawl):
    routes = {
        f"/{language}/{n or ''}": f"<p>{prose(f'{language}{n}', 9)}<p>{prose(language, 20)}"
        for language in ("de", "en", "fr")
        for n in range(4)
    }
    found = crawl(serve(routes | {"/": page(*routes)}).url)
    assert found.cat("/de/2", "text") == prose("de2", 9)


def test_in_marked_content_only_what_nearly_all_pages_have_is_template(serve, crawl):
    def marked(n):
        many = "".join(f"<p>{prose(f'{n} {line}', 5)}" for line in range(50))
        shared = f"<p>{prose('some', 20)}" * (n % 4 > 0)
        return f"{page(n + 1)}<main>{many}{shared}<p>Was this page helpful?</main>"

    found = crawl(serve({f"/{n}": marked(n) for n in range(12)}).url + "0")
    assert found.cat("/1", "text").endswith(prose("some", 20))
    assert by_path(found, "words", "pages")["/1"] == 270


def test_text_that_is_all_of_most_pages_makes_them_duplicates_not_empty(serve, crawl, db):
    cities = [f"<h1>Plumber in {prose(n, 1)}</h1><p>{prose('pitch', 200)}" for n in range(8)]
    found = crawl(serve(laid_out_site([*cities, f"<p>{prose('about')}"])).url, db=db)
    assert set(findings(found, "near-duplicate")) == {f"/{n}" for n in range(8)}
    assert len(list(found.search(prose("pitch", 2)))) == 8


@pytest.mark.parametrize("tag", ["article", "div"])
def test_posts_that_a_small_blog_lists_whole_are_no_template(serve, crawl, tag):
    posts = {f"/{n}": f"<{tag}><h2>Post {n}</h2><p>{prose(n)}</{tag}>" for n in range(3)}
    lists = {url: f"<h1>All {url}</h1>{''.join(posts.values())}" for url in ("/", "/tag", "/2024")}
    routes = {url: laid_out(body) for url, body in (posts | lists).items()}
    routes["/"] += f"<nav>{page(*routes)}</nav>"
    assert crawl(serve(routes).url).cat("/1", "text") == f"Post 1\n{prose(1)}"


def test_a_site_of_two_pages_has_a_template_too(serve, crawl):
    assert crawl(serve(laid_out_site([f"<p>{prose(0)}"])).url).cat("/0", "text") == prose(0)


def test_one_page_under_many_urls_is_no_template(serve, crawl):
    home = page(*[f"/?from={n}" for n in range(9)], extra=f"<p>{prose(0)}")
    found = crawl(serve({"*": home}).url)
    assert prose(0) in found.cat("/", "text")
    assert not findings(found, "near-duplicate") and findings(found, "duplicate-content")


def test_near_duplicates_among_many_pages(serve, crawl):
    texts = [prose(n, 150).split() for n in range(120)]
    for copy, (original, edits) in enumerate([(100, 1), (101, 4), (102, 40)]):
        texts[copy] = list(texts[original])
        texts[copy][:: 150 // edits] = ["edited"] * len(texts[copy][:: 150 // edits])
    found = findings(
        crawl(serve(laid_out_site([" ".join(text) for text in texts])).url), "near-duplicate"
    )
    assert {url: path_of(said.split()[-1]) for url, said in found.items()} == {
        "/0": "/100",
        "/100": "/0",
        "/1": "/101",
        "/101": "/1",
    }


def test_the_checks_for_search_engines_pass_over_what_is_not_indexable(serve, crawl, db):
    described = "<meta name=description content=Same><h1>H</h1>"
    routes = {
        "/a": described + "<link rel=canonical href=/a>",
        "/b": described + "<link rel=canonical href='file:///b'>",
        "/copy": described + "<link rel=canonical href=/a>",
        "/hidden": "<meta name=robots content=noindex>",
        "/old": redirect("/a"),
        "/file": typed("%PDF", "application/pdf"),
    }
    found = crawl(serve(routes | {"/": page(*routes, "/gone")}).url, db=db)
    assert by_path(found, "indexable", "pages") == {
        **dict.fromkeys(["/", "/a", "/b"], 1),
        **dict.fromkeys(["/copy", "/hidden", "/old", "/gone"], 0),
        "/file": None,
    }
    for check, pages in {
        "duplicate-description": {"/a", "/b"},
        "missing-description": {"/"},
        "missing-h1": {"/"},
        "thin": {"/", "/a", "/b"},
        "noindex": {"/hidden"},
    }.items():
        assert set(findings(found, check)) == pages
    assert "passed over 2 pages" in found.audit().notes[0]


def test_hreflang(serve, crawl, db):
    def versions(**to):
        return "".join(
            f"<link rel=alternate hreflang={code} href={url}>" for code, url in to.items()
        )

    good = versions(en="/en", de="/de", **{"x-default": "/en", "zh-Hant-TW": "http://other.test/"})
    routes = {
        "/en": good,
        "/de": good,
        "/one-way": versions(de="/de"),
        "/dead": versions(de="/gone"),
        "/moved": versions(de="/old"),
        "/to-hidden": versions(de="/hidden"),
        "/code": versions(en_US="/code"),
        "/uk": versions(**{"en-UK": "/uk"}),
        "/twice": versions(de="/twice", DE="http://other.test/"),
        "/hidden": versions(de="/gone") + "<meta name=robots content=noindex>",
    }
    found = crawl(serve(routes | {"/": page(*routes), "/old": redirect("/de")}).url, db=db)
    faults = findings(found, "hreflang")
    for url, says in {
        "/one-way": "in return",
        "/dead": "is broken",
        "/moved": "redirects",
        "/to-hidden": "not indexable",
        "/code": "not a language code",
        "/uk": "not a language code",
        "/twice": "two URLs",
    }.items():
        assert says in faults.pop(url)
    assert not faults
    [row] = found.sql("SELECT * FROM alternates WHERE source LIKE '%/dead'")
    assert (row["hreflang"], path_of(row["target"])) == ("de", "/gone")


def test_pages_has_pagerank_and_inlinks(town):
    ranks = {row["url"]: (row["pagerank"], row["inlinks"]) for row in town.rank()}
    for row in town.pages():
        assert (row["pagerank"], row["inlinks"]) == pytest.approx(
            ranks.get(row["url"], (None,) * 2)
        )


def test_content_means_the_main_text_or_the_links(serve, crawl, recrawl, db):
    bodies = [f"<p>{prose(n)}<p>{prose(-n - 1)}" for n in range(9)]
    site = serve(laid_out_site(bodies))
    crawl(site.url, db=db)
    bodies[0] += "<input type=hidden value=4f9a><script>nonce = 7</script>"
    bodies[1] += "<script src='//cdn.test/app.js?v=2'></script>"
    bodies[2] += " more"
    bodies[3] = f"<p>{prose(-4)}<p>{prose(3)}"
    bodies[4] += "<a href='/5'></a>"
    bodies[5] += "<link rel=canonical href=/6>"
    bodies[6] += "<meta name=robots content=noindex>"
    site.routes = laid_out_site(
        bodies, FOOTER.replace("1987", "2027") + "<p>A new line in every footer"
    )
    assert {change for change in changes(recrawl()) if change[0] not in ("link-added", "rank")} == {
        *(("content", url) for url in ("/2", "/3", "/4")),
        *(("canonical", "/5"), ("noindex", "/6")),
    }
    [row] = (row for row in crawldb.open(db).diff() if row["change"] == "noindex")
    assert (row["before"], row["after"]) == (False, True)


def test_a_token_is_no_change_without_bodies_either(serve, crawl, recrawl, db):
    site = serve(laid_out_site(["<p>a", "<p>b"]))
    crawl(site.url, db=db, bodies=False)
    site.routes = laid_out_site(["<p>a<input type=hidden value=4f9a>", "<p>c"])
    assert changes(recrawl()) == {("content", "/1")}


@pytest.mark.parametrize(
    ("hidden", "failures"), [(["/1"], 0), (["/"], 1), (["/0", "/1", "/2"], 1), (["/0", "/1"], 0)]
)
def test_the_gate_fails_when_the_start_or_most_pages_turn_noindex(
    serve, crawl, recrawl, db, hidden, failures
):
    site = serve(laid_out_site(["a", "b", "c", "d"]))
    crawl(site.url, db=db)
    for url in hidden:
        site.routes[url] = typed(site.routes[url], "text/html", **{"X-Robots-Tag": "noindex"})
    found = recrawl()
    assert [finding.rule for finding in found.check(new_only=True).findings] == [
        "noindex"
    ] * failures
    assert cli("check", "--db", db, exits=failures).stdout.count("turned noindex") == failures
    assert found.check(accept="/").passed
    assert recrawl().check(new_only=True).passed


def test_the_gate_fails_a_relaunch_that_is_noindex(serve, crawl, recrawl, db):
    site = serve({"/": redirect("/en/"), "/en/": page("a"), "/en/a": "a"})
    crawl(site.url, db=db)
    hidden = "<meta name=robots content=noindex>"
    site.routes = {"/": redirect("/de/"), "/de/": page("a") + hidden, "/de/a": hidden}
    assert [finding.rule for finding in recrawl().check(new_only=True).findings] == ["noindex"] * 2
