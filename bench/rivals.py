"""Build the virtual environment for d20 and for the comparison bots in yardsticks.py."""

import subprocess
import sys
import venv
from functools import cache
from pathlib import Path

ROOT = Path(__file__).parent.parent
_NEEDS = ("discord.py[speed]", "d20==1.1.2", "aiosqlite", "sqlalchemy[asyncio]")


@cache
def python() -> str:
    folder = ROOT / ".venv-yardsticks"
    program = str(folder / "bin" / "python")
    if not (folder / "ready").exists():
        print("Installing the yardsticks…", file=sys.stderr)
        venv.create(folder, with_pip=True, clear=True)
        subprocess.run(
            [program, "-m", "pip", "install", "-q", "-c", ROOT / "constraints.txt", *_NEEDS], check=True
        )
        (folder / "ready").touch()
    return program


def yardstick(kind: str) -> tuple[str, ...]:
    return python(), "-P", str(ROOT / "bench" / "yardsticks.py"), kind
