"""The driver behind the quicker samples, which differ in their settings.

It points the car at the longest range finder, which clips apexes without any map, and goes no
faster than lets it brake within that distance.
"""

import math

ANGLES = [-90, -60, -40, -28, -19, -12, -7, -4, -1.5, 0, 1.5, 4, 7, 12, 19, 28, 40, 60, 90]
WHEEL_RADIUS = 0.3276


class Racer:
    angles = ANGLES
    top_speed = 320.0  # km/h
    corner_speed = 55.0  # km/h, with a wall just ahead
    braking = 13.0  # m/s2 that it counts on
    margin = 2.2  # metres that it keeps from the edge
    room = 1.0  # how much it gives way to other cars

    def reset(self, info: dict) -> None:
        self.rays = [50.0] * len(ANGLES)
        self.smoothing = 0.25 if info["rules"]["noise"] else 1.0
        self.lock = 45 if info["rules"]["preset"] == "2008" else 21  # degrees at full steer
        self.slow_ticks = 0
        self.reverse_ticks = 0

    def act(self, obs: dict) -> dict:
        speed, angle, position = obs["speedX"], obs["angle"], obs["trackPos"]
        self.slow_ticks = self.slow_ticks + 1 if speed < 4 and not self.reverse_ticks else 0
        if self.slow_ticks > 60:
            self.reverse_ticks = 110
        if self.reverse_ticks or abs(position) > 1 or abs(angle) > 0.9:
            return self.recover(speed, angle - max(-0.6, min(0.6, position / 2)))

        rays = obs["track"].tolist()
        if self.smoothing < 1:
            rays = [a + (b - a) * self.smoothing for a, b in zip(self.rays, rays, strict=True)]
            self.rays = rays
        sight = max(rays)
        aim = -math.radians(ANGLES[9 if rays[9] >= sight else rays.index(sight)])
        # The longest ray grazes the inside edge, so lean away from any edge that is near.
        aim += 0.09 * (max(self.margin - rays[18], 0) - max(self.margin - rays[0], 0))

        cars = obs["opponents"].tolist()
        ahead = 200.0
        if min(cars) < 60:
            dodge, ahead = self.watch_traffic(cars, speed, rays)
            aim += dodge
        steer = aim * 220 / (60 + speed)

        room = max(max(rays[8:11]) * 0.7 + sight * 0.3 - 14, 0)
        target = math.sqrt(self.corner_speed**2 + 2 * self.braking * room * 3.6**2)
        target = min(target, self.top_speed, ahead)
        return {"steer": self.steering(steer), **self.pedals(obs, target)}

    def steering(self, share_of_21_degrees: float) -> float:
        return max(-1.0, min(1.0, share_of_21_degrees)) * 21 / self.lock

    def watch_traffic(self, cars: list, speed: float, rays: list) -> tuple:
        """How far to turn away from other cars, and the speed that the one in front allows."""
        if len(cars) == 18:  # the 2008 car sees only those in front
            cars = [100] * 9 + cars + [100] * 9
        dodge = 0.03 * (max(4.5 - min(cars[20:31]), 0) - max(4.5 - min(cars[5:16]), 0))
        left, right = min(cars[16:18]), min(cars[18:20])
        if min(left, right) < 12 + speed / 6:
            go_left = rays[0] > 3.5 and (right < left or rays[18] < 3.5)
            dodge += 0.05 if go_left else -0.05
        gap = min(cars[17], cars[18])
        return dodge * self.room, 25 + (gap - 5) * 14 / self.room

    def pedals(self, obs: dict, target: float) -> dict:
        speed, slide = obs["speedX"], abs(obs["speedY"])
        wheels = obs["wheelSpinVel"].tolist()
        slip = ((wheels[2] + wheels[3]) / 2 * WHEEL_RADIUS * 3.6 - speed) / max(speed, 40)
        if speed > target:
            brake = min((speed - target) / 12, 0.55 + speed / 500, 1.6 + slip * 6, 1.0)
            return {"brake": max(brake, 0.0)}
        accel = min((target - speed) / 5, 1.8 - slip * 7 - slide / 14, 1.0)
        return {"accel": max(accel, 0.0)}

    def recover(self, speed: float, aim: float) -> dict:
        aim = math.remainder(aim, math.tau)
        steer = self.steering(aim * 2.5)
        if self.reverse_ticks:
            lined_up = abs(aim) < 0.25 and self.reverse_ticks < 60
            self.reverse_ticks = 0 if lined_up else self.reverse_ticks - 1
            return {"gear": -1, "accel": 0.7 if speed > -15 else 0, "steer": -steer}
        target = 50 if abs(aim) < 0.5 else 20
        if speed < -1 or speed > target + 10:
            return {"brake": 0.3, "steer": steer}
        return {"accel": (0.8 if speed < 8 else 0.35) if speed < target else 0, "steer": steer}
