"""One web process with 2,000 spectators of a race, beside Channels' own way to broadcast."""

import json
import select
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path
from statistics import median

import httpx
import numpy as np
import psutil
from django.utils import timezone
from websockets.sync.client import connect

from benchmarks.report import Figure
from racecraft.startup.opening import open_database, use_folder
from tests.site_process import SiteProcess, wait_for

SPECTATORS, JOIN_S, HOLD_S = 2000, 5, 25
CARS, TICKS = 10, 15_000
# Few enough that a group_send keeps up. It does less for each CPU-second with more.
PEER_SPECTATORS, PEER_HOLD_S = 50, 5


def spectators():
    with tempfile.TemporaryDirectory() as folder:
        data = Path(folder, "data")
        open_database(use_folder(data))
        from simulation.registry import get_discipline
        from tests.viewer.matches import played, quiet_competition

        circuit = get_discipline("circuit")
        drivers = circuit.templates()["wcci-2008"].baselines
        match = played(quiet_competition(drivers), CARS, ticks=TICKS, laps=20)
        yield from _finding_events(match)
        with SiteProcess(data, "--no-demo") as site:
            ours = yield from _crowd(site, match)
            yield from _seeking(site, match)
        best = yield from _peers(folder, frame_bytes=4 * CARS * len(circuit.channels))
    yield Figure("Spectators per CPU, ours over the best group_send", ours / best, "x", (">=", 5))


def _finding_events(match):
    from django.contrib.auth.models import AnonymousUser

    from competitions.matches.live.playback import event_messages
    from competitions.matches.selectors import open_replay
    from simulation.recording import BATCH_TICKS
    from simulation.registry import get_discipline
    from simulation.replay import Replay

    with open_replay(AnonymousUser(), match) as file, Replay(file) as replay:
        frames = np.concatenate([replay.frames(chunk) for chunk in range(replay.chunk_count)])
        finder = get_discipline("circuit").event_finder(replay.presentation)
        before = time.process_time()
        for first in range(0, len(frames), BATCH_TICKS):
            finder.find(frames[first : first + BATCH_TICKS], {})
        live_s = time.process_time() - before
        list(event_messages(replay))
        stored_s = time.process_time() - before - live_s
        share = 100 * live_s / replay.record.result.wall_seconds
    yield Figure("Finding events: share of an aired match's time to play", share, "%", ("<=", 5))
    yield Figure("Finding events: live, for each tick", 1e6 * live_s / len(frames), "us CPU")
    yield Figure("Finding events: in its 5-minute replay", 1000 * stored_s, "ms CPU")


def _crowd(site, match):
    """Half of it is signed in. Gives the spectators per CPU."""
    from tests.addresses import credentials
    from tests.factories import make_user

    [web] = site.processes("web_server")
    cookie = credentials(make_user())["Cookie"]
    with httpx.Client(base_url=site.url, timeout=120) as client:

        def page_ms_until(is_over):
            times = []
            while not is_over():
                started = time.perf_counter()
                client.get(match.get_absolute_url()).raise_for_status()
                times.append(1000 * (time.perf_counter() - started))
                time.sleep(0.1)
            return np.percentile(times, 95)

        client.get(match.get_absolute_url())  # compiles its templates
        yield Figure("A match's page, with no spectators", page_ms_until(_after(3)), "ms at p95")
        before = _cpu_s([web])
        with _audience(_address(site, match), SPECTATORS, JOIN_S, cookie) as audience:
            page_ms = page_ms_until(lambda: select.select([audience.stdout], [], [], 0)[0])
            assert audience.stdout.readline()
            joining = f"while {SPECTATORS:,} join in {JOIN_S} s"
            yield Figure(f"That page {joining}", page_ms, "ms at p95", ("<=", 250))
            each_ms = 1000 * (_cpu_s([web]) - before) / SPECTATORS
            yield Figure("Joining, for each spectator", each_ms, "ms CPU")

            _heard(audience)
            page_ms = page_ms_until(_after(HOLD_S))
            heard = _heard(audience)
            yield Figure("That page while they watch", page_ms, "ms at p95", ("<=", 250))
            runs = len(heard["late_s"]) / SPECTATORS / HOLD_S
            yield Figure("Seconds of the race that each got, per second", runs, "", (">=", 0.95))
            yield Figure("Their messages' lateness", _p99_ms(heard), "ms at p99", ("<=", 250))
            rate = heard["bytes"] / SPECTATORS / HOLD_S / 1000
            yield Figure(f"The stream of {CARS} cars, to each", rate, "KB/s", ("<=", 5))
            yield Figure("The web process's memory", web.memory_info().rss / 1e6, "MB")

            # Long enough to hold a round of the server's pings, and with no pages to serve.
            load, _ = _hold(audience, [web], 20)
            yield Figure("Spectators that we serve", SPECTATORS / load, "per CPU")

            match.broadcasts.update(ends_at=timezone.now() - timedelta(minutes=1))
            told_at = []
            while len(told_at) < SPECTATORS:
                time.sleep(0.2)
                told_at += _heard(audience)["programmes_at"]
            yield Figure("Telling them all of a new programme", np.ptp(told_at), "s")
    return SPECTATORS / load


def _seeking(site, match):
    from competitions.matches.live import wire

    def run_of_frames():
        while True:
            message = viewer.recv(60)
            if isinstance(message, bytes) and wire.read_header(message).kind == wire.Kind.FRAMES:
                return wire.read_header(message)

    times_s, frame_count = [], 0
    with connect(_address(site, match), proxy=None) as viewer:
        for chunk in np.random.default_rng(0).integers(TICKS // 1000, size=100):
            started = time.perf_counter()
            viewer.send(json.dumps({"chunk": int(chunk)}))
            frame_count += run_of_frames().frame_count
            times_s.append(time.perf_counter() - started)
    yield Figure("A replay's chunk, straight after another", 1000 * median(times_s), "ms")
    yield Figure("The same", 1000 * np.percentile(times_s, 95), "ms at p95", ("<=", 100))
    speed = frame_count / 50 / sum(times_s)
    yield Figure("The speed of play that those would feed", speed, "x", (">=", 32))


def _peers(folder, frame_bytes):
    """Gives the most spectators per CPU, with Redis's own CPU counted."""
    from benchmarks.group_send import LAYERS

    assert shutil.which("redis-server"), "This benchmark needs `redis-server` on the PATH."
    path, per_cpu = Path(folder, "redis.sock"), []
    options = ["--port", "0", "--unixsocket", path, "--save", "", "--dir", folder]
    with _running(["redis-server", *options], stdout=subprocess.DEVNULL) as redis:
        wait_for(path.exists)
        for layer in LAYERS:
            with socket.create_server(("127.0.0.1", 0)) as listener:
                arguments = listener.fileno(), layer, f"unix://{path}", frame_bytes
                command = [sys.executable, "-m", "benchmarks.group_send", *map(str, arguments)]
                address = f"ws://127.0.0.1:{listener.getsockname()[1]}/"
                with (
                    _running(command, pass_fds=[listener.fileno()]) as server,
                    _audience(address, PEER_SPECTATORS, 1) as audience,
                ):
                    assert audience.stdout.readline()
                    load, heard = _hold(audience, [server, redis], PEER_HOLD_S)
            per_cpu.append(PEER_SPECTATORS / load)
            yield Figure(f"A group_send per frame, {layer}", per_cpu[-1], "per CPU")
            yield Figure(f"Its lateness with {PEER_SPECTATORS}", _p99_ms(heard), "ms at p99")
    return max(per_cpu)


def _address(site, match):
    return f"{site.url.replace('http', 'ws')}/ws/matches/{match.pk}/"


@contextmanager
def _running(command, **options):
    with psutil.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.kill()


def _audience(*arguments):
    command = [sys.executable, "-m", "benchmarks.audience", *map(str, arguments)]
    return _running(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def _heard(audience):
    print(file=audience.stdin, flush=True)
    return json.loads(audience.stdout.readline())


def _hold(audience, servers, seconds):
    """The share of a CPU that the servers took, and what the audience got."""
    _heard(audience)
    before, started = _cpu_s(servers), time.perf_counter()
    time.sleep(seconds)
    return (_cpu_s(servers) - before) / (time.perf_counter() - started), _heard(audience)


def _cpu_s(processes):
    return sum(sum(process.cpu_times()[:2]) for process in processes)


def _after(seconds):
    deadline = time.monotonic() + seconds
    return lambda: time.monotonic() > deadline


def _p99_ms(heard):
    return 1000 * np.percentile(heard["late_s"], 99)
