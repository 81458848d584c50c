"""The table of docs/performance.md, as Markdown.

`make bench ARGS="table soccer 'circuit command'"` runs the rows whose name has all the words of
either argument. `disciplines` and `waits` are the two halves.
"""

import os
import re
import sys
import tempfile
import traceback
from importlib import import_module

from benchmarks.table.rows import HEAD, KEPT, Line

HALVES = {"disciplines": "benchmarks.table.disciplines", "waits": "benchmarks.waits"}


def _words(text):
    return set(re.findall(r"\w+", text.lower()))


def table(*choices):
    """Prints the chosen rows, and says whether all were measured and none was missed."""
    rows = [
        row
        for half, module in HALVES.items()
        for row in import_module(module).ROWS
        if any(_words(choice) <= _words(f"{half} {row.name}") for choice in choices or [""])
    ]
    if not rows:
        sys.exit(f"No row's name has the words {' or '.join(map(repr, choices))}.")
    print(HEAD, flush=True)
    is_sound = True
    with tempfile.TemporaryDirectory() as kept:
        os.environ[KEPT] = kept
        for row in rows:
            try:
                line = Line.measure(row)
            except Exception:  # one broken row must not cost a long run the others
                traceback.print_exc()
                print(f"| {row.name} | Failed |", flush=True)
                is_sound = False
            else:
                print(line, flush=True)
                is_sound &= not line.is_missed
    return is_sound
