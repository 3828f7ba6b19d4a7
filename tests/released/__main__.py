"""Writes a format's stored crawls with the release that made it, once. They are never rewritten.

python -m tests.released FORMAT PATH_OF_THAT_CRAWLDB URL_OF_AN_EMPTY_POSTGRESQL_DATABASE
"""

import os
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from tempfile import NamedTemporaryFile

from tests.released.site import START, routes
from tests.server import Server
from tests.support import wait_until

revision, crawldb, postgres = sys.argv[1:]
folder = Path(__file__).parent / revision
folder.mkdir()
proxy = Server({}, etags=True)
os.environ["http_proxy"] = proxy.url
visits = NamedTemporaryFile("w", suffix=".csv")  # noqa: SIM115
print("Page,Views\n/terms,120\n/new,7", file=visits, flush=True)

for db in (folder / "history.sqlite", postgres):
    for command, edited in (("crawl", False), ("recrawl", True)):
        proxy.routes = routes(edited)
        subprocess.run([crawldb, command, START, "--delay", "0", "--db", db], check=True)
    subprocess.run([crawldb, "search", "terms", "--db", db], check=True)  # which fills the index
    imported = [crawldb, "import", visits.name, "--into", "traffic", "--db", db]
    subprocess.run(imported, check=True)
dump = ["pg_dump", "--no-owner", "--no-privileges", "--inserts", "--rows-per-insert=100", postgres]
lines = subprocess.check_output(dump, text=True).splitlines(keepends=True)
statements = [line for line in lines if line.strip() and not line.startswith(("--", "\\"))]
(folder / "history.postgresql.sql").write_text("".join(statements), encoding="utf-8")

proxy.routes = routes() | {START + "terms": lambda _: time.sleep(600)}
proxy.log.clear()
killed = folder / "interrupted.sqlite"
with subprocess.Popen([crawldb, "crawl", START, "--delay", "0.1", "--db", killed]) as crawler:
    wait_until(lambda: len(proxy.log) > 20)
    crawler.kill()
with closing(sqlite3.connect(killed)) as connection:
    connection.execute("SELECT * FROM crawls")  # closing folds the log into the file
Path(f"{killed}-lock").unlink()
