"""`racecraft venue` on other people's files, with nothing of them cached."""

import json
import math
import os
import subprocess
from functools import partial
from pathlib import Path

from benchmarks.peers.torcs import YARDSTICK_RACE
from tests.site_process import racecraft

TRACKS = Path("/usr/share/games/torcs/tracks/road")
TRACK_OF_KM = {2: "g-track-1", 20: "spring"}
MAP = Path(__file__).parents[3] / "shared" / "f1tenth" / "maps" / "Sochi_map.yaml"


def track(km, meter, folder):
    name = TRACK_OF_KM[km]
    facts = _describe("circuit", TRACKS / name / f"{name}.xml", meter, folder)
    assert math.isclose(facts["length_m"], 1000 * km, rel_tol=0.15)


def track_in_torcs(km, meter, folder):
    """A race of no laps, for which it loads the track and one robot."""
    race = folder / "race.xml"
    text = YARDSTICK_RACE.read_text().replace('name="laps" val="50"', 'name="laps" val="0"')
    race.write_text(text.replace("g-track-3", TRACK_OF_KM[km]))
    command, environment = ["/usr/games/torcs", "-r", race], os.environ | {"HOME": str(folder)}
    run = partial(subprocess.run, command, env=environment, capture_output=True, check=True)
    run()  # which fills its home folder
    with meter(myself=False):
        done = run()
    assert done.stdout + done.stderr == b""  # it would tell of a lap, or of a crash


def picture(megapixels, meter, folder):
    """One circuit at a finer resolution, with no centreline file."""
    import yaml
    from PIL import Image

    settings = yaml.safe_load(MAP.read_text())
    with Image.open(MAP.with_name(settings["image"])) as image:
        scale = math.sqrt(megapixels * 1e6 / (image.width * image.height))
        size = round(image.width * scale), round(image.height * scale)
        image.resize(size, Image.Resampling.BILINEAR).save(folder / settings["image"])
    path = folder / MAP.name
    path.write_text(yaml.safe_dump(settings | {"resolution": settings["resolution"] / scale}))
    assert math.isclose(_describe("f1tenth", path, meter, folder)["length_m"], 460, rel_tol=0.1)


def _describe(discipline, path, meter, folder):
    environment = os.environ | {"XDG_CACHE_HOME": str(folder / "cache")}
    with meter(myself=False):
        done = racecraft("venue", discipline, path, "--json", env=environment, check=True)
    return json.loads(done.stdout)
