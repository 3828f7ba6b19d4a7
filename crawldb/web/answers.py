"""From an answer, given by a server or a folder, to the `Result` that the coordinator gets."""

import math
import re
import time
from collections.abc import Mapping
from email.utils import mktime_tz, parsedate_tz
from typing import NamedTuple
from urllib.parse import quote

from xxhash import xxh3_64_intdigest

from crawldb.model import Document, Fault, Job, Mode, Reading, Result
from crawldb.web import bodies, extract, parsers, urls

_VALIDATOR = re.compile(r"[ -~]{1,500}").fullmatch
_ASCII = "".join(map(chr, range(128)))


class Answer(NamedTuple):
    """`headers` has lower-case names. `body` is as sent, and longer than wanted if it was cut."""

    status: int | None
    headers: Mapping[str, str] = {}
    body: bytes = b""
    failure: tuple[Fault, str] | None = None
    seconds: float = 0.0
    cookies: tuple[str, ...] = ()
    peer: str | None = None


def interpret(job: Job, answer: Answer, reading: Reading) -> Result:
    """Never raises: whatever a site sends becomes a result."""
    status, headers = answer.status, answer.headers
    media_type, charset = bodies.parse_content_type(headers.get("content-type", ""))
    length = headers.get("content-length", "")
    size = int(length) if length.isascii() and length.isdigit() and len(length) < 19 else None
    result = Result(
        job.id,
        status,
        content_type=media_type,
        size=size,
        elapsed_ms=round(answer.seconds * 1000),
        cookies=answer.cookies,
        peer=answer.peer,
    )
    if answer.failure or status is None:
        fault, reason = answer.failure or (Fault.NETWORK, "no answer")
        return result._replace(status=None, fault=fault, reason=reason)
    if status == 304 and (job.etag or job.modified):
        # A 304 need not repeat a header, so one that is missing may or may not still hold.
        if job.digest is not None and _page_headers(headers) != job.page_headers:
            return result._replace(stale=True)
        etag, modified = _validators(headers)
        etag, modified = etag or job.etag, modified or job.modified
        return result._replace(unchanged=True, etag=etag, modified=modified)
    if 300 <= status < 400 and "location" in headers:
        location = quote(headers["location"], safe=_ASCII, encoding="latin-1")
        target, fragment = urls.link_target(job.url, location, reading)
        if target == job.url:  # it may insist on a parameter that is being dropped
            target = urls.link_target(job.url, location, reading._replace(drop_params=()))[0]
        own_fragment = fragment if "#" in location else None
        return result._replace(location=target, location_fragment=own_fragment)
    if status >= 300:
        return result._replace(retry_after=_retry_after(headers.get("retry-after", "")))
    try:
        return _read_body(job, answer, result, charset, reading)
    except bodies.UnreadableError as error:
        status = status if error.fault is Fault.LIMIT else None
        return result._replace(status=status, fault=error.fault, reason=error.reason)
    except Exception as error:  # a parser's bug, or no memory: it must cost one page, not the crawl
        return result._replace(fault=Fault.LIMIT, reason=f"unreadable: {type(error).__name__}")


def _read_body(
    job: Job, answer: Answer, result: Result, charset: str | None, reading: Reading
) -> Result:
    headers, media_type = answer.headers, result.content_type
    etag, modified = _validators(headers)
    limit = bodies.wanted_bytes(job.mode, 200, media_type)
    if not limit:
        html = media_type in (bodies.HTML, bodies.XHTML, None)  # None may yet prove to be
        return result._replace(html=html, etag=etag, modified=modified)
    body = bodies.decode(answer.body, headers.get("content-encoding", ""), limit)
    if job.mode == Mode.ROBOTS:  # RFC 9309 has the rules up to the limit obeyed
        return result._replace(body=body if len(body) <= limit else body.rpartition(b"\n")[0])
    if job.mode == Mode.PAGE and (media_type := media_type or bodies.sniff(body)) is None:
        return result._replace(etag=etag, modified=modified)
    if len(body) > limit:
        raise bodies.too_large(limit)
    if job.mode == Mode.SITEMAP:
        return result._replace(body=body)

    robots, refresh = headers.get("x-robots-tag", ""), headers.get("refresh", "")
    seed = xxh3_64_intdigest(f"{media_type} {charset} {robots} {refresh}".encode())
    digest = xxh3_64_intdigest(body, seed) >> 1
    document: Document | None = None
    if digest == job.digest:
        pass
    elif media_type == bodies.CSS:
        document = extract.read_style_sheet(parsers.decode_css(body, charset), job.url, reading)
    else:
        page = parsers.parse_page(body, str(media_type), charset, reading.parser)
        rules = reading._replace(ignore=()) if job.whole else reading
        document = extract.read_page(page, job.url, rules, robots, refresh)
    return result._replace(
        content_type=media_type,
        size=len(body),
        etag=etag,
        modified=modified,
        digest=digest,
        page_headers=_page_headers(headers),
        unchanged=document is None,
        html=media_type != bodies.CSS,
        document=document,
    )


def _page_headers(headers: Mapping[str, str]) -> str | None:
    found = [f"{name}: {headers[name]}" for name in ("x-robots-tag", "refresh") if name in headers]
    return "\n".join(found).replace("\0", "")[:1000] or None


def _validators(headers: Mapping[str, str]) -> tuple[str | None, str | None]:
    etag, modified = headers.get("etag", ""), headers.get("last-modified", "")
    if modified == headers.get("date"):
        modified = ""  # a second edit within this second would go unseen
    return etag if _VALIDATOR(etag) else None, modified if _VALIDATOR(modified) else None


def _retry_after(value: str) -> float | None:
    try:
        date = parsedate_tz(value)
        seconds = mktime_tz(date) - time.time() if date else float(value)
    except (ValueError, OverflowError):
        return None
    return max(seconds, 0.0) if math.isfinite(seconds) else None
