"""Throughput beside that of an earlier commit, in the same run."""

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
    """Returns the command line that runs it. The stand-in's folder comes first on its processes' path."""
    archive = subprocess.run(["git", "archive", revision], cwd=ROOT, check=True, capture_output=True).stdout
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    compileall.compile_dir(folder, quiet=2)
    script = tomllib.loads((folder / "pyproject.toml").read_text("utf-8"))["project"]["scripts"]["tenfoot"]
    module, name = script.split(":")
    return [sys.executable, "-c", f"from {module} import {name}; {name}()", "run"]


async def compare(revision: str, rounds: int = 20, seconds: float = 1.0) -> None:
    async with Loopback() as then, Loopback() as now:
        await then.launch(await asyncio.to_thread(_unpack, revision, then.folder), DISCORD_TOKEN="loopback")
        await launch(now)
        await asyncio.sleep(4)  # the workers start
        print(f"Throughput against {revision}, median of {rounds} pairs of rounds")
        for command in OPTIONS:
            ratios = []
            for turn in range(rounds):
                order = (now, then) if turn % 2 else (then, now)
                rates = {discord: await rate(discord, command, seconds) for discord in order}
                ratios.append(rates[now] / rates[then])
            print(f"  /{command:10}{median(ratios):5.2f}x")
