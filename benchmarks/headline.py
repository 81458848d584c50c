"""The two headline figures, each beside TORCS and beside its floor.

All is on CG track 3 and one core. Each round measures everything in turn, and a ratio is the
median of those within a round. The core must be otherwise idle, or the relay rests.
"""

import os
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import racecraft
from benchmarks import kernel, rollouts, round_trip, scr
from benchmarks.peers import torcs
from benchmarks.report import Figure, on_cores

ROUNDS, TARGET = 5, (">=", 10)
TRACK = str(torcs.YARDSTICK_TRACK)
PLAIN = Path(__file__).parent / "drivers" / "plain_circuit.py"


def _match(controller):
    with TemporaryDirectory() as folder:
        replay = Path(folder, "replay")
        match = racecraft.run("circuit", TRACK, controller, ticks=10_000, seed=0, replay=replay)
    assert match.ticks == 10_000 and match.results[0].outcome.score > 3000, match
    return match.ticks / match.wall_seconds


def _tuning():
    return rollouts.whole_run("tune", 1, TRACK, generations=2, population=6)


def _on_one_core(measure):
    with on_cores(1):
        return measure()


def _torcs_with_a_client():
    """On one core or on two, whichever suits it."""
    speeds = []
    for cores in (1, 2):
        with on_cores(cores):
            speeds.append(1 / scr.drive_through(torcs.scr_client).tick_s)
    return max(speeds)


def _beside(peer_name, peer, trials):
    """`trials` has a measure and a target for each name. `peer` may be None."""
    rounds = [
        {name: _on_one_core(measure) for name, (measure, _) in trials.items()}
        | ({peer_name: peer()} if peer else {})
        for _ in range(ROUNDS)
    ]
    if peer:
        yield Figure(peer_name, median(speeds[peer_name] for speeds in rounds), "ticks/s")
    else:
        print(f"No ratios to {peer_name}: see benchmarks/peers/torcs.py.")
    for name, (_, target) in trials.items():
        yield Figure(name, median(speeds[name] for speeds in rounds), "ticks/s")
        if peer:
            ratio = median(speeds[name] / speeds[peer_name] for speeds in rounds)
            yield Figure("", ratio, "x TORCS", target)


def headline():
    if not torcs.YARDSTICK_TRACK.exists():
        print("This part needs Debian's torcs-data package.")
        return
    yield from _beside(
        "TORCS with a Python client",
        _torcs_with_a_client if torcs.WITH_SCR in os.environ else None,
        {
            "A sandboxed match of sample:simple": (partial(_match, "sample:simple"), TARGET),
            "A sandboxed match of a student's driver": (partial(_match, PLAIN), TARGET),
            "Floor: the bare round trip, by yielding": (round_trip.by_yielding, None),
            "The same by pipes, as a busy core has it": (round_trip.by_pipes, None),
        },
    )
    yield from _beside(
        "TORCS's built-in robot",
        partial(_on_one_core, torcs.robot_ticks_per_second) if torcs.has_robot() else None,
        {
            f"Rollouts of {name}": (rollouts.timer(name, 1, [TRACK]), target and TARGET)
            for name, target in rollouts.TARGETS.items()
        }
        | {
            "tune of sample:simple, sandboxed": (_tuning, None),
            "Floor: the bare kernel": (partial(kernel.car_ticks_per_second, TRACK), None),
        },
    )
