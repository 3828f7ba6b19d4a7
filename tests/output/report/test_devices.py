"""Phones, paper, keyboards, and viewers that run no scripts."""

import numpy as np
import pytest

from tests.output.report.reader import FIREFOX
from tests.output.report.sites import DEAD_URLS, shown


def test_a_url_has_room_beside_its_numbers(manual, read, screen):
    reader = read(
        manual, "#?fixes.open=0&audit.open=thin+orphan&changes.open=moved&page=/docs/index.html"
    )
    heights = reader["td .url, li .url"].evaluate_all(
        "all => all.map(one => one.getBoundingClientRect().height)"
    )
    assert len(heights) > 50 and max(heights) < 45  # two lines
    cells = reader["#pages tbody tr"].first.locator("td")
    boxes = [cell.bounding_box() for cell in cells.all()]
    assert (
        len(boxes) == 6
        and max(box["x"] + box["width"] for box in boxes) <= reader.page.viewport_size["width"]
    )
    assert boxes[-1]["y"] - boxes[0]["y"] < 100


def test_paper_has_every_entry_open_and_dark_on_white(manual, read, screen):
    reader = read(manual)
    reader["#theme"].click()
    text, pixels = reader.printed()
    assert all(shown(f"gone/{n}/") in text for n in range(DEAD_URLS))
    assert "What to do: Link to each" in text and "Notes, revised" in text and "burr mill" in text
    assert "The HTML report has" in text and "Save as CSV" not in text and "Made by crawldb" in text
    is_blue_bar = (np.abs(pixels - (0x1A, 0x5E, 0xA3)) < 12).all(axis=2)
    assert is_blue_bar.sum(axis=1).max() > 40
    assert np.median(pixels) == 255 and (pixels.max(axis=2) < 60).sum() > 300
    assert reader["details[open]"].count() == 0


def test_paper_says_what_was_chosen(manual, read):
    text, _ = read(manual, "#?fixes.kind=img").printed()
    assert "Chosen: Image." in text and "cup.png" in text and "#nowhere" not in text


def test_the_keyboard_reaches_and_works_the_map(manual, read, screen):
    reader = read(manual)
    keys, focused = reader.page.keyboard, reader[":focus"]
    for key in ("Tab", "Tab", "Tab"):
        keys.press(key)
    assert focused.text_content() == "Map"
    ring = focused.evaluate(
        "link => [getComputedStyle(link).outlineWidth, getComputedStyle(link).outlineColor]"
    )
    assert ring == ["3px", reader["body"].evaluate("body => getComputedStyle(body).color")]
    for key in ("Enter", *["Tab"] * 6):
        keys.press(key)
    assert shown("") in focused.text_content()
    assert focused.locator(".ring").evaluate("ring => getComputedStyle(ring).strokeWidth") == "3px"
    keys.press("Enter")
    assert reader.selected == shown("")
    keys.press("Escape")
    keys.press("ArrowDown")
    assert reader.selected is None and shown("") not in focused.text_content()
    keys.press("+")
    assert reader["#drawing.zoomed"].count() == 1


def test_the_focus_goes_to_the_details_and_back(manual, read):
    reader = read(manual)
    link = reader["#pages td a"].nth(3)
    link.press("Enter")
    reader.page.keyboard.press("Tab")
    assert reader[":focus"].get_attribute("id") == "close"
    reader.page.keyboard.press("Escape")
    assert reader[":focus"].text_content() == link.text_content()
    reader["#pages button:text('Next')"].press("Enter")
    assert reader[":focus"].text_content() == "Next"


def test_the_theme_outlasts_a_reload(manual, read, screen):
    reader = read(manual, "#?fixes.open=0&audit.open=orphan&page=/docs/index.html")

    def background():
        return reader["body"].evaluate("body => getComputedStyle(body).backgroundColor")

    light = background()
    reader["#theme"].press("Enter")
    dark = background()
    reader.page.reload()
    assert background() == dark != light


@pytest.mark.skipif(bool(FIREFOX), reason="its scripts cannot be turned off from here")
def test_the_overview_and_the_worst_fixes_need_no_script(millbrook, read, screen):
    reader = read(millbrook, java_script_enabled=False)
    text = reader["body"].inner_text()
    assert "1 broken link." in text and "Rank traps" in text
    assert "/old_newsletter.html: 404 not found. 1 link on 1 page: /events.html" in text
    assert reader["input, button"].filter(visible=True).count() == 0
