"""The kernels of value iteration.

They work on the states that a car can reach, numbered with those nearest the finish first, so that
one sweep carries values most of the way back to the start. A row of `successors` holds the state
that each action leads to if it does not fail; if it does, the car goes where coasting takes it.
"""

import numpy as np
from numpy.typing import NDArray

from simulation.kernel import kernel
from simulation.racetrack.moves import CRASHES, FINISHES, accelerated, move
from simulation.racetrack.state import ACTIONS, COAST, MAX_SPEED, SPEEDS

VELOCITIES = SPEEDS * SPEEDS
# Two states come before the real ones. Only the restart rule uses the second.
OVER, SENT_BACK, FIRST = 0, 1, 2
ROUNDING = 1e-14  # by this share, a large value may change for ever


@kernel
def slot_of(place: int, vx: int, vy: int) -> int:
    """Slots number every place and velocity, reachable or not."""
    return FIRST + place * VELOCITIES + (vy + MAX_SPEED) * SPEEDS + vx + MAX_SPEED


@kernel
def _unpacked(slot: int) -> tuple[int, int, int]:
    place, velocity = divmod(slot - FIRST, VELOCITIES)
    return place, velocity % SPEEDS - MAX_SPEED, velocity // SPEEDS - MAX_SPEED


@kernel
def explore(
    cells: NDArray[np.int8],
    places: NDArray[np.int64],
    numbers: NDArray[np.int32],
    restart: bool,
    start_slots: NDArray[np.int64],
    found: NDArray[np.int32],
    is_found: NDArray[np.bool_],
    leads_to: NDArray[np.int32],
) -> None:
    """Marks the reachable slots. `leads_to`, at first all -1, gets the slot in which a move from
    a place at a velocity ends. `found` is room for the search."""
    is_found[OVER] = is_found[SENT_BACK] = True
    count, done = len(start_slots), 0
    for index in range(count):
        found[index], is_found[start_slots[index]] = start_slots[index], True
    while done < count:
        place, old_vx, old_vy = _unpacked(found[done])
        done += 1
        for vy in range(accelerated(old_vy, -1), accelerated(old_vy, 1) + 1):
            for vx in range(accelerated(old_vx, -1), accelerated(old_vx, 1) + 1):
                flown = slot_of(place, vx, vy)
                if leads_to[flown] >= 0:
                    continue
                event, x, y, new_vx, new_vy, _, _ = move(
                    cells, places[place, 0], places[place, 1], vx, vy, 0, 0
                )
                if event == FINISHES:
                    end = OVER
                elif event == CRASHES and restart:
                    end = SENT_BACK
                else:
                    end = slot_of(numbers[y, x], new_vx, new_vy)
                leads_to[flown] = end
                if not is_found[end]:
                    found[count], is_found[end] = end, True
                    count += 1


@kernel
def link(
    slots: NDArray[np.int64],
    leads_to: NDArray[np.int32],
    state_of: NDArray[np.uint32],
    successors: NDArray[np.uint32],
) -> None:
    for state in range(len(slots)):
        state_of[slots[state]] = state
    for state in range(FIRST, len(slots)):
        place, vx, vy = _unpacked(slots[state])
        for action in range(ACTIONS):
            flown = slot_of(
                place, accelerated(vx, action % 3 - 1), accelerated(vy, action // 3 - 1)
            )
            successors[state, action] = state_of[np.uint32(leads_to[flown])]


@kernel
def sweep(successors: NDArray[np.uint32], failure: float, values: NDArray[np.float64]) -> float:
    """Where a crash stops the car. Gives the largest change."""
    success, change = 1 - failure, 0.0
    for state in range(FIRST, len(values)):
        best = values[successors[state, 0]]
        for action in range(1, ACTIONS):
            best = min(best, values[successors[state, action]])
        coasting = successors[state, COAST]
        if coasting == state:  # at rest, it tries until it moves off
            value = 1 / success + best
        else:
            value = 1 + failure * values[coasting] + success * best
        change = max(change, abs(value - values[state]) - ROUNDING * value)
        values[state] = value
    return change


@kernel
def sweep_attempts(
    successors: NDArray[np.uint32],
    failure: float,
    restart_moves: float,
    attempts: NDArray[np.float64],
    values: NDArray[np.float64],
) -> float:
    """Where a crash sends the car back, and the race from there takes `restart_moves`.

    A row of `attempts` is the moves until the next crash or the finish, and the chance that it is
    the finish. Neither depends on the start cell. `values` gets a state's value less
    `restart_moves`, which keeps its digits however many restarts a race takes.
    """
    success, change = 1 - failure, 0.0
    for state in range(len(values)):
        values[state] = attempts[state, 0] - attempts[state, 1] * restart_moves
    for state in range(FIRST, len(values)):
        best = successors[state, 0]
        least = values[best]
        for action in range(1, ACTIONS):
            other = successors[state, action]
            best = other if values[other] < least else best
            least = min(least, values[other])
        coasting = successors[state, COAST]
        if coasting == state:
            moves, chance = 1 / success + attempts[best, 0], attempts[best, 1]
        else:
            moves = 1 + failure * attempts[coasting, 0] + success * attempts[best, 0]
            chance = failure * attempts[coasting, 1] + success * attempts[best, 1]
        value = moves - chance * restart_moves
        change = max(change, abs(value - values[state]) - ROUNDING * (moves - value))
        attempts[state, 0], attempts[state, 1], values[state] = moves, chance, value
    return change
