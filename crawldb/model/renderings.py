"""What passes between the engine and the browser, and how a rendered response is known."""

from collections.abc import Mapping
from typing import NamedTuple

# On a response whose body is a rendered DOM. Its value is the uncaught errors, as a JSON array.
RENDERED_HEADER = "crawldb-rendered"


class Subrequest(NamedTuple):
    """What a page asks for: a script, a style sheet or data."""

    url: str
    method: str
    headers: Mapping[str, str]  # by lower-case name
    is_data: bool


class Rendering(NamedTuple):
    """What came of running a page."""

    html: str = ""
    address: str = ""  # as it stood at the end, since a script can change it
    leaves_for: str | None = None  # the document that a script tried to go to
    errors: tuple[str, ...] = ()
    is_cut_short: bool = False  # by the timeout, with a request still open
    failure: str | None = None  # why there is no DOM
