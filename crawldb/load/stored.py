"""Answers that an earlier crawl stored."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from crawldb.compression import decompress
from crawldb.model import Failure, Fault, Reason, Request, Response, StoredResponse


class StoredLoader(NamedTuple):
    responses: Mapping[str, StoredResponse]  # by URL

    def load(self, request: Request, on_response: Callable[[Response], None]) -> None:
        if stored := self.responses.get(request.url):
            on_response(Response(stored.status, stored.headers, decompress(stored.body)))
        else:
            on_response(Response(None, failure=Failure(Fault.LIMIT, Reason.NEVER_FETCHED)))
