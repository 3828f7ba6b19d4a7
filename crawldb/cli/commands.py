"""The app with all its commands. They register themselves as their modules are imported."""

from importlib import import_module

from crawldb.cli.app import PARAMETERS, app

__all__ = ["PARAMETERS", "app"]

for _module in ("crawl", "queries", "content", "advice", "check", "history"):
    import_module(f"crawldb.cli.{_module}")
