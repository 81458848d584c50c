"""Writes policies into the source of `controller.py`."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from simulation.entry.model import Entry
from simulation.racetrack.state import SPEEDS
from simulation.racetrack.training.course import Course, Policies

_EMPTY = "TRACKS: list[dict[str, Any]] = []\n"


def table_entry(courses: Sequence[Course], policies: Sequence[Policies]) -> Entry:
    tracks = [line for pair in zip(courses, policies, strict=True) for line in _track(*pair)]
    filled = "\n".join([_EMPTY.removesuffix("]\n"), *tracks, "]\n"])
    head, tail = Path(__file__).with_name("controller.py").read_text().split(_EMPTY)
    # The code comes first, where a reader will find it.
    comment_at = head.index("# Each has")
    source = f"{head[:comment_at].rstrip()}\n{tail}\n\n{head[comment_at:]}{filled}"
    return Entry({"controller.py": source.encode()})


def _track(course: Course, policies: Policies) -> Iterator[str]:
    track, first = course.track, policies[0]
    yield "    {"
    yield f'        "name": {course.name!r},'
    yield f'        "crash": "{course.rules.crash}",'
    yield '        "grid": ['
    yield from (f'            "{row}",' for row in track.grid)
    yield "        ],"
    yield '        "table": {'
    yield from _lines(course, first, np.ones(len(first), bool), indent=12)
    yield "        },"
    yield '        "by_start": {'
    for (x, y), policy in zip(track.starts.tolist(), policies, strict=True):
        if (differs := (policy != first).any(axis=(1, 2))).any():
            yield f"            ({x}, {y}): {{"
            yield from _lines(course, policy, differs, indent=16)
            yield "            },"
    yield "        },"
    yield "    },"


def _lines(course: Course, policy: np.ndarray, wanted: np.ndarray, indent: int) -> Iterator[str]:
    digits = np.full((len(policy), SPEEDS, SPEEDS + 1), ord(" "), np.uint8)
    digits[..., :SPEEDS] = policy + ord("0")
    numbers = course.track.numbers
    for y, x in np.argwhere((numbers >= 0) & wanted[numbers]).tolist():
        line = digits[numbers[y, x]].tobytes().decode().rstrip()
        yield f'{"":{indent}}({x:2}, {y:2}): "{line}",'
