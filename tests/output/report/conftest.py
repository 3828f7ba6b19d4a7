"""Reports, opened in a real browser.

CRAWLDB_TEST_FIREFOX names a Firefox to use in place of Chromium. CRAWLDB_TEST_AXE names axe-core's
axe.min.js, which then checks the view that each test ends on.
"""

import os
from itertools import count
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

import crawldb
from crawldb.load.browser import program
from tests.output.report.reader import FIREFOX, Reader
from tests.output.report.sites import crawl_manual
from tests.support import MILLBROOK

AXE = os.environ.get("CRAWLDB_TEST_AXE")
SCREENS = {"desktop": {"width": 1280, "height": 900}, "phone": {"width": 390, "height": 844}}


@pytest.fixture(scope="package")
def browser():
    try:
        executable = FIREFOX or program.find(None)[0]
    except program.NoBrowserError:
        pytest.skip("no browser is installed")
    with sync_playwright() as playwright:
        if FIREFOX:
            offline = {"network.dns.disabled": True, "network.manage-offline-status": False}
            yield playwright.firefox.launch(
                channel="moz-firefox", executable_path=executable, firefox_user_prefs=offline
            )
        else:
            offline = ["--host-resolver-rules=MAP * ~NOTFOUND", "--no-proxy-server"]
            yield playwright.chromium.launch(executable_path=executable, args=offline)


def reported(database, folder):
    """The database, with its report as `file`."""
    database.file = folder / "report.html"
    database.report(database.file)
    return database


@pytest.fixture(scope="package")
def millbrook(tmp_path_factory):
    folder = tmp_path_factory.mktemp("millbrook")
    return reported(crawldb.crawl(MILLBROOK, db=folder / "crawl.db", workers=0), folder)


@pytest.fixture(scope="package")
def manual(tmp_path_factory):
    folder = tmp_path_factory.mktemp("manual")
    return reported(crawl_manual(folder), folder)


@pytest.fixture(params=SCREENS)
def screen(request):
    return request.param


@pytest.fixture
def read(browser, request, tmp_path):
    """Opens a database's report, on each screen if the test names `screen`.

    Afterwards there must have been no error and no request, and nothing may be too wide.
    """
    size = SCREENS[
        request.getfixturevalue("screen") if "screen" in request.fixturenames else "desktop"
    ]
    readers, numbers = [], count()

    def open_report(database, address="", **options):
        if not (file := getattr(database, "file", None)):
            database.report(file := tmp_path / f"report{next(numbers)}.html")
        context = browser.new_context(viewport=size, **options)
        readers.append(Reader(context.new_page(), file, address))
        return readers[-1]

    yield open_report
    for reader in readers:
        assert reader.faults == []
        assert reader.page.evaluate("document.documentElement.scrollWidth") <= size["width"]
        if AXE and reader.runs_scripts:
            assert reader.accessibility_faults(Path(AXE)) == []
        reader.page.context.close()
