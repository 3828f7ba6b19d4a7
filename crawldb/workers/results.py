"""The second half of a worker's pipeline: from a response to the result that the engine gets."""

import math
import re
import time
from collections.abc import Mapping
from email.utils import mktime_tz, parsedate_tz
from typing import NamedTuple
from urllib.parse import quote

from crawldb.compression import Compressor
from crawldb.extract import extractor
from crawldb.model import (
    RENDERED_HEADER,
    Batch,
    Extent,
    Failure,
    Fault,
    Job,
    Mode,
    Reason,
    Response,
    Result,
    StoredResponse,
    Validators,
)
from crawldb.options import ExtractOptions
from crawldb.web import media, notices, routes, urls
from crawldb.workers.redaction import redact, stored_headers

_VALIDATOR = re.compile(r"[ -~]{1,500}").fullmatch
# Some servers cut their 404 page to the range too, and answer 206. It has one of these types.
_OF_ERROR_PAGES = re.compile(r"text/(?:html|plain|xml)|application/(?:[\w.-]+\+)?(?:json|xml)")
_ASCII = "".join(map(chr, range(128)))


class Draft(NamedTuple):
    """A result, and the response that is still to be compressed into it."""

    result: Result
    to_store: Response | None = None
    run_id: str = ""


class ResultMaker:
    def __init__(self) -> None:
        self._compressor, self._run_id = Compressor(), ""

    def make(self, batch: Batch, job: Job, response: Response) -> Result:
        """The result, with what is to be stored of the response."""
        return self.finish(draft(batch, job, response))

    def finish(self, unfinished: Draft) -> Result:
        """Faster for several in a row, while the dictionary is in the processor's cache."""
        result, response, run_id = unfinished
        if response is None or result.status is None:
            return result
        if run_id != self._run_id:
            self._compressor, self._run_id = Compressor(), run_id
        headers, body = stored_headers(response.headers), self._compressor.compress(response.body)
        return result._replace(response=StoredResponse.of(result.status, headers, body))


def draft(batch: Batch, job: Job, response: Response) -> Draft:
    source = response
    try:
        response = source if job.provenance else redact(batch, job, source)
    except Exception as error:
        response = Response(source.status, failure=_as_failure(error), cookies=source.cookies)
    result = to_result(job, response, batch.options)
    if result.digest and response is not source:
        result = result._replace(size=len(source.body))
    if job.wants_source or (job.may_render and _needs_a_browser(job, result, batch.options)):
        result = result._replace(source=source)
    if job.provenance:  # its response is stored already
        return Draft(result._replace(provenance=job.provenance))
    if result.facts and _keeps_body(job, result, batch.options):
        return Draft(result, response, batch.run_id)
    return Draft(result)


def _keeps_body(job: Job, result: Result, options: ExtractOptions) -> bool:
    """A check that reads no text wants it only for hrefs, and a folder's file has those."""
    is_on_disk = options.is_in_folder(job.url) and not result.is_rendered
    return options.bodies and not job.mode.is_external and (options.reads_text or not is_on_disk)


def _needs_a_browser(job: Job, result: Result, options: ExtractOptions) -> bool:
    if not (result.facts and result.html) or result.is_rendered or options.render == "never":
        return False
    if result.needs_scripts or routes.is_route(job.url):
        return True
    return options.render == "always" and not result.forwards_to


def to_result(job: Job, response: Response, options: ExtractOptions) -> Result:
    """Never raises: whatever a site sends becomes a result."""
    if job.first_byte_only and response.status in (206, 400, 416):
        return _from_first_byte(job, response, options)
    status, headers = response.status, response.headers
    length = headers.get("content-length", "")
    if status == 304 and (job.stored.etag or job.stored.modified):
        return _not_modified(job, response)
    result = Result(
        status,
        content_type=media.parse_content_type(headers.get("content-type", ""))[0],
        size=int(length) if length.isascii() and length.isdigit() and len(length) < 19 else None,
        elapsed_ms=round(response.seconds * 1000),
        cookies=response.cookies,
        peer=response.peer,
    )
    if response.failure or status is None:
        fault, reason = response.failure or (Fault.NETWORK, "no answer")
        return result._replace(fault=fault, reason=reason)
    if notices.is_challenge(status, headers):
        return result._replace(reason=Reason.CHALLENGE)
    if 300 <= status < 400 and "location" in headers:
        return _redirected(job, headers["location"], options, result)
    if status >= 300:
        return result._replace(retry_after=_retry_after(headers.get("retry-after", "")))
    try:
        return _succeeded(job, response, options, result)
    except Exception as error:
        return result._replace(**_as_failure(error)._asdict())


def _as_failure(error: Exception) -> Failure:
    """A parser's bug, or a lack of memory, must cost one page and not the crawl."""
    if isinstance(error, media.UnreadableError):
        return Failure(error.fault, error.reason)
    return Failure(Fault.LIMIT, f"unreadable: {type(error).__name__}")


def _not_modified(job: Job, response: Response) -> Result:
    # A 304 need not repeat a header, so one that is missing may or may not still hold.
    stored, sent = job.stored, _validators(response.headers)
    is_stale = extractor.page_headers(response.headers) != stored.page_headers
    return Result(
        304,
        elapsed_ms=round(response.seconds * 1000),
        validators=Validators(sent.etag or stored.etag, sent.modified or stored.modified),
        extent=Extent.TOO_LITTLE if is_stale and stored.digest is not None else Extent.UNCHANGED,
        cookies=response.cookies,
        peer=response.peer,
    )


def _from_first_byte(job: Job, response: Response, options: ExtractOptions) -> Result:
    """As if it had all been sent, unless it has to be asked for again without the range."""
    media_type, _ = media.parse_content_type(response.headers.get("content-type", ""))
    may_be_an_error = not media_type or _OF_ERROR_PAGES.fullmatch(media_type)
    if response.status != 206 or may_be_an_error or media.wanted_bytes(job.mode, 200, media_type):
        elapsed_ms = round(response.seconds * 1000)
        return Result(response.status, elapsed_ms=elapsed_ms, extent=Extent.TOO_LITTLE)
    size = response.headers.get("content-range", "").rpartition("/")[2]
    whole = response._replace(status=200, headers={**response.headers, "content-length": size})
    return to_result(job, whole, options)._replace(extent=Extent.FIRST_BYTE)


def _redirected(job: Job, location: str, options: ExtractOptions, result: Result) -> Result:
    location = quote(location, safe=_ASCII, encoding="latin-1")
    target, fragment = urls.after_redirect(job.url, location, options)
    return result._replace(location=target, location_fragment=fragment if "#" in location else None)


def _succeeded(job: Job, response: Response, options: ExtractOptions, result: Result) -> Result:
    body, media_type = response.body, result.content_type
    validators = _validators(response.headers)
    limit = media.wanted_bytes(job.mode, 200, media_type)
    if not limit:
        html = media_type in (media.HTML, media.XHTML, None)  # None may yet prove to be
        return result._replace(html=html, validators=validators)
    if job.mode == Mode.ROBOTS:  # RFC 9309 has the rules up to the limit obeyed
        whole_lines = body if len(body) <= limit else body.rpartition(b"\n")[0]
        return result._replace(source=Response(result.status, body=whole_lines))
    if job.mode == Mode.PAGE and (media_type := media_type or media.sniff(body)) is None:
        return result._replace(validators=validators)
    if job.mode == Mode.ANCHORS:  # not `html`, which would make it a page of the site
        is_whole = len(body) <= limit
        ids = extractor.anchors_of(response, str(media_type)) if is_whole else None
        return result._replace(facts=ids)
    if len(body) > limit:
        raise media.too_large(limit)
    if job.mode == Mode.SITEMAP:
        return result._replace(source=Response(result.status, body=body))
    if job.mode == Mode.RESOURCE:
        return result

    digest = extractor.digest(response, str(media_type))
    unchanged = digest == job.stored.digest
    facts, is_file = None, _is_a_file(job, response, options)
    if not unchanged:
        with_appearance = job.wants_appearance or job.wants_source
        may_be_generated = not (job.provenance or (is_file and "?" not in job.url))
        facts = extractor.extract(
            job.url,
            response,
            str(media_type),
            job.extract_options(options),
            may_be_generated or with_appearance,
            with_appearance,
        )._replace(is_file=is_file)
    return result._replace(
        content_type=media_type,
        size=len(body),
        validators=Validators(*validators[:2], digest, extractor.page_headers(response.headers)),
        extent=Extent.UNCHANGED if unchanged else Extent.WHOLE,
        html=media_type != media.CSS,
        facts=facts,
    )


def _is_a_file(job: Job, response: Response, options: ExtractOptions) -> bool:
    """Whether no program made it up. A file server puts the file's size in its ETag."""
    headers = response.headers
    has_its_size = f"{len(response.body):x}" in headers.get("etag", "").strip('W/"').split("-")
    is_served_so = options.is_in_folder(job.url) or (has_its_size and "last-modified" in headers)
    return is_served_so and RENDERED_HEADER not in headers


def _validators(headers: Mapping[str, str]) -> Validators:
    etag, modified = headers.get("etag", ""), headers.get("last-modified", "")
    if modified == headers.get("date"):
        modified = ""  # a second edit within this second would go unseen
    return Validators(
        etag if _VALIDATOR(etag) else None, modified if _VALIDATOR(modified) else None
    )


def _retry_after(value: str) -> float | None:
    try:
        date = parsedate_tz(value)
        seconds = mktime_tz(date) - time.time() if date else float(value)
    except (ValueError, OverflowError):
        return None
    return max(seconds, 0.0) if math.isfinite(seconds) else None
