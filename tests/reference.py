"""Writes the generated pages of the docs: python -m tests.reference"""

import os
import subprocess

from crawldb.cli.commands import PARAMETERS
from crawldb.store.schema import views
from tests.support import CRAWLDB, ROOT

NOTICE = "<!-- Below this line, written by: python -m tests.reference -->\n"


def commands():
    for name in PARAMETERS:
        shown = subprocess.check_output(
            [*CRAWLDB, name, "--help"], text=True, env=os.environ | {"COLUMNS": "100"}
        )
        yield f"\n## {name}\n\n```text\n{shown}```\n"


def view_columns():
    for view in (*views.views(), views.CRAWLS):
        yield f"\n## {view.name}\n\n{view.meaning}\n\n| Column | Meaning |\n|---|---|\n"
        yield from (f"| `{column.name}` | {column.meaning} |\n" for column in view.columns)


PAGES = {"commands.md": commands, "views.md": view_columns}


def up_to_date(name):
    introduction = (ROOT / "docs" / name).read_text(encoding="utf-8").partition(NOTICE)[0]
    return introduction + NOTICE + "".join(PAGES[name]())


if __name__ == "__main__":
    for page in PAGES:
        (ROOT / "docs" / page).write_text(up_to_date(page), encoding="utf-8")
