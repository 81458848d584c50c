"""What each discipline plays in the table: a venue and a controller that nothing was tuned to."""

import runpy
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from benchmarks.places import DRIVERS, F1TENTH_MAPS, GRID_TRACKS, TORCS_TRACKS

FRESH_SEEDS = range(70_104, 70_204)


@dataclass(frozen=True)
class Case:
    title: str
    venue: str
    driver: Path
    ticks: int  # of a usual match
    # A driver that is really driving gets more than so much a tick of these measures together.
    measures: tuple[str, ...]
    least: float
    as_numbers: Callable  # a controller's action as Gymnasium's
    stage_kind: str
    seats: int = 1
    fixed_rules: dict = field(default_factory=dict)

    @property
    def name(self):
        return self.title.lower()

    @property
    def match_size(self):
        return self.ticks, "ticks"

    def rules(self, size):
        return self.fixed_rules | {"ticks": size}

    def check(self, size, ticks, seats):
        """`seats` has each one's status and measures."""
        assert ticks == size, ticks
        assert {seat["status"] for seat in seats} == {"ok"}, seats
        assert sum(self._done(seat) for seat in seats) > self.least * ticks, seats

    def _done(self, figures):
        return sum(np.sum(figures.get(measure, 0)) for measure in self.measures)

    def check_episodes(self, steps, endings):
        """`endings` has Gymnasium's last `info` of each."""
        [info] = endings
        assert self._done(info) > self.least * steps, info

    def controller(self):
        """With `act`, whatever the file has."""
        names = runpy.run_path(str(self.driver))
        if "Controller" in names:
            return names["Controller"]()
        return _Following(names["GapFollower"]())


class _Episodes(Case):
    @property
    def match_size(self):
        return 100, "episodes"

    def rules(self, size):
        return {"episodes": size, "ticks": 500}

    def check(self, size, ticks, seats):
        [seat] = seats
        assert (seat["status"], seat["unfinished"]) == ("ok", 0), seat
        assert ticks > size * seat["optimum"], ticks

    def check_episodes(self, steps, endings):
        assert len(endings) > steps / 100


@dataclass
class _Following:
    follower: object

    def act(self, obs):
        return dict(zip(("speed", "steer"), self.follower.process_lidar(obs["scan"]), strict=True))


CIRCUIT = Case(
    title="Circuit",
    venue=str(TORCS_TRACKS / "road/wheel-1/wheel-1.xml"),
    driver=DRIVERS / "plain_circuit.py",
    ticks=10_000,
    measures=("distance_m",),
    least=0.3,
    as_numbers=lambda action: [action["steer"], action["accel"] - action["brake"]],
    stage_kind="time_trial",
)
F1TENTH = Case(
    title="F1TENTH",
    venue=str(F1TENTH_MAPS / "BrandsHatch_map"),
    driver=DRIVERS / "plain_gap.py",
    ticks=6000,
    measures=("distance_m",),
    least=0.04,
    as_numbers=lambda action: [action["steer"] / 0.4189, (action["speed"] - 7.5) / 12.5],
    stage_kind="time_trial",
)
RACETRACK = _Episodes(
    title="Racetrack",
    venue=str(GRID_TRACKS / "barto-big.track"),
    driver=DRIVERS / "plain_racetrack.py",
    ticks=5000,
    measures=(),
    least=0,
    as_numbers=lambda action: 3 * (action["ay"] + 1) + action["ax"] + 1,
    stage_kind="optimality",
)
SOCCER = Case(
    title="Soccer",
    venue=f"generated:{FRESH_SEEDS[0]}",
    driver=DRIVERS / "plain_soccer.py",
    ticks=5940,
    measures=("score", "goals_against"),
    least=0.0001,
    as_numbers=lambda action: [wheel / 127 for pair in action["wheels"] for wheel in pair],
    stage_kind="league",
    seats=2,
)
ARENA = Case(
    title="Arena",
    venue=f"generated:{FRESH_SEEDS[0]}",
    driver=DRIVERS / "plain_arena.py",
    ticks=3000,
    measures=("pyramids",),
    least=0.0005,
    as_numbers=lambda action: action["move"],
    stage_kind="solo",
    fixed_rules={"life": 3600},
)
CASES = {case.name: case for case in (CIRCUIT, F1TENTH, RACETRACK, SOCCER, ARENA)}
