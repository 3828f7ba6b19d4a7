"""A React app in four tabs, at 20 ms an answer: crawldb against Crawlee, in each browser.

APP_FOLDER can name another built app, whose finished views match `DRAWN`.
"""

import json
import mimetypes
import os
import shutil
import subprocess
import time
from pathlib import Path

import crawldb
from tests.benchmarks import sites
from tests.benchmarks.measure import CACHE, crawl, median, report, speed, timed
from tests.benchmarks.peers import peer
from tests.server import Server, typed

DRAWN = "#root > :not(nav, p)"
ITEMS = 300


def catalogue():
    folder = CACHE / "catalogue"
    out = folder / "out"
    if not (out / "app.js").exists():
        sites.need("npm", "npm")
        (out / "data").mkdir(parents=True, exist_ok=True)
        shutil.copy(Path(__file__).with_name("catalogue.jsx"), folder)
        packages = ["react", "react-dom", "react-router", "esbuild"]
        subprocess.run(
            ["npm", "install", "--silent", "--prefix", ".", *packages], cwd=folder, check=True
        )
        build = "catalogue.jsx --bundle --minify --jsx=automatic --outfile=out/app.js"
        subprocess.run(["npx", "esbuild", *build.split()], cwd=folder, check=True)
    for number in range(ITEMS):
        others = [(5 * number + step) % ITEMS for step in range(1, 6)]
        item = {"name": f"Product {number}", "others": others}
        (out / f"data/{number}.json").write_text(json.dumps(item))
    shell = "<!doctype html><title>Shop</title><div id=root></div><script src=/app.js></script>"
    (out / "index.html").write_text(shell)
    return out


def serve(folder):
    def answer(request):
        time.sleep(0.02)
        file = folder / request.path[1:]
        file = file if file.is_file() else folder / "index.html"
        return typed(file.read_bytes(), mimetypes.guess_type(file)[0])

    return Server({"*": answer})


def run():
    site = serve(Path(os.environ.get("APP_FOLDER") or catalogue()))
    for name in ("chromium", "chromium-headless-shell"):
        sites.need(name, name)
        compare(site.url, shutil.which(name))
    site.stop()


def compare(url, browser):
    ours = median(lambda: crawl(url, "app.db", "--browser", browser))
    pages = crawldb.open(CACHE / "app.db").status()["downloaded"]
    report(f"{Path(browser).name}: crawldb", f"{ours.seconds:.1f} s", f"{pages} pages")
    spider = Path(__file__).with_name("crawlee_spider.py")
    with (CACHE / "crawlee.txt").open("w+") as said:
        theirs = timed(peer("python"), spider, url, browser, DRAWN, stdout=said)
        said.seek(0)
        figures = f"{theirs.seconds:.1f} s", f"{said.read().strip()} pages"
    report(f"{Path(browser).name}: Crawlee", *figures, speed(ours, theirs))
