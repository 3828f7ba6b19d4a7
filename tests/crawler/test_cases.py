"""Small sites, each of a kind that has misled other crawlers, read by both parsers."""

import tomllib

import pytest

from crawldb.model import missing_fragment
from tests.case_server import serve
from tests.support import ROOT

CASES = sorted((ROOT / "tests" / "cases").glob("*.toml"))


def read(case, crawl, parser):
    with serve(case) as site:
        found = crawl(site.origin + case.get("start", "/"), external=True, parser=parser)

    def short(url):
        return url.replace(site.origin + "/", "/").replace(site.other + "/", "{other}/")

    expect = case["expect"]
    ok = found.sql("SELECT * FROM urls WHERE internal AND outcome = 'ok'")
    distances = {short(row["url"]): row["distance"] for row in ok}
    assert set(distances) == set(expect["ok"])
    assert distances.items() >= expect.get("depth", {}).items()
    broken = {
        (short(b["source"]), short(b["target"]) + missing_fragment(b)) for b in found.broken()
    }
    assert broken == set(map(tuple, expect["broken"]))
    asked = {"{other}" * (server == "other") + target for server, _, target in site.requests}
    assert not asked.intersection(expect.get("never", []))
    links = found.sql("SELECT source, target, fragment, kind, text, region, rel FROM links")
    return sorted(short(repr(tuple(row)).replace(site.other + "'", "'")) for row in links.tuples)


@pytest.mark.parametrize("path", CASES, ids=lambda path: path.stem)
def test_case(path, crawl):
    case = tomllib.loads(path.read_text(encoding="utf-8"))
    assert read(case, crawl, "turbohtml") == read(case, crawl, "html5lib")
