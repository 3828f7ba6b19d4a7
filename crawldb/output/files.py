"""Writing a file so that a failure leaves what was there before."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import IO, Any

from crawldb.errors import CrawldbError, UsageError
from crawldb.options.declaring import Location


def ending(file: Location) -> str:
    """What a file's name says of its format, in lower case. A date or a number says nothing."""
    suffix = Path(file).suffix[1:].lower()
    return (
        suffix if suffix[:1].isalpha() and len(suffix) < 9 and suffix not in ("tmp", "out") else ""
    )


@contextmanager
def replacing(file: Location, binary: bool = False, private: bool = False) -> Iterator[IO[Any]]:
    """Only its owner can read a `private` one."""
    path = Path(file).expanduser()
    # A pipe or a device is written in place; so is /dev/stdout, whatever it leads to.
    in_place = path.is_relative_to("/dev/fd") or path.parent == Path("/dev")
    in_place = in_place or (path.exists() and not path.is_file())
    target = path if in_place else Path(os.path.realpath(path))
    draft = target if in_place else target.with_name(f".{target.name[:100]}.{os.getpid()}")
    try:
        if not in_place and _is_database(target):
            raise UsageError(f"{file} is a database, and is not overwritten. Choose another name.")
        opener = partial(os.open, mode=0o600 if private else 0o666)
        as_text: dict[str, Any] = {} if binary else {"encoding": "utf-8", "newline": ""}
        with open(draft, "wb" if binary else "w", opener=opener, **as_text) as out:
            yield out
        if not in_place:
            draft.replace(target)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise CrawldbError(f"Cannot write {file}: {error.strerror}. Choose another path.") from None
    finally:
        if not in_place:
            with suppress(OSError):
                draft.unlink()


def _is_database(path: Path) -> bool:
    if not path.exists():
        return False
    with path.open("rb") as file:
        return file.read(16) == b"SQLite format 3\0"
