"""Learns the standard network's weights by an evolution strategy, on any discipline.

Each generation tries weights drawn round a mean, and moves the mean to the better ones. To do
better, adapt the step or the covariance, as CMA-ES does, or spend less on hopeless weights.
"""

import numpy as np

POPULATION, PARENTS = 24, 6
FIRST_STEP, LAST_STEP = 0.35, 0.08
PATIENCE = 40  # generations without a finish, after which it takes itself to be in a dead end
FIRST_TICKS, LAST_TICKS = 1000, 5000  # of a trial, unless the rules end it sooner


class Controller:
    def reset(self, info: dict) -> None:
        """Called once, before the first trial."""
        self.random = np.random.default_rng(info["seed"])
        self.budget = info["learning"]["budget"]
        # A car that has left a circuit seldom comes back. On a grid, a crash costs only a move.
        self.on_circuit = info["discipline"] == "circuit"
        self.mean = np.zeros(info["learning"]["weights"])
        self.kept, self.kept_score = self.mean, -np.inf  # the best mean so far
        self.tried: list[tuple[float, np.ndarray]] = []
        self.unfinished = 0  # trials in a row
        self.spent = 0.0  # the share of the budget, as this generation began

    def ask(self) -> dict:
        """The weights to try next, and for how long at most."""
        step = FIRST_STEP * (LAST_STEP / FIRST_STEP) ** self.spent
        ticks = FIRST_TICKS * (LAST_TICKS / FIRST_TICKS) ** self.spent
        # A generation's first trial is of the mean itself, which may be worse than its parents.
        self.asked = self.mean + bool(self.tried) * step * self.random.normal(size=len(self.mean))
        return {"weights": self.asked, "ticks": ticks, "until_mistake": self.on_circuit}

    def tell(self, result: dict) -> None:
        """How they did. A higher score is better in every discipline."""
        if not self.tried and result["score"] >= self.kept_score:
            self.kept, self.kept_score = self.mean, result["score"]
        self.tried.append((result["score"], self.asked))
        self.unfinished = 0 if result["finished"] else self.unfinished + 1
        if len(self.tried) == POPULATION:
            self.tried.sort(key=lambda trial: -trial[0])
            self.mean = np.mean([weights for _, weights in self.tried[:PARENTS]], axis=0)
            self.tried, self.spent = [], 1 - result["ticks_left"] / self.budget
            if self.unfinished > PATIENCE * POPULATION and not self.on_circuit:
                self.mean, self.unfinished = np.zeros_like(self.mean), 0

    def best(self) -> np.ndarray:
        """The weights that take the exam. It is asked for each point of the curve too."""
        return self.kept
