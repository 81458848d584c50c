"""Value iteration beside pymdptoolbox, and how finely the course template tells entries apart.

Our time includes finding the reachable states, which the peer is given.
"""

import os
import time

import numpy as np

from benchmarks.peers.value_iteration import FOLDER, Problem
from benchmarks.places import GRID_TRACKS
from benchmarks.report import Figure
from simulation.racetrack.discipline import DISCIPLINE
from simulation.racetrack.optimum import solve
from simulation.racetrack.rules import Rules
from simulation.racetrack.templates import COURSE
from simulation.racetrack.track import build_track, track_of
from simulation.scoring.kinds import KINDS
from simulation.scoring.runs import RUN_MEASURES, Run
from tests.racetrack.driving import FunctionSeat, optimal, race

ROUNDS = 5


def _fastest(solving, rounds=ROUNDS):
    seconds = []
    for _ in range(rounds):
        started = time.thread_time()
        moves = solving()
        seconds.append(time.thread_time() - started)
    return min(seconds), moves


def _ours(track, rules, rounds=ROUNDS):
    return _fastest(lambda: [each for part in solve(track, rules) for each in part.moves], rounds)


def _value_iteration():
    paths = sorted(GRID_TRACKS.glob("*"))
    if not paths:
        raise SystemExit(f"This benchmark needs the classic tracks in {GRID_TRACKS}.")
    for path in paths:
        track = track_of(DISCIPLINE.load_venue(str(path)))
        for rules in Rules(crash="stop"), Rules(crash="restart"):
            name = f"Value iteration: {path.stem}, {rules.crash}"
            seconds, moves = _ours(track, rules)
            yield Figure(name, 1000 * seconds, "ms")
            if FOLDER in os.environ:
                their_seconds, their_moves = _fastest(Problem(track.grid, rules).solve)
                assert np.allclose(moves, their_moves, rtol=0, atol=1e-6)
                yield Figure(
                    f"{name}, beside pymdptoolbox", their_seconds / seconds, "x", (">=", 5)
                )
    field = build_track((*["S" + "." * 199] * 20, *["." * 200] * 79, "." * 199 + "F"))
    for rules in Rules(crash="stop"), Rules(crash="restart"):
        name = f"Value iteration: 20,000 open cells, 20 starts, {rules.crash}"
        yield Figure(name, _ours(field, rules, rounds=1)[0], "s")


def _hesitant(choose, share, seed):
    """Waits on the start in so many of its episodes, which costs exactly that many moves."""
    rng = np.random.default_rng(seed)
    return lambda seen: (0, 0) if len(seen) == 1 and rng.random() < share else choose(seen)


def _resolution():
    """Two imperfect entries, of which the second takes a tenth of a move more."""
    spec = COURSE.stages[-1]
    kind, runs = KINDS[spec.kind], []
    venues = [DISCIPLINE.generate_venue(seed) for seed in range(spec.venue_count)]
    policies = [optimal(venue, failure=0) for venue in venues]
    for plan in kind.plan(spec, [0, 1], [], seed=1):
        [entry] = plan.competitors
        seat = FunctionSeat(_hesitant(policies[plan.venue], 0.1 * entry, plan.seed))
        outcome = race(venues[plan.venue], seat, seed=plan.seed, **spec.rules).results[0].outcome
        measures = map(outcome.measures.get, RUN_MEASURES)
        runs.append(
            Run(entry, plan.venue, plan.repeat, outcome.score, 1, True, False, 0, 0, *measures)
        )
    best, other = kind.score(spec, [0, 1], runs, 1, higher_is_better=False)
    assert (best.competitor, best.rank_high) == (0, 1)
    yield Figure(
        "Course: measured difference of entries 0.1 apart", other.score - best.score, "moves"
    )
    margin = max(each.score_high - each.score_low for each in (best, other)) / 2
    yield Figure("Course: half the 95% interval of their gaps", margin, "moves", ("<=", 0.05))


def racetrack():
    yield from _value_iteration()
    yield from _resolution()
