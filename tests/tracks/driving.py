"""What must hold on any imported track."""

import io
import random

import numpy as np

from simulation.circuit.discipline import DISCIPLINE
from simulation.match import play
from simulation.results import MatchSpec
from simulation.seats.trusted import TrustedSeat
from tests.simulation.rig import Rig


def drive_simple(venue, **rules):
    """The outcome of `sample:simple` alone, and the replay."""
    spec = MatchSpec("circuit", venue, DISCIPLINE.rules(rules), 1, ("simple",))
    replay = io.BytesIO()
    result = play(spec, [TrustedSeat(DISCIPLINE.sample("simple"))], replay=replay)
    return result.results[0].outcome, replay


def ram_barriers(track, tries):
    """Throw cars at barriers, half of them where a barrier moves in or out. Gives the furthest
    that a car's centre got beyond one, and the most that its place on the lap jumped in a tick."""
    chance, gates = random.Random(1), track.gates
    changes_m = gates["distance_m"][:-1][np.abs(np.diff(gates["barrier_m"], axis=0)).max(1) > 1]
    beyond_m, jump_m = -np.inf, 0.0
    rig = Rig(track, damage=False, fuel=False)
    for attempt in range(tries):
        along_m = chance.uniform(0, track.length_m)
        if attempt % 2 and len(changes_m):
            along_m = chance.choice(changes_m) + chance.uniform(-30, 30)
        rig.place(
            along_m=along_m, turned_deg=chance.uniform(-180, 180), km_h=chance.uniform(50, 280)
        )
        steer, car = chance.uniform(-0.3, 0.3), rig.car
        for _ in range(100):
            before_m = car["from_line_m"]
            rig.tick(accel=1, gear=2, steer=steer)
            start, end = gates["barrier_m"][car["cell"] : car["cell"] + 2, int(car["offset_m"] < 0)]
            beyond_m = max(beyond_m, abs(car["offset_m"]) - start - (end - start) * car["fraction"])
            moved_m = abs(car["from_line_m"] - before_m)
            jump_m = max(jump_m, min(moved_m, track.length_m - moved_m))
    return beyond_m, jump_m
