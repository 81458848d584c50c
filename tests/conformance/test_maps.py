"""The five maps of f1tenth_racetracks, with their centreline files and without."""

import csv
import math
import shutil
from pathlib import Path

import numpy as np
import pytest
from scipy.spatial import KDTree

from simulation.f1tenth.discipline import DISCIPLINE
from simulation.f1tenth.maps.model import map_of
from tests.maps.conftest import cache  # noqa: F401
from tests.maps.drawing import ranges_m

pytestmark = pytest.mark.conformance

SHARED = Path(__file__).parents[3] / "shared" / "f1tenth"
LENGTHS_AND_YAWS = {
    "Oschersleben": (260.7, 2.8573),
    "Silverstone": (457.9, 0.9444),
    "Sochi": (463.8, 4.1461),
    "Spielberg": (343.3, 3.4042),
    "BrandsHatch": (356.3, 0.4219),
}


def load(path):
    return map_of(DISCIPLINE.load_venue(str(path)))


@pytest.mark.parametrize("name", LENGTHS_AND_YAWS)
def test_the_derived_centreline_is_nearly_the_files(name, tmp_path):
    for suffix in ("png", "yaml"):
        shutil.copy(SHARED / "maps" / f"{name}_map.{suffix}", tmp_path)
    given, derived = load(SHARED / "maps" / f"{name}_map"), load(tmp_path)
    length_m, yaw = LENGTHS_AND_YAWS[name]
    assert given.length_m == pytest.approx(length_m, abs=0.05)
    assert derived.length_m == pytest.approx(length_m, rel=0.005)
    assert KDTree(given.centreline).query(derived.centreline)[0].max() < 0.4
    for track, slack_m, slack_rad in ((given, 0, 0.002), (derived, 0.2, 0.03)):
        assert math.hypot(*track.start[:2]) <= slack_m
        assert abs(math.remainder(track.start[2] - yaw, math.tau)) < slack_rad


@pytest.mark.parametrize("name", ["Oschersleben", "Spielberg"])
def test_the_walls_are_within_a_cell_of_the_gyms_scans(name):
    track = load(SHARED / "maps" / f"{name}_map.yaml")
    golden = np.genfromtxt(SHARED / "golden" / f"scans_{name}.csv", delimiter=",", names=True)
    with (SHARED / "golden" / "scan_poses.csv").open() as file:
        poses = [row for row in csv.DictReader(file) if row["map"] == name and not row["opp_x"]]
    assert len(poses) == 4
    for pose in poses:
        x, y, yaw = (float(pose[key]) for key in ("x", "y", "yaw"))
        scan = ranges_m(track.walls, x, y, yaw + np.linspace(-2.35, 2.35, 1080)).clip(max=30)
        assert np.median(abs(scan - golden[pose["column"]])) < track.resolution_m


@pytest.mark.parametrize(
    ("file", "length_m", "bridges"),
    [
        ("centrelines/Norisring.csv", 229.6, 0),
        ("centrelines/Suzuka.csv", 580.3, 1),
        ("maps/Sochi_centerline.csv", 463.8, 0),
    ],
)
def test_a_centreline_alone_is_raced_at_a_tenth(file, length_m, bridges):
    track = load(SHARED / file)
    assert (track.length_m, len(track.bridges)) == (pytest.approx(length_m, rel=0.005), bridges)
