"""Request in, response out. A loader knows nothing of links."""

from typing import Protocol

from crawldb.model import Request, Response


class Loader(Protocol):
    def load(self, request: Request) -> Response:
        """Blocks until the response is whole. Several threads may call it at once."""
