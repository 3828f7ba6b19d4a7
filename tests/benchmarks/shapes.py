"""Sites of awkward shapes, through each command and each call of the API."""

import time
from collections import deque

import crawldb
from tests.benchmarks import sites
from tests.benchmarks.measure import CACHE, ask, crawl, report
from tests.server import page


def chain():
    for number in range(5001):
        yield sites.path_of(number), page("/" + sites.path_of(min(number + 1, 5000)))


def hub():
    links = (f"/{sites.path_of(1 + number % 100)}#part{number}" for number in range(100_000))
    yield "index.html", page(*links)
    for number in range(1, 101):
        yield (
            sites.path_of(number),
            "".join(f"<p id=part{n}>" for n in range(number - 1, 50_000, 100)),
        )


def dead_footer():
    for number in range(50_000):
        children = range(8 * number + 1, min(8 * number + 9, 50_000))
        yield (
            sites.path_of(number),
            page(*(f"/{sites.path_of(child)}" for child in children), "/gone"),
        )


SHAPES = {
    "a chain 5,000 clicks deep": (lambda: sites.written("chain", chain()), 5000, 1),
    "100,000 links on a page, half broken": (lambda: sites.written("hub", hub()), 100, 1),
    "one dead link on 50,000 pages": (
        lambda: sites.written("dead-footer", dead_footer()),
        49_999,
        1,
    ),
    "50 crawls of 2,000 pages": (lambda: sites.generated(2000), 1999, 49),
}


def run():
    for label, (folder, last, recrawls) in SHAPES.items():
        with sites.nginx(folder()) as url:
            times = {"crawl": crawl(url, "shape.db").seconds}
            for _ in range(recrawls):
                times["recrawl"] = ask("shape.db", "recrawl").seconds
        report(label)
        time_everything(times, url, url.replace("index.html", sites.path_of(last)))


def time_everything(times, first, last):
    database, api = crawldb.open(CACHE / "shape.db"), {}
    out = {"export": CACHE / "out.graphml", "report": CACHE / "out.html"}
    arguments = {"show": [last], "path": [first, last], "sql": ["SELECT * FROM edges"]}
    names = """status pages distances broken matrix rank sql show path audit export report diff
        history check"""
    for name in names.split():
        file = ["-o", out[name]] if name in out else []
        times[name] = ask("shape.db", name, *arguments.get(name, []), *file).seconds
        began = time.perf_counter()
        answer = getattr(database, name)(*arguments.get(name, file[1:]))
        if isinstance(answer, crawldb.Rows):
            deque(answer, 0)
        api[name] = time.perf_counter() - began
    times["prune"] = ask("shape.db", "prune", "--keep", 1).seconds
    for way, found in (("CLI", times), ("API", api)):
        print(
            f"  {way}:",
            ", ".join(f"{name} {seconds:.2f}" for name, seconds in found.items()),
            flush=True,
        )
