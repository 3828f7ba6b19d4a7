"""Why a URL has its outcome, in sentences. `show` and the log of a crawl both give these."""

from collections.abc import Callable
from logging import INFO

from crawldb.crawler.log import log
from crawldb.crawler.scope import Scope
from crawldb.extract.robots import RobotsRules
from crawldb.messages import ClientWording, Message, NextRun, joined
from crawldb.model import Admission, Crawl, Outcome, Reason, Verdict, count, levels
from crawldb.options.patterns import matcher
from crawldb.web import routes, urls

_FIXED = {
    Reason.NO_ROBOTS: "Its host's robots.txt could not be read, so no URL there is followed.",
    Reason.CHALLENGE: "A firewall answered in the site's place, with a test for browsers.",
    Reason.NO_CONTENT: "It loads, but the request for its content gets a 404.",
    Reason.NO_BASE_PATH: "It lacks the path under which the folder is published.",
    "other scheme": "Only http and https URLs are requested.",
}


class Explainer:
    def __init__(
        self, crawl: Crawl, scope: Scope, rules_of: Callable[[str], RobotsRules | None]
    ) -> None:
        """`rules_of` gives an origin's robots.txt, if that is known."""
        self._crawl, self._settings, self._scope = crawl, crawl.settings, scope
        self._rules_of = rules_of

    def of_answer(
        self, url: str, outcome: str, reason: str | None, status: int | None, evidence: str | None
    ) -> Message | None:
        """None if the outcome says it all."""
        if outcome == Outcome.QUEUED:
            return Message("It is in the queue, and the crawl stopped before its turn came.")
        if not reason or outcome == Outcome.REDIRECT:
            return None
        if reason == Reason.SOFT_404:
            such_as = f", such as {evidence}" * bool(evidence)
            return Message(
                "It answers 200, but with the same page as URLs that do not exist{}.",
                such_as,
            )
        if by_rule := self._of_rule(url, reason):
            return by_rule
        got = f"It answered {status} ({reason})" if (status or 0) >= 300 else f"The cause: {reason}"
        if outcome == Outcome.UNVERIFIED:
            return Message("{}. That does not show whether it works, so it is not broken.", got)
        if outcome == Outcome.OK:
            return Message("It was read, but may not be what a visitor sees ({}).", reason)
        return Message("{}.", got)

    def of_unmet(self, url: str) -> Message:
        """What would become of a URL if a link on the start led to it."""
        admitted = self._scope.admit(url, levels.after_click(levels.START))
        reason = admitted.reason
        if not reason and self._robots_rule(url):
            reason = Reason.ROBOTS
        if reason and (rule := self._of_rule(url, reason)):
            return Message("If a link led there, it would not be requested. {}", rule)
        return Message("No rule leaves it out, but no page that was read links to it.")

    def log_verdict(self, verdict: Verdict) -> None:
        if log.isEnabledFor(INFO):
            outcome, status = verdict.outcome or "unchanged", verdict.result.status
            why = self.of_answer(verdict.url, outcome, verdict.reason, status, verdict.evidence)
            if verdict.reason == Reason.WAITING:  # it may yet be requested
                outcome = "held back"
            is_a_repeat = verdict.repeats and verdict.result.facts
            _log(outcome, verdict.url, why or "It says nothing new." * bool(is_a_repeat))

    def admit_and_log(self, url: str, level: int) -> Admission:
        """As `Scope.admit`."""
        admitted = self._scope.admit(url, level)
        if admitted.reason:
            why = self.of_answer(url, admitted.outcome, admitted.reason, None, None)
            _log(admitted.outcome, url, why)
        return admitted

    def _of_rule(self, url: str, reason: str) -> Message | None:
        resume = NextRun.of(self._settings.logged_in).resume.adding
        match reason:
            case Reason.ROBOTS:
                said = Message("robots.txt forbids it{}.", self._robots_rule(url))
                return said.advising("If the site is yours, run {}.", resume(ignore_robots=True))
            case Reason.EXCLUDED:
                return self._of_patterns(url)
            case Reason.EXTERNAL:
                roots = joined(", ", self._crawl.state.roots[:3] or self._settings.entrances)
                said = Message("It is outside the scope, which takes in {}.", roots)
                return said.advising("{} checks such links.", resume(external=True))
            case Reason.TOO_DEEP:
                most = self._settings.max_depth or 0
                said = Message(
                    "It is further from the start than the limit, {}.", count(most, "click")
                )
                return said.advising("{} goes one further.", resume(max_depth=most + 1))
            case Reason.ACTION:
                where = "Its address" if self._scope.acts(url) else "Each link to it"
                said = Message("{} suggests that it logs out, or changes something.", where)
                return said.advising("{follow_actions} requests such URLs.")
            case Reason.PRIVATE:
                said = Message("It is at a private address, and a public site links to it.")
                return said.advising("{} permits that.", resume(allow_private=True))
            case _ if reason.startswith(Reason.TRAP):
                said = Message("It may be part of a trap: {}.", reason.removeprefix(Reason.TRAP))
                return said.advising("{follow_traps} requests such URLs.")
        return Message("{}", _FIXED[reason]) if reason in _FIXED else None

    def _of_patterns(self, url: str) -> Message:
        for pattern in self._settings.exclude:
            if matcher([pattern])(url):
                return Message("It matches {}, a pattern for the URLs to exclude.", pattern)
        patterns = joined(", ", self._settings.include)
        return Message("It matches no pattern for the pages to include: {}", patterns)

    def _robots_rule(self, url: str) -> str:
        is_ruled = not (self._settings.ignore_robots or self._settings.is_in_folder(url))
        rules = self._rules_of(urls.origin_of(url)) if is_ruled else None
        found = rules and rules.forbidding(routes.document_of(url))
        return f', by "{found[1]}" on line {found[0]}' if found else ""


def _log(outcome: str, url: str, why: str | None) -> None:
    log.info("%s %s%s", outcome, url, f": {ClientWording().of(why)}" if why else "")
