"""Set up .venv if need be, then do one thing in it. This needs only Python and pip.

python3 scripts/dev.py demo | run | test | lint | bench | installs | docs [ARGUMENTS]
"""

import os
import subprocess
import sys
import venv
from hashlib import sha256
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
TASKS = {
    "demo": ["tenfoot demo"],
    "run": ["tenfoot run"],
    "test": ["pytest -q -n auto --maxprocesses 4"],
    "lint": ["ruff check", "ruff format --check", "mypy", "lint-imports"],
    "bench": ["python -m bench"],
    "installs": ["python -m scripts.installs"],
    "docs": ["python -m scripts.reference", "python -m scripts.screenshots"],
}


def set_up(extra: str) -> None:
    pins = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    stamp = VENV / f"{extra}-{sha256(pins).hexdigest()[:12]}"
    if not stamp.exists():
        print("Installing into .venv, which takes a minute the first time.", flush=True)
        if not PROGRAMS.exists():
            venv.create(VENV, with_pip=True)
        call("python", "-m", "pip", "install", "-q", "-c", "constraints.txt", "-e", f".[{extra}]")
        stamp.touch()


def call(program: str, *args: str) -> None:
    process = subprocess.Popen([PROGRAMS / program, *args], cwd=ROOT)
    while process.returncode is None:
        try:
            process.wait()
        except KeyboardInterrupt:  # it got the Ctrl-C too, and is finishing up
            continue
    if process.returncode:
        sys.exit(process.returncode)


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Tenfoot needs Python 3.11 or later.")
    if len(sys.argv) < 2 or sys.argv[1] not in TASKS:
        sys.exit(__doc__)
    set_up("demo" if sys.argv[1] in ("demo", "run") else "dev")
    for line in TASKS[sys.argv[1]]:
        call(*line.split(), *sys.argv[2:])
