"""Makes each trained sample again, by the command that its source names.

`python -m benchmarks.samples --write circuit/neat` also puts the result into the sample.
"""

import argparse
import json
import shlex
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.report import Figure
from simulation.training.source import block_made, command_in, parameters_text, with_parameters_text

SIMULATION = Path(__file__).parents[1] / "simulation"


def trained():
    """By DISCIPLINE/NAME."""
    return {
        f"{path.parts[-3]}/{path.stem}": path
        for path in sorted(SIMULATION.glob("*/samples/*.py"))
        if command_in(path.read_text())
    }


def _remake(name, path, *, write):
    source = path.read_text()
    block = block_made(source)
    with TemporaryDirectory() as folder:
        out = Path(folder) / "controller.py"
        command = [sys.executable, "-m", *shlex.split(command_in(source)), "--out", out, "--json"]
        started = time.perf_counter()
        result = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
        seconds = time.perf_counter() - started
        made = parameters_text(out.read_text(), block)
    yield Figure(f"{name}: made again in", seconds, "s")
    yield Figure("Its fitness", result["best_fitness"], "")
    if write:
        path.write_text(with_parameters_text(path.read_text(), made, block))
    else:
        yield Figure("Is the shipped one", made == parameters_text(source, block), "", (">=", 1))


def samples(names=(), *, write=False):
    paths = trained()
    for name in names or paths:
        yield from _remake(name, paths[name], write=write)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="+", choices=trained())
    parser.add_argument("--write", action="store_true")
    for figure in samples(**vars(parser.parse_args())):
        print(figure, flush=True)
