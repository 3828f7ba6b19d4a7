"""One crawl of a generated site under random faults, held to one claim.

Its result equals the truth, or it is inconclusive; and once a finite site is well, a resume gives
the truth.
"""

import random
from typing import NamedTuple

import crawldb
from tests.crawler.simulation import Simulation
from tests.oracle.faults import DISGUISED_NOTICES, Faults, Killed
from tests.oracle.sites import Site
from tests.support import by_path, path_of


class Trial(NamedTuple):
    seed: int
    is_endless: bool
    had_faults: bool
    ending: str  # "right", "inconclusive", or what went wrong
    detail: str = ""


def run(seed, db="crawl.db"):
    random.seed(seed)  # for the jitter of the back-off
    rng, site = random.Random(f"options {seed}"), Site(seed)
    faults = Faults(site, seed)
    options = {"concurrency": rng.choice([1, 2, 4, 16]), "delay": rng.choice([0, 0, 0, None])}
    options["order"] = rng.choice(["breadth"] * 5 + ["depth"])
    if rng.random() < 0.15 and not site.endless:  # so that it is a recrawl
        Simulation(lambda url, _: site.answer(path_of(url)), db).crawl(**options)
    simulation = Simulation(faults, db)
    found = _through_kills(simulation, options)

    def trial(ending, detail=""):
        return Trial(seed, bool(site.endless), bool(faults.injected), ending, detail)

    is_conclusive = found is not None and found.status()["conclusive"]
    if site.endless and not is_conclusive:
        return trial("inconclusive")
    stage = "crawl"
    if not is_conclusive:
        faults.heal()
        found, stage = _go_on(simulation, options), "resume"
        if not found.status()["conclusive"]:
            return trial("inconclusive after a resume", " ".join(found.caveats()))
    if not (errors := _errors(site, found)):
        return trial("right" if stage == "crawl" else "inconclusive")
    ending = "false pass" if found.check().passed else "wrong result"
    is_lone = _has_a_lone_notice(site, faults, found)
    return trial(f"{ending} by a lone notice" if is_lone else f"{ending} of a {stage}", errors)


def _through_kills(simulation, options):
    """None if it stopped, or its start could not be had."""
    was_killed = False
    while True:
        try:
            return _go_on(simulation, options) if was_killed else simulation.crawl(**options)
        except Killed:
            was_killed = True
        except crawldb.CrawldbError:
            return None


def _go_on(simulation, options):
    """A crawl whose start failed has stored nothing to resume."""
    try:
        can_resume = not crawldb.open(simulation.db).status()["conclusive"]
    except crawldb.CrawldbError:
        can_resume = False
    return simulation.resume() if can_resume else simulation.crawl(**options)


def _errors(site, found):
    if site.endless:
        return "an endless site was called seen"
    outcomes, broken = site.truth()
    links = found.sql("SELECT source, target FROM broken_links").tuples
    got = by_path(found), {tuple(map(path_of, link)) for link in links}
    wrong = [sorted(outcomes.items() ^ got[0].items()), sorted(broken ^ got[1])]
    return str(wrong)[:600] if any(wrong) else ""


def _has_a_lone_notice(site, faults, found):
    """Whether a disguised notice stands for one URL, and is stored for no other."""
    sizes, locations = by_path(found, "size"), by_path(found, "location", "redirects")

    def is_stored(notice, path):
        if not isinstance(notice, str):
            return path_of(locations.get(path)) == notice.headers["location"]
        return sizes.get(path) == len(notice.format(path=path, nav=site.nav()).encode())

    for kind, notice in DISGUISED_NOTICES.items():
        paths = {path for injected, path in faults.injected if injected == kind}
        if sum(is_stored(notice, path) for path in paths) == 1:
            return True
    return False
