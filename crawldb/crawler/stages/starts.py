"""Whether a start gave a page to crawl from, and what to tell the user if not.

An `end` is a row of `Frontier.starts`: a start, and how its redirects end.
"""

from crawldb.errors import StartError, UnreachableError
from crawldb.model import Outcome, Reason
from crawldb.store.sql import Row
from crawldb.web import notices

_LOG_IN = "Pass `auth`, `cookie` or `header`"


def works(end: Row) -> bool:
    is_unrendered = (end.reason or "").startswith(Reason.UNRENDERED)  # the summary says why
    reached = end.internal and (end.outcome in (Outcome.OK, Outcome.QUEUED) or is_unrendered)
    return bool(reached) and not _lands_on_login(end)


def wants_a_login(end: Row) -> bool:
    return end.status in (401, 403) or _lands_on_login(end)


def error(end: Row) -> StartError:
    if _lands_on_login(end):
        return StartError(
            f"{end.url} redirects to a login page, {end.final_url.partition('?')[0]}. {_LOG_IN}, "
            "with a login that has not expired."
        )
    if not end.internal:
        return StartError(
            f"{end.url} redirects to {end.final_url}, outside its scope. Crawl that instead."
        )
    if end.outcome == Outcome.SKIPPED:
        return StartError(f"{end.final_url} is skipped ({end.reason}), which leaves no start.")
    if end.outcome == Outcome.BLOCKED:
        return StartError(
            f"robots.txt forbids {end.url}. If the site is yours, pass `ignore_robots`."
        )
    if end.outcome == Outcome.REDIRECT:
        return StartError(f"The redirects from {end.url} never end. Check the address.")
    if end.status is None:
        return unreachable(end.final_url, end.reason)
    advice = _LOG_IN if wants_a_login(end) else "Check the address"
    return StartError(f"{end.final_url} answered {end.status} ({end.reason}). {advice}.")


def unreachable(url: str, reason: str | None) -> UnreachableError:
    advice = "Check the address, and that the server is running."
    if untrusted := reason in (Reason.UNTRUSTED, Reason.NO_ISSUER):
        advice = "If you trust its issuer, name that certificate in REQUESTS_CA_BUNDLE."
    return UnreachableError(f"Cannot reach {url}: {reason}. {advice}", untrusted)


def _lands_on_login(end: Row) -> bool:
    return notices.is_login_url(end.final_url) and not notices.is_login_url(end.url)
