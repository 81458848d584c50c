"""A car's laps as charts over distance. They need only frames and actions."""

from bisect import bisect_left

import numpy as np
from numpy.typing import NDArray

from simulation.circuit.state import FINISHED, RACING
from simulation.discipline import Json
from simulation.recording import CHUNK_TICKS
from simulation.replay import Replay
from simulation.telemetry.answers import plain
from simulation.telemetry.reading import actions_of, frames_of

LONGEST_LAP_TICKS = 30_000  # the charts end here
MOST_POINTS = 6000
_GRID_LENGTH_M = 400.0
_ACTIONS = (("accel", "Throttle", 0), ("brake", "Brake", 0), ("steer", "Steering", -1))


def count(replay: Replay, seat: int) -> int:
    last = frames_of(replay, seat, range(replay.frame_count - 1, replay.frame_count))
    return int(last["laps"][0] + (last["state"][0] != FINISHED))


def charts(replay: Replay, seat: int, number: int) -> Json:
    first = _tick_of_leaving(replay, seat, number - 1) if number > 1 else 0
    last = min(_tick_of_leaving(replay, seat, number), first + LONGEST_LAP_TICKS)
    ticks = range(first, last + 1)
    frames, actions = frames_of(replay, seat, ticks), actions_of(replay, seat, ticks)
    start_m = behind_line_m(replay, seat) + (number - 1) * replay.presentation.scene["length_m"]
    kept = slice(None, None, -(-len(ticks) // MOST_POINTS))
    return {
        "ticks": list(ticks[kept]),
        # A chart cannot turn back where a car does.
        "distance": plain(np.round(np.maximum.accumulate(frames["distance"])[kept] - start_m, 1)),
        "x": plain(frames["x"][kept]),
        "y": plain(frames["y"][kept]),
        "series": [
            {"label": "Speed", "unit": "km/h", "values": plain(frames["speed"][kept])},
            *(
                {"label": label, "range": [low, 1], "values": plain(actions[name][kept])}
                for name, label, low in _ACTIONS
            ),
        ],
    }


def behind_line_m(replay: Replay, seat: int) -> float:
    """How far behind the line the car started, which `distance` includes."""
    start = frames_of(replay, seat, range(1))
    gates = replay.presentation.scene["gates"]
    points = (np.array(gates["x_cm"]) + 1j * np.array(gates["y_cm"])) / 100
    to_line_m = np.abs(np.roll(points, -1) - points)[::-1].cumsum()[::-1]
    to_line_m[0] = 0
    away = complex(start["x"][0], start["y"][0]) - points
    gate = np.where(to_line_m < _GRID_LENGTH_M, np.abs(away), np.inf).argmin()
    ahead_m = (away[gate] * np.exp(-1j * gates["heading_mrad"][gate] / 1000)).real
    return float(to_line_m[gate] - ahead_m)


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
