"""However a crawl is stopped, running it again gives what an unbroken crawl gives."""

import os
import random
import resource
import signal
import sqlite3
import time
from contextlib import closing, suppress

import psutil
import pytest

import crawldb
from tests.server import page, redirect
from tests.support import (
    as_routes,
    by_path,
    cli,
    everything,
    prose,
    random_links,
    start_cli,
    wait_until,
)


def slow_site(serve, size=500):
    """No two of its answers are alike, so none is asked for twice."""
    links = random_links(7, size, redirects=0, most_links=8)
    routes = {path: page("/", *to, extra=prose(path, 30)) for path, to in links.items()}
    routes["/p7"] = redirect("/p8")
    return serve({"*": lambda request: time.sleep(0.02) or routes.get(request.path, 404)})


def committed(db):
    with suppress(crawldb.CrawldbError):
        return {path for path, outcome in by_path(crawldb.open(db)).items() if outcome != "queued"}
    return set()


def is_gone(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


def stop_after(site, requests, how, *args):
    crawler, goal = start_cli(*args), len(site.log) + requests
    wait_until(lambda: len(site.log) >= goal)
    workers = psutil.Process(crawler.pid).children()
    assert workers
    crawler.send_signal(how)
    message = crawler.communicate()[1]
    wait_until(lambda: all(map(is_gone, workers)))
    return crawler.returncode, message


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGINT], ids=["kill", "ctrl-c"])
def test_stopped_at_random_moments(serve, crawl, db, how):
    site, rng = slow_site(serve), random.Random(how)
    expected = everything(crawl(site.url))
    done = set()
    for requests in [1, *(rng.randint(2, 80) for _ in range(4))]:
        site.log.clear()
        code, message = stop_after(
            site, requests, how, "crawl", site.url, "--db", db, "--concurrency", 4
        )
        assert not done.intersection(site.paths())
        done = committed(db)
        if how == signal.SIGINT:
            assert (code, "crawldb resume" in message) == (130, True)
    assert done
    site.log.clear()
    cli("crawl", site.url, "--db", db, "--concurrency", 16)
    assert not done.intersection(site.paths())
    assert everything(crawldb.open(db)) == expected


def test_ctrl_c_waits_for_no_request_and_leaves_one_plain_file(serve, tmp_path):
    site = serve({"/": page("/hangs"), "/hangs": lambda _: time.sleep(600)})
    code, _ = stop_after(site, 3, signal.SIGINT, "crawl", site.url, "--timeout", 600)
    assert code == 130
    assert [file.name for file in tmp_path.iterdir()] == ["crawl.db"]
    assert by_path(crawldb.open(), "pagerank", "ranks") == {"/": 1}


def test_a_killed_worker_is_replaced(serve, crawl):
    site = slow_site(serve, 200)
    crawler = start_cli("crawl", site.url, "--concurrency", 4)
    wait_until(lambda: len(site.log) > 40)
    psutil.Process(crawler.pid).children()[0].kill()
    assert crawler.wait() == 0
    assert everything(crawldb.open()) == everything(crawl(site.url))


def test_a_killed_recrawl_leaves_the_last_crawl_whole(serve, crawl, db):
    site = slow_site(serve, 300)
    before = everything(crawl(site.url, db=db))
    stop_after(site, 60, signal.SIGKILL, "recrawl", "--db", db, "--concurrency", 2)
    found = crawldb.open(db)
    assert everything(found) == before
    assert found.check().incomplete
    changes = found.diff()
    assert (list(changes), "unfinished" in changes.caveat) == ([], True)
    assert everything(crawldb.resume(db, concurrency=16)) == before
    assert [row["finished"] for row in found.history()] == [True, True]


def test_readers_work_during_a_crawl_and_a_second_crawler_is_kept_out(serve, db):
    site = serve({"/": page("/hangs"), "/hangs": lambda _: time.sleep(600)})
    crawler = start_cli("crawl", site.url, "--db", db)
    try:
        wait_until(lambda: "/hangs" in site.paths())
        assert "Another crawldb is writing" in cli("resume", "--db", db, exits=3).stderr
        running = crawldb.open(db)
        assert by_path(running) == {"/": "ok", "/hangs": "queued"}
        assert not list(running.sql("SELECT * FROM ranks"))
        assert list(running.sql("SELECT template FROM links")) == [{"template": None}]
        assert running.show("/")["pagerank"] == next(running.rank())["pagerank"] == 1
    finally:
        crawler.kill()
        crawler.wait()


def test_a_full_disk_loses_nothing(serve, crawl):
    site = serve(as_routes(random_links(3, 600, most_links=40)))

    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (400_000, 400_000))

    assert "disk may be full" in cli("crawl", site.url, exits=3, preexec_fn=small_disk).stderr
    with closing(sqlite3.connect("crawl.db")) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    assert committed("crawl.db")
    assert everything(crawldb.resume(workers=0)) == everything(crawl(site.url))


def test_a_page_that_kills_its_worker_costs_no_other(serve, tmp_path):
    leaves = [f"/p{number}" for number in range(60)]
    routes = dict.fromkeys(leaves, lambda _: time.sleep(0.02) or page())
    site = serve(routes | {"/": page(*leaves), "/p20": "poison"})
    (tmp_path / "sitecustomize.py").write_text(
        "import os, turbohtml\n"
        "parse = turbohtml.parse\n"
        "turbohtml.parse = lambda body, **o: os._exit(9) if body == b'poison' else parse(body, **o)"
    )
    cli("crawl", site.url, "--workers", 1, env=os.environ | {"PYTHONPATH": str(tmp_path)})
    assert [path for path, why in by_path(crawldb.open(), "reason").items() if why] == ["/p20"]


@pytest.mark.filterwarnings("ignore::pytest.PytestUnhandledThreadExceptionWarning")
def test_a_crash_of_the_socket_loop_stops_the_crawl_for_a_resume(serve, crawl, monkeypatch):
    def run_out_of_memory(*_):
        raise MemoryError

    site = serve({"/": page("/a"), "/a": page()})
    with monkeypatch.context() as patch:
        patch.setattr("crawldb.load.http._response", run_out_of_memory)
        with pytest.raises(crawldb.IncompleteError, match="worker crashed"):
            crawl(site.url, db="crawl.db", workers=0)
    assert crawldb.resume(db="crawl.db").status()["finished"]
