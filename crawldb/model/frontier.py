"""The rows that a crawl reads from its queue."""

from typing import NamedTuple


class NamedUrl(NamedTuple):
    url_id: int
    url: str


class QueueEntry(NamedTuple):
    """A queued URL. From `repeated` on, the fields are of its answer in the previous crawl."""

    url_id: int
    url: str
    level: int
    internal: bool
    in_sitemap: bool
    referrer_repeats: bool | None  # the page that led to it says nothing new
    repeated: bool | None
    outcome: str | None  # None if there was no answer, or one that was in doubt
    content_type: str | None
    response_id: int | None
    etag: str | None
    modified: str | None
    digest: int | None
    page_headers: str | None
    version: int | None  # of the extractor that read it; 0 if it needs scripts


class StartEnd(NamedTuple):
    """A start or a seed, and how its redirects end."""

    url: str
    url_id: int
    final_url: str
    outcome: str
    status: int | None
    reason: str | None
    internal: bool


class UnclickedPage(NamedTuple):
    """HTML that no click leads to. `via_id` names it as its next page, or in another language."""

    url_id: int
    via_id: int
    via_repeats: bool | None


class QueuedLink(NamedTuple):
    """A link, with the URL that it leads to."""

    url_id: int
    url: str
    level: int
    text: str
    rel: str
