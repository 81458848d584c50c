"""Loading Debian's TORCS tracks: from the file to a track that is checked and ready to race."""

import time
from pathlib import Path

from benchmarks.report import Figure
from simulation.circuit.discipline import DISCIPLINE

TRACKS = Path("/usr/share/games/torcs/tracks")


def tracks():
    paths = sorted(TRACKS.glob("*/*/*.xml"))
    if not paths:
        raise SystemExit("This benchmark needs Debian's torcs-data.")
    DISCIPLINE.load_venue("parkland")  # loads the compiled kernels, which any track needs
    seconds = {}
    for path in paths:
        started = time.perf_counter()
        DISCIPLINE.load_venue(str(path))
        seconds[path.stem] = time.perf_counter() - started
    slowest = max(seconds, key=seconds.get)
    yield Figure("Loading a TORCS track: ruudskogen", seconds["ruudskogen"], "s", ("<=", 0.3))
    name = f"Loading the slowest of {len(paths)} TORCS tracks: {slowest}"
    yield Figure(name, seconds[slowest], "s", ("<=", 0.3))
