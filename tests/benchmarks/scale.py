"""A hundred thousand pages against a million: time, memory, and the queries on each."""

import subprocess
import sys
import time
from pathlib import Path

from tests.benchmarks import sites
from tests.benchmarks.measure import CACHE, CRAWLDB, ask, crawl, fresh, median, report, timed
from tests.support import MILLBROOK, wait_until

SMALL, LARGE = 100_000, 1_000_000
READ_EDGES = """import sqlite3, sys
for _ in sqlite3.connect(sys.argv[1]).execute("SELECT * FROM edges"): pass"""
WHOLE_SITE = [
    ["rank", "--top", 10],
    ["broken"],
    ["audit"],
    ["path", "page7.html", "page99999.html"],
    ["diff"],
    ["export", "-o", "out.dot"],
    ["matrix", "-o", "out.npz"],
    ["report", "-o", "out.html"],
]


def run():
    measured = {}
    for size in (SMALL, LARGE):
        name = f"random-{size}.db"
        with sites.nginx(sites.generated(size)) as url:
            first = crawl(url, name)
            report(
                f"crawl of {size:,}", first, f"file {(CACHE / name).stat().st_size / 1e6:.0f} MB"
            )
            measured[size] = {"crawl": first, "recrawl": ask(name, "recrawl")}
        measured[size] |= {" ".join(map(str, args)): ask(name, *args) for args in WHOLE_SITE}
    for label, large in measured[LARGE].items():
        small = measured[SMALL][label]
        report(label, small, "then", large, f"{large.seconds / small.seconds:.1f} times")
    report("size of the report", f"{(CACHE / 'out.html').stat().st_size / 1e6:.1f} MB")

    report("reading all of the edges view", timed(sys.executable, "-c", READ_EDGES, name))

    crawl(MILLBROOK, "town.db")
    pages = {
        "town.db": "http://site.invalid/map.html",
        name: url.replace("index.html", sites.path_of(54321)),
    }
    for command in (["status"], ["show", "{}"], ["sql", "SELECT * FROM links WHERE target = '{}'"]):
        town, large = (lookup(file, command, page) for file, page in pages.items())
        report(command[0], f"{town:.2f} s on Millbrook, {large:.2f} s", f"{large / town:.2f} times")
    resume()


def lookup(file, command, page):
    return median(lambda: ask(file, *(word.format(page) for word in command)), 5).seconds


def resume():
    """Killed a quarter of the way in, by when most of the site is queued."""
    log = fresh("access.log")
    with sites.nginx(sites.generated(LARGE), log) as url:
        command = [CRAWLDB, "crawl", url, "--db", fresh("killed.db")]
        with subprocess.Popen(command) as crawler:
            wait_until(lambda: Path(log).stat().st_size > 27 * LARGE / 4, 600)
            crawler.kill()
        time.sleep(1)
        log.write_text("")
        began = time.time()
        with subprocess.Popen(command) as crawler:
            wait_until(lambda: len(log.read_text().splitlines()) > 2)
            crawler.kill()
    first_page = float(log.read_text().splitlines()[1].split()[0])  # after robots.txt
    report("resume: first page requested after", f"{first_page - began:.2f} s")
