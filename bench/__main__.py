"""python -m bench [PART ...]: real processes on loopback, with ratios from this one run.

python -m bench against COMMIT: throughput beside an earlier commit's.
"""

import compileall
import gc
import os
import platform
import sys

import uvloop

from bench import crashes, dice, keys, latency, load, neighbours, postgres, revisions, rivals

PARTS = {
    "throughput": load.throughput,
    "start": load.start_up,
    "memory": load.memory,
    "latency": latency.report,
    "keys": keys.report,
    "neighbours": neighbours.report,
    "postgres": postgres.report,
    "crashes": crashes.report,
}

if __name__ == "__main__":
    chosen = sys.argv[1:] or ["dice", *PARTS]
    against = chosen.pop() if len(chosen) == 2 and chosen[0] == "against" else None
    if not (against or set(chosen) <= {"dice", *PARTS}):
        sys.exit(f"Give some of: dice, {', '.join(PARTS)}. Or give: against COMMIT")
    # Compiled, as an installed copy and the yardsticks' libraries are.
    for package in ("bot", "config", "readers", "rules"):
        compileall.compile_dir(rivals.ROOT / package, quiet=1)
    print(f"Python {platform.python_version()}, {os.cpu_count()} cores")
    # The stand-in keeps every message, so a full collection here would be timed as a slow answer.
    gc.set_threshold(700, 10, 10**9)
    for part in chosen:
        gc.collect()
        if against:
            uvloop.run(revisions.compare(against))
        elif part == "dice":
            dice.compare()
        else:
            uvloop.run(PARTS[part]())
