"""Counts each cell's steps to the finish, and creeps to a neighbour that has fewer."""

from collections import deque

STEPS = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]


class Controller:
    def reset(self, info):
        grid = info["grid"]
        road = {(x, y) for y, row in enumerate(grid) for x, cell in enumerate(row) if cell != "#"}
        self.steps = {(x, y): 0 for x, y in sorted(road) if grid[y][x] == "F"}
        queue = deque(self.steps)
        while queue:
            x, y = queue.popleft()
            for cell in [(x + dx, y + dy) for dx, dy in STEPS]:
                if cell in road and cell not in self.steps:
                    self.steps[cell] = self.steps[x, y] + 1
                    queue.append(cell)

    def act(self, obs):
        x, y = obs["x"], obs["y"]
        dx, dy = min(STEPS, key=lambda step: self.steps.get((x + step[0], y + step[1]), 9999))
        return {"ax": max(-1, min(1, dx - obs["vx"])), "ay": max(-1, min(1, dy - obs["vy"]))}
