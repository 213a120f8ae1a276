"""Importing this loads all that a worker's jobs need, so that no job's time limit pays for it."""

import gc
import os
import sys

import bot.cli.main  # noqa: F401  # each new process runs the `tenfoot` script's imports again
from bot.engine.features import features_of
from bot.features import registry

os.environ["OPENBLAS_NUM_THREADS"] = "1"
if sys.platform != "win32":
    os.nice(10)  # the bot's own process comes first
for feature in features_of(registry()):
    if feature.prepare_worker:
        feature.prepare_worker()
gc.freeze()  # so that workers go on sharing this memory
