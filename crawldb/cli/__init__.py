"""The command line: read options, call the API, print. Rows go to stdout, all else to stderr."""

import gc
import os
import sys
from contextlib import suppress


def main() -> None:
    # Libraries make a great many lasting objects as they load, and crawls make few cycles.
    gc.set_threshold(100_000)
    # NumPy's BLAS would start threads that spin, and no command has work for them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        _run()
    except KeyboardInterrupt:
        sys.exit(130)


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
