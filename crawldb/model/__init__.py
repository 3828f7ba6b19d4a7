"""The plain, frozen data that passes between the crawler, the workers and the store."""

from crawldb.model.anchors import ANCHORS_HEADER
from crawldb.model.crawls import Crawl, CrawlState, Progress, Rebase, Totals, now, were_served_alike
from crawldb.model.fingerprints import Appearance, Fingerprint
from crawldb.model.jobs import Batch, Extent, Job, Provenance, Reply, Result, Validators, Verdict
from crawldb.model.outcomes import Admission, Outcome, Reason, missing_fragment
from crawldb.model.pages import CLICKS, KINDS, REGIONS, Link, PageFacts, aliases, index_alias
from crawldb.model.renderings import RENDERED_HEADER, RenderedHeader, Rendering, Subrequest
from crawldb.model.responses import (
    Body,
    Dictionary,
    Failure,
    Fault,
    Mode,
    Request,
    Response,
    StoredFile,
    StoredResponse,
    header_fields,
)
from crawldb.model.rows import Rows, count

__all__ = [
    "ANCHORS_HEADER",
    "CLICKS",
    "KINDS",
    "REGIONS",
    "RENDERED_HEADER",
    "Admission",
    "Appearance",
    "Batch",
    "Body",
    "Crawl",
    "CrawlState",
    "Dictionary",
    "Extent",
    "Failure",
    "Fault",
    "Fingerprint",
    "Job",
    "Link",
    "Mode",
    "Outcome",
    "PageFacts",
    "Progress",
    "Provenance",
    "Reason",
    "Rebase",
    "RenderedHeader",
    "Rendering",
    "Reply",
    "Request",
    "Response",
    "Result",
    "Rows",
    "StoredFile",
    "StoredResponse",
    "Subrequest",
    "Totals",
    "Validators",
    "Verdict",
    "aliases",
    "count",
    "header_fields",
    "index_alias",
    "missing_fragment",
    "now",
    "were_served_alike",
]
