"""--help, with the commands and the options grouped by task."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

from typer.core import TyperCommand, TyperGroup

COMMANDS = {
    "Crawl a site": "crawl resume recrawl status",
    "Find and fix faults": "broken check audit show report",
    "Explore the links": "pages distances path rank suggest matrix",
    "Read the stored pages": "search cat extract",
    "Query and export": "sql schema import export",
    "Compare crawls": "diff history moves",
    "Look after the database": "prune copy",
}
_OPTIONS = {
    "What to crawl": "seeds scope max_pages max_depth order include exclude external ignore "
    "drop_param follow_traps follow_actions ignore_robots allow_private",
    "For a folder": "base_url clean_urls static_host",
    "Logging in": "auth cookie header",
    "Reading pages": "render browser parser bodies",
    "Requests": "delay concurrency timeout retries user_agent workers cluster",
    "Changing the graph": "without where add_link drop_link drop_page",
    "Database and output": "db crawl format output verbose help",
}


class GroupedCommands(TyperGroup):
    def format_commands(self, ctx: Any, formatter: Any) -> None:
        room = formatter.width - 16
        rows = ((name, (name, one.get_short_help_str(room))) for name, one in self.commands.items())
        _write_sections(formatter, rows, COMMANDS, "Other commands")


class GroupedOptions(TyperCommand):
    def format_options(self, ctx: Any, formatter: Any) -> None:
        for kind, groups, others in (
            ("argument", {}, "Arguments"),
            ("option", _OPTIONS, "Options"),
        ):
            own = (one for one in self.get_params(ctx) if one.param_type_name == kind)
            rows = ((str(one.name), one.get_help_record(ctx)) for one in own)
            _write_sections(formatter, rows, groups, others)


def _write_sections(
    formatter: Any, rows: Iterable[tuple[str, Any]], groups: Mapping[str, str], others: str
) -> None:
    """Each row comes with its name. Those that are in no group go first, under `others`."""
    places = {
        name: (heading, at)
        for heading, names in groups.items()
        for at, name in enumerate(names.split())
    }
    sections = defaultdict(list)
    for name, row in sorted(rows, key=lambda named: places.get(named[0], (others, 0))[1]):
        sections[places.get(name, (others, 0))[0]].append(row)
    for heading in filter(sections.get, (others, *groups)):
        with formatter.section(heading):
            formatter.write_dl(sections[heading])
