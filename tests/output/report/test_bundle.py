"""Linking the report's ES modules into one script."""

import re
from importlib.resources import files

import pytest

from crawldb.output.report.bundle import BundleError, bundle


def linked(**sources):
    return bundle("main.js", lambda file: sources[file.removesuffix(".js")])


def test_modules_run_once_after_their_imports_and_each_in_its_own_scope(browser):
    script = linked(
        main='import { Twice } from "./twice.js";\n'
        'import {\n  log,\n  say,\n} from "./log.js";\n'
        "// import() and export are only words here\n"
        'const own = "main";\n'
        "say(own, new Twice().value, typeof hidden);\n"
        "document.title = log.join();",
        twice='import { say } from "./log.js";\n'
        'const own = "twice", hidden = 1;\n'
        "say(own);\n"
        "export class Twice { value = own + own; }",
        log='export const log = ["log"];\nexport function say(...words) { log.push(...words); }',
    )
    with browser.new_page() as page:
        page.set_content(f"<script>{script}</script>")
        assert page.title() == "log,twice,main,twicetwice,undefined"
        assert page.evaluate("[typeof say, typeof own, typeof $modules]") == ["undefined"] * 3


@pytest.mark.parametrize(
    "line",
    [
        'import a from "./a.js";',
        'import * as a from "./a.js";',
        'import { a as b } from "./a.js";',
        'import "./a.js";',
        'import { a } from "../a.js";',
        'import { a } from "https://example.com/a.js";',
        'const later = () => import("./a.js");',
        "const here = import.meta.url;",
        "export default 1;",
        "export let a = 1;",
        "export const { a } = {};",
        "export { a };",
        'export * from "./a.js";',
        "const b = 1; export const a = b;",
    ],
)
def test_another_form_is_refused(line):
    with pytest.raises(BundleError, match=re.escape(f"main.js: cannot link `{line}`")):
        linked(main=f"// A module.\n{line}\n", a="export const a = 1;")


def test_a_name_that_is_not_exported_is_refused():
    with pytest.raises(BundleError, match=r"main\.js imports b, which a\.js does not export"):
        linked(main='import { a, b } from "./a.js";', a="export const a = 1;\nconst b = 2;")


def test_a_cycle_is_refused():
    with pytest.raises(BundleError, match=r"cycle: main\.js -> a\.js -> b\.js -> a\.js"):
        linked(
            main='import { a } from "./a.js";',
            a='import { b } from "./b.js";\nexport const a = 1;',
            b='import { a } from "./a.js";\nexport const b = 2;',
        )


def test_the_report_uses_every_script():
    folder = files("crawldb.output.report") / "scripts"
    unused = {one.name: one.read_text("utf-8") for one in folder.iterdir() if one.suffix == ".js"}
    for entry in ("theme.js", "main.js"):
        bundle(entry, unused.pop)
    assert list(unused) == []
