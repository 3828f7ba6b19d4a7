"""The link rules: which references a page makes, as a browser reads them."""

import copy
from collections.abc import Sequence
from functools import partial
from itertools import compress, count, repeat
from operator import attrgetter, ne, not_

from turbohtml import Element

from crawldb import limits, urls
from crawldb.extract.packing import check_size
from crawldb.extract.page import INERT, Links, Page, tidy
from crawldb.extract.parsers import Tree
from crawldb.extract.targets import resolve_all
from crawldb.model import REGIONS, Response
from crawldb.options import ExtractOptions

Reference = tuple[Element, str | None, str]  # an element, its attribute, and the URL as written

# Anything else that holds a URL (a form's action, ping, cite) is not a link.
_KINDS = {
    "href": {"a": "a", "area": "a", "link": "link", "script": "script"}
    | dict.fromkeys(["image", "use", "feImage", "feimage"], "img"),
    "src": {"frame": "frame", "iframe": "frame", "script": "script", "img": "img", "input": "img"}
    | dict.fromkeys(["source", "video", "audio", "track", "embed"], "media"),
    "srcset": {"img": "img", "source": "img"},
    "imagesrcset": {"link": "img"},
    "poster": {"video": "img"},
    "data": {"object": "media"},
    "content": {"meta": "refresh"},
    "background": dict.fromkeys(["body", "table", "tr", "td", "th"], "img"),
}
_KINDS["xlink:href"] = _KINDS["href"]
_CONNECTION_HINTS = {"preconnect", "dns-prefetch"}
_ROLES = {
    "banner": "header",
    "navigation": "nav",
    "main": "main",
    "complementary": "aside",
    "contentinfo": "footer",
}
_LANDMARK = ",".join([*REGIONS, "[role]"])
_TAKES_A_ROLE = ("div", "section", "article", "ul", "ol", "p", "span")
_EMPTY = Element("a")
_NOT_A, _NOT_HREF = partial(ne, "a"), partial(ne, "href")
_tag, _text, _source_line = attrgetter("tag"), attrgetter("text"), attrgetter("source_line")


def read_page(
    url: str, response: Response, tree: Tree, encoding: str, options: ExtractOptions
) -> Page:
    notable = list(tree.iter_elements(("template", "base", "title", "meta", "input")))
    named = tree.select('[id],a[name],a[href=""]')
    passed_over = list(options.ignore)
    if any(element.tag == "template" for element in notable):
        notable, named = ([e for e in some if not e.closest(INERT)] for some in (notable, named))
        passed_over.append(INERT)
    ids, has_empty_href = _ids(named)

    found: list[Reference] = list(tree.links())
    if has_empty_href:
        found = _with_empty_hrefs(tree, found)
    for selector in passed_over:
        found = [reference for reference in found if not reference[0].closest(selector)]
    if refresh := response.headers.get("refresh"):
        found += Element("meta", {"http-equiv": "refresh", "content": refresh}).links()
    base = _base_url(notable, url, encoding)
    check_size(len(found), base)
    links = _read_links(found, base, encoding, options, ",".join(passed_over))
    return Page(url, response, tree, notable, ids, links)


def _read_links(
    found: list[Reference], base: str, encoding: str, options: ExtractOptions, passed_over: str
) -> Links:
    """Each column is one `map` over C functions, which only the unusual links then amend."""
    elements, attributes, hrefs = map(list, zip(*found, strict=True)) if found else ([], [], [])
    kinds = list(map(_tag, elements))
    for at in [
        *compress(count(), map(_NOT_A, kinds)),
        *compress(count(), map(_NOT_HREF, attributes)),
    ]:
        kinds[at] = _kind(*found[at])
    if "" in kinds:
        found, elements, hrefs = (list(compress(one, kinds)) for one in (found, elements, hrefs))
        kinds = list(filter(None, kinds))
    others = list(compress(count(), map(_NOT_A, kinds)))
    targets, fragments = resolve_all(base, hrefs, options, encoding)
    shown = [_without(e, passed_over) for e in elements] if passed_over else elements
    rels = list(map(Element.attr, elements, repeat("rel")))
    tidy_rels = (
        [tidy(rel).lower() if rel else "" for rel in rels] if any(rels) else [""] * len(rels)
    )
    lines = list(map(_source_line, elements))
    lines = [line or 0 for line in lines] if None in lines else lines
    for at in others:
        element, attribute, href = found[at]
        if attribute is None and lines[at]:  # within a <style>
            lines[at] += _lines_before(element.text, href)
    texts = _texts(shown, kinds, others)
    return Links(elements, targets, fragments, kinds, _regions(elements), tidy_rels, texts, lines)


def _texts(elements: list[Element], kinds: list[str], others: list[int]) -> list[str]:
    """`others` are the positions of the links that are not of kind a, and so have no text."""
    with_text = elements.copy()
    for at in others:
        with_text[at] = _EMPTY
    raw = list(map(_text, with_text))
    if max(map(len, raw), default=0) < limits.TEXT_LENGTH:
        texts = list(map(" ".join, map(str.split, raw)))
    else:
        texts = list(map(tidy, raw))
    for at in compress(count(), map(not_, texts.copy())):
        texts[at] = _label(elements[at], kinds[at])
    return texts


def _base_url(notable: list[Element], url: str, encoding: str) -> str:
    hrefs = (element.attr("href") for element in notable if element.tag == "base")
    href = next((href for href in hrefs if href is not None), None)
    base = url if href is None else urls.resolve(url, href, encoding) or url
    return url if base.startswith(("data:", "javascript:")) else base.partition("#")[0]


def _ids(named: list[Element]) -> tuple[list[str], bool]:
    """What a fragment can name, and whether any link has an empty href."""
    ids, has_empty_href = [], False
    for element in named:
        if name := element.attr("id"):
            ids.append(name)
        if element.tag == "a":
            if name := element.attr("name"):
                ids.append(name)
            has_empty_href = has_empty_href or element.attr("href") == ""
    return ids, has_empty_href


def _with_empty_hrefs(tree: Tree, found: list[Reference]) -> list[Reference]:
    """`links()` skips an empty href, which leads to the page itself."""
    order = {element: at for at, element in enumerate(tree.select("*"))}
    empty: list[Reference] = [(element, "href", "#") for element in tree.select('a[href=""]')]
    return sorted(empty + found, key=lambda reference: order[reference[0]])


def _without(element: Element, selector: str) -> Element:
    """The element, or a copy of it that lacks what the selector matches within it."""
    if not (unwanted := set(element.select(selector))):
        return element
    copied = copy.deepcopy(element)
    for original, its_copy in zip(element.select("*"), copied.select("*"), strict=True):
        if original in unwanted:
            its_copy.extract()
    return copied


class _Regions(dict[Element | None, str]):
    """The region that each landmark stands for, worked out once."""

    def __missing__(self, landmark: Element | None) -> str:
        element, region = landmark, None
        while element is not None and not region:
            if element.tag in _TAKES_A_ROLE:
                region = _ROLES.get((element.attr("role") or "").strip().lower())
            elif element.tag in REGIONS:
                region = element.tag
            parent = element.parent
            element = parent.closest(_LANDMARK) if isinstance(parent, Element) else None
        self[landmark] = region or "body"
        return self[landmark]


def _regions(elements: Sequence[Element]) -> list[str]:
    return list(map(_Regions().__getitem__, map(Element.closest, elements, repeat(_LANDMARK))))


def _kind(element: Element, attribute: str | None, href: str) -> str:
    """The kind of link, or "" for a URL that is none."""
    if attribute is None or attribute == "style":
        return "" if href.startswith("#") else "css"
    tag = element.tag
    if tag == "link":
        rel = set((element.attr("rel") or "").lower().split())
        if rel and rel <= _CONNECTION_HINTS:
            return ""
    if tag == "input" and (element.attr("type") or "").lower() != "image":
        return ""
    if tag == "iframe" and element.attr("srcdoc") is not None:
        return ""
    if tag == "use" and href.startswith("#"):  # often filled in by a script, and never a request
        return ""
    return _KINDS.get(attribute, {}).get(tag, "")


def _label(element: Element, kind: str) -> str:
    """What a link without text of its own is called."""
    if kind in ("css", "script"):
        return ""
    image = element.select_one("img[alt]") if kind == "a" else None
    label = (image or element).attr("alt") or element.attr("aria-label") or element.attr("title")
    return tidy(label) if label else ""


def _lines_before(css: str, href: str) -> int:
    return css.count("\n", 0, max(css.find(href, 0, 100_000), 0))
