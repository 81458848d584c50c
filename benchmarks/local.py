"""The simulator and the command, on one core, beside TORCS."""

import json
import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import median

from benchmarks import kernel
from benchmarks.peers import torcs
from benchmarks.report import Figure, on_cores
from simulation.circuit.discipline import DISCIPLINE
from simulation.seats.base import Briefing
from simulation.seats.sandboxed import SandboxedSeat
from tests.site_process import racecraft

ROUNDS = 5
VENUES = ("parkland", "harbour", "generated:2027")
LONGEST = Path("/usr/share/games/torcs/tracks/road/spring/spring.xml")
CLOCK = """
import time
class Controller:
    def act(self, obs):
        print(time.time())
        return {}
"""


def run(venue, *arguments):
    done = racecraft("run", "circuit", venue, *arguments, "--json", check=True)
    match = json.loads(done.stdout)
    assert all(result["status"] == "ok" for result in match["results"]), match
    return match, done.stderr


def car_ticks_per_second(venue, cars, replay, *options):
    match, _ = run(venue, *["sample:simple"] * cars, "--replay", replay, *options)
    assert match["ticks"] == 10_000
    return cars * match["ticks"] / match["wall_seconds"]


def open_and_close_seconds():
    briefing = Briefing(DISCIPLINE.sensors({}), DISCIPLINE.controls, (), seed=0)
    started = time.perf_counter()
    with closing(SandboxedSeat(DISCIPLINE.sample("idle"))) as seat:
        seat.open(briefing)
        seat.reset({})
    return time.perf_counter() - started


def simulation():
    """Each round measures everything in turn, so that a change of load hits all alike."""
    with tempfile.TemporaryDirectory() as folder, on_cores(1):
        replay = Path(folder, "replay")
        trials = {
            **{f"Kernel, {v}": (6, kernel.car_ticks_per_second, v) for v in VENUES},
            "Kernel, 20 cars, per car": (6, kernel.car_ticks_per_second, VENUES[0], 20),
            **{f"Sandboxed match, {v}": (0.45, car_ticks_per_second, v, 1, replay) for v in VENUES},
            "Sandboxed, 20 cars, per car": (None, car_ticks_per_second, VENUES[0], 20, replay),
            f"Trusted match, {VENUES[0]}": (
                None,
                car_ticks_per_second,
                VENUES[0],
                1,
                replay,
                "--trusted",
            ),
            "Trusted, 20 cars, per car": (
                None,
                car_ticks_per_second,
                VENUES[0],
                20,
                replay,
                "--trusted",
            ),
        }
        if LONGEST.exists():
            trials["Kernel, a 22 km track"] = (6, kernel.car_ticks_per_second, str(LONGEST))
        if torcs.has_robot():
            trials["TORCS"] = (None, torcs.robot_ticks_per_second)
        rounds = [
            {name: measure(*arguments) for name, (_, measure, *arguments) in trials.items()}
            for _ in range(ROUNDS)
        ]
        start_s = median(open_and_close_seconds() for _ in range(30))
        yield Figure("Starting and ending a sandbox", 1e3 * start_s, "ms")

    if "TORCS" not in trials:
        print(f"No ratios: they need Debian's torcs package and {torcs.YARDSTICK_RACE}.")
    for name, (least, *_) in trials.items():
        yield Figure(name, median(speeds[name] for speeds in rounds), "ticks/s")
        if "TORCS" in trials and name != "TORCS":
            ratio = median(speeds[name] / speeds["TORCS"] for speeds in rounds)
            yield Figure("", ratio, "x TORCS", (">=", least) if least else None)
    for crowd, alone in (
        ("Kernel", "Kernel"),
        ("Sandboxed", "Sandboxed match"),
        ("Trusted", "Trusted match"),
    ):
        costs = (r[f"{alone}, {VENUES[0]}"] / r[f"{crowd}, 20 cars, per car"] for r in rounds)
        yield Figure(
            f"{crowd}: cost per car with 20, over that with one", median(costs), "x", ("<=", 1.5)
        )


def command():
    with tempfile.TemporaryDirectory() as folder:
        clock, replay = Path(folder, "clock.py"), Path(folder, "replay")
        clock.write_text(CLOCK)

        def first_tick_s():
            started = time.time()
            return float(run(VENUES[0], clock, "--ticks", 1)[1].split()[-1]) - started

        waits_s = [first_tick_s() for _ in range(ROUNDS)]
        yield Figure("`racecraft run` to its first tick", median(waits_s), "s", ("<=", 1.5))
        for cars in (1, 20):
            run("highlands", *["sample:fast"] * cars, "--replay", replay, "--set", "damage=off")
            size_kb = replay.stat().st_size / 1000 / cars
            name = f"Replay of 10,000 ticks with {cars} on the track, per car"
            yield Figure(name, size_kb, "KB", ("<=", 100))
        started = time.perf_counter()
        racecraft("verify", replay, check=True)
        yield Figure("`racecraft verify` of that race", time.perf_counter() - started, "s")
