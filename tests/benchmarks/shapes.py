"""Sites of awkward shapes, through each command and each call of the API."""

import time
from collections import deque
from operator import methodcaller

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
    "50 pages": (lambda: sites.generated(50), 49, 1),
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


def calls(first, last):
    """For each name: the command's words, and the same through the API."""
    traffic = CACHE / "traffic.csv"
    pages = crawldb.open(CACHE / "shape.db").pages()
    traffic.write_text("Page,Clicks\n" + "".join(f"{row['url']},7\n" for row in pages))
    found = {}
    alone = "status pages distances broken matrix rank audit diff history check suggest moves"
    for name, *arguments in (
        ("search", "page"),  # the first builds the index, so only the command pays for that
        *zip(alone.split(), strict=True),
        ("sql", "SELECT * FROM edges"),
        ("show", last),
        ("path", first, last),
        ("cat", last),
        ("extract", "title=title"),
    ):
        found[name] = [name, *arguments], methodcaller(name, *arguments)
    found["suggest PAGE"] = ["suggest", last], methodcaller("suggest", last)
    found["import"] = ["import", traffic, "--into", "t"], methodcaller("import_", traffic, "t")
    for ending in ("html", "graphml", "xlsx", "jsonl", "warc.gz"):
        name, file = "report" if ending == "html" else "export", CACHE / f"out.{ending}"
        found[f"{name} {ending}"] = [name, "-o", file], methodcaller(name, file)
    return found


def time_everything(times, first, last):
    database, api = crawldb.open(CACHE / "shape.db"), {}
    for name, (words, call) in calls(first, last).items():
        times[name] = ask("shape.db", *words).seconds
        began = time.perf_counter()
        if isinstance(answer := call(database), crawldb.Rows):
            deque(answer, 0)
        api[name] = time.perf_counter() - began
    times["prune"] = ask("shape.db", "prune", "--keep", 1).seconds
    for way, found in (("CLI", times), ("API", api)):
        print(
            f"  {way}:",
            ", ".join(f"{name} {seconds:.2f}" for name, seconds in found.items()),
            flush=True,
        )
