"""Every failure a user can meet. A message names the cause and the next step.

Messages speak of the Python API, with names in backticks: `max_pages`, `resume()`.
`for_command_line` respells them as --max-pages and `crawldb resume`.
"""

import re


class CrawldbError(Exception):
    """The work could not be done."""

    exit_code = 3


class UsageError(CrawldbError):
    """An option, argument or query is at fault."""

    exit_code = 2


class NoCrawlError(CrawldbError):
    """The database does not exist, or holds no crawl yet."""


class BusyError(CrawldbError):
    """Another crawldb is writing to the database."""


class StartError(CrawldbError):
    """The start gave no page to crawl from, so nothing was stored."""


class UnreachableError(StartError):
    """No connection could be made to the start."""

    def __init__(self, message: str, untrusted: bool = False) -> None:
        super().__init__(message)
        self.untrusted = untrusted  # it speaks https, with a certificate that failed


class IncompleteError(CrawldbError):
    """The crawl stopped early. Everything committed is kept, and it can be resumed."""

    exit_code = 4


def for_command_line(message: str) -> str:
    message = re.sub(r"`([a-z_]+)`", lambda name: "--" + name[1].replace("_", "-"), message)
    return re.sub(
        r"`([a-z]+)\(([A-Z]*)\)`",
        lambda call: f"`{' '.join(['crawldb', *filter(None, call.groups())])}`",
        message,
    )
