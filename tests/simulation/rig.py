"""A proving ground: cars driven by hand through the real kernels, with no seats in between."""

import math

import numpy as np

from simulation.actions import control_table, round_actions
from simulation.circuit import race as kernels
from simulation.circuit.blueprint import STANDARD_SURFACES, Blueprint, Section, Verge
from simulation.circuit.discipline import DISCIPLINE
from simulation.circuit.engine import FINAL_RATIO, RATIOS_FROM_REVERSE
from simulation.circuit.rules import Rules, Setup
from simulation.circuit.state import CONTROLS, TICK_S
from simulation.circuit.track import build_track
from simulation.circuit.venues import track_of
from simulation.circuit.world import CircuitWorld, new_race

TABLE = control_table(CONTROLS)


def stadium(straight_m=1000, radius_m=100, width=20, side=0, surface="asphalt", **section):
    """Two straights and two left-hand half circles, starting along +x from mid-straight."""
    verge = Verge(side=side, **section.pop("verge", {}))
    shape = [(straight_m / 2, 0), (math.pi * radius_m, math.pi), (straight_m, 0)]
    shape += [(math.pi * radius_m, math.pi), (straight_m / 2, 0)]
    common = {"width": width, "surface": surface, "left": verge, "right": verge, **section}
    sections = [Section(length=length, turn=turn, **common) for length, turn in shape]
    return build_track(Blueprint(surfaces=STANDARD_SURFACES, sections=sections))


def plain(surface="asphalt"):
    """A flat surface 600 m across and 16 km long."""
    track = stadium(
        16_000, 2000, width=100, side=200, surface=surface, verge={"side_surface": surface}
    )
    track.gates["barrier_m"] = track.gates["nearest_barrier_m"] = 1500
    return track


def shipped(name):
    return track_of(DISCIPLINE.load_venue(name))


class Rig:
    def __init__(self, track, cars=1, angles=None, seed=0, **rules):
        rules = Rules(**{"jitter": False, "ticks": 1_000_000, **rules})
        setup = Setup(angles=angles) if angles else Setup()
        self.track = track
        self.race = new_race(track, rules, seed, [setup] * cars)
        self.world = CircuitWorld(self.race)
        self.cars = self.race.cars
        self.car = self.cars[0]
        self.obs = self.race.observations[0]
        self.frame = np.zeros((cars, 14), np.int32)
        self._rounded = np.zeros((cars, len(CONTROLS)), np.int16)
        self._clamped = np.zeros(self._rounded.shape, np.int64)

    @property
    def seconds(self):
        return int(self.race.session["tick"][0]) * TICK_S

    def place(self, index=0, *, along_m, left_m=0.0, turned_deg=0.0, km_h=0.0, gear=0):
        """Put a car `along_m` past the line, rolling in the direction of its nose."""
        gates, car = self.track.gates, self.cars[index]
        along_m %= self.track.length_m
        x, y, heading = (
            np.interp(along_m, gates["distance_m"], gates[f]) for f in ("x", "y", "heading")
        )
        car["x"], car["y"] = x - math.sin(heading) * left_m, y + math.cos(heading) * left_m
        car["cell"] = np.searchsorted(gates["distance_m"], along_m, side="right") - 1
        car["heading"] = heading = heading + math.radians(turned_deg)
        car["sin"], car["cos"] = math.sin(heading), math.cos(heading)
        car["vx"], car["vy"] = km_h / 3.6 * car["cos"], km_h / 3.6 * car["sin"]
        car["yaw_rate"] = 0
        car["spin_rad_s"] = km_h / 3.6 / np.array([0.3306, 0.3306, 0.3276, 0.3276])
        car["gear"] = gear
        geared_rad_s = car["spin_rad_s"][3] * RATIOS_FROM_REVERSE[gear + 1] * FINAL_RATIO
        car["engine_rad_s"] = max(geared_rad_s, 94.2478)
        kernels.start(self.race)
        return self

    def tick(self, *actions, **action):
        """One action as keywords for the first car, or a dict per car."""
        actions = [*(actions or [action]), *[{}] * len(self.cars)][: len(self.cars)]
        wanted = np.array([[a.get(c.name, np.nan) for c in CONTROLS] for a in actions], float)
        round_actions(wanted, TABLE, self._rounded, self._clamped)
        return self.world.step(self._rounded, self.frame)

    def hold(self, seconds, **action):
        for _ in range(round(seconds / TICK_S)):
            self.tick(**action)
        return self

    def until(self, reached, *, at_most_s=200, **action):
        """Hold an action until `reached(obs)`, and give the seconds and metres that it took."""
        start_s, start_m = self.seconds, float(self.obs["distRaced"])
        while not reached(self.obs):
            assert self.seconds - start_s < at_most_s, "it never got there"
            self.tick(**action)
        return self.seconds - start_s, float(self.obs["distRaced"]) - start_m


def steady_cornering(km_h, steer, gear):
    """Hold the speed, ramp the steering over 3 s, hold it for 5 s, and average the last 2 s."""
    rig = Rig(plain(), fuel=False).place(along_m=1000, km_h=km_h, gear=gear)
    throttle, samples = 0.3, []
    for tick in range(400):
        lacking = km_h - math.hypot(rig.obs["speedX"], rig.obs["speedY"])
        throttle = min(max(throttle + 0.004 * lacking, 0), 1)
        rig.tick(accel=throttle + 0.1 * lacking, steer=steer * min(tick / 150, 1), gear=gear)
        samples.append((rig.car["yaw_rate"], rig.obs["speedX"], rig.obs["speedY"], throttle))
    yaw_rate, ahead, left, throttle = np.mean(samples[-100:], axis=0)
    return {
        "yaw_rate": yaw_rate,
        "km_h": math.hypot(ahead, left),
        "slip_deg": math.degrees(math.atan2(left, ahead)),
        "accel": throttle,
    }
