"""Where a click lands: at the end of its redirects, and past an index alias.

Each commit keeps `final_id` and `node_id` true, so the views need no recursion.
"""

from collections.abc import Mapping

from sqlalchemy import bindparam, select

from crawldb import limits
from crawldb.model import Crawl, aliases
from crawldb.store.schema import tables
from crawldb.store.schema.expressions import in_list, join_in_order
from crawldb.store.sql import Row, Sql
from crawldb.store.write.distances import Referrer

_visit = tables.visit.c
_IN_CRAWL = _visit.crawl_id == bindparam("crawl")
_VISITS = select(
    *_visit["url_id", "level", "location_id", "location_fragment", "node_id", "alias_id"]
).where(_IN_CRAWL)
_BY_ID = _VISITS.where(in_list(_visit.url_id, "ids"))
_LANDING_ON = _VISITS.where(in_list(_visit.node_id, "ids"))
_READ_PAGES = (
    select(tables.url.c.url, _visit.url_id, _visit.digest)
    .select_from(join_in_order(tables.url, tables.visit, _visit.url_id == tables.url.c.id))
    .where(_IN_CRAWL, in_list(tables.url.c.url, "urls"), _visit.document_id.is_not(None))
)


def share_sitemap_listings(sql: Sql, crawl_id: int) -> None:
    """A page is in the sitemap if its alias is."""
    listed = select(_visit.node_id).where(
        _IN_CRAWL, _visit.in_sitemap, _visit.alias_id.is_not(None)
    )
    pages = sql.values(listed, crawl=crawl_id)
    sql.update(tables.visit, crawl_id, ["in_sitemap"], [(True, url_id) for url_id in set(pages)])


def follow_redirects(sql: Sql, crawl_id: int, redirect_ids: list[int]) -> None:
    """Find the end of some new redirects, and of every chain that used to end at them."""
    chains = sql.rows(_LANDING_ON, crawl=crawl_id, ids=redirect_ids)
    known = {row.url_id: row for row in chains}
    fresh = chains
    for _ in range(limits.REDIRECTS + 1):
        wanted = [row.location_id for row in fresh if row.location_id not in (None, row.url_id)]
        if not (wanted := [url_id for url_id in wanted if url_id not in known]):
            break
        fresh = sql.rows(_BY_ID, crawl=crawl_id, ids=wanted)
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


def join_aliases(sql: Sql, crawl: Crawl, pages: Mapping[str, tuple[int, int]]) -> list[Referrer]:
    """Make two names of a page, such as dir/ and dir/index.html, one node.

    `pages` gives the id and digest of each page just read. The offers that come back give each
    pair the lower of its two levels.
    """
    crawl_id, in_folder = crawl.id, bool(crawl.settings.folder)
    possible = [pair for url in pages for pair in aliases(url, in_folder)]
    if not possible:
        return []
    others = [url for pair in possible for url in pair if url not in pages]
    read = {row.url: row[1:] for row in sql.rows(_READ_PAGES, crawl=crawl_id, urls=others)}
    read |= pages
    pairs = {  # from an alias to its page
        read[alias][0]: read[page][0]
        for alias, page in possible
        if alias in read and page in read and read[alias][1] == read[page][1]
    }
    if not pairs:
        return []
    both_ways = [*pairs.items(), *((page, alias) for alias, page in pairs.items())]
    sql.update(tables.visit, crawl_id, ["alias_id"], both_ways)
    landers = sql.rows(_LANDING_ON, crawl=crawl_id, ids=list(pairs))
    sql.update(tables.visit, crawl_id, ["node_id"], [(pairs[r.node_id], r.url_id) for r in landers])
    rows = sql.rows(_BY_ID, crawl=crawl_id, ids=[url_id for url_id, _ in both_ways])
    return [Referrer(row.url_id, row.level, alias_id=row.alias_id) for row in rows]
