"""The one account of what a crawl left out, and of whether it saw the site at all.

The summary, `status`, `check` and the report all show these sentences.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from crawldb.analysis.summary import unrendered, unseen
from crawldb.errors import for_command_line
from crawldb.model import Crawl, Outcome, Reason, Totals, count
from crawldb.store.read import queries
from crawldb.store.sql import Sql
from crawldb.web import notices

_NAMED = 3
_MOST_PAGES_AROUND_A_LOGIN = 3  # such as "forgot your password" and the terms


@dataclass(frozen=True)
class Coverage:
    inconclusive: list[str]  # why the crawl did not see the site; empty if it did
    left_out: list[str]  # what else it did not look at, and how to take that up

    @property
    def sentences(self) -> list[str]:
        return [f"Inconclusive: {why}" for why in self.inconclusive] + self.left_out


def totals(sql: Sql, crawl: Crawl) -> Totals:
    return crawl.totals or queries.totals(sql, crawl.id)


def coverage(
    sql: Sql, crawl: Crawl, found: Totals | None = None, is_temporary: bool = False
) -> Coverage:
    """The advice for a temporary database is to check again, since it cannot be resumed."""
    found, again = (
        found or totals(sql, crawl),
        "crawldb check" if is_temporary else "crawldb resume",
    )
    return Coverage(
        list(_inconclusive(sql, crawl, found, again)), list(_left_out(sql, crawl, found, again))
    )


def _inconclusive(sql: Sql, crawl: Crawl, found: Totals, again: str) -> Iterator[str]:
    queued = count(found.queued, "URL")
    if not crawl.finished_at:
        if crawl.state.refusal:
            yield for_command_line(f"{crawl.state.refusal}.")
        yield f"the crawl is unfinished, with {queued} queued. Run `{again}`."
    elif found.queued and crawl.state.offline:
        yield (
            f"the offline crawl left {queued} queued, as never fetched"
            f"{' or past --max-pages' * bool(crawl.settings.max_pages)}. To fetch them, run "
            "`crawldb resume`."
        )
    elif found.queued:
        yield (
            f"the crawl met --max-pages {crawl.settings.max_pages} with {queued} queued. To go on, "
            f"run `{again}` with a higher --max-pages, or 0 for no limit."
        )
    starts = queries.start_pages(sql, crawl.id, crawl.settings.entrances)
    if found.unseen:
        yield from unseen.sentences(sql, crawl, again)
    if failed := crawl.state.failed_sitemaps:
        yield f"the sitemap {failed[0]} did not answer. `{again}` tries again."
    yield from unrendered.inconclusive(sql, crawl, found, any(s.needs_scripts for s in starts))
    for start in starts:
        if notices.is_login_url(start.url):
            continue  # that is the page that was asked for
        if start.needs_scripts and (start.rendered or not crawl.state.no_browser):
            yield unrendered.why_start_is_empty(crawl, start)
        elif start.asks_for_password and found.downloaded <= _MOST_PAGES_AROUND_A_LOGIN:
            yield f"{start.url} asks for a password in place of showing the site."
        elif found.downloaded == 1 and not (
            start.title or start.link_count or crawl.settings.folder
        ):
            yield f"{start.url} is blank."
        elif found.downloaded == 1 and notices.is_notice_title(start.title):
            yield f'{start.url} shows "{start.title}" in place of the site.'
    if found.blocked + found.unverified > found.downloaded:  # or they cannot be most pages
        pages = queries.outcomes(sql, crawl.id, "pages")
        closed = pages[Outcome.BLOCKED] + pages[Outcome.UNVERIFIED]
        wanted = pages.total() - pages[Outcome.SKIPPED]
        if 2 * closed > wanted:
            yield (
                f"{closed:,} of {count(wanted, 'page')} are blocked or unverified. If that is "
                "meant, leave them out with --exclude."
            )
    if crawl.state.only_broken:
        yield (
            f"--only-broken carried answers over from crawl {crawl.state.base}. "
            "`crawldb recrawl` looks at the whole site."
        )


def _left_out(sql: Sql, crawl: Crawl, found: Totals, again: str) -> Iterator[str]:
    settings = crawl.settings
    if crawl.state.offline:
        yield "This crawl read stored answers, and asked the site for nothing."
    if settings.guessed_url:
        yield (
            f"Took the folder to be published at {settings.guessed_url}, as its pages show. "
            "--base-url names another address, or / for none."
        )
    if settings.index_pages != ("index.html",):
        yield f"The folder has no index.html, so this starts at {', '.join(settings.index_pages)}."
    yield from crawl.state.folder_notes
    if found.too_deep:
        yield (
            f"Left {count(found.too_deep, 'page')} beyond --max-depth {settings.max_depth}. To go "
            f"on, run `{again}` with a higher --max-depth."
        )
    if found.excluded:
        patterns = [f"--include {pattern}" for pattern in settings.include]
        patterns += [f"--exclude {pattern}" for pattern in settings.exclude]
        yield f"Skipped {count(found.excluded, 'URL')} by {', '.join(patterns)}."
    if settings.ignore:
        yield f"Passed over the links within {', '.join(settings.ignore)}."
    yield from unrendered.left_out(sql, crawl, found, again)
    if found.actions:
        some = queries.some_urls(sql, crawl.id, Outcome.SKIPPED, 200, Reason.ACTION)
        named = list(dict.fromkeys(map(_without_tokens, some)))[:_NAMED]
        yield (
            f"Skipped {count(found.actions, 'URL')} that may log out or change something, such as "
            f"{', '.join(named)}. --follow-actions requests them."
        )
    if found.unchecked_external:
        how = f"`{again} --external` checks them"
        if settings.external:  # then they lie beside a folder whose host is not known
            how = "they are outside the folder, so need --base-url with a host"
        yield f"{count(found.unchecked_external, 'external URL')} went unchecked: {how}."
    if found.dead_listed:
        what = "among the seeds or in a sitemap broken: `crawldb audit` lists them"
        yield f"{count(found.dead_listed, 'URL')} {what}."
    if found.private:
        what = "at private addresses skipped: --allow-private permits them"
        yield f"{count(found.private, 'URL')} {what}."
    if found.blocked:
        some = queries.some_urls(sql, crawl.id, Outcome.BLOCKED, _NAMED)
        named = list(dict.fromkeys(map(_without_tokens, some)))
        yield f"{count(found.blocked, 'URL')} blocked by robots.txt, such as {', '.join(named)}."
    if found.unverified and (kinds := queries.unverified_as_expected(sql, crawl.id)):
        reasons = "; ".join(kind.reason for kind in kinds[:_NAMED])
        yield f"{count(sum(kind.urls for kind in kinds), 'URL')} could not be verified ({reasons})."
    yield from crawl.state.sitemap_notes


def _without_tokens(url: str) -> str:
    """Its path and first parameter, since the later ones hold ids and tokens."""
    path, mark, query = url[url.index("/", 8) :].partition("?")
    first = query.partition("&")[0]
    name, equals, value = first.partition("=")
    shown = first if value.isalpha() or len(value) < 6 else f"{name}{equals}…"
    return (path + mark + shown)[:100]
