"""Every reading command on the Java API docs, a recrawl of them, and start-up."""

import sqlite3
import sys
import time
from contextlib import closing

from tests.benchmarks import sites
from tests.benchmarks.measure import CACHE, CRAWLDB, ask, crawl, fresh, median, report, timed
from tests.support import MILLBROOK

STRING, BITS = "java/lang/String.html", "java/util/BitSet.html"
COMMANDS = [
    ["status"],
    ["show", STRING],
    ["path", STRING, "javax/swing/JButton.html"],
    ["pages", "-o", "out.csv"],
    ["broken"],
    ["audit"],
    ["rank", "--top", 10],
    ["rank", "--by", "hub"],
    ["rank", "--without", "template"],
    ["rank", "--where", "region = 'main'"],
    ["rank", "--add-link", STRING, BITS],
    ["distances", "--without", "nav"],
    ["matrix", "-o", "out.npz"],
    *(["export", "-o", f"out.{ending}"] for ending in ("graphml", "gexf", "dot", "csv", "xml")),
    ["diff"],
    ["report", "-o", "out.html"],
]


SQL = [
    "SELECT COUNT(*) FROM edges",
    "SELECT source, COUNT(*) FROM edges GROUP BY source ORDER BY 2 DESC LIMIT 10",
    "SELECT url FROM pages EXCEPT SELECT target FROM edges",
    "SELECT COUNT(*) FROM edges a JOIN edges b ON (b.source, b.target) = (a.target, a.source)",
    f"""WITH RECURSIVE above(url) AS (SELECT url FROM pages WHERE url LIKE '%/{BITS}'
    UNION SELECT source FROM edges JOIN above ON target = url) SELECT COUNT(*) FROM above""",
    "SELECT distance, COUNT(*) FROM edges JOIN pages ON url = target GROUP BY distance",
    "SELECT region, COUNT(*) FROM links GROUP BY region",
    "SELECT DISTINCT target FROM links WHERE target LIKE 'https:%' ORDER BY target",
    "SELECT COUNT(DISTINCT source) FROM links WHERE text LIKE '%deprecated%'",
    "SELECT outcome, COUNT(*) FROM urls JOIN links ON target = url GROUP BY outcome",
]


def compare_with_tables(file):
    """The same queries on the views, and on copies of them with an index on each URL column."""
    with closing(sqlite3.connect(fresh("tables.db"))) as plain:
        plain.execute("ATTACH ? AS crawl", [str(file)])
        for view in ("urls", "pages", "links", "edges"):
            plain.execute(f"CREATE TABLE {view} AS SELECT * FROM crawl.{view}")
            keys = {"links": ["source", "target"], "edges": ["source, target", "target"]}
            for number, key in enumerate(keys.get(view, ["url"])):
                plain.execute(f"CREATE INDEX main.{view}_{number} ON {view} ({key})")
        plain.executescript("DETACH crawl; ANALYZE")
    views, tables = (
        [seconds_for(db, query) for query in SQL] for db in (file, CACHE / "tables.db")
    )
    for query, ours, theirs in zip(SQL, views, tables, strict=True):
        report(" ".join(query.split())[:52], f"{ours:.2f} s", f"on tables {theirs:.2f} s")
    report("SQL on the views", f"{sum(views):.1f} s", f"{sum(views) / sum(tables):.1f} times")


def seconds_for(file, query):
    with closing(sqlite3.connect(file)) as connection:
        began = time.perf_counter()
        connection.execute(query).fetchall()
        return time.perf_counter() - began


def run():
    file, log = CACHE / "docs.db", fresh("access.log")
    with sites.nginx(sites.real("java"), log) as url:
        first, size = crawl(url, file.name), file.stat().st_size
        log.write_text("")
        again = ask(file.name, "recrawl")
    bodies = sum(line.split()[1] == "200" for line in log.read_text().splitlines())
    report("first crawl", first)
    report("recrawl", again, f"{bodies} bodies", f"file grew {file.stat().st_size / size - 1:.1%}")
    for command in COMMANDS:
        report(" ".join(map(str, command))[:52], median(lambda: ask(file.name, *command)))  # noqa: B023
    compare_with_tables(file)
    report("size of the report", f"{(CACHE / 'out.html').stat().st_size / 1e6:.1f} MB")

    crawl(MILLBROOK, "town.db")
    floor = median(lambda: timed(sys.executable, "-c", "import sqlalchemy, typer"), 9).seconds
    for label, measure in {
        "--help": lambda: timed(CRAWLDB, "--help"),
        "a small query": lambda: ask("town.db", "sql", "SELECT COUNT(*) FROM pages"),
    }.items():
        seconds = median(measure, 9).seconds
        report(
            label, f"{seconds:.2f} s", f"{seconds / floor:.2f} times importing sqlalchemy and typer"
        )
