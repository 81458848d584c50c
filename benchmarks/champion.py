"""`sample:champion` on TORCS's tracks, none of which it was trained on.

The matches are compiled rollouts, which score what sandboxed ones do.
"""

import csv
import random
import time
from functools import cache
from statistics import fmean, median

import racecraft
from benchmarks.places import SHARED, TORCS_TRACKS
from benchmarks.report import Figure
from simulation.circuit.discipline import DISCIPLINE
from simulation.circuit.templates import ENTRIES_OF_2008
from simulation.circuit.training.wcci import installed_tracks, published
from simulation.training.method import Job
from simulation.training.policy import Policy
from simulation.training.rollouts import Rollouts
from simulation.training.trials import Trial

ROBOT_LAPS = SHARED / "circuit" / "robot-laps.csv"
BEST_OF_2008_M = dict(zip(published.TRACKS, map(max, *published.DISTANCES_M.values()), strict=True))


@cache
def _policy(name):
    return Policy.of_sample(DISCIPLINE, name)


@cache
def _venue(name):
    return DISCIPLINE.load_venue(str(name))


def torcs_tracks():
    return {path.stem: path for path in sorted(TORCS_TRACKS.glob("*/*/*.xml"))}


def tracks_of_2008():
    return dict(zip(published.TRACKS, installed_tracks(), strict=True))


def robot_laps_s():
    with ROBOT_LAPS.open() as file:
        return {row["track"]: float(row["best_lap_s"]) for row in csv.DictReader(file)}


def outcomes(tracks, seeds=(0,), rivals=(), **rules):
    """The champion's, on each track and seed. The seed also draws the grid."""
    trials = []
    for track in tracks:
        for seed in seeds:
            dice = random.Random(seed)
            field = tuple(_policy(name).player for name in dice.sample(rivals, len(rivals)))
            seat = ~seed % (len(rivals) + 1)
            trials.append(Trial(_venue(track), DISCIPLINE.rules(rules), seed, field, seat))
    policy = _policy("champion")
    rollouts = Rollouts(Job((), {}, None, 0, 1, print), DISCIPLINE, policy)
    return [each.outcome for each in rollouts.play([policy.player.parameters], trials)[0]]


def _against_robots(**rules):
    for name, robot_s in robot_laps_s().items():
        (outcome,) = outcomes([torcs_tracks()[name]], laps=3, **rules)
        best_s = min(outcome.measures["lap_times_s"])
        label = f"{name}: best of three laps, {best_s:.2f} s"
        yield Figure(label, 100 * best_s / robot_s, "% of robots'", ("<=", 110))


def _against_2008(**rules):
    for name, track in tracks_of_2008().items():
        distance_m = median(each.score for each in outcomes([track], range(10), **rules))
        yield Figure(f"{name}: median of ten runs", distance_m, "m", (">=", BEST_OF_2008_M[name]))
        races = outcomes([track], range(30), ENTRIES_OF_2008, laps=3, **rules)
        wins = sum(each.position == 1 for each in races)
        damages = [each.measures["damage"] for each in races]
        yield Figure("  Wins in 30 races against the five", wins, "", (">=", 16))
        yield Figure("  Races with no damage", damages.count(0), "")
        yield Figure("  Mean damage", fmean(damages), "")


def _everywhere(**rules):
    generated = [f"generated:{seed}" for seed in range(100, 130)]
    for label, tracks in {"TORCS": list(torcs_tracks().values()), "generated": generated}.items():
        runs = outcomes(tracks, laps=3, **rules)
        finished = sum(each.finished for each in runs)
        yield Figure(f"Of {len(runs)} {label} tracks, finished", finished, "", (">=", len(runs)))
        yield Figure("  With no damage", sum(not each.measures["damage"] for each in runs), "")


def champion():
    if not torcs_tracks():
        raise SystemExit("This benchmark needs Debian's torcs-data.")
    for rules in {}, {"noise": True}, {"preset": "2008"}:
        print(f"Rules: {rules or 'the defaults'}")
        yield from _against_robots(**rules)
        yield from _against_2008(**rules)
        yield from _everywhere(**rules)
    started = time.process_time()
    match = racecraft.run("circuit", "parkland", "sample:champion", trusted=True)
    tick_us = 1e6 * (time.process_time() - started) / match.ticks
    yield Figure("A tick of a match alone, in plain Python", tick_us, "us", ("<=", 2000))
