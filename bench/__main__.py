"""python -m bench [PART ...]: real processes on loopback, with ratios from this one run."""

import compileall
import os
import platform
import sys

import uvloop

from bench import crashes, dice, latency, load, rivals

PARTS = {
    "throughput": load.throughput,
    "start": load.start_up,
    "memory": load.memory,
    "latency": latency.report,
    "crashes": crashes.report,
}

if __name__ == "__main__":
    chosen = sys.argv[1:] or ["dice", *PARTS]
    if not set(chosen) <= {"dice", *PARTS}:
        sys.exit(f"The parts are: dice, {', '.join(PARTS)}")
    for package in (
        "bot",
        "config",
        "rules",
    ):  # as an installed copy is, and as the yardsticks' libraries are
        compileall.compile_dir(rivals.ROOT / package, quiet=1)
    print(f"Python {platform.python_version()}, {os.cpu_count()} cores")
    for part in chosen:
        if part == "dice":
            dice.compare()
        else:
            uvloop.run(PARTS[part]())
