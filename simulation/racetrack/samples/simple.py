"""Looks two moves ahead, failures included, and then asks where braking would bring it to rest."""

from collections import Counter
from functools import cache

from cautious import STEPS, distances_to_finish

MAX_SPEED = 5


class Controller:
    foresight = 2  # moves
    pace = 2.0  # cells a move, as it expects to drive the rest
    braking_share = 0.25  # of the moves of a full stop, which it will seldom have to make
    restart_moves = 15  # what it supposes that being sent back costs
    heeds_failure = True

    def reset(self, info: dict) -> None:
        if info["episode"] == 0:
            self.grid, self.restarts = info["grid"], info["rules"]["crash"] == "restart"
            self.distances = distances_to_finish(self.grid, self.toll)
            self.failure = info["rules"]["failure"] if self.heeds_failure else 0.0
            self.cost = cache(self._cost)
        self.visits: Counter = Counter()

    def toll(self, x: int, y: int) -> float:
        """A narrow passage is slow, and where a crash restarts the race it is a gamble too."""
        around = "".join(row[max(x - 1, 0) : x + 2] for row in self.grid[max(y - 1, 0) : y + 2])
        is_narrow = len(around.replace("#", "")) <= 4
        return 1 + is_narrow * (4 if self.restarts else 0.5)

    def act(self, obs: dict) -> dict:
        x, y, vx, vy = obs["x"], obs["y"], obs["vx"], obs["vy"]
        self.visits[x, y, vx, vy] += 1

        def cost_of(action: tuple) -> float:
            velocity = faster(vx, action[0]), faster(vy, action[1])
            # Where it has been before grows dearer, so that it never dithers for ever.
            habit = self.visits[self.move(x, y, *velocity)[1]] / 4
            return self.cost(x, y, *velocity, self.foresight - 1) + habit

        ax, ay = min(STEPS, key=cost_of)
        return {"ax": ax, "ay": ay}

    def _cost(self, x: int, y: int, vx: int, vy: int, choices: int) -> float:
        """About how many moves remain after this one, with so many choices looked into."""
        cell, (x, y, vx, vy) = self.move(x, y, vx, vy)
        if cell == "F":
            return 0.0
        penalty = self.restart_moves if cell == "#" and self.restarts else 0
        if choices:
            costs = {
                (ax, ay): self.cost(x, y, faster(vx, ax), faster(vy, ay), choices - 1)
                for ax, ay in STEPS
            }
            best = min(costs.values())
            return penalty + 1 + best + self.failure * (costs[0, 0] - best)
        if vx or vy:
            return self.braking_share + self.cost(x, y, slower(vx), slower(vy), 0)
        return penalty + 1 + self.distances[x, y] / self.pace

    def move(self, x: int, y: int, vx: int, vy: int) -> tuple[str, tuple]:
        """The last cell met, and the x, y, vx and vy after the move."""
        cell = "."
        for dx, dy in path(vx, vy):
            cell = self.grid[y + dy][x + dx] if (x + dx, y + dy) in self.distances else "#"
            if cell == "#":
                return cell, (x, y, 0, 0)
            x, y = x + dx, y + dy
            if cell == "F":
                break
        return cell, (x, y, vx, vy)


@cache
def path(vx: int, vy: int) -> list[tuple[int, int]]:
    """The steps from cell to cell along a straight line. At a corner, it steps diagonally."""
    steps, columns, rows = [], 0, 0
    while (columns, rows) != (abs(vx), abs(vy)):
        lean = (2 * columns + 1) * abs(vy) - (2 * rows + 1) * abs(vx)
        steps.append((sign(vx) * (lean <= 0), sign(vy) * (lean >= 0)))
        columns, rows = columns + (lean <= 0), rows + (lean >= 0)
    return steps


def faster(speed: int, acceleration: int) -> int:
    return min(max(speed + acceleration, -MAX_SPEED), MAX_SPEED)


def slower(speed: int) -> int:
    return speed - sign(speed)


def sign(number: int) -> int:
    return (number > 0) - (number < 0)
