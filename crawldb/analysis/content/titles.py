"""The names within a title, which often joins those of the page, its section and the site."""

import re

_SEPARATOR = re.compile(r"\s+[-–—|·•»«‹›/]\s+|\s*::\s+|:\s+|\s+\(|(?<!\()\)$|｜")
_ORNAMENTS = re.compile(
    r"^(?:(?:Chapter|Appendix|Part) )?[\dA-Z]{1,3}(?:\.\d+)*\.\s+|(?:\(\)|[\s¶#§.:?!])+$"
)


def title_parts(title: str) -> list[str]:
    return _SEPARATOR.split(title)


def bare_name(name: str) -> str:
    """Less a section's number before it, and brackets or punctuation after it."""
    return _ORNAMENTS.sub("", name)
