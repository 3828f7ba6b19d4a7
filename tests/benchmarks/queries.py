"""Every reading command on the Java API docs, a recrawl of them, and start-up."""

import sys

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
