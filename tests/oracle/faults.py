"""What goes wrong while a site is crawled."""

import random
from dataclasses import dataclass

from crawldb.model import Failure, Fault, Response
from tests.crawler.simulation import HOME, TIMEOUT, as_response

FAILURES = {
    **{str(status): status for status in (500, 502, 503, 429)},
    "retry-after": Response(503, {"retry-after": "3"}),
    "timeout": TIMEOUT,
    "reset": Response(None, failure=Failure(Fault.NETWORK, "connection lost")),
}
PLAIN_NOTICES = {
    "blank": "",
    "php": "<b>Fatal error</b>: Too many connections in /srv/index.php on line 12",
    "maintenance": "<title>Down for maintenance</title><p>We will be back soon.",
}
# These look like pages of the site, or like its redirects. Nothing shows one that comes only once.
DISGUISED_NOTICES = {
    "foreign": "<title>Huoltokatko</title><p>Palaamme pian, kiitos kärsivällisyydestä.",
    "in the template": "<title>Town</title>{nav}<main>{path} on suljettu. <a href=/>Koti</a>",
    "redirect": Response(302, {"location": "/tauko"}),
}
ANSWERS = FAILURES | PLAIN_NOTICES | DISGUISED_NOTICES


class Killed(BaseException):
    """As by SIGKILL: nothing that the crawl does afterwards is stored."""


@dataclass
class Window:
    """From one request, for so many requests or seconds."""

    kind: str
    first: int
    requests: int = 0
    seconds: float = 0.0
    began: float | None = None

    def holds(self, request, now):
        if request == self.first:
            self.began = now
        is_in_time = self.began is not None and now < self.began + self.seconds
        return is_in_time or self.first <= request < self.first + self.requests


class Faults:
    """Answers for a site, until `heal`."""

    def __init__(self, site, seed):
        self.site, self.rng = site, (rng := random.Random(f"faults {seed}"))
        self.requests, self.injected = 0, []  # the kind and the path of each
        span = len(site.urls) + 10
        self.windows = [
            Window(rng.choice(list(ANSWERS)), rng.randrange(span), **length)
            for _ in range(rng.choice([0, 1, 1, 2, 3]))
            for length in [
                rng.choice(
                    [
                        {"requests": rng.choice([1, 2, 3, 8, 24, 60])},
                        {"seconds": rng.expovariate(0.2)},
                    ]
                )
            ]
        ]
        self.kills = {rng.randrange(span) for _ in range(rng.choice([0, 0, 1, 3]))}
        self.failing_probes = rng.choice([0, 0, 0, 1, 4, 10**9])
        self.probe_failure = rng.choice(list(FAILURES))
        self.flaky_share = rng.choice([0] * 9 + [0.03])
        self.flaky_kind = rng.choice([*FAILURES, *PLAIN_NOTICES])
        if rng.random() < 0.15:
            self.heal()

    def heal(self):
        self.windows, self.kills, self.failing_probes, self.flaky_share = [], set(), 0, 0

    def __call__(self, url, now):
        path, request = url.removeprefix(HOME), self.requests
        self.requests += 1
        kind = self._kind(path, request, now)
        if request in self.kills:
            self.injected.append(("kill", path))
            raise Killed
        if kind:
            self.injected.append((kind, path))
        answer = ANSWERS[kind] if kind else self.site.answer(path)
        if kind == "redirect" and path == "/tauko":
            answer = DISGUISED_NOTICES["foreign"]
        if answer == TIMEOUT:
            return answer
        if isinstance(answer, str):
            answer = answer.format(path=path, nav=self.site.nav())
        return as_response(answer)._replace(seconds=self.rng.uniform(0.005, 0.1))

    def _kind(self, path, request, now):
        if holding := [window for window in self.windows if window.holds(request, now)]:
            return holding[0].kind
        if self.failing_probes and "crawldb-probe" in path:
            self.failing_probes -= 1
            return self.probe_failure
        return self.flaky_kind if self.rng.random() < self.flaky_share else None
