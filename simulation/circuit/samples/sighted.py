"""Drives by sight alone, so it needs the rule `vision`. It finds the road by its colour, follows
it up the picture, steers for its middle, and slows to a speed from which it can stop for its end.

Steer +1 is full left. Speeds are km/h, and there are 50 ticks to a second.
"""

import math

import numpy as np

# Asphalt, concrete, dirt, grass, sand and gravel as roads, and the start line's two colours.
ROADS = [(72, 76, 88), (150, 156, 156), (150, 105, 65), (125, 140, 60), (200, 160, 90)]
ROADS += [(140, 130, 100), (35, 35, 50), (250, 250, 225)]
TOP_SPEED = 190
CORNER_SPEED = 45
BRAKING = 8.5  # m/s2 that it counts on
WHEEL_RADIUS = 0.3276


def colour_number(pixels: np.ndarray) -> np.ndarray:
    """Of 5 bits to a channel."""
    return (pixels >> 3) @ np.array([1024, 32, 1], np.int32)


class Controller:
    def reset(self, info: dict) -> None:
        if "image" not in info["sensors"]:
            raise RuntimeError("this driver needs a camera: set the rule vision=on")
        self.height, self.width, _ = info["sensors"]["image"]
        self.focal = self.width / 2 / math.tan(math.radians(info["camera"]["fov_deg"]) / 2)
        self.eye_height = info["camera"]["height_m"]
        self.lock = 45 if info["rules"]["preset"] == "2008" else 21  # degrees at full steer
        self.is_road = np.zeros(2**15, bool)
        shades = np.linspace(0.8, 1.02, 200)[:, None, None] * ROADS
        self.is_road[colour_number(shades.astype(int))] = True
        self.aim = 0.0  # radians to the left
        self.sight = 30.0
        self.slow_ticks = 0
        self.reverse_ticks = 0

    def act(self, obs: dict) -> dict:
        speed = obs["speedX"]
        road = self.follow_road(self.is_road[colour_number(obs["image"])])
        if road:
            self.aim, sight = self.read(road, speed)
        else:  # turn further towards where it was last seen
            self.aim, sight = math.copysign(0.6, self.aim), 0.0
        self.sight += (sight - self.sight) * 0.2
        steer = max(-1.0, min(1.0, self.aim * 130 / (40 + abs(speed)))) * 21 / self.lock
        if self.is_backing_out(speed):
            return {"gear": -1, "accel": 0.7 if speed > -15 else 0, "steer": -steer}

        target = math.sqrt(CORNER_SPEED**2 + 2 * BRAKING * max(self.sight - 10, 0) * 3.6**2)
        target = min(target if road else 20, TOP_SPEED)
        # Ease off when the rear wheels spin faster than the car goes.
        spin = obs["wheelSpinVel"][2:].mean() * WHEEL_RADIUS * 3.6 - speed
        accel = min((target - speed) / 8, 1.6 - spin / 5 - abs(obs["speedY"]) / 12, 1.0)
        brake = min((speed - target) / 25, 0.45) if speed > 0 else -speed / 10
        return {"accel": max(accel, 0.0), "brake": max(min(brake, 1.0), 0.0), "steer": steer}

    def follow_road(self, is_road: np.ndarray) -> list:
        """From the bottom up: a row, and the first and last column of the road in it. Where a
        car splits the road, it takes the wider way past."""
        stretches: list = [[] for _ in range(self.height)]
        rows, columns = np.nonzero(np.diff(is_road, axis=1, prepend=False, append=False))
        for row, (first, end) in zip(
            rows[::2].tolist(), columns.reshape(-1, 2).tolist(), strict=True
        ):
            stretches[row].append((first, end - 1))
        road, left, right = [], 0, self.width - 1
        for row in reversed(range(self.height)):
            joining = [s for s in stretches[row] if s[0] <= right + 2 and s[1] >= left - 2]
            if joining:
                left, right = max(joining, key=lambda s: min(s[1], right) - max(s[0], left))
                road.append((row, left, right))
            elif road:
                break
        return road

    def read(self, road: list, speed: float) -> tuple:
        """The bearing to steer for, and the metres of road that lie straight ahead."""
        middle = (self.width - 1) / 2
        reach = 9 + abs(speed) / 9
        aim = sight = 0.0
        is_clear = True
        for row, left, right in road:
            distance = self.eye_height * self.focal / max(row + 0.5 - self.height / 2, 0.5)
            if distance <= reach or row == road[0][0]:
                aim = math.atan((middle - (left + right) / 2) / self.focal)
            is_clear = is_clear and left - 1 <= middle <= right + 1
            if is_clear:
                sight = distance
        return aim, sight

    def is_backing_out(self, speed: float) -> bool:
        if self.reverse_ticks:
            self.reverse_ticks -= 1
            return True
        self.slow_ticks = self.slow_ticks + 1 if speed < 4 else 0
        if self.slow_ticks > 75:
            self.slow_ticks, self.reverse_ticks = 0, 100
        return False
