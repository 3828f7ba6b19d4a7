"""The questions that are asked about particular URLs. Each is answered through an index."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from crawldb.store import views
from crawldb.store.sql import Row, Sql

_DESCRIBED = f"""SELECT x.id, x.url, v.crawl_id, v.level, v.node_id, v.via_id, v.twin_id,
    v.outcome, v.status, v.reason, v.content_type, v.size, v.fetched_at, v.digest, v.document_id,
    {views.distance("v")} AS distance, d.title, d.noindex, d.canonical
    FROM _url x CROSS JOIN _visit v LEFT JOIN _document d ON d.id = v.document_id
    WHERE v.url_id = x.id"""


def by_url(sql: Sql, crawl_ids: list[int], urls: list[str]) -> Sequence[Row]:
    query = f"{_DESCRIBED} AND v.crawl_id IN :c AND x.url IN :urls ORDER BY v.crawl_id"
    return sql.rows(query, c=crawl_ids, urls=urls)


def by_ending(sql: Sql, crawl_ids: list[int], ending: str) -> Sequence[Row]:
    """The one lookup that reads every URL."""
    found = sql.values(
        "SELECT id FROM _url WHERE substr(url, length(url) - :shorter) = :ending",
        shorter=len(ending) - 1,
        ending=ending,
    )
    return sql.rows(f"{_DESCRIBED} AND v.crawl_id IN :c AND x.id IN :ids", c=crawl_ids, ids=found)


def by_id(sql: Sql, crawl_id: int, url_id: int) -> Row:
    return sql.first(f"{_DESCRIBED} AND v.crawl_id = :c AND x.id = :id", c=crawl_id, id=url_id)


def by_ids(sql: Sql, crawl_id: int, url_ids: Iterable[int]) -> Iterator[Row]:
    """In the order given."""
    return _in_order(sql, f"{_DESCRIBED} AND v.crawl_id = {crawl_id} AND x.id IN :ids", url_ids)


def urls(sql: Sql, url_ids: Iterable[int]) -> list[str]:
    """In the order given."""
    return [row[1] for row in _in_order(sql, "SELECT id, url FROM _url WHERE id IN :ids", url_ids)]


def some_pages(sql: Sql, crawl_id: int, most: int) -> list[str]:
    query = "SELECT url FROM all_pages WHERE crawl_id = :c LIMIT :most"
    return sql.values(query, c=crawl_id, most=most)


def anchors(sql: Sql, crawl_id: int, url: str) -> list[str]:
    """The ids on the page where a click on this URL lands."""
    packed = sql.value(
        """SELECT d.anchors FROM _url x JOIN _visit t ON t.crawl_id = :c AND t.url_id = x.id
        JOIN _visit n ON n.crawl_id = :c AND n.url_id = t.node_id
        JOIN _document d ON d.id = n.document_id WHERE x.url = :url""",
        c=crawl_id,
        url=url,
    )
    return packed.decode().split("\n") if packed else []


def links_out(sql: Sql, crawl_id: int, url_id: int) -> Sequence[Row]:
    """A page's links in order, each with where it lands and how that answered."""
    return sql.rows(
        f"""SELECT target.url AS target, l.fragment, l.kind, l.text, {views.LINE} AS line, l.region,
            l.rel, n.outcome, n.status, n.url_id AS node_id, {views.TEMPLATE} AS template
        {views.PLACES_FORWARD} {views.LANDING} JOIN _url target ON target.id = l.target_id
        WHERE {views.PLACES_FORWARD_ON} AND v.crawl_id = :c AND v.url_id = :id
        ORDER BY c.id, j.key""",
        c=crawl_id,
        id=url_id,
    )


def links_in(sql: Sql, crawl_id: int, url_id: int, most: int | None) -> Sequence[Row]:
    """The links from other pages that name a URL or land on it."""
    return sql.rows(
        f"""SELECT source.url AS source, l.fragment, l.kind, l.text, {views.LINE} AS line
        {views.PLACES} WHERE v.crawl_id = :c AND l.target_id IN :ids AND v.node_id <> :id
        LIMIT :most""",
        c=crawl_id,
        id=url_id,
        ids=_aliases(sql, crawl_id, url_id),
        most=2**31 if most is None else most,
    )


def rank(sql: Sql, crawl_id: int, url_id: int) -> Row:
    query = "SELECT pagerank, inlinks, outlinks FROM _rank WHERE crawl_id = :c AND url_id = :id"
    return sql.first(query, c=crawl_id, id=url_id)


def givers(sql: Sql, crawl_id: int, url_id: int) -> list[int]:
    """The nodes with an edge to this one."""
    return sql.values(
        f"""SELECT DISTINCT v.url_id FROM _link l JOIN _usage u ON u.link_id = l.id
        JOIN _chunk c ON c.id = u.chunk_id
        JOIN _visit v ON v.crawl_id = :c AND v.document_id = c.document_id
        WHERE l.target_id IN :ids AND l.kind IN {views.CLICK_KINDS} AND {views.is_node("v")}
        AND v.url_id <> :id""",
        c=crawl_id,
        id=url_id,
        ids=_aliases(sql, crawl_id, url_id),
    )


def rank_per_link(sql: Sql, crawl_id: int, url_ids: list[int]) -> dict[int, float]:
    query = "SELECT url_id, pagerank / outlinks FROM _rank WHERE crawl_id = :c AND url_id IN :ids"
    return dict(sql.rows(query, c=crawl_id, ids=url_ids))


def _aliases(sql: Sql, crawl_id: int, url_id: int) -> list[int]:
    query = "SELECT url_id FROM _visit WHERE crawl_id = :c AND node_id = :id"
    return [url_id, *sql.values(query, c=crawl_id, id=url_id)]


def _in_order(sql: Sql, query: str, url_ids: Iterable[int]) -> Iterator[Row]:
    remaining = iter(url_ids)
    while batch := list(islice(remaining, 5000)):
        found = {row[0]: row for row in sql.rows(query, ids=batch)}
        yield from (found[url_id] for url_id in batch)
