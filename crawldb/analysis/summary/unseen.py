"""The part of a crawl's account that names what it failed to see, and how to take that up."""

from collections.abc import Iterator, Sequence

from crawldb.model import Crawl, Reason, count
from crawldb.store.read import lookups, queries
from crawldb.store.sql import Row, Sql

_MOST_REASONS = 5
_MOST_CHARACTERS = 150  # of a URL


def sentences(sql: Sql, crawl: Crawl, again: str) -> Iterator[str]:
    """`again` is the command that goes on with this crawl."""
    found = queries.unseen(sql, crawl.id)
    yield from _of_traps(sql, crawl, found, again)
    kinds = [kind for kind in found if not kind.reason.startswith(Reason.TRAP)]
    for kind in kinds[:_MOST_REASONS]:
        verb = "was" if kind.urls == 1 else "were"
        remedy = _remedy(crawl, kind, again)
        yield f"{_subject(sql, kind)} {verb} not seen ({kind.reason}). {remedy}"
    if others := sum(kind.urls for kind in kinds[_MOST_REASONS:]):
        yield f"{count(others, 'more URL')} went unseen for other reasons."


def of_traps(sql: Sql, crawl: Crawl, again: str) -> Iterator[str]:
    return _of_traps(sql, crawl, queries.unseen(sql, crawl.id), again)


def _of_traps(sql: Sql, crawl: Crawl, kinds: Sequence[Row], again: str) -> Iterator[str]:
    for kind in kinds:
        if kind.reason.startswith(Reason.TRAP):
            why = kind.reason.removeprefix(Reason.TRAP)
            yield (
                f"{_subject(sql, kind)} stayed unread, as a likely trap ({why}). "
                f"{_how_to_leave_out(sql, crawl, again) if kind.reason == Reason.WAITING else ''}"
                f"To read on, run `{again} --follow-traps`, best with --max-pages."
            )


def _how_to_leave_out(sql: Sql, crawl: Crawl, again: str) -> str:
    from crawldb.analysis.summary import trap_advice

    if not (options := trap_advice.options(sql, crawl)):
        return "No option was found that leaves out only such URLs. "
    return f"To leave them out, run `{again.replace('resume', 'recrawl')} {options}`. "


def _subject(sql: Sql, kind: Row) -> str:
    example = lookups.urls(sql, [kind.first])[0][:_MOST_CHARACTERS]
    return example if kind.urls == 1 else f"{count(kind.urls, 'URL')}, such as {example},"


def _remedy(crawl: Crawl, kind: Row, again: str) -> str:
    if kind.reason == Reason.NO_BROWSER:
        return (
            f"{crawl.state.no_browser or 'Install one.'} Then run `{again}`. To read pages as they "
            "are served instead, crawl with --render never."
        )
    if kind.reason in (Reason.UNPROBED, Reason.ANSWERS_EVERYTHING):
        return (
            f"`{again}` tries again. If the site always answers so, "
            "--exclude crawldb-probe stops the requests for made-up URLs."
        )
    if kind.reason.startswith(Reason.UNRENDERED) and kind.reason.endswith(")"):
        return f"`{again}` tries again. If that request does not matter, pass it to --exclude."
    return f"`{again}` tries again, and --exclude leaves out what cannot be had."
