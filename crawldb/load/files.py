"""The files of a folder, by their paths as a URL spells them. Nothing outside it is ever read."""

import mimetypes
import os
import re
import stat
from collections.abc import Iterator
from functools import lru_cache
from pathlib import PurePath
from unicodedata import normalize
from urllib.parse import unquote_to_bytes

from crawldb.model import Failure, Fault, Mode, Reason, Response
from crawldb.web import media, urls

_NOT_IN_A_NAME = re.compile(r"[/\\\0]" if os.name != "nt" else r"[/\\\0:]")
_TYPES = mimetypes.MimeTypes().types_map[1] | {".xhtml": media.XHTML}  # the same on any machine


def read(folder: str, url_path: str, mode: Mode) -> Response | None:
    """None for a directory. `folder` is a real path."""
    segments = url_path.split("/")
    names = [os.fsdecode(unquote_to_bytes(segment)) for segment in segments]
    if any(_NOT_IN_A_NAME.search(name) for name in names):
        return Response(404)
    path = _real_path(folder, names)
    if not _is_inside(path, folder):
        outside = Failure(Fault.LIMIT, Reason.OUTSIDE_FOLDER)
        return Response(None, failure=outside)
    try:
        facts = os.stat(path)
        if not _is_spelled_as_on_disk(folder, names):
            return Response(404)
        if stat.S_ISDIR(facts.st_mode):
            return None
        if not stat.S_ISREG(facts.st_mode):
            return Response(404)
        media_type = _media_type(names[-1])
        body = b""
        if limit := media.wanted_bytes(mode, 200, media_type):
            with open(path, "rb") as file:
                body = file.read(min(facts.st_size, limit) + 1)
    except PermissionError:
        return Response(403)
    except OSError:
        return Response(404)
    return Response(
        200, {"content-type": media_type or "", "content-length": str(facts.st_size)}, body
    )


def html_paths(folder: str) -> Iterator[str]:
    """Of every HTML file, apart from those in hidden directories."""
    for directory, subdirectories, files in os.walk(folder):
        subdirectories[:] = sorted(name for name in subdirectories if not name.startswith("."))
        parts = PurePath(directory).relative_to(folder).parts
        prefix = "".join(urls.quote_name(os.fsencode(part)) + "/" for part in parts)
        for name in sorted(files):
            path = os.path.join(directory, name)
            is_html = _media_type(name) in (media.HTML, media.XHTML)
            is_html = is_html and not _NOT_IN_A_NAME.search(name)
            if is_html and (not os.path.islink(path) or _is_inside(os.path.realpath(path), folder)):
                yield prefix + urls.quote_name(os.fsencode(name))


def _real_path(folder: str, names: list[str]) -> str:
    """Only the part below the folder needs looking at, and it seldom holds a link."""
    path = folder
    for name in names:
        path = f"{path}{os.sep}{name}"
        if name == ".." or _is_link(path):
            return os.path.realpath(os.path.join(folder, *names))
    return path


def _is_link(path: str) -> bool:
    """A symbolic link, or a junction on Windows."""
    try:
        facts = os.lstat(path)
    except (OSError, ValueError):
        return False
    return stat.S_ISLNK(facts.st_mode) or bool(getattr(facts, "st_reparse_tag", 0))


def _is_spelled_as_on_disk(folder: str, names: list[str]) -> bool:
    """Windows and macOS find a file in any letter case, and the host that serves it will not."""
    if not os.path.exists(os.path.join(folder, *map(str.swapcase, names))):
        return True
    for name in filter(None, names):
        if normalize("NFC", name) not in _names_in(folder, os.stat(folder).st_mtime_ns):
            return False
        folder = os.path.join(folder, name)
    return True


@lru_cache(maxsize=1024)
def _names_in(directory: str, _modified: int) -> frozenset[str]:
    return frozenset(normalize("NFC", name) for name in os.listdir(directory))


def _is_inside(path: str, folder: str) -> bool:
    return (path + os.sep).startswith(os.path.join(folder, ""))


def has_known_ending(name: str) -> bool:
    return os.path.splitext(name)[1].lower() in _TYPES


def _media_type(name: str) -> str | None:
    ending = os.path.splitext(name)[1].lower()
    return _TYPES.get(ending, "application/octet-stream") if ending else None
