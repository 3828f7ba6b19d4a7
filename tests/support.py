"""What many tests need: running the CLI, random sites, and reading a crawl back."""

import json
import os
import random
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections import deque
from contextlib import contextmanager
from pathlib import Path

import pytest
from sqlalchemy import NullPool, create_engine

from tests import forked
from tests.server import Reply, page, redirect

ROOT = Path(__file__).parents[1]
MILLBROOK = ROOT / "millbrook"
WORDED_FOR_PYTHON = re.compile(r"`\w+[`(=]")
CRAWLDB = [sys.executable, "-m", "crawldb"]


def vectors(name):
    """Public test data that is not part of this repository."""
    path = ROOT.parent / "shared" / "vectors" / name
    if not path.exists():
        pytest.skip(f"the {name} test vectors are not here")
    return path


def cli(*args, exits=0, prefix=(), **options):
    if prefix or options or sys.platform != "linux":
        command = [*prefix, *CRAWLDB, *map(str, args)]
        done = subprocess.run(command, capture_output=True, text=True, **options)
    else:
        done = forked.run(list(map(str, args)))
    assert "Traceback" not in done.stderr
    assert not WORDED_FOR_PYTHON.search(done.stderr), done.stderr
    assert exits in (None, done.returncode), done.stderr
    return done


def read_only_cli(db, *args, exits=0):
    """On a copy that cannot be written, in a folder that cannot either."""
    with tempfile.TemporaryDirectory() as folder:
        copy = shutil.copyfile(db, Path(folder, "kept.db"))
        copy.chmod(0o444)
        copy.parent.chmod(0o555)
        # Root may write anywhere, until it gives up that capability.
        prefix = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
        return cli(*args, "--db", copy, exits=exits, prefix=prefix)


def cli_rows(*args, exits=0):
    return json.loads(cli(*args, "--format", "json", exits=exits).stdout)


def start_cli(*args, **options):
    command = [*CRAWLDB, *map(str, args)]

    def hear_signals():  # even in a background job, or under nohup
        for number in (signal.SIGINT, signal.SIGHUP):
            signal.signal(number, signal.SIG_DFL)

    return subprocess.Popen(
        command, stderr=subprocess.PIPE, text=True, preexec_fn=hear_signals, **options
    )


@contextmanager
def connected(db):
    """As another program would connect, with no upgrade."""
    url = db if "://" in db else f"sqlite:///{db}"
    with create_engine(url, poolclass=NullPool, isolation_level="AUTOCOMMIT").connect() as opened:
        yield lambda sql: opened.exec_driver_sql(sql, execution_options={"no_parameters": True})


def wait_until(condition, seconds=40):
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError
        time.sleep(0.01)


def path_of(url):
    return "/" + url.split("/", 3)[3] if url and url.count("/") > 2 else url


def by_path(database, column="outcome", view="urls"):
    return {path_of(row["url"]): row[column] for row in database.sql(f"SELECT * FROM {view}")}


def broken_targets(database):
    return {(path_of(link["target"]), link["reason"]) for link in database.broken()}


def audited(database, check):
    return {path_of(row["url"]) for row in database.audit(check)}


def everything(database):
    """All that two crawls of one site must agree on."""
    queries = {
        "urls": "url, internal, outcome, status, reason, distance",
        "pages": "url, title, distance, in_sitemap",
        "links": "*",
        "edges": "*",
        "broken_links": "*",
        "redirects": "*",
    }
    found = {
        view: sorted(map(tuple, database.sql(f"SELECT {columns} FROM {view}").tuples), key=repr)
        for view, columns in queries.items()
    }
    ranks = {row["url"]: row["pagerank"] for row in database.sql("SELECT * FROM ranks")}
    return found | {"ranks": {url: round(rank, 9) for url, rank in ranks.items()}}


def random_links(seed, size, redirects=0.2, most_links=4):
    """For each path, a list of the paths it links, or the one it redirects to. Some are missing."""
    rng = random.Random(seed)
    paths = ["/"] + [f"/p{number}" for number in range(1, size)]
    targets = [*paths, "/gone", "/lost"]
    site = {"/": rng.sample(paths, min(3, size))}
    for path in paths[1:]:
        is_redirect = rng.random() < redirects
        links = rng.choices(targets, k=rng.randint(0, most_links))
        site[path] = rng.choice(targets) if is_redirect else links
    return site


def as_routes(site) -> dict[str, str | Reply]:
    return {
        path: redirect(to) if isinstance(to, str) else page(*to, title=path)
        for path, to in site.items()
    }


def plain_search(site):
    """Distances by a breadth-first search in which a redirect costs nothing."""
    distances, queue = {}, deque([("/", 0)])
    while queue:
        path, distance = queue.popleft()
        if path not in distances:
            distances[path] = distance
            to = site.get(path, [])
            if isinstance(to, str):
                queue.appendleft((to, distance))
            else:
                queue.extend((target, distance + 1) for target in to)
    return distances


def prose(seed, length=80):
    """Made-up words, the same for the same seed and unlike any other's."""
    draw = random.Random(seed)
    return " ".join("".join(draw.choices("abcdefghiklmnoprstu", k=6)) for _ in range(length))


def write_folder(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder
