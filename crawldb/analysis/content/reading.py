"""Going through a crawl's stored pages, on all cores and a few at a time."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, TypeVar

from sqlalchemy import Select

from crawldb.analysis.content.availability import require_bodies, why_no_bodies
from crawldb.analysis.content.main_texts import text_template
from crawldb.analysis.naming import find_page
from crawldb.compression import Compressor, decompress
from crawldb.errors import CrawldbError, UsageError
from crawldb.extract import stored
from crawldb.model import Crawl, Mode, Rows, StoredFile, StoredResponse
from crawldb.store.read import lookups, responses
from crawldb.store.schema.tables import document, visit
from crawldb.store.sql import Sql
from crawldb.subprocesses import map_in_batches
from crawldb.web import media

Answer = TypeVar("Answer")
Batches = Iterable[list[StoredFile]]


def with_template(sql: Sql, crawl: Crawl, batches: Batches) -> Batches:
    template = text_template(sql, crawl)
    return ([file._replace(template=template.of(file.url)) for file in batch] for batch in batches)


def read_each(read: Callable[[StoredFile], Answer], batches: Batches) -> Iterator[Answer]:
    """`read` runs in other processes, so it must be a module's function, or a partial of one."""
    return map_in_batches(read, batches)


def read_main_content(
    sql: Sql, crawl: Crawl, query: Select[Any], read: Callable[[StoredFile], Answer]
) -> Iterator[Answer]:
    """As `read_each`, for a query of `responses`, in URL order and with each page's template."""
    return read_each(read, with_template(sql, crawl, responses.in_url_order(sql, query)))


def files_at(sql: Sql, crawl: Crawl, urls: Sequence[str]) -> Iterator[list[StoredFile]]:
    """Of those URLs that the crawl read. If it stored no body, a folder may still have the file."""
    rows = sql.rows(responses.files(crawl.id).where(responses.is_among(urls))) if urls else ()
    yield from responses.ResponseReader(sql).batches(row for row in rows if row.response_id)
    for row in rows:
        if not row.response_id and crawl.settings.is_in_folder(row.url):
            from crawldb.load.folder import FolderLoader

            status, headers, body, *_ = FolderLoader(crawl.settings).serve(row.url, Mode.PAGE)
            if status == 200:
                response = StoredResponse.of(status, headers.items(), Compressor().compress(body))
                yield [StoredFile(row.url, row.title, row.content_type, "", response)]


def as_markdown(sql: Sql, crawl: Crawl) -> Rows:
    require_bodies(sql, crawl)
    pages = responses.pages(crawl.id, *document.c["description", "lang"])
    columns = ("url", "title", "description", "lang", "markdown")
    return Rows(columns, read_main_content(sql, crawl, pages, _markdown_row))


def cat(sql: Sql, crawl: Crawl, page: str, form: str | None) -> bytes | str:
    if form is None:
        return decompress(_find_file(sql, crawl, page, False).response.body)
    forms = {"source": stored.source, "text": stored.main_text, "markdown": stored.markdown}
    if form not in forms:
        raise UsageError(f"A page can be had as {', '.join(forms)}; not as {form}.")
    return forms[form](_find_file(sql, crawl, page, for_its_content=form != "source"))


def _find_file(sql: Sql, crawl: Crawl, page: str, for_its_content: bool) -> StoredFile:
    """The page or style sheet where PAGE lands."""
    found = lookups.by_id(sql, crawl.id, find_page(sql, crawl, page).node_id)
    if found.document_id is None or found.digest is None:
        what = f"{found.outcome}: {found.reason}" if found.reason else found.outcome
        raise UsageError(
            f"{found.url} has no stored body ({found.content_type if what == 'ok' else what}). "
            "Only the pages and style sheets that were downloaded have one."
        )
    query = responses.files(crawl.id).where(
        visit.c.url_id == found.id, visit.c.response_id.is_not(None)
    )
    if not (batches := list(responses.in_url_order(sql, query))):
        raise CrawldbError(why_no_bodies(crawl))
    if for_its_content and found.content_type == media.CSS:
        raise UsageError(f"{found.url} is a style sheet, which has no main content.")
    [[file]] = with_template(sql, crawl, batches) if for_its_content else batches
    return file


def _markdown_row(file: StoredFile) -> tuple[Any, ...]:
    return file.url, file.title, *file.extra, stored.markdown(file)
