"""What leaves a crawl conclusive, and the account that each command gives when it is not."""

from itertools import count

import pytest

import crawldb
from tests.server import Reply, page, typed
from tests.support import cli

APP = '<title>App</title><div id="root"></div><noscript>Enable it.</noscript><script src="/a.js">'
LEAVES = [f"/x{number}" for number in range(9)]


@pytest.mark.parametrize(
    ("routes", "options", "why"),
    [
        ({"/": page("/a"), "/a": ""}, {"max_pages": 1}, "met its limit of 1 page"),
        ({"/": APP, "/a.js": ""}, {"render": "never"}, "until its scripts run"),
        ({"/": page(title="Down for maintenance")}, {}, "in place of the site"),
        ({"/": page(extra="<input type=password>")}, {}, "asks for a password"),
        ({"/": page(*LEAVES)} | dict.fromkeys(LEAVES, 401), {}, "9 of 10 URLs are blocked or"),
        (
            {"/": page(*LEAVES), "/robots.txt": typed("User-agent: *\nDisallow: /x", "text/plain")},
            {},
            "9 of 10 URLs are blocked or",
        ),
    ],
)
def test_every_command_gives_one_account_of_an_inconclusive_crawl(
    serve, tmp_path, routes, options, why
):
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in options.items()]
    said = [cli("crawl", serve(routes).url, *flags), cli("status"), cli("check", exits=4)]
    assert all(why in done.stderr for done in said)
    crawldb.open().report("report.html")
    report = (tmp_path / "report.html").read_text()
    assert "`" not in report.partition("</section>")[0].partition("<main>")[2]
    assert why in report and "The crawl is complete" not in report


def test_limits_and_patterns_are_named_and_leave_a_crawl_conclusive(serve, crawl):
    script = "<p>A short page.</p><script>go()</script>"
    site = serve({"/": page("/a", "/old/b", extra=script), "/a": page("/deep")})
    found = crawl(site.url, max_depth=1, exclude="/old/")
    assert found.status()["conclusive"] and found.check().passed
    assert found.caveats() == [
        "Left out 1 URL more than 1 click from the start. To go further, "
        "run `resume(max_depth=2)`.",
        "Skipped 1 URL by `exclude='/old/'`.",
    ]


def test_answers_carried_over_are_inconclusive_and_a_failed_sitemap_is_asked_again(serve, crawl):
    attempts = count()
    site = serve({"/": "", "/lone": "", "/robots.txt": typed("Sitemap: /map", "text/plain")})
    site.routes["/map"] = lambda _: Reply(site.url + "lone") if next(attempts) > 1 else 404
    crawl(site.url, db="crawl.db")
    again = crawldb.recrawl(only_broken=True, workers=0)
    assert "carried over" in again.check().incomplete and "was not read" in again.caveats()[-1]
    assert crawldb.recrawl(only_broken=True, workers=0).status()["orphans"] == 1
