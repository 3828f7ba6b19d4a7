"""The report says what the commands say, and says what it does not know."""

import re
from collections import Counter
from urllib.parse import unquote, urlsplit

import pytest

import crawldb
from crawldb.analysis.history.moves.verdicts import MoveVerdict
from crawldb.analysis.report import site_map
from crawldb.model import KINDS, Outcome
from crawldb.output.report import data, wording
from tests.output.report.sites import shown
from tests.server import Reply, page, redirect, typed
from tests.support import MILLBROOK, ROOT, cli, read_only_cli, write_folder


def short(url):
    return unquote(urlsplit(url).path)


def assert_agrees_with_the_commands(reader, database):
    status, ranks = database.status(), list(database.rank())
    pages = status["downloaded"] + status["orphans"]
    counts = [pages, *(status[name] for name in ("links", "broken", "orphans", "redirects"))]
    assert reader.texts(".figures b") == [f"{count:,}" for count in counts]
    bars = [re.findall(r"(\d+) (page|other URL)", row[2]) for row in reader.rows("#distances")]
    assert sum(int(bar[0][0]) for bar in bars) == pages
    by_distance = [row["pages"] for row in database.distances()]
    assert [sum(int(n) for n, _ in bar) for bar in bars][: len(by_distance)] == by_distance
    assert sum(int(row[2].split()[0]) for row in reader.rows("#outcomes")) == status["urls"]
    assert reader.texts("#top-pages a") == [short(row["url"]) for row in ranks[:10]]

    table = reader.saved("pages")
    assert len(table) == pages
    assert [
        (short(row["url"]), row["distance"], row["inlinks"]) for row in table[: len(ranks)]
    ] == [(short(row["url"]), str(row["distance"]), str(row["inlinks"])) for row in ranks]
    findings = [(row["check"], short(row["url"])) for row in database.audit()]
    assert [(row["check"], short(row["url"])) for row in reader.saved("audit")] == findings
    links = [(short(row["source"]), short(row["target"]), row["line"]) for row in database.broken()]
    saved = reader.saved("fixes")
    assert [
        (short(row["source"]), short(row["target"]), int(row["line"])) for row in saved
    ] == links

    for row in table[:: max(len(table) // 12, 1)]:
        reader.find(row["url"])
        about = database.show(short(row["url"]))
        path = [short(step["url"]) for step in about["path"]]
        assert reader.listed_under("Path") == path * (len(path) > 1)
        if path:
            assert [short(step["url"]) for step in database.path(path[0], path[-1])] == path
            assert (row["inlinks"], row["outlinks"]) == (
                str(about["inlinks"]),
                str(about["outlinks"]),
            )
            assert float(row["pagerank"]) == pytest.approx(about["pagerank"], rel=1e-5)
        for heading, size in (("Linked from", row["inlinks"]), ("Links to", row["outlinks"])):
            assert reader.text(f'#details h3:text-matches("^{heading} [0-9]")').split()[2] == size
            assert len(reader.listed_under(f"{heading} [0-9]")) == min(int(size), 20)


def test_figures_order_and_paths_are_the_commands(town, read):
    assert_agrees_with_the_commands(read(town), town)


def test_so_they_are_with_directories_and_a_history(manual, read):
    assert_agrees_with_the_commands(read(manual), manual)


def test_so_they_are_with_redirects_aliases_and_files(serve, crawl, read):
    site = serve({})
    listed = "".join(f"<url><loc>{site.url}{name}</loc></url>" for name in ("lost", "dead"))
    site.routes |= {
        "/": page("/z", "/to-m", "/dir/", "/dir/index.html", "/file.pdf", "/gone"),
        "/z": page("/deep", "/"),
        "/to-m": redirect("/m"),
        "/m": page("/to-deep"),
        "/to-deep": redirect("/deep"),
        "/deep": page("/z"),
        **dict.fromkeys(("/dir/", "/dir/index.html"), page("/m", title="Directory")),
        "/file.pdf": typed("%PDF", "application/pdf"),
        "/lost": page("/deep"),
        "/sitemap.xml": typed(f"<urlset>{listed}</urlset>", "application/xml"),
    }
    database = crawl(site.url)
    assert database.status()["orphans"] == 1
    reader = read(database)
    assert_agrees_with_the_commands(reader, database)
    reader.find("/deep")
    assert reader.listed_under("Path") == ["/", "/m", "/deep"]
    assert reader.listed_under("Also linked from") == ["/lost"]
    reader.find("/to-m")
    assert reader.texts('#details dt:text("Redirects to") + dd') == ["/m"]
    assert reader.listed_under("Linked from") == ["/"]
    reader.find("/to-deep")
    path = database.show("/to-deep")["path"]
    assert reader.listed_under("Path") == [short(step["url"]) for step in path]
    reader.control("pages.show").select_option("redirect")
    assert [row[0] for row in reader.rows("#pages")] == ["/to-deep 301to /deep", "/to-m 301to /m"]


def test_the_banner_says_what_a_limit_or_a_pattern_left_out(crawl, read, screen):
    database = crawl(MILLBROOK, max_depth=1, exclude=["*/park.html"])
    reader = read(database)
    assert reader.texts(".verdict.unsure li") == [
        "Left out 12 URLs more than 1 click from the start.",
        "Skipped 1 URL by the setting exclude */park.html.",
        "1 external URL went unchecked.",
    ]
    assert "complete" not in reader.text(".verdict")


def test_a_narrower_crawl_claims_no_fall_in_breakage_and_no_orphan(crawl, read):
    crawl(MILLBROOK, db="crawl.db")
    reader = read(crawldb.recrawl(exclude=["*/b*", "*/events.html"], workers=0))
    assert "did not cover the same pages" in reader.text("#changes > p.quiet")
    assert "fell" not in reader.text("main") and "Possible orphans" in reader.texts(".figures dt")


def test_the_banner_of_a_crawl_that_was_mostly_blocked(serve, crawl, read):
    robots = typed("User-agent: *\nDisallow: /p", "text/plain")
    site = serve({"/": page(*(f"/p{n}" for n in range(80))), "/robots.txt": robots})
    banner = read(crawl(site.url)).text(".verdict.unsure")
    assert "did not see the whole site" in banner and "80 of 81 URLs are blocked" in banner


def test_the_banner_names_a_newer_crawl_only_while_it_is_unfinished(serve, crawl, read):
    site = serve({"/": page("/a"), "/a": page("/")})
    assert "The crawl is complete." in read(crawl(site.url, db="crawl.db")).text(".verdict.good")
    site.routes["/a"] = Reply(status=429, headers={"Retry-After": "9999"})
    with pytest.raises(crawldb.CrawldbError):
        crawldb.recrawl(workers=0)
    assert "crawl 2 is unfinished" in read(crawldb.open()).text(".verdict.unsure")
    site.routes["/a"] = page("/")
    crawldb.recrawl(workers=0)
    assert "unfinished" not in read(crawldb.open(crawl=1)).text(".verdict.good")


def test_checked_external_links(serve, crawl, read, screen):
    other = serve({"/fine": page(), "/gone": 410, "/shy": 403}, host="127.0.0.2")
    links = [other.url + name for name in ("fine", "gone", "shy")]
    site = serve({"/": page("/a", "/missing", *links), "/a": page("/")})
    reader = read(crawl(site.url, external=True))
    assert "2 broken links" in reader.text(".verdict p")
    assert "1 URL could not be verified" in reader.text(".verdict ul")
    reader.control("fixes.kind").select_option(label="To other sites")
    assert reader.texts("#fixes summary b") == [links[1]]
    reader.control("pages.show").select_option(label="URLs not verified")
    reader["#pages tbody a"].click()
    assert reader.selected == links[2] and reader.listed_under("Linked from") == ["/"]
    assert reader['#details a:text("Open it")'].get_attribute("href") == links[2]
    assert reader["#drawing .item"].count() == 3


def test_hostile_text_stays_text(serve, crawl, read):
    text = "</script><!--<img src=x onerror=alert(1)>{{ 7*7 }}"
    escaped = text.replace("<", "&lt;")
    links = f'<a href="/gone">{escaped}</a><a href="javascript://[">x</a><a href="/js">x</a>'
    links += '<a href="/%E2%80%AEgpj.exe">=1+1</a><a href="/.//evil.example/">x</a>'
    described = f'<meta name="description" content="{escaped}"><h1>{escaped}</h1>'
    site = serve(
        {"/": page(title=escaped, extra=described + links), "/js": page("javascript:alert(1)")}
    )
    crawl(site.url, db="crawl.db")
    site.routes["/js"] = page("javascript:alert(2)", title=escaped)
    reader = read(crawldb.recrawl(workers=0), "#?page=/&changes.open=title+link-added")
    assert reader.text("#details h2") == text and reader.texts("#details dd").count(text) == 2
    assert f"“{text}”" in reader.text("#details") and text in reader.texts("#changes td")
    assert "/%E2%80%AEgpj.exe" in reader.texts("#fixes summary b")
    reader["#changes a:text('javascript:')"].click()
    assert reader["#details .actions a"].count() == 0
    reader["#close"].click()
    assert "'=1+1" in [row["text"] for row in reader.saved("fixes")]
    reader.find("evil.example")
    assert reader["img"].count() == 0
    hrefs = reader["a"].evaluate_all("links => links.map(link => link.getAttribute('href'))")
    assert {href for href in hrefs if href[0] != "#"} == {f"{site.url}/evil.example/"}


def test_a_site_past_the_limits_keeps_its_faults_and_its_counts(manual, read, monkeypatch):
    monkeypatch.setattr(site_map, "MOST_URLS", 50)
    monkeypatch.setattr(site_map, "MOST_EDGES", 30)
    monkeypatch.setitem(data.ROOM, "fixes", 600)
    monkeypatch.setitem(data.ROOM, "audit", 400)
    monkeypatch.delattr(manual, "file")
    reader = read(manual, "#?audit.open=missing-description")
    status, findings = manual.status(), Counter(row["check"] for row in manual.audit())
    assert re.search(rf"has 5\d of the {status['urls']} URLs", reader.text("#pages"))
    assert "this file has" in reader.text("#fixes > .note")
    assert reader.texts("#audit summary .tag") == [
        f"{n} finding{'s' * (n > 1)}" for n in findings.values()
    ]
    assert "this file has" in reader.text("#audit details[open] .note")
    assert reader["#drawing .mark.orphan"].count() == 2
    reader.find("glossary")
    inlinks = manual.show(shown("glossary/"))["inlinks"]
    assert f"Linked from {inlinks} pages" in reader.texts("#details h3")


@pytest.mark.parametrize("option", ["--no-bodies", "--bodies"])
def test_it_says_why_it_has_no_suggestions(option, tmp_path):
    cli("crawl", MILLBROOK, option)
    text = read_only_cli("crawl.db", "report", "-o", "/dev/stdout").stdout
    assert ("has no page bodies" if option == "--no-bodies" else "no search index") in text
    assert str(MILLBROOK) not in text and "kept.db" not in text


def test_a_site_of_one_page(crawl, read, tmp_path, screen):
    database = crawl(write_folder(tmp_path / "site", {"index.html": page()}))
    reader = read(database)
    assert list(database.audit("dead-end")) == [] and "dead end" not in reader.text("main").lower()
    assert reader[".bars, main svg"].filter(visible=True).count() == 0
    assert reader.texts("#menu a") == ["Fix list", "Audit", "Pages"]
    reader["#pages tbody a"].click()
    reader["#close"].click()
    assert reader.selected is None


def test_every_term_of_the_commands_has_plain_words():
    table = (ROOT / "docs/history.md").read_text().partition("| `change` |")[2].partition("\n\n")[0]
    changes = re.findall(r"`([a-z-]+)`", "".join(re.findall(r"(?m)^\| [^|]*", table)))
    assert set(wording.CHANGES) == set(changes)
    assert (set(wording.KINDS), set(wording.OUTCOMES), set(wording.VERDICTS)) == (
        set(KINDS),
        set(Outcome),
        set(MoveVerdict),
    )
