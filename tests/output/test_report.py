"""The HTML report, driven in a real browser."""

import json
import os
import shutil

import pytest
from selenium import webdriver
from selenium.webdriver import Keys
from selenium.webdriver.chrome.service import Service

import crawldb
from crawldb.analysis import report as report_data
from tests.server import page
from tests.support import MILLBROOK, write_folder

FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync --window-size=1280,900"""


@pytest.fixture(scope="module")
def browser():
    chromium, driver = shutil.which("chromium"), shutil.which("chromedriver")
    if not (chromium and driver):
        pytest.skip("Chromium and chromedriver are not installed")
    options = webdriver.ChromeOptions()
    options.binary_location = chromium
    for flag in [*FLAGS.split(), "--host-resolver-rules=MAP * ~NOTFOUND"]:
        options.add_argument(flag)
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    with webdriver.Chrome(options, Service(driver)) as started:
        yield started


class Report:
    def __init__(self, browser):
        self.browser = browser

    def one(self, selector):
        return self.browser.find_element("css selector", selector)

    def all(self, selector):
        return self.browser.find_elements("css selector", selector)

    def texts(self, selector):
        return [element.get_attribute("textContent").strip() for element in self.all(selector)]

    def item(self, url):
        return self.one(f'#map .item[aria-label^="{url},"]')


@pytest.fixture
def show(browser, tmp_path):
    """Opens a database's report. Afterwards there must have been no error and no request."""
    file = tmp_path / "report.html"

    opened = []

    def open_report(database):
        opened.append(file.as_uri())
        database.report(file)
        browser.get("about:blank")
        browser.get_log("performance")
        browser.get(file.as_uri())
        return Report(browser)

    yield open_report
    assert browser.get_log("browser") == []
    events = [json.loads(entry["message"])["message"] for entry in browser.get_log("performance")]
    asked = {
        e["params"]["request"]["url"] for e in events if e["method"] == "Network.requestWillBeSent"
    }
    assert asked - {"data:,"} == set(opened)


def test_overview_search_sort_and_selection(town, show):
    report = show(town)
    assert "1 broken link" in report.one(".verdict").text
    report.one("#fixes summary").click()
    assert "the old newsletter" in report.one("#fixes table").text
    assert [
        len(report.all(f"#map .mark.{mark}"))
        for mark in ("broken", "orphan", "dead-end", "rank-trap")
    ] == [1, 1, 1, 2]
    assert len(report.all("#matrix .cell")) == 80 and len(report.all("#scatter .dot")) == 24

    report.one("#map-search").send_keys("ghost", Keys.ENTER)
    assert report.texts("#details ol button") == [
        f"/{name}.html" for name in ("index", "history", "mill", "legend", "ghost")
    ]
    report.item("/index.html").find_element("css selector", ".mark").click()
    assert "Links in: 0, and 21 in templates" in report.texts("#details h4")
    report.one("#templates").click()
    assert "Links in: 21" in report.texts("#details h4")
    narrow = report.one("#map").size["width"]
    report.one("#zoom-in").click()
    assert report.one("#map").size["width"] > narrow

    distance = report.all("#page-table th button")[4]
    distance.click()
    distance.click()
    assert report.texts("#page-table td:first-child")[0] == "/ghost.html"
    report.one("#table-search").send_keys("rank trap")
    assert report.texts("#page-table td:first-child") == ["/ghost.html", "/legend.html"]


def test_keyboard_theme_and_a_narrow_screen(show, crawl, browser):
    report = show(crawl(MILLBROOK))
    report.one("#zoom-fit").send_keys(Keys.TAB)
    webdriver.ActionChains(browser).send_keys(Keys.ARROW_RIGHT, Keys.ENTER).perform()
    assert report.one("#details h3").text == "Town map"
    light = report.one("body").value_of_css_property("background-color")
    report.one("#theme").click()
    assert report.one("body").value_of_css_property("background-color") != light
    phone = {"width": 360, "height": 700, "deviceScaleFactor": 1, "mobile": False}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", phone)
    assert browser.execute_script("return document.documentElement.scrollWidth") <= 360
    browser.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})


def test_hostile_text_stays_text(show, serve, crawl):
    text = "</script><img src=x onerror=alert(1)>{{ 7*7 }}"
    escaped = text.replace("<", "&lt;")
    links = f'<a href="/gone">{escaped}</a><a href="javascript://[">x</a><a href="/js">x</a>'
    site = serve({"/": page(title=escaped, extra=links), "/js": page("javascript:alert(1)")})
    crawl(site.url, db="crawl.db")
    site.routes["/js"] = page("javascript:alert(2)", title=escaped)
    report = show(crawldb.recrawl(workers=0))
    report.one("#page-table td button").click()
    assert report.one("#details h3").text == text
    assert text in report.texts("#fixes td") and "javascript:alert(2)" in report.texts(
        "#changes td"
    )
    assert not report.all("img")
    assert all(
        link.get_dom_attribute("href").startswith(("#", site.url)) for link in report.all("a")
    )


def test_a_large_site_folds_and_says_what_is_left_out(show, crawl, tmp_path, monkeypatch):
    monkeypatch.setattr(report_data, "MOST_PAGES", 200)
    files = {f"{folder}/{n}.html": page("/") for folder in "abc" for n in range(80)}
    report = show(crawl(write_folder(tmp_path / "site", files | {"index.html": page(*files)})))
    assert len(report.all("#map .item")) == 4
    assert (
        "Showing 200 of 241 pages. For all of them, run crawldb pages"
        in report.one("#picture").text
    )
    report.item("/a/").find_element("css selector", ".mark").click()
    assert len(report.all("#map .item")) > 30
    report.one("#map-search").send_keys("/b/1.html", Keys.ENTER)
    assert report.one("#map .selected").get_dom_attribute("aria-label").startswith("/b/1.html")
