"""Runs in rSim's own Python. It reads wheels, a row a step, and prints its steps a second."""

import json
import sys
import time

import robosim

RAD_S_PER_UNIT = 46 / 127
STEP_MS = 30

blue = [[-0.69, 0.0, 0.0], [-0.41, 0.23, 0.0], [-0.12, 0.0, 0.0]]
yellow = [[-x, -y, 180.0] for x, y, _ in blue]
simulator = robosim.VSS(0, 3, 3, STEP_MS, [0.0] * 4, blue, yellow)
steps = [
    [[wheel * RAD_S_PER_UNIT for wheel in pair] for pair in row] for row in json.load(sys.stdin)
]
started = time.perf_counter()
for wheels in steps:
    simulator.step(wheels)
    simulator.get_state()
print(len(steps) / (time.perf_counter() - started))
