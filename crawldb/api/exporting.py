"""`export`: which file is written from what."""

from pathlib import Path

from crawldb.errors import UsageError
from crawldb.messages import Message, option
from crawldb.model import Crawl
from crawldb.options import GraphFilter
from crawldb.output.files import replacing
from crawldb.store.sql import Sql


def export(sql: Sql, crawl: Crawl, file: Path, graph_filter: GraphFilter) -> None:
    writers = {".xlsx": _export_workbook} | dict.fromkeys([".warc", ".warc.gz"], _export_warc)
    writers |= dict.fromkeys([".jsonl", ".ndjson"], _export_markdown)
    if not (ending := next(filter(file.name.lower().endswith, writers), None)):
        return _export_graph(sql, crawl, file, graph_filter)
    for name in (name for name, value in graph_filter.items() if value):
        raise UsageError(
            Message("{} changes the graph, and {} is to hold pages.", option(name), file)
        )
    return writers[ending](sql, crawl, file)


def _export_graph(sql: Sql, crawl: Crawl, file: Path, graph_filter: GraphFilter) -> None:
    from crawldb.analysis.links.network import network
    from crawldb.output.exports import exporter

    if not (write := exporter(file)):
        raise UsageError(
            f"Cannot export {file}. End it in .graphml, .gexf, .dot, .csv, .xml, .xlsx, "
            ".warc.gz or .jsonl."
        )
    write(network(sql, crawl, graph_filter))


def _export_workbook(sql: Sql, crawl: Crawl, file: Path) -> None:
    from crawldb.analysis.report.workbook import sheets
    from crawldb.output.workbooks import write_workbook

    with replacing(file, binary=True, private=crawl.settings.logged_in) as out:
        write_workbook(sheets(sql, crawl), out)


def _export_warc(sql: Sql, crawl: Crawl, file: Path) -> None:
    from crawldb.analysis.content.availability import require_bodies
    from crawldb.output.warc import write_warc
    from crawldb.store.read import responses

    require_bodies(sql, crawl)
    with replacing(file, binary=True, private=crawl.settings.logged_in) as out:
        write_warc(responses.in_url_order(sql, responses.files(crawl.id)), file, out)


def _export_markdown(sql: Sql, crawl: Crawl, file: Path) -> None:
    from crawldb.analysis.content.reading import as_markdown
    from crawldb.output.formats import write_jsonl

    rows = as_markdown(sql, crawl)
    with replacing(file, private=crawl.settings.logged_in) as out:
        write_jsonl(rows, out)
