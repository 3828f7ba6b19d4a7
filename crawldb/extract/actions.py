"""Links that act: requesting one would log out, or change something on the site.

A doubtful link is left alone, since skipping it harms nothing and the summary names it. The
exception is a URL that is plainly a document, such as /sql/delete.html.
"""

import re
from collections.abc import Sequence
from itertools import pairwise
from urllib.parse import parse_qsl, unquote

from crawldb.extract import action_words as says
from crawldb.extract.page import Links
from crawldb.options import ExtractOptions
from crawldb.web import endings, routes, urls

_COMMAND_PARAMETER = re.compile(r"(?:\w+_)?(?:action|act|a|do|op|cmd|command|task|mode|method)")
_TEXT_PARAMETERS = {"q", "s", "query", "search", "highlight", "title", "tag", "term", "status"}
_TOKEN_PARAMETER = re.compile(
    r"(?:^|[_-]|wp)nonce|csrf|xsrf|sesskey|sectok|form_?key|^_?(?:hash|sesc|token)$"
    r"|(?:auth\w*|security|verification|form|edit|action|confirm\w*|logout)[_-]?token"
)
_SHORTEST_TOKEN = 6
_CONFIRMING = ("data-confirm", "data-turbo-confirm", "hx-post", "hx-put", "hx-patch", "hx-delete")
_IS_ID = re.compile(r"\d+|(?=.*\d)[0-9a-f-]{8,}").fullmatch
_STATIC_PAGE = re.compile(r".*\.(?:html?|md|txt|pdf|rst)").fullmatch
_MANUAL = re.compile(
    r"(?:/[\w.-]+){0,2}/(?:docs?|documentation|guides?|ref|reference|manual|man|help|faq|kb"
    r"|tutorials?|how-?tos?|learn|glossary|commands|sql)/.*|/api/.*\.html"
).fullmatch
_ARTICLE = re.compile(r"/(?:wiki|blog|news|articles?|tags?|category|topics)/[^/:]+/?").fullmatch
_BACK_OFFICE = re.compile(r"/(?:[\w-]*admin|manage|settings|dashboard|account|my)/").search


class _Url:
    """A URL as words."""

    def __init__(self, url: str) -> None:
        url = routes.as_path(url)
        path, _, query = urls.target_of(url).partition("?")
        self.path = re.sub(";[^/]*", "", unquote(path))
        self.parameters = [(k.lower(), v) for k, v in parse_qsl(query, keep_blank_values=True)]
        self.is_asset = endings.of(self.path) in endings.ASSETS
        self.segments = [name.partition(".")[0] for name in self.path.split("/") if name]
        self.names = [says.words(name.removeprefix("Special:")) for name in self.segments]

    @property
    def commands(self) -> list[str]:
        """The values of parameters such as `action`."""
        return [says.words(v) for k, v in self.parameters if _COMMAND_PARAMETER.fullmatch(k)]

    @property
    def query_names(self) -> list[str]:
        """The parameters' names, and the values that may be routes, such as r=post/delete."""
        names = [says.words(name) for name, _ in self.parameters]
        for name, value in self.parameters:
            is_text = name in _TEXT_PARAMETERS or name.endswith(("_status", "_to"))
            if not is_text or "/" in value or value.startswith("Special:"):
                names += map(says.words, value.removeprefix("Special:").split("/")[:6])
        return names

    @property
    def names_a_record(self) -> bool:
        in_query = any(name not in _TEXT_PARAMETERS for name, _ in self.parameters)
        return in_query or any(map(_IS_ID, self.segments[-3:]))

    @property
    def is_manual(self) -> bool:
        path = self.path.lower()
        is_plain = not any(name not in _TEXT_PARAMETERS for name, _ in self.parameters)
        has_id = any(map(_IS_ID, self.segments[-2:])) and not _STATIC_PAGE(path)
        return is_plain and not has_id and bool(_MANUAL(path)) and not _BACK_OFFICE(path)

    @property
    def is_document(self) -> bool:
        """Whether its last name is that of a file or an article, so not a command."""
        path = self.path.lower()
        is_file = _STATIC_PAGE(path) or _ARTICLE(path)
        has_id = any(name not in _TEXT_PARAMETERS for name, _ in self.parameters)
        is_plain = is_file and not has_id and not _BACK_OFFICE(path)
        return self.is_manual or bool(is_plain) or self.is_asset


def url_acts(url: str, logged_in: bool) -> bool:
    """Whether a URL says that it acts. With no login, only a shopping cart can be changed."""
    if not logged_in and not says.mentions_cart(url.lower()):
        return False
    parts = _Url(url)
    if parts.is_manual:
        return False
    in_path = parts.names[:-1] if parts.is_document else parts.names
    if _changes_a_cart(in_path, parts, logged_in):
        return True
    if not logged_in:
        return False
    if parts.is_asset:  # it may be signed, or lie in a folder called logout
        return any(map(says.is_plain_command, in_path[-1:]))
    return (
        any(_TOKEN_PARAMETER.search(k) and len(v) >= _SHORTEST_TOKEN for k, v in parts.parameters)
        or any(map(says.is_log_out, parts.names + parts.query_names))
        or any(map(says.is_plain_command, in_path + parts.query_names))
        or any(map(says.is_verb, parts.commands))
        or _has_verb_beside_id(parts)
    )


def text_acts(text: str, url: str, logged_in: bool) -> bool:
    """Whether a link's text says that it acts."""
    words = says.words(text[:100].lower())
    is_cart = says.is_adding_to_cart(words) and words != "buy now"  # that may be a product's page
    if not is_cart and not (logged_in and (says.is_log_out(words) or _may_command(words))):
        return False
    parts = _Url(url)
    if says.is_log_out(words):
        return not parts.is_manual and not _is_headline(words, parts)
    if parts.is_document and not (is_cart and parts.names_a_record):
        return False
    if is_cart or says.is_command_text(words):
        return not _is_headline(words, parts)
    return parts.names_a_record and bool(says.is_lone_verb(words) or _is_phrase(words))


def positions(links: Links, options: ExtractOptions) -> list[int]:
    """For each target that is not to be requested from this page, the position of a link to it.

    A link's text rules its target out. A mark does so unless a plain link leads there too.
    """
    logged_in = options.logged_in
    if options.folder or not (logged_in or _may_name_a_cart(links.texts)):
        return []
    by_text, marked, plain = {}, {}, set()
    for at, target in enumerate(links.targets):
        if links.kinds[at] != "a" or not urls.is_requestable(target):
            continue
        if logged_in and _is_marked(links, at):
            marked[target] = at
        elif not (links.fragments[at] and "?" not in target) and text_acts(
            links.texts[at], target, logged_in
        ):
            by_text[target] = at
        else:
            plain.add(target)
    return sorted(({t: at for t, at in marked.items() if t not in plain} | by_text).values())


def _is_marked(links: Links, at: int) -> bool:
    """Whether it says nofollow, or a script would send it as a form or ask first."""
    element = links.elements[at]
    method = element.attr("data-method") or element.attr("data-turbo-method") or "get"
    confirms = "confirm(" in (element.attr("onclick") or "") or any(
        element.attr(name) is not None for name in _CONFIRMING
    )
    return "nofollow" in links.rels[at].split() or method.lower() != "get" or confirms


def _may_name_a_cart(texts: Sequence[str]) -> bool:
    """A quick test of a whole page, so that most need no look at each link."""
    joined = "\n".join(texts).lower()
    return "add " in joined or "warenkorb" in joined or "panier" in joined


def _may_command(words: str) -> bool:
    return bool(says.is_command_text(words) or says.is_verb(words))


def _is_phrase(words: str) -> bool:
    """Such as "close issue" or "stop watching", and not "Mark Jones"."""
    return bool(says.is_plain_command(words)) or words.endswith("ing")


def _is_headline(words: str, parts: _Url) -> bool:
    """Such as "Remove stains from wool", on a link to /remove-stains-from-wool."""
    slug = parts.names[-1] if parts.names else ""
    return len(slug.split()) > 2 and words in slug and not parts.parameters


def _changes_a_cart(in_path: list[str], parts: _Url, logged_in: bool) -> bool:
    """With no login the cart is empty, so only adding to it changes anything."""
    adding = set(filter(says.is_adding_to_cart, in_path + parts.query_names)) - {"buy now"}
    buys = "buy now" in in_path + parts.commands and parts.names_a_record  # or it is a page's name
    if adding or buys:
        return True
    names = in_path + parts.query_names
    carts = [at for at, name in enumerate(names) if says.is_cart(name)]
    changes = says.is_cart_change if logged_in else says.is_adding
    return bool(carts) and any(map(changes, names[carts[0] + 1 :]))


def _has_verb_beside_id(parts: _Url) -> bool:
    """As in /orders/7/cancel or /like/7. /archive/2024 is no such thing."""
    for (one, one_words), (other, other_words) in pairwise(
        zip(parts.segments, parts.names, strict=True)
    ):
        if _IS_ID(one) and says.is_lone_verb(other_words):
            return True
        if _IS_ID(other) and says.is_lone_verb(one_words) and one_words not in ("archive", "watch"):
            return True
    return any(says.is_lone_verb(says.words(name)) and _IS_ID(v) for name, v in parts.parameters)
