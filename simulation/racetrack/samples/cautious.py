"""Creeps along the shortest way to the finish, one cell a move.

It takes two or three times the moves that it needs. To do better, go faster where there is room to
brake, or work out the best action for every (x, y, vx, vy) by value iteration or Q-learning.
"""

import heapq
import math
from collections.abc import Callable

STEPS = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]


class Controller:
    def reset(self, info: dict) -> None:
        """Called before every episode. The track is the same in all, so plan only once."""
        if info["episode"] == 0:
            self.distances = distances_to_finish(info["grid"])

    def act(self, obs: dict) -> dict:
        """x is the column and y the row, which grows downwards. All four are whole numbers."""
        x, y, vx, vy = obs["x"], obs["y"], obs["vx"], obs["vy"]

        def way_left(step: tuple) -> float:
            return math.hypot(*step) + self.distances.get((x + step[0], y + step[1]), math.inf)

        # The velocities that one acceleration can reach, with standing still as the last resort.
        steps = [(dx, dy) for dx, dy in STEPS if abs(dx - vx) <= 1 and abs(dy - vy) <= 1]
        dx, dy = min(steps, key=lambda step: way_left(step) + (step == (0, 0)) / 2)
        return {"ax": dx - vx, "ay": dy - vy}


def distances_to_finish(grid: list[str], toll: Callable = lambda x, y: 1) -> dict:
    """By (x, y). grid[y][x] is "#" for wall, "." for track, "S" for start or "F" for finish.
    A step counts `toll` times its length."""
    cells = {(x, y): cell for y, row in enumerate(grid) for x, cell in enumerate(row)}
    waiting = sorted((0.0, x, y) for (x, y), cell in cells.items() if cell == "F")
    distances = {}
    while waiting:
        distance, x, y = heapq.heappop(waiting)
        if (x, y) not in distances:
            distances[x, y] = distance
            price = toll(x, y)
            for dx, dy in STEPS:
                if cells.get((x + dx, y + dy), "#") != "#":
                    further = distance + price * math.hypot(dx, dy)
                    heapq.heappush(waiting, (further, x + dx, y + dy))
    return distances
