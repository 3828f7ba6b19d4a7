"""Millbrook gives the published figures, however it is reached."""

import re
import subprocess
import sys
import tomllib

import pytest

from tests.support import MILLBROOK, ROOT

FIGURES = tomllib.loads((ROOT / "tests" / "millbrook.toml").read_text())
EXPECTED = FIGURES["expected"]


def name(url):
    return url.rpartition("/")[2].removesuffix(".html")


@pytest.fixture(scope="module")
def origin():
    command = [sys.executable, "-u", "-m", "http.server", "0", "-b", "127.0.0.1", "-d", MILLBROOK]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        yield "http://127.0.0.1:" + re.search(r"port (\d+)", server.stdout.readline().decode())[1]
        server.terminate()


@pytest.mark.parametrize("start", ["folder", "/index.html", "/"])
def test_every_figure(start, origin, crawl, db):
    town = crawl(MILLBROOK if start == "folder" else origin + start, db=db, concurrency=4)
    assert town.status()["downloaded"] == EXPECTED["downloaded"]
    assert len(list(town.sql("SELECT * FROM edges"))) == EXPECTED["edges"]
    assert [row["pages"] for row in town.distances()] == EXPECTED["pages_by_distance"]
    ranking = town.rank()
    assert (ranking.steps, ranking.settled) == (EXPECTED["steps"], True)
    stored = town.sql("SELECT url, pagerank, distance, inlinks FROM ranks JOIN pages USING (url)")
    for rows in (ranking, stored):
        found = {name(r.pop("url")): r | {"pagerank": round(r["pagerank"], 3)} for r in rows}
        assert found == EXPECTED["pages"]
    [dead] = town.broken()
    assert (name(dead["source"]), name(dead["target"])) == ("events", "old_newsletter")
    assert dead["status"] == 404
    [other] = town.sql("SELECT * FROM urls WHERE url = 'https://example.org/'")
    assert (other["outcome"], other["reason"], other["fetched_at"]) == ("skipped", "external", None)


def test_without_jumps_legend_and_ghost_swap_for_ever(town):
    def shares(steps):
        ranking = town.rank(jump=0, max_iterations=steps)
        assert not ranking.settled
        return {name(row["url"]): row["pagerank"] for row in ranking}

    even, odd = shares(1000), shares(1001)
    assert sum(even.values()) == pytest.approx(1)
    assert even["legend"] + even["ghost"] > 0.99
    assert (even["ghost"] > even["legend"]) != (odd["ghost"] > odd["legend"])
    assert odd["ghost"] == pytest.approx(even["legend"], abs=1e-4)


def test_each_page_has_exactly_its_links_in_order(town):
    assert len(list(MILLBROOK.iterdir())) == len(FIGURES["links"]) == 25
    for page, expected in FIGURES["links"].items():
        targets = [link["target"] for link in town.show(f"/{page}.html")["links_out"]]
        assert [name(url) for url in targets if url.endswith(".html")] == expected
