"""The two cameras, on one core. A frame is one tick of one robot or car, with its picture."""

import time
from io import BytesIO

import gymnasium
import numpy as np

import racecraft
from benchmarks.report import Figure, on_cores
from simulation.arena.discipline import DISCIPLINE as ARENA
from simulation.arena.state import CHANNELS
from simulation.circuit import state as car
from simulation.circuit.discipline import DISCIPLINE as CIRCUIT
from simulation.match import play
from simulation.replay import Replay
from simulation.results import MatchSpec
from simulation.seats.trusted import TrustedSeat

RULES = {"life": 600, "ticks": 2000}
ROUNDS = 5
ARENA_TARGET, WINDSCREEN_TARGET = 50_000, (">=", 10_000)
MOVE = [channel.name for channel in CHANNELS].index("move")


def _moves(venue, seats):
    replay = BytesIO()
    spec = MatchSpec("arena", venue, RULES, 0, ("simple",) * seats)
    play(spec, [TrustedSeat(ARENA.sample("simple")) for _ in spec.names], replay=replay)
    with Replay(replay) as opened:
        frames = np.concatenate([opened.frames(chunk) for chunk in range(opened.chunk_count)])
    return frames[1:, :seats, MOVE, None].astype(np.int16)


def _kernel(venue, moves, **rules):
    seats, seconds = moves.shape[1], []
    for _ in range(ROUNDS):
        world = ARENA.world(venue, ARENA.rules(RULES | rules), 0, [{}] * seats)
        frame, actions = np.zeros((world.frame_rows, len(CHANNELS)), np.int32), list(moves)
        started = time.thread_time()
        for action in actions:
            world.step(action, frame)
        seconds.append(time.thread_time() - started)
    return len(moves) * seats / min(seconds)


def arena():
    """The robots repeat WoxBot's moves, so they look at items as often as in a real match."""
    with on_cores(1):
        for name, seats in ("woxbot", 1), ("rooms", 1), ("minefield", 1), ("woxbot", 8):
            venue = ARENA.load_venue(name)
            rate = _kernel(venue, _moves(venue, seats))
            yield Figure(
                f"Arena at 32 x 24: {seats} in {name}", rate, "frames/s", (">=", ARENA_TARGET)
            )

        venue = ARENA.load_venue("woxbot")
        moves = _moves(venue, 1)
        for scale in 2, 4, 8:
            width, height = 32 * scale, 24 * scale
            rate = _kernel(venue, moves, image_width=width, image_height=height)
            least = ARENA_TARGET / scale**2
            yield Figure(f"Arena at {width} x {height}", rate, "frames/s", (">=", least))


def _windscreen(venue, cars=1, frames=12_000, **rules):
    """A plain driver takes the cars round. Its own time is left out."""
    rules = CIRCUIT.rules({"vision": True, "ticks": 10**6, "damage": False, **rules})
    world = CIRCUIT.world(CIRCUIT.load_venue(venue), rules, 0, [{}] * cars)
    sensed, frame = world.race.observations, np.zeros((cars, len(car.CHANNELS)), np.int32)
    actions = np.zeros((cars, 6), np.int16)
    actions[:, car.GEAR] = car.AUTOMATIC
    seconds = 0.0
    for _ in range(frames // cars):
        lacking = 50 + 0.7 * sensed["track"][:, 9].clip(0) - sensed["speedX"]
        actions[:, car.STEER] = 1000 * (3 * sensed["angle"] - 0.8 * sensed["trackPos"]).clip(-1, 1)
        actions[:, car.ACCEL] = (100 * lacking).clip(0, 600)
        actions[:, car.BRAKE] = (-50 * lacking).clip(0, 500)
        started = time.perf_counter()
        world.step(actions, frame)
        seconds += time.perf_counter() - started
    if not world.active.all() or np.median(world.race.cars["raced_m"]) < 0.2 * frames / cars:
        raise RuntimeError(f"The benchmark's driver did not get round {venue}.")
    return frames / seconds


def _windscreen_in_gymnasium(steps=10_000):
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
                f"Windscreen, 64 x 64, {venue}", _windscreen(venue), "frames/s", WINDSCREEN_TARGET
            )
        rate = _windscreen("parkland", cars=20, frames=40_000)
        yield Figure("Windscreen, 64 x 64, 20 cars", rate, "frames/s", WINDSCREEN_TARGET)
        for side in 32, 128, 256:
            rate = _windscreen("parkland", frames=6000, image_width=side, image_height=side)
            yield Figure(f"Windscreen, {side} x {side}, parkland", rate, "frames/s")
        yield Figure(
            "Windscreen through Gymnasium", _windscreen_in_gymnasium(), "steps/s", WINDSCREEN_TARGET
        )
        for sample in "sample:idle", "sample:sighted":
            match = racecraft.run("circuit", "parkland", sample, vision=True)
            yield Figure(
                f"Windscreen, sandboxed {sample}", match.ticks / match.wall_seconds, "ticks/s"
            )
