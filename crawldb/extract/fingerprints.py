"""Making a page's `Fingerprint` and `Appearance`."""

import re
from collections.abc import Iterable
from urllib.parse import quote, unquote

from turbohtml import Element
from xxhash import xxh3_64_digest, xxh3_64_intdigest

from crawldb.extract import main_content, shells, text, words
from crawldb.extract.page import APP_ROOT, SCRIPT, Page
from crawldb.model import CLICKS, Appearance, Fingerprint
from crawldb.web import urls

_MOST_CHARACTERS = 40_000  # half from each end
_DATE_OR_TIME = re.compile(r"[0-9](?:[0-9]*+[-/.]\d\d?[-/.]\d+|\d?:\d\d(?::\d\d)?)")
_NUMBER = re.compile(r"\b([^\W\d]*+\d\w*+(?:[.,]\d++)*+)")  # with any letters that it is joined to
_DIGIT = re.compile("[0-9]").search
_SHORT_ID = re.compile(r"[?&]\w+=\d{1,7}\b")
_LINKING = ("a", "area", "frame", "iframe", "img", "source", "video", "audio")
_FIELD = "input:not([type=hidden],[type=submit]),select,textarea"
_OBJECT = "a[href],img,input,select,textarea,video,audio,canvas,iframe"


def fingerprint(page: Page, title: str) -> Fingerprint:
    content, links = main_content.find(page.html), page.links
    linking = set(content.root.iter_elements(_LINKING))
    linking.difference_update(*(part.iter_elements(_LINKING) for part in content.left_out))
    in_main = [at for at, element in enumerate(links.elements) if element in linking]
    clicks = [at for at in in_main if links.kinds[at] in CLICKS]
    images = [_image_name(links.hrefs[at]) for at in in_main if links.kinds[at] not in CLICKS]
    hrefs = [links.hrefs[at] for at in clicks]

    anchors = [links.elements[at] for at in clicks]
    own_text = text.lines(content.root, [*content.left_out, *anchors], content.misread)
    said, numbers = _words_and_numbers(f"{title}\n{own_text}", page.url)
    link_words, _ = _words_and_numbers("\n".join(links.texts[at] for at in clicks), page.url)
    target = unquote(urls.target_of(page.url))
    url_words = set(words.fold(target).split())

    # A notice's links may quote its URL, so they are only counted, unless it has nothing else.
    paths = [] if own_text.strip() else [href.partition("?")[0] for href in hrefs]
    whole = " ".join([*said, *images, *paths, str(len(clicks))])
    return Fingerprint(
        xxh3_64_intdigest(_encoded(whole)) >> 1,
        _hashes({*said, *images} - url_words),
        _hashes(set(link_words) - url_words),
        _hashes({number for number in numbers if number not in target}),
        _hashes(set(hrefs)),
        _hashes(url_words),
        len(clicks),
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
        sum(_is_shown(element, set_aside) for element in content.root.select(_FIELD)),
        page.html.select_one(SCRIPT) is not None,
        page.html.select_one(APP_ROOT) is not None,
        shells.says_loading(page),
    )


def _is_shown(element: Element, set_aside: set[Element]) -> bool:
    return set_aside.isdisjoint(element.ancestors)


def _words_and_numbers(said: str, url: str) -> tuple[list[str], list[str]]:
    """Apart from dates and times, and from the page's own URL where the text quotes it."""
    said = _shortened(said)
    target = urls.target_of(url)
    if target != "/":
        path = target.partition("?")[0]
        for quoted in (url, target, unquote(target), quote(target, safe=""), path):
            said = said.replace(quoted, " ") if quoted != "/" else said
    lines, numbers = said.split("\n"), []
    for at, line in enumerate(lines):
        if _DIGIT(line):  # which is far faster to find than a number
            parts = _NUMBER.split(_DATE_OR_TIME.sub(" ", line))
            lines[at] = " ".join(parts[::2])
            numbers += parts[1::2]
    return words.fold("\n".join(lines)).split(), numbers


def _image_name(url: str) -> str:
    """A gallery's pages differ in nothing else. A query may hold a session id, or the time."""
    path = url.partition("?")[0].partition(";")[0]
    return path + "".join(_SHORT_ID.findall(url))


def _shortened(said: str) -> str:
    half = _MOST_CHARACTERS // 2
    return said if len(said) <= _MOST_CHARACTERS else f"{said[:half]}\n{said[-half:]}"


def _hashes(features: Iterable[str]) -> bytes:
    return b"".join(map(xxh3_64_digest, _encoded("\n".join(features)).splitlines()))


def _encoded(said: str) -> bytes:
    return said.encode(errors="replace")
