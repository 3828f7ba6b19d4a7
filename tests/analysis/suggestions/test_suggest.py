"""Links worth adding: which pages are relevant, and what each link would bring."""

import networkx as nx
import numpy as np
import pytest

import crawldb
from crawldb.extract import words
from crawldb.graph.gains import SiteGains
from crawldb.graph.graph import Graph
from tests.support import cli, path_of, prose, write_folder


def article(title, text, *links, seed=None):
    menu = "".join(f'<a href="{href}">more</a> ' for href in links)
    body = f"<h1>{title}</h1><p>{prose(seed or title, 30)}.</p><p>{text}</p><p>{menu}"
    return f"<meta charset=utf-8><title>{title} | Beans</title><main>{body}</main>"


@pytest.fixture
def blog(tmp_path):
    def write(pages, unlinked=()):
        pages = {
            f"filler{n}.html": article(f"Filler {n}", "", "index.html") for n in range(6)
        } | pages
        home = article("Beans", "", *(name for name in pages if name not in unlinked))
        return write_folder(tmp_path / "site", pages | {"index.html": home})

    return write


def sources(rows):
    return [path_of(row["source"])[1:].removesuffix(".html") for row in rows]


def test_a_mention_is_in_running_text_and_not_yet_a_link(blog, crawl, db):
    site = blog({
        "machines.html": article("Espresso machines", "They press."),
        "plain.html": article("A", "First this. We compared ESPRESSO Machinés, twice. Then that."),
        "linked.html": article("B", 'Our <a href="machines.html">list</a> of espresso machines.'),
        "elsewhere.html": article("C", 'See <a href="plain.html">espresso machines</a>.'),
        "card.html": article("H", '</p><a href="plain.html"><p>On espresso machines.</p></a>'),
        "heading.html": article("D", "</p><h2>Espresso machines</h2><pre>espresso machines</pre>"),
        "apart.html": article("E", "I like espresso. Machines do not."),
        "hidden.html": article("F", "Espresso machines!") + "<meta name=robots content=noindex>",
        "orphan.html": article("G", "Espresso machines!"),
    }, unlinked=["orphan.html"])  # fmt: skip
    [row] = crawl(site, db=db).suggest("/machines.html")
    assert sources([row]) == ["plain"] and row["phrase"] == "ESPRESSO Machinés"
    assert row["snippet"] == "We compared ESPRESSO Machinés, twice."


def test_a_long_titles_topic_is_found_in_either_number(blog, crawl):
    site = blog({
        "best.html": article("The 7 Best Burr Grinders of 2026", "We tried seven burr grinders."),
        "a.html": article("A", "Take a burr grinder."),
        "b.html": article("B", "It is the 7 best burr I know."),
    })  # fmt: skip
    assert [row["phrase"] for row in crawl(site).suggest("best.html")] == ["burr grinder"]


def test_usual_link_text_counts_and_the_sites_name_does_not(blog, crawl):
    link = '<a href="moka.html">{}</a>'.format
    site = blog({
        "moka.html": article("Moka", ""),
        "a.html": article("A", f"Use a {link('stovetop pot')}, or {link('click here')}."),
        "b.html": article("B", "Any stovetop pot will do."),
        "c.html": article("C", "Beans are good: click here."),
    })  # fmt: skip
    assert [(*sources([r]), r["phrase"]) for r in crawl(site).suggest("moka.html")] == [
        ("b", "stovetop pot")
    ]


def test_noindex_rules_no_page_out_if_the_start_has_it_too(crawl, tmp_path):
    pages = {
        "index.html": article("Beans", "", "a.html", "jugs.html"),
        "jugs.html": article("Milk jugs", ""),
        "a.html": article("A", "Buy milk jugs."),
    }
    hidden = {name: html + "<meta name=robots content=noindex>" for name, html in pages.items()}
    assert sources(crawl(write_folder(tmp_path / "site", hidden)).suggest("jugs.html")) == ["a"]


def test_a_name_in_code_is_found_only_as_code(blog, crawl):
    site = blog({
        "select.html": "<title>select</title><h1><code>select</code> — Waiting for input</h1>",
        "a.html": article("A", "Please select one."),
        "b.html": article("B", "Then call <code>select.poll()</code>."),
    })  # fmt: skip
    assert [row["phrase"] for row in crawl(site).suggest("select.html")] == ["select.poll()"]


def test_pages_on_the_same_subject_come_after_mentions(blog, crawl, db):
    terms = "burr grind setting coarse fines retention"
    site = blog({
        "grinders.html": article("Hand grinders", f"{terms} {terms}"),
        "kin.html": article("Kin", f"Mind the {terms}."),
        "says.html": article("Says", "On hand grinders.", *(f"filler{n}.html" for n in range(6))),
        "other.html": article("Other", "A coarse joke."),
    })  # fmt: skip
    says, kin = found = list(crawl(site, db=db).suggest("grinders.html"))
    assert sources(found) == ["says", "kin"] and kin["gain"] > says["gain"]
    assert kin["phrase"] is None and "burr grind" in kin["snippet"]


@pytest.mark.parametrize("unlinked", [(), ("t.html", "behind.html")])
def test_the_gain_is_that_of_rank_and_gives_the_order(blog, crawl, unlinked):
    pages = {"t.html": article("Cold brew", "", "behind.html", "p0.html"), "behind.html": "Hi"}
    for n in range(7):
        pages[f"p{n}.html"] = article(
            f"P{n}", "On cold brew.", *(f"p{m}.html" for m in range(n % 4))
        )
    database = crawl(blog(pages, unlinked))
    found = list(database.suggest("t.html"))
    for row in found:
        tried = {
            r["url"]: r["change"] for r in database.rank(add_link=[(row["source"], "/t.html")])
        }
        assert row["gain"] == pytest.approx(tried[row["target"]], rel=1e-5)
    assert len(found) == 7 and sources(database.suggest("t.html", top=3)) == sources(found[:3])
    gains = [round(row["gain"], 9) for row in found]
    assert gains == sorted(gains, reverse=True)


@pytest.mark.parametrize("seed", range(5))
def test_gains_and_their_bounds_on_any_graph(seed):
    graph = nx.gnp_random_graph(14, 0.12, seed, directed=True)
    ours = Graph.from_pairs(14, [tuple(np.array(sorted(graph.edges)).T)])
    gains = SiteGains(ours, np.ones(14, bool)).of_links_to(0)
    others = np.array([node for node in range(1, 14) if not graph.has_edge(node, 0)])

    def rank(*added):
        return nx.pagerank(nx.compose(graph, nx.DiGraph(added)), tol=1e-14, max_iter=999)[0]

    exact = gains.exactly(others)
    assert exact == pytest.approx([rank((node, 0)) - rank() for node in others], rel=1e-5)
    assert (gains.at_most(others) >= exact * (1 - 1e-6)).all()


def test_with_no_page_orphans_come_first(blog, crawl, tmp_path):
    site = blog({
        "lost.html": article("Water filters", ""),
        "once.html": article("Milk jugs", ""),
        "a.html": article("A", "Buy milk jugs and water filters."),
    }, unlinked=["lost.html"])  # fmt: skip
    database = crawl(site, db=tmp_path / "crawl.db")
    assert [path_of(row["target"]) for row in database.suggest()] == ["/lost.html", "/once.html"]
    shown = cli("suggest", "--top", 1)
    assert '/a.html says "water filters"' in shown.stdout and "first 1 of 9 pages" in shown.stderr


def test_bad_requests(blog, crawl):
    site = blog({"a.html": article("A", "", "gone.html")})
    with pytest.raises(crawldb.UsageError, match="no downloaded HTML page"):
        crawl(site).suggest("gone.html")
    with pytest.raises(crawldb.UsageError, match="1 or more"):
        crawl(site).suggest(top=0)
    with pytest.raises(crawldb.CrawldbError, match="no page bodies"):
        crawl(site, bodies=False).suggest("a.html")


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("Ærø ﬁne Straße, x", "Straße"),
        ("a\n“Café au lait”.", "Café au lait"),
        ("我爱咖啡机器", "咖啡机"),
    ],
)
def test_a_phrase_is_found_where_it_is_written(text, written):
    assert text[slice(*words.find(" ".join(words.fold(written).split()), text))] == written
