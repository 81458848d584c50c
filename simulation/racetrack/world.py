"""Sets a race up on a track, and presents it to the match loop."""

import math

import numpy as np
from numpy.typing import NDArray

from simulation.names import counted
from simulation.pinning import world_step
from simulation.racetrack import race as kernels
from simulation.racetrack import state
from simulation.racetrack.optimum import solve
from simulation.racetrack.rules import Rules
from simulation.racetrack.state import Race
from simulation.racetrack.track import Track
from simulation.records import Record
from simulation.scoring.runs import GAP, OPTIMUM, UNFINISHED
from simulation.seeds import derive_seed
from simulation.world import Outcome

DECIMALS = 4


def new_race(track: Track, rules: Rules, seed: int, cars: int) -> Race:
    session = np.zeros(1, state.SESSION)
    session["seed"] = derive_seed(seed, "draws", bits=64)
    session["episodes"], session["move_limit"] = rules.episodes, rules.ticks
    session["failure"], session["restart"] = rules.failure, rules.crash == "restart"
    race = Race(
        cells=track.cells,
        starts=track.starts,
        distances=track.distances,
        session=session,
        cars=np.zeros(cars, state.CAR),
        observations=np.zeros(cars, state.OBSERVATION),
        active=np.ones(cars, np.bool_),
    )
    kernels.start(race)
    return race


class RacetrackWorld:
    def __init__(self, track: Track, rules: Rules, seed: int, cars: int) -> None:
        self._track, self._rules = track, rules
        self.race = race = new_race(track, rules, seed, cars)
        self.active = race.active
        self.frame_rows = cars
        self.observations = race.observations.view(np.int64).reshape(cars, -1)
        self._step = world_step(kernels.step_and_draw, race)
        self._episode = race.session["episode"].data
        # What was decided on each tick is kept, to be judged against the optimum at the end.
        self._log = bytearray()
        self._logged = (race.session["start"].data, race.active.data, self.observations.data)
        self._tick_layout = np.dtype(
            [
                ("start", "i8"),
                ("active", "?", (cars,)),
                ("seen", state.OBSERVATION, (cars,)),
                ("actions", "i2", (cars, len(state.CONTROLS))),
            ]
        )

    @property
    def episode(self) -> int:
        return self._episode[0]

    def step(self, actions: NDArray[np.int16], frame: NDArray[np.int32]) -> bool:
        self._log += b"".join((*self._logged, actions.data))
        return self._step(actions, frame)

    def draw(self, frame: NDArray[np.int32]) -> None:
        kernels.draw(self.race, frame)

    def retire(self, seat: int) -> None:
        self.race.cars["state"][seat] = state.FAILED
        self.active[seat] = False

    def state_bytes(self) -> bytes:
        return self.race.cars.tobytes()

    def outcomes(self) -> list[Outcome]:
        kernels.rank(self.race)
        optimal_moves, wasted = self._judge()
        return [self._outcome(seat, optimal_moves, each) for seat, each in enumerate(wasted)]

    def _judge(self) -> tuple[float, list[float]]:
        """The optimum over this match's start cells, and what each car's decisions cost in all.

        A decision costs Q*(s, a) - V*(s). Summed over an episode, that is on average the moves
        taken less the optimum, without the luck of the draws.
        """
        log = np.frombuffer(self._log, self._tick_layout)
        per_start, costs = np.zeros(len(self._track.starts)), np.zeros(log["active"].shape)
        for solution in solve(self._track, self._rules):
            per_start[solution.starts] = solution.moves
            is_own = np.isin(log["start"], solution.starts)
            for seat in range(self.frame_rows):
                made = is_own & log["active"][:, seat], seat
                costs[made] = solution.regrets(log["seen"][made], log["actions"][made])

        session, episodes = self.race.session[0], self._rules.episodes
        in_turn = (session["start"] - session["episode"] + np.arange(episodes)) % len(per_start)
        wasted = []
        for seat, car in enumerate(self.race.cars):
            # A move that is charged but was never made is wholly wasted.
            never_made = self._charged_moves(car) - np.count_nonzero(log["active"][:, seat])
            wasted.append(math.fsum(costs[:, seat]) + int(never_made))
        return math.fsum(per_start[in_turn]) / episodes, wasted

    def _charged_moves(self, car: Record) -> int:
        unfinished = self._rules.episodes - car["finishes"]
        return int(car["finishing_moves"] + unfinished * self._rules.ticks)

    def _outcome(self, seat: int, optimal_moves: float, wasted: float) -> Outcome:
        car, episodes = self.race.cars[seat], self._rules.episodes
        unfinished = episodes - int(car["finishes"])
        retired = ""
        if car["state"] == state.GAVE_UP or (car["state"] == state.OUT_OF_MOVES and episodes == 1):
            retired = f"Did not finish within {counted(self._rules.ticks, 'move')}"
        return Outcome(
            score=round(self._charged_moves(car) / episodes, DECIMALS),
            position=int(car["position"]),
            finished=not unfinished,
            retired=retired,
            measures={
                OPTIMUM: round(optimal_moves, DECIMALS),
                GAP: round(wasted / episodes, DECIMALS),
                "crashes": int(car["crashes"]),
                UNFINISHED: unfinished,
            },
        )
