"""Links ES modules into one script, since an inline script can import nothing from the same file.

Each module becomes a function that runs once and returns its exports. This is no JavaScript
parser: it knows the forms in `_FORMS`, each at the start of a line, and refuses the others.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

_FORMS = 'import { a, b } from "./name.js"; and export const, export function or export class'
_NAME = r"[A-Za-z_$][\w$]*"
_IMPORT = re.compile(
    rf'^import \{{(?P<names>\s*{_NAME}(?:,\s*{_NAME})*,?\s*)\}} from "\./(?P<file>[\w-]+\.js)";',
    re.MULTILINE,
)
# Not `export let`: an importer gets a copy of the value, and would miss a later assignment.
_EXPORT = re.compile(rf"^export (?=(?:const|class|(?:async )?function) ({_NAME}))", re.MULTILINE)
_OTHER_FORM = re.compile(r"(?:^|;)\s*(?:import|export)\b|(?<![\w$.])import\s*[(.]")
_COMMENT_STARTS = ("//", "/*", "*")


class BundleError(Exception):
    """A fault in the modules, and so in crawldb itself."""


class _Module(NamedTuple):
    imports: list[tuple[str, list[str]]]  # each file, with the names taken from it
    exports: list[str]
    body: str


def bundle(entry: str, read: Callable[[str], str]) -> str:
    """`entry` and all that it imports, in the order that a browser would run them.

    `read` gives the source of a module, by its file's name.
    """
    modules: dict[str, _Module] = {}

    def add(file: str, importers: tuple[str, ...]) -> None:
        if file in importers:
            raise BundleError(f"Import cycle: {' -> '.join((*importers, file))}")
        if file in modules:
            return
        module = _parse(file, read(file))
        for other, names in module.imports:
            add(other, (*importers, file))
            if missing := [name for name in names if name not in modules[other].exports]:
                raise BundleError(f"{file} imports {missing[0]}, which {other} does not export.")
        modules[file] = module

    add(entry, ())
    functions = "\n".join(_as_function(file, module) for file, module in modules.items())
    return f'"use strict";\n{{\nconst $modules = {{}};\n\n{functions}}}\n'


def _parse(file: str, source: str) -> _Module:
    body = _EXPORT.sub("", _IMPORT.sub("", source))
    for line in map(str.strip, body.splitlines()):
        if not line.startswith(_COMMENT_STARTS) and _OTHER_FORM.search(line):
            raise BundleError(f"{file}: cannot link `{line}`. The known forms are {_FORMS}.")
    imports = [(one["file"], re.findall(_NAME, one["names"])) for one in _IMPORT.finditer(source)]
    return _Module(imports, _EXPORT.findall(source), body.strip())


def _as_function(file: str, module: _Module) -> str:
    lines = (
        f'$modules["{file}"] = (() => {{',
        *(f'const {{ {", ".join(names)} }} = $modules["{one}"];' for one, names in module.imports),
        module.body,
        f"return {{ {', '.join(module.exports)} }};",
        "})();\n",
    )
    return "\n".join(lines)
