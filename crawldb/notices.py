"""Recognising what a site shows in place of itself: its login, or a notice of downtime."""

import re
from functools import lru_cache
from itertools import product
from urllib.parse import quote

from xxhash import xxh3_64_intdigest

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
_TITLE_PARTS = re.compile(r"\s+[-–—|·»«‹›/]\s+|:\s+")


_MOST_LINKS, _MOST_BYTES = 15, 32 * 1024  # of a page that has a gist
_TOKEN = re.compile(rb"""value=["']?[^"'>\s]*|\d[\da-fA-F:.-]{5,}""")


def gist(url: str, body: bytes, links: int) -> int | None:
    """A coarse digest: equal for notices that differ in the URL that they echo, ids and times.

    An id's leading hex letters are not part of a token, so those letters are dropped throughout.
    """
    if links > _MOST_LINKS or len(body) > _MOST_BYTES:
        return None
    if len(path := url[url.index("/", 8) :]) > 1:
        for spelling in (quote(url, safe=""), url, quote(path, safe=""), path):
            body = body.replace(spelling.encode(), b"/")
    return xxh3_64_intdigest(_TOKEN.sub(b"", body).translate(None, b"abcdefABCDEF"))


def is_login_url(url: str) -> bool:
    return _LOGIN_URL.search(url.partition("//")[2]) is not None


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
