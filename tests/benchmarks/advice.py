"""How often `suggest` and `moves` are right on real docs, and how long they take."""

import random
import re
import shutil
from collections import defaultdict
from pathlib import Path
from urllib.parse import urldefrag, urljoin

import turbohtml

import crawldb
from tests.benchmarks import content, sites
from tests.benchmarks.measure import CACHE, ask, crawl, fresh, median, report

BASE = "http://docs.test/"
HIDDEN_LINKS, EDITED_SHARE = 150, 0.05


def run():
    for name in ("python", "postgresql"):
        for seed in (1, 2):
            found, hidden = find_hidden_links(name, seed)
            report(
                f"{name}, seed {seed}: source in the first ten", f"{len(found)} of {len(hidden)}"
            )
    for name in sites.REAL:
        right, wrong, moved = match_moves(name, 1)
        report(
            f"{name}: of {len(moved)} moved pages", f"{len(right)} matched, {len(wrong)} wrongly"
        )
    time_commands()


def copy_of(source):
    folder = CACHE / "edited"
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(source, folder, symlinks=True)
    return folder, sorted(str(file.relative_to(folder)) for file in folder.rglob("*.html"))


def links_by_target(tree, page):
    links = defaultdict(list)
    for link in tree.select("a[href]"):
        links[urldefrag(urljoin(BASE + page, link.attr("href"))).url.removeprefix(BASE)].append(
            link
        )
    return links


def find_hidden_links(name, seed):
    """A page's links to a target lose their tags and keep their words, if all are in paragraphs."""
    folder, pages = copy_of(sites.real(name))
    pairs, known = [], set(pages)
    for page in pages:
        links = links_by_target(turbohtml.parse((folder / page).read_bytes()), page)
        within_text = (to for to, some in links.items() if all(map(is_within_text, some)))
        pairs += [(page, target) for target in within_text if target in known and target != page]
    hidden = random.Random(seed).sample(pairs, HIDDEN_LINKS)
    for page, target in hidden:
        tree = turbohtml.parse((folder / page).read_bytes())
        for link in links_by_target(tree, page)[target]:
            link.unwrap()
        (folder / page).write_text(tree.html)
    database = crawldb.crawl(folder, db=fresh("hidden.db"), base_url=BASE)
    return [
        (page, target)
        for page, target in hidden
        if BASE + page in [row["source"] for row in database.suggest(BASE + target, top=10)]
    ], hidden


def is_within_text(link):
    paragraph = link.closest("p")
    if paragraph is None:
        return False
    linked = " ".join(one.text for one in paragraph.select("a"))
    return len(re.findall(r"\w+", paragraph.text)) > len(re.findall(r"\w+", linked)) + 3


def match_moves(name, seed):
    """A tenth of the pages are renamed and edited. A fiftieth are deleted, and as many are new."""
    folder, pages = copy_of(sites.real(name))
    db, rng = fresh("moved.db"), random.Random(seed)
    pages.remove("index.html")
    later = {page: (folder / page).read_bytes() for page in rng.sample(pages, len(pages) // 50)}
    for page in later:
        (folder / page).unlink()
    read = {
        row["url"] for row in crawldb.crawl(folder, db=db, base_url=BASE).pages() if row["words"]
    }
    pages = [page for page in pages if BASE + page in read]
    chosen = rng.sample(pages, len(pages) * 12 // 100)
    moved = {page: move(folder, page, rng) for page in chosen[: len(pages) // 10]}
    for page in chosen[len(moved) :]:
        (folder / page).unlink()
    for page, body in later.items():
        (folder / page).write_bytes(body)
    changes = crawldb.recrawl(db=db).diff()
    found = {row["url"]: row["target"] for row in changes if row["change"] == "moved"}
    truth = {BASE + old: BASE + new for old, new in moved.items()}
    return found.items() & truth.items(), found.items() - truth.items(), truth


def move(folder, page, rng):
    """To a name that says nothing of the old one, with some of its words replaced."""

    def edited(word):
        return f"w{rng.getrandbits(20):x}" if rng.random() < EDITED_SHARE else word[0]

    old, new = folder / page, Path(page).with_name(f"{rng.getrandbits(48):x}.html")
    parts = re.split(r"(<[^>]*>|&\w+;)", old.read_text(errors="replace"))
    parts[::2] = [re.sub(r"\w+", edited, text) for text in parts[::2]]
    (folder / new).write_text("".join(parts))
    old.unlink()
    return str(new)


def time_commands():
    crawl(sites.real("java"), "java.db")
    ask("java.db", "search", "thread")
    rank = median(lambda: ask("java.db", "rank"), 5)
    report("java: rank", rank)
    for page in ("java/lang/String.html", "java/util/BitSet.html", "javax/swing/JToolTip.html"):
        took = median(lambda: ask("java.db", "suggest", page))  # noqa: B023
        report(f"java: suggest {page}", took, f"{took.seconds / rank.seconds:.1f} times rank")
    report("java: suggest", ask("java.db", "suggest"))
    report("java: export -o audit.xlsx", ask("java.db", "export", "-o", "audit.xlsx"))

    seconds = []
    for size in (10_000, 100_000):
        folder, pages = copy_of(content.articles(size))
        crawl(folder, "moved.db")
        for page in pages[1::10]:
            move(folder, page, random.Random(page))
        ask("moved.db", "recrawl")
        seconds.append((took := ask("moved.db", "moves")).seconds)
        report(f"moves of {size // 10:,} among {size:,} articles", took)
    report("ten times the moves", f"{seconds[1] / seconds[0]:.1f} times")
