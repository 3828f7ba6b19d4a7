"""The files behind a crawl's pages, named as a code host wants them: from the repository's root."""

import os
from functools import lru_cache
from pathlib import Path
from urllib.parse import unquote

from crawldb.options import Settings


def built_file(settings: Settings, url: str) -> str | None:
    if not settings.is_in_folder(url):
        return None
    return in_repository(Path(str(settings.folder), unquote(url[len(str(settings.folder_url)) :])))


def in_repository(file: Path) -> str:
    """With no repository around it, from the working directory, if it lies below that."""
    named = filter(None, map(os.environ.get, ("GITHUB_WORKSPACE", "CI_PROJECT_DIR")))
    workspaces = [root for root in map(_real, named) if file.is_relative_to(root)]
    root = _checkout(file.parent)
    if workspaces and not (root and root.is_relative_to(workspaces[0]) and root != workspaces[0]):
        root = workspaces[0]
    root = root or Path.cwd()
    return (file.relative_to(root) if file.is_relative_to(root) else file).as_posix()


def _real(path: str) -> Path:
    return Path(os.path.realpath(path))


@lru_cache(maxsize=1024)
def _checkout(directory: Path) -> Path | None:
    return next((up for up in (directory, *directory.parents) if (up / ".git").exists()), None)
