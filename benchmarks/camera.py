"""The view through the windscreen, on one core, with the race's physics included."""

import time

import gymnasium
import numpy as np

import racecraft
from benchmarks.report import Figure, on_cores
from simulation.circuit.discipline import DISCIPLINE
from simulation.circuit.state import ACCEL, AUTOMATIC, BRAKE, CHANNELS, GEAR, STEER

TARGET = (">=", 10_000)


def frames_per_second(venue, cars=1, frames=12_000, **rules):
    """A plain driver takes the cars round. Its own time is left out."""
    rules = DISCIPLINE.rules({"vision": True, "ticks": 10**6, "damage": False, **rules})
    world = DISCIPLINE.world(DISCIPLINE.load_venue(venue), rules, 0, [{}] * cars)
    sensed, frame = world.race.observations, np.zeros((cars, len(CHANNELS)), np.int32)
    actions = np.zeros((cars, 6), np.int16)
    actions[:, GEAR] = AUTOMATIC
    seconds = 0.0
    for _ in range(frames // cars):
        lacking = 50 + 0.7 * sensed["track"][:, 9].clip(0) - sensed["speedX"]
        actions[:, STEER] = 1000 * (3 * sensed["angle"] - 0.8 * sensed["trackPos"]).clip(-1, 1)
        actions[:, ACCEL] = (100 * lacking).clip(0, 600)
        actions[:, BRAKE] = (-50 * lacking).clip(0, 500)
        started = time.perf_counter()
        world.step(actions, frame)
        seconds += time.perf_counter() - started
    if not world.active.all() or np.median(world.race.cars["raced_m"]) < 0.2 * frames / cars:
        raise RuntimeError(f"The benchmark's driver did not get round {venue}.")
    return frames / seconds


def gymnasium_steps_per_second(steps=10_000):
    env = gymnasium.make("racecraft:Circuit-v0", vision=True, ticks=steps + 1)
    env.reset(seed=0)
    action = np.float32([0, 0.1])
    started = time.perf_counter()
    for _ in range(steps):
        env.step(action)
    return steps / (time.perf_counter() - started)


def camera():
    with on_cores(1):
        for venue in "parkland", "highlands", "crossover", "generated:41":
            yield Figure(
                f"Windscreen, 64 x 64, {venue}", frames_per_second(venue), "frames/s", TARGET
            )
        rate = frames_per_second("parkland", cars=20, frames=40_000)
        yield Figure("Windscreen, 64 x 64, 20 cars", rate, "frames/s", TARGET)
        for side in 32, 128, 256:
            rate = frames_per_second("parkland", frames=6000, image_width=side, image_height=side)
            yield Figure(f"Windscreen, {side} x {side}, parkland", rate, "frames/s")
        yield Figure(
            "Windscreen through Gymnasium", gymnasium_steps_per_second(), "steps/s", TARGET
        )
        for sample in "sample:idle", "sample:sighted":
            match = racecraft.run("circuit", "parkland", sample, vision=True)
            yield Figure(
                f"Windscreen, sandboxed {sample}", match.ticks / match.wall_seconds, "ticks/s"
            )
