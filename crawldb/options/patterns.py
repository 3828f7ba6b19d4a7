"""The one meaning of PATTERN, in `include`, `exclude` and `accept`."""

import re
from collections.abc import Callable, Iterable

from crawldb.errors import UsageError

_REGEX_SIGNS = re.compile(r"[\\|\[]|\.[*+]")


def matcher(patterns: Iterable[str]) -> Callable[[str], bool]:
    """A test for whether any pattern occurs in a URL. `^` is the start of the URL or its path."""
    searches = [_compile(pattern).search for pattern in patterns]

    def matches(url: str) -> bool:
        if not searches:
            return False
        path = "/" + url.split("/", 3)[-1] if "://" in url else url
        return any(search(url) or search(path) for search in searches)

    return matches


def _compile(pattern: str) -> re.Pattern[str]:
    if not pattern:
        raise UsageError("An empty pattern would match every URL. Give some text, such as /old/.")
    source = pattern if _REGEX_SIGNS.search(pattern) else _from_wildcards(pattern)
    try:
        return re.compile(source)
    except re.error as error:
        raise UsageError(
            f"The pattern {pattern} is not a valid regular expression: {error}. "
            "Escape the character, or use plain text with * as a wildcard."
        ) from None


def _from_wildcards(pattern: str) -> str:
    start = "^" if pattern.startswith("^") else ""
    end = "$" if pattern.endswith("$") else ""
    if pattern.startswith("*") and not pattern.endswith(("*", "$")):
        end = r"(?:$|[?#])"  # so that *.c does not match example.com
    pieces = pattern.removeprefix("^").removesuffix("$").split("*")
    if not start and not pieces[0]:
        del pieces[0]  # a search can begin anywhere already
    return start + ".*".join(map(re.escape, pieces)) + end
