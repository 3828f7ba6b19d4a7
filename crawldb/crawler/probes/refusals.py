"""Taking back the answers that a site gave while it was unwell, or was turning the crawl away.

Suspects are examined a round at a time. The controls go first: while they are refused, no answer
means anything. Once they are not, the suspects' URLs are asked for again, and the engine takes back
those that now answer otherwise. Suspects are named in the crawl's state until then, so a crawl
that is killed examines them when it resumes.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from crawldb import notices, urls
from crawldb.crawler import verdicts
from crawldb.crawler.health import Health
from crawldb.crawler.probes import suspects
from crawldb.crawler.probes.controls import Controls
from crawldb.crawler.probes.soft_404s import Soft404s
from crawldb.crawler.probes.suspects import UNUSUAL, Answer, RecentAnswers, Sign
from crawldb.crawler.tasks import Tasks
from crawldb.crawler.work import Task
from crawldb.model import Job, Mode, Reason, Result, levels
from crawldb.store.read.stored_pages import StoredPage, StoredPages
from crawldb.store.sql import Row
from crawldb.store.write.state import StateKeeper

_FIRST_ROUND, _LARGEST_ROUND = 4, 64  # suspects; rounds grow while the site proves well
_RARE = 0.1  # of a host's answers
_MOST_RETRACTIONS = 3  # of one URL, whose answer may be another each time
_GATEWAY_ERRORS = 10  # with no page between them


class Refusal(NamedTuple):
    url_ids: list[int]  # whose answers are to be taken back
    cause: str | None  # None if it has passed, so that the crawl can go on


@dataclass
class _Case:
    """What is known against one host."""

    suspects: dict[int, Answer] = field(default_factory=dict)  # by the id of the URL
    unusual: list[Answer] = field(default_factory=list)  # suspects, if their kind proves rare
    signs: Counter[Sign] = field(default_factory=Counter)  # of all its answers
    gateway_errors: dict[int, str] = field(default_factory=dict)  # URLs, since its last page
    disproved: Counter[int] = field(default_factory=Counter)  # by key: URLs that changed from it
    given_to_controls: set[int] = field(default_factory=set)  # keys, in place of their own
    logins: set[int] = field(default_factory=set)  # the keys of its answers that ask for one
    round_size: int = _FIRST_ROUND
    is_being_examined: bool = False


@dataclass
class Refusals:
    state: StateKeeper
    stored: StoredPages
    stored_before: StoredPages
    controls: Controls
    soft_404s: Soft404s
    health: Health
    tasks: Tasks
    doubt: Callable[[Collection[int], Reason], None]

    found: dict[str, Refusal] = field(default_factory=dict)  # by origin, for the engine to act on
    _cases: dict[str, _Case] = field(default_factory=lambda: defaultdict(_Case))
    _recent: RecentAnswers = field(default_factory=RecentAnswers)
    _retractions: Counter[int] = field(default_factory=Counter)  # by the id of the URL
    _open: set[str] = field(default_factory=set)  # the origins that may have suspects
    _due: list[str] = field(default_factory=list)

    def observe(
        self, origin: str, url_id: int, job: Job, result: Result, is_entry: bool
    ) -> int | None:
        """Take note of a final answer from one of the site's hosts. Returns its key."""
        case = self._cases[origin]
        if result.digest or result.unchanged:
            case.gateway_errors.clear()
        elif verdicts.is_gateway_error(result) and result.status != 503:  # that is the site's own
            case.gateway_errors[url_id] = job.url
            if len(case.gateway_errors) >= _GATEWAY_ERRORS:
                self._schedule(origin)
        if (key := suspects.key_of(result)) is None:
            return None
        sign = suspects.sign_of(job, result)
        if (
            key in case.disproved
            or key in case.given_to_controls
            or (is_entry and self._has_changed(job.url, key))
        ):
            sign = Sign.ITSELF
        elif sign is Sign.A_RUN and self._logged_in:
            sign = Sign.ITSELF  # many sites answer 404 to a visitor who is not logged in
        if sign is Sign.ITSELF and suspects.asks_for_a_login(result):
            case.logins.add(key)
        case.signs[sign] += 1
        answer = Answer(url_id, job, key, sign, is_entry)
        if accused := self._recent.add(origin, answer):
            case.suspects.update((one.url_id, one) for one in accused)
        elif sign in UNUSUAL:
            case.unusual.append(answer)
        else:
            return key
        self._open.add(origin)
        if len(case.suspects) >= case.round_size or len(case.unusual) >= _LARGEST_ROUND:
            self._schedule(origin)
        return key

    def take_up_stored_suspects(self) -> None:
        """Those that the last run left unexamined."""
        for row in self.stored.answers(self.state.current.suspects):
            self._accuse(row)

    def _accuse(self, row: Row) -> None:
        """For one of `StoredPages.answers`."""
        mode = Mode.PAGE if levels.is_page(row.level) else Mode.ASSET
        job = Job(row.url, mode, may_render=mode == Mode.PAGE)
        self._open.add(origin := urls.origin_of(row.url))
        answer = Answer(
            row.url_id, job, row.answer_key, Sign.ITSELF, levels.is_start(row.level), True
        )
        self._cases[origin].suspects[row.url_id] = answer

    def note_suspects(self) -> None:
        """In the crawl's state, to be saved with their answers."""
        while self.controls.changes:
            origin, key = self.controls.changes.pop()
            if key not in (case := self._cases[origin]).given_to_controls:
                case.given_to_controls.add(key)
                case.suspects.update((one.url_id, one) for one in self._recent.like(origin, key))
                self._open.add(origin)
        cases = [self._cases[origin] for origin in self._open]
        url_ids = {one.url_id for case in cases for one in (*case.suspects.values(), *case.unusual)}
        self.state.change(suspects=tuple(sorted(url_ids)))

    def examine_the_rest(self) -> bool:
        """When the work runs out, no round will fill. Returns whether there is any."""
        self.note_suspects()
        for origin in self._open:
            self._schedule(origin)
        return self.has_rounds_due

    @property
    def has_rounds_due(self) -> bool:
        return bool(self._due)

    def start_rounds(self) -> None:
        """They compare with what is stored, so the engine commits first."""
        while self._due:
            self.tasks.run(self._examine(self._due.pop()))

    def take(self, origin: str) -> Refusal:
        """Once the host's last answers are in. After a refusal, none of those counts either."""
        case, (url_ids, cause) = self._cases[origin], self.found.pop(origin)
        if cause:
            url_ids += [*case.suspects, *case.gateway_errors, *(a.url_id for a in case.unusual)]
            case.unusual.clear()
            case.gateway_errors.clear()
        for url_id in url_ids:
            case.suspects.pop(url_id, None)
        self._retractions.update(set(url_ids))
        self.soft_404s.forget(origin)
        self._end_round(origin)
        return Refusal(url_ids, cause)

    @property
    def _logged_in(self) -> bool:
        return self.state.crawl.settings.logged_in

    def _has_changed(self, url: str, key: int) -> bool:
        """Since the previous crawl."""
        return any(page.key != key for page in self.stored_before.among([url]))

    def _schedule(self, origin: str) -> None:
        if not self._cases[origin].is_being_examined:
            self._cases[origin].is_being_examined = True
            self._due.append(origin)

    def _end_round(self, origin: str) -> None:
        case = self._cases[origin]
        case.is_being_examined = False
        if not (case.suspects or case.unusual):
            self._open.discard(origin)
        self.note_suspects()

    # A round

    def _examine(self, origin: str) -> Task[None]:
        case = self._cases[origin]
        rare = [one for one in case.unusual if case.signs[one.sign] <= _RARE * case.signs.total()]
        case.suspects.update((one.url_id, one) for one in rare)
        case.unusual.clear()
        answers = list(case.suspects.values())
        refusal = self._gateway_outage(origin) or self._lost_login(origin, answers)
        refusal = refusal or (yield from self._replaced_site(origin, answers))
        if answers and not refusal:
            refusal = yield from self._ask_again(origin, answers)
        if refusal:
            self.found[origin] = refusal
            return
        case.round_size = min(2 * case.round_size, _LARGEST_ROUND)
        self.state.change(refusal=None)
        self._end_round(origin)

    def _ask_again(self, origin: str, answers: list[Answer]) -> Task[Refusal | None]:
        """Twice, with the controls before each, since a second outage may fall on the first."""
        case, keys = self._cases[origin], {one.key for one in answers}
        referrers = self.stored.among(self.stored.referrers([one.url_id for one in answers]))
        pages = self.controls.choose(origin, keys, referrers)
        samples, changed = _two_samples(answers), dict[int, Answer]()
        for to_ask in filter(None, samples if pages else [answers]):
            if refusal := (yield from self._refusal(origin, pages, keys)):
                return self._turned_away(origin, refusal)
            yield from self._find_changed(to_ask, changed)
        # Where one of some alike answers was false, any may have been.
        alike = [
            a for key in {a.key for a in changed.values()} for a in self._recent.like(origin, key)
        ]
        yield from self._find_changed([*alike, *answers] if changed else (), changed)
        case.disproved.update(one.key for one in changed.values() if not one.is_stored)

        false = [i for i in changed if self._retractions[i] < _MOST_RETRACTIONS]
        kept = [one for one in answers if one.url_id not in false]
        # An answer that came again is its URL's own, unless other URLs got it falsely.
        doubted = [
            one.url_id
            for one in kept
            if case.disproved[one.key] > (one.sign is not Sign.ITSELF or one.url_id in changed)
        ]
        self.doubt(doubted, Reason.MAY_BE_A_NOTICE)
        for one in kept:
            del case.suspects[one.url_id]
        return Refusal(false, None) if false else None

    def _refusal(self, origin: str, pages: list[StoredPage], keys: set[int]) -> Task[Result | None]:
        """What a host now gives for everything, if it does. A cache may still have its pages."""
        if refusal := (yield from self.controls.wait_until_well(origin, pages, keys)):
            return refusal
        if pages and self.soft_404s.gives_errors(origin):
            made_up = yield from self.soft_404s.ask_made_up(origin)
            if made_up and made_up.status == 200 and suspects.key_of(made_up) in keys:
                return made_up
        return None

    def _find_changed(self, answers: Iterable[Answer], changed: dict[int, Answer]) -> Task[None]:
        for one in {one.url_id: one for one in answers if one.url_id not in changed}.values():
            job = one.job._replace(etag=None, modified=None, digest=None)
            if (result := (yield from self.health.ask(job))).is_partial:
                result = yield from self.health.ask(job.for_whole_answer())
            if suspects.key_of(result) != one.key:
                changed[one.url_id] = one

    def examine_lone_start(self, url_id: int) -> Task[None]:
        """A start that leads to no other page has no control but a made-up URL."""
        for start in self.stored.answers([url_id]):
            if any(page.key == start.answer_key for page in self.stored_before.among([start.url])):
                continue
            made_up = yield from self.soft_404s.ask_made_up(urls.origin_of(start.url))
            is_the_same = made_up and suspects.key_of(made_up) == start.answer_key
            if is_the_same and not notices.is_login_url(start.url):
                self.doubt([url_id], Reason.MAY_BE_A_NOTICE)
            elif made_up and verdicts.is_transient(made_up):
                self.doubt([url_id], Reason.UNPROBED)
            else:
                self._accuse(start)

    # The causes for which a crawl stops

    def _turned_away(self, origin: str, refusal: Result, advice: str = "") -> Refusal:
        cause = (
            f"{origin} turned the crawl away: pages that worked now get {_describe(refusal)}"
            + ", so the login may have expired" * self._logged_in
            + advice
        )
        # The controls of earlier rounds may all have been public, or in a cache.
        earlier = self._recent.like(origin, suspects.key_of(refusal) or 0)
        return Refusal([one.url_id for one in earlier], cause)

    def _replaced_site(self, origin: str, answers: list[Answer]) -> Task[Refusal | None]:
        """Whether the previous crawl's pages now all get what a start gets."""
        starts = {one.job.url: one.key for one in answers if one.is_entry}
        before = self.stored_before.among(list(starts)) if self.state.current.revalidate else []
        if not (keys := {starts[page.url] for page in before if page.key != starts[page.url]}):
            return None
        others = self.stored_before.among(
            [u for u in self.stored_before.sample() if u not in starts]
        )
        pages = self.controls.choose(origin, keys, others)
        refusal = yield from self.controls.refusal_of(pages, keys)
        advice = ". If the site has really become that, recrawl with `full`"
        is_replaced = refusal and suspects.key_of(refusal) in keys
        return self._turned_away(origin, refusal, advice) if refusal and is_replaced else None

    def _lost_login(self, origin: str, answers: list[Answer]) -> Refusal | None:
        """Whether a page that the previous crawl could read now asks for a login."""
        logins = self._cases[origin].logins if self._logged_in else ()
        for page in self.stored_before.among([a.job.url for a in answers if a.key in logins]):
            if not notices.is_login_title(page.title):
                cause = (
                    f"{page.url} now asks for a login, so yours may have expired. If that page is "
                    "meant to be closed, pass it to `exclude`"
                )
                return Refusal([], cause)
        return None

    def _gateway_outage(self, origin: str) -> Refusal | None:
        """Whether they reach beyond a few sections in which no page has worked."""
        errors = self._cases[origin].gateway_errors
        if len(errors) < _GATEWAY_ERRORS:
            return None
        sections = set(map(_section, errors.values()))
        referrers = self.stored.among(self.stored.referrers(list(errors)))
        working = {_section(page.url) for page in self.controls.choose(origin, (), referrers)}
        if len(sections) > 3 or sections & working:
            return Refusal([], f"{origin} is down behind its cache or proxy: no new page answers")
        errors.clear()
        return None


def _two_samples(answers: list[Answer]) -> tuple[list[Answer], list[Answer]]:
    """The last of those that are alike, and then the first. Blanks are all alike, so all go."""
    lasts, firsts = ({one.key: one for one in order} for order in (answers, answers[::-1]))
    again = [one for one in firsts.values() if one.sign is Sign.ITSELF or one != lasts[one.key]]
    return [*(one for one in answers if one.sign is Sign.ITSELF), *lasts.values()], again


def _describe(refusal: Result) -> str:
    if refusal.location:
        return f"a redirect to {refusal.location.partition('?')[0].partition(';')[0]}"
    if refusal.status == 200 and not refusal.fault:
        return "one and the same page" + f' ("{refusal.title}")' * bool(refusal.title)
    return verdicts.describe(refusal)


def _section(url: str) -> str:
    return "/".join(urls.directory_of(url).split("/")[:4])
