"""The answers that are to be asked for again, a host at a time. `signs` says what makes one so.

They are named in the crawl's state until that is done, so a crawl that is killed loses none.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from crawldb.crawler import verdicts
from crawldb.crawler.probes import signs
from crawldb.crawler.probes.signs import UNUSUAL, Sign
from crawldb.model import Job, Mode, Result, levels
from crawldb.store.read.stored_pages import StoredPages
from crawldb.store.write.state import StateKeeper
from crawldb.web import urls

GATEWAY_ERRORS = 10  # with no page between them, which call for a round too
_MOST_REMEMBERED = 20_000  # answers, of all hosts
_FIRST_ROUND, _LARGEST_ROUND = 4, 64  # suspects; each round waits for twice as many
_ALIKE_ANSWERS = {Sign.ITSELF: 1, Sign.A_RUN: 4}  # that make suspects; of any other sign, two
_LAST_FEW = 3  # of each sign
_RARE = 0.1  # of a host's answers


class Suspect(NamedTuple):
    url_id: int
    job: Job
    key: int
    sign: Sign
    is_entry: bool = False  # a start, or the first seed of its host
    asks_for_a_login: bool = False
    is_a_notice: bool = False  # or blank
    own_mark: int = 0  # as `signs.own_mark` gives it
    is_stored: bool = False  # as by an earlier run, so it says nothing of the site now


@dataclass
class HostsSuspects:
    pending: dict[int, Suspect] = field(default_factory=dict)  # by the id of the URL
    unusual: list[Suspect] = field(default_factory=list)  # suspects, if their sign proves rare
    gateway_errors: dict[int, str] = field(default_factory=dict)  # URLs, since its last page
    signs: Counter[Sign] = field(default_factory=Counter)  # of all its answers
    stray_keys: set[int] = field(default_factory=set)  # which it has given in place of another
    disproved: Counter[int] = field(default_factory=Counter)  # URLs that changed, by their old key
    round_size: int = _FIRST_ROUND
    is_in_a_round: bool = False
    was_unwell: bool = False  # its controls have been refused

    @property
    def url_ids(self) -> list[int]:
        return [*self.pending, *(one.url_id for one in self.unusual)]


class Suspects:
    def __init__(self, state: StateKeeper, stored: StoredPages, stored_before: StoredPages) -> None:
        self._state, self._stored, self._before = state, stored, stored_before
        self.of: dict[str, HostsSuspects] = defaultdict(HostsSuspects)  # by origin
        self.due: list[str] = []  # the origins whose round is to start
        self._with_any: set[str] = set()  # the origins that may have some
        self._recent = _RecentAnswers()

    def observe(
        self, origin: str, url_id: int, job: Job, result: Result, is_entry: bool
    ) -> int | None:
        """Take note of a final answer from one of the site's hosts. Returns its key."""
        host = self.of[origin]
        if result.digest or result.unchanged:
            host.gateway_errors.clear()
        elif verdicts.is_gateway_error(result) and result.status != 503:  # that is the site's own
            host.gateway_errors[url_id] = job.url
        host.signs[Sign.A_TWIN] += result.unchanged  # it has no key, and is nothing unusual
        if (key := signs.key_of(result)) is not None:
            sign = signs.sign_of(job, result)
            if sign is Sign.A_TWIN and result.facts and not self._state.current.has_ordinary_pages:
                self._state.change(has_ordinary_pages=True)
            is_refused = sign is Sign.A_RUN and self._state.crawl.settings.logged_in
            if is_refused or key in host.stray_keys or (is_entry and self.is_new(job.url, key)):
                sign = Sign.ITSELF
            answer = Suspect(url_id, job, key, sign, is_entry, own_mark=signs.own_mark(result))
            if sign is Sign.ITSELF:
                answer = answer._replace(
                    asks_for_a_login=signs.asks_for_a_login(result),
                    is_a_notice=bool(result.facts) and signs.is_blank_or_a_notice(result),
                )
            self._remember(origin, answer)
        is_full = len(host.pending) >= host.round_size or len(host.unusual) >= _LARGEST_ROUND
        if is_full or len(host.gateway_errors) >= GATEWAY_ERRORS:
            self._make_due(origin)
        return key

    def note_stray(self, origin: str, key: int | None) -> None:
        """A probe got this answer where it got another before or after. Other URLs may have too."""
        if key is not None and key not in self.of[origin].stray_keys:
            self.of[origin].stray_keys.add(key)
            self._add(origin, self.like(origin, key))

    def note_changed(self, origin: str, key: int | None) -> None:
        """A control no longer gets this answer. If that was an unusual one, it may be false."""
        self._add(origin, (one for one in self.like(origin, key or 0) if one.sign in UNUSUAL))

    def add_stored(self, url_ids: Collection[int]) -> None:
        for row in self._stored.answers(url_ids):
            mode = Mode.PAGE if levels.is_page(row.level) else Mode.ASSET
            job = Job(row.url, mode, may_render=mode == Mode.PAGE)
            answer = Suspect(
                row.url_id, job, row.answer_key, Sign.ITSELF, levels.is_start(row.level)
            )
            self._add(urls.origin_of(row.url), [answer._replace(is_stored=True)])

    def is_new(self, url: str, key: int) -> bool:
        """Whether the previous crawl had another page there."""
        return any(page.key != key for page in self._before.among([url]))

    def like(self, origin: str, key: int) -> list[Suspect]:
        """The recent answers with this key, suspects or not."""
        return list(self._recent.alike.get((origin, key), ()))

    def may_be_a_notice(self, origin: str, key: int | None) -> bool:
        """Of a page that would be a control."""
        alike = self._recent.alike.get((origin, key or 0))
        return bool(alike and alike[0].sign in (Sign.ITSELF, Sign.SHORT_DEAD_END))

    def save(self) -> None:
        """In the crawl's state, to be committed with their answers."""
        url_ids = {url_id for origin in self._with_any for url_id in self.of[origin].url_ids}
        self._state.change(suspects=tuple(sorted(url_ids)))

    def make_all_due(self) -> None:
        """When the work runs out, no round will fill."""
        for origin in self._with_any:
            self._add(origin, self._last_unusual(self.of[origin]))
            self._sift_unusual(self.of[origin])
            self._make_due(origin)

    def start_round(self, origin: str) -> list[Suspect]:
        host = self.of[origin]
        if len(host.unusual) >= _LARGEST_ROUND:
            self._sift_unusual(host)
        host.round_size = min(2 * host.round_size, _LARGEST_ROUND)
        return list(host.pending.values())

    def end_round(self, origin: str, settled: Collection[int]) -> None:
        """These URLs have been confirmed, or are being taken back."""
        host = self.of[origin]
        host.pending = {i: one for i, one in host.pending.items() if i not in settled}
        host.unusual = [one for one in host.unusual if one.url_id not in settled]
        host.is_in_a_round = False
        if not host.url_ids:
            self._with_any.discard(origin)
        self.save()

    def _remember(self, origin: str, answer: Suspect) -> None:
        self.of[origin].signs[answer.sign] += 1
        alike, needed = self._recent.add(origin, answer), _ALIKE_ANSWERS.get(answer.sign, 2)
        if len(alike) >= needed:
            self._add(origin, alike if len(alike) == needed else [answer])
        elif answer.sign in UNUSUAL:
            self.of[origin].unusual.append(answer)
            self._with_any.add(origin)

    def _add(self, origin: str, answers: Iterable[Suspect]) -> None:
        self.of[origin].pending.update((one.url_id, one) for one in answers)
        self._with_any.add(origin)

    def _last_unusual(self, host: HostsSuspects) -> Iterator[Suspect]:
        """A notice can end a crawl, and on a small site nothing is rare.

        Where every page is short or a dead end, though, that is just how the site is.
        """
        stand_out = UNUSUAL if self._state.current.has_ordinary_pages else [Sign.TEMPORARY_REDIRECT]
        for sign in stand_out:
            yield from [one for one in host.unusual if one.sign is sign][-_LAST_FEW:]

    def _sift_unusual(self, host: HostsSuspects) -> None:
        """Where a sign is common it shows nothing, unless the host has given a false answer."""
        most = host.signs.total() * (1 if host.was_unwell or host.disproved else _RARE)
        rare = (one for one in host.unusual if host.signs[one.sign] <= most)
        host.pending.update((one.url_id, one) for one in rare)
        host.unusual = []

    def _make_due(self, origin: str) -> None:
        if not self.of[origin].is_in_a_round:
            self.of[origin].is_in_a_round = True
            self.due.append(origin)


class _RecentAnswers:
    def __init__(self) -> None:
        self.alike: dict[tuple[str, int], list[Suspect]] = {}  # by origin and key
        self._order: deque[tuple[str, int]] = deque()

    def add(self, origin: str, answer: Suspect) -> list[Suspect]:
        """Returns those that are like it, itself included."""
        if len(self._order) >= _MOST_REMEMBERED:
            del self.alike[oldest := self._order.popleft()][0]
            if not self.alike[oldest]:
                del self.alike[oldest]
        self._order.append(name := (origin, answer.key))
        self.alike.setdefault(name, []).append(answer)
        return self.alike[name]
