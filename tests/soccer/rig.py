"""Robots and a ball driven through the real kernels, with no seats in between."""

import numpy as np
import shapely

from simulation.soccer import physics, state
from simulation.soccer.pitch import Pitch
from simulation.soccer.rules import Rules
from simulation.soccer.state import BALL_RADIUS_M, CHANNELS, ROBOT_M
from simulation.soccer.world import SoccerWorld, new_match

FULL = 127
STANDARD = Pitch()
COLUMNS = {channel.name: column for column, channel in enumerate(CHANNELS)}


def table_with(*robots, ball=(0, 0.5), pitch=STANDARD):
    """Each robot is x, y and heading."""
    table = state.new_table(pitch, len(robots))
    for body, pose in zip(table.bodies, [*robots, (*ball, 0)], strict=True):
        physics.place(body, *map(float, pose))
    return table


def drive(table, wheels, ticks):
    """Gives the bodies after each tick."""
    history = []
    for _ in range(ticks):
        table.bodies["left"][: len(wheels)] = [left for left, _ in wheels]
        table.bodies["right"][: len(wheels)] = [right for _, right in wheels]
        physics.advance(table)
        history.append(table.bodies.copy())
    return np.array(history)


def speed(bodies):
    return np.hypot(bodies["vx"], bodies["vy"])


def energy(bodies):
    return (speed(bodies) ** 2 / bodies["per_kg"] + bodies["spin"] ** 2 / bodies["per_kg_m2"]).sum(
        axis=-1
    ) / 2


def shapes(history, less_m):
    """Each body's outline, that much smaller all round, by tick."""
    corners = np.array([1 + 1j, -1 + 1j, -1 - 1j, 1 - 1j]) * (ROBOT_M / 2 - less_m)
    rim = np.exp(2j * np.pi * np.arange(24) / 24) * (BALL_RADIUS_M - less_m)
    centres, turns = history["x"] + 1j * history["y"], np.exp(1j * history["heading"])
    robots = centres[:, :-1, None] + turns[:, :-1, None] * corners
    ball = centres[:, -1:, None] + rim
    return np.hstack([shapely.polygons(np.stack([z.real, z.imag], -1)) for z in (robots, ball)])


def assert_solid(history, pitch=STANDARD, overlap_m=0.002):
    floor = shapely.Polygon(pitch.outline())
    shapely.prepare(floor)
    assert shapely.contains(floor, shapes(history, 0.0002)).all()
    outlines = shapes(history, overlap_m / 2)
    first, second = np.triu_indices(history.shape[1], 1)
    assert not shapely.intersects(outlines[:, first], outlines[:, second]).any()


def towards(bodies, x, y):
    """Wheels that take each robot to a point at full power."""
    turn = np.angle((x - bodies["x"] + 1j * (y - bodies["y"])) / np.exp(1j * bodies["heading"]))
    ahead = FULL * np.cos(turn).clip(0)
    return np.stack([ahead - 20 * turn, ahead + 20 * turn], -1).clip(-FULL, FULL)


def chase(seen):
    """A team's wheels, from its observation."""
    team = dict(zip(("x", "y", "heading"), seen["team"].T, strict=False))
    return 0.7 * towards(team, *seen["ball"][:2]).ravel()


def stand(seen):
    return np.zeros(6)


class Game:
    """Seat 0 wins the toss unless told otherwise, so robot n of the table is row n of a frame."""

    def __init__(self, seed=0, toss=0, seats=2, pitch=STANDARD, **rules):
        self.match = new_match(pitch, Rules(**rules), seed, seats, toss)
        self.world = SoccerWorld(self.match)
        self.bodies, self.seen = self.match.table.bodies, self.match.observations
        self.frame = np.zeros((len(self.bodies), len(CHANNELS)), np.int32)
        self.world.draw(self.frame)
        self.frames, self.is_going = [], True

    def __getitem__(self, channel):
        return self.frame[-1, COLUMNS[channel]]

    def put(self, index, x, y, heading=0.0, vx=0.0):
        physics.place(self.bodies[index], float(x), float(y), float(heading))
        self.bodies[index]["vx"] = vx

    def play(self, ticks=10**6, teams=(stand, stand), until=lambda game: False):
        for _ in range(ticks):
            actions = [team(seen) for team, seen in zip(teams, self.seen, strict=False)]
            self.is_going = self.world.step(np.rint(actions).astype(np.int16), self.frame)
            self.frames.append(self.frame.copy())
            if not self.is_going or until(self):
                break
        return self

    def to_whistle(self, ticks=1000, teams=(stand, stand)):
        return self.play(ticks, teams, until=lambda game: game["stopped"])

    def to_restart(self):
        placed = self["placed"]
        return self.play(until=lambda game: game["placed"] > placed)

    def score(self, seat):
        """Roll the ball in beside the keeper, and wait for the restart."""
        side = 1 if self.match.session["home"][0] == seat else -1
        self.put(-1, side * 0.74, 0.15, vx=side * 1.0)
        return self.to_whistle().to_restart() if self.is_going else self

    def outcomes(self):
        return self.world.outcomes()
