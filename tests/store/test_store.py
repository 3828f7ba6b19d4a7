"""Copies, other programs beside crawldb, and what is particular to each database."""

import os
import shutil
import socket
import sqlite3
import subprocess
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path, PureWindowsPath

import pytest
from sqlalchemy import make_url

import crawldb
from crawldb.store import sqlite
from tests.server import page
from tests.support import (
    MILLBROOK,
    as_routes,
    cli,
    connected,
    everything,
    random_links,
    start_cli,
    wait_until,
)


def test_copy_moves_the_history_there_and_back(serve, crawl, db):
    site = serve(as_routes(random_links(2, 40)), etags=True)
    crawl(site.url, db="crawl.db")
    site.routes = as_routes(random_links(3, 40))
    original = crawldb.recrawl(workers=0)
    for copied in (crawldb.copy("crawl.db", db), crawldb.copy(db, "back.db")):
        assert everything(copied) == everything(original)
        assert list(copied.history()) == list(original.history())
        assert list(copied.diff()) == list(original.diff())
    assert not list(crawldb.recrawl(db=db, workers=0).diff())
    assert "already holds a crawl" in cli("copy", "crawl.db", db, exits=2).stderr


@pytest.mark.parametrize(
    "url",
    [
        "me:sesame@127.0.0.1:1/x",
        "127.0.0.1:1/x?password=sesame",
        "me:open@sesame@127.0.0.1:1/x",
        "me:sesame/x",
    ],
)
def test_a_password_shows_in_no_message(url):
    with pytest.raises(crawldb.CrawldbError) as error:
        crawldb.open("postgresql://" + url)
    assert "sesame" not in str(error.value)


class Relay:
    """Stands between the crawler and PostgreSQL, so that the server can seem to go away."""

    def __init__(self, url):
        self.server, self.sockets = make_url(url), []
        self.listener = socket.create_server(("127.0.0.1", 0))
        relayed = self.server.set(host="127.0.0.1", port=self.listener.getsockname()[1])
        self.url = relayed.render_as_string(hide_password=False)
        threading.Thread(target=self.accept, daemon=True).start()

    def accept(self):
        with suppress(OSError):
            while True:
                ends = (
                    self.listener.accept()[0],
                    socket.create_connection((self.server.host, self.server.port or 5432)),
                )
                self.sockets += ends
                for pair in (ends, ends[::-1]):
                    threading.Thread(target=self.pump, args=pair, daemon=True).start()

    def pump(self, source, target):
        with suppress(OSError):
            target.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while data := source.recv(65536):
                target.sendall(data)

    def cut(self):
        for end in (self.listener, *self.sockets):
            with suppress(OSError), end:
                end.shutdown(socket.SHUT_RDWR)


def test_a_lost_connection_stops_the_crawl_resumably(serve, crawl, new_postgres):
    routes, db = as_routes(random_links(7, 300, most_links=8)), new_postgres()
    site = serve({"*": lambda request: time.sleep(0.02) or routes.get(request.path, 404)})
    relay = Relay(db)
    crawler = start_cli("crawl", site.url, "--db", relay.url, "--concurrency", 2)
    wait_until(lambda: len(site.log) > 50)
    relay.cut()
    message = crawler.communicate()[1]
    assert (crawler.returncode, "Lost the connection" in message) == (4, True), message
    assert everything(crawldb.resume(db, concurrency=16)) == everything(crawl(site.url))


def test_a_teams_own_objects_are_left_alone(crawl, new_postgres):
    db = new_postgres()
    with connected(db) as run:
        run("CREATE TABLE alembic_version AS SELECT 'theirs' AS version_num")
        run("CREATE VIEW pages AS SELECT 7 AS n")
        with pytest.raises(crawldb.CrawldbError, match=r'"pages" already exists.*search_path'):
            crawl(MILLBROOK, db=db)
        assert run("SELECT * FROM pages").all() == [(7,)]
        run("ALTER VIEW pages RENAME TO their_pages")
        assert crawl(MILLBROOK, db=db).status()["downloaded"] == 24
        assert run("SELECT * FROM alembic_version").all() == [("theirs",)]


def test_a_second_site_leaves_the_first_alone_further_along_the_path(serve, crawl, new_postgres):
    first, second = new_postgres(), make_url(new_postgres())
    before = everything(crawl(MILLBROOK, db=first))
    path = second.query["options"] + "," + make_url(first).query["options"].partition("=")[2]
    both = second.update_query_dict({"options": path}).render_as_string(hide_password=False)
    assert crawl(serve({"/": ""}).url, db=both).status()["downloaded"] == 1
    assert everything(crawldb.open(first)) == before


@pytest.fixture
def pgbouncer(new_postgres):
    """A pool of one session in transaction mode, so every client gets the last one's."""
    if not (program := shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin")):
        pytest.skip("PgBouncer is not installed")
    url = make_url(new_postgres())
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o755)
        Path(folder, "ini").write_text(
            f"""[databases]
pooled = host={url.host} port={url.port or 5432} dbname={url.database} user={url.username} \
connect_query='SET {url.query["options"][2:]}'
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = any
pool_mode = transaction
default_pool_size = 1
"""
        )
        user = ["-u", "nobody"] if os.geteuid() == 0 else []
        with subprocess.Popen([program, "-q", *user, f"{folder}/ini"]) as server:
            try:
                wait_until(lambda: accepts(port))
                yield f"postgresql+psycopg://{url.username}@127.0.0.1:{port}/pooled"
            finally:
                server.kill()


def accepts(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def test_behind_a_pooler_no_lock_or_setting_outlives_a_command(serve, crawl, pgbouncer):
    def left_behind():
        with connected(pgbouncer) as run:
            locks = "SELECT 1 FROM pg_locks WHERE locktype = 'advisory' AND pid = pg_backend_pid()"
            changed = "SELECT name FROM pg_settings WHERE source = 'session'"
            return run(locks).all(), run(changed).all()

    clean = left_behind()
    site = serve({"/": page("/a"), "/a": lambda _: time.sleep(600)})
    crawler = start_cli("crawl", site.url, "--db", pgbouncer)
    wait_until(lambda: "/a" in site.paths())
    crawler.kill()
    crawler.communicate()
    site.routes["/a"] = ""
    for _ in range(2):
        found = crawl(site.url, db=pgbouncer)
    assert found.check(assert_empty="SELECT 1 WHERE FALSE").passed and found.prune(1) == [1]
    assert left_behind() == clean


def test_a_finished_crawl_is_whole_in_its_file_beside_an_idle_reader(serve, crawl):
    def page_with_a_reader(_):
        readers.append(sqlite3.connect("crawl.db", check_same_thread=False))
        readers[-1].execute("SELECT * FROM pages").fetchall()
        return ""

    readers = []
    before = everything(crawl(serve({"/": page_with_a_reader}).url, db="crawl.db"))
    assert everything(crawldb.open(shutil.copy("crawl.db", "sent.db"))) == before
    readers.pop().close()


def test_an_sqlite_that_is_too_old_is_named(monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.34.1")
    with pytest.raises(crawldb.CrawldbError, match=r"SQLite 3\.34\.1, and crawldb needs 3\.35"):
        crawldb.crawl(MILLBROOK, workers=0)


def test_a_windows_network_path_makes_a_uri_that_sqlite_takes(tmp_path):
    assert sqlite.file_uri(PureWindowsPath(r"C:\a b\c#.db")) == "file:///C:/a%20b/c%23.db"
    # Here //tmp/x is /tmp/x, so the server's name can stand for the first directory.
    sqlite3.connect(sqlite.file_uri(PureWindowsPath(f"/{tmp_path}/x.db")), uri=True).close()
    assert (tmp_path / "x.db").exists()
