"""The HTML report: one file that asks no host for anything, and in which a site's text is text.

The template writes the overview, which needs no script. The scripts draw the rest from `Data`.
"""

from base64 import b64encode
from hashlib import sha256
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from crawldb.analysis.report import ReportData
from crawldb.errors import UsageError
from crawldb.messages import ClientWording
from crawldb.model import count
from crawldb.options import FOLDER_URL, without_made_up_host
from crawldb.options.declaring import Location
from crawldb.output.files import ending, replacing
from crawldb.output.report import wording
from crawldb.output.report.bundle import bundle
from crawldb.output.report.data import Data
from crawldb.output.text import plain
from crawldb.version import __version__

_STYLES = ("page", "lists", "map", "phone", "print")
_MOST_BARS = 12


def check_name(file: Location) -> None:
    if ending(file) not in ("", "html", "htm"):
        raise UsageError(f"The report is HTML, and cannot be written as {file}. End it in .html.")


def write_report(content: ReportData, file: Location) -> None:
    environment = Environment(
        loader=PackageLoader(__name__, "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"plain": _plain, "counted": count, "number": "{:,}".format}
    environment.filters["worded"] = ClientWording().of
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    scripts = {name: bundle(f"{name}.js", _script) for name in ("theme", "main")}
    data = Data(content)
    # The audit names none where pages that the crawl left out may link to them.
    is_sure = not content.status["orphans"] or any(one["name"] == "orphan" for one in data.audit)
    orphans = "Orphans" if is_sure else "Possible orphans"
    page = environment.get_template("report.html").generate(
        content=content,
        status=content.status,
        name=_name(content),
        data=data,
        orphans=orphans,
        distances=_distance_bars(content, orphans),
        wording=wording,
        style=Markup("\n".join(_asset(f"styles/{name}.css") for name in _STYLES)),
        scripts={name: Markup(script) for name, script in scripts.items()},
        hashes=[b64encode(sha256(one.encode()).digest()).decode() for one in scripts.values()],
        version=__version__,
    )
    with replacing(file) as out:
        out.writelines(page)


def _asset(name: str) -> str:
    return files(__name__).joinpath(name).read_text(encoding="utf-8")


def _script(name: str) -> str:
    return _asset(f"scripts/{name}")


def _plain(text: str) -> str:
    return without_made_up_host(plain(text))


def _name(content: ReportData) -> str:
    """Of a folder, only its name: the report is for mailing, and the path is nobody's business."""
    if content.roots == (FOLDER_URL,):
        return str(content.status["site"]).replace("\\", "/").rpartition("/")[2]
    first = content.roots[0].partition("://")[2].removesuffix("/")
    others = len(content.roots) - 1
    return f"{first} and {others:,} more" if others else first


def _distance_bars(content: ReportData, orphans: str) -> list[tuple[str, int, int]]:
    """Each with its pages and its other URLs."""
    bars = [
        (count(n, "click") if n else "Start", pages, rest) for n, pages, rest in content.distances
    ]
    if len(bars) > _MOST_BARS:
        _, pages, others = zip(*bars[_MOST_BARS - 1 :], strict=True)
        bars[_MOST_BARS - 1 :] = [(f"{_MOST_BARS - 1} or more", sum(pages), sum(others))]
    return bars + [(orphans, content.status["orphans"], 0)] * bool(content.status["orphans"])
