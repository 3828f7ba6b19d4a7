"""What passes between the engine and the browser, and how a rendered response is known."""

import json
from collections.abc import Mapping, Sequence
from typing import NamedTuple, Self

RENDERED_HEADER = "crawldb-rendered"  # on a response whose body is a rendered DOM


class RenderedHeader(NamedTuple):
    """Its value, which is stored as JSON."""

    errors: Sequence[str]  # that nothing caught
    # Of a page that the server built. Two names for it are one page, whatever scripts add to each.
    source_digest: int | None

    @classmethod
    def among(cls, headers: Mapping[str, str]) -> Self | None:
        return cls(**json.loads(headers[RENDERED_HEADER])) if RENDERED_HEADER in headers else None

    def spell(self) -> str:
        return json.dumps(self._asdict())


class Subrequest(NamedTuple):
    """What a page asks for: a script, a style sheet or data."""

    url: str
    method: str
    headers: Mapping[str, str]  # by lower-case name
    is_data: bool
    body: bytes = b""


class Rendering(NamedTuple):
    """What came of running a page."""

    html: str = ""
    address: str = ""  # as it stood at the end, since a script can change it
    leaves_for: str | None = None  # the document that a script tried to go to
    errors: tuple[str, ...] = ()
    unfinished: str | None = None  # why the DOM may lack something, such as "timeout"
    failure: str | None = None  # why there is no DOM
    missed: tuple[str, ...] = ()  # the URLs of the data that it tried to use, and did not have
    sockets: tuple[str, ...] = ()  # those that it listened to, and event streams
    shows_loading: bool = False
    has_more: bool = False  # scrolling was still bringing links when it had to end
