"""The docs' examples run, and print what the docs say."""

import doctest
import re
import shlex
import shutil
import subprocess

import pytest

import crawldb
from tests import example_site, reference
from tests.support import CRAWLDB, MILLBROOK, ROOT, cli


def blocks(name, language):
    text = (ROOT / "docs" / name).read_text(encoding="utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


GUIDES = [page.name for page in sorted(ROOT.glob("docs/*.md")) if blocks(page.name, "console")]


@pytest.mark.parametrize("name", GUIDES)
def test_each_command_in_a_guide_prints_what_the_guide_says(name):
    """In order, beside a copy of Millbrook. `...` stands for any text."""
    shutil.copytree(MILLBROOK, "millbrook")
    session = "".join(blocks(name, "console"))
    with example_site.serving() as url:
        session = session.replace(example_site.ADDRESS, url)
        for line, expected in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", session, re.MULTILINE):
            printed = run_in_a_shell(line)
            flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
            assert doctest.OutputChecker().check_output(expected, printed, flags), (
                f"{line}\n{printed}"
            )


def run_in_a_shell(line):
    words = shlex.split(line)
    assert not re.search(r"--external|(crawl|check) https?://(?!127\.0\.0\.1)", line), (
        "not loopback"
    )
    if words[0] == "crawldb" and {"|", ">", "&&", "2>&1"}.isdisjoint(words):
        done = cli(*words[1:], exits=None)
    else:
        script = f'crawldb() {{ {shlex.join(CRAWLDB)} "$@"; }}; {line}'
        done = subprocess.run(["bash", "-c", script], capture_output=True, text=True)
    return done.stdout + done.stderr


def test_each_sql_recipe_finds_something(serve, crawl, db, tmp_path):
    routes = {f"/{file.name}": file.read_text() for file in MILLBROOK.iterdir()}
    routes["/index.html"] += (
        '<a href="/moved">click here</a><img src="/logo.png"><a href="/in">x</a>'
    )
    routes["/map.html"] += '<meta name="robots" content="noindex">'
    routes["/map.html"] += '<link rel="alternate" hreflang="de" href="/index.html">'
    site = serve(
        routes | {"/moved": b"HTTP/1.1 302 Found\r\nLocation: /map.html\r\n\r\n", "/in": 401}
    )
    crawl(site.url + "index.html", db=db)
    found = crawldb.recrawl(db=db, workers=0)
    (tmp_path / "views.csv").write_text("Page,Views\n/events.html,5\n/offer.html,2\n")
    found.import_("views.csv", "traffic")
    recipes = blocks("recipes.md", "sql") + blocks(
        "recipes.md", "pgsql" if "://" in db else "sqlite"
    )
    assert len(recipes) >= 15
    for recipe in recipes:
        assert list(found.sql(recipe, {"page": site.url + "map.html"})), recipe


def test_the_api_examples():
    shutil.copytree(MILLBROOK, "millbrook")
    examples = doctest.DocTestParser().get_doctest(
        "".join(blocks("api.md", "pycon")), {}, "api", None, 0
    )
    assert examples.examples
    assert not doctest.DocTestRunner().run(examples).failed


@pytest.mark.parametrize("name", reference.PAGES)
def test_generated_pages_are_up_to_date(name):
    assert (ROOT / "docs" / name).read_text(encoding="utf-8") == reference.up_to_date(name)


def test_links_between_the_docs_lead_somewhere():
    for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        for file, heading in re.findall(
            r"\]\(([\w./-]*)#?([\w-]*)\)", page.read_text(encoding="utf-8")
        ):
            target = page.parent / file if file else page
            assert target.exists(), (page.name, file)
            if heading:
                titles = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
                assert heading in [title.lower().replace(" ", "-") for title in titles], heading


def test_the_sarif_recipe_uploads_after_a_failed_check():
    [steps] = [block for block in blocks("ci.md", "yaml") if "upload-sarif" in block]
    assert "if: always()" in steps
    assert "security-events: write" in (ROOT / "docs" / "ci.md").read_text(encoding="utf-8")
