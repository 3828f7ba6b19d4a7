"""Request in, response out. A loader knows nothing of links."""

from collections.abc import Callable
from typing import Protocol

from crawldb.model import Request, Response


class Loader(Protocol):
    def load(self, request: Request, on_response: Callable[[Response], None]) -> None:
        """Never raises. The callback is made once, at once or later, and from any thread."""
