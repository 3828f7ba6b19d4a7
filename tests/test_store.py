"""Migrations, copies, and what is particular to PostgreSQL."""

import os
import shutil
import socket
import sqlite3
import subprocess
import sys
import threading
import time
from contextlib import closing, suppress

import pytest
from alembic.script import ScriptDirectory
from sqlalchemy import make_url

import crawldb
from crawldb.store import migrate
from tests.support import (
    MILLBROOK,
    ROOT,
    as_routes,
    cli,
    everything,
    random_links,
    start_cli,
    wait_until,
)


def test_alembic_works_at_the_root_and_finds_no_drift(db, crawl):
    for command in ("upgrade head", "check"):
        alembic = [sys.executable, "-m", "alembic", *command.split()]
        subprocess.run(alembic, cwd=ROOT, env=os.environ | {"CRAWLDB_DB": db}, check=True)
    assert crawl(MILLBROOK, db=db).status()["downloaded"] == 24


def test_the_list_of_revisions_is_alembics():
    revisions = ScriptDirectory(migrate.scripts()).walk_revisions()
    assert tuple(reversed([script.revision for script in revisions])) == migrate.REVISIONS


def test_an_older_database_is_migrated_in_one_transaction(crawl, tmp_path, monkeypatch):
    before = everything(crawl(MILLBROOK, db="crawl.db"))
    scripts = shutil.copytree(migrate.scripts(), tmp_path / "100% migrations")
    monkeypatch.setattr(migrate, "scripts", lambda: scripts)
    monkeypatch.setattr(migrate, "REVISIONS", (*migrate.REVISIONS, "next"))
    step = (
        f"from alembic import op\nrevision, down_revision = 'next', '{migrate.REVISIONS[-2]}'\n"
        "def upgrade():\n    op.execute('ALTER TABLE _url ADD COLUMN extra')\n"
    )
    (scripts / "versions" / "next.py").write_text(step + "    op.execute('NONSENSE')\n")
    with pytest.raises(crawldb.CrawldbError):
        crawldb.open()
    with closing(sqlite3.connect("crawl.db")) as connection:
        assert connection.execute("SELECT COUNT(*) FROM edges").fetchone() == (80,)
    (scripts / "versions" / "next.py").write_text(step)
    assert everything(crawldb.open()) == before
    assert "extra" in crawldb.open().sql("SELECT * FROM _url").columns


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
