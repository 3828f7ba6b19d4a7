"""The HTML report: one file that asks no host for anything, and in which a site's text is text."""

from base64 import b64encode
from hashlib import sha256
from importlib.resources import files
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from crawldb.analysis.audit import MEANINGS
from crawldb.analysis.report import ReportData, SiteMap
from crawldb.errors import UsageError
from crawldb.model import Outcome, Rows, count
from crawldb.options import FOLDER_URL, Location
from crawldb.output import groups
from crawldb.output.files import ending, replacing
from crawldb.output.text import plain
from crawldb.version import __version__

_SCRIPTS = ("site.js", "map.js", "details.js", "table.js", "charts.js", "main.js")
_MOST_FIXES, _MOST_PLACES, _MOST_PLACES_IN_ALL = 500, 200, 6000
_MOST_EXAMPLES = 50
_MOST_BARS = 12
_LONGEST_URL, _LONGEST_TEXT = 300, 120


def write_report(content: ReportData, file: Location) -> None:
    if ending(file) not in ("", "html", "htm"):
        raise UsageError(f"The report is HTML, and cannot be written as {file}. End it in .html.")

    def short(url: Any) -> str:
        """A URL from the site's root, cut to a length that keeps the file's size bounded."""
        text = f"{url:.4g}" if isinstance(url, float) else plain(url)
        return _cut(text.replace(content.root, "/") if content.root else text, _LONGEST_URL)

    environment = Environment(
        loader=PackageLoader(__name__, "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"short": short, "counted": count, "number": "{:,}".format}
    environment.tests["clickable"] = _is_clickable
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    script = '"use strict";\n' + "\n".join(map(_asset, _SCRIPTS))
    fixes, causes = _fixes(content.broken)
    page = environment.get_template("report.html").generate(
        content=content,
        status=content.status,
        name=_name(content),
        fixes=fixes,
        causes=causes,
        findings=list(groups.groups(content.audit, "check", _MOST_EXAMPLES)),
        changes=list(groups.groups(content.diff, "change", _MOST_EXAMPLES)) if content.diff else [],
        checks=MEANINGS,
        outcomes=[(o.value, content.outcomes[o]) for o in Outcome if o in content.outcomes],
        distances=_distance_bars(content),
        data={
            "root": content.root if _is_clickable(content.root) else "",
            "whole": content.site_map.is_whole,
            "pages": [_page_data(page, short(page.url)) for page in content.site_map.pages],
        },
        style=Markup(_asset("report.css")),
        script=Markup(script),
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
        version=__version__,
    )
    with replacing(file) as out:
        out.writelines(page)


def _asset(name: str) -> str:
    return files(__name__).joinpath(name).read_text(encoding="utf-8")


def _is_clickable(url: str) -> bool:
    is_web = url.startswith(("http://", "https://")) and not url.startswith(FOLDER_URL)
    return is_web and len(url) <= _LONGEST_URL


def _cut(text: str, length: int) -> str:
    return text if len(text) <= length else text[:length] + "…"


def _name(content: ReportData) -> str:
    """Of a folder, only its name: the report is for mailing, and the path is nobody's business."""
    if content.root == FOLDER_URL:
        return str(content.status["site"]).replace("\\", "/").rpartition("/")[2]
    return str(content.root or content.status["site"]).partition("://")[2].removesuffix("/")


def _fixes(broken: Rows) -> tuple[list[groups.Fix], int]:
    """The worst, and how many there are."""
    kept, causes, room = [], 0, _MOST_PLACES_IN_ALL
    for fix in groups.fixes(broken, _MOST_PLACES):
        causes += 1
        if causes <= _MOST_FIXES:
            del fix.places[max(room, 3) :]
            room -= len(fix.places)
            kept.append(fix)
    return kept, causes


def _distance_bars(content: ReportData) -> list[tuple[str, int]]:
    bars = [(str(distance), pages) for distance, pages in content.distances.items()]
    if len(bars) > _MOST_BARS:
        rest = bars[_MOST_BARS - 1 :]
        bars[_MOST_BARS - 1 :] = [(f"{rest[0][0]}+", sum(pages for _, pages in rest))]
    return bars + [("orphans", content.status["orphans"])] * bool(content.status["orphans"])


def _page_data(page: SiteMap.Page, url: str) -> tuple[Any, ...]:
    rank = page.pagerank and float(f"{page.pagerank:.4g}")
    return page._replace(url=url, title=_cut(plain(page.title), _LONGEST_TEXT), pagerank=rank)
