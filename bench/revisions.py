"""Compare throughput with an earlier commit's, in the same run."""

import asyncio
import compileall
import io
import subprocess
import sys
import tarfile
import tomllib
from pathlib import Path
from statistics import median

from bench.load import OPTIONS, rate
from bench.loopback import Loopback
from bench.members import launch
from bench.rivals import ROOT


def _unpack(revision: str, folder: Path) -> list[str]:
    """Extract a revision into `folder`, and return the command line that runs its bot.

    Pass the `Loopback`'s own folder, which comes first on the import path of the processes that it starts.
    """
    archive = subprocess.run(["git", "archive", revision], cwd=ROOT, check=True, capture_output=True).stdout
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    compileall.compile_dir(folder, quiet=2)
    script = tomllib.loads((folder / "pyproject.toml").read_text("utf-8"))["project"]["scripts"]["tenfoot"]
    module, name = script.split(":")
    return [sys.executable, "-c", f"from {module} import {name}; {name}()", "run"]


async def compare(revision: str, launches: int = 4, rounds: int = 6) -> None:
    """Print each command's throughput as a multiple of its throughput at `revision`.

    Two processes of the same code can differ by a few percent, so each side is launched several times.
    """
    ratios: dict[str, list[float]] = {command: [] for command in OPTIONS}
    for _ in range(launches):
        async with Loopback() as then, Loopback() as now:
            command_line = await asyncio.to_thread(_unpack, revision, then.folder)
            await then.launch(command_line, DISCORD_TOKEN="loopback")
            await launch(now)
            await asyncio.sleep(3)  # so that start-up work is over
            for turn in range(rounds):
                order = (now, then) if turn % 2 else (then, now)
                for command in OPTIONS:
                    rates = {discord: await rate(discord, command, 1.0) for discord in order}
                    ratios[command].append(rates[now] / rates[then])
    print(f"Throughput against {revision}, median of {launches * rounds} pairs of rounds")
    for command, found in ratios.items():
        print(f"  /{command:10}{median(found):6.3f}x")
