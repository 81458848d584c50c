"""The grid racetrack as a task for learning: each move costs 1."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL.Image import Image, Resampling

from simulation.discipline import Json
from simulation.kernel import kernel
from simulation.learning.canvas import Canvas, seat_colour
from simulation.learning.task import BaseTask, Feature, tell
from simulation.racetrack.picture import COLOURS, track_picture
from simulation.racetrack.race import rank, start, step
from simulation.racetrack.rules import Rules
from simulation.racetrack.state import FINISHED, MAX_SPEED, RACING, WALL, Race
from simulation.racetrack.track import track_of
from simulation.racetrack.world import new_race
from simulation.world import Outcome

CRASH = "#ff3024"


@kernel
def advance(pinned: Any, actions: NDArray[np.int16], report: NDArray[np.float64]) -> bool:
    race = pinned[0]
    going = step(race, actions)
    for seat in range(len(report)):
        car = race.cars[seat]
        moves, is_over = float(car.moves), 1.0 * (car.state == FINISHED)
        tell(report, seat, (-moves, is_over, float(car.crashed), moves, float(car.crashes)))
    return going


@kernel
def restart(pinned: Any, actions: NDArray[np.int16], report: NDArray[np.float64]) -> bool:
    race = pinned[0]
    race.session[0].episode += 1
    for seat in range(len(race.cars)):
        car = race.cars[seat]
        car.state, car.crashed, car.crashes, car.finishes, car.finishing_moves = RACING, 0, 0, 0, 0
    start(race)
    return True


class Task(BaseTask):
    agent_noun = "car"
    facts = ("moves", "crashes")
    choices = tuple({"ax": ax, "ay": ay} for ay in (-1, 0, 1) for ax in (-1, 0, 1))
    has_whole_features = True
    advance = advance
    restart = restart

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._track = track_of(self.venue)
        # The kernel then stops at the end of an episode, and `restart` begins the next.
        self._rules = Rules.of(self.rules | {"episodes": 1})

    def features(self) -> list[Feature]:
        rows, columns = self._track.cells.shape
        return [
            Feature("x", 0, max(columns - 1, 1)),
            Feature("y", 0, max(rows - 1, 1)),
            Feature("vx", -MAX_SPEED, MAX_SPEED),
            Feature("vy", -MAX_SPEED, MAX_SPEED),
        ]

    def start(self, seed: int, setups: Sequence[Json]) -> Race:
        return new_race(self._track, self._rules, seed, self.seats)

    def outcomes(self, state: Race) -> list[Outcome]:
        """Of this episode alone."""
        alone = state._replace(session=state.session.copy(), cars=state.cars.copy())
        alone.session["episode"] = 0
        rank(alone)
        return [
            Outcome(
                score=float(car["moves"] if car["finishes"] else self._rules.ticks),
                position=int(car["position"]),
                finished=bool(car["finishes"]),
                measures={"crashes": int(car["crashes"])},
            )
            for car in alone.cars
        ]

    def picture(self, state: Race) -> Image:
        rows, columns = self._track.cells.shape
        corners = (-0.5, 0.5), (columns - 0.5, 0.5 - rows)  # y is down in the grid
        canvas = Canvas.fitting((-0.5, 0.5 - rows), (columns - 0.5, 0.5), COLOURS[WALL])
        low, high = np.rint(canvas.pixels(corners)).astype(int)
        grid = self._grid.resize((high - low).tolist(), Resampling.BOX)
        canvas.image.paste(grid, tuple(low.tolist()))
        for seat, car in reversed(list(enumerate(state.cars))):
            place, velocity = np.array([[car["x"], -car["y"]], [car["vx"], -car["vy"]]])
            if car["crashed"]:
                for arm in np.array([(0.35, 0.35), (0.35, -0.35)]):
                    canvas.line(np.add([-arm, arm], (car["hit_x"], -car["hit_y"])), CRASH, 3)
            canvas.line([place, place + velocity], seat_colour(seat), 2)
            canvas.disc(place, 0.42, seat_colour(seat))
        car = state.cars[0]
        velocity_text = f"Velocity {car['vx']}, {car['vy']}"
        return canvas.finish(f"Move {car['moves']}", velocity_text, f"Crashes {car['crashes']}")

    @cached_property
    def _grid(self) -> Image:
        return track_picture(self._track)
