"""Running a command in a process forked from one that has imported the libraries.

The tests run hundreds of commands, and a fresh interpreter's imports take longer than most of them.
"""

import multiprocessing
import os
import subprocess
import sys
import tempfile
from pathlib import Path

_CONTEXT = multiprocessing.get_context("forkserver")
_CONTEXT.set_forkserver_preload(
    [__name__, "crawldb.cli.commands", "crawldb.api.functions", "crawldb.analysis.report"]
)


def run(args):
    """As `subprocess.run`, with its output captured as text."""
    with tempfile.TemporaryDirectory() as folder:
        files = Path(folder, "stdout"), Path(folder, "stderr")
        process = _CONTEXT.Process(target=_main, args=(args, dict(os.environ), files))
        process.start()
        try:
            process.join()
        finally:
            process.kill()
        output = (file.read_text(encoding="utf-8") for file in files)
        return subprocess.CompletedProcess(args, process.exitcode, *output)


def _main(args, environment, files):
    from crawldb.cli import main

    os.environ.clear()
    os.environ.update(environment)
    for number, file in enumerate(files, 1):
        os.dup2(os.open(file, os.O_WRONLY | os.O_CREAT), number)
    sys.argv = ["crawldb", *args]
    main()
