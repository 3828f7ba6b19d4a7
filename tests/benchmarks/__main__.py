"""Run the benchmarks: python -m tests.benchmarks [NAME...]

They need Debian's package tools, install nginx, wget2 and the peers, and send traffic only to
servers that they start on loopback. Everything large is kept under ~/.cache/crawldb-benchmarks.
"""

import platform
import sqlite3
import sys

from tests.benchmarks import advice, content, network, peers, queries, rendering, scale, shapes

BENCHMARKS = {
    "peers": peers.run,
    "rendering": rendering.run,
    "queries": queries.run,
    "content": content.run,
    "advice": advice.run,
    "network": network.run,
    "shapes": shapes.run,
    "scale": scale.run,
    "scaling-out": network.run_scaling_out,
}

if unknown := set(sys.argv[1:]) - set(BENCHMARKS):
    sys.exit(f"There is no benchmark {unknown.pop()}. Choose from {', '.join(BENCHMARKS)}.")
print(f"{platform.machine()}, Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}")
for name in sys.argv[1:] or BENCHMARKS:
    print(f"\n## {name}", flush=True)
    BENCHMARKS[name]()
