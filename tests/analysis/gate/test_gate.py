"""The gate fails on new breakage alone, against a baseline and the previous crawl alike."""

import json
import os
import shutil
import signal
import time
from pathlib import Path
from xml.etree import ElementTree

import pytest

import crawldb
from tests.server import page, redirect, typed
from tests.support import (
    cli,
    cli_rows,
    connected,
    path_of,
    prose,
    start_cli,
    wait_until,
    write_folder,
)

BOOK = "https://docs.test/book/"


def link(href, text="Read this"):
    return f'<a href="{href}">{text}</a>\n'


def publish(pages, footer="<footer><a href='/legal'>Legal</a></footer>"):
    shutil.rmtree("site", ignore_errors=True)
    files = {name: f"<title>T</title>{body}{footer}" for name, body in pages.items()}
    files["index.html"] = files.get("index.html", footer) + page(*files)
    return write_folder(Path("site"), files)


@pytest.fixture(params=["baseline", "history"])
def gate(request):
    """Each call gives the hrefs that are new since the first."""
    calls = []

    def check(pages, base_url=None, **layout):
        site, options = publish(pages, **layout), {"workers": 0, "base_url": base_url}
        calls.append(site)
        if request.param == "baseline":
            options |= {"baseline": "known.txt", "update_baseline": len(calls) == 1}
        else:
            options |= {
                "new_only": True,
                "db": shutil.copy("1.db", "2.db") if calls[1:] else "1.db",
            }
        return [finding.href for finding in crawldb.check(site, **options).findings]

    return check


A = f"<p>{prose('a')}" + link("/lost") + '<img src="lost.png" alt="">' + link("#nowhere", "Below")
TOWN = {"a/index.html": A, "b.html": f"<p>{prose('b')}", "c.html": f"<p>{prose('c')}"}
WITHOUT_A = {name: body for name, body in TOWN.items() if name != "a/index.html"}


def test_old_breakage_stays_old(gate):
    gate(TOWN)
    assert gate(TOWN | {"d.html": "New", "e/f.html": "Newer"}) == []
    assert gate(WITHOUT_A | {"moved/z/index.html": f"<p>Edited{A}"}) == []
    stub = '<meta http-equiv=refresh content="0; url=/z/">'
    assert gate(TOWN | {"a/index.html": stub, "z/index.html": A}) == []
    assert gate(TOWN, base_url="https://preview.test/") == []
    assert gate({"a/index.html": A}, footer="<footer><a href='/legal'>Legal</a></footer>") == []
    assert gate(TOWN, footer="<footer><a href='/legal'>Our terms</a></footer>") == []


def test_a_dead_fragment_stays_old_when_its_target_is_renamed(gate):
    def town(target, **others):
        links = {"a.html": prose(1) + link(f"{target}#gone"), target: prose(2)}
        return {"pages": links | others, "footer": f"<footer>{link(f'/{target}#end')}</footer>"}

    gate(**town("b.html"))
    assert gate(**town("c.html")) == []
    assert "c.html#gone" in gate(**town("c.html", **{"b.html": prose(2)}))


def test_an_update_keeps_what_was_not_checked(serve):
    other = serve({"/hop": redirect("/gone")})
    hrefs = [other.url + "gone", other.url + "hop", "/mended", "/removed"]
    site = serve({"/": page("/deep/", *hrefs), "/deep/": page("a"), "/deep/a": page("/lost")})

    def update(**options):
        options |= {"baseline": "known.txt", "workers": 0, "retries": 0}
        notes = crawldb.check(site.url, **options).notes if os.listdir() else []
        mended.update(path_of(note.split()[3]) for note in notes if note.startswith("No longer"))
        crawldb.check(site.url, update_baseline=True, **options)
        return {path_of(line.split()[1]) for line in Path("known.txt").read_text().splitlines()[3:]}

    unmended, mended = {"/gone", "/hop", "/lost"}, set()
    assert update(external=True) == unmended | {"/mended", "/removed"}
    site.routes |= {"/": page("/deep/", *hrefs[:3]), "/mended": page(title="Mended")}
    assert update() == update(exclude="/deep/") == update(max_depth=1) == unmended
    for failure in (503, 403):
        deep, site.routes["/deep/"] = site.routes["/deep/"], failure
        assert update() == unmended | {"/deep/"}
        site.routes["/deep/"] = deep
    update()
    mended.discard("/deep/")
    other.routes["/gone"] = 429
    assert update(external=True) == unmended and mended == {"/mended", "/removed"}
    other.routes["/gone"], site.routes["/deep/"] = "", page(title="Deep")
    del site.routes["/deep/a"]
    assert update(external=True) == set()


def test_new_breakage_is_new(gate):
    gate(TOWN)
    assert gate(TOWN | {"b.html": link("/lost")}) == ["/lost"]
    assert gate(TOWN | {"b.html": link("/legal", "Legal")}) == ["/legal"]
    assert gate(TOWN | {"a/index.html": link("../lost", "Again") + A}) == ["../lost"]
    assert len(gate(TOWN | {"copy/index.html": A})) == 3
    assert gate(WITHOUT_A | {"b.html": TOWN["b.html"] + link("/lost")}) == ["/lost"]
    assert gate(WITHOUT_A | {"other.html": f"<p>{prose('other')}" + link("/lost")}) == ["/lost"]
    assert gate(TOWN, footer="<footer><a href='/legal'>Legal</a><a href=/new>N</a></footer>") == [
        "/new"
    ]


@pytest.mark.parametrize(
    "footer",
    ["<div><a href=/legal>L</a></div>", "<div><a href=legal>L</a></div>", "<a href=#main>Skip</a>"],
)
def test_a_page_added_under_an_unmarked_template(gate, footer):
    gate({"a.html": "a"}, footer=footer)
    assert gate({"a.html": "a", "b.html": "b"}, footer=footer) == []


def test_a_relative_template_link_in_a_new_directory(gate):
    footer = "<div><a href=legal>Legal</a></div>"
    gate({"a.html": "a", "b.html": "b"}, footer=footer)
    assert gate({"a.html": "a", "b.html": "b", "new/c.html": "c"}, footer=footer) == []


def test_a_new_base_path_changes_nothing(recrawl):
    def built(base):
        pages = {"a.html": link(f"{base}lost") + f"<link rel=canonical href={base}a>{prose(0)}"}
        return publish(pages, footer=f"<footer>{link(base + 'legal')}{link(base)}</footer>")

    recrawl(built("/"))
    moved = recrawl(built("/pr-7/"), base_url="https://preview.test/pr-7/")
    assert moved.check(new_only=True).passed and not list(moved.diff()) and not moved.diff().caveat
    write_folder(built("/pr-8/"), {"a.html": "<title>Retitled</title>"})
    changes = recrawl("site", base_url="https://preview.test/pr-8/").diff()
    assert {"title", "content", "fixed", "link-removed"} <= {row["change"] for row in changes}


def test_a_crawl_from_before_folders_were_served_so_shows_no_change(recrawl, db):
    files = {"index.html": page("/book/a", "/a.html", "b.html"), "a.html": "a", "b.html": "b"}
    site = write_folder(Path("site"), files | {"_redirects": "/x /y"})
    recrawl(site, base_url="/book/", clean_urls=False)
    with connected(db) as run:
        run("UPDATE _visit SET outcome = 'skipped' WHERE reason = 'lacks the base path'")
    unchanged = recrawl(clean_urls=True)
    assert not list(unchanged.diff()) and "different rules" in unchanged.diff().caveat
    assert unchanged.check(new_only=True).passed and not unchanged.check().passed
    (site / "b.html").unlink()
    assert "b.html" in [f.href for f in recrawl(clean_urls=False).check(new_only=True).findings]


def test_a_link_is_not_fixed_by_deleting_its_page(recrawl):
    recrawl(publish(TOWN))
    assert "fixed" not in {row["change"] for row in recrawl(publish(WITHOUT_A)).diff()}


def test_the_baseline_file():
    publish(TOWN | {"b.html": link("http://[bad url", 'Say "hi"')})
    options = ["site", "--baseline", "known.txt"]
    assert "--update-baseline" in cli("check", *options, exits=2).stderr
    cli("check", *options, "--update-baseline", "--accept", "lost.png")
    text = Path("known.txt").read_text()
    assert [line.split()[:2] for line in text.splitlines()[3:]] == [
        ["/a/", "#nowhere"],
        ["/a/", "/lost"],
        ["/b.html", "http://[bad%20url"],
        ["<footer>", "/legal"],
    ]
    assert sorted(os.listdir()) == ["known.txt", "site"]

    publish(TOWN)
    for saved in (text.replace("\n", "\r\n\r\n").encode("utf-8-sig"), text.encode("utf-16")):
        Path("known.txt").write_bytes(saved)
        said = cli("check", *options, "--accept", "lost.png", "--accept", "/typo").stderr
        assert "No longer broken: http://[bad%20url on /b.html" in said
        assert "--accept /typo matches no" in said and "lost.png matches" not in said
        assert Path("known.txt").read_bytes() == saved
    cli("check", *options, "--update-baseline", "--max-pages", 1, exits=4)
    assert Path("known.txt").read_bytes() == saved

    Path("known.txt").write_text(text + "<<<<<<< HEAD\n")
    assert "known.txt, line 8" in cli("check", *options, exits=2).stderr
    cli("check", *options, "--update-baseline")
    cli("check", "site", "--baseline", "site/b.html", "--update-baseline", exits=2)


@pytest.mark.parametrize("bodies", [True, False])
def test_findings_show_the_link_as_written(bodies):
    site = publish({"a/b.html": link("../old/?x=1&amp;y", "Old"), "c.html": link("a/b#gone")})
    write_folder(site, {"s.css": "@import 'lost.css';", "c.css.html": "<link href=s.css>"})
    gate = crawldb.check(site, bodies=bodies, workers=0)
    assert {finding.href: finding.count for finding in gate.findings} == {
        "/legal": 3,
        "../old/?x=1&y": 1,
        "a/b#gone": 1,
        "lost.css": 1,
    }
    assert gate.findings[0].message == (
        'Broken link "Legal" to /legal on 3 pages, such as /index.html: not found.'
    )
    accept = ["^/legal$", "^/old/$", "^a/b#gone$", "site.invalid/lost.css"]
    assert crawldb.check(site, accept=accept, bodies=bodies, workers=0).passed


def test_a_live_site_in_one_command(serve):
    robots = typed("User-agent: *\nDisallow: /private", "text/plain")
    site = serve({"/": page("/gone", "/private", "/a"), "/a": "", "/robots.txt": robots})
    done = cli("check", site.url, "--format", "sarif", exits=1)
    assert f"blocked by robots.txt, such as {site.url}private" in done.stderr and not os.listdir()
    [result] = json.loads(done.stdout)["runs"][0]["results"]
    site.routes["/"] = "\n\n" + site.routes["/"]
    done = cli("check", site.url, "--format", "sarif", "--max-pages", 1, "--db", "kept.db", exits=4)
    for one in (result, *json.loads(done.stdout)["runs"][0]["results"]):
        assert one["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] == "index.html"
    [moved] = json.loads(cli("check", site.url, "--format", "sarif", exits=1).stdout)["runs"][0][
        "results"
    ]
    assert moved["partialFingerprints"] == result["partialFingerprints"] and moved != result
    assert "resume" not in cli("check", site.url, "--max-pages", 1, exits=4).stderr
    assert "Name the site too" in cli("check", "--external", "--db", "kept.db", exits=2).stderr


def test_junit_cases_have_names_of_their_own():
    publish({"a.html": '<a href="/lost">One</a> <a href="/lost">Two</a>'}, footer="")
    report = cli("check", "site", "--format", "junit", exits=1).stdout
    names = [case.get("name") for case in ElementTree.fromstring(report).iter("testcase")]
    assert len(set(names)) == len(names) == 2


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGHUP])
def test_a_check_that_is_cancelled_leaves_nothing_behind(serve, tmp_path, ending):
    site = serve({"/": page("/a"), "/a": lambda _: time.sleep(600)})
    check = start_cli("check", site.url, env=os.environ | {"TMPDIR": str(tmp_path)})
    wait_until(lambda: "/a" in site.paths())
    assert os.listdir()
    check.send_signal(ending)
    assert "Traceback" not in check.communicate()[1] and check.returncode == -ending
    assert not os.listdir()


def test_a_settings_files_start_is_not_checks():
    Path("crawldb.toml").write_text(
        f'start = "{publish(TOWN)}"\nexclude = "/x"\n[check]\nnew-only = true'
    )
    cli("recrawl"), cli("recrawl")
    assert "Judging crawl 2" in cli("check").stderr


def test_no_format_shows_the_made_up_host():
    publish(TOWN)
    for format in ("table", "github", "junit", "sarif"):
        done = cli(
            "check", "site", "--format", format, "--assert-empty", "SELECT url FROM pages", exits=1
        )
        assert "site.invalid" not in done.stdout + done.stderr


MARKDOWN = """---
title: Install
---
Installing takes some time, so make a pot of tea first.

```md
[A sample](nope.md)
```

See [the first](nope.md), and `[not this](nope.md)`.
Then [the
second](./nope.md) and [by name][ref].

![A chart](img/chart.png "Title") <img src="raw.png">

[anchor]({{< ref "intro.md#gone" >}})

[ref]: ../elsewhere.md
"""
RST = """Usage
=====

Using it takes no time at all, as this example shows::

    `A sample <lost.html>`_

Read `the notes <lost.html>`_ and more_.

.. image:: plot.png

.. _more: more.html
"""


def test_sources_give_the_file_and_line(monkeypatch):
    tea = "<p>Installing takes some time, so make a pot of tea first."
    install = [
        link("nope.md", "the first"),
        link("../nope/", "the second"),
        link("../intro/#gone", "anchor"),
    ]
    install += [
        link("../../elsewhere/", "by name"),
        "<img src=img/chart.png alt='A chart'><img src=raw.png>",
    ]
    usage = (
        link("lost.html", "the notes") + link("more.html", "more") + "<img src=_images/plot.png>"
    )
    pages = {
        "guide/install/index.html": tea + "".join(install) + link("made-up.html"),
        "guide/intro/index.html": link("nope.md", "the first") + prose(0),
        "by-slug.html": f"<p>Using it takes no time at all, as this example shows<p>Read {usage}",
    }
    os.makedirs("repo/.git"), os.makedirs("repo/web")
    monkeypatch.chdir("repo/web")
    sources = {"guide/02-install.md": MARKDOWN, "v1/other.md": "[the first](nope.md)", "u.rst": RST}
    write_folder(Path("docs"), sources)
    cli("crawl", publish(pages, footer=f"<footer>{link('/raw.png')}</footer>"))
    found = {
        (row["source"].split("/")[-2], row["href"]): (row["source_file"], row["source_line"])
        for row in cli_rows("broken", "--sources", "docs", exits=1)
        if row["source_file"]
    }
    markdown, rst = "web/docs/guide/02-install.md", "web/docs/u.rst"
    assert found == {
        ("install", "nope.md"): (markdown, 10),
        ("install", "../nope/"): (markdown, 12),
        ("install", "img/chart.png"): (markdown, 14),
        ("install", "raw.png"): (markdown, 14),
        ("install", "../intro/#gone"): (markdown, 16),
        ("install", "../../elsewhere/"): (markdown, 18),
        ("site.invalid", "lost.html"): (rst, 8),
        ("site.invalid", "_images/plot.png"): (rst, 10),
        ("site.invalid", "more.html"): (rst, 12),
    }
    notes = cli("check", "--sources", "docs", "--format", "github", exits=1).stdout
    assert f"file={rst},line=8,title=broken-link::" in notes and "on /by-slug.html" in notes
    assert "file=web/site/guide/intro/index.html,line=1," in notes
    assert "is not a folder" in cli("check", "--sources", "typo", exits=2).stderr


def test_a_missing_fragment_that_new_rules_reveal_is_not_new(recrawl, tmp_path):
    files = {
        "index.html": link("b.html") + "".join(link(BOOK + to) for to in ("b.html#x", "b.html#y")),
        "b.html": "<p id=y>",
    }
    site = write_folder(tmp_path / "book", files)
    recrawl(site, base_url="/", clean_urls=False)
    revealed = recrawl(base_url=BOOK, clean_urls=True)
    assert len(revealed.check().findings) == 1 and revealed.check(new_only=True).passed
    recrawl(base_url="/", clean_urls=False)
    write_folder(site, {"b.html": "<p>"})
    found = recrawl(base_url=BOOK, clean_urls=True).check(new_only=True).findings
    assert f"{BOOK}b.html#y" in [finding.href for finding in found]
