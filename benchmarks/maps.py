"""Opening the reference F1TENTH maps without their centreline files: from the path to a race that
is ready to step, and through the command."""

import os
import shutil
import tempfile
import time
from pathlib import Path
from unittest.mock import patch

from benchmarks.report import Figure
from simulation.f1tenth.discipline import DISCIPLINE
from tests.site_process import racecraft

MAPS = Path(__file__).parents[2] / "shared" / "f1tenth" / "maps"


def maps():
    if not MAPS.is_dir():
        raise SystemExit(f"This benchmark needs the maps in {MAPS}.")
    with tempfile.TemporaryDirectory() as scratch:
        folder = shutil.copytree(
            MAPS, Path(scratch, "maps"), ignore=shutil.ignore_patterns("*.csv")
        )
        folder.chmod(0o700)
        paths = sorted(folder.glob("*.yaml"))

        def slowest(cache, action):
            with patch.dict(os.environ, XDG_CACHE_HOME=str(Path(scratch, cache))):
                return max(_seconds(action, path) for path in paths)

        new, known = ("<=", 3), ("<=", 0.3)
        yield Figure("A new map: racecraft venue", slowest("command", _describe), "s", new)
        yield Figure("A known map: racecraft venue", slowest("command", _describe), "s")
        with patch.dict(os.environ, XDG_CACHE_HOME=scratch):
            _ready("hall")  # loads the compiled kernels, which any race needs
        # The command has filled that cache, and this process has not seen these maps yet.
        yield Figure("A known map, ready to race", slowest("command", _ready), "s", known)
        for path in paths:  # moved, so that the process keeps nothing of them either
            text = path.read_text().replace("origin: [-", "origin: [-1")
            path.unlink()
            path.write_text(text)
        yield Figure("A new map, ready to race", slowest("python", _ready), "s", new)


def _seconds(action, path):
    started = time.perf_counter()
    action(path)
    return time.perf_counter() - started


def _describe(path):
    racecraft("venue", "f1tenth", path, check=True)


def _ready(path):
    DISCIPLINE.world(DISCIPLINE.load_venue(str(path)), DISCIPLINE.rules({}), 0, [{}])
