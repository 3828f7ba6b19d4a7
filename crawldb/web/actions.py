"""Links that act: requesting one would log out, or change something on the site.

A doubtful link is left alone, since skipping it harms nothing and the summary names it. The
exception is a URL that is plainly a document, such as /sql/delete.html.
"""

import re
from collections.abc import Sequence
from urllib.parse import parse_qsl, unquote

_LOG_OUT = (
    "log ?(?:out|off)|sign ?(?:out|off)|user ?logout|abmelden|ausloggen|d[ée]connexion"
    "|(?:se )?d[ée]connecter|cerrar sesi[óo]n|salir|sair|esci|uitloggen|afmelden|wyloguj"
    "|выйти|выход|ログアウト|退出(?:登录)?|登出|注销|로그아웃"
)
_CHANGE = (
    "delete|del|remove|destroy|erase|purge|(?:un)?trash|discard|revoke|cancel|rollback|revert|undo"
    "|restore|undelete|reset|clear|flush|(?:un|dis)?approve|accept|reject|decline|(?:un)?spam"
    "|(?:un)?publish|(?:un)?subscribe|(?:un)?watch|(?:un)?follow|(?:un)?like|(?:up|down)?vote"
    "|(?:de)?activate|enable|disable|toggle|uninstall|(?:un)?ban|(?:un)?block|(?:un)?lock"
    "|(?:un)?pin|(?:un)?star|unarchive|dismiss|duplicate|resend|restart|shutdown|impersonate"
    "|mark|markpatrolled|l[öo]schen|entfernen|supprimer|eliminar|borrar|excluir|elimina"
    "|verwijder(?:en)?|удалить|削除|删除|삭제"
)
_CART = "(?:cart|basket|bag|trolley|wish ?list|compare)"
_TO_CART = f"add (?:\\w+ )?to (?:\\w+ )?{_CART}|addto{_CART}|in den warenkorb|ajouter au panier"

# These are matched against lower-case words with single spaces between.
_is_log_out = re.compile(rf"(?:\w+ ){{0,2}}(?:{_LOG_OUT})(?: \w+){{0,4}}").fullmatch
_is_command = re.compile(
    rf"(?:{_CHANGE}|{_LOG_OUT})(?: \w+)?|\w+ (?:{_CHANGE}|{_LOG_OUT})|remove from \w+"
    r"|mark (?:\w+ ){1,3}(?:read|done)|(?:delete|remove|trash|spam|(?:un)?approve)(?:comment|post)"
    r"|post new"  # WordPress makes a draft as soon as this is asked for
).fullmatch
_is_command_text = re.compile(
    rf"(?:{_CHANGE})(?: \w+){{0,3}}|move to (?:the )?(?:trash|bin)|\w+ (?:löschen|entfernen)"
).fullmatch
_is_to_cart = re.compile(_TO_CART).fullmatch

_MENTIONS_CART = re.compile("cart|basket|bag|trolley|wish|compare|warenkorb|panier")
_CART_PATH = re.compile(rf"/{_CART}/(?:add|remove|change|update|clear)(?:[/.]|$)", re.IGNORECASE)
_COMMAND_PARAMETERS = {"action", "act", "a", "do", "op", "cmd", "command", "task", "mode", "route"}
_TOKEN_NAME = re.compile(
    r"nonce|csrf|xsrf|sesskey|sectok|form_?key|^_?(?:hash|sesc|token)$"
    r"|(?:auth\w*|security|verification|form|edit|action|confirm\w*|logout)[_-]?token",
    re.IGNORECASE,
).search
_SHORTEST_TOKEN = 6
_ASSET_ENDINGS = re.compile(r"\.(?:png|jpe?g|gif|svg|webp|avif|ico|css|m?js|woff2?|mp[34]|webm)$")
_DOCUMENT_ENDINGS = re.compile(r"\.(?:x?html?|md|txt|pdf|rst)$")
_MANUALS = re.compile(
    "/(?:docs?|documentation|guides?|ref|reference|manual|man|help|faq|kb|tutorials?|how-?tos?"
    "|learn|glossary|commands|sql|tags?|category|topics)/"
    "|/(?:wiki|blog|news|articles?)/[^/:]+/?$"
)
_ACCOUNT_PAGE = re.compile("(?:/(?:accounts?|users?|auth|admin|sessions?|members?|app))?/[^/]+")
_WORD = re.compile(r"[A-Z]?[^\W_A-Z]+|[A-Z]+(?![a-z])")


def url_acts(url: str, logged_in: bool) -> bool:
    """Whether a URL says that it acts. With no login, only a shopping cart can be changed."""
    if not logged_in and not _MENTIONS_CART.search(url.lower()):
        return False
    path, _, query = url[url.index("/", 8) :].partition("?")
    if _ASSET_ENDINGS.search(path.lower()):
        return False
    names = [_words(name.partition(".")[0]) for name in unquote(path).split("/") if name]
    if _is_document(path, query):
        return logged_in and _is_account_page(path) and bool(_is_log_out(names[-1]))
    parameters = parse_qsl(query, keep_blank_values=True)
    names += [_words(name) for name, _ in parameters]
    for name, value in parameters:
        if name.lower() in _COMMAND_PARAMETERS or value.startswith("Special:"):
            names += map(_words, value.removeprefix("Special:").split("/"))
    if _CART_PATH.search(path) or any(map(_is_to_cart, names)):
        return True
    has_token = any(
        _TOKEN_NAME(name) and len(value) >= _SHORTEST_TOKEN for name, value in parameters
    )
    commands = (name.removeprefix("special ") for name in names)
    return logged_in and (has_token or any(map(_is_command, commands)))


def text_acts(text: str, url: str, logged_in: bool) -> bool:
    """Whether a link's text says that it acts."""
    words = _words(text[:100].lower())
    logs_out = logged_in and _is_log_out(words) and not words.startswith(("how ", "why "))
    if not (_is_to_cart(words) or logs_out or (logged_in and _is_command_text(words))):
        return False
    path, _, query = url[url.index("/", 8) :].partition("?")
    if _is_document(path, query):
        return bool(logs_out) and _is_account_page(path)
    is_article = not query and len(_words(path.rstrip("/").rpartition("/")[2]).split()) > 2
    return not (is_article and words in _words(path.lower()))  # its text is its headline


def may_name_a_cart(texts: Sequence[str]) -> bool:
    """A quick test of a whole page, so that most need no look at each link."""
    joined = "\n".join(texts).lower()
    return "add " in joined or "warenkorb" in joined or "panier" in joined


def _is_document(path: str, query: str) -> bool:
    """A file, or a page of a manual, with no query and no record's number beside its name."""
    path = path.lower()
    if query or any(name.isdigit() for name in path.rstrip("/").split("/")[-2:]):
        return False
    return bool(_DOCUMENT_ENDINGS.search(path) or _MANUALS.search(path))


def _is_account_page(path: str) -> bool:
    return bool(_ACCOUNT_PAGE.fullmatch(path.lower())) and "how" not in path.lower()


def _words(text: str) -> str:
    """deleteUser and delete-user both give "delete user"."""
    return " ".join(_WORD.findall(text)).lower()
