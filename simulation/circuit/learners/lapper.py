"""Learns a circuit by lapping it: a speed limit for every stretch of the road.

It starts slowly. A stretch gets faster each time it is passed calmly. After a slide or a run wide,
the stretches that led there get slower, and grow more carefully from then on. To do better, learn
the line too.
"""

import math
from collections import defaultdict

STRETCH_M = 20
FIRST_LIMIT, LEAST_LIMIT = 60.0, 30.0  # km/h
FIRST_GROWTH = 0.15
BRAKING = 8.0  # m/s2
BLAMED = 3  # stretches behind the car
WHEEL_RADIUS = 0.3276


class Controller:
    def reset(self, info: dict) -> None:
        """Called before every episode, of the lessons and of the exam."""
        if info["episode"] == 0:
            self.lock = 45 if info["rules"]["preset"] == "2008" else 21  # degrees at full steer
            self.limits: dict[int, float] = defaultdict(lambda: FIRST_LIMIT)
            self.growth: dict[int, float] = defaultdict(lambda: FIRST_GROWTH)
            self.stretches = 1  # in a lap, as far as it knows
        self.passed: list[tuple[int, float]] = []  # stretches, each with the speed at its start
        self.calm_from = 0  # in `passed`
        self.slow_ticks = 0

    def act(self, obs: dict) -> dict:
        """Beside the usual sensors, obs has reward, mistake, finished, ended and ticks_left."""
        speed = obs["speedX"]
        metres = obs["distFromStart" if "distFromStart" in obs else "distFromStartLine"]
        stretch = int(metres // STRETCH_M)
        if not self.passed or self.passed[-1][0] != stretch:
            self.stretches = max(self.stretches, stretch + 1)
            self.passed.append((stretch, speed))
            if obs["ticks_left"]:  # which is 0 in the exam
                self.dare()
            self.ahead = self.safe_speed(stretch + 1)
        if obs["ticks_left"] and (
            abs(obs["trackPos"]) > 0.7 or abs(obs["speedY"]) > 0.09 * speed + 3
        ):
            self.back_off()

        self.slow_ticks = self.slow_ticks + 1 if speed < 10 else 0
        if self.slow_ticks > 150 and obs["ticks_left"]:
            return {"restart": 1}
        way_m = (stretch + 1) * STRETCH_M - metres
        return self.drive(obs, min(self.limits[stretch], braked_from(self.ahead, way_m)))

    def dare(self) -> None:
        """Raise the limit of the stretch that it is now too late to blame, if it held the car."""
        if len(self.passed) - BLAMED - 2 >= self.calm_from:
            stretch, speed = self.passed[-BLAMED - 2]
            grown = self.limits[stretch] * (1 + self.growth[stretch])
            self.limits[stretch] = max(self.limits[stretch], min(grown, 1.5 * speed))

    def back_off(self) -> None:
        if len(self.passed) > self.calm_from:
            for stretch, speed in self.passed[-BLAMED - 1 :]:
                self.limits[stretch] = max(0.9 * min(self.limits[stretch], speed), LEAST_LIMIT)
                self.growth[stretch] /= 4
        self.calm_from = len(self.passed) + 1

    def safe_speed(self, first: int) -> float:
        """At the start of a stretch, to be able to keep every limit from there on."""
        limits = (self.limits[(first + ahead) % self.stretches] for ahead in range(25))
        return min(braked_from(limit, ahead * STRETCH_M) for ahead, limit in enumerate(limits))

    def drive(self, obs: dict, target: float) -> dict:
        speed, position = obs["speedX"], obs["trackPos"]
        aim = obs["angle"] - math.atan(max(-1.5, min(1.5, position)) * 6 / (5 + abs(speed) / 9))
        steer = max(-1.0, min(1.0, aim * 3.5)) * 21 / self.lock
        if abs(position) > 1 or abs(obs["angle"]) > 1:
            target = LEAST_LIMIT
        spin = sum(obs["wheelSpinVel"][2:].tolist()) / 2 * WHEEL_RADIUS * 3.6 - speed
        accel = min((target - speed) / 5, 1.6 - spin / 5 - abs(obs["speedY"]) / 12, 1.0)
        brake = min((speed - target) / 12, 0.5)
        return {"accel": max(accel, 0.0), "brake": max(brake, 0.0), "steer": steer}


def braked_from(speed: float, metres: float) -> float:
    """The speed from which braking over that way leaves this one."""
    return math.sqrt(speed**2 + 2 * BRAKING * metres * 3.6**2)
