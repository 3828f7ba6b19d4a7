"""Taking back the answers that a site gave while it was unwell, or was turning the crawl away.

A host's suspects are examined a round at a time. The controls go first: while they are refused, no
answer means anything, and if that lasts, the crawl stops. Once they are not, the suspects' URLs are
asked for again, and `Retractions` takes back those that now answer otherwise.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from crawldb.crawler import verdicts
from crawldb.crawler.hosts.health import Health
from crawldb.crawler.probes import signs
from crawldb.crawler.probes.controls import Controls
from crawldb.crawler.probes.signs import Sign
from crawldb.crawler.probes.soft_404s import Soft404s
from crawldb.crawler.probes.suspects import GATEWAY_ERRORS, Suspect, Suspects
from crawldb.crawler.tasks import Tasks
from crawldb.crawler.work import Task
from crawldb.messages import Advice, Message
from crawldb.model import Extent, Reason, Result, Validators
from crawldb.store.read.stored_pages import StoredPage, StoredPages
from crawldb.store.write.state import StateKeeper
from crawldb.web import notices, urls

_MOST_RETRACTIONS = 3  # of one URL, whose answer may be another each time
_SECTION = 4  # URLs
_MOST_SECTIONS = 3  # that may fail by themselves, if no page in them has worked


class Refusal(NamedTuple):
    cause: Message | None  # None if it has passed, so that the crawl can go on
    false: Collection[int] = ()  # the ids of the URLs whose answers are to be taken back
    confirmed: Collection[int] = ()


@dataclass
class Refusals:
    state: StateKeeper
    stored: StoredPages
    stored_before: StoredPages
    suspects: Suspects
    controls: Controls
    soft_404s: Soft404s
    health: Health
    tasks: Tasks
    doubt: Callable[[Collection[int], Reason], None]  # records that on stored answers

    found: dict[str, Refusal] = field(default_factory=dict)  # by origin, for `Retractions`
    _retractions: Counter[int] = field(default_factory=Counter)  # by the id of the URL

    def start_rounds(self) -> None:
        """They compare with what is stored, so the engine commits first."""
        while self.suspects.due:
            self.tasks.run(self._examine(self.suspects.due.pop()))

    def take(self, origin: str) -> tuple[set[int], Message | None]:
        """What to take back, once the host's last answers are in, and any cause to stop for."""
        refusal, host = self.found.pop(origin), self.suspects.of[origin]
        false = set(refusal.false)
        if refusal.cause:  # so none of its suspects can be confirmed
            false.update(host.url_ids, host.gateway_errors)
            host.gateway_errors.clear()
        self._retractions.update(false)
        self.soft_404s.forget(origin)
        self.suspects.end_round(origin, {*false, *refusal.confirmed})
        return false, refusal.cause

    def examine_lone_start(self, url_id: int, redirects: list[int]) -> Task[None]:
        """A start that leads to no other page has no control but a made-up URL."""
        for start in self.stored.answers([url_id]):
            if any(page.key == start.answer_key for page in self.stored_before.among([start.url])):
                continue
            made_up = yield from self.soft_404s.ask_made_up(urls.origin_of(start.url))
            if made_up and signs.key_of(made_up) == start.answer_key:
                if signs.may_be_short(made_up) and not notices.is_login_url(start.url):
                    self.doubt([url_id], Reason.ANSWERS_EVERYTHING)
            elif made_up and verdicts.is_transient(made_up):
                self.doubt([url_id], Reason.UNPROBED)
            else:
                self.suspects.add_stored([*redirects, url_id])

    # A round

    def _examine(self, origin: str) -> Task[None]:
        answers = self.suspects.start_round(origin)
        found = (
            self._gateway_outage(origin)
            or self._lost_login(answers)
            or (yield from self._replaced_site(origin, answers))
            or (yield from self._ask_again(origin, answers))
        )
        if found.cause or found.false:
            self.found[origin] = found
        else:
            self.state.change(refusal=None)
            self.suspects.end_round(origin, found.confirmed)

    def _ask_again(self, origin: str, answers: list[Suspect]) -> Task[Refusal]:
        """In two goes, with the controls before each, since a second outage may fall on one."""
        keys = {one.key for one in answers}
        pages = self._controls_for(origin, [one.url_id for one in answers], keys) if keys else []
        changed: dict[int, Suspect] = {}
        for some in filter(None, _two_samples(answers) if pages else [answers]):
            if refusal := (yield from self._answer_to_everything(origin, pages, keys)):
                return self._turned_away(origin, refusal)
            yield from self._find_changed(some, changed)
        if changed:  # where one answer was false, any like it or of its time may have been
            false_keys = {one.key for one in changed.values()}
            alike = [one for key in false_keys for one in self.suspects.like(origin, key)]
            yield from self._find_changed(alike + answers, changed)
        return self._conclude(origin, answers, changed)

    def _conclude(
        self, origin: str, answers: list[Suspect], changed: dict[int, Suspect]
    ) -> Refusal:
        """An answer that came again is its URL's own, unless other URLs were given it falsely.

        Nor is a notice that several URLs keep giving, since a section may be down by itself.
        """
        host = self.suspects.of[origin]
        host.disproved.update(one.key for one in changed.values() if not one.is_stored)
        host.stray_keys.update(host.disproved)
        false = {url_id for url_id in changed if self._retractions[url_id] < _MOST_RETRACTIONS}
        kept = [one for one in answers if one.url_id not in false]

        def is_in_doubt(one: Suspect) -> bool:
            """One other URL that changed is enough for a blank page. Real pages get edited."""
            others = host.disproved[one.key] - (one.url_id in changed)
            return others >= (1 if one.sign is Sign.ITSELF else 2)

        doubted = {one.url_id for one in kept if is_in_doubt(one)}
        for key in {one.key for one in kept if one.is_a_notice}:
            alike = {one.url_id for one in self.suspects.like(origin, key)} - false
            if len(alike := alike - self._retractions.keys()) >= _SECTION:
                doubted |= alike
        self.doubt(doubted, Reason.MAY_BE_A_NOTICE)
        return Refusal(None, false, {one.url_id for one in kept})

    def _controls_for(self, origin: str, url_ids: list[int], keys: set[int]) -> list[StoredPage]:
        return self.controls.choose(origin, keys, self.stored.among(self.stored.referrers(url_ids)))

    def _answer_to_everything(
        self, origin: str, pages: list[StoredPage], keys: set[int]
    ) -> Task[Result | None]:
        """None if the host is well. A cache may still have the controls, but no made-up URL."""
        if refusal := (yield from self.controls.wait_until_well(origin, pages, keys)):
            return refusal
        if pages and self.soft_404s.gives_errors(origin):
            made_up = yield from self.soft_404s.ask_made_up(origin)
            if made_up and made_up.status == 200 and signs.key_of(made_up) in keys:
                return made_up
        return None

    def _find_changed(self, answers: Iterable[Suspect], changed: dict[int, Suspect]) -> Task[None]:
        for one in {one.url_id: one for one in answers if one.url_id not in changed}.values():
            job = one.job._replace(stored=Validators())
            if (result := (yield from self.health.ask(job))).extent is Extent.TOO_LITTLE:
                result = yield from self.health.ask(job.for_whole_answer())
            if signs.key_of(result) != one.key and not self._is_a_variant(one, result):
                changed[one.url_id] = one

    def _is_a_variant(self, before: Suspect, now: Result) -> bool:
        """Whether both are a page that its twins are not, though a banner or a tip has changed."""
        if not before.own_mark or before.own_mark != signs.own_mark(now):
            return False
        twins = self.suspects.like(urls.origin_of(before.job.url), before.key)
        marks = {one.own_mark for one in twins if one.url_id != before.url_id}
        return bool(marks) and before.own_mark not in marks

    # The causes for which a crawl stops

    def _turned_away(self, origin: str, refusal: Result, advice: str = "") -> Refusal:
        cause = Message(
            "{} turned the crawl away: pages that worked now get {}{}. {}",
            origin,
            _describe(refusal),
            ", so the login may have expired" * self.state.crawl.settings.logged_in,
            advice,
        )
        # The controls of earlier rounds may all have been public, or in a cache.
        earlier = self.suspects.like(origin, signs.key_of(refusal) or 0)
        return Refusal(cause, [one.url_id for one in earlier])

    def _replaced_site(self, origin: str, answers: list[Suspect]) -> Task[Refusal | None]:
        """Whether the previous crawl's pages now get what a start gets."""
        starts = {one.job.url: one.key for one in answers if one.is_entry}
        keys = {key for url, key in starts.items() if self.suspects.is_new(url, key)}
        if not (keys and self.state.current.revalidate):
            return None
        others = [url for url in self.stored_before.sample() if url not in starts]
        pages = self.controls.choose(origin, keys, self.stored_before.among(others))
        refusal = yield from self.controls.refusal_of(pages, keys)
        if not (refusal and signs.key_of(refusal) in keys):
            return None
        advice = Advice("If the site has really become that, recrawl with {full}.")
        return self._turned_away(origin, refusal, advice)

    def _lost_login(self, answers: list[Suspect]) -> Refusal | None:
        """Whether a page that the previous crawl could read now asks for a login."""
        closed = [one.job.url for one in answers if one.asks_for_a_login]
        for page in self.stored_before.among(closed) if self.state.crawl.settings.logged_in else ():
            if not notices.is_login_title(page.title):
                cause = Message("{} now asks for a login, so yours may have expired.", page.url)
                advice = "If that page is meant to be closed, pass it to {exclude}."
                return Refusal(cause.advising(advice))
        return None

    def _gateway_outage(self, origin: str) -> Refusal | None:
        """Whether they reach beyond a few sections in which no page has worked."""
        errors = self.suspects.of[origin].gateway_errors
        if len(errors) < GATEWAY_ERRORS:
            return None
        sections = set(map(_section, errors.values()))
        working = {_section(page.url) for page in self._controls_for(origin, list(errors), set())}
        if len(sections) > _MOST_SECTIONS or sections & working:
            return Refusal(
                Message("{} is down behind its cache or proxy: no new page answers.", origin)
            )
        errors.clear()
        return None


def _two_samples(answers: list[Suspect]) -> tuple[list[Suspect], list[Suspect]]:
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
