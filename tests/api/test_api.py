"""The API within a larger program."""

import inspect
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import crawldb
from crawldb.cli.commands import PARAMETERS
from crawldb.cli.wording import CommandLineWording
from crawldb.store import streams
from tests.server import page
from tests.support import MILLBROOK, by_path


def test_a_database_keeps_to_the_crawl_that_it_was_opened_on(serve, crawl, recrawl, db):
    site = serve({"/": page("/a"), "/a": ""})
    first = crawl(site.url, db=db)
    del site.routes["/a"]
    second = recrawl()
    assert (first.status()["crawl"], first.check().passed, list(first.broken())) == (1, True, [])
    assert (by_path(first)["/a"], by_path(second)["/a"]) == ("ok", "broken")
    assert first.check(assert_empty="SELECT * FROM broken_links").passed
    assert (first.diff().new, len(list(first.history()))) == (2, 2)
    second.prune(keep=1)
    with pytest.raises(crawldb.UsageError, match="has no crawl 1"):
        first.pages()


def test_every_type_that_is_returned_is_exported(town):
    methods = [m for name, m in vars(crawldb.Database).items() if not name.startswith("_")]
    returned = {inspect.signature(method).return_annotation for method in methods}
    own = {kind for kind in returned if getattr(kind, "__module__", "").startswith("crawldb")}
    own |= {type(town.check().findings[0]), type(crawldb.pagerank([[1]]))}
    assert len(own) == 12
    assert all(getattr(crawldb, kind.__name__) is kind for kind in own)


def test_errors_name_keywords_and_the_command_line_respells_them(town, db):
    for call, says, respelled in (
        (lambda: town.rank(max_iterations=0), "`max_iterations` must", "--max-iterations must"),
        (town.diff, "Run `recrawl()`", "Run `crawldb recrawl`"),
        (lambda: crawldb.resume(db, max_pages=-1), "`max_pages` must", "--max-pages must"),
        (lambda: crawldb.resume(db, max_page=1), "Try `max_pages`", "Try --max-pages"),
    ):
        with pytest.raises(crawldb.UsageError) as error:
            call()
        assert says in str(error.value) and "--" not in str(error.value)
        assert respelled in CommandLineWording(PARAMETERS, {}).of(error.value.message)


def test_half_read_rows_make_way_for_a_crawl_and_keep_their_snapshot(town, db):
    rows = town.sql("SELECT a.url, (SELECT COUNT(*) FROM crawls) FROM pages a, pages b, pages c")
    next(rows)
    crawldb.recrawl(db=db, workers=0)
    assert [crawls for _, crawls in rows.tuples] == [1] * (26**3 - 1)


def test_rows_too_many_to_keep_say_so(crawl, monkeypatch):
    monkeypatch.setattr(streams, "_MOST_SPOOLED_BYTES", 1000)
    rows = crawl(MILLBROOK, db="crawl.db").sql("SELECT * FROM pages a, pages b, pages c")
    crawldb.recrawl(workers=0)
    with pytest.raises(crawldb.CrawldbError, match="Run the query again"):
        list(rows)


def test_threads_can_make_new_files_at_once(crawl):
    with ThreadPoolExecutor(4) as pool:
        found = pool.map(lambda n: crawl(MILLBROOK, db=f"{n}.db").status(), range(4))
        assert [status["downloaded"] for status in found] == [24] * 4


@pytest.mark.parametrize("workers", [0, 1])
def test_a_program_with_over_1024_files_open_can_crawl(serve, workers):
    site = serve({"/": page("/a"), "/a": lambda _: time.sleep(0.05) or ""})
    script = f"""if True:
        import os, resource, crawldb
        hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        resource.setrlimit(resource.RLIMIT_NOFILE, (min(4096, hard), hard))
        held = [os.open(os.devnull, os.O_RDONLY) for _ in range(1100)]
        print(crawldb.crawl("{site.url}", workers={workers}).status()["downloaded"])"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "2\n"
