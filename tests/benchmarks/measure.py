"""Timing whole processes, start-up included."""

import statistics
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

CACHE = Path.home() / ".cache" / "crawldb-benchmarks"
CRAWLDB = str(Path(sys.executable).with_name("crawldb"))
CACHE.mkdir(parents=True, exist_ok=True)


class Run(NamedTuple):
    seconds: float
    megabytes: float  # peak resident memory, summed over the process and its children

    def __str__(self):
        return f"{self.seconds:.2f} s, {self.megabytes:.0f} MB"


def timed(*command, exits=(0,), **options):
    peak, ended = 0, threading.Event()

    def watch(process):
        nonlocal peak
        while not ended.wait(0.2):
            with suppress(psutil.Error):
                family = [process, *process.children()]
                peak = max(peak, sum(member.memory_info().rss for member in family))

    with (CACHE / "stderr.txt").open("w+") as errors:
        began = time.perf_counter()
        options = {"stdout": subprocess.DEVNULL, "stderr": errors, "cwd": CACHE} | options
        process = subprocess.Popen(list(map(str, command)), **options)
        threading.Thread(target=watch, args=(psutil.Process(process.pid),)).start()
        code = process.wait()
        seconds = time.perf_counter() - began
        ended.set()
        if code not in exits:
            errors.seek(0)
            raise SystemExit(f"{command} exited {code}:\n{errors.read()[-2000:]}")
    return Run(seconds, peak / 1e6)


def median(measure, times=3):
    return statistics.median_low(measure() for _ in range(times))


def fresh(name):
    for file in CACHE.glob(f"{name}*"):
        file.unlink()
    return CACHE / name


def crawl(url, name, *options):
    return timed(CRAWLDB, "crawl", url, "--db", fresh(name), *options)


def ask(name, *args):
    return timed(CRAWLDB, *args, "--db", CACHE / name, exits=(0, 1))


def megabytes(name):
    return f"file {(CACHE / name).stat().st_size / 1e6:.1f} MB"


def speed(ours, theirs):
    return f"crawldb is {theirs.seconds / ours.seconds:.2f} times as fast"


def report(label, *figures):
    print(f"{label:<52}", *figures, sep="  ", flush=True)
