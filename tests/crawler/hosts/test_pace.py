"""The default pace follows the site's server. On a simulated clock, so nothing here sleeps."""

import random
from itertools import pairwise

import pytest

from crawldb.errors import IncompleteError
from crawldb.model import Response
from tests.crawler.simulation import HOME, Simulation
from tests.server import page
from tests.support import prose


def town(seconds, size=600, faults=lambda now: None):
    """Page n links to the next ten. `seconds(now)` is how long an answer takes."""

    def answer(url, now):
        name = url.rpartition("/")[2] or "0"
        status = faults(now) or (200 if name.isdigit() else 404)
        first = 10 * int(name) + 1 if name.isdigit() else size
        body = page(
            *(f"/{number}" for number in range(first, min(first + 10, size))), title=prose(name, 1)
        )
        headers = {"content-type": "text/html", "etag": '"1"', "last-modified": "then"}
        return Response(status, headers, body.encode(), seconds=seconds(now))

    return Simulation(answer)


def rate(times, start, end):
    return sum(start <= at < end for at in times) / (end - start)


def least_gap(times):
    return round(min(later - earlier for earlier, later in pairwise(times)), 4)


def test_a_quick_server_is_asked_faster_and_one_that_slows_is_not():
    simulated = town(lambda now: 0.05 if now < 12 else 0.12)
    simulated.crawl()
    times = simulated.times()
    assert least_gap(times[:9]) == 0.1 and least_gap(times) == 0.0333
    assert rate(times, 5, 12) > 29 and rate(times, 16, 30) < 10.1


@pytest.mark.parametrize("service", [0.04, 0.05, 0.08, 0.15, 0.6])
def test_a_server_that_answers_one_at_a_time_has_under_two_open(service):
    ends, found_open = [0.0], []

    def in_turn(now):
        ends.append(max(now, ends[-1]) + service)
        found_open.append(sum(end > now for end in ends[-5:]))
        return ends[-1] - now

    town(in_turn, size=300).crawl()
    assert sum(found_open) / len(found_open) < 1.8


def test_uneven_slow_answers_still_get_most_of_four_requests_at_once():
    draw = random.Random(1)
    simulated = town(lambda _: draw.expovariate(1), size=400)
    simulated.crawl()
    assert len(simulated.log) / simulated.now > 2.9


@pytest.mark.parametrize("status", [429, 503, 403])
def test_after_a_refusal_the_usual_pace_holds_for_the_whole_crawl(status):
    until = 40 if status == 403 else 6.04  # a ban, which stops the crawl
    simulated = town(lambda _: 0.05, 400, lambda now: status if 6 <= now < until else None)
    try:
        simulated.crawl()
    except IncompleteError:
        simulated.now = until
        simulated.resume()
    later = [at for at in simulated.times() if at > 6.5]
    assert len(later) > 200 and least_gap(later) == 0.1


@pytest.mark.parametrize(
    "settings", [{"delay": 0.1}, {"starts": (), "seeds": (HOME + "/",)}], ids=["delay", "seed"]
)
def test_a_given_delay_and_any_other_host_keep_their_pace(settings):
    simulated = town(lambda _: 0.01, size=100)
    simulated.crawl(**settings)
    assert least_gap(simulated.times()) == 0.1
