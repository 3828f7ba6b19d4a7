"""The link rules: which references a page makes, as a browser reads them."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, compress, count, repeat
from operator import not_
from typing import Any

import turbohtml
from turbohtml import Element

from crawldb import limits
from crawldb.extract import images, text
from crawldb.extract.packing import check_size
from crawldb.extract.page import INERT, Links, Page, tidy
from crawldb.extract.parsers import Tree
from crawldb.extract.targets import resolve_all
from crawldb.model import REGIONS, RENDERED_HEADER, Response
from crawldb.options import ExtractOptions
from crawldb.web import media, routes, urls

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
# A host to connect to, or an endpoint that programs post to.
_NO_DOCUMENTS = {
    *("preconnect", "dns-prefetch", "pingback", "trackback", "webmention", "edituri", "hub"),
    *("wlwmanifest", "https://api.w.org/", "micropub", "microsub", "authorization_endpoint"),
    *("token_endpoint", "openid.server", "openid.delegate", "openid2.provider", "openid2.local_id"),
    *("service.post", "service.edit", "edit"),
}
_DISGUISED_ADDRESS = "/cdn-cgi/l/email-protection"  # Cloudflare's script makes a mailto: of it
_ROLES = {
    "banner": "header",
    "navigation": "nav",
    "main": "main",
    "complementary": "aside",
    "contentinfo": "footer",
}
_LANDMARK = ",".join([*REGIONS, "[role]"])
_TAKES_A_ROLE = ("div", "section", "article", "ul", "ol", "p", "span")
_NAMED = '[id],a[name],a[href=""]'
_DOCSIFY = "article.markdown-section#main"  # which names a heading as ?id=heading
_SRCDOC = "iframe[srcdoc]"
_SHORT = limits.TEXT_LENGTH
_NOTABLE = ("template", "base", "title", "meta", "input", "h1", "html", *images.LAZY_TAGS)


def read_page(
    url: str, response: Response, tree: Tree, encoding: str, options: ExtractOptions
) -> Page:
    notable: dict[str, list[Element]] = {tag: [] for tag in _NOTABLE}
    for element in tree.iter_elements(_NOTABLE, include_self=True):
        notable[element.tag].append(element)
    named = tree.select(_NAMED)
    passed_over = list(options.ignore)
    if notable["template"]:
        notable = {tag: _not_inert(some) for tag, some in notable.items()}
        named = _not_inert(named)
        passed_over.append(INERT)
    ids, has_empty_href = _ids(named)

    found: list[Reference] = list(tree.links())
    unlisted = list(images.references(notable))
    if has_empty_href:  # which leads to the page itself
        unlisted += [(element, "href", "#") for element in tree.select('a[href=""]')]
    if unlisted:
        found = _in_order(tree, found + unlisted)
    for selector in passed_over:
        found = [reference for reference in found if not reference[0].closest(selector)]
    if refresh := response.headers.get("refresh"):
        found += Element("meta", {"http-equiv": "refresh", "content": refresh}).links()
    base = base_url(notable["base"], url, encoding)
    check_size(len(found), base)
    links = _read_links(found, base, encoding, options, ",".join(passed_over))
    if frames := [frame for frame in notable["iframe"] if frame.attr("srcdoc")]:
        shown = [frame for frame in frames if not any(map(frame.closest, passed_over))]
        links = _joined(chain([links], *(_in_srcdoc(f, base, options) for f in shown)), base)
    if RENDERED_HEADER in response.headers:
        links = _with_routes(links, url, options, is_docsify=bool(tree.select_one(_DOCSIFY)))
    metas = [(name.strip().lower(), e) for e in notable["meta"] if (name := e.attr("name"))]
    return Page(url, response, options, notable["html"][0], notable, metas, ids, links)


def ids_in(tree: Tree) -> list[str]:
    return _ids(tree.select(_NAMED))[0]


def _read_links(
    found: Sequence[Reference], base: str, encoding: str, options: ExtractOptions, passed_over: str
) -> Links:
    """A column at a time, because a page has many links and this is most of a crawl's work."""
    elements, attributes, hrefs = zip(*found, strict=True) if found else ((), (), ())
    kinds = [
        "a" if name == "href" and e.tag == "a" else _kind(e, name, href)
        for e, name, href in zip(elements, attributes, hrefs, strict=True)
    ]
    if _DISGUISED_ADDRESS in "".join(hrefs):
        kinds = ["" if _DISGUISED_ADDRESS in h else k for k, h in zip(kinds, hrefs, strict=True)]
    if "" in kinds:
        elements, attributes, hrefs = (
            tuple(compress(column, kinds)) for column in (elements, attributes, hrefs)
        )
        kinds = list(filter(None, kinds))
    targets, fragments = resolve_all(base, hrefs, options, encoding)
    shown = [_without(e, passed_over) for e in elements] if passed_over else elements
    texts = _texts(shown, kinds)
    rels = [_tidy_rel(rel) if rel else "" for rel in map(Element.attr, elements, repeat("rel"))]
    lines = [e.source_line or 0 for e in elements]
    for at in compress(count(), map("css".__eq__, kinds)) if "css" in kinds else ():
        if attributes[at] is None and lines[at]:  # within a <style>
            lines[at] += _lines_before(elements[at].text, hrefs[at])
    return Links(elements, targets, fragments, kinds, _regions(elements), rels, texts, lines, hrefs)


def _in_srcdoc(frame: Element, base: str, options: ExtractOptions) -> Iterator[Links]:
    """The links of a frame that holds its document itself. They stand where the frame does."""
    documents, [region] = [(frame.attr("srcdoc") or "", base, 1)], _regions([frame])
    for source, outer_base, depth in documents:
        if depth > limits.SRCDOC_DEPTH:
            raise media.UnreadableError(f"srcdoc frames nested over {limits.SRCDOC_DEPTH} deep")
        tree = turbohtml.parse(source)
        own_base = base_url(tree.select("base"), outer_base, "utf-8")
        documents += [(e.attr("srcdoc") or "", own_base, depth + 1) for e in tree.select(_SRCDOC)]
        # A bare fragment is meant for the frame's own document, which has no URL to check.
        found = [r for r in tree.links() if not (r[2].startswith("#") or r[0].closest(INERT))]
        check_size(len(found), own_base)
        inner = _read_links(found, own_base, "utf-8", options, "")
        added = len(inner.targets)
        yield inner._replace(regions=[region] * added, lines=[frame.source_line or 0] * added)


def _joined(parts: Iterable[Links], base: str) -> Links:
    columns: list[list[Any]] = [[] for _ in Links._fields]
    for part in parts:
        for column, field in zip(columns, Links._fields, strict=True):
            column += getattr(part, field)
        check_size(len(columns[0]), base)
    return Links._make(columns)


def _with_routes(links: Links, url: str, options: ExtractOptions, is_docsify: bool) -> Links:
    """On a route, any other fragment of its document is a place within the route."""
    site, document = urls.origin_of(url) + "/", routes.document_of(url)
    targets, fragments = list(links.targets), list(links.fragments)
    for at, (target, fragment) in enumerate(zip(links.targets, links.fragments, strict=True)):
        if links.kinds[at] != "a" or not target.startswith(site):
            continue
        if (
            links.hrefs[at].startswith("#")
            and target == document
            and not fragment.startswith(("/", "!"))
        ):
            targets[at] = url
        else:
            route, fragments[at] = routes.join(target, fragment, is_docsify)
            targets[at] = urls.stored_form(route, options) if routes.is_route(route) else route
    return links._replace(targets=targets, fragments=fragments)


def _texts(elements: Sequence[Element], kinds: list[str]) -> list[str]:
    texts = [e.to_text() if kind == "a" else "" for e, kind in zip(elements, kinds, strict=True)]
    if not _is_tidy("".join(texts)) or max(map(len, texts), default=0) >= _SHORT:
        for at in compress(count(), [len(t) >= _SHORT or not _is_tidy(t) for t in texts]):
            texts[at] = text.label(elements[at])
    for at in compress(count(), map(not_, texts)):
        texts[at] = _label(elements[at], kinds[at])
    return texts


def _is_tidy(shown: str) -> bool:
    """Whether it is one line, with no bullet that stands for a list's item."""
    return shown.isprintable() and "* " not in shown


@lru_cache(maxsize=64)
def _tidy_rel(rel: str) -> str:
    return tidy(rel).lower()


def _not_inert(elements: list[Element]) -> list[Element]:
    return [element for element in elements if not element.closest(INERT)]


def base_url(bases: list[Element], url: str, encoding: str) -> str:
    hrefs = (element.attr("href") for element in bases)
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


def _in_order(tree: Tree, found: list[Reference]) -> list[Reference]:
    order = dict(zip(tree.select("*"), count(), strict=False))
    return sorted(found, key=lambda reference: order.get(reference[0], 0))


def _without(element: Element, selector: str) -> Element:
    """The element, or a copy of it that lacks what the selector matches within it."""
    unwanted = element.select(selector)
    return text.without(element, unwanted) if unwanted else element


class _Regions(dict[Element | None, str]):
    """The region that each landmark stands for, worked out once."""

    def __missing__(self, landmark: Element | None) -> str:
        passed = []  # those with some other role, on the way up
        while landmark is not None and landmark not in self:
            if region := _own_region(landmark):
                self[landmark] = region
                break
            passed.append(landmark)
            parent = landmark.parent
            landmark = parent.closest(_LANDMARK) if isinstance(parent, Element) else None
        region = self.setdefault(landmark, "body")
        self.update(dict.fromkeys(passed, region))
        return region


def _own_region(landmark: Element) -> str | None:
    if landmark.tag in REGIONS:
        return landmark.tag
    role = (landmark.attr("role") or "").strip().lower()
    return _ROLES.get(role) if landmark.tag in _TAKES_A_ROLE else None


def _regions(elements: Sequence[Element]) -> list[str]:
    return list(map(_Regions().__getitem__, map(Element.closest, elements, repeat(_LANDMARK))))


def _kind(element: Element, attribute: str | None, href: str) -> str:
    """The kind of link, or "" for a URL that is none."""
    if attribute is None or attribute == "style":
        return "" if href.startswith("#") else "css"
    tag = element.tag
    if attribute == images.UNLISTED:
        return images.kind(element)
    if tag == "link":
        rel = set((element.attr("rel") or "").lower().split())
        if rel and rel <= _NO_DOCUMENTS:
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
