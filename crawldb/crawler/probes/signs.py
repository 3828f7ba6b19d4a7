"""What makes two answers alike, and the signs that one may not be its URL's own.

An outage, a ban or an expired login can give any status, 200 included. It shows as one answer for
several URLs, or as an answer that real pages seldom are. A sign only costs a second request.
"""

from enum import Enum, auto

from xxhash import xxh3_64_intdigest

from crawldb.crawler import verdicts
from crawldb.model import Fingerprint, Job, Mode, Result
from crawldb.web import media, notices, urls

_FEW_WORDS, _MOST_WORDS_IN_A_NOTICE = 25, 75
_TEXT = ("text/plain", "application/json", None)
_TEMPORARY_REDIRECTS = (302, 303, 307)


class Sign(Enum):
    """What makes an answer a suspect."""

    ITSELF = auto()  # it is blank, or reads like a notice, or asks for a login
    DEAD_END = auto()  # these four count on a site where they are rare
    FEW_WORDS = auto()
    SHORT_DEAD_END = auto()
    TEMPORARY_REDIRECT = auto()
    A_TWIN = auto()  # another URL got the same
    A_RUN = auto()  # several did; two dead links, or two that have moved, are common


UNUSUAL = (Sign.DEAD_END, Sign.FEW_WORDS, Sign.SHORT_DEAD_END, Sign.TEMPORARY_REDIRECT)


def key_of(result: Result) -> int | None:
    """What alike answers share. None for one that no outage gives, or that is retried anyway."""
    status = result.status or 0
    if result.fault or result.unchanged or verdicts.is_transient(result):
        return None
    if result.facts and result.html:
        said = result.fingerprint
        return said.key if said and not result.facts.is_file else result.digest
    if location := result.location:  # which may hold a token, or the way back
        gist = "login" if notices.is_login_url(location) else urls.without_query(location)
    elif status >= 400:
        gist = str(status)
    elif result.html and result.content_type:
        gist = "unread"
    elif result.content_type in _TEXT:
        gist = f"{result.content_type} {(result.size or 0) // 16}"
    else:
        return None
    return xxh3_64_intdigest(gist.encode()) >> 1


def own_mark(result: Result) -> int:
    """Of what a key leaves out: pages that share one may still differ in title or numbers."""
    numbers = result.fingerprint.numbers if result.fingerprint else b""
    return hash((result.title, sum(numbers))) if result.title else 0


def sign_of(job: Job, result: Result) -> Sign:
    if asks_for_a_login(result) or is_blank_or_a_notice(result):
        return Sign.ITSELF
    if job.mode == Mode.ASSET and result.status == 200 and result.content_type == media.HTML:
        return Sign.ITSELF  # its body is not read, so nothing else would show a notice
    if result.status in _TEMPORARY_REDIRECTS:
        return Sign.TEMPORARY_REDIRECT
    if result.facts and result.facts.is_dead_end:
        return Sign.SHORT_DEAD_END if is_short(result) else Sign.DEAD_END
    if is_short(result):
        return Sign.FEW_WORDS
    return Sign.A_RUN if (result.status or 0) >= 300 else Sign.A_TWIN


def is_blank_or_a_notice(result: Result) -> bool:
    if not (result.facts and result.html):
        return result.status == 200 and result.size == 0
    is_blank = result.facts.is_dead_end and not result.title
    return is_blank or (notices.is_downtime_title(result.title) and may_be_short(result))


def asks_for_a_login(result: Result) -> bool:
    if onward := result.location or result.forwards_to:
        return notices.is_login_url(onward)
    return result.status == 401 or (notices.is_login_title(result.title) and may_be_short(result))


def is_short(page: Result) -> bool:
    return page.fingerprint is not None and _count_words(page.fingerprint) <= _FEW_WORDS


def may_be_short(page: Result) -> bool:
    """A long page is no notice, though its site's name may be "Connexion"."""
    return page.fingerprint is None or _count_words(page.fingerprint) <= _MOST_WORDS_IN_A_NOTICE


def _count_words(said: Fingerprint) -> int:
    return len(said.words + said.link_words) // 8
