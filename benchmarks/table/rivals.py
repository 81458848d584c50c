"""The peers' side of the rows: the same venue and controller, on one core.

A peer plays each size once, which gives its time `whole`, from the start of its process; `driven`,
from its first tick; and `bare`, for the same actions with no controller.
"""

import json
import time
from functools import partial

import numpy as np

from benchmarks.peers import elsewhere, torcs
from benchmarks.table import environments, training
from benchmarks.table.cases import CASES
from benchmarks.table.matches import drive_over_scr
from benchmarks.table.meter import Cost
from benchmarks.table.rows import Peer, kept_folder


def _torcs(case, size, meter):
    with meter(myself=False), torcs.scr_client(case.venue) as client:
        started = time.perf_counter()
        drive_over_scr(case, client, size)
        seconds = time.perf_counter() - started
    # An environment for it is such a client, and the controller is a hundredth of the client.
    return {"whole": meter.cost.seconds, "driven": seconds, "bare": seconds}


def _f1tenth_gym(case, size, meter):
    env, *_ = environments.record(case, case.venue, 1)
    env.reset(seed=0)
    poses = [env.unwrapped.sensors()["pose"].tolist()]
    with meter(myself=False), elsewhere.asking(elsewhere.F1TENTH_GYM) as ask:
        times = ask(case.venue, poses, case.driver, size)
    return times | {"whole": meter.cost.seconds - times["bare"]}


def _rsim(case, size, meter):
    _, actions, _ = environments.record(case, case.venue, size)
    wheels = (127 * actions.clip(-1, 1)).reshape(size, 6, 2).tolist()
    with meter(myself=False), elsewhere.asking(elsewhere.RSIM) as ask:
        times = ask(wheels)
    # It has no place for a controller, and starts at once.
    return dict.fromkeys(("whole", "driven", "bare"), times["bare"])


_RIVALS = {
    "circuit": ("TORCS over SCR", torcs.WITH_SCR, _torcs),
    "f1tenth": ("f1tenth_gym", elsewhere.F1TENTH_GYM, _f1tenth_gym),
    "soccer": ("rSim", elsewhere.RSIM, _rsim),
}


def _playing(name, kind, size, meter, folder):
    kept = kept_folder() / f"rival-{name}-{size}.json"
    if not kept.exists():
        times = _RIVALS[name][-1](CASES[name], size, meter)
        kept.write_text(json.dumps([times, meter.cost.peak_mb]))
    times, peak_mb = json.loads(kept.read_text())
    meter.cost = Cost(times[kind], peak_mb)


def _at_its_rate(name, ticks, meter, folder):
    """No peer trains, so this is its time for as many ticks, at the rate of a usual match."""
    usual = CASES[name].ticks
    _playing(name, "driven", usual, meter, folder)
    meter.cost = meter.cost._replace(seconds=meter.cost.seconds * ticks / usual)


def _at_the_robots_rate(ticks, meter, folder):
    kept = kept_folder() / "rival-robot.json"
    if not kept.exists():
        with meter(myself=False):
            rate = torcs.robot_ticks_per_second(CASES["circuit"].venue)
        kept.write_text(json.dumps([rate, meter.cost.peak_mb]))
    rate, peak_mb = json.loads(kept.read_text())
    meter.cost = Cost(ticks / rate, peak_mb)


def _value_iteration(size, meter, folder):
    from benchmarks.peers.value_iteration import Problem
    from simulation.racetrack.rules import Rules

    tracks = training.tracks(size)
    problems = [Problem(track.grid, Rules()) for track in tracks]
    with meter():
        moves = [each for problem in problems for each in problem.solve()]
    assert np.allclose(moves, training.optima(tracks), rtol=0, atol=1e-6)


VALUE_ITERATION = Peer("pymdptoolbox", _value_iteration, "MDPTOOLBOX")


def of(case, kind):
    if case.name not in _RIVALS:
        return None
    title, variable, _ = _RIVALS[case.name]
    return Peer(title, partial(_playing, case.name, kind), variable)


def of_training(case):
    if case.name == "circuit":
        return Peer("TORCS's robot, at its rate", _at_the_robots_rate)
    peer = of(case, "driven")
    return peer and Peer(f"{peer.name}, at its rate", partial(_at_its_rate, case.name), peer.needs)
