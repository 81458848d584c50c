"""What the seat itself costs: a tick of the circuit's size, with no physics, and a start."""

import statistics
import time
from contextlib import closing

from simulation.entry.model import Entry
from simulation.registry import get_discipline
from simulation.seats.base import Briefing
from simulation.seats.codec import action_size, observation_size
from simulation.seats.sandboxed import SandboxedSeat

_ENTRY = Entry(
    {
        "controller.py": b"""
class Controller:
    def act(self, obs):
        return {"accel": 1.0, "brake": 0.0, "steer": obs["angle"] - 0.5 * obs["trackPos"]}
"""
    }
)
_BATCH_TICKS = 500


def _briefing() -> Briefing:
    circuit = get_discipline("circuit")
    return Briefing(circuit.sensors({}), circuit.controls, circuit.declarations, seed=0)


def round_trip_seconds(ticks: int = 50_000) -> float:
    """The wall time for one seat to answer one observation: the median over batches of ticks."""
    briefing = _briefing()
    observation = memoryview(bytearray(observation_size(briefing.sensors)))
    action = memoryview(bytearray(action_size(briefing.controls)))
    with closing(SandboxedSeat(_ENTRY)) as seat:
        seat.open(briefing)
        seat.reset({})
        batches = []
        for first in range(0, ticks, _BATCH_TICKS):
            started = time.perf_counter()
            for tick in range(first, first + _BATCH_TICKS):
                seat.act(tick, observation, action)
            batches.append(time.perf_counter() - started)
    return statistics.median(batches) / _BATCH_TICKS


def open_and_close_seconds(repeats: int = 30) -> float:
    """The median wall time to open, reset and close a sandboxed seat."""
    briefing = _briefing()
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        seat = SandboxedSeat(_ENTRY)
        seat.open(briefing)
        seat.reset({})
        seat.close()
        times.append(time.perf_counter() - started)
    return statistics.median(times)
