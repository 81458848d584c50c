"""Where the benchmarks find their inputs."""

from pathlib import Path

DRIVERS = Path(__file__).with_name("drivers")
SHARED = Path(__file__).parents[2] / "shared"
F1TENTH_MAPS = SHARED / "f1tenth" / "maps"
GRID_TRACKS = SHARED / "racetrack" / "tracks"
TORCS_TRACKS = Path("/usr/share/games/torcs/tracks")
