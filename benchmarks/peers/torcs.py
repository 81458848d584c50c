"""TORCS with no graphics: Debian's with its built-in robot, and one with the SCR patch.

SCR_TORCS names the `torcs` of a version 1.3.7 that has the patch and Debian's tracks.
"""

import os
import re
import shutil
import signal
import subprocess
import tempfile
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from xml.etree import ElementTree

from benchmarks.places import SHARED, TORCS_TRACKS
from tests.scr.client import IDENTIFIED, Client

WITH_SCR = "SCR_TORCS"
DEBIANS = shutil.which("torcs", path=f"{os.environ['PATH']}:/usr/games")
YARDSTICK_TRACK = TORCS_TRACKS / "road/g-track-3/g-track-3.xml"
YARDSTICK_RACE = SHARED / "circuit" / "yardstick-race.xml"
TICK_S = 0.02
SCR_PORT, SCR_SLOT = 3001, 1


def has_robot():
    return bool(DEBIANS) and YARDSTICK_RACE.exists()


def robot_ticks_per_second(track=YARDSTICK_TRACK):
    """Over 50 laps, with no sensors or socket."""
    with tempfile.TemporaryDirectory() as home:
        command = [DEBIANS, "-r", _race_file(home, Path(track), "bt", 2)]
        started = time.perf_counter()
        done = subprocess.run(
            command, env=os.environ | {"HOME": home}, capture_output=True, text=True, check=True
        )
        seconds = time.perf_counter() - started
    return float(re.findall(r"Sim Time:\s*([\d.]+)", done.stdout)[-1]) / TICK_S / seconds


@contextmanager
def scr_client(track=YARDSTICK_TRACK):
    """Identified to a server that waits for each reply."""
    with ExitStack() as stack:
        home = stack.enter_context(tempfile.TemporaryDirectory())
        race = _race_file(home, Path(track), "scr_server", SCR_SLOT)
        server = subprocess.Popen(
            [os.environ[WITH_SCR], "-t", str(10**8), "-r", race],
            env=os.environ | {"HOME": home},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            process_group=0,
        )
        stack.enter_context(server)
        stack.callback(os.killpg, server.pid, signal.SIGKILL)
        client = Client(SCR_PORT + SCR_SLOT)
        stack.enter_context(client.socket).settimeout(0.05)
        for _ in range(600):
            client.send("SCR")
            with suppress(TimeoutError):
                if client.receive() == IDENTIFIED:
                    break
        client.socket.settimeout(30)
        yield client


def _race_file(folder, track, module, index):
    race = ElementTree.parse(YARDSTICK_RACE)
    for section, name, value in (
        ("Tracks", "name", track.stem),
        ("Tracks", "category", track.parts[-3]),
        ("Drivers", "module", module),
        ("Drivers", "idx", index),
    ):
        race.find(f"*[@name='{section}']/section/*[@name='{name}']").set("val", str(value))
    path = Path(folder, "race.xml")
    race.write(path, "UTF-8", xml_declaration=True)
    return path
