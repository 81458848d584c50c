"""Temporal-difference learning and exact policy evaluation, on the one move kernel.

A state's number is its index in an array [place, vy + 5, vx + 5].
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from simulation.kernel import kernel, parallel_kernel
from simulation.portable_random import uniform
from simulation.racetrack.moves import CRASHES, FINISHES, move
from simulation.racetrack.state import ACTIONS, COAST, MAX_SPEED, SPEEDS

OVER = -1  # in place of a state, past the finish


class Problem(NamedTuple):
    cells: NDArray[np.int8]  # these four are the `Track`'s
    places: NDArray[np.int64]
    numbers: NDArray[np.int32]
    starts: NDArray[np.int64]
    failure: float
    restart: bool


class Lesson(NamedTuple):
    episodes: int
    move_limit: int
    learning_rate: float
    exploration: float
    discount: float
    random_starts: float
    on_policy: bool  # SARSA, else Q-learning


@kernel
def _state(problem: Problem, x: int, y: int, vx: int, vy: int) -> int:
    return (problem.numbers[y, x] * SPEEDS + vy + MAX_SPEED) * SPEEDS + vx + MAX_SPEED


@kernel
def _on_start(problem: Problem, start: int) -> int:
    return _state(problem, problem.starts[start, 0], problem.starts[start, 1], 0, 0)


@kernel
def _after(problem: Problem, state: int, action: int, home: int) -> int:
    place, vy, vx = state // SPEEDS**2, state // SPEEDS % SPEEDS, state % SPEEDS
    event, x, y, vx, vy, _, _ = move(
        problem.cells,
        problem.places[place, 0],
        problem.places[place, 1],
        vx - MAX_SPEED,
        vy - MAX_SPEED,
        action % 3 - 1,
        action // 3 - 1,
    )
    if event == FINISHES:
        return OVER
    return home if event == CRASHES and problem.restart else _state(problem, x, y, vx, vy)


@kernel
def _cheapest(costs: NDArray[np.float64], state: int) -> int:
    best, least = 0, costs[state, 0]
    for action in range(1, ACTIONS):
        if costs[state, action] < least:
            best, least = action, costs[state, action]
    return best


@kernel
def _explored(action: int, exploration: float, draws: NDArray[np.uint64]) -> int:
    return int(uniform(draws) * ACTIONS) if uniform(draws) < exploration else action


@parallel_kernel
def practise(
    problem: Problem, lesson: Lesson, costs: NDArray[np.float64], draws: NDArray[np.uint64]
) -> tuple[int, int, int]:
    """Improve `costs`, the estimated moves to the finish by state and action. Gives the number of
    updates, and the episodes that began on the start line with their moves."""
    updates = races = race_moves = 0
    for _ in range(lesson.episodes):
        state = home = _on_start(problem, int(uniform(draws) * len(problem.starts)))
        is_race = uniform(draws) >= lesson.random_starts
        if not is_race:
            place = int(uniform(draws) * len(problem.places))
            state = _state(problem, problem.places[place, 0], problem.places[place, 1], 0, 0)
        action = _explored(_cheapest(costs, state), lesson.exploration, draws)
        moves = 0
        while state != OVER and moves < lesson.move_limit:
            applied = COAST if uniform(draws) < problem.failure else action
            reached, following, target = _after(problem, state, applied, home), COAST, 1.0
            if reached != OVER:
                greedy = _cheapest(costs, reached)
                following = _explored(greedy, lesson.exploration, draws)
                target += (
                    lesson.discount * costs[reached, following if lesson.on_policy else greedy]
                )
            costs[state, action] += lesson.learning_rate * (target - costs[state, action])
            state, action = reached, following
            moves += 1
            if state == home and not is_race:
                break  # from here it would be just another race
        updates += moves
        races += is_race
        race_moves += moves * is_race
    return updates, races, race_moves


@parallel_kernel
def race_exactly(
    problem: Problem,
    policy: NDArray[np.int8],
    start: int,
    horizon: int,
    negligible: float,
    chances: NDArray[np.float64],
    occupied: NDArray[np.int64],
) -> tuple[float, float]:
    """Follows the chance of being in each state, move by move. Gives the expected moves within the
    horizon, and the chance of not finishing. Paths with a negligible chance are taken to fare like
    the rest. The last two arguments are zeroed work space, [2, state]."""
    home = _on_start(problem, start)
    occupied[0, 0], chances[0, home] = home, 1.0
    count, moves, racing = 1, 0.0, 1.0
    for tick in range(horizon):
        now, then = tick % 2, 1 - tick % 2
        moves += racing
        next_count, followed, finishing = 0, 0.0, 0.0
        for index in range(count):
            state = occupied[now, index]
            chance, chances[now, state] = chances[now, state], 0.0
            followed += chance
            for fails in range(2):
                share = chance * (problem.failure if fails else 1 - problem.failure)
                reached = _after(problem, state, COAST if fails else policy[state], home)
                if reached == OVER:
                    finishing += share
                elif share > negligible:
                    if chances[then, reached] == 0:
                        occupied[then, next_count] = reached
                        next_count += 1
                    chances[then, reached] += share
        if next_count == 0:
            return moves, 0.0
        count = next_count
        racing *= 1 - finishing / followed
    return moves, racing
