"""A proving ground: cars driven through the real kernels, with no seats in between."""

import numpy as np
import shapely

from simulation.discipline import Venue
from simulation.f1tenth import race as kernels
from simulation.f1tenth.maps.model import map_of, to_ring
from simulation.f1tenth.rules import Rules
from simulation.f1tenth.state import CHANNELS, PARAMS, SPEED_STEPS, STEER_STEPS
from simulation.f1tenth.world import F1tenthWorld, new_race

WHEELBASE_M = PARAMS["lf"] + PARAMS["lr"]


def venue(*walls, centreline=None, room_m=1.1):
    document = {"resolution_m": 0.05, "walls": [to_ring(np.array(w, float)) for w in walls]}
    if centreline is not None:
        rooms = [round(room_m * 100)] * len(centreline)
        document["loop"] = {
            "centreline": to_ring(centreline),
            "left_cm": rooms,
            "right_cm": rooms,
            "source": "drawn",
        }
    return Venue("proving ground", document)


def stadium(straight_m=20, radius_m=4, room_m=1.1, walled=True):
    """It starts at (0, 0) along +x, in the middle of a straight, and turns left."""
    spine = shapely.LineString([(-straight_m / 2, radius_m), (straight_m / 2, radius_m)])
    line = shapely.orient_polygons(spine.buffer(radius_m)).exterior
    start_m = line.project(shapely.Point(0, 0))
    along_m = start_m + np.linspace(0, line.length, int(line.length / 0.3), endpoint=False)
    centreline = shapely.get_coordinates(line.interpolate(along_m % line.length))
    road = shapely.orient_polygons(line.buffer(room_m))
    walls = [ring.coords for ring in (road.exterior, *road.interiors)] if walled else []
    return venue(*walls, centreline=centreline, room_m=room_m)


def outline(car, length_m=PARAMS["length"]):
    half = np.array([(1, 1), (-1, 1), (-1, -1), (1, -1)]) * (length_m / 2, PARAMS["width"] / 2)
    cos, sin = np.cos(car["heading"]), np.sin(car["heading"])
    return shapely.Polygon(half @ [(cos, sin), (-sin, cos)] + (car["x"], car["y"]))


class Rig:
    def __init__(self, place=None, poses=((0, 0, 0),), speeds=0, **rules):
        rules = Rules(**{"ticks": None if "laps" in rules else 100_000, **rules})
        self.map = map_of(place or venue())
        self.race = new_race(self.map, rules, 0, len(poses), poses)
        self.world = F1tenthWorld(self.race, rules)
        self.cars, self.car = self.race.cars, self.race.cars[0]
        self.cars["speed_m_s"] = speeds
        self._actions = np.zeros((len(poses), 2), np.int16)
        self._frame = np.zeros((len(poses), len(CHANNELS)), np.int32)

    def drive(self, speed, steer=0, ticks=1):
        """Each is one value for all the cars, or one for each. False if the match has ended."""
        self._actions[:, 0] = np.rint(np.multiply(speed, SPEED_STEPS))
        self._actions[:, 1] = np.rint(np.multiply(steer, STEER_STEPS))
        return all(self.world.step(self._actions, self._frame) for _ in range(ticks))

    def follow(self, points, speed=4):
        """Steer the first car through each of the points in turn."""
        for x, y in points:
            while np.hypot(dx := x - self.car["x"], dy := y - self.car["y"]) > 0.8:
                bearing = np.angle(complex(dx, dy) * np.exp(-1j * self.car["heading"]))
                if not self.drive(speed, np.clip(bearing, -0.4, 0.4), ticks=4):
                    return

    def start_again(self):
        kernels.start(self.race)
