"""Stored crawls keep opening, and an upgrade touches only what crawldb made."""

import json
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import fields

import pytest
from alembic.script import ScriptDirectory
from sqlalchemy import make_url

import crawldb
from crawldb.model import CrawlState, Totals
from crawldb.options import Settings
from crawldb.store.schema import frozen_views, migrate
from tests.released.site import START, routes
from tests.support import MILLBROOK, ROOT, connected, everything, read_only_cli

RELEASED = ROOT / "tests" / "released" / "0001"
VIEWS = ("urls", "pages", "links", "edges", "broken_links", "redirects", "ranks")
ALL_VIEWS = ("crawls", *VIEWS, *(f"all_{view}" for view in VIEWS))


def contents(db, views=ALL_VIEWS):
    """With the columns that the first release had, which come first."""
    widths = {"pages": 15, "all_pages": 16}
    with connected(db) as run:
        found = {view: run(f"SELECT * FROM {view}").all() for view in views}
    return {
        view: sorted((row[: widths.get(view)] for row in rows), key=repr)
        for view, rows in found.items()
    }


def alembic(db, *args, root=ROOT):
    command = [sys.executable, "-m", "alembic", *args]
    subprocess.run(command, cwd=root, env=os.environ | {"CRAWLDB_DB": db}, check=True)


@pytest.fixture
def old(db):
    return restored(RELEASED, db)


def restored(release, db):
    """Two finished crawls, as a release stored them."""
    if "://" not in db:
        return shutil.copyfile(release / "history.sqlite", db)
    schema = make_url(db).query["options"].partition("=")[2]
    dump = (release / "history.postgresql.sql").read_text(encoding="utf-8")
    with connected(db) as run:
        run(dump.replace("public.", f"{schema}."))
    return db


@pytest.fixture
def town(serve, monkeypatch):
    proxy = serve(routes(), etags=True)
    monkeypatch.setenv("http_proxy", proxy.url)
    return proxy


def test_every_view_is_the_same_after_the_upgrade_and_the_history_goes_on(old, town):
    before = contents(old)
    assert all(before.values())
    assert [row["broken"] for row in crawldb.open(old).history()] == [5, 37]
    assert contents(old) == before
    town.routes = routes(edited=True)
    assert not list(crawldb.recrawl(db=old, workers=0).diff())


def test_format_0007_keeps_its_rows_its_bodies_its_index_and_an_imported_table(db, town):
    def whole(views=(*ALL_VIEWS, "all_alternates", "all_texts", "traffic")):
        with connected(db) as run:
            return [sorted(run(f"SELECT * FROM {view}").all(), key=repr) for view in views]

    restored(RELEASED.with_name("0007"), db)
    if "://" not in db:
        with connected(db) as run:
            run("CREATE VIEW faulty AS SELECT * FROM long_gone")
    before, found = whole(), crawldb.open(db)
    assert whole() == before and found.status()["conclusive"]
    assert next(found.search("new terms"))["url"] == START + "terms"
    assert b"<h2 id=law>" in crawldb.open(db, 1).cat("/terms")
    town.routes = routes(edited=True)
    assert not list(crawldb.recrawl(db=db, workers=0).diff())


def test_an_old_crawl_that_skipped_a_trap_is_inconclusive(db):
    restored(RELEASED.with_name("0007"), db)
    with connected(db) as run:
        run("UPDATE _visit SET outcome = 'skipped', reason = 'trap: /*' WHERE outcome = 'blocked'")
    status = crawldb.open(db).status()
    assert (status["unseen"], status["conclusive"]) == (1, False)


def test_an_old_crawl_says_to_recrawl_for_content_and_the_recrawl_gets_it(old, town):
    before = crawldb.open(old)
    for needs_bodies in (lambda: before.search("terms"), lambda: before.audit("missing-h1")):
        with pytest.raises(crawldb.CrawldbError, match=r"older versions.*recrawl"):
            needs_bodies()
    findings = before.audit()
    assert "missing-description" in findings.notes[0]
    assert "missing-description" not in {row["check"] for row in findings}
    town.routes = routes(edited=True)
    after = crawldb.recrawl(db=old, workers=0)
    assert next(after.search("new terms"))["url"] == START + "terms"


def test_a_users_table_keeps_a_name_that_a_new_view_would_take(old, town, caplog):
    with connected(old) as run:
        run("CREATE TABLE texts AS SELECT url FROM pages")
    before = contents(old, ["texts"])
    assert next(crawldb.recrawl(db=old, workers=0).search("lone"))["url"] == START + "lone"
    assert contents(old, ["texts"]) == before and "named texts" in caplog.text


@pytest.mark.parametrize("release", ["0001", "0007"])
def test_an_interrupted_crawl_resumes_to_what_an_unbroken_one_gives(town, crawl, release):
    db = shutil.copyfile(RELEASED.with_name(release) / "interrupted.sqlite", "old.db")
    views = [view for view in ALL_VIEWS if "links" not in view]
    before, links = contents(db, views), contents(db, ["links"])["links"]
    assert crawldb.open(db).status()["queued"] > 0
    assert contents(db, views) == before
    assert contents(db, ["links"])["links"] == [(*link[:-1], None) for link in links]  # template
    resumed = crawldb.resume(db, delay=0, workers=0)
    assert START not in town.paths()
    assert everything(resumed) == everything(crawl(START, delay=0))


def test_the_views_have_not_drifted_from_the_newest_revision():
    assert not any(map(frozen_views.drift, frozen_views.DIALECTS)), "add a revision"


def test_the_stored_json_has_not_drifted_from_the_newest_revision(old):
    [row] = crawldb.open(old).sql("SELECT * FROM _crawl WHERE id = 1")
    for column, shape in (("settings", Settings), ("state", CrawlState), ("totals", Totals)):
        assert set(json.loads(row[column])) == {field.name for field in fields(shape)}


def test_the_first_revision_still_makes_what_was_released():
    def schema(file):
        with closing(sqlite3.connect(file)) as connection:
            return sorted(connection.execute("SELECT name, sql FROM sqlite_master"), key=str)

    alembic(os.path.abspath("new.db"), "upgrade", "0001")
    assert schema("new.db") == schema(shutil.copyfile(RELEASED / "history.sqlite", "old.db"))


def test_the_list_of_revisions_is_alembics():
    revisions = ScriptDirectory(migrate.scripts()).walk_revisions()
    assert tuple(reversed([script.revision for script in revisions])) == migrate.REVISIONS


def test_alembic_finds_no_drift_beside_a_users_tables(db, crawl):
    alembic(db, "upgrade", "head")
    with connected(db) as run:
        run("CREATE TABLE notes (url text)")
    alembic(db, "check")
    assert crawl(MILLBROOK, db=db).status()["downloaded"] == 24


def test_autogenerate_freezes_a_changed_view_and_leaves_the_database_alone(crawl, tmp_path):
    crawl(MILLBROOK, db="crawl.db")
    before, checkout = contents("crawl.db"), tmp_path / "checkout"
    for name in ("crawldb", "migrations"):
        shutil.copytree(ROOT / name, checkout / name)
    shutil.copy(ROOT / "alembic.ini", checkout)
    [views] = checkout.rglob("views.py")
    views.write_text(views.read_text().replace('"v.hops"', '"v.hops + 100"'))
    db = str(tmp_path / "crawl.db")
    alembic(db, "revision", "--autogenerate", "--rev-id", "9999", root=checkout)
    assert contents(db) == before
    frozen = (checkout / "migrations" / "views" / "9999.sqlite.sql").read_text()
    assert frozen.count("CREATE VIEW") == frozen.count("v.hops + 100") == 2
    alembic(db, "upgrade", "head", root=checkout)
    with connected(db) as run:
        assert run("SELECT COUNT(*) FROM sqlite_master WHERE sql LIKE '%+ 100%'").scalar() == 2


def test_an_upgrade_keeps_a_users_tables_and_views(old):
    with connected(old) as run:
        run("CREATE TABLE notes AS SELECT url FROM pages")
        run("CREATE VIEW ours AS SELECT * FROM links JOIN notes ON url = source")
        if "://" not in old:
            run("CREATE TRIGGER noted INSTEAD OF DELETE ON links BEGIN DELETE FROM notes; END")
    before = contents(old, ["notes", "ours"])
    crawldb.open(old)
    assert contents(old, ["notes", "ours"]) == before
    if "://" not in old:
        with connected(old) as run:
            run("DELETE FROM links")
        assert contents(old, ["notes"]) == {"notes": []}


@pytest.mark.parametrize("db", ["postgres"], indirect=True)
def test_a_reader_is_told_who_can_upgrade_and_keeps_its_grants(old):
    url, role = make_url(old), f"reader_{uuid.uuid4().hex}"
    schema = url.query["options"].partition("=")[2]
    as_reader = url.update_query_dict({"options": f"{url.query['options']} -crole={role}"})
    reader = as_reader.render_as_string(hide_password=False)
    with connected(old) as run:
        run(f"CREATE ROLE {role}; GRANT USAGE ON SCHEMA {schema} TO {role}")
        run(f"GRANT SELECT ON ALL TABLES IN SCHEMA {schema} TO {role}")
        try:
            with pytest.raises(crawldb.CrawldbError, match=r"older version.*role that owns"):
                crawldb.open(reader)
            crawldb.open(old)
            assert contents(reader) == contents(old)
            assert crawldb.open(reader).status()["broken"] == 37
            assert list(crawldb.open(reader).diff()) and contents(reader, ["alternates"])
        finally:
            run(f"DROP OWNED BY {role}; DROP ROLE {role}")


def test_an_upgrade_survives_a_kill(old):
    before = contents(old)
    script = """if True:
        import os, signal, sys, crawldb
        from crawldb.store.schema import frozen_views
        apply = frozen_views.apply
        frozen_views.apply = lambda *a: (apply(*a), os.kill(os.getpid(), signal.SIGKILL))
        crawldb.open(sys.argv[1])"""
    assert subprocess.run([sys.executable, "-c", script, old]).returncode == -signal.SIGKILL
    assert contents(old) == before
    assert crawldb.open(old).status()["broken"] == 37


def test_several_readers_can_open_an_old_database_at_once(old):
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(lambda _: crawldb.open(old).status()["broken"], range(4))) == {37}


def test_an_old_file_that_cannot_be_written_gets_a_clear_message():
    done = read_only_cli(RELEASED / "history.sqlite", "status", exits=3)
    assert "older version of crawldb" in done.stderr and "open the copy" in done.stderr
