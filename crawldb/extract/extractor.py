"""From a response to its `PageFacts`. The same response and options always give the same facts."""

from collections.abc import Mapping

from xxhash import xxh3_64_intdigest

from crawldb.extract import actions, fingerprints, links, parsers, shells, style_sheets
from crawldb.extract.facts import FACTS
from crawldb.extract.packing import pack
from crawldb.model import ANCHORS_HEADER, PageFacts, RenderedHeader, Response
from crawldb.options import ExtractOptions
from crawldb.web import media, notices

_NO_VALUES = {fact.name: fact.default for fact in FACTS}
_HEADERS = ("x-robots-tag", "refresh")  # all that is read of them, besides the content type


def extract(
    url: str,
    response: Response,
    media_type: str,
    options: ExtractOptions,
    with_fingerprint: bool = False,
    with_appearance: bool = False,
) -> PageFacts:
    """Raises `UnreadableError` past a limit."""
    charset = media.charset_in(response.headers)
    if media_type == media.CSS:
        css = parsers.decode_css(response.body, charset)
        return pack(_NO_VALUES, *style_sheets.read_links(css, url, options)[:2])
    tree, encoding = parsers.parse_page(response.body, media_type, charset, options.parser)
    page = links.read_page(url, response, tree, encoding, options)
    values = {fact.name: fact.read(page) for fact in FACTS}
    found = page.links
    acting = actions.positions(found, options)
    facts = pack(values, found.rows(), found.lines, page.ids, acting, _redacted_keys(response))
    title = values["title"] or ""
    return facts._replace(
        is_dead_end=not shells.leads_on(page),
        looks_like_an_error=notices.is_error_page(values["title"], values["h1"]),
        fingerprint=fingerprints.fingerprint(page, title) if with_fingerprint else None,
        appearance=fingerprints.appearance(page) if with_appearance else None,
    )


def anchors_of(response: Response, media_type: str) -> PageFacts:
    """Of another site's page. GitHub and its like rename each id, and a script undoes that."""
    charset = media.charset_in(response.headers)
    ids = links.ids_in(parsers.parse_page(response.body, media_type, charset, "turbohtml").tree)
    bare = [name.removeprefix("user-content-") for name in ids]
    return pack(_NO_VALUES, [], [], list(dict.fromkeys(ids + bare)), (), _redacted_keys(response))


def digest(response: Response, media_type: str) -> int:
    """Equal for two responses that would give the same facts, apart from what scripts add."""
    if (rendered := RenderedHeader.among(response.headers)) and rendered.source_digest:
        return rendered.source_digest
    headers = (response.headers.get(name, "") for name in _HEADERS)
    charset = str(media.charset_in(response.headers))
    seed = xxh3_64_intdigest(" ".join([media_type, charset, *headers]).encode())
    return xxh3_64_intdigest(response.body, seed) >> 1


def page_headers(headers: Mapping[str, str]) -> str | None:
    """The headers that bear on a page's facts, to be compared with those of a later 304."""
    found = [f"{name}: {headers[name]}" for name in _HEADERS if name in headers]
    return "\n".join(found).replace("\0", "")[:1000] or None


def _redacted_keys(response: Response) -> list[int]:
    return list(map(int, response.headers.get(ANCHORS_HEADER, "").split()))
