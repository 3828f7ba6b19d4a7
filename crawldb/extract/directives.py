"""The rules in robots meta tags and X-Robots-Tag headers, such as noindex."""

import re
from collections.abc import Iterable

# These rules take a value, which is no rule itself: `max-image-preview: none` is not `none`.
_WITH_A_VALUE = re.compile(r"max-[\w-]+\s*:\s*[^\s,]*|unavailable_after\s*:")
_CRAWLER = re.compile(r"(?:^|,)\s*(\d*[a-z*][\w./-]*)\s*:")


def for_crawler(token: str, metas: Iterable[str], header: str | None) -> set[str]:
    """`header` has a line for each header. A crawler's name holds to the next on its line."""
    said = [_WITH_A_VALUE.sub("", content.lower()) for content in metas]
    for line in (header or "").lower().split("\n"):
        for_all, *named = _CRAWLER.split(_WITH_A_VALUE.sub("", line))
        pairs = zip(named[::2], named[1::2], strict=True)
        said += [for_all, *(rules for crawler, rules in pairs if crawler in (token, "*"))]
    return set(re.findall(r"[^\s,]+", ",".join(said)))
