"""Links that act: requesting one would log out, or change something on the site.

A doubtful link is left alone, since skipping it harms nothing and the summary names it. The
exception is a URL that is plainly a document, such as /sql/delete.html.
"""

import re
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
        path = re.sub(";[^/]*", "", unquote(path))
        self.path = path.lower()
        self.parameters = [(k.lower(), v) for k, v in parse_qsl(query, keep_blank_values=True)]
        self.has_arguments = any(name not in _TEXT_PARAMETERS for name, _ in self.parameters)
        self.is_asset = endings.of(path) in endings.ASSETS
        self.segments = [name.partition(".")[0] for name in path.split("/") if name]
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
            is_text = name in _TEXT_PARAMETERS or name.endswith("_status")
            if not is_text or "/" in value or value.startswith("Special:"):
                names += map(says.words, value.removeprefix("Special:").split("/"))
        return names

    @property
    def names_a_record(self) -> bool:
        return self.has_arguments or any(map(_IS_ID, self.segments[-3:]))

    @property
    def is_manual(self) -> bool:
        """In a manual, no part of the path is a command."""
        has_id = any(map(_IS_ID, self.segments[-2:])) and not _STATIC_PAGE(self.path)
        return self._is_plain and not has_id and bool(_MANUAL(self.path))

    @property
    def is_document(self) -> bool:
        """In a document's path, the last name is that of a file or an article, not a command."""
        is_file = bool(_STATIC_PAGE(self.path) or _ARTICLE(self.path))
        return self.is_manual or self.is_asset or (is_file and self._is_plain)

    @property
    def _is_plain(self) -> bool:
        return not self.has_arguments and not _BACK_OFFICE(self.path)


def url_acts(url: str, logged_in: bool) -> bool:
    """Whether a URL says that it acts. With no login, only a shopping cart can be changed."""
    if not logged_in and not says.mentions_cart(url):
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
    if logged_in and says.is_log_out(words):
        parts = _Url(url)
        return not parts.is_manual and not _is_headline(words, parts)
    if says.is_adding_to_cart(words):
        parts = _Url(url)
        return (parts.names_a_record or not parts.is_document) and not _is_headline(words, parts)
    if logged_in and says.is_command_text(words):
        parts = _Url(url)
        return not parts.is_document and not _is_headline(words, parts)
    if logged_in and _is_short_command(words):
        parts = _Url(url)
        return not parts.is_document and parts.names_a_record
    return False


def positions(links: Links, options: ExtractOptions) -> list[int]:
    """For each target that is not to be requested from this page, the position of a link to it.

    A link's text rules its target out. A mark does so unless a plain link leads there too.
    """
    logged_in = options.logged_in
    if options.folder or not (logged_in or says.mentions_cart("\n".join(links.texts))):
        return []
    by_text, marked, plain = {}, {}, set()
    for at, target in enumerate(links.targets):
        if links.kinds[at] != "a" or not urls.is_requestable(target):
            continue
        is_to_a_section = links.fragments[at] and "?" not in target
        if logged_in and _is_marked(links, at):
            marked[target] = at
        elif not is_to_a_section and text_acts(links.texts[at], target, logged_in):
            by_text[target] = at
        else:
            plain.add(target)
    only_marked = {target: at for target, at in marked.items() if target not in plain}
    return sorted((only_marked | by_text).values())


def _is_marked(links: Links, at: int) -> bool:
    """Whether it says nofollow, or a script would send it as a form or ask first."""
    element = links.elements[at]
    method = element.attr("data-method") or element.attr("data-turbo-method") or "get"
    confirms = "confirm(" in (element.attr("onclick") or "") or any(
        element.attr(name) is not None for name in _CONFIRMING
    )
    return "nofollow" in links.rels[at].split() or method.lower() != "get" or confirms


def _is_short_command(words: str) -> bool:
    """The texts "Close", "Close issue" and "Stop watching" are commands. "Mark Jones" is not."""
    if not says.is_verb(words):
        return False
    return bool(says.is_lone_verb(words) or says.is_plain_command(words) or words.endswith("ing"))


def _is_headline(words: str, parts: _Url) -> bool:
    """A headline is repeated in its URL, as in /remove-stains-from-wool."""
    slug = parts.names[-1] if parts.names else ""
    return len(slug.split()) > 2 and words in slug and not parts.parameters


def _changes_a_cart(in_path: list[str], parts: _Url, logged_in: bool) -> bool:
    """With no login the cart is empty, so only adding to it changes anything."""
    names = in_path + parts.query_names
    buys = "buy now" in in_path + parts.commands and parts.names_a_record  # or it is a page's name
    if buys or any(map(says.is_adding_to_cart, names)):
        return True
    carts = [at for at, name in enumerate(names) if says.is_cart(name)]
    changes = says.is_cart_change if logged_in else says.is_adding
    return bool(carts) and any(map(changes, names[carts[0] + 1 :]))


def _has_verb_beside_id(parts: _Url) -> bool:
    """/orders/7/cancel and /like/7 are commands. /archive/2024 and /watch/7 are pages."""
    for one, other in pairwise(parts.segments):
        first, second = says.words(one), says.words(other)
        if _IS_ID(one) and says.is_lone_verb(second):
            return True
        if _IS_ID(other) and says.is_lone_verb(first) and first not in ("archive", "watch"):
            return True
    return any(says.is_lone_verb(says.words(name)) and _IS_ID(v) for name, v in parts.parameters)
