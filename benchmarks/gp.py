"""The paper's run of genetic programming on two cores, and the shipped team against the samples."""

from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

import racecraft
from benchmarks.report import Figure, on_cores

UNSEEN_SEEDS = 2_000_000  # training's are far below
MATCHES = {"chaser": 100, "simple": 10}


def _papers_run():
    with TemporaryDirectory() as folder, on_cores(2):
        options = {"method": "gp", "out": Path(folder) / "follower.py", "workers": 2}
        racecraft.train(
            "soccer", "follow-eight", population=2, generations=1, **options
        )  # loads it
        run = racecraft.train("soccer", "follow-eight", population=500, generations=50, **options)
    yield Figure("GP, 500 x 50 on eight scenarios", run.wall_seconds, "s", ("<=", 60))
    yield Figure("Ticks simulated", run.ticks / 1e6, "M")


def _team_against(rival, count):
    """Whole matches in the sandbox, in which the teams take the seats in turn."""
    scores = []
    for number in range(count):
        order = -1 if number % 2 else 1
        teams = ["sample:gp-team", f"sample:{rival}"][::order]
        match = racecraft.run("soccer", "standard", *teams, seed=UNSEEN_SEEDS + number)
        assert all(result.status == "ok" for result in match.results), match
        scores.append([result.outcome.score for result in match.results[::order]])
    name, target = f"gp-team against {rival}", (">=", count // 2 + 1) if rival == "chaser" else None
    yield Figure(f"{name}: won", sum(a > b for a, b in scores), f"of {count}", target)
    yield Figure("Drawn", sum(a == b for a, b in scores), "")
    yield Figure("Goals", fmean(ours for ours, _ in scores), "a match")
    yield Figure("Goals against", fmean(theirs for _, theirs in scores), "a match")


def gp():
    yield from _papers_run()
    for rival, count in MATCHES.items():
        yield from _team_against(rival, count)
