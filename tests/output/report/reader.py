"""Doing in a report what its reader does."""

import csv
import io
import os
from pathlib import Path

import numpy as np
import pypdfium2

FIREFOX = os.environ.get("CRAWLDB_TEST_FIREFOX")


class Reader:
    def __init__(self, page, file, address):
        self.page, self.faults = page, []
        page.set_default_timeout(20_000)
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.on("console", lambda said: said.type == "error" and self.faults.append(said.text))
        page.on("request", self._note_request)
        self._uri = file.as_uri()
        page.goto(self._uri + address)
        self.runs_scripts = page.locator("#menu").is_visible()

    def __getitem__(self, selector):
        return self.page.locator(selector)

    def _note_request(self, request):
        if not request.url.startswith((self._uri, "data:", "blob:")):
            self.faults.append(f"asked for {request.url}")

    def text(self, selector):
        [text] = self.texts(selector)
        return text

    def texts(self, selector):
        return [" ".join(text.split()) for text in self[selector].all_text_contents()]

    def rows(self, selector):
        cells = "rows => rows.map(row => [...row.cells].map(cell => cell.textContent.trim()))"
        return self[f"{selector} tbody tr"].evaluate_all(cells)

    def control(self, name):
        return self[f'[name="{name}"]']

    def find(self, words):
        self["#finder"].fill(words)
        self["#finder"].press("Enter")

    @property
    def selected(self):
        """The URL whose details are showing, if any are."""
        return self.text("#details > .url").split()[0] if self["#details"].is_visible() else None

    def listed_under(self, heading):
        return self.texts(f'#details h3:text-matches("^{heading}") + * a')

    def mark(self, said):
        return self[f'#drawing .item:has(title:text("{said}"))']

    def middle_of(self, element):
        box = element.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def is_in_sight(self, element):
        """On the screen, with nothing over its middle."""
        return element.evaluate("""element => {
            const { x, y, width, height } = element.getBoundingClientRect();
            return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
        }""")

    def go_back(self):
        self.page.evaluate("""() => new Promise(done => {
            addEventListener("popstate", () => done(), { once: true });
            history.back();
        })""")

    def saved(self, section):
        button = self[f"#{section}-save"]
        if FIREFOX:  # which does not tell Playwright of this download
            text = button.evaluate("""button => new Promise(done => {
                URL.createObjectURL = blob => (done(blob.text()), "blob:none");
                HTMLAnchorElement.prototype.click = () => {};
                button.click();
            })""")
        else:
            with self.page.expect_download() as download:
                button.click()
            text = Path(download.value.path()).read_text(encoding="utf-8-sig")
        return list(csv.DictReader(io.StringIO(text)))

    def printed(self):
        """The PDF's text, and the pixels of its first page."""
        unit = "in" if FIREFOX else "cm"  # it takes Playwright's inches for centimetres
        document = pypdfium2.PdfDocument(self.page.pdf(width=f"21{unit}", height=f"29.7{unit}"))
        text = " ".join(page.get_textpage().get_text_range() for page in document)
        picture = document[0].render(rev_byteorder=True).to_numpy()
        return " ".join(text.split()), np.array(picture[..., :3], int)

    def accessibility_faults(self, axe):
        self.page.evaluate(f"() => {{ {axe.read_text()} }}")
        found = self.page.evaluate("axe.run().then(found => found.violations)")
        return [(fault["id"], fault["nodes"][0]["html"]) for fault in found]
