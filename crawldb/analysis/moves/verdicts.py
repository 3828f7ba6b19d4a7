"""`moves`: a verdict on each page that left its address, and the redirects that are wanted."""

from collections import Counter
from collections.abc import Iterator, Mapping
from enum import StrEnum
from itertools import takewhile
from typing import NamedTuple

from crawldb import limits, urls
from crawldb.analysis.content.availability import lacks_bodies
from crawldb.analysis.moves import departures, matching
from crawldb.analysis.moves.departures import FormerPage, is_gone, is_there
from crawldb.analysis.results import Moves, Rule
from crawldb.errors import UsageError
from crawldb.model import Crawl, Outcome, count, index_alias
from crawldb.store.read import moves as stored
from crawldb.store.sql import Row, Sql

Chain = list[Row]  # the answer of a URL, and of each that it redirects to

_PERMANENT = (301, 308)
_LEAST_SHARE = 0.2  # of its text, for a redirect to a page that it was merged into or rewritten as


class Verdict(StrEnum):
    REDIRECTED = "redirected"
    TEMPORARY = "temporary"
    MISDIRECTED = "misdirected"
    MISSING = "missing"


class _Move(NamedTuple):
    page: FormerPage
    chain: Chain
    verdict: Verdict
    final_url: str | None
    suggestion: str | None


def moves(sql: Sql, crawl: Crawl) -> Moves:
    if not (earlier := departures.earlier_crawls(sql, crawl)):
        raise UsageError(f"No finished crawl comes before crawl {crawl.id}. Run `recrawl()` first.")
    found: list[_Move] = []
    unknown: list[str] = []
    compared = []
    for old, pages in departures.by_last_crawl(sql, crawl):
        since = [crawl.id, *(one.id for one in earlier if one.id > old.id)]
        found += _judge(sql, old, crawl, pages, since, unknown)
        compared.append(old)
    textless = [one for one in compared + [crawl] * bool(compared) if lacks_bodies(sql, one)]
    found.sort(key=lambda move: (-round(move.page.pagerank or 0, 12), move.page.url))
    rows = [
        (page.url, str(verdict), final_url, suggestion, page.pagerank, page.title)
        for page, _, verdict, final_url, suggestion in found
    ]
    return Moves(rows, *_rules(found, crawl), list(_notes(found, unknown, textless, crawl)))


def _judge(
    sql: Sql, old: Crawl, new: Crawl, pages: list[FormerPage], since: list[int], unknown: list[str]
) -> Iterator[_Move]:
    """Adds to `unknown` the pages whose addresses gave no clear answer."""
    answers = _with_redirects(sql, since, {url for p in pages for url in (p.url, p.same_path)})
    is_still_up = 2 * sum(is_there(answers.get(page.url)) for page in pages) > len(pages)
    chains = {page: _telling_chain(page, answers, old, is_still_up) for page in pages}
    left = {page.url for page in pages if not is_there(answers.get(page.same_path))}
    landings = {c[-1].page for p, c in chains.items() if p.url in left and c and c[-1].was_read}
    matches = matching.match(sql, old, new, left, landings)
    for page, chain in chains.items():
        at_same_path = None if page.url in left else answers[page.same_path].page
        new_url = at_same_path or matches.moved_to.get(page.url)
        if not chain or not (len(chain) > 1 or chain[0].next or is_gone(chain[0])):
            unknown += [page.url] * (not chain or not is_there(chain[0]))
            continue
        end = chain[-1]
        final_url = end.page if len(chain) > 1 and not end.next else None
        if end.next or end.outcome == Outcome.BROKEN:
            yield _Move(page, chain, Verdict.MISSING, final_url, new_url)
        elif not _is_right(page, end, new_url, matches, new):
            yield _Move(page, chain, Verdict.MISDIRECTED, final_url, new_url)
        elif any(map(_is_temporary, chain)):
            yield _Move(page, chain, Verdict.TEMPORARY, final_url, final_url)
        else:
            yield _Move(page, chain, Verdict.REDIRECTED, final_url, None)


def _with_redirects(sql: Sql, crawl_ids: list[int], wanted: set[str]) -> dict[str, Row]:
    answers: dict[str, Row] = {}
    for _ in range(limits.REDIRECTS + 1):
        answers |= (found := stored.answers(sql, crawl_ids, wanted))
        wanted = {row.next for row in found.values() if row.next and row.next not in answers}
    return answers


def _telling_chain(
    page: FormerPage, answers: Mapping[str, Row], old: Crawl, is_still_up: bool
) -> Chain:
    """Its own URL's; but its path's on the new site, if the old is still up or says nothing."""
    own = [] if old.settings.folder else _chain(page.url, answers)
    if own and (is_gone(own[-1]) or own[-1].next) and not is_still_up:
        return own
    stays_on_old_host = own and urls.same_site(*map(urls.origin_of, (page.url, own[-1].url)))
    has_moved_host = not urls.same_site(*map(urls.origin_of, (page.url, page.same_path)))
    if len(own) > 1 and not (stays_on_old_host and has_moved_host):
        return own
    return _chain(page.same_path, answers)


def _chain(url: str | None, answers: Mapping[str, Row]) -> Chain:
    chain: Chain = []
    while url and url in answers and len(chain) <= limits.REDIRECTS:
        chain.append(answers[url])
        url = chain[-1].next
    return chain


def _is_right(
    page: FormerPage, end: Row, new_url: str | None, matches: matching.Matches, new: Crawl
) -> bool:
    """Whether a redirect leads to the page's content. One that cannot be compared is trusted."""
    share = matches.shares.get((page.url, end.page), 0)
    if new_url:
        return new_url in (end.page, index_alias(end.page)) or share >= 0.9
    if end.page.removesuffix("index.html") in (new.base_url, urls.origin_of(new.base_url) + "/"):
        return share >= _LEAST_SHARE
    can_compare = end.was_read and page.url in matches.compared
    return not can_compare or share >= _LEAST_SHARE or bool(page.title and page.title == end.title)


def _is_temporary(answer: Row) -> bool:
    """A stub's meta refresh is all that a static host has, and search engines take it as final."""
    return bool(answer.outcome == Outcome.REDIRECT and answer.status not in _PERMANENT)


def _rules(found: list[_Move], crawl: Crawl) -> tuple[list[Rule], str]:
    """For the new site, if every old URL comes to its own path there; or else for the old."""
    origin = urls.origin_of(crawl.base_url)
    wanted = [move for move in found if move.suggestion]
    hosts = Counter(urls.origin_of(m.page.url) for m in wanted if _fails_at_old_host(m, origin))
    server = hosts.most_common(1)[0][0] if hosts else origin
    rules = []
    for move in wanted:
        source = move.page.url if urls.origin_of(move.page.url) == server else move.page.same_path
        if urls.origin_of(source) == server:
            destination = str(move.suggestion)
            if crawl.settings.is_in_folder(destination) and destination.endswith("/index.html"):
                destination = destination.removesuffix("index.html")
            if urls.origin_of(destination) == server:
                destination = destination[len(server) :]
            source = source.removesuffix("index.html") if move.page.url[-1] == "/" else source
            alias = index_alias(source) if move.page.has_alias else None
            rules += [Rule(url[len(server) :], destination) for url in (alias, source) if url]
    return rules, server


def _fails_at_old_host(move: _Move, origin: str) -> bool:
    """Its old URL does not lead to its path on the new site, or not for good."""
    before = list(takewhile(lambda answer: answer.url != move.page.same_path, move.chain))
    is_at_fault = len(before) == len(move.chain) or any(map(_is_temporary, before))
    return is_at_fault and urls.origin_of(move.chain[0].url) != origin


def _notes(
    found: list[_Move], unknown: list[str], textless: list[Crawl], crawl: Crawl
) -> Iterator[str]:
    verdicts = Counter(move.verdict for move in found)
    counts = ", ".join(f"{verdicts[one]:,} {one}" for one in Verdict if verdicts[one])
    yield f"{count(len(found), 'page')} left: {counts}." if found else "No page left its address."
    if by_path := sum(move.chain[0].url != move.page.url for move in found):
        yield f"{by_path:,} were judged by their paths on the new site, not by their old URLs."
    if stale := sum(move.chain[0].crawl_id != crawl.id for move in found):
        yield f"{stale:,} were asked for by an earlier crawl. `crawldb recrawl --moved` asks again."
    if unknown:
        pages = count(len(unknown), "former page")
        yield f"There is no verdict on {pages} that gave no clear answer, such as {unknown[0]}."
    if textless:
        yield f"Crawl {textless[0].id} stored no page bodies, so no page was matched by its text."
