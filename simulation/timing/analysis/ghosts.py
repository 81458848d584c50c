"""Gives solo runs the positions and gaps that they would have had in one race."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simulation.replay import Replay
from simulation.telemetry.analyst import Contest
from simulation.telemetry.answers import plain
from simulation.timing.state import FINISHED, FINISHERS_STANDING, RACING

MOST_STEPS = 2000


def contest(
    replays: Sequence[Replay],
    frames: NDArray[np.int32],
    origins_m: NDArray[Any],
    least_step_m: float,
) -> Contest:
    """Runs over the same number of laps race to the line, and any others for distance.
    `origins_m` has each run's `distance` at the start line."""
    shown = replays[0].presentation
    column = {each.name: frames[:, :, at] for at, each in enumerate(shown.channels)}
    steps = {each.name: each.steps_per_unit for each in shown.channels}
    lap_counts = {replay.presentation.rules.get("laps") for replay in replays}
    laps = lap_counts.pop() if len(lap_counts) == 1 else None
    outcomes = [replay.record.result.results[0].outcome for replay in replays]
    seconds = np.arange(len(frames)) * shown.tick_seconds
    distance_m = column["distance"] / steps["distance"]
    behind_m = origins_m - distance_m[0]
    ranked_m = distance_m - (origins_m if laps else distance_m[0])

    # Frames are rounded, so exact results settle who is ahead on the line and at the end.
    standing = ranked_m.copy()
    finish_s = np.array([each.measures.get("finish_time_s") or np.inf for each in outcomes])
    has_finished = (column["state"] == FINISHED) & bool(laps)
    if len(frames) == max(replay.frame_count for replay in replays):
        standing[-1] = [each.measures["distance_m"] for each in outcomes]
        standing[-1] -= behind_m if laps else 0
    standing = np.where(has_finished, FINISHERS_STANDING - finish_s, standing)
    column["position"][:] = (-standing).argsort(axis=1, kind="stable").argsort(axis=1) + 1

    # A run that is over stands still, where its last frame may still show it at full speed.
    is_over = np.arange(len(frames))[:, None] >= [replay.frame_count for replay in replays]
    column["speed"][is_over] = column["flags"][is_over] = 0
    if not laps:
        column["state"][is_over & (column["state"] == RACING)] = FINISHED

    leading_m = np.maximum.accumulate(ranked_m.max(axis=1))
    gap_s = seconds[:, None] - _seconds_at(np.maximum.accumulate(ranked_m), leading_m, seconds)
    if has_finished.any():
        gap_s = np.where(has_finished, finish_s - finish_s.min(), gap_s)
    is_behind = column["position"] > 1
    column["gap"][:] = np.rint(np.maximum(gap_s, 0) * steps["gap"]) * is_behind
    lap_m = shown.scene["length_m"]
    column["laps_down"][:] = (leading_m[:, None] - ranked_m) // lap_m * is_behind

    from_line_m = np.maximum.accumulate(ranked_m - (0 if laps else behind_m))
    step_m = max(least_step_m, np.ceil(from_line_m.max() / MOST_STEPS))
    marks_m: NDArray[Any] = np.arange(0, max(from_line_m.max(), 0) + step_m, step_m)
    return Contest(
        rules=shown.rules | {"laps": laps, "ticks": None if laps else len(frames) - 1},
        frames=frames,
        outcomes=[
            replace(outcome, position=int(position))
            for outcome, position in zip(outcomes, column["position"][-1], strict=True)
        ],
        progress={
            "lap_m": lap_m,
            "step_m": float(step_m),
            "seconds": [
                plain(np.round(_seconds_at(marks_m[marks_m <= run[-1]], run, seconds), 3))
                for run in from_line_m.T
            ],
        },
    )


def _seconds_at(
    marks_m: NDArray[Any], reached_m: NDArray[Any], seconds: NDArray[Any]
) -> NDArray[np.float64]:
    """When a distance that never falls first reached each mark."""
    distinct_m, first = np.unique(reached_m, return_index=True)
    return np.interp(marks_m, distinct_m, seconds[first])
