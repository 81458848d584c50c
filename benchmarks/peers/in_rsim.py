"""Runs in rSim's own Python, and answers each line of JSON."""

import json
import sys
import time

import robosim

RAD_S_PER_UNIT = 46 / 127
STEP_MS = 30
# It has no referee, and slows down tenfold in a pile. So it gets a kick-off this often.
STEPS_OF_PLAY = 1000
BLUE = [[-0.69, 0.0, 0.0], [-0.41, 0.23, 0.0], [-0.12, 0.0, 0.0]]
YELLOW = [[-x, -y, 180.0] for x, y, _ in BLUE]


def answer(wheels):
    """The seconds for these wheels, a row of six pairs a step."""
    steps = [[[wheel * RAD_S_PER_UNIT for wheel in pair] for pair in row] for row in wheels]
    seconds = 0.0
    for first in range(0, len(steps), STEPS_OF_PLAY):
        simulator = robosim.VSS(0, 3, 3, STEP_MS, [0.0] * 4, BLUE, YELLOW)
        started = time.perf_counter()
        for step in steps[first : first + STEPS_OF_PLAY]:
            simulator.step(step)
            simulator.get_state()
        seconds += time.perf_counter() - started
        del simulator
    return {"bare": seconds}


for line in sys.stdin:
    print(json.dumps(answer(*json.loads(line))), flush=True)
