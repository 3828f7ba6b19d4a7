"""The questions that are asked about particular URLs. Each is answered through an index."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import islice
from typing import Any

from sqlalchemy import Integer, Select, and_, bindparam, column, func, select, text

from crawldb.compression import expand_text
from crawldb.model import levels
from crawldb.store.schema import conditions, tables, views
from crawldb.store.schema.expressions import in_list, join_in_order
from crawldb.store.schema.tables import document, url, visit
from crawldb.store.sql import Row, Sql

_v = visit.c
_DESCRIBED: Select[Any] = select(
    *url.c,
    *_v["crawl_id", "level", "node_id", "via_id", "alias_id", "outcome", "status", "reason"],
    *_v["content_type", "size", "fetched_at", "digest", "document_id", "forward_id"],
    *_v["response_id", "html", "evidence"],
    conditions.distance(_v).label("distance"),
    conditions.has_failed(_v).label("has_failed"),
    *document.c["title", "noindex", "canonical", "link_count"],
    conditions.is_indexable(url.c.url, document.c).label("indexable"),
).select_from(
    join_in_order(url, visit, _v.url_id == url.c.id).outerjoin(
        document, document.c.id == _v.document_id
    )
)
_BY_ID = _DESCRIBED.where(_v.crawl_id == bindparam("crawl"), url.c.id == bindparam("id"))


def by_url(sql: Sql, crawl_ids: list[int], urls: Sequence[str]) -> Sequence[Row]:
    query = _DESCRIBED.where(in_list(_v.crawl_id, crawl_ids), in_list(url.c.url, urls))
    return sql.rows(query.order_by(_v.crawl_id))


def by_ending(sql: Sql, crawl_ids: list[int], ending: str) -> Sequence[Row]:
    """The one lookup that reads every URL."""
    tail = func.substr(url.c.url, func.length(url.c.url) - (len(ending) - 1))
    found = sql.values(select(url.c.id).where(tail == ending))
    return sql.rows(_DESCRIBED.where(in_list(_v.crawl_id, crawl_ids), in_list(url.c.id, found)))


def by_id(sql: Sql, crawl_id: int, url_id: int) -> Row:
    return sql.first(_BY_ID, crawl=crawl_id, id=url_id)


def by_ids(sql: Sql, crawl_id: int, url_ids: Iterable[int]) -> Iterator[Row]:
    """In the order given."""
    return _in_order(sql, _DESCRIBED.where(_v.crawl_id == crawl_id), url_ids)


def urls(sql: Sql, url_ids: Iterable[int]) -> list[str]:
    """In the order given."""
    return [row[1] for row in _in_order(sql, select(url), url_ids)]


def robots_rules(sql: Sql, crawl_id: int, origin: str) -> str | None:
    """As this crawl read them; or the last one before it that did, as an offline crawl needs."""
    kept = tables.robots.c
    query = select(kept.rules).join_from(url, tables.robots, kept.origin_id == url.c.id)
    query = query.where(url.c.url == origin, kept.crawl_id <= crawl_id)
    found: str | None = sql.value(query.order_by(kept.crawl_id.desc()).limit(1))
    return found


def some_pages(sql: Sql, crawl_id: int, most: int) -> list[str]:
    pages = views.of_all_crawls("pages").c
    return sql.values(select(pages.url).where(pages.crawl_id == crawl_id).limit(most))


def landing_documents(crawl_id: int, urls: Sequence[str], *columns: Any) -> Select[Any]:
    """A query for columns of the documents where clicks on some URLs land."""
    node = visit.alias()
    return (
        select(*columns)
        .join_from(url, visit, and_(_v.crawl_id == crawl_id, _v.url_id == url.c.id))
        .join(node, and_(node.c.crawl_id == crawl_id, node.c.url_id == _v.node_id))
        .join(document, document.c.id == node.c.document_id)
        .where(in_list(url.c.url, urls))
    )


def anchors(sql: Sql, crawl_id: int, address: str) -> list[str]:
    """The ids on the page where a click on this URL lands."""
    packed = sql.value(landing_documents(crawl_id, [address], document.c.anchors))
    return expand_text(packed).decode().split("\n") if packed else []


def links_out(sql: Sql, crawl_id: int, url_id: int) -> Sequence[Row]:
    """A page's links in order, each with where it lands and how that answered."""
    return sql.rows(_links_out(sql.dialect, crawl_id), source=url_id)


@lru_cache(maxsize=16)  # a path runs it for every click, and building it costs more than that
def _links_out(dialect: str, crawl_id: int) -> Select[Any]:
    own = ("_source_id", "_link_id", "_node_id", "_position")
    shown = ("target", "fragment", "kind", "text", "line")
    by_page = text(views.links_by_page(dialect, crawl_id))
    links = by_page.columns(*map(column, own + shown)).subquery()
    return (
        select(*links.c[shown], links.c._link_id.label("link_id"), _v.url_id.label("node_id"))
        .add_columns(_v.outcome, _v.status)
        .join_from(links, visit, and_(_v.crawl_id == crawl_id, _v.url_id == links.c._node_id))
        .where(links.c._source_id == bindparam("source"))
        .order_by(links.c._position)
    )


def links_in(sql: Sql, crawl_id: int, page: Row, most: int | None) -> Sequence[Row]:
    """The links from other pages that name a URL or land on it."""
    landing = select(_v.url_id).where(_v.crawl_id == crawl_id, _v.node_id == page.id)
    names = {page.url, *urls(sql, sql.values(landing))}
    links = views.of_all_crawls("links").c
    return sql.rows(
        select(*links["source", "fragment", "kind", "text", "line"])
        .where(links.crawl_id == crawl_id, in_list(links.target, names), links.source != page.url)
        .limit(most)
    )


def one_click_nearer(sql: Sql, crawl_id: int, page: Row) -> int | None:
    """The first by URL of the pages that lead to this one on a shortest path from a start."""
    place = {"id": page.id, "node": page.node_id, "distance": page.distance - 1}
    found = sql.first(_one_click_nearer(), crawl=crawl_id, **place)
    return found.url_id if found else None


@cache
def _one_click_nearer() -> Select[Any]:
    target, reference = visit.alias(), tables.reference
    joined = join_in_order(target, reference, reference.c.target_id == target.c.url_id)
    joined = join_in_order(joined, visit, _v.document_id == reference.c.document_id)
    return (
        select(_v.url_id)
        .select_from(join_in_order(joined, url, url.c.id == _v.url_id))
        .where(target.c.crawl_id == bindparam("crawl"), target.c.node_id == bindparam("node"))
        .where(bindparam("id", type_=Integer).in_([target.c.url_id, target.c.node_id]))
        .where(reference.c.is_click, _v.crawl_id == target.c.crawl_id, conditions.is_node(_v))
        .where(levels.clicks(_v.level) == bindparam("distance"))
        .order_by(conditions.by_url(url.c.url))
        .limit(1)
    )


def rank(sql: Sql, crawl_id: int, url_id: int) -> Row:
    ranks = tables.rank.c
    query = select(ranks.pagerank, ranks.inlinks, ranks.outlinks)
    return sql.first(query.where(ranks.crawl_id == crawl_id, ranks.url_id == url_id))


def rank_per_edge(sql: Sql, crawl_id: int, target: str) -> dict[int, float]:
    """For each node with an edge to this one, the rank that it has for each of its edges."""
    edges, ranks = views.of_all_crawls("edges").c, tables.rank.c
    sources = sql.values(
        select(edges.source).where(edges.crawl_id == crawl_id, edges.target == target)
    )
    rows = sql.rows(
        select(ranks.url_id, ranks.pagerank, ranks.outlinks)
        .select_from(join_in_order(url, tables.rank, ranks.url_id == url.c.id))
        .where(ranks.crawl_id == crawl_id, in_list(url.c.url, sources))
    )
    return {url_id: pagerank / outlinks for url_id, pagerank, outlinks in rows}


def _in_order(sql: Sql, query: Select[Any], url_ids: Iterable[int]) -> Iterator[Row]:
    remaining = iter(url_ids)
    while batch := list(islice(remaining, 5000)):
        found = {row[0]: row for row in sql.rows(query.where(in_list(url.c.id, batch)))}
        yield from (found[url_id] for url_id in batch)
