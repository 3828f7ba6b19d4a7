"""Settings from crawldb.toml or [tool.crawldb], as the defaults of the options of those names."""

from collections.abc import Iterable, Mapping, Sequence
from inspect import Parameter
from pathlib import Path
from typing import Any, get_args, get_origin

from crawldb.errors import UsageError

# These differ so much between commands that each must be set in its command's own table.
_PER_COMMAND = {"format", "output", "file", "internal", "status", "kind", "only", "crawl"}
_PER_COMMAND |= {"all", "columns", "form", "into", "words", "column", "sheet"}
# Or the site of `crawl` would make `check` crawl again, in place of judging the stored crawl.
_OWN = {("check", "start")}


def read_defaults(
    named: Path | None, commands: Mapping[str, Sequence[Parameter]]
) -> dict[str, dict[str, Any]]:
    """A top-level key applies to every command that has the option; [COMMAND] to that one."""
    path, table = _read(named)
    parameters = {name: {p.name: p for p in found} for name, found in commands.items()}
    del parameters["check"]["context"], parameters["check"]["update_baseline"]  # only ever typed
    options = {name for found in parameters.values() for name in found}
    defaults: dict[str, dict[str, Any]] = {name: {} for name in commands}
    sections = {key: value for key, value in table.items() if isinstance(value, dict)}
    for key, value in table.items():
        if key in sections:
            continue
        name = _known(key, options, path)
        if name in _PER_COMMAND:
            raise UsageError(f"{path}: set {key} in a command's own table, such as [check].")
        for command in [c for c in commands if name in parameters[c] and (c, name) not in _OWN]:
            defaults[command][name] = _shaped(value, parameters[command][name])
    for section, values in sections.items():
        command = _known(section, commands, path)
        for key, value in values.items():
            name = _known(key, parameters[command], path)
            defaults[command][name] = _shaped(value, parameters[command][name])
    return defaults


def _read(named: Path | None) -> tuple[Path | None, dict[str, Any]]:
    files = [Path("crawldb.toml"), Path("pyproject.toml")]
    if not (path := named or next((file for file in files if file.is_file()), None)):
        return None, {}
    try:
        text = path.read_text(encoding="utf-8-sig")
        if path.name == "pyproject.toml" and "tool.crawldb" not in text:
            return None, {}
        import tomllib

        table = tomllib.loads(text)
    except OSError as error:
        raise UsageError(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise UsageError(f"{path} is not UTF-8. Save it as UTF-8.") from None
    except ValueError as error:
        raise UsageError(f"{path} is not valid TOML: {error}.") from None
    nested = path.name == "pyproject.toml" or "tool" in table
    return path, table.get("tool", {}).get("crawldb", {}) if nested else table


def _known(key: str, names: Iterable[str], path: Path | None) -> str:
    name = key.lower().lstrip("-").replace("-", "_")
    if name in names:
        return name
    from difflib import get_close_matches

    nearest = get_close_matches(name, names, 1, cutoff=0)[0].replace("_", "-")
    raise UsageError(f"{path}: there is no setting {key}. Did you mean {nearest}?")


def _shaped(value: Any, parameter: Parameter) -> Any:
    """A repeatable option may be given one value."""
    kind = get_args(parameter.annotation)[0]
    repeatable = any(get_origin(one) is list for one in (kind, *get_args(kind)))
    return [value] if repeatable and not isinstance(value, list) else value
