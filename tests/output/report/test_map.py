"""The map."""

import pytest

from tests.output.report.reader import FIREFOX
from tests.output.report.sites import DEAD_URLS, shown
from tests.server import page
from tests.support import write_folder


def lines(reader, kind=""):
    paths = reader[f"#drawing .edge{kind}"].evaluate_all(
        "all => all.map(one => one.getAttribute('d'))"
    )
    return {line for path in paths for line in path.split("M") if line}


def test_each_fault_has_its_mark(millbrook, read, screen):
    reader = read(millbrook)
    marks = ("broken", "orphan", "dead-end", "rank-trap")
    assert [reader[f"#drawing .mark.{mark}"].count() for mark in marks] == [1, 1, 1, 2]
    assert reader["#matrix .cell"].count() == len(list(millbrook.sql("SELECT * FROM edges")))
    assert reader["#scatter .dot"].count() == 24


def test_directories_fold_and_hide_no_orphan(manual, read, screen):
    reader = read(manual, "#map")
    assert {"docs", "café", "glossary", "guide/", "notes/"} < set(
        reader.texts("#drawing .item text")
    )
    orphans, others = reader.mark("notes/, 2 orphans"), reader.mark("notes/, 46 pages")
    band = reader["#drawing text:text('No click path')"]
    assert others.bounding_box()["y"] < band.bounding_box()["y"] < orphans.bounding_box()["y"]
    orphans.locator(".mark").click()
    names = reader.texts("#drawing .item text")
    assert {"notes", "lost", "mislaid"} < set(names) and "index" not in names
    reader.go_back()
    reader.mark(f"{DEAD_URLS + 1} URLs").locator(".mark").click()
    assert reader.text("#pages .pager span").endswith(f"of {DEAD_URLS + 1} URLs")
    assert reader.is_in_sight(reader["#pages h2"])


def test_dead_urls_crowd_out_no_live_page(crawl, read, tmp_path):
    dead = [f"/gone{n}.html" for n in range(1600)]
    files = {"index.html": page("a.html", *dead), "a.html": page("index.html")}
    reader = read(crawl(write_folder(tmp_path / "site", files)))
    assert sorted(reader.texts("#drawing .item text")) == ["1,600 URLs", "a", "broken", "home"]
    reader.find("gone1599")
    assert reader.text("#drawing .selected text") == "gone1599" and len(lines(reader, ".path")) == 1


def test_a_flat_directory_keeps_its_faults_and_lists_the_rest(crawl, read, tmp_path):
    files = {f"{n}.html": page(*["index.html"] * (n < 699)) for n in range(700)}
    reader = read(crawl(write_folder(tmp_path / "site", files | {"index.html": page(*files)})))
    drawn, more = reader["#drawing .item"].count() - 1, reader["#drawing .mark.more"]
    assert reader["#drawing .mark.dead-end"].count() == 1
    more.click()
    assert reader.text("#pages .pager span").endswith(f"of {701 - drawn} URLs")


def test_the_path_is_drawn_in_an_open_directory(manual, read, screen):
    reader = read(manual)
    reader.find("library/part-7/")
    assert "library" in reader.text("#crumbs")
    assert len(lines(reader, ".path")) == len(reader.listed_under("Path")) - 1 == 2
    reader["#details button:text('Show on the map')"].click()
    assert reader.is_in_sight(reader["#drawing .selected .mark"])
    assert reader.mark(shown("")).count() == 1


def test_template_links_only_add_lines(manual, read, screen):
    reader = read(manual, "#map?map.in=/docs/guide/")
    before = lines(reader)
    reader.control("map.templates").check()
    assert before and before < lines(reader)


def test_zoom_keeps_the_selection_and_the_labels(millbrook, read, screen):
    reader = read(millbrook, "#map?page=/map.html")
    mark = reader["#drawing .selected .mark"]

    def place():
        (x, y), frame = reader.middle_of(mark), reader["#drawing"].bounding_box()
        return x - frame["x"], y - frame["y"]

    before, size = place(), mark.bounding_box()["width"]
    for _ in range(3):
        reader["#zoom-in"].press("Enter")
    assert place() == pytest.approx(before, abs=1) and mark.bounding_box()["width"] > size
    reader["#details button:text('Show on the map')"].click()
    label, frame = (
        reader["#drawing text:text('1 click')"].bounding_box(),
        reader["#drawing"].bounding_box(),
    )
    assert (
        frame["x"] < label["x"] < frame["x"] + 20
        and max(frame["y"], 0) < label["y"] < reader.middle_of(mark)[1]
    )


def test_the_mouse_zooms_drags_selects_and_clears(millbrook, read, screen):
    reader = read(millbrook, "#map")
    mouse, mark = reader.page.mouse, reader.mark("/bakery.html").locator(".mark")
    (x, y), size = reader.middle_of(mark), mark.bounding_box()["width"]
    mouse.move(x, y)
    reader.page.keyboard.down("Control")
    mouse.wheel(0, -100)
    reader.page.keyboard.up("Control")
    reader["#drawing.zoomed"].wait_for()
    assert (
        reader.middle_of(mark) == pytest.approx((x, y), abs=1.5)
        and mark.bounding_box()["width"] > size
    )

    mouse.down()
    mouse.move(x + 40, y + 30, steps=4)
    mouse.up()
    assert (
        reader.middle_of(mark) == pytest.approx((x + 40, y + 30), abs=1.5)
        and reader.selected is None
    )

    reader["#zoom-fit"].click()
    for clear in (
        mark.click,
        reader["#close"].click,
        lambda: mouse.click(20 + reader["#drawing"].bounding_box()["x"], reader.middle_of(mark)[1]),
    ):
        mark.click()
        assert reader.selected == "/bakery.html" and reader.is_in_sight(mark)
        clear()
        assert reader.selected is None and reader["#drawing .selected"].count() == 0


@pytest.mark.skipif(bool(FIREFOX), reason="only Chromium can be sent two fingers")
def test_two_fingers_zoom(millbrook, read, screen):
    reader = read(millbrook, "#map", has_touch=True)
    mark = reader.mark("/bakery.html").locator(".mark")
    (x, y), size = reader.middle_of(mark), mark.bounding_box()["width"]
    session = reader.page.context.new_cdp_session(reader.page)
    for kind, apart in (("Start", 20), ("Move", 40), ("Move", 60), ("End", None)):
        points = [{"x": x + side * apart, "y": y, "id": side + 1} for side in (-1, 1) if apart]
        reader.page.wait_for_timeout(0 if points else 100)  # or a fling would swallow the next tap
        session.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    assert mark.bounding_box()["width"] > 1.5 * size
    assert reader.middle_of(mark) == pytest.approx((x, y), abs=3) and reader.selected is None
    mark.tap()
    reader["#details"].wait_for()  # the browser makes a click of a tap only after it has ended
    assert reader.selected == "/bakery.html"
