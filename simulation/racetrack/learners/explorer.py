"""Learns a racetrack by driving it: it remembers where each move led, and plans over that.

A move that it has never tried looks free, which draws it there. It creeps until it has found the
finish, then tries faster moves, and keeps the end of the budget for driving its best. To do better,
work out the walls from its crashes, so that fewer moves need trying.
"""

import numpy as np

TOP_SPEED = 3
SPEEDS = 2 * TOP_SPEED + 1
# Until these shares of the budget have been spent, it tries new moves of up to these speeds.
EXPLORING = ((0.15, 1), (0.45, 2), (0.85, 3))
PLAN_EVERY, SWEEPS = 200, 10
UNKNOWN, FINISH = -1, -2
NEVER = 1000.0
SPEED_OF = np.maximum.outer(*[abs(np.arange(SPEEDS) - TOP_SPEED)] * 2)


class Controller:
    def reset(self, info: dict) -> None:
        """Called before every episode, of the lessons and of the exam."""
        if info["episode"] == 0:
            self.budget, self.failure = info["learning"]["budget"], info["rules"]["failure"]
            self.cells: dict[tuple[int, int], int] = {}
            # By cell, vx and vy: the state that moving so leads to, and the moves left after that.
            self.leads_to = np.full((0, SPEEDS, SPEEDS), UNKNOWN)
            self.cost = np.zeros(self.leads_to.shape)
            self.ticks, self.curiosity = 0, 1
        if info["learning"]["is_exam"] and self.curiosity:
            self.plan(curiosity=0)
        self.last_move: tuple[int, int, int] | None = None

    def act(self, obs: dict) -> dict:
        """Beside x, y, vx and vy, obs has reward, mistake, finished, ended and ticks_left."""
        cell, vx, vy = self.cell(obs["x"], obs["y"]), obs["vx"] + TOP_SPEED, obs["vy"] + TOP_SPEED
        if obs["ticks_left"]:  # which is 0 in the exam
            self.learn(obs, cell, vx, vy)
        low_x, low_y = max(vx - 1, 0), max(vy - 1, 0)
        choices = self.cost[cell, low_x : vx + 2, low_y : vy + 2]
        right, down = divmod(int(choices.argmin()), choices.shape[1])
        self.last_move = cell, low_x + right, low_y + down
        return {"ax": low_x + right - vx, "ay": low_y + down - vy}

    def cell(self, x: int, y: int) -> int:
        number = self.cells.setdefault((x, y), len(self.cells))
        if number == len(self.cost):
            more = ((0, 50), (0, 0), (0, 0))
            self.leads_to = np.pad(self.leads_to, more, constant_values=UNKNOWN)
            self.cost = np.pad(self.cost, more)
            self.cost[number:] = np.where(self.curiosity >= SPEED_OF, 0, NEVER)
        return number

    def learn(self, obs: dict, cell: int, vx: int, vy: int) -> None:
        if self.last_move:
            # The acceleration may have failed. Only a crash hides the velocity that the car had.
            move = self.last_move if obs["mistake"] else (self.last_move[0], vx, vy)
            if not obs["mistake"] or self.leads_to[move] == UNKNOWN:
                state = (cell * SPEEDS + vx) * SPEEDS + vy
                self.leads_to[move] = FINISH if obs["finished"] else state
                near = self.cost[cell, max(vx - 1, 0) : vx + 2, max(vy - 1, 0) : vy + 2]
                self.cost[move] = 1 if obs["finished"] else 1 + near.min()
        self.ticks += 1
        if self.ticks % PLAN_EVERY == 0:
            spent = 1 - obs["ticks_left"] / self.budget
            curiosity = next((speed for until, speed in EXPLORING if spent < until), 0)
            self.plan(curiosity if (self.leads_to == FINISH).any() else 1)

    def plan(self, curiosity: int) -> None:
        """Value iteration. Unknown moves of up to the speed `curiosity` cost nothing."""
        sweeps = SWEEPS if curiosity == self.curiosity else 20 * SWEEPS
        self.curiosity = curiosity
        unknown = np.where(np.maximum(SPEED_OF, 1) <= curiosity, 0, NEVER)
        ends = np.where(self.leads_to == FINISH, 1, unknown)
        for _ in range(sweeps):
            best = self.cost.copy()  # of the velocities that one acceleration reaches
            for side in (best, best.swapaxes(1, 2)):
                before = side.copy()
                np.minimum(side[:, 1:], before[:, :-1], out=side[:, 1:])
                np.minimum(side[:, :-1], before[:, 1:], out=side[:, :-1])
            value = best + self.failure * (np.minimum(self.cost, best + 20) - best)
            self.cost = np.where(self.leads_to < 0, ends, 1 + value.take(self.leads_to))
