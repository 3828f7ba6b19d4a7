"""Making a site's text harmless where it is shown."""

import re

# Terminal escapes, and the marks that reorder a line.
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufffe\uffff]")
_MARKDOWN = re.compile(r"[\\`*\[\]<>|~&$!]|(?<![^\W_])_|_(?![^\W_])")
_FORMULA_SIGNS = tuple("=+-@＝＋－＠")


def plain(value: object) -> str:
    """On one line, with each control character spelled out."""
    if value is None:
        return ""
    if isinstance(value, str):
        return value if value.isprintable() else _CONTROLS.sub(_spell, value)
    if isinstance(value, bytes):
        return value.hex()
    if isinstance(value, list | dict):
        import json

        return json.dumps(value, default=str)
    return str(value).lower() if isinstance(value, bool) else plain(str(value))


def plain_lines(text: str) -> str:
    """As `plain`, but with its line ends and tabs."""
    unix = text.replace("\r\n", "\n")
    return _CONTROLS.sub(lambda found: found[0] if found[0] in "\t\n" else _spell(found), unix)


def for_spreadsheet(value: object) -> object:
    if isinstance(value, int | float) and not isinstance(value, bool):
        return value
    text = plain(value)
    return "'" + text if text.lstrip(' "').startswith(_FORMULA_SIGNS) else text


def for_markdown(value: object) -> str:
    return _MARKDOWN.sub(r"\\\g<0>", plain(value))


def for_json(encoded: str) -> str:
    """JSON text with the same meaning, that is safe to print."""
    return _CONTROLS.sub(lambda found: f"\\u{ord(found[0]):04x}", encoded)


def _spell(found: re.Match[str]) -> str:
    return " " if found[0] in "\t\n\r" else found[0].encode("unicode_escape").decode()
