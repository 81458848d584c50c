"""`make bench`, or `make bench ARGS=simulation` for one part. Exits 1 if a target is missed."""

import subprocess
import sys

from benchmarks.drawing import drawing
from benchmarks.environments import environments
from benchmarks.local import command, simulation
from benchmarks.opening import opening
from benchmarks.programs import programs
from benchmarks.rush import rush
from benchmarks.scale import scale
from benchmarks.scr import scr
from benchmarks.site import site
from benchmarks.spectators import spectators
from benchmarks.telemetry import telemetry
from benchmarks.tracks import tracks

PARTS = {
    part.__name__: part
    for part in (
        simulation,
        command,
        tracks,
        environments,
        scr,
        programs,
        site,
        telemetry,
        scale,
        rush,
        spectators,
        opening,
        drawing,
    )
}

chosen = sys.argv[1:] or list(PARTS)
if unknown := set(chosen) - set(PARTS):
    sys.exit(f"There is no benchmark {unknown.pop()!r}. Choose from: {', '.join(PARTS)}.")
if len(chosen) > 1:
    # Django can be set up on only one data folder in a process.
    runs = [subprocess.run([sys.executable, "-m", "benchmarks", name]) for name in chosen]
    sys.exit(any(run.returncode for run in runs))
missed = False
for figure in PARTS[chosen[0]]():
    print(figure, flush=True)
    missed |= figure.is_missed
sys.exit(missed)
