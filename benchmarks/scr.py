"""`scr-server` beside TORCS's SCR server, with the same clients.

TORCS_SCR is the command of such a server: one car on port 3001, no reply timeout, at least three
laps of the track in SCR_VENUE.
"""

import os
import shlex
import signal
import subprocess
import time
from contextlib import ExitStack, contextmanager, suppress
from statistics import median

import psutil

from benchmarks.report import Figure, on_cores
from tests.scr.client import IDENTIFIED, RESTART, Client, Server, drive, parse

ROUNDS = 5
TICKS = 10_000
EPISODES = 10_000
VENUE = os.environ.get("SCR_VENUE", "parkland")
TORCS = os.environ.get("TORCS_SCR")


@contextmanager
def _ours():
    with Server(VENUE) as server:
        yield server.client().identify()


@contextmanager
def _torcs():
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with ExitStack() as stack:
        process = stack.enter_context(
            subprocess.Popen(shlex.split(TORCS), process_group=0, **quiet)
        )
        stack.callback(os.killpg, process.pid, signal.SIGKILL)
        client = Client(3001)
        stack.enter_context(client.socket).settimeout(1)
        for _ in range(30):
            client.send("SCR")
            with suppress(TimeoutError):
                if client.receive() == IDENTIFIED:
                    break
        client.socket.settimeout(30)
        yield client


def _seconds_per_tick(serve):
    """For a Python client that drives, and for one that only replies with the same actions."""
    with serve() as client:
        datagram, actions = client.receive(), []
        started = time.perf_counter()
        for _ in range(TICKS):
            actions.append(drive(parse(datagram)).encode())
            client.send(actions[-1])
            datagram = client.receive()
        driving = time.perf_counter() - started
    assert parse(datagram)["distRaced"] > 3000
    with serve() as client:
        send, receive, address = client.socket.sendto, client.socket.recv, client.address
        receive(1000)
        started = time.perf_counter()
        for action in actions:
            send(action, address)
            last = receive(1000)
        replying = time.perf_counter() - started
    assert parse(last)["distRaced"] > 3000
    return driving / TICKS, replying / TICKS


def _restarts():
    with Server(VENUE) as server:
        client, process = server.client(), psutil.Process(server.process.pid)
        waits_s, sizes = [], []
        client.identify().sense()
        for _ in range(EPISODES):
            client.tick("(accel 1)", times=5)
            started = time.perf_counter()
            client.send("(meta 1)")
            assert client.receive() == RESTART
            client.identify().sense()
            waits_s.append(time.perf_counter() - started)
            sizes.append(process.memory_info().rss / 1e6)
    yield Figure(
        "SCR restart, from asking to the first sensors", 1e3 * median(waits_s), "ms", ("<=", 10)
    )
    growth = sizes[-1] - sizes[EPISODES // 10]
    yield Figure(
        f"Memory growth over the last 90% of {EPISODES:,} restarts", growth, "MB", ("<=", 1)
    )


def scr():
    servers = {"scr-server": _ours, **({"TORCS": _torcs} if TORCS else {})}
    if not TORCS:
        print("No ratios: they need TORCS_SCR and SCR_VENUE, as benchmarks/scr.py explains.")
    for cores in (1, 2):
        with on_cores(cores):
            rounds = [{n: _seconds_per_tick(s) for n, s in servers.items()} for _ in range(ROUNDS)]
        for index, client in enumerate(("a Python client", "a client that only replies")):
            for name in servers:
                speed = median(1 / times[name][index] for times in rounds)
                yield Figure(f"{name} with {client}, {cores} core(s)", speed, "ticks/s")
            if TORCS:
                ratio = median(r["TORCS"][index] / r["scr-server"][index] for r in rounds)
                yield Figure("", ratio, "x TORCS", (">=", 2))
    yield from _restarts()
