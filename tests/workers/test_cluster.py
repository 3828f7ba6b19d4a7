"""Crawling on a real Dask scheduler with worker processes, all on loopback."""

import json
import os
import subprocess
import sys
import time
from itertools import pairwise

import pytest

import crawldb
from crawldb.workers import cluster as cluster_module
from tests.crawler.rendering.apps import data, needs_a_browser, shop
from tests.server import Reply, page
from tests.support import (
    MILLBROOK,
    as_routes,
    by_path,
    cli,
    everything,
    random_links,
    start_cli,
    wait_until,
    write_folder,
)

pytest.importorskip("distributed")


class Dask:
    def __init__(self, folder):
        self.processes, file = [], folder / "scheduler.json"
        self.start("scheduler", "--port", 0, "--scheduler-file", file)
        wait_until(lambda: file.exists() and file.read_text().endswith("}"))
        self.address = json.loads(file.read_text())["address"]

    def start(self, role, *args, **options):
        quiet = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        command = [sys.executable, "-m", f"distributed.cli.dask_{role}", *quiet, *map(str, args)]
        self.processes.append(subprocess.Popen(command, stderr=subprocess.DEVNULL, **options))
        return self.processes[-1]

    def add_worker(self, **options):
        return self.start("worker", self.address, "--nthreads", 4, "--no-nanny", **options)


@pytest.fixture
def dask(tmp_path):
    cluster = Dask(tmp_path)
    yield cluster
    for process in cluster.processes:
        process.kill()
        process.wait()


@needs_a_browser
def test_an_app_is_rendered_from_what_the_cluster_fetches(serve, crawl, dask):
    dask.add_worker()
    site = serve({"/": shop("#"), "/api/1.json": data({"name": "Kettle"})})
    assert by_path(crawl(site.url, cluster=dask.address), "title", "pages")["/#/item/1"] == "Kettle"


def test_a_crawl_survives_a_worker_and_the_engine_dying(serve, crawl, db, dask):
    routes = as_routes(random_links(7, 300, most_links=8))
    site = serve({"*": lambda request: time.sleep(0.02) or routes.get(request.path, 404)})
    doomed, _ = dask.add_worker(), dask.add_worker()
    crawler = start_cli(
        "crawl", site.url, "--db", db, "--cluster", dask.address, "--concurrency", 3
    )
    wait_until(lambda: len(site.log) > 60)
    assert site.most_in_flight <= 3
    doomed.kill()
    dask.add_worker()
    wait_until(lambda: len(site.log) > 150)
    crawler.kill()
    crawler.wait()
    cli("resume", "--db", db, "--cluster", dask.address)
    assert site.most_in_flight <= 3 + 3  # the server still counts the killed worker's requests
    assert everything(crawldb.open(db)) == everything(crawl(site.url))


def test_the_delay_and_cookies_hold_across_workers(serve, dask):
    leaves = [f"/{number}" for number in range(14)]
    routes = {"/": Reply(page(*leaves), headers={"Set-Cookie": "a=1"})}
    doomed, _ = dask.add_worker(), dask.add_worker()

    def leaf(request):
        if request.path == "/4":
            doomed.kill()
        return "" if request.headers["Cookie"] == "a=1" else 403

    site = serve(routes | dict.fromkeys(leaves, leaf))
    assert start_cli("crawl", site.url, "--cluster", dask.address, "--delay", 0.1).wait() == 0
    assert min(later.at - earlier.at for earlier, later in pairwise(site.log)) >= 0.1
    assert set(by_path(crawldb.open()).values()) == {"ok"}


def test_what_a_cluster_cannot_do_gets_a_clear_error(serve, dask, tmp_path, monkeypatch):
    site = serve({"/": ""})
    monkeypatch.setattr(cluster_module, "_CONNECT_SECONDS", 0.5)
    with pytest.raises(crawldb.CrawldbError, match="Cannot reach the Dask scheduler"):
        crawldb.crawl(site.url, cluster="tcp://127.0.0.1:1")
    with pytest.raises(crawldb.UsageError, match="cannot read your folder"):
        crawldb.crawl(MILLBROOK, cluster="tcp://127.0.0.1:1")
    older = {"crawldb/__init__.py": "", "crawldb/version.py": "__version__ = '0.0.1'"}
    dask.add_worker(env=os.environ | {"PYTHONPATH": str(write_folder(tmp_path / "older", older))})
    assert "has crawldb 0.0.1" in cli("crawl", site.url, "--cluster", dask.address, exits=3).stderr
    assert not site.log


@pytest.mark.parametrize(
    ("module", "extra", "options"),
    [
        ("distributed", "cluster", {"cluster": "tcp://127.0.0.1:1"}),
        ("psycopg", "postgres", {"db": "postgresql://127.0.0.1:1/x"}),
    ],
)
def test_a_missing_extra_is_named(monkeypatch, module, extra, options):
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(crawldb.CrawldbError, match=f"needs the {extra} extra"):
        crawldb.crawl("http://127.0.0.1:1/", workers=0, **options)
