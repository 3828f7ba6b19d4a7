"""What storing pages costs, and the commands that read them: on real docs, and at two sizes."""

import compileall
import os
import random
import shutil
import statistics
from functools import cache
from itertools import accumulate
from pathlib import Path

import crawldb
from crawldb.store.schema import migrate
from tests.benchmarks import sites
from tests.benchmarks.measure import (
    CACHE,
    CRAWLDB,
    ask,
    crawl,
    fresh,
    median,
    megabytes,
    report,
    timed,
)

UNREAD_FACTS = """
_UNREAD = ("description", "h1", "lang", "alternates", "text_digest")
FACTS[:] = [f._replace(read=lambda _: None) if f.name in _UNREAD else f for f in FACTS]
"""
COMMANDS = [
    ["status"],
    ["search", "thread", "pool"],
    ["search", "the"],
    ["cat", "/index.html", "--as", "markdown"],
    ["extract", "heading=h1", "links=count(//a)", "-o", "out.csv"],
    ["extract", "heading=h1", "--into", "headings"],
    ["audit", "--only", "near-duplicate"],
    ["export", "-o", "out.warc.gz"],
    ["export", "-o", "out.jsonl"],
]


def run():
    with sites.nginx(sites.real("java")) as url:
        # By turns, since the machine's speed drifts.
        turns = [
            (crawl_without_facts(url), crawl(url, "bare.db", "--no-bodies"), crawl(url, "java.db"))
            for _ in range(9)
        ]
    factless, bare, whole = map(statistics.median_low, zip(*turns, strict=True))
    report("java: crawl", whole, megabytes("java.db"))
    for label, less in (("--no-bodies", bare), ("--no-bodies, and no facts", factless)):
        report(
            f"java: crawl {label}", less, f"the default is {whole.seconds / less.seconds:.3f} times"
        )
    report("java: crawl --no-bodies", megabytes("bare.db"))
    read("java")

    seconds = []
    for size in (10_000, 100_000):
        crawl(articles(size), f"articles-{size}.db")
        seconds.append(read(f"articles-{size}"))
    for label, smaller in seconds[0].items():
        report(f"ten times the pages: {label}"[:52], f"{seconds[1][label] / smaller:.1f} times")


def crawl_without_facts(url):
    """`--no-bodies` still reads the cheaper facts, so this runs a copy that does not."""
    command = CRAWLDB, "crawl", url, "--db", fresh("factless.db"), "--no-bodies"
    return timed(*command, env=os.environ | {"PYTHONPATH": str(code_without_facts())})


@cache
def code_without_facts():
    shutil.rmtree(folder := CACHE / "without-facts", ignore_errors=True)
    shutil.copytree(Path(crawldb.__file__).parent, folder / "crawldb")
    shutil.copytree(migrate.scripts(), folder / "crawldb/migrations", dirs_exist_ok=True)
    with (folder / "crawldb/extract/facts.py").open("a") as facts:
        facts.write(UNREAD_FACTS)
    compileall.compile_dir(folder, quiet=1)
    return folder


def read(name):
    db = f"{name}.db"
    runs = {"the first search": ask(db, "search", "thread")}
    report(f"{name}: with its index", megabytes(db))
    for command in COMMANDS:
        runs[" ".join(command)] = median(lambda: ask(db, *command))  # noqa: B023
    runs["recrawl --offline"] = ask(db, "recrawl", "--offline", "--ignore", "nav")
    for label, measured in runs.items():
        report(f"{name}: {label}"[:52], measured)
    return {label: measured.seconds for label, measured in runs.items()}


def articles(size):
    """300 words each, drawn by Zipf's law, within an unmarked template. A tenth are near copies."""

    def pages():
        rng = random.Random(size)
        vocabulary = [
            "the",
            "thread",
            "pool",
            *(f"w{rng.getrandbits(24):x}" for _ in range(30_000)),
        ]
        weights = list(accumulate(1 / rank for rank in range(1, len(vocabulary) + 1)))
        words = []
        for number in range(size):
            if number % 10 != 9:
                words = rng.choices(vocabulary, cum_weights=weights, k=300)
            text = "".join(f"<p>{' '.join(words[at : at + 30])}" for at in range(0, 300, 30))
            children = range(4 * number + 1, min(4 * number + 5, size))
            links = " ".join(f'<a href="/{sites.path_of(to)}">Page {to}</a>' for to in children)
            yield (
                sites.path_of(number),
                f'<title>Page {number}</title><div><a href="/">Home</a></div><h1>Page {number}</h1>'
                f"{text}<p>{links}<div>Published by the town council, whose office is on the quay",
            )

    return sites.written(f"articles-{size}", pages())
