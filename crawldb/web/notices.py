"""Recognising what a site shows in place of itself: a login, a notice, or an error page."""

import re
from collections.abc import Mapping
from functools import lru_cache
from itertools import product

_SIGN_IN = r"(?:log|sign)[ _-]?(?:in|on)"
_LOGIN_URL = re.compile(
    rf"[/.:=](?:wp-|user|cas|account)?(?:{_SIGN_IN}|sso(?=/?(?:\?|$))|sessions?/new|oauth2?/authorize)"
    r"(?:\.\w+)?(?:[/?&;.]|$)",
    re.IGNORECASE,
)
_LOGIN_TITLE = re.compile(
    rf"(?:please |user |member )?{_SIGN_IN}(?: required| page| to .+)?|anmeld(?:en|ung)|connexion"
    "|iniciar sesión|session expired|authentication required"
)
_DOWNTIME_TITLE = re.compile(
    "(?:(?:the |this |our )?(?:web)?site (?:is )?)?(?:currently |temporarily )?"
    "(?:(?:under(?:going)? |down for |closed for |scheduled )?maintenance(?: mode| in progress)?"
    "|(?:service )?(?:temporarily )?unavailable)"
    "|(?:we(?:'|’| wi)ll )?(?:be )?(?:right back|back (?:soon|shortly))"
    "|just a moment|attention required|access denied"
    "|wartung(?:sarbeiten|smodus)|en maintenance|en mantenimiento"
)
# Every title above holds one of these, and few others do.
_HINT = re.compile(
    "log|sign|anmeld|connex|sesi|sessi|authen|mainten|manten|unavail|back|wartung|moment|atten|denied"
).search
_CHALLENGE_HEADERS = {"cf-mitigated", "x-amzn-waf-action", "x-vercel-mitigated", "sg-captcha"}
_FIREWALL_HEADERS = {"cf-chl-bypass", "x-datadome", "x-sucuri-block", "x-kpsdk-ct"}
_NOT_FOUND = (
    r"not found|(?:can(?:no|'|’)t|could(?: no|n'|n’)t) be found|(?:does(?: no|n'|n’)t|no longer) "
    r"exists?|nicht gefunden|existiert nicht|introuvable|non trouvée?|no encontrad[ao]"
    r"|não encontrad[ao]|non trovat[ao]|niet gevonden|nie znaleziono\b.*|не найден[ао]?"
    r"|見つかりません(?:でした)?|未找到|不存在|찾을 수 없습니다"
)
_SAYS_NOT_FOUND = re.compile(rf"\b404\b|{_NOT_FOUND}", re.IGNORECASE).search
_HINTS_AT_A_FAILURE = re.compile(
    r"\b(?:w?h?oops|uh.oh|sorry|no match|no such|nothing (?:here|to see|at)|unknown|invalid|missing"
    r"|lost|error|fail(?:ed)?|wrong|(?:can(?:no|'|’)t|could(?: no|n'|n’)t) \w+|loading)\b",
    re.IGNORECASE,
).search
_MAY_SAY_NOT_FOUND = re.compile(
    r"f[ou]+nd|exist|tro[uv]|encontr|gevon|znal|such|[^\0-\u036f]"
).search
_CODE = r"(?:(?:http )?(?:error|fehler|erreur) ?)?404(?: error)?"
_SUBJECT = (
    "(?:(?:oops|sorry|error|the|this|that|requested|page|file|document|product|item|article|post"
    r"|content|resource|was|is|seite|die|wurde|página|pagina|страница|ページが|页面|페이지를)\W*){0,6}"
)
_IS_ERROR_TITLE = re.compile(
    rf"{_CODE}|(?:{_CODE}\W*)?{_SUBJECT}(?:{_NOT_FOUND})(?:\W*404\W*)?|nothing found|no such page"
).fullmatch
_ERROR_URL = re.compile(r"(?i)(?<!\d)404(?!\d)|not[_-]?found|/error(?:[/.?]|$)").search
_HOME = re.compile(
    r"(?:/[a-z]{2}(?:[_-][a-z]{2})?)?(?:/home|/(?:index|default|home)\.\w+)?/?", re.IGNORECASE
).fullmatch
_TITLE_PARTS = re.compile(r"\s+[-–—|·»«‹›/]\s+|:\s+")


def is_challenge(status: int, headers: Mapping[str, str]) -> bool:
    """Whether a firewall answered in the site's place, by the headers that their makers name."""
    if not _CHALLENGE_HEADERS.isdisjoint(headers):
        return True
    # These come with every answer that passes the firewall.
    return status in (403, 503) and not _FIREWALL_HEADERS.isdisjoint(headers)


def is_login_url(url: str) -> bool:
    return _LOGIN_URL.search(url.partition("//")[2]) is not None


def is_home_url(url: str) -> bool:
    """Whether its path is a usual name for the home page, of the site or of a language."""
    return bool(_HOME("/" + url.partition("?")[0].split("/", 3)[-1]))


def is_error_url(url: str) -> bool:
    return bool(_ERROR_URL("/" + url.partition("?")[0].split("/", 3)[-1]))


def says_not_found(line: str) -> bool:
    return len(line) < 200 and bool(_SAYS_NOT_FOUND(line))


def hints_at_a_failure(line: str) -> bool:
    """Too loose to mean anything by itself."""
    return says_not_found(line) or bool(_HINTS_AT_A_FAILURE(line))


def is_error_page(title: str | None, heading: str | None) -> bool:
    """Whether either is no more than "Page not found", or the like, beside the site's name."""
    both = f"{title} | {heading}".lower()
    if "404" not in both and not _MAY_SAY_NOT_FOUND(both):
        return False
    return any(_IS_ERROR_TITLE(part.strip(" .!…")) for part in _TITLE_PARTS.split(both))


def is_login_title(title: str | None) -> bool:
    return _notice_in(title) is _LOGIN_TITLE


def is_downtime_title(title: str | None) -> bool:
    return _notice_in(title) is _DOWNTIME_TITLE


def is_notice_title(title: str | None) -> bool:
    return _notice_in(title) is not None


@lru_cache(maxsize=16)
def _notice_in(title: str | None) -> re.Pattern[str] | None:
    """A title is often the page's name and the site's, with a sign between."""
    parts = _TITLE_PARTS.split(title.lower()) if title and _HINT(title.lower()) else ()
    for pattern, part in product((_LOGIN_TITLE, _DOWNTIME_TITLE), parts):
        if pattern.fullmatch(part.strip(" .!…")):
            return pattern
    return None
