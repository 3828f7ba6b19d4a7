"""All about one page. With the crawl finalized, this reads only what lies around the page."""

from collections.abc import Sequence
from typing import Any

from crawldb.analysis.links.clicks import click_path
from crawldb.model import Crawl, levels
from crawldb.options import JUMP
from crawldb.store.read import lookups, responses
from crawldb.store.sql import Row, Sql

_FACTS = (
    "url",
    "outcome",
    "status",
    "reason",
    "title",
    "distance",
    "content_type",
    "size",
    "fetched_at",
)


def show(sql: Sql, crawl: Crawl, visit: Row, why: str | None, most: int | None) -> dict[str, Any]:
    """`why` explains its outcome."""
    headers = _headers(sql, visit)
    rank, per_link = _rank(sql, crawl, visit.id, visit.url)
    shares = {url_id: (1 - JUMP) * given / rank[0] for url_id, given in per_link.items() if rank[0]}
    givers = sorted(shares, key=lambda url_id: (-round(shares[url_id], 12), url_id))[:most]
    links_out = lookups.links_out(sql, crawl.id, visit.id)[:most]
    links_in = lookups.links_in(sql, crawl.id, visit, most)
    return {
        **{name: getattr(visit, name) for name in _FACTS},
        "why": why or _about_a_page(visit, headers),
        "canonical": visit.canonical,
        "indexable": bool(visit.indexable) if visit.document_id and visit.html else None,
        "headers": headers,
        "lands_on": lookups.urls(sql, [visit.node_id])[0] if visit.node_id != visit.id else None,
        **dict(zip(("pagerank", "inlinks", "outlinks"), rank, strict=True)),
        "path": list(click_path(sql, crawl, _way_from_start(sql, crawl, visit))),
        "rank_from": sorted(
            (
                {"url": url, "share": shares[url_id]}
                for url_id, url in zip(givers, lookups.urls(sql, givers), strict=True)
            ),
            key=lambda giver: (-round(giver["share"], 12), giver["url"]),
        ),
        "share_from_jumps": 1 - sum(shares.values()) if rank[0] else None,
        "links_in": [
            row._asdict() for row in sorted(links_in, key=lambda r: (r.source, r.line or 0))
        ],
        "links_out": [
            {
                name: getattr(row, name)
                for name in ("target", "fragment", "kind", "text", "line", "outcome", "status")
            }
            for row in links_out
        ],
    }


def _headers(sql: Sql, visit: Row) -> dict[str, str]:
    """They are stored with a page's body."""
    found = responses.ResponseReader(sql).by_ids([visit.response_id or 0])
    return found[visit.response_id][1].headers if found else {}


def _about_a_page(visit: Row, headers: dict[str, str]) -> str | None:
    is_orphan = visit.document_id and levels.is_page(visit.level) and visit.distance is None
    orphan = "No clicks lead to it from the start." if is_orphan else None
    return " ".join(filter(None, (_why_not_indexable(visit, headers), orphan))) or None


def _why_not_indexable(visit: Row, headers: dict[str, str]) -> str | None:
    if visit.noindex:
        from crawldb.extract.directives import for_crawler

        by_header = for_crawler("crawldb", (), headers.get("x-robots-tag")) & {"noindex", "none"}
        source = "Its X-Robots-Tag header" if by_header else "Its robots meta tag"
        return f"It is not indexable. {source if headers else 'It'} says noindex."
    if visit.document_id and not visit.indexable:
        return f"It is not indexable. It names another URL as canonical: {visit.canonical}"
    return None


def _way_from_start(sql: Sql, crawl: Crawl, visit: Row) -> list[int]:
    """By the rule of `route.steps_back`. From within a redirect chain, it goes up that first."""
    if not levels.has_distance(visit.level):
        return []
    way = [visit.id]
    while not levels.is_start(visit.level):
        distance, nearer = visit.distance, lookups.one_click_nearer(sql, crawl.id, visit)
        visit = lookups.by_id(sql, crawl.id, nearer or visit.via_id)
        if visit.distance < distance:  # a click, not a redirect or an alias
            way.append(visit.node_id)
    return way[::-1]


def _rank(sql: Sql, crawl: Crawl, url_id: int, url: str) -> tuple[Sequence[Any], dict[int, float]]:
    """(PageRank, inlinks, outlinks), and the rank per edge of each page that links here."""
    if crawl.totals:
        rank = lookups.rank(sql, crawl.id, url_id)
        return (rank, lookups.rank_per_edge(sql, crawl.id, url)) if rank else ((None,) * 3, {})

    from crawldb.analysis.links import site as sites
    from crawldb.graph.ranking import pagerank

    site = sites.load(sql, crawl)
    graph, node = site.graph, site.node_of[url_id]
    if node < 0 or site.url_ids[node] != url_id:
        return (None, None, None), {}
    ranks, outlinks = pagerank(graph).values, graph.outlinks
    nodes = graph.sources[graph.targets == node]
    per_link = dict(
        zip(site.url_ids[nodes].tolist(), (ranks[nodes] / outlinks[nodes]).tolist(), strict=True)
    )
    return (float(ranks[node]), len(nodes), int(outlinks[node])), per_link
