"""Runs many trials, and counts how they end: python -m tests.oracle FIRST_SEED COUNT"""

import gc
import shutil
import signal
import sys
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from crawldb.store.locations import open_store
from crawldb.store.schema import migrate
from tests.oracle import trial


def give_up(*_):
    raise TimeoutError


def run(seed):
    """On a copy of an empty database, which takes less time than its migrations."""
    with TemporaryDirectory() as folder:
        signal.signal(signal.SIGALRM, give_up)
        signal.alarm(120)
        try:
            return trial.run(seed, shutil.copy(empty, folder))
        except Exception:
            return trial.Trial(seed, False, True, "exception", traceback.format_exc(-3))
        finally:
            signal.alarm(0)


first, count = map(int, sys.argv[1:])
endings = Counter()
gc.freeze()
with TemporaryDirectory() as scratch, ProcessPoolExecutor() as pool:
    with open_store(empty := Path(scratch, "crawl.db")).connected() as sql, sql.transaction():
        migrate.upgrade(sql.connection)
    for done in pool.map(run, range(first, first + count), chunksize=5):
        site = "endless" if done.is_endless else "finite"
        endings[site, "faults" if done.had_faults else "no fault", done.ending] += 1
        if done.detail:
            print(f"{done.seed}: {done.ending}: {done.detail}", flush=True)
for kind, trials in sorted(endings.items()):
    print(f"{trials:>6}  {', '.join(kind)}")
