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
    from crawldb.api import copy, crawl, open, recrawl, resume
    from crawldb.database import Database
    from crawldb.graph.ranking import pagerank
    from crawldb.model import Progress, Rows

__all__ = [
    "CrawldbError",
    "Database",
    "IncompleteError",
    "Progress",
    "Rows",
    "UsageError",
    "__version__",
    "copy",
    "crawl",
    "open",
    "pagerank",
    "recrawl",
    "resume",
]

# Imported on first use, so that --help and the worker processes load only what they need.
_HOMES = {"Database": "database", "pagerank": "graph.ranking", "Progress": "model", "Rows": "model"}

if not TYPE_CHECKING:

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module 'crawldb' has no attribute {name!r}")
        return getattr(import_module(f"crawldb.{_HOMES.get(name, 'api')}"), name)
