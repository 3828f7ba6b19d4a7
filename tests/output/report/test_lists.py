"""Everything in the report can be found, and leads somewhere."""

from tests.output.report.sites import BASE, DEAD_URLS, PAGES_WITH_THE_DEAD_LINK, shown


def test_the_fix_list_is_searched_filtered_and_paged(manual, read, screen):
    reader, causes = read(manual), DEAD_URLS + 4
    assert reader.text("#fixes .pager span") == f"1–15 of {causes} causes"
    seen = reader.texts("#fixes summary b")
    for _ in range(2):
        reader["#fixes button:text('Next')"].click()
        seen += reader.texts("#fixes summary b")
    assert len(set(seen)) == causes

    def left_by(name, choose):
        choose(reader.control(name))
        left = reader.texts("#fixes summary b")
        reader.go_back()
        return left

    assert left_by("fixes.search", lambda box: box.press_sequentially("gone/17")) == [
        shown("gone/17/")
    ]
    assert len(left_by("fixes.search", lambda box: box.fill("CAFE"))) == 2  # on that page
    assert left_by("fixes.kind", lambda menu: menu.select_option(label="Image")) == [
        "/docs/cup.png"
    ]
    fragments = left_by("fixes.status", lambda menu: menu.select_option("missing fragment"))
    assert fragments == [shown("glossary/") + "#nowhere"]
    assert left_by("fixes.new", lambda box: box.check()) == [shown("old/")]
    assert reader.text("#fixes .pager span") == f"31–{causes} of {causes} causes"
    reader.control("fixes.new").check()
    assert [(row["source"], row["suggestion"]) for row in reader.saved("fixes")] == [
        (f"{BASE}index.html", f"{BASE}new/index.html")
    ]


def test_a_cause_lists_every_page_with_its_count(manual, read, screen):
    reader = read(manual, "#fixes?fixes.search=/dead/")
    assert f"298 links on {PAGES_WITH_THE_DEAD_LINK} pages" in reader.text("#fixes summary")
    rows = reader.rows("#fixes")
    reader["#fixes details button:text('Next')"].click()
    counts = {page: size for page, size, _ in rows + reader.rows("#fixes")}
    assert counts.pop(shown("guide/part-0/")) == "250"
    assert list(counts.values()) == ["2"] * (PAGES_WITH_THE_DEAD_LINK - 1)


def test_broken_links_by_page_and_in_a_pages_details(manual, read, screen):
    reader, targets = read(manual), ["/docs/cup.png", shown("glossary/") + "#nowhere"]
    reader.control("fixes.by").select_option("page")
    assert reader.text("#fixes .pager span").endswith(f"of {PAGES_WITH_THE_DEAD_LINK + 3} pages")
    reader["#fixes summary:has-text('café')"].click()
    assert reader.texts("#fixes td a") == targets
    reader["#fixes details[open] > p a"].click()
    assert reader.listed_under("2 broken links on it") == targets


def test_each_row_of_a_folders_report_opens_details_and_back_undoes_it(manual, read, screen):
    reader = read(manual, "#?fixes.open=0&audit.open=orphan&changes.open=title")
    for section in ("fixes", "audit", "suggestions", "changes", "moves", "pages"):
        link = reader[f"#{section} td a"].first
        link.click()
        assert reader.selected == link.text_content()
        assert reader.is_in_sight(reader["#details h2"])
        if screen == "desktop":
            reader[f"#{section}-save"].scroll_into_view_if_needed()
            assert reader.is_in_sight(reader[f"#{section}-save"])
        reader.go_back()
        assert reader.selected is None


def test_a_view_has_an_address(manual, read, screen):
    reader = read(manual)
    reader["#menu a:text('Pages')"].click()
    reader.control("pages.search").fill("library part")
    reader["#sort-title"].click()
    reader["#pages button:text('Next')"].click()
    reader["#pages td a"].first.click()
    again = read(manual, "#" + reader.page.url.partition("#")[2])
    assert again.rows("#pages") == reader.rows("#pages")
    assert again.selected == reader.selected == shown("library/part-25/")
    assert again.control("pages.search").input_value() == "library part"
    assert again.is_in_sight(again.control("pages.search"))
    odd = read(
        manual, "#nowhere?page=/none&pages.from=1e9&pages.sort=links&pages.show=x&map.in=/x/"
    )
    assert odd.text("#details h2") == "This report has no such page" and odd.rows("#pages")


def test_search_takes_what_readers_type(manual, read, screen):
    reader = read(manual)
    for words, path in {
        f"{BASE}guide/part-1/": "guide/part-1/",
        "http://www.example.org/docs/guide/#top": "guide/",
        "example.org/docs/": "",
        "café": "café/",
        "Cafe": "café/",
        "caf%C3%A9": "café/",
        "dead-end": "end/",
        "os": "library/os/",
        "guide.part-2": "guide/part-2/",
        "operating  SYSTEM": "library/os/",
    }.items():
        reader["#finder"].fill(words)
        assert reader.is_in_sight(reader["#found li"].first)
        reader["#finder"].press("Enter")
        assert reader.selected == shown(path), words
    reader["#close"].click()
    reader["#finder"].fill("notes part")
    reader["#found li:text('List all 45 URLs')"].click()
    assert reader.text("#pages .pager span") == "1–25 of 45 URLs"


def test_sorting_by_links_in_puts_pages_with_none_first(millbrook, read, screen):
    reader = read(millbrook)
    reader["#sort-inlinks"].click()
    assert reader.rows("#pages")[0][::4] == ["/index.html", "20"]
    reader["#sort-inlinks"].click()
    assert reader.rows("#pages")[0][::4] == ["/time_capsule.html orphan", "0"]


def test_changes_checks_suggestions_moves_and_facts(manual, read, screen):
    reader = read(manual)
    reader["#menu a:text('Changes')"].click()
    assert reader.is_in_sight(reader["#changes h2"])
    broken = manual.status()["broken"]
    assert f"Broken links rose by 1, from {broken - 1} to {broken}." in reader.text("#changes > p")
    assert {"Newly broken links", "Moved pages"} < set(reader.texts("#changes summary b"))
    assert sorted(row["change"] for row in reader.saved("changes")) == sorted(
        row["change"] for row in manual.diff()
    )

    reader["#overview a:text('Missing descriptions')"].click()
    assert "no meta description" in reader.text("#audit [open] summary")
    assert reader.text("#audit [open] > p:not(.pager)").startswith("What to do: Add a sentence")
    first = reader.rows("#audit")
    reader["#audit button:text('Next')"].click()
    assert len({url for url, _ in first + reader.rows("#audit")}) == 40

    ends = [(row["source"], row["target"]) for row in manual.suggest()]
    assert [(row["source"], row["target"]) for row in reader.saved("suggestions")] == ends
    assert reader.texts("#suggestions mark")[0] == "burr mill"
    [[old, verdict, advice, _]] = reader.rows("#moves")
    assert old.startswith(shown("old/")) and verdict == "Not redirected" and shown("new/") in advice

    reader.control("pages.columns").select_option("content")
    [words] = (row["words"] for row in manual.pages() if row["title"] == "Glossary")
    reader.control("pages.search").fill("glossary")
    assert reader.rows("#pages") == [[shown("glossary/"), "Glossary", "", "", str(words), "yes"]]
