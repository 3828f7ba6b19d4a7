"""Pace, retries and outages, with the real engine and limits on a simulated clock."""

from collections import Counter
from itertools import pairwise

import pytest

import crawldb
from crawldb.model import Response
from tests.crawler.simulation import HOME, TIMEOUT, Simulation
from tests.server import page
from tests.support import by_path, prose

LEAVES = [f"/p{number}" for number in range(40)]


@pytest.fixture(autouse=True)
def short_back_off():
    """In place of the usual one: the real back-off costs no time here."""


def site(trouble=lambda url, now: None, links=LEAVES):
    def answer(url, now):
        if (answered := trouble(url, now)) is not None:
            return answered
        if url.endswith(("/robots.txt", "/sitemap.xml")) or "probe" in url:
            return 404
        return page(*links) if url == HOME + "/" else page(title=prose(url, 1))

    return Simulation(answer)


def outcomes():
    return by_path(crawldb.open())


def gaps(times):
    return [round(later - earlier, 6) for earlier, later in pairwise(times)]


@pytest.mark.parametrize(("delay", "least"), [(None, 0.033333), (0.05, 0.05), (2, 2)])
def test_no_two_requests_are_closer_than_the_delay(delay, least):
    simulated = site()
    simulated.crawl(delay=delay)
    assert len(simulated.log) == 44 and min(gaps(simulated.times())) == least


def test_retries_back_off_and_a_probe_comes_before_the_verdict():
    simulated = site(lambda url, _: 500 if url.endswith("/bad") else None, ["/bad"])
    simulated.crawl()
    first, second = gaps(simulated.times("/bad"))
    assert 0.5 <= first <= 0.65 and 1 <= second <= 1.35
    assert simulated.times("town.test/")[-1] > simulated.times("/bad")[-1]
    assert outcomes()["/bad"] == "broken"


def test_retry_after_pauses_every_url_of_the_host():
    busy = Response(429, {"retry-after": "45"})
    simulated = site(lambda url, now: busy if url.endswith("/p3") and now < 10 else None)
    simulated.crawl()
    refused = simulated.times("/p3")[0]
    assert not [at for at in simulated.times() if refused < at < refused + 45]
    assert set(outcomes().values()) == {"ok"}


@pytest.mark.parametrize("answer", [500, 502, 403, TIMEOUT])
def test_an_outage_of_under_20_seconds_is_waited_out(answer):
    simulated = site(lambda _, now: answer if 1 < now < 12 else None)
    simulated.crawl(retries=0, timeout=3)
    assert set(outcomes().values()) == {"ok"}
    assert not [url for at, url in simulated.log if 8 < at < 12 and url[len(HOME) :] in LEAVES[20:]]


@pytest.mark.parametrize("answer", [500, 502, 403, TIMEOUT])
def test_a_longer_outage_stops_the_crawl_and_blames_no_url(answer):
    simulated = site(lambda _, now: answer if now > 1 else None)
    with pytest.raises(crawldb.IncompleteError, match="is down"):
        simulated.crawl()
    assert 20 < simulated.now < 45
    assert set(outcomes().values()) == {"ok", "queued"}


def test_a_url_that_crashes_its_server_is_not_asked_for_ever():
    def crashing(url, now):
        crashes = simulated.times("/bomb")
        return 500 if crashes and now < crashes[-1] + 3 else None

    simulated = site(crashing, ["/bomb"])
    simulated.crawl(retries=0)
    assert (len(simulated.times("/bomb")), outcomes()["/bomb"]) == (4, "broken")


@pytest.mark.parametrize("answer", [429, TIMEOUT])
@pytest.mark.parametrize(("failures", "given_up"), [(11, False), (12, True)])
def test_another_host_is_given_up_on_after_twelve_refusals_in_a_row(answer, failures, given_up):
    def refusing(url, _):
        asked = [url for _, url in simulated.log if "other.test/p" in url]
        return answer if "other.test/p" in url and len(asked) <= failures else None

    simulated = site(refusing, ["http://other.test" + leaf for leaf in LEAVES])
    simulated.crawl(external=True, concurrency=1, retries=20)
    assert ("unverified" in outcomes().values()) == given_up
    assert (len([url for _, url in simulated.log if "other.test/p" in url]) == 12) == given_up


def deployment(ends_at):
    """Every URL is a 404 until a known page is probed, and from then on a 502."""
    asked = Counter()

    def trouble(url, now):
        asked[url] += 1
        if not 1 < now < ends_at:
            return None
        return 502 if max(asked.values()) > 1 else 404

    return site(trouble)


def test_404s_are_taken_back_though_their_probe_meets_an_outage():
    deployment(ends_at=10).crawl()
    assert set(outcomes().values()) == {"ok"}


def test_404s_that_await_a_probe_are_asked_again_by_a_resume():
    simulated = deployment(ends_at=100)
    with pytest.raises(crawldb.IncompleteError):
        simulated.crawl()
    simulated.now = 100
    simulated.resume()
    assert set(outcomes().values()) == {"ok"}


def test_one_failed_probe_after_a_long_timeout_does_not_stop_the_crawl():
    blip = iter([502, 502])  # HEAD, then GET

    def trouble(url, now):
        return TIMEOUT if url.endswith("/p3") else next(blip, None) if now > 30 else None

    site(trouble).crawl(retries=0)
    assert [path for path, outcome in outcomes().items() if outcome != "ok"] == ["/p3"]


def test_a_sitemap_that_asks_for_a_long_pause_stops_the_crawl_only_once():
    busy = Response(503, {"retry-after": "3600"})
    simulated = site(lambda url, _: busy if url.endswith("/sitemap.xml") else None)
    with pytest.raises(crawldb.IncompleteError, match="pause of 3,600 seconds"):
        simulated.crawl()
    simulated.resume()
    assert set(outcomes().values()) == {"ok"}


def test_the_last_seed_host_to_ask_for_a_long_pause_stops_the_crawl():
    busy = Response(429, {"retry-after": "3600"})
    seeds = ("http://one.test/", "http://two.test/")

    def trouble(url, now):
        return page(*LEAVES) if url in seeds else busy if now > 1 else None

    with pytest.raises(crawldb.IncompleteError, match="pause of 3,600 seconds"):
        site(trouble).crawl(starts=(), seeds=seeds)
