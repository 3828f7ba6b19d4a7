"""A page fact, an audit check and a crawl option each take one declaration."""

import os
import shutil
import subprocess
import sys

import pytest

from crawldb.analysis.audit import MEANINGS
from tests.server import page
from tests.support import ROOT, cli, write_folder


@pytest.fixture
def checkout(tmp_path):
    for name in ("crawldb", "migrations"):
        shutil.copytree(ROOT / name, tmp_path / "checkout" / name)
    shutil.copy(ROOT / "alembic.ini", tmp_path / "checkout")
    same = page(title="Same")
    files = {"a.html": same + "<h1>One</h1>", "b.html": same + "<h1>Two</h1>"}
    write_folder(tmp_path / "site", files | {"index.html": page(*files)})
    return tmp_path / "checkout"


def run(checkout, *args):
    return cli(*args, env=os.environ | {"PYTHONPATH": str(checkout)}).stdout


def edit(file, old, new):
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new, 1))


def test_a_page_fact(checkout, tmp_path):
    run(checkout, "crawl", "site")
    with (checkout / "crawldb/extract/facts.py").open("a") as facts:
        facts.write(
            '\n@fact(str, "Its first heading.")\n'
            "def heading(page):\n"
            '    return (found := page.html.select_one("h1")) and found.text\n'
            "VERSION += 1\n"
        )
    command = [sys.executable, "-m", "alembic", "revision", "--autogenerate", "--rev-id", "9999"]
    environment = os.environ | {"CRAWLDB_DB": str(tmp_path / "crawl.db")}
    subprocess.run(command, cwd=checkout, env=environment, check=True)
    edit(checkout / "crawldb/store/schema/migrate.py", '")\n# A Post', '", "9999")\n# A Post')
    run(checkout, "recrawl")
    query = "SELECT heading FROM pages WHERE heading IS NOT NULL ORDER BY url"
    assert run(checkout, "sql", query, "--format", "csv") == "heading\nOne\nTwo\n"


def test_an_audit_check(checkout):
    with (checkout / "crawldb/analysis/audit/content.py").open("a") as checks:
        checks.write(
            '\n@check("Short titles", "These pages have short titles.", "Say more.")\n'
            "def short_title(audit):\n"
            "    query = audit.pages().where(func.length(document.c.title) < 5)\n"
            '    return ((page.url, "short") for page in audit.in_url_order(query))\n'
        )
    run(checkout, "crawl", "site")
    assert "2  short-title  These pages have short" in run(
        checkout, "audit", "--only", "short-title"
    )


def test_a_crawl_option(checkout):
    run(checkout, "crawl", "site")
    declaration = '    depth_bias: Annotated[int, Option("Bias.", "N", POSITIVE), REACH] = 1\n'
    edit(
        checkout / "crawldb/options/__init__.py", "    max_pages: ", f"{declaration}    max_pages: "
    )
    assert "--depth-bias N" in run(checkout, "resume", "--help")
    run(checkout, "recrawl", "--depth-bias", 2)
    assert '"depth_bias": 2' in run(checkout, "sql", "SELECT settings FROM _crawl")
    environment = os.environ | {"PYTHONPATH": str(checkout)}
    assert "limited differently" in cli("diff", env=environment).stderr
    assert "above 0" in cli("recrawl", "--depth-bias", 0, env=environment, exits=2).stderr


def test_the_docs_list_every_audit_check():
    docs = (ROOT / "docs" / "questions.md").read_text(encoding="utf-8")
    assert [name for name in MEANINGS if f"| `{name}` |" not in docs] == []
