"""Sectors, laps and fastest laps."""

import math
from collections.abc import Iterator

import numpy as np

from simulation.events import Event
from simulation.results import Presentation
from simulation.timing.events.stretch import Floats, Stretch, cells

SECTORS = 3


class Laps:
    """A lap's time is the referee's own. The first lap and its first sector start on the grid."""

    def __init__(self, presentation: Presentation, start_s: float) -> None:
        cars = presentation.frame_rows
        self._tick_s = presentation.tick_seconds
        self._sector_m = presentation.scene["length_m"] / SECTORS
        self._sectors_done = np.zeros(cars, np.int64)
        self._lap_began_s = [start_s] * cars
        self._sector_began_s = [start_s] * cars
        self._fastest_s = math.inf

    def find(self, stretch: Stretch, progress_m: Floats) -> Iterator[Event]:
        laps = stretch.steps("laps")
        in_lap = (progress_m // self._sector_m).astype(np.int64) - SECTORS * laps
        done = SECTORS * laps + np.minimum(np.maximum(in_lap, 0), SECTORS - 1)
        done[0] = self._sectors_done
        # A car that reverses over a sector's end completes it only once.
        done = np.maximum.accumulate(done)
        self._sectors_done = done[-1]
        for row, seat in cells(done[1:] != done[:-1]):
            tick, count = stretch.tick + row, int(done[row, seat])
            laps_before, sector = divmod(count - 1, SECTORS)
            if sector < SECTORS - 1:
                before_m, after_m = progress_m[row - 1 : row + 1, seat].tolist()
                ticks_ago = (after_m - count * self._sector_m) / (after_m - before_m)
                ended_s = (tick - ticks_ago) * self._tick_s
                yield self._sector(tick, seat, laps_before + 1, sector + 1, ended_s)
            else:
                lap_s = float(stretch.values("last_lap")[row, seat])
                yield from self._lap(tick, seat, laps_before + 1, lap_s)

    def _sector(self, tick: int, seat: int, lap: int, sector: int, ended_s: float) -> Event:
        seconds = round(ended_s - self._sector_began_s[seat], 3)
        self._sector_began_s[seat] += seconds
        return Event(tick, "sector", (seat,), {"lap": lap, "sector": sector, "seconds": seconds})

    def _lap(self, tick: int, seat: int, lap: int, seconds: float) -> Iterator[Event]:
        self._lap_began_s[seat] += seconds
        yield self._sector(tick, seat, lap, SECTORS, self._lap_began_s[seat])
        yield Event(tick, "lap", (seat,), {"lap": lap, "seconds": seconds})
        if seconds < self._fastest_s:
            self._fastest_s = seconds
            yield Event(tick, "fastest_lap", (seat,), {"lap": lap, "seconds": seconds})
