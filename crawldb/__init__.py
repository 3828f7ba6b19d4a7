"""Crawl a site into a database, then query its links, breakage and PageRank.

import crawldb

db = crawldb.crawl("millbrook", db="town.db")
for page in db.rank(top=5):
    print(page["url"], page["pagerank"])
"""

from importlib import import_module
from typing import TYPE_CHECKING

from crawldb.errors import CrawldbError, IncompleteError, UsageError
from crawldb.version import __version__

if TYPE_CHECKING:
    from crawldb.analysis.results import (
        Audit,
        Diff,
        Finding,
        Gate,
        Imported,
        Matrix,
        Moves,
        Ranking,
        Suggestions,
    )
    from crawldb.api.database import Database
    from crawldb.api.functions import check, copy, crawl, open, recrawl, resume
    from crawldb.graph.ranking import Scores, pagerank
    from crawldb.model import Progress, Rows, Totals

__all__ = [
    "Audit",
    "CrawldbError",
    "Database",
    "Diff",
    "Finding",
    "Gate",
    "Imported",
    "IncompleteError",
    "Matrix",
    "Moves",
    "Progress",
    "Ranking",
    "Rows",
    "Scores",
    "Suggestions",
    "Totals",
    "UsageError",
    "__version__",
    "check",
    "copy",
    "crawl",
    "open",
    "pagerank",
    "recrawl",
    "resume",
]

# Imported on first use, so that --help and the worker processes load only what they need.
_HOMES = {
    "analysis.results": (
        "Audit",
        "Diff",
        "Finding",
        "Gate",
        "Imported",
        "Matrix",
        "Moves",
        "Ranking",
        "Suggestions",
    ),
    "api.database": ("Database",),
    "api.functions": ("check", "copy", "crawl", "open", "recrawl", "resume"),
    "graph.ranking": ("Scores", "pagerank"),
    "model": ("Progress", "Rows", "Totals"),
}

if not TYPE_CHECKING:

    def __getattr__(name):
        for home, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"crawldb.{home}"), name)
        raise AttributeError(f"module 'crawldb' has no attribute {name!r}")
