"""Where a click lands: at the end of its redirects, and on one of two twin pages.

Each commit keeps `final_id` and `node_id` true, so the views need no recursion.
"""

from collections.abc import Mapping

from crawldb import limits
from crawldb.model import twin_url
from crawldb.store import tables
from crawldb.store.reach import Source
from crawldb.store.sql import Row, Sql

_VISITS = "SELECT url_id, location_id, location_fragment, node_id FROM _visit WHERE crawl_id = :c"


def follow_redirects(sql: Sql, crawl_id: int, redirect_ids: list[int]) -> None:
    """Find the end of some new redirects, and of every chain that used to end at them."""
    chains = sql.rows(f"{_VISITS} AND node_id IN :ids", c=crawl_id, ids=redirect_ids)
    known = {row.url_id: row for row in chains}
    fresh = chains
    for _ in range(limits.REDIRECTS + 1):
        wanted = [row.location_id for row in fresh if row.location_id not in (None, row.url_id)]
        if not (wanted := [url_id for url_id in wanted if url_id not in known]):
            break
        fresh = sql.rows(f"{_VISITS} AND url_id IN :ids", c=crawl_id, ids=wanted)
        known.update((row.url_id, row) for row in fresh)
    ends = [(*_end_of(row, known), row.url_id) for row in chains if row.location_id]
    sql.update(tables.visit, crawl_id, ("final_id", "final_fragment", "hops", "node_id"), ends)


def _end_of(start: Row, known: Mapping[int, Row]) -> tuple[int | None, str | None, int | None, int]:
    seen, fragment, row = set(), None, start
    while row.location_id:
        if row.url_id in seen:
            return None, None, None, start.url_id
        seen.add(row.url_id)
        if len(seen) > limits.REDIRECTS or row.location_id not in known:
            return None, None, len(seen), start.url_id
        if row.location_fragment is not None:
            fragment = row.location_fragment
        row = known[row.location_id]
    return row.url_id, fragment, len(seen), row.node_id


def join_twins(sql: Sql, crawl_id: int, pages: Mapping[str, tuple[int, int]]) -> list[Source]:
    """Make dir/ and dir/index.html one node where their content is the same.

    `pages` gives the id and digest of each page just read. The offers that come back give each
    pair the lower of its two levels.
    """
    wanted = {twin: url for url in pages if (twin := twin_url(url))}
    if not wanted:
        return []
    rows = sql.rows(
        """SELECT x.url, v.url_id, v.digest FROM _url x CROSS JOIN _visit v
        WHERE x.url IN :urls AND v.crawl_id = :c AND v.url_id = x.id
        AND v.document_id IS NOT NULL""",
        c=crawl_id,
        urls=list(wanted),
    )
    pairs = {}  # from dir/ to dir/index.html
    for url, url_id, digest in rows:
        other_id, other_digest = pages[wanted[url]]
        if digest == other_digest:
            directory, index = (url_id, other_id) if url.endswith("/") else (other_id, url_id)
            pairs[directory] = index
    if not pairs:
        return []
    twins = [*pairs.items(), *((index, directory) for directory, index in pairs.items())]
    sql.update(tables.visit, crawl_id, ["twin_id"], twins)
    landers = sql.rows(f"{_VISITS} AND node_id IN :ids", c=crawl_id, ids=list(pairs))
    sql.update(tables.visit, crawl_id, ["node_id"], [(pairs[r.node_id], r.url_id) for r in landers])
    rows = sql.rows(
        "SELECT url_id, level, twin_id FROM _visit WHERE crawl_id = :c AND url_id IN :ids",
        c=crawl_id,
        ids=[url_id for url_id, _ in twins],
    )
    return [Source(row.url_id, row.level, twin_id=row.twin_id) for row in rows]
