"""pymdptoolbox's value iteration. MDPTOOLBOX is a folder that holds its package, version 4.0b3."""

import io
import os
import sys
from contextlib import redirect_stdout
from unittest.mock import patch

import numpy as np
from scipy.sparse import csr_matrix

from simulation.racetrack.optimum import TOLERANCE
from tests.racetrack import reference

FOLDER = "MDPTOOLBOX"


class Problem:
    """A track as sparse matrices of its reachable states. Making them is no part of its time."""

    def __init__(self, grid, rules):
        sys.path.append(os.environ[FOLDER])
        from mdptoolbox import mdp

        starts = reference.starts_of(grid)
        parts = (
            [([each], each) for each in starts] if rules.crash == "restart" else [(starts, None)]
        )
        self._solvers = []
        for begins, restart_at in parts:
            _, successors = reference.model(grid, begins, restart_at)
            count = len(successors)
            leads = [
                csr_matrix((np.ones(count), (np.arange(count), column)), (count, count))
                for column in successors.T
            ]
            failed = rules.failure * leads[reference.COAST]
            chances = [(1 - rules.failure) * each + failed for each in leads]
            rewards = -np.ones(successors.shape)
            rewards[0] = 0
            with patch("mdptoolbox.util.check"), redirect_stdout(io.StringIO()):
                solver = mdp.ValueIteration(chances, rewards, 1, TOLERANCE, max_iter=100_000)
            self._solvers.append((solver, len(begins)))

    def solve(self):
        """The expected moves from each start cell."""
        moves = []
        for solver, starts in self._solvers:
            solver.V, solver.iter = np.zeros(solver.S), 0
            solver.run()
            moves += [-value for value in solver.V[1 : 1 + starts]]
        return moves
