"""Which static host a folder is deployed to, as it or its repository shows."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

_FILES: dict[str, tuple[str, ...]] = {
    "cloudflare": (
        "wrangler.toml",
        "wrangler.json",
        "wrangler.jsonc",
        "_worker.js",
        "_routes.json",
    ),
    "netlify": ("netlify.toml",),
}
_LEFT_BY_TOOLS: dict[str, tuple[str, ...]] = {
    "cloudflare": (".wrangler",),
    "netlify": (".netlify",),
}
_DOMAINS = {"cloudflare": r"\.(?:pages|workers)\.dev/", "netlify": r"\.netlify\.app/"}
_DEPLOYS = {
    "cloudflare": r"cloudflare/(?:pages|wrangler)-action|wrangler\S* (?:pages )?(?:deploy|publish)",
    "netlify": r"netlify(?:-cli\S*)? deploy|netlify/actions|actions-netlify",
}
_SCRIPTS = (".github/workflows/*.y*ml", ".gitlab-ci.yml", "package.json")
_MOST_LEVELS = 3  # above the folder, where no repository shows how far its project goes


class HostSign(NamedTuple):
    host: str
    shown_by: str


def find(folder: str, base_url: str) -> HostSign | None:
    """The nearest place whose signs all name one host decides."""
    for signs in _signs_by_place(Path(folder), base_url):
        if len({sign.host for sign in signs}) == 1:
            return signs[0]
    return None


def _signs_by_place(folder: Path, base_url: str) -> Iterator[list[HostSign]]:
    yield [
        HostSign(host, "its address") for host, end in _DOMAINS.items() if re.search(end, base_url)
    ]
    places = [folder, *folder.parents]
    root = next(
        (at for at, place in enumerate(places) if os.path.exists(place / ".git")), _MOST_LEVELS
    )
    for place in places[: root + 1]:
        yield _named_files(place, _FILES)
        yield [
            HostSign(host, script.name)
            for pattern in _SCRIPTS
            for script in sorted(place.glob(pattern))
            for host, command in _DEPLOYS.items()
            if re.search(command, _text_of(script))
        ]
        yield _named_files(place, _LEFT_BY_TOOLS) if place != Path.home() else []


def _named_files(place: Path, names: dict[str, tuple[str, ...]]) -> list[HostSign]:
    return [HostSign(host, n) for host in names for n in names[host] if os.path.exists(place / n)]


def _text_of(file: Path) -> str:
    with suppress(OSError):
        return file.read_text("utf-8", "replace") if file.is_file() else ""
    return ""
