"""Every failure a user can meet. A message names the cause and the next step."""

from crawldb.messages import Advice, Message, SuggestedCommand, command


class CrawldbError(Exception):
    """The work could not be done."""

    exit_code = 3

    @property
    def message(self) -> Message:
        return Message("{}", self.args[0])


class UsageError(CrawldbError):
    """An option, argument or query is at fault."""

    exit_code = 2


class UnknownPageError(UsageError):
    """The crawl has no URL by this name."""

    def __init__(self, message: str, nearest: str = "") -> None:
        super().__init__(Message("{} {}", message, nearest))
        self.nearest = nearest  # a sentence on what may have been meant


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

    def __init__(self, cause: str, resume: SuggestedCommand | None = None) -> None:
        """The API adds `resume`, since only it knows whether the database is kept."""
        advice = Advice("What is stored is kept: run {} later.", resume) if resume else ""
        super().__init__(Message("{} {}", cause, advice))
        self.cause = cause


def no_earlier_crawl(crawl_id: int) -> UsageError:
    said = "No finished crawl comes before crawl {}. Run {} first."
    return UsageError(Message(said, crawl_id, command("recrawl")))
