"""One host's states and pace. The time is passed in."""

import math

import pytest

from crawldb.crawler.hosts.host import Host
from crawldb.crawler.work import QueuedUrl, SideRequest
from crawldb.extract.robots import RobotsRules
from crawldb.model import Job, Mode, Outcome, Result
from crawldb.options import Settings

JOB = Job("http://town.test/", Mode.PAGE)


@pytest.fixture
def host():
    host = Host("http://town.test", Settings())
    host.unsent.extend(QueuedUrl(number, JOB) for number in range(9))
    return host


@pytest.mark.parametrize(
    ("enter", "leave"),
    [
        (Host.start_reading_robots, lambda h: h.adopt_rules(RobotsRules(), 0)),
        (Host.mark_down, Host.mark_up),
    ],
)
def test_only_side_requests_go_while_robots_txt_is_read_or_it_is_down(host, enter, leave):
    enter(host)
    assert (host.ready_at, host.is_idle) == (math.inf, False)
    host.side_requests.append(side_request := SideRequest(None, JOB))
    assert (host.ready_at, host.take_batch(singly=False)) == (0, [side_request])
    leave(host)
    assert (host.ready_at, host.is_reading_robots) == (0, False)


def test_a_pause_ends_by_itself_and_is_at_most_a_minute(host):
    host.failed(JOB, Result(429, retry_after=3600), sent_at=9, now=10)
    assert host.ready_at == 70


def test_a_closed_host_stays_closed(host):
    host.close(Outcome.UNVERIFIED, "why")
    for change in (Host.mark_down, Host.mark_up, Host.start_reading_robots):
        change(host)
    host.pause(until=5)
    assert (host.ready_at, host.is_reading_robots) == (math.inf, False)


def test_the_delay_runs_from_when_the_request_went_out(host):
    host.batch_submitted(host.delay)
    assert host.ready_at == math.inf
    host.request_sent(at=7)
    assert host.ready_at == 7.1


@pytest.mark.parametrize(
    ("status", "expected"), [(429, [0.1, 0.1, 0.2, 0.4, 0.8, 1.6, 3.2, 4, 4]), (503, [0.1] * 9)]
)
def test_overload_doubles_the_delay_once_a_round_and_successes_ease_it(host, status, expected):
    delays = []
    for now in range(1, 10):
        for _ in range(4):  # requests that were in flight together
            host.failed(JOB, Result(status), sent_at=now - 0.5, now=now)
        delays.append(host.delay)
    assert delays == expected
    for _ in range(40):
        host.succeeded(JOB)
    assert host.delay == 0.1


def test_a_503_means_overload_once_the_same_url_has_answered(host):
    host.failed(JOB, Result(503), sent_at=0, now=1)
    host.succeeded(JOB)
    for now in range(2, 6):
        host.failed(JOB, Result(503), sent_at=now - 0.5, now=now)
    assert host.delay == 0.8
