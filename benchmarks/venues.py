"""Opening venues: from the file to a race that is ready to step."""

import os
import shutil
import tempfile
import time
from pathlib import Path
from unittest.mock import patch

from benchmarks.places import F1TENTH_MAPS, TORCS_TRACKS
from benchmarks.report import Figure
from simulation.circuit.discipline import DISCIPLINE as CIRCUIT
from simulation.f1tenth.discipline import DISCIPLINE as F1TENTH
from tests.site_process import racecraft


def tracks():
    paths = sorted(TORCS_TRACKS.glob("*/*/*.xml"))
    if not paths:
        raise SystemExit("This benchmark needs Debian's torcs-data.")
    CIRCUIT.load_venue("parkland")  # loads the compiled kernels, which any track needs
    seconds = {path.stem: _seconds(CIRCUIT.load_venue, str(path)) for path in paths}
    slowest = max(seconds, key=seconds.get)
    yield Figure("Loading a TORCS track: ruudskogen", seconds["ruudskogen"], "s", ("<=", 0.3))
    name = f"Loading the slowest of {len(paths)} TORCS tracks: {slowest}"
    yield Figure(name, seconds[slowest], "s", ("<=", 0.3))


def maps():
    """Without their centreline files, which is the slower way."""
    if not F1TENTH_MAPS.is_dir():
        raise SystemExit(f"This benchmark needs the maps in {F1TENTH_MAPS}.")
    with tempfile.TemporaryDirectory() as scratch:
        folder = shutil.copytree(
            F1TENTH_MAPS, Path(scratch, "maps"), ignore=shutil.ignore_patterns("*.csv")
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
    F1TENTH.world(F1TENTH.load_venue(str(path)), F1TENTH.rules({}), 0, [{}])
