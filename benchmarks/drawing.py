"""The viewer's frames in Chromium, with a full field of each discipline, and an hour's memory."""

import io
import mmap
from pathlib import Path

import numpy as np

from benchmarks.report import Figure
from competitions.matches.live import playback, wire
from simulation.match import play
from simulation.recording import CHUNK_TICKS
from simulation.registry import get_discipline
from simulation.replay import Replay
from simulation.results import MatchSpec
from simulation.seats.trusted import TrustedSeat
from tests.viewer.films import film_of, replay_of, roughened
from tests.viewer.studio import Film, open_studio

DRIVERS = ["simple", "fast", "reckless", "steady", "sprinter"] * 4
RACE_TICKS, HOUR_TICKS = 10_000, 180_000
# Into the first bends: the field is never closer, nor the road more marked.
FIRST_TICK, FRAMES, MIDFIELD_SEAT = 300, 720, 9
TARGET_MS = ("<=", 4)
BACK_AND_FORTH = [1] * 60 + [-1] * 60
CAMERAS = {
    "overview": ("overview", None),
    "follow": ("follow", None),
    "chase": ("chase", None),
    "director": ("director", None),
    "free, panning": ("free", ["pan", [[6 * way, 2 * way] for way in BACK_AND_FORTH]]),
    "free, zooming": ("free", ["zoom", [[0.96**way] for way in BACK_AND_FORTH]]),
}


def drawing():
    film = _race()
    with open_studio() as studio:
        with studio.screen(film, width=1280, height=720) as screen:
            for name in CAMERAS:
                script_ms, whole_ms = frame_times(screen, name)
                yield Figure(f"A frame, p95, {name}: script", script_ms, "ms", TARGET_MS)
                yield Figure(f"A frame, p95, {name}: rasterized too", whole_ms, "ms", TARGET_MS)
        with studio.screen(film, width=3840, height=2160) as screen:
            for name in ("follow", "chase"):
                script_ms, whole_ms = frame_times(screen, name)
                yield Figure(f"A frame at 4K, p95, {name}: script", script_ms, "ms", TARGET_MS)
                yield Figure(f"A frame at 4K, p95, {name}: rasterized too", whole_ms, "ms")
        with studio.screen(film, width=1280, height=720) as screen:
            yield from _memory(screen)
        yield from small_venues(studio)


def small_venues(studio):
    """With every layer on."""
    drivers = ["cautious", "simple", "disparity", "fast"] * 2
    race = replay_of("f1tenth", "hall", *drivers, ticks=1600, crash="continue")
    drivers = ["simple", "cautious", "reckless", "random"] * 5
    episodes = replay_of("racetrack", "hairpin", *drivers, episodes=5, crash="restart")
    soccer = replay_of("soccer", "standard", "simple", "chaser", ticks=1000)
    robots = ["simple", "seeker"] * 4
    arena = replay_of("arena", "pillars", *robots, ticks=100)
    sharp = replay_of("arena", "pillars", *robots, ticks=100, image_width=320, image_height=240)
    rough = film_of(race, roughened(race, 50_000))
    for title, film, key, cameras in (
        ("F1TENTH", film_of(race), "v", ("overview", "follow", "chase")),
        ("F1TENTH, 50,000 walls", rough, "v", ("overview", "chase")),
        ("racetrack", film_of(episodes), "v", ("overview", "follow")),
        ("soccer", film_of(soccer), None, ("overview", "follow")),
        ("soccer, heat map", film_of(soccer), "h", ("overview",)),
        ("the arena", film_of(arena), None, ("overview", "follow", "chase")),
        ("the arena, 320 x 240", film_of(sharp), None, ("overview",)),
    ):
        with studio.screen(film, width=1280, height=720) as screen:
            if key:
                screen.page.keyboard.press(key)
            for camera in cameras:
                screen.call("settle", 0, camera, 1)
                times = screen.call("play", FRAMES // 2)
                script_ms, whole_ms = np.percentile(times, 95, axis=0)
                name = f"A frame of {title}, p95, {camera}"
                yield Figure(f"{name}: script", script_ms, "ms", TARGET_MS)
                yield Figure(f"{name}: rasterized too", whole_ms, "ms", TARGET_MS)


def _race():
    circuit = get_discipline("circuit")
    names = tuple(f"Team {driver} {seat}" for seat, driver in enumerate(DRIVERS))
    rules = {"ticks": RACE_TICKS, "laps": 10}
    spec = MatchSpec("circuit", circuit.load_venue("crossover"), rules, 0, names)
    file = io.BytesIO()
    play(spec, [TrustedSeat(circuit.sample(driver)) for driver in DRIVERS], replay=file)
    with Replay(file) as replay:
        return _repeated(replay)


def _repeated(replay):
    """The race again and again for an hour. In one that long, few cars would last."""
    messages = playback.event_messages(replay)
    events = [it for message in messages for it in wire.read_events(message)]
    film = Film(HOUR_TICKS, wire.presentation_message(replay.presentation), [])
    for start in range(0, HOUR_TICKS, RACE_TICKS):
        for chunk in range(RACE_TICKS // CHUNK_TICKS):
            first = start + chunk * CHUNK_TICKS
            film.chunks.append(wire.frames_message(first, CHUNK_TICKS, replay.packed_frames(chunk)))
        later = [it | {"tick": start + it["tick"]} for it in events if it["tick"] < RACE_TICKS]
        film.events.append(wire.events_message(start, RACE_TICKS, later))
    return film


def frame_times(screen, name):
    camera, gesture = CAMERAS[name]
    screen.call("settle", FIRST_TICK, "follow", MIDFIELD_SEAT)
    screen.call("settle", FIRST_TICK, camera, MIDFIELD_SEAT)
    return np.percentile(screen.call("play", FRAMES, 1, gesture), 95, axis=0)


def _memory(screen):
    """Six stretches of ten minutes at 32x. The first fills the caches."""
    page = screen.page.context.new_cdp_session(screen.page)
    screen.call("settle", 0, "director", None)
    heaps_mb, processes_mb = [], []
    for _ in range(6):
        screen.call("play", 10 * 60 * 60 // 32, 32)
        page.send("HeapProfiler.collectGarbage")
        heap = page.send("Runtime.getHeapUsage")
        heaps_mb.append((heap["usedSize"] + heap["backingStorageSize"]) / 1e6)
        processes_mb.append(_renderers_mb(screen.page.context.browser))
    played = screen.page.evaluate("studio.viewer.player.show.tick")
    yield Figure("Race played for the memory figures", played / 3000, "min", (">=", 59))
    for name, sizes, slack in (
        ("Script heap", heaps_mb, 2),
        ("Renderer processes", processes_mb, 20),
    ):
        yield Figure(f"{name} after 10 min", sizes[0], "MB")
        yield Figure(
            f"{name}, growth from then to the hour", sizes[-1] - sizes[0], "MB", ("<=", slack)
        )


def _renderers_mb(browser):
    """Tiles, sprites and paths live outside the script's heap."""
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    statms = (Path(f"/proc/{it['id']}/statm") for it in processes if it["type"] == "renderer")
    return sum(int(statm.read_text().split()[1]) for statm in statms) * mmap.PAGESIZE / 1e6
