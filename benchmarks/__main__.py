"""`make bench ARGS=table` for the table, `make bench ARGS=simulation` for one of the parts that
check a target, and `make bench` for all of those. Exits 1 if a target is missed."""

import subprocess
import sys
from importlib import import_module

from benchmarks.table import table

# Each is a function of that name, in the module of that name unless another is given.
PARTS = (
    "headline",
    "local:simulation",
    "local:command",
    "venues:tracks",
    "f1tenth",
    "f1tenth:gap_rollouts",
    "venues:maps",
    "racetrack",
    "soccer",
    "soccer:gp",
    "cameras:arena",
    "cameras:camera",
    "training",
    "rollouts",
    "training:methods",
    "champion",
    "samples",
    "learning",
    "environments",
    "scr",
    "programs",
    "site",
    "telemetry",
    "scale",
    "keeping",
    "rush",
    "throughput:match_cost",
    "throughput:match_cost_large",
    "throughput:second_worker",
    "throughput:second_worker_large",
    "idle",
    "spectators",
    "opening",
    "drawing",
)
MODULES = {part.split(":")[-1]: part.split(":")[0] for part in PARTS}

if sys.argv[1:2] == ["table"]:
    sys.exit(not table(*sys.argv[2:]))
chosen = sys.argv[1:] or list(MODULES)
if unknown := set(chosen) - set(MODULES):
    sys.exit(f"There is no benchmark {unknown.pop()!r}. Choose from: {', '.join(MODULES)}.")
if len(chosen) > 1:
    # Django can be set up on only one data folder in a process.
    runs = [subprocess.run([sys.executable, "-m", "benchmarks", name]) for name in chosen]
    sys.exit(any(run.returncode for run in runs))
[name] = chosen
missed = False
for figure in getattr(import_module(f"benchmarks.{MODULES[name]}"), name)():
    print(figure, flush=True)
    missed |= figure.is_missed
sys.exit(missed)
