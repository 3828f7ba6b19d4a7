"""The part of a crawl's account that names what it failed to see, and how to take that up."""

from collections.abc import Iterator

from crawldb.analysis.summary.unrendered import how_to_get_a_browser
from crawldb.messages import Advice, Message, NextRun, option
from crawldb.model import Crawl, Reason, Totals, count
from crawldb.store.read import lookups, queries
from crawldb.store.sql import Row, Sql

_MOST_REASONS = 5
_MOST_CHARACTERS = 150  # of a URL


def sentences(sql: Sql, crawl: Crawl, found: Totals, again: NextRun) -> Iterator[str]:
    yield from of_traps(sql, crawl, found, again)
    kinds = [k for k in queries.unseen(sql, crawl.id) if not k.reason.startswith(Reason.TRAP)]
    for kind in kinds[:_MOST_REASONS]:
        verb = "was" if kind.urls == 1 else "were"
        remedy = _remedy(crawl, kind.reason, again)
        yield Message("{} {} not seen ({}). {}", _subject(sql, kind), verb, kind.reason, remedy)
    if others := sum(kind.urls for kind in kinds[_MOST_REASONS:]):
        yield f"{count(others, 'more URL')} went unseen for other reasons."


def of_traps(sql: Sql, crawl: Crawl, found: Totals, again: NextRun) -> Iterator[Message]:
    read_on = again.resume.adding(follow_traps=True, max_pages=2 * found.downloaded + found.orphans)
    for kind in queries.unseen(sql, crawl.id):
        if kind.reason.startswith(Reason.TRAP):
            why = kind.reason.removeprefix(Reason.TRAP)
            said = Message("{} stayed unread, as a likely trap ({}).", _subject(sql, kind), why)
            if kind.reason == Reason.WAITING:
                said = said.advising("{}", _how_to_leave_out(sql, crawl, again))
            yield said.advising("If it is no trap, read further with {}.", read_on)


def _how_to_leave_out(sql: Sql, crawl: Crawl, again: NextRun) -> str:
    from crawldb.analysis.summary import trap_advice

    if not (options := trap_advice.options(sql, crawl)):
        return "No option was found that leaves out only such URLs."
    return Message("To leave out all URLs of their kind, run {}.", again.recrawl.adding(**options))


def _subject(sql: Sql, kind: Row) -> str:
    example = lookups.urls(sql, [kind.first])[0][:_MOST_CHARACTERS]
    return example if kind.urls == 1 else f"{count(kind.urls, 'URL')}, such as {example},"


def _remedy(crawl: Crawl, reason: str, again: NextRun) -> Advice:
    if reason == Reason.NO_BROWSER:
        return Advice(
            "{} Then run {}. To read pages as they are served instead, run {}.",
            how_to_get_a_browser(crawl),
            again.resume,
            again.recrawl.adding(render="never"),
        )
    if reason in (Reason.UNPROBED, Reason.ANSWERS_EVERYTHING):
        return Advice(
            "{} tries again. If the site always answers so, {} stops the made-up requests.",
            again.resume,
            option("exclude", "crawldb-probe"),
        )
    if reason.startswith(Reason.UNRENDERED) and reason.endswith(")"):  # it names a request
        return Advice(
            "{} tries again. If that request does not matter, pass it to {exclude}.", again.resume
        )
    return Advice("{} tries again, and {exclude} leaves out what cannot be had.", again.resume)
