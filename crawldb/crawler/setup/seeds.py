"""Reading `seeds`: a list of URLs, or a table with a column of them. No line is passed over."""

import re

from crawldb.errors import UsageError
from crawldb.options.declaring import Location
from crawldb.tables import layout, sheets
from crawldb.web import urls

_IS_A_URL = re.compile(rf"https?://.*|{urls.BARE_HOST}(?:[/?]\S*)?", re.IGNORECASE).fullmatch
# A space may be part of a file's name, but not of a remark or of a second URL.
_MORE_THAN_A_URL = re.compile(r"\s(?:\S*//|[^./]*$)").search


def read(path: Location) -> list[tuple[int, str]]:
    """Each seed as it was typed, with its line number."""
    table = layout.find_table(sheets.read(path))
    written = [*zip(table.lines, table.addresses, strict=True), *table.left_out]
    seeds = [(line, re.sub(r"\s+#.*", "", cell)) for line, cell in sorted(written) if cell]
    for line, seed in seeds:
        if not _IS_A_URL(seed) or _MORE_THAN_A_URL(seed):
            raise UsageError(f"{path}, line {line}: {seed!r} is not a URL. Mend or remove it.")
    return seeds
