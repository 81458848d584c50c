"""Value iteration beside pymdptoolbox, and how finely the course template tells entries apart.

MDPTOOLBOX is a folder that holds the package `mdptoolbox`, version 4.0b3. Its time is that of
`run` alone, on sparse matrices of the reachable states. Ours includes finding those states.
"""

import io
import os
import sys
import time
from contextlib import redirect_stdout
from pathlib import Path
from unittest.mock import patch

import numpy as np
from scipy.sparse import csr_matrix

from benchmarks.report import Figure
from simulation.racetrack.discipline import DISCIPLINE
from simulation.racetrack.optimum import TOLERANCE, solve
from simulation.racetrack.rules import Rules
from simulation.racetrack.templates import COURSE
from simulation.racetrack.track import build_track, track_of
from simulation.scoring.kinds import KINDS
from simulation.scoring.runs import RUN_MEASURES, Run
from simulation.seats.sandboxed import SandboxedSeat
from tests.racetrack import reference
from tests.racetrack.driving import FunctionSeat, optimal, race

CLASSICS = Path(__file__).parents[2] / "shared" / "racetrack" / "tracks"
PEER = os.environ.get("MDPTOOLBOX")
ROUNDS = 5


def _ours(track, rules, rounds=ROUNDS):
    seconds = []
    for _ in range(rounds):
        started = time.thread_time()
        moves = [each for solution in solve(track, rules) for each in solution.moves]
        seconds.append(time.thread_time() - started)
    return min(seconds), moves


def _theirs(grid, rules):
    from mdptoolbox import mdp

    starts = reference.starts_of(grid)
    problems = [([start], start) for start in starts] if rules.crash == "restart" else [(starts,)]
    total, moves = 0.0, []
    for problem in problems:
        _, successors = reference.model(grid, *problem)
        count = len(successors)
        leads = [
            csr_matrix((np.ones(count), (np.arange(count), column)), (count, count))
            for column in successors.T
        ]
        chances = [(1 - rules.failure) * each + rules.failure * leads[4] for each in leads]
        rewards = -np.ones(successors.shape)
        rewards[0] = 0
        seconds = []
        for _ in range(ROUNDS):
            with patch("mdptoolbox.util.check"), redirect_stdout(io.StringIO()):
                solver = mdp.ValueIteration(chances, rewards, 1, TOLERANCE, max_iter=100_000)
            started = time.thread_time()
            solver.run()
            seconds.append(time.thread_time() - started)
        total += min(seconds)
        moves += [-value for value in solver.V[1 : 1 + len(problem[0])]]
    return total, moves


def _value_iteration():
    paths = sorted(CLASSICS.glob("*"))
    if not paths:
        raise SystemExit(f"This benchmark needs the classic tracks in {CLASSICS}.")
    for path in paths:
        track = track_of(DISCIPLINE.load_venue(str(path)))
        for rules in Rules(crash="stop"), Rules(crash="restart"):
            name = f"Value iteration: {path.stem}, {rules.crash}"
            seconds, moves = _ours(track, rules)
            yield Figure(name, 1000 * seconds, "ms")
            if PEER:
                their_seconds, their_moves = _theirs(track.grid, rules)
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
    if PEER:
        sys.path.append(PEER)
    yield from _value_iteration()
    yield from _resolution()
    seat = SandboxedSeat(DISCIPLINE.sample("simple"))
    match = race(DISCIPLINE.load_venue("hairpin"), seat, episodes=1000)
    yield Figure("Sandboxed racetrack match, simple", match.ticks / match.wall_seconds, "ticks/s")
