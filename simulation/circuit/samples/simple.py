"""A steady driver to start from. It follows the middle of the road, slows to a speed from which
it can stop for what it sees, goes round other cars, and backs out when it is stuck.

Steer +1 is full left. Speeds are km/h, and there are 50 ticks to a second.
"""

import math

TOP_SPEED = 190
CORNER_SPEED = 38  # with a wall just ahead
BRAKING = 6.5  # m/s2 that it counts on; the car can do about twice that, even on dirt
OFF_ROAD_SPEED = 35.0
WHEEL_RADIUS = 0.3276


def clamp(value: float, low: float, high: float) -> float:
    return low if value < low else high if value > high else value


class Controller:
    def reset(self, info: dict) -> None:
        self.lock = 45 if info["rules"]["preset"] == "2008" else 21  # degrees at full steer
        self.lane = 0.0  # the trackPos that it aims for
        self.sight = 50.0
        self.slow_ticks = 0
        self.reverse_ticks = 0

    def act(self, obs: dict) -> dict:
        speed, angle, position = obs["speedX"], obs["angle"], obs["trackPos"]
        ahead = self.watch_traffic(obs)

        # Aim at a point in its lane, further on the faster it goes.
        off_lane = clamp(position - self.lane, -1.5, 1.5)
        aim = angle - math.atan(off_lane * 6 / (5 + abs(speed) / 9))
        aim = math.remainder(aim, math.tau)  # the short way round, when facing backwards
        steer = clamp(aim * 3.5, -1.0, 1.0) * 21 / self.lock

        if self.is_backing_out(speed):
            if abs(aim) < 0.25 and self.reverse_ticks < 75:
                self.reverse_ticks = 0
            return {"gear": -1, "accel": 0.7 if speed > -15 else 0, "steer": -steer}

        if abs(position) > 1 or abs(angle) > 1:
            target = OFF_ROAD_SPEED if abs(angle) < 1 else 15
        else:
            # Averaging over a few ticks copes with sensor noise.
            self.sight += (max(obs["track"][8:11].tolist()) - self.sight) * 0.3
            room = self.sight - 12 if self.sight > 12 else 0.0
            target = math.sqrt(CORNER_SPEED**2 + 2 * BRAKING * room * 3.6**2)
        target = min(target, TOP_SPEED, 20 + 7 * (ahead - 5))

        # Ease off when the rear wheels spin faster than the car goes.
        wheels = obs["wheelSpinVel"].tolist()
        spin = (wheels[2] + wheels[3]) / 2 * WHEEL_RADIUS * 3.6 - speed
        accel = min((target - speed) / 8, 1.6 - spin / 5 - abs(obs["speedY"]) / 12)
        brake = clamp((speed - target) / 25, 0.0, 0.45) if speed > 0 else min(-speed / 10, 1.0)
        return {"accel": clamp(accel, 0.0, 1.0), "brake": brake, "steer": steer}

    def watch_traffic(self, obs: dict) -> float:
        """Move over for a car in front or alongside. Gives the distance to one dead ahead."""
        cars = obs["opponents"]  # 36 sectors, clockwise from behind
        nearest = cars.item(cars.argmin())
        wanted, ahead = 0.0, 100.0
        if nearest < 100:  # any further is no concern yet
            cars = cars.tolist()
            if len(cars) == 18:  # the 2008 car sees only those in front
                cars = [100] * 9 + cars + [100] * 9
            left, right, ahead = min(cars[15:18]), min(cars[18:21]), min(cars[17], cars[18])
            if nearest < 5 and min(cars[6:15]) < 5:
                wanted = obs["trackPos"] - 0.3
            elif nearest < 5 and min(cars[21:30]) < 5:
                wanted = obs["trackPos"] + 0.3
            elif min(left, right) < 15 + obs["speedX"] / 4:
                wanted = self.lane * 9 if abs(self.lane) > 0.2 else (-1 if left < right else 1)
        self.lane += clamp(clamp(wanted, -0.55, 0.55) - self.lane, -0.015, 0.015)
        return ahead

    def is_backing_out(self, speed: float) -> bool:
        if self.reverse_ticks:
            self.reverse_ticks -= 1
            return True
        self.slow_ticks = self.slow_ticks + 1 if speed < 4 else 0
        if self.slow_ticks > 75:
            self.slow_ticks, self.reverse_ticks = 0, 125
        return False
