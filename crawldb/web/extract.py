"""The link rules: which references a page or style sheet makes, as a browser reads them."""

import re
from collections.abc import Iterator
from itertools import compress
from urllib.parse import unquote

from turbohtml import Element, Text

from crawldb import limits
from crawldb.model import CLICKS, REGIONS, Document, Link, Reading
from crawldb.web import actions, urls
from crawldb.web.bodies import UnreadableError
from crawldb.web.packing import pack, tidy
from crawldb.web.parsers import Page, Tree
from crawldb.web.targets import resolve_all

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
_REGION = ",".join(REGIONS)
_SHORT = limits.TEXT_LENGTH
_CONFIRMS = ("data-confirm", "data-turbo-confirm", "hx-post", "hx-put", "hx-patch", "hx-delete")
_SCRIPT = 'script:not([type*="json"])'
_MOST_LINKS_IN_A_SHELL, _MOST_WORDS_IN_A_SHELL = 5, 10
_CSS_NAMESPACE = re.compile(r"@namespace[^;\n]*", re.IGNORECASE)
_EMAIL_DOMAIN = re.compile(r"@(?:[a-zA-Z0-9-]{1,63}\.){1,8}([a-zA-Z]{2,24})\b")
_EMAIL_NAME = re.compile(r"(?<![\w.%+/:-])[a-zA-Z0-9][\w.%+-]*\Z", re.ASCII)
_FILE_ENDINGS = {"png", "jpg", "jpeg", "gif", "svg", "webp", "avif", "js", "css"}  # logo@2x.png


def read_page(page: Page, url: str, reading: Reading, robots: str, refresh: str) -> Document:
    """`robots` and `refresh` are the X-Robots-Tag and Refresh headers."""
    tree = page.tree
    facts = list(tree.iter_elements(("template", "base", "title", "meta")))
    if any(element.tag == "template" for element in facts):
        tree.remove("template:not([shadowrootmode])")
        facts = list(tree.iter_elements(("base", "title", "meta")))
    base, title, meta_robots = _read_head(facts, url, page.encoding)
    ids = _ids_and_mended_links(tree)
    text = tree.text if page.has_at_sign else ""
    for selector in reading.ignore:
        tree.remove(selector)
    _name_regions(tree)

    found = tree.links()
    if refresh:
        found += Element("meta", {"http-equiv": "refresh", "content": refresh}).links()
    _check_size(len(found), base)
    # A column at a time, because a page has many links and this is most of a crawl's work.
    kinds = [
        "a" if name == "href" and e.tag == "a" else _kind(e, name, to) for e, name, to in found
    ]
    if "" in kinds:
        found, kinds = list(compress(found, kinds)), list(filter(None, kinds))
    elements = [link[0] for link in found]
    targets, fragments = resolve_all(base, [link[2] for link in found], reading, page.encoding)
    regions = [region.tag if (region := e.closest(_REGION)) else "body" for e in elements]
    rels = [tidy(rel).lower() if (rel := e.attr("rel")) else "" for e in elements]
    labels = [
        (kind == "a" and (" ".join(t.split()) if len(t := e.text) < _SHORT else tidy(t)))
        or _label(e, kind)
        for e, kind in zip(elements, kinds, strict=True)
    ]
    lines = [e.source_line or 0 for e in elements]
    canonical = None
    for at in compress(range(len(kinds)), map("a".__ne__, kinds)):
        element, attribute, href = found[at]
        if attribute is None and lines[at]:  # within a <style>
            lines[at] += _lines_before(element.text, href)
        elif not canonical and kinds[at] == "link" and "canonical" in rels[at].split():
            canonical = targets[at]

    mailto = [target[7:].partition("?")[0] for target in targets if "mailto:" < target < "mailto;"]
    text += " " + unquote(" ".join(mailto))
    directives = set(re.split(r"[\s,]+", f"{robots and _for_us(robots)},{meta_robots}".lower()))
    return pack(
        zip(targets, fragments, kinds, regions, rels, labels, strict=True),
        lines,
        ids,
        title=title,
        canonical=canonical,
        noindex=bool(directives & {"noindex", "none"}),
        nofollow=bool(directives & {"nofollow", "none"}),
        emails=" ".join(sorted(set(_emails(text)))),
        needs_scripts=kinds.count("a") <= _MOST_LINKS_IN_A_SHELL
        and _is_shell(tree, url, targets, kinds),
        actions=_action_positions(elements, targets, fragments, kinds, labels, rels, reading),
    )


def _action_positions(
    elements: list[Element],
    targets: list[str],
    fragments: list[str],
    kinds: list[str],
    labels: list[str],
    rels: list[str],
    reading: Reading,
) -> list[int]:
    """A link's text condemns its target. A mark does so unless a plain link leads there too."""
    logged_in = reading.logged_in
    if reading.folder or not (logged_in or actions.may_name_a_cart(labels)):
        return []
    by_text, marked, plain = {}, {}, set()
    for at, (element, target) in enumerate(zip(elements, targets, strict=True)):
        if kinds[at] != "a" or not urls.is_requestable(target):
            continue
        if logged_in and ("nofollow" in rels[at].split() or _has_method(element)):
            marked[target] = at
        elif not fragments[at] and actions.text_acts(labels[at], target, logged_in):
            by_text[target] = at
        else:
            plain.add(target)
    return sorted(({t: at for t, at in marked.items() if t not in plain} | by_text).values())


def _has_method(element: Element) -> bool:
    """Whether a script would send this link as a form, or ask first."""
    method = element.attr("data-method") or element.attr("data-turbo-method") or "get"
    return method.lower() != "get" or any(element.attr(name) is not None for name in _CONFIRMS)


def _is_shell(tree: Tree, url: str, targets: list[str], kinds: list[str]) -> bool:
    """Whether the page leads nowhere and says next to nothing until its scripts have run."""
    origin = urls.origin_of(url) + "/"
    for target, kind in zip(targets, kinds, strict=True):
        if kind in CLICKS and target != url and target.startswith(origin):
            return False
    body = tree.select_one("body")
    if body is None or not tree.select_one(_SCRIPT):
        return False
    if (
        len(body.text.split()) - _words_within(body, "script,style,noscript")
        > _MOST_WORDS_IN_A_SHELL
    ):
        return False
    return any(e.tag in ("div", "main", "noscript") or "-" in e.tag for e in body.select("*"))


def _words_within(element: Element, selector: str) -> int:
    return sum(len(found.text.split()) for found in element.select(selector))


def read_style_sheet(css: str, url: str, reading: Reading) -> Document:
    css = _CSS_NAMESPACE.sub("", css.replace("\0", "\ufffd"))
    found = Element("style", None, [Text(css)]).links()
    hrefs = [href for _, _, href in found if not href.startswith("#")]
    _check_size(len(hrefs), url)
    lines = []
    offset, line, searching = 0, 1, True
    for href in hrefs:
        # A URL spelled with escapes is not in the text as it is; lines are approximate from there.
        if searching := searching and (at := css.find(href, offset)) >= 0:
            line += css.count("\n", offset, at)
            offset = at + len(href)
        lines.append(line)
    resolved = zip(*resolve_all(url, hrefs, reading), strict=True)
    return pack([Link(*target, "css", "body", "", "") for target in resolved], lines, [])


def _check_size(links: int, base: str) -> None:
    """Each link repeats the base, so a small page can spell out a vast amount."""
    if links * (len(base) + 128) > limits.LINK_BYTES_PER_PAGE:
        raise UnreadableError(f"links over {limits.LINK_BYTES_PER_PAGE // limits.MB} MB")


def _read_head(elements: list[Element], url: str, encoding: str) -> tuple[str, str | None, str]:
    """The base URL, the title and the robots directives."""
    base = title = None
    robots = []
    for element in elements:
        if element.tag == "meta":
            if (element.attr("name") or "").lower() in ("robots", "crawldb"):
                robots.append(element.attr("content") or "")
        elif element.tag == "title":
            if title is None and not element.closest("svg"):
                title = tidy(element.text)
        elif base is None and (href := element.attr("href")) is not None:
            base = urls.resolve(url, href, encoding) or url
    if base is None or base.startswith(("data:", "javascript:")):
        base = url
    return base.partition("#")[0], title or None, ",".join(robots)


def _ids_and_mended_links(tree: Tree) -> list[str]:
    """The fragment targets. `links()` skips an empty href, so the same pass makes it "#"."""
    ids = []
    for element in tree.select('[id],a[name],a[href=""]'):
        if name := element.attr("id"):
            ids.append(name)
        if element.tag == "a":
            if name := element.attr("name"):
                ids.append(name)
            if element.attr("href") == "":
                element.attrs["href"] = "#"
    return ids


def _name_regions(tree: Tree) -> None:
    """Give each ARIA landmark the tag it stands for, so that one cheap selector finds either."""
    for element in tree.select("[role]"):
        region = _ROLES.get((element.attr("role") or "").strip().lower())
        if region and element.tag in ("div", "section", "article", "ul", "ol", "p", "span"):
            element.tag = region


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


def _for_us(header: str) -> str:
    """An X-Robots-Tag, without what follows the name of another crawler."""
    return re.sub(r"(?i)(?:^|,)\s*(?!crawldb|max-|unavailable)[\w-]+\s*:.*", "", header)


def _emails(text: str) -> Iterator[str]:
    for domain in _EMAIL_DOMAIN.finditer(text):
        name = _EMAIL_NAME.search(text, max(0, domain.start() - 64), domain.start())
        if name and domain[1].lower() not in _FILE_ENDINGS:
            yield name[0] + domain[0]
