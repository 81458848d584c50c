"""What each car achieved in a race or a timed run."""

import math
from collections.abc import Mapping

from simulation.timing.state import FAILED, FINISHED, RACING, Timed
from simulation.world import Outcome


def retire_failed(race: Timed, seat: int) -> None:
    """Take out a car whose controller failed, unless it is out already."""
    if race.active[seat]:
        race.cars["state"][seat] = FAILED
        race.active[seat] = False


def race_outcomes(race: Timed, retirements: Mapping[int, str]) -> list[Outcome]:
    """`retirements` has the words for each state in which the rules take a car out."""
    return [_outcome(race, index, retirements) for index in range(len(race.cars))]


def _outcome(race: Timed, index: int, retirements: Mapping[int, str]) -> Outcome:
    car, session = race.cars[index], race.session[0]
    is_race, car_state = bool(session["laps"]), int(car["state"])
    retired = retirements.get(car_state, "")
    saw_it_out = car_state == RACING and session["tick"] >= session["tick_limit"]
    if is_race and saw_it_out:
        retired = "Did not finish in time"
    crossed_line = car_state == FINISHED
    laps_s = race.lap_times_s[index, : car["laps"]]
    score = car["raced_m"] - car["grid_m"] if is_race else car["raced_m"]
    return Outcome(
        score=_rounded(score),
        position=int(car["position"]),
        finished=crossed_line if is_race else bool(saw_it_out),
        retired=retired,
        measures={
            "distance_m": _rounded(car["raced_m"]),
            "lap_times_s": [_rounded(lap_s) for lap_s in laps_s],
            "damage": int(car["damage"]),
            "finish_time_s": _rounded(math.fsum(laps_s)) if crossed_line else None,
        },
    )


def _rounded(value: float) -> float:
    return round(float(value), 3) + 0.0  # adding zero turns -0.0 into 0.0
