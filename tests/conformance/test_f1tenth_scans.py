"""Scans, as a script gets them, against those of f1tenth_gym."""

from pathlib import Path

import numpy as np
import pytest
import yaml

from racecraft.f1tenth_gym import F110Env

pytestmark = pytest.mark.conformance

SHARED = Path(__file__).parents[3] / "shared" / "f1tenth"


def table(name):
    return np.genfromtxt(SHARED / "golden" / name, delimiter=",", names=True, dtype=None)


@pytest.mark.parametrize("name", ["Oschersleben", "Spielberg"])
@pytest.mark.parametrize("column", ["p0", "p1", "p2", "p3", "p0_opponent"])
def test_a_scan_is_within_a_cell_of_the_gyms(name, column):
    path = SHARED / "maps" / f"{name}_map"
    cell_m = yaml.safe_load(path.with_suffix(".yaml").read_text())["resolution"]
    (row,) = (row for row in table("scan_poses.csv").tolist() if row[:2] == (name, column))
    poses = [pose for pose in (row[2:5], row[5:8]) if not np.isnan(pose).any()]
    scan = F110Env(map=path, num_agents=len(poses)).reset(poses)[0]["scans"][0]

    golden = table(f"scans_{name}.csv")
    differences_m = np.abs(scan - golden[column])
    assert np.median(differences_m) < cell_m
    assert np.quantile(differences_m, 0.9) < 3 * cell_m
    if len(poses) == 2:  # the gym traces cars exactly, so only our noise is left
        on_car = golden[column] != golden["p0"]
        assert on_car.sum() > 20 and differences_m[on_car].max() < 0.05
