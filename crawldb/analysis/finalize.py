"""Ranks, templates and totals are worked out when a crawl stops, so SQL can use them at once."""

from collections.abc import Iterator
from concurrent.futures import Future
from dataclasses import replace
from threading import Thread
from typing import Any

from crawldb.analysis.content import main_texts
from crawldb.analysis.content.repeated_text import find_template_blocks
from crawldb.analysis.links import site
from crawldb.analysis.links.templates import LinkSets
from crawldb.graph.ranking import pagerank
from crawldb.model import Crawl, Totals, now
from crawldb.store.base import Store
from crawldb.store.read import queries
from crawldb.store.schema import tables
from crawldb.store.sql import Sql
from crawldb.store.write import crawls
from crawldb.store.write.derived import replace_rows
from crawldb.store.write.landings import share_sitemap_listings

# After Ctrl-C, a database with more rows than these is left for the resume to finalize.
_MOST_IN_A_HURRY = {tables.document: 25_000, tables.link: 500_000}
_MOST_COUNTED_MEANWHILE = 300_000  # documents; past that, the graph needs a second cache's memory


def finalize(
    store: Store, sql: Sql, crawl: Crawl, finished: bool, in_a_hurry: bool = False
) -> Crawl:
    if in_a_hurry and any(sql.next_id(table) > most for table, most in _MOST_IN_A_HURRY.items()):
        return crawl
    with sql.transaction():
        share_sitemap_listings(sql, crawl.id)
        store.analyse(sql)
    totals: Future[Totals] = Future()
    # Counting is all SQL, which needs no GIL, so it can run meanwhile.
    if store.reads_beside_writer and sql.next_id(tables.document) <= _MOST_COUNTED_MEANWHILE:
        Thread(target=_count, args=(store, crawl.id, totals), daemon=True).start()
    else:
        totals.set_result(queries.totals(sql, crawl.id))
    with sql.transaction():
        replace_rows(sql, tables.template, crawl.id, _templates(sql, crawl))
        replace_rows(sql, tables.rank, crawl.id, _ranks(sql, crawl))
        if crawl.settings.outlines_text:
            _store_main_texts(sql, crawl)
        crawl = replace(crawl, totals=totals.result(), finished_at=now() if finished else None)
        crawls.save(sql, crawl)
    return crawl


def _count(store: Store, crawl_id: int, totals: Future[Totals]) -> None:
    """In a daemon thread, not an executor's, which Ctrl-C would have to wait for."""
    try:
        with store.reading() as sql:
            found = queries.totals(sql, crawl_id)
        totals.set_result(found)
    except BaseException as error:
        totals.set_exception(error)


def _templates(sql: Sql, crawl: Crawl) -> list[tuple[int, str]]:
    found = LinkSets(sql, crawl.id).templates()
    return sorted((link, section.prefix) for section, links in found for link in links.tolist())


def _store_main_texts(sql: Sql, crawl: Crawl) -> None:
    template = main_texts.TextTemplate(find_template_blocks(sql, crawl))
    replace_rows(sql, tables.text_template, crawl.id, template.rows())
    replace_rows(sql, tables.main_text, crawl.id, main_texts.measure(sql, crawl, template))


def _ranks(sql: Sql, crawl: Crawl) -> Iterator[tuple[Any, ...]]:
    loaded = site.load(sql, crawl)
    graph = loaded.graph
    columns = loaded.url_ids, pagerank(graph).values, graph.inlinks, graph.outlinks
    for at in range(0, graph.size, 10_000):
        yield from zip(*(column[at : at + 10_000].tolist() for column in columns), strict=True)
