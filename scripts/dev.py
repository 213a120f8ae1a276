"""Set up .venv if need be, then do one thing in it. This needs only Python and pip.

python3 scripts/dev.py demo | run | test | lint | bench | installs | docs [ARGUMENTS]
"""

import os
import shutil
import subprocess
import sys
from hashlib import sha256
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
VERSION = (ROOT / ".python-version").read_text().strip()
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
        if not has_our_python(PROGRAMS / "python"):
            subprocess.run([find_python(), "-m", "venv", "--clear", VENV], check=True)
        call("python", "-m", "pip", "install", "-q", "-c", "constraints.txt", "-e", f".[{extra}]")
        stamp.touch()


def find_python() -> str:
    """Find the version that `.python-version` names, which need not be the one that runs this."""
    for python in (sys.executable, shutil.which(f"python{VERSION}")):
        if python and has_our_python(python):
            return python
    sys.exit(f"Tenfoot needs Python {VERSION}. Install it, and run this again with python{VERSION}.")


def has_our_python(python: str | Path) -> bool:
    found = shutil.which(python)
    said = subprocess.run([found, "--version"], capture_output=True, text=True).stdout if found else ""
    return said.startswith(f"Python {VERSION}.")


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
    if len(sys.argv) < 2 or sys.argv[1] not in TASKS:
        sys.exit(__doc__)
    set_up("demo" if sys.argv[1] in ("demo", "run") else "dev")
    for line in TASKS[sys.argv[1]]:
        call(*line.split(), *sys.argv[2:])
