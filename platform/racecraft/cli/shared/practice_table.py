"""Practice runs in a table, alike whether a site played them or this machine."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from racecraft.cli.shared.output import echo_table

# What tells runs apart where their scores do not.
_HEADINGS = {"finish_time_s": "time (s)", "gap": "gap", "goals_against": "against"}


class PracticeRow(NamedTuple):
    venue: str
    repeat: int
    opponent: str
    status: str
    score: float | None
    measures: dict[str, Any]
    reference: str  # its digest, or its page


def echo_practice(runs: Sequence[PracticeRow], score_unit: str, reference: str) -> None:
    shown = [name for name in _HEADINGS if any(run.measures.get(name) is not None for run in runs)]
    headings = ["venue", "run", "status", f"score ({score_unit})", *map(_HEADINGS.get, shown)]
    rows: list[list[object]] = [[*headings, reference]]
    for run in runs:
        label = f"{run.repeat + 1} against {run.opponent}" if run.opponent else run.repeat + 1
        measures = map(run.measures.get, shown)
        rows.append([run.venue, label, run.status, run.score, *measures, run.reference])
    echo_table(rows)
