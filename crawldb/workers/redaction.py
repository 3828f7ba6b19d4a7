"""Keeping a login out of what is stored, even where the site echoes it.

No verdict may change by this. So a link's URL is left as it is, since the crawl must be able to
request it, and a fragment still finds an id that held a secret.
"""

import re
from array import array
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import compress, count
from uuid import uuid4

from crawldb.compression import expand_text
from crawldb.extract import extractor
from crawldb.model import ANCHORS_HEADER, Batch, Job, Mode, PageFacts, Response
from crawldb.web import media
from crawldb.workers import secrets

# Bodies are stored decoded, so these would no longer be true.
_OF_THE_TRANSFER = (
    "connection",
    "content-encoding",
    "content-length",
    "keep-alive",
    "transfer-encoding",
)
_LINKING_HEADERS = ("location", "refresh")
_MARKER = b"redacted%sn%%dx" % uuid4().hex.encode()  # which a URL keeps as it is, in any part
_MARKER_NUMBERS = re.compile(_MARKER.replace(b"%d", rb"(\d+)")).findall
_WEB_LINKS = re.compile(rb"^https?://[^\t]*\t[^\t]*", re.MULTILINE).findall  # target and fragment
_SHAPING_LINKS = re.compile(rb"(?i)<base\s[^>]*|<meta\s[^>]*charset[^>]*").findall


def redact(batch: Batch, job: Job, response: Response) -> Response:
    """With no login there is no secret. Raises whatever extracting the page would."""
    if not batch.options.secret_names:
        return response
    known = secrets.of_exchange(batch, job, response)
    headers = {
        name: value if name in _LINKING_HEADERS else secrets.without(known, value, "latin-1")
        for name, value in response.headers.items()
    }
    if media.charset_in(headers) != media.charset_in(response.headers):
        headers["content-type"] = response.headers["content-type"]
    response = response._replace(headers=headers)
    if job.mode in (Mode.PAGE, Mode.ASSET, Mode.ANCHORS):  # whose bodies are stored
        return _redact_body(batch, job, response, known)
    return response


def redact_text(batch: Batch, job: Job, response: Response, text: str) -> str:
    known = secrets.of_exchange(batch, job, response) if batch.options.secret_names else None
    return secrets.without(known, text, "utf-8") if known else text


def stored_headers(headers: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    return compress(headers.items(), map(_is_stored, headers))


@lru_cache(maxsize=256)
def _is_stored(header: str) -> bool:
    return header not in _OF_THE_TRANSFER and not secrets.is_secret_name(header)


def _redact_body(batch: Batch, job: Job, response: Response, known: frozenset[str]) -> Response:
    """The page is read with a numbered marker for each echo, to see which are in links or ids."""
    wide = _utf_16_codec(response)
    source = response.body.decode(wide, "replace").encode() if wide else response.body

    def as_sent(body: bytes) -> bytes:
        return body.decode().encode(wide) if wide else body

    def facts_of(body: bytes) -> PageFacts:
        media_type, _ = media.parse_content_type(response.headers.get("content-type", ""))
        options = job.extract_options(batch.options)
        page = response._replace(body=as_sent(body))
        return extractor.extract(job.url, page, media_type or media.HTML, options)

    if not ((echo := secrets.pattern_for(known, source)) and echo.search(source)):
        return response
    numbers = count()
    marked_body = echo.sub(lambda _: _MARKER % next(numbers), source)
    marked = facts_of(marked_body)
    links = b"\n".join(_WEB_LINKS(marked.links) + _SHAPING_LINKS(marked_body))
    in_links, numbers = set(map(int, _MARKER_NUMBERS(links))), count()
    body = echo.sub(lambda one: one[0] if next(numbers) in in_links else secrets.REDACTED, source)
    headers = dict(response.headers)
    if _MARKER_NUMBERS(expand_text(marked.anchors)):
        true_keys = set(array("q", facts_of(source).anchor_keys))
        lost_keys = true_keys.difference(array("q", marked.anchor_keys))
        headers[ANCHORS_HEADER] = " ".join(map(str, sorted(lost_keys)))
    return response._replace(headers=headers, body=as_sent(body))


def _utf_16_codec(response: Response) -> str | None:
    """In any other encoding of the web, a secret's letters and digits are ASCII."""
    label = (media.charset_in(response.headers) or "").lower()
    by_mark = {b"\xff\xfe": "utf-16-le", b"\xfe\xff": "utf-16-be"}.get(response.body[:2])
    return by_mark or {"utf-16": "utf-16-le", "utf-16le": "utf-16-le", "utf-16be": "utf-16-be"}.get(
        label
    )
