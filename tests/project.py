"""A copy of the source that a test may edit, and that the stand-in's bot then runs."""

import shutil
from pathlib import Path

ROOT = Path(__file__).parents[1]


def copy_project(discord):
    """Copy the source to the stand-in's folder, which comes first on its processes' path."""
    for package in ("bot", "config", "readers", "rules"):
        shutil.copytree(ROOT / package, discord.folder / package)
    return discord.folder


def edit(path, old, new):
    text = path.read_text("utf-8")
    assert text.count(old) == 1
    path.write_text(text.replace(old, new), "utf-8")
