"""A manual with pretty URLs and a history, which has something for each part of the report."""

import shutil

import crawldb
from tests.server import page
from tests.support import prose, write_folder

BASE = "https://example.org/docs/"
CHAPTERS = ("guide", "library", "notes")
PAGES_IN_A_CHAPTER, PAGES_WITH_THE_DEAD_LINK, DEAD_URLS = 45, 25, 40
MENU = "".join(
    f'<a href="/docs/{name}">{name or "home"}</a>' for name in ("", "glossary/", "guide/")
)


def article(title, *links, extra=""):
    inside = "".join(f'<a href="/docs/{link}">to {link}</a>\n' for link in links)
    return page(
        title=title, extra=f"<nav>{MENU}</nav><main><p>{prose(title)}</p>{extra}{inside}</main>"
    )


def crawl_manual(folder):
    files = {
        "": article("The manual", *(f"{name}/" for name in CHAPTERS), "café/", "old/", "end/"),
        "glossary/": article("Glossary", "library/os/", extra="<p>We grind the burr mill.</p>"),
        "library/os/": article("Operating system", *(f"gone/{n}/" for n in range(DEAD_URLS))),
        "café/": article("Coffee", "glossary/#nowhere", extra='<img src="/docs/cup.png">'),
        "old/": article("A page that will move", "glossary/"),
        "end/": page(title="The end"),
        "notes/lost/": article("Burr mill"),
        "notes/mislaid/": article("Mislaid"),
    }
    for name in CHAPTERS:
        parts = [f"{name}/part-{n}/" for n in range(PAGES_IN_A_CHAPTER)]
        files[f"{name}/"] = article(f"The {name}", *parts)
        for n, part in enumerate(parts):
            dead = (
                ["dead/"]
                * (250 if n == 0 else 2)
                * (name == "guide" and n < PAGES_WITH_THE_DEAD_LINK)
            )
            files[part] = article(f"Part {n} of the {name}", parts[n - 1], *dead)
    site = write_folder(
        folder / "site", {f"{path}index.html": text for path, text in files.items()}
    )
    crawldb.crawl(site, db=folder / "crawl.db", base_url=BASE, workers=0)

    shutil.move(site / "old", site / "new")
    edited = article(
        "Notes, revised", "new/", *(f"notes/part-{n}/" for n in range(PAGES_IN_A_CHAPTER))
    )
    write_folder(site, {"notes/index.html": edited})
    return crawldb.recrawl(db=folder / "crawl.db", workers=0)


def shown(path):
    """How the report spells the page at a path of the manual."""
    return f"/docs/{path}index.html"
