"""`make bench`, or `make bench ARGS=simulation` for one part. Exits 1 if a target is missed."""

import sys

from benchmarks.local import command, simulation
from benchmarks.programs import programs
from benchmarks.scale import scale
from benchmarks.scr import scr
from benchmarks.site import site
from benchmarks.tracks import tracks

PARTS = {part.__name__: part for part in (simulation, command, tracks, scr, programs, site, scale)}

chosen = sys.argv[1:] or PARTS
if unknown := set(chosen) - set(PARTS):
    sys.exit(f"There is no benchmark {unknown.pop()!r}. Choose from: {', '.join(PARTS)}.")
missed = False
for name in chosen:
    for figure in PARTS[name]():
        print(figure, flush=True)
        missed |= figure.is_missed
sys.exit(missed)
