"""Debian's TORCS, driving its built-in robot with no graphics, sensors or socket."""

import os
import re
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

RACE = Path(__file__).parents[2] / "shared" / "circuit" / "yardstick-race.xml"
TICK_S = 0.02


def _program():
    return shutil.which("torcs", path=f"{os.environ['PATH']}:/usr/games")


def is_available():
    return bool(_program()) and RACE.exists()


def ticks_per_second():
    with tempfile.TemporaryDirectory() as home:
        command = [_program(), "-r", RACE]
        started = time.perf_counter()
        done = subprocess.run(
            command, env=os.environ | {"HOME": home}, capture_output=True, text=True, check=True
        )
        seconds = time.perf_counter() - started
    return float(re.findall(r"Sim Time:\s*([\d.]+)", done.stdout)[-1]) / TICK_S / seconds
