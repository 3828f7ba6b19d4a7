"""`import`: a user's own table, such as an export from analytics, to join with the views by URL."""

from typing import Literal

from crawldb.analysis.imports import numbers
from crawldb.analysis.imports.former_addresses import SiteSpeller
from crawldb.analysis.results import Imported
from crawldb.errors import UsageError
from crawldb.messages import Message, command, option
from crawldb.model import Crawl, count
from crawldb.options.declaring import Location
from crawldb.store.sql import Sql
from crawldb.store.write import user_tables
from crawldb.tables import layout, sheets


def import_table(
    sql: Sql,
    crawl: Crawl,
    file: Location,
    into: str,
    column: str | None,
    sheet: str | None,
    decimal: Literal["point", "comma"] | None,
) -> Imported:
    speller = SiteSpeller(sql, crawl)
    try:
        table = layout.find_table(sheets.read(file), speller.may_be_the_sites, column, sheet)
    except layout.AmbiguousError as error:
        raise UsageError(
            error.message.advising("Or pass it as {}.", option(error.option))
        ) from None
    if table.columns and not table.has_heading:
        raise layout.no_heading(table.place)
    spelled = speller.spell(table.addresses)
    columns, notes = numbers.typed(table, decimal)
    types = {"url": str} | {one.name: one.type for one in columns}
    rows = zip((url for url, _ in spelled), *(one.values for one in columns), strict=True)
    written = user_tables.replace(sql, into, types, rows)

    if lost := speller.without_redirect:
        notes.append(
            Message(
                "Kept the old address of {} that left with no redirect, such as {}.",
                count(len(lost), "page"),
                min(lost),
            ).advising("{} lists them.", command("moves"))
        )
    if table.left_out:
        line, cell = table.left_out[0]
        notes.append(
            f"Left out {count(len(table.left_out), 'row')} with no URL, such as line {line}"
            + (f": {cell}." if cell else ".")
        )
    return Imported(into, list(types), written, [url for url, known in spelled if not known], notes)
