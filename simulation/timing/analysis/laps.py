"""A car's laps as charts over distance. They need only frames and actions."""

from bisect import bisect_left
from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from simulation.discipline import Json
from simulation.errors import BadInput
from simulation.recording import CHUNK_TICKS
from simulation.replay import Replay
from simulation.telemetry.answers import plain
from simulation.telemetry.reading import actions_of, frames_of
from simulation.timing.state import FINISHED, RACING

LONGEST_LAP_TICKS = 30_000  # the charts end here
MOST_POINTS = 6000


def count(replay: Replay, seat: int) -> int:
    last = frames_of(replay, seat, range(replay.frame_count - 1, replay.frame_count))
    begun = int(last["laps"][0] + (last["state"][0] != FINISHED))
    if not 0 <= begun <= replay.frame_count:
        raise BadInput("The replay is damaged: its laps do not fit its length.")
    return begun


def charts(
    replay: Replay, seat: int, number: int, origin_m: float, series: Mapping[str, Json]
) -> Json:
    """`origin_m` is the car's `distance` at the start line. `series` are by the CSV's names."""
    first = _tick_of_leaving(replay, seat, number - 1) if number > 1 else 0
    last = min(_tick_of_leaving(replay, seat, number), first + LONGEST_LAP_TICKS)
    ticks = range(first, last + 1)
    frames = frames_of(replay, seat, ticks)
    actions = actions_of(replay, seat, ticks)
    columns = frames | {f"action.{name}": values for name, values in actions.items()}
    start_m = origin_m + (number - 1) * replay.presentation.scene["length_m"]
    kept = slice(None, None, -(-len(ticks) // MOST_POINTS))
    return {
        "ticks": list(ticks[kept]),
        # A chart cannot turn back where a car does.
        "distance": plain(np.round(np.maximum.accumulate(frames["distance"])[kept] - start_m, 2)),
        "x": plain(frames["x"][kept]),
        "y": plain(frames["y"][kept]),
        "series": [it | {"values": plain(columns[name][kept])} for name, it in series.items()],
    }


def _tick_of_leaving(replay: Replay, seat: int, lap: int) -> int:
    """When the car completed that lap, or else retired, or else the match ended."""

    def has_left(chunk: int) -> NDArray[np.bool_]:
        ticks = range(replay.frame_count)[chunk * CHUNK_TICKS :][:CHUNK_TICKS]
        frames = frames_of(replay, seat, ticks)
        return (frames["laps"] >= lap) | (frames["state"] != RACING)

    chunk = bisect_left(range(replay.chunk_count), True, key=lambda each: has_left(each)[-1])
    if chunk == replay.chunk_count:
        return replay.frame_count - 1
    return chunk * CHUNK_TICKS + int(has_left(chunk).argmax())
