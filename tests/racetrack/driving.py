"""Plays racetrack matches with functions in the seats."""

import struct

from simulation.discipline import Venue
from simulation.match import play
from simulation.racetrack.discipline import DISCIPLINE
from simulation.racetrack.optimum import solve
from simulation.racetrack.rules import Rules
from simulation.racetrack.track import track_of
from simulation.results import MatchSpec
from simulation.seats.base import SeatReport


def venue_of(*rows):
    return Venue("Test", {"grid": list(rows)})


class FunctionSeat:
    """`choose` takes the states of this episode so far, and gives ax and ay."""

    def __init__(self, choose):
        self.choose, self.infos, self.episodes = choose, [], []

    def open(self, briefing):
        return {}

    def reset(self, info):
        self.infos.append(info)
        self.episodes.append([])

    def act(self, tick, observation, action):
        self.episodes[-1].append(struct.unpack("4q", observation))
        action[:] = struct.pack("2d", *self.choose(self.episodes[-1]))

    def close(self):
        return SeatReport()


def race(venue, *seats, seed=0, replay=None, **rules):
    names = tuple(f"Seat {n}" for n in range(len(seats)))
    return play(MatchSpec(DISCIPLINE.name, venue, rules, seed, names), seats, replay=replay)


def optimal(venue, **rules):
    """For a `FunctionSeat`: the best policy under these rules."""
    track, policies = track_of(venue), {}
    for solution in solve(track, Rules(**rules)):
        starts = map(tuple, track.starts[solution.starts].tolist())
        policies |= dict.fromkeys(starts, solution.policy())

    def choose(seen):
        x, y, vx, vy = seen[-1]
        action = int(policies[seen[0][:2]][track.numbers[y, x], vy + 5, vx + 5])
        return action % 3 - 1, action // 3 - 1

    return choose
