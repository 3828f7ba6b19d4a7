"""What a folder says of itself before it is crawled: where it starts, and what is wrong with it."""

import os
import re
from dataclasses import replace

from crawldb.crawler.setup import static_host
from crawldb.crawler.setup.base_url import guess_base_url
from crawldb.errors import StartError
from crawldb.load import redirects
from crawldb.load.folder import FolderLoader
from crawldb.options import Settings
from crawldb.web import urls

_IS_EDITION = re.compile(r"[a-z]{2}(?:[-_]\w+)?|v?\d[\d.x]*|latest|stable").fullmatch
_BUILD_FOLDERS = (
    "_site",
    "site",
    "public",
    "dist",
    "build",
    "_build",
    "out",
    "output",
    "html",
    "book",
)
_MOST_STARTS, _MOST_NOTES = 100, 10


def survey(settings: Settings) -> tuple[Settings, tuple[str, ...]]:
    """The settings with what was found, and notes on the folder's `_redirects`."""
    settings = replace(settings, guessed_url=None, guessed_host=None, index_pages=("index.html",))
    settings = replace(settings, index_pages=_index_pages(settings))
    if not settings.base_url:
        settings = replace(settings, guessed_url=guess_base_url(settings))
    notes = []
    if settings.static_host == "auto":
        sign = static_host.find(str(settings.folder), str(settings.folder_url))
        if redirects.file_in(str(settings.folder)):
            notes.append(_which_host(sign))
        settings = replace(settings, guessed_host=sign.host if sign else None)
    faults = FolderLoader(settings).rules.faults
    notes += faults[:_MOST_NOTES]
    if (more := len(faults) - _MOST_NOTES) > 0:
        notes.append(f"So were {more:,} more of its lines.")
    return settings.with_folder_starts(), tuple(notes)


def _which_host(sign: static_host.HostSign | None) -> str:
    if sign is None:
        return "Read _redirects as Netlify does, since nothing shows which host serves the folder."
    name = "Cloudflare Pages" if sign.host == "cloudflare" else "Netlify"
    return f"Read _redirects as {name} does, because of {sign.shown_by}."


def check_starts(settings: Settings) -> None:
    """Or a resume, after the folder was removed, would store every queued URL as broken."""
    if not all(_is_served(settings, path) for path in settings.index_pages):
        raise _no_index(settings)


def _index_pages(settings: Settings) -> tuple[str, ...]:
    """With no index of its own: those of its languages or versions, or of its one directory."""
    if _is_served(settings, "index.html"):
        return ("index.html",)
    inner = _directories_with_an_index(settings)
    is_the_site = len(inner) == 1 and inner[0] not in _BUILD_FOLDERS
    if not (chosen := inner if is_the_site else list(filter(_IS_EDITION, inner))):
        raise _no_index(settings)
    return tuple(f"{name}/index.html" for name in chosen[:_MOST_STARTS])


def _directories_with_an_index(settings: Settings) -> list[str]:
    folder = str(settings.folder)
    names = sorted(os.listdir(folder)) if os.path.isdir(folder) else []
    quoted = (urls.quote_name(os.fsencode(name)) for name in names if not name.startswith("."))
    return [name for name in quoted if _is_served(settings, f"{name}/index.html")]


def _is_served(settings: Settings, path: str) -> bool:
    status = FolderLoader(settings).serve(f"{settings.folder_url}{path}").status
    return status is not None and status != 404


def _no_index(settings: Settings) -> StartError:
    inner = [os.path.join(str(settings.folder), n) for n in _directories_with_an_index(settings)]
    return StartError(
        f"{settings.folder} has no index.html to start from. Build the site, and name the folder "
        f"that holds its index.html{f', such as {inner[0]}' if inner else ''}."
    )
