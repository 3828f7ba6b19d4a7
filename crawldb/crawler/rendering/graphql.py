"""Telling a GraphQL query, which only reads, from any other POST. What is in doubt is not sent."""

import json
import re
from urllib.parse import parse_qsl

from crawldb.model import Response, Subrequest
from crawldb.web import media

_FIELDS = {"query", "variables", "operationName", "extensions"}
_STRING_OR_COMMENT = re.compile(
    r'"""(?:\\"""|(?!""").)*+"""|"(?:\\.|[^"\\\n\r])*+"|#[^\n\r]*', re.S
)
_TOKEN = re.compile(r"[A-Za-z_]\w*|[^\s,]", re.ASCII)


def as_query(request: Subrequest) -> bytes | None:
    """The body to send, if all that a POST holds is queries. A server may obey its URL instead."""
    media_type, _ = media.parse_content_type(request.headers.get("content-type", ""))
    if request.method != "POST" or "query" in _parameters(request.url):
        return None
    try:
        text = request.body.decode()
        sent = {"query": text} if media_type == "application/graphql" else json.loads(text)
    except (ValueError, RecursionError):
        return None
    operations = sent if isinstance(sent, list) else [sent]
    for one in operations:
        is_an_operation = isinstance(one, dict) and one.keys() <= _FIELDS
        if not (is_an_operation and isinstance(one.get("query"), str) and only_reads(one["query"])):
            return None
    # Written anew, so that the server cannot read it otherwise, as by a field that is repeated.
    return json.dumps(sent).encode() if operations else None


def has_failed(answer: Response) -> bool:
    """A query that fails is most often answered with a 200."""
    try:
        said = json.loads(answer.body) if b'"errors"' in answer.body else []
    except (ValueError, RecursionError):
        return True
    results = said if isinstance(said, list) else [said]
    return any(isinstance(one, dict) and one.get("errors") for one in results)


def has_a_mutation(url: str) -> bool:
    """Some servers take one by GET."""
    document = _parameters(url).get("query", "")
    return "mutation" in document and "{" in document and not only_reads(document)


def only_reads(document: str) -> bool:
    """Whether it is whole definitions, each a query or a fragment."""
    depth, awaits_definition = 0, True
    tokens = _TOKEN.findall(_STRING_OR_COMMENT.sub(" ", document))
    for token in tokens:
        if token == '"' or (awaits_definition and token not in ("query", "fragment", "{")):
            return False
        if depth == 0 and token in ("mutation", "subscription"):
            return False
        depth += (token in "{(") - (token in "})")
        awaits_definition = depth == 0 and token == "}"
        if depth < 0:
            return False
    return awaits_definition and any(token[0].isalpha() for token in tokens)


def _parameters(url: str) -> dict[str, str]:
    return dict(parse_qsl(url.partition("?")[2]))
