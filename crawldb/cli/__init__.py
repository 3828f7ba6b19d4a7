"""The command line: read options, call the API, print. Rows go to stdout, all else to stderr."""

import gc
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from types import FrameType


def main() -> None:
    # Libraries make a great many lasting objects as they load, and crawls make few cycles.
    gc.set_threshold(100_000)
    # NumPy's BLAS would start threads that spin, and no command has work for them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        with _terminating_as_for_ctrl_c():
            _run()
    except KeyboardInterrupt:
        sys.exit(130)


@contextmanager
def _terminating_as_for_ctrl_c() -> Iterator[None]:
    """So that a cancelled job cleans up first. The process still ends by that signal."""
    received: list[int] = []

    def interrupt(number: int, frame: FrameType | None) -> None:
        if not received:  # `timeout` sends its signal twice
            received.append(number)
            on_ctrl_c = signal.getsignal(signal.SIGINT)  # a crawl's own waits for a commit to end
            (on_ctrl_c if callable(on_ctrl_c) else signal.default_int_handler)(number, frame)

    for number in filter(None, (signal.SIGTERM, getattr(signal, "SIGHUP", None))):
        if signal.getsignal(number) is signal.SIG_DFL:  # nohup has it ignored
            signal.signal(number, interrupt)
    try:
        yield
    finally:
        for ending in received:
            signal.signal(ending, signal.SIG_DFL)
            signal.raise_signal(ending)


def _run() -> None:
    from crawldb.cli.commands import app

    for stream in (sys.stdout, sys.stderr):
        encoding = None if stream.isatty() else "utf-8"  # Windows would use its legacy code page
        stream.reconfigure(encoding=encoding, errors="backslashreplace")  # type: ignore[union-attr]
    try:
        app(prog_name="crawldb", windows_expand_args=False)  # * and $ belong to patterns
    finally:
        try:
            sys.stdout.flush()
        except OSError:  # or Python would complain again as it exits
            with suppress(OSError, ValueError):
                os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        gc.freeze()
