"""The C++ and Java starters as ordinary SCR clients, built and run as their entry.toml says."""

import os
import re
import socket
import subprocess
import tomllib
from contextlib import contextmanager

import numpy as np
import pytest

from simulation.circuit.discipline import DISCIPLINE
from tests.scr.client import Server
from tests.simulation.rig import Rig, shipped

# Java then writes 0,5 wherever it is left to choose.
GERMAN = {"JAVA_TOOL_OPTIONS": "-Duser.language=de -Duser.country=DE"}


@pytest.fixture(scope="module", params=["cpp", "java"])
def start(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    DISCIPLINE.starters()[request.param].entry.write_to(folder)
    commands = tomllib.loads((folder / "entry.toml").read_text())
    subprocess.run(commands["build"], shell=True, cwd=folder, check=True)

    @contextmanager
    def started(argument="", **environment):
        with subprocess.Popen(
            f"exec {commands['run']} {argument}",
            shell=True,
            cwd=folder,
            env=os.environ | GERMAN | environment,
            stderr=subprocess.PIPE,
            text=True,
        ) as process:
            try:
                yield process
            finally:
                process.kill()

    return started


class Bench:
    """An SCR server for a car that a test has placed."""

    def __init__(self, udp):
        self.udp = udp
        self.port = udp.getsockname()[1]

    def welcome(self):
        greeting, self.client = self.udp.recvfrom(1000)
        self.say("***identified***")
        return [float(word) for word in re.fullmatch(rb"SCR\(init (.*)\)", greeting)[1].split()]

    def say(self, text):
        self.udp.sendto(f"{text}\0".encode(), self.client)

    def ask(self, obs):
        names = obs.dtype.names
        values = {name: " ".join(map("{:g}".format, np.ravel(obs[name]))) for name in names}
        self.say("".join(f"({name} {text})" for name, text in values.items()))
        groups = re.findall(r"\((\w+) (\S+?)\)", self.udp.recv(1000).decode())
        return {name: float(value) for name, value in groups}


@pytest.fixture
def bench():
    with socket.socket(type=socket.SOCK_DGRAM) as udp:
        udp.bind(("127.0.0.1", 0))
        udp.settimeout(30)
        yield Bench(udp)


@pytest.mark.parametrize("track", DISCIPLINE.venue_names())
def test_it_laps_every_track_unhurt(start, track):
    with Server(track, "--laps", 1) as server, start(server.port) as client:
        (result,) = server.result()["results"]
        assert client.wait() == 0
    assert result["finished"] and result["damage"] == 0
    assert result["distance_m"] / result["lap_times_s"][0] > 20  # m/s, beyond first gear
    assert "malformed" not in server.log


def test_two_share_the_road_in_the_2008_car_with_noise(start):
    options = ("--laps", 1, "--noise", "--set", "preset=2008")
    with Server("quarry", *options, cars=2) as server, start(server.port), start(server.port + 1):
        results = server.result()["results"]
    assert all(result["finished"] and result["damage"] < 1000 for result in results)


@pytest.mark.parametrize("name", ["harbour", "parkland"])
def test_it_gets_going_from_any_angle_against_a_barrier(start, bench, name):
    track, random = shipped(name), np.random.default_rng(5)
    with start(SCR_PORT=str(bench.port)):
        for turned_deg in range(0, 360, 45):
            angles = bench.welcome()
            along_m, side = random.uniform(0, track.length_m), random.integers(2)
            gates = track.gates
            barrier_m = np.interp(along_m, gates["distance_m"], gates["barrier_m"][:, side])
            left_m = (barrier_m - 2.5) * (-1 if side else 1)
            rig = Rig(track, angles=angles)
            rig.place(along_m=along_m, left_m=left_m, turned_deg=turned_deg)
            while rig.obs["distRaced"] < 100:
                assert rig.seconds < 40, f"stuck at {along_m:.0f} m, turned by {turned_deg} degrees"
                rig.tick(**bench.ask(rig.obs))
            bench.say("***restart***")


def test_it_asks_until_answered_and_the_argument_beats_the_variable(start, bench):
    with start(bench.port, SCR_PORT="unused") as client:
        bench.udp.recv(1000)
        assert len(bench.welcome()) == 19
        bench.say("***shutdown***")
        assert client.wait() == 0


@pytest.mark.parametrize("port", ["port:3001", "70000"])
def test_a_bad_port_is_named(start, port):
    with start(port) as client:
        assert f"from 1 to 65535, not {port}" in client.communicate()[1]
    assert client.returncode == 1
