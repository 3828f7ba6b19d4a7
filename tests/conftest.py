import os
import uuid
from functools import partial
from itertools import count

import pytest
from hypothesis import HealthCheck, settings
from sqlalchemy import NullPool, create_engine, make_url

import crawldb
from crawldb.crawler import tasks
from tests.server import Server
from tests.support import MILLBROOK

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

POSTGRES = os.environ.get("CRAWLDB_TEST_POSTGRES")
for name in list(os.environ):
    if name.lower().endswith("_proxy") or name in ("CRAWLDB_DB", "CRAWLDB_AUTH"):
        del os.environ[name]


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def short_back_off(monkeypatch):
    monkeypatch.setattr(tasks, "back_off", lambda failures: 0.03 * min(failures, 5))


@pytest.fixture
def serve():
    servers = []

    def start(routes, **options):
        servers.append(Server(routes, **options))
        return servers[-1]

    yield start
    for server in servers:
        server.stop()


@pytest.fixture
def new_postgres():
    """Gives the URL of an empty database, which is a schema of its own on the test server."""
    if not POSTGRES:
        pytest.skip("set CRAWLDB_TEST_POSTGRES to the URL of a PostgreSQL server")
    url = make_url(POSTGRES).set(drivername="postgresql+psycopg")
    engine, schemas = create_engine(url, poolclass=NullPool, isolation_level="AUTOCOMMIT"), []

    def new():
        schemas.append(f"test_{uuid.uuid4().hex}")
        with engine.connect() as connection:
            connection.exec_driver_sql(f"CREATE SCHEMA {schemas[-1]}")
        own = url.update_query_dict({"options": f"-csearch_path={schemas[-1]}"})
        return own.render_as_string(hide_password=False)

    yield new
    with engine.connect() as connection:
        for schema in schemas:
            connection.exec_driver_sql(f"DROP SCHEMA {schema} CASCADE")


@pytest.fixture(params=["sqlite", "postgres"])
def db(request, tmp_path):
    """An empty database of each kind."""
    if request.param == "sqlite":
        return str(tmp_path / "both.db")
    return request.getfixturevalue("new_postgres")()


@pytest.fixture
def crawl(tmp_path):
    """Crawls in this process, each time into a new SQLite file unless given a `db`."""
    numbers = count()

    def run(*starts, **options):
        defaults = {"db": tmp_path / f"crawl{next(numbers)}.db", "workers": 0}
        return crawldb.crawl(*starts, **defaults | options)

    return run


@pytest.fixture
def recrawl(db):
    return partial(crawldb.recrawl, db=db, workers=0)


@pytest.fixture
def town(db, crawl):
    return crawl(MILLBROOK, db=db)
