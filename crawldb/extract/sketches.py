"""Making a page's `Sketch` and `Appearance`."""

import re
from collections.abc import Iterable, Iterator
from itertools import filterfalse
from urllib.parse import unquote

from turbohtml import Element
from xxhash import xxh3_64_digest, xxh3_64_intdigest

from crawldb import words
from crawldb.extract import main_content, text
from crawldb.extract.page import APP_ROOT, SCRIPT, Page
from crawldb.model import Appearance, Sketch

_MOST_CHARACTERS = 40_000  # half from each end
_DATE_OR_TIME = re.compile(r"[0-9](?:[0-9]*+[-/.]\d\d?[-/.]\d+|\d?:\d\d(?::\d\d)?)")
_NUMBER = re.compile(r"\b([^\W\d]*+\d[\w.,]*)")  # with any letters that it is joined to
_DIGIT = re.compile("[0-9]").search
_FILE = re.compile(
    r"\.(?:pdf|docx?|xlsx?|pptx?|epub|zip|[gx]z|jpe?g|png|gif|webp|mp[34])$", re.IGNORECASE
).search
_SHORT_ID = re.compile(r"[?&]\w+=\d{1,7}\b")
_LINE_END = "|"  # which no folded word holds
_OBJECT = "a[href],img,input,select,textarea,video,audio,canvas,iframe"


def sketch(page: Page, title: str) -> Sketch:
    """Each link is a line of its own, so that a list in another order has no new phrase."""
    content = main_content.find(page.html)
    apart = [*content.misread, *content.root.iter_elements("a")]
    whole = f"{title}\n{text.lines(content.root, content.left_out, apart)}"
    said, numbers = _without_numbers(_shortened(whole))
    stream = words.fold(said).replace("\n", f" {_LINE_END} ").split()
    echoed = set(words.fold(unquote(page.url[page.url.index("/", 8) :])).split())
    own = list(filterfalse(echoed.__contains__, stream))
    runs = map(" ".join, zip(own, own[1:], own[2:], own[3:], strict=False))
    phrases = [run for run in runs if _LINE_END not in run]
    return Sketch(
        _hashes([*stream, *_file_names(page)]),
        _hashes([*phrases, *numbers]),
        xxh3_64_intdigest(_encoded(_NUMBER.sub("", title))),
        xxh3_64_intdigest(_encoded(whole)),
    )


def appearance(page: Page) -> Appearance:
    said = "\n".join(map(text.lines, page.html.select("body")))
    content = main_content.find(page.html)
    set_aside = set(content.left_out)
    return Appearance(
        tuple(filter(None, map(str.strip, _shortened(said).split("\n")))),
        tuple(dict.fromkeys(page.links.hrefs)),
        words.count(_encoded(content.text())),
        sum(_is_shown(element, set_aside) for element in content.root.select(_OBJECT)),
        page.html.select_one(SCRIPT) is not None,
        page.html.select_one(APP_ROOT) is not None,
    )


def _is_shown(element: Element, set_aside: set[Element]) -> bool:
    return set_aside.isdisjoint(element.ancestors)


def _without_numbers(said: str) -> tuple[str, list[str]]:
    """The text, and the numbers that were in it. Dates and times are in neither."""
    lines, numbers = said.split("\n"), []
    for at, line in enumerate(lines):
        if _DIGIT(line):  # which is far faster to find than a number
            parts = _NUMBER.split(_DATE_OR_TIME.sub(" ", line))
            lines[at] = " ".join(parts[::2])
            numbers += parts[1::2]
    return "\n".join(lines), numbers


def _file_names(page: Page) -> Iterator[str]:
    """A gallery's pages differ in nothing else. A query may hold a session id, or the time."""
    links = page.links
    for target, kind, region in zip(links.targets, links.kinds, links.regions, strict=True):
        if region != "head" and (kind in ("img", "media", "frame") or _FILE(target)):
            name = target.partition("?")[0].rpartition("/")[2]
            yield "/" + name + "".join(_SHORT_ID.findall(target))


def _shortened(said: str) -> str:
    half = _MOST_CHARACTERS // 2
    return said if len(said) <= _MOST_CHARACTERS else f"{said[:half]}\n{said[-half:]}"


def _hashes(features: Iterable[str]) -> bytes:
    return b"".join(map(xxh3_64_digest, _encoded("\n".join(set(features))).splitlines()))


def _encoded(said: str) -> bytes:
    return said.encode(errors="replace")
