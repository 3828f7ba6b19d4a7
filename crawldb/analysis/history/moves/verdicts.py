"""`moves`: a verdict on each page that left its address, and the redirects that are wanted."""

from collections import Counter
from collections.abc import Iterator, Mapping

from crawldb import limits
from crawldb.analysis.content.availability import lacks_bodies
from crawldb.analysis.history.moves import departures, matching, rules
from crawldb.analysis.history.moves.departures import Address, FormerPage, is_gone, is_there
from crawldb.analysis.history.moves.matching import TextMatcher
from crawldb.analysis.history.moves.move import Chain, Move, MoveVerdict, is_temporary
from crawldb.analysis.results import Moves
from crawldb.errors import no_earlier_crawl
from crawldb.messages import Message, NextRun
from crawldb.model import Crawl, Outcome, count, index_alias
from crawldb.store.read import moves as stored
from crawldb.store.sql import Row, Sql
from crawldb.web import urls

_LEAST_SHARE = 0.2  # of its text, for a redirect to a page that it was merged into or rewritten as


def moves(sql: Sql, crawl: Crawl, matcher: TextMatcher | None = None) -> Moves:
    if not (earlier := departures.earlier_crawls(sql, crawl)):
        raise no_earlier_crawl(crawl.id)
    found: list[Move] = []
    unknown: list[str] = []
    compared, matcher = [], matcher or TextMatcher(sql)
    for old, pages in departures.by_last_crawl(sql, crawl):
        since = [crawl.id, *(one.id for one in earlier if one.id > old.id)]
        found += _judge(matcher, old, crawl, pages, since, unknown)
        compared.append(old)
    textless = [one for one in compared + [crawl] * bool(compared) if lacks_bodies(sql, one)]
    found.sort(key=lambda move: (-round(move.page.pagerank or 0, 12), move.page.url))
    rows = [
        (page.url, str(verdict), final_url, suggestion, page.pagerank, page.title)
        for page, _, _, verdict, final_url, suggestion in found
    ]
    caveats = list(_caveats(found, unknown, textless, crawl))
    return Moves(rows, *rules.wanted(sql, found, crawl), _tally(found), caveats)


def _judge(
    matcher: TextMatcher,
    old: Crawl,
    new: Crawl,
    pages: list[FormerPage],
    since: list[int],
    unknown: list[str],
) -> Iterator[Move]:
    """A page has the worst verdict of its addresses. With no clear answer it joins `unknown`."""
    addresses = {address for page in pages for address in page.in_use}
    asked = {url for one in addresses.union(page.address for page in pages) for url in one}
    answers = _with_redirects(matcher.sql, since, asked)
    is_still_up = 2 * sum(is_there(answers.get(page.url)) for page in pages) > len(pages)
    chains = {one: _telling_chain(one, answers, old, is_still_up) for one in addresses}
    left = {page.url: page for page in pages if not is_there(answers.get(page.same_path))}
    ends = (chains[one][-1] for page in left.values() for one in page.in_use if chains[one])
    matches = matcher.match(old, new, left, {end.page for end in ends if end.was_read})

    def move(page: FormerPage, address: Address) -> Move:
        at_same_path = None if page.url in left else answers[page.same_path].page
        new_url, chain = at_same_path or matches.moved_to.get(page.url), chains[address]
        end = chain[-1]
        final_url = end.page if len(chain) > 1 and not end.next else None
        if end.next or end.outcome == Outcome.BROKEN:
            return Move(page, address, chain, MoveVerdict.MISSING, final_url, new_url)
        if not _is_right(page, end, new_url, matches, new):
            return Move(page, address, chain, MoveVerdict.MISDIRECTED, final_url, new_url)
        if any(map(is_temporary, chain)):
            return Move(page, address, chain, MoveVerdict.TEMPORARY, final_url, final_url)
        return Move(page, address, chain, MoveVerdict.REDIRECTED, final_url, None)

    for page in pages:
        firsts = {one: chains[one][0] for one in page.in_use if chains[one]}
        if judged := [
            move(page, one) for one, first in firsts.items() if first.next or is_gone(first)
        ]:
            yield max(judged, key=lambda one: list(MoveVerdict).index(one.verdict))
        elif not any(map(is_there, firsts.values())):
            unknown.append(page.url)


def _with_redirects(sql: Sql, crawl_ids: list[int], wanted: set[str]) -> dict[str, Row]:
    answers: dict[str, Row] = {}
    for _ in range(limits.REDIRECTS + 1):
        answers |= (found := stored.answers(sql, crawl_ids, wanted))
        wanted = {row.next for row in found.values() if row.next and row.next not in answers}
    return answers


def _telling_chain(
    page: Address, answers: Mapping[str, Row], old: Crawl, is_still_up: bool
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


def _tally(found: list[Move]) -> str:
    verdicts = Counter(move.verdict for move in found)
    counts = ", ".join(f"{verdicts[one]:,} {one}" for one in MoveVerdict if verdicts[one])
    left = f"{count(len(found), 'page')} moved or went away: {counts}."
    return left if found else "No page left its address."


def _caveats(
    found: list[Move], unknown: list[str], textless: list[Crawl], crawl: Crawl
) -> Iterator[str]:
    if by_path := sum(move.chain[0].url != move.address.url for move in found):
        yield f"{by_path:,} were judged by their paths on the new site, not by their old URLs."
    if stale := sum(move.chain[0].crawl_id != crawl.id for move in found):
        again = NextRun.of(crawl.settings.logged_in).recrawl.adding(moved=True)
        said = Message("{:,} were asked for by an earlier crawl.", stale)
        yield said.advising("{} asks again.", again)
    if unknown:
        pages = count(len(unknown), "former page")
        yield f"There is no verdict on {pages} that gave no clear answer, such as {unknown[0]}."
    if textless:
        yield f"Crawl {textless[0].id} stored no page bodies, so no page was matched by its text."
