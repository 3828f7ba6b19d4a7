"""Recognising what a site shows in place of itself: its login, or a notice of downtime."""

import re

_SIGN_IN = r"(?:log|sign)[ _-]?(?:in|on)"
_LOGIN_URL = re.compile(
    rf"[/.:=](?:wp-|user|cas|account)?(?:{_SIGN_IN}|sso|sessions?/new|oauth2?/authorize)"
    r"(?:\.\w+)?(?:[/?&;.]|$)",
    re.IGNORECASE,
)
_LOGIN_TITLE = re.compile(
    rf"(?:please |user |member )?{_SIGN_IN}(?: required| page| to .+)?|anmeld(?:en|ung)|connexion"
    "|iniciar sesión|session expired|authentication required"
)
_DOWNTIME_TITLE = re.compile(
    "(?:(?:the |this |our )?(?:web)?site (?:is )?)?(?:currently |temporarily )?"
    "(?:(?:under(?:going)? |down for |closed for |scheduled )?maintenance(?: mode)?"
    "|(?:service )?(?:temporarily )?unavailable)"
    "|(?:we(?:'|’| wi)ll )?(?:be )?(?:right back|back (?:soon|shortly))"
    "|wartung(?:sarbeiten|smodus)|en maintenance|en mantenimiento"
)
_TITLE_PARTS = re.compile(r"\s+[-–—|·»«‹›/]\s+|:\s+")


def is_login_url(url: str) -> bool:
    return _LOGIN_URL.search(url.partition("//")[2]) is not None


def is_login_title(title: str | None) -> bool:
    return _has_part(title, _LOGIN_TITLE)


def is_notice_title(title: str | None) -> bool:
    return is_login_title(title) or _has_part(title, _DOWNTIME_TITLE)


def _has_part(title: str | None, pattern: re.Pattern[str]) -> bool:
    """A title is often the page's name and the site's, with a sign between."""
    parts = _TITLE_PARTS.split(title.lower()) if title else ()
    return any(pattern.fullmatch(part.strip(" .!…")) for part in parts)
