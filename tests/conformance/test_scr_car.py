"""The car against traces of the real SCR server."""

import csv
from pathlib import Path

import numpy as np
import pytest

from tests.simulation.rig import Rig, plain, steady_cornering

pytestmark = pytest.mark.conformance

TRACES = Path(__file__).parents[3] / "shared" / "circuit" / "traces"


def trace(name, **where):
    with (TRACES / f"{name}.csv").open() as file:
        rows = [row for row in csv.DictReader(file) if where.items() <= row.items()]
    assert rows
    return rows


def column(rows, name):
    return np.array([float(row[name]) for row in rows])


def speeds_at(seconds, rig, **action):
    speeds = [float(rig.obs["speedX"])]
    while rig.seconds < seconds[-1]:
        rig.tick(**action)
        speeds.append(float(rig.obs["speedX"]))
    return np.interp(seconds, np.arange(len(speeds)) * 0.02, speeds)


def test_full_throttle():
    rows = trace("full-throttle")
    ours = speeds_at(column(rows, "t_s"), Rig(plain()).place(along_m=0), accel=1)
    assert ours == pytest.approx(column(rows, "speedX_kmh"), rel=0.05, abs=1.5)


@pytest.mark.parametrize("brake", ["1", "0.5", "0.3"])
@pytest.mark.parametrize("from_km_h", ["100", "200", "280"])
def test_braking(from_km_h, brake):
    rows = trace("braking", from_kmh=from_km_h, brake=brake)
    rig = Rig(plain()).place(along_m=0, km_h=column(rows, "speedX_kmh")[0])
    _, metres = rig.until(lambda obs: obs["speedX"] < 1, brake=float(brake), gear=0)
    assert metres == pytest.approx(column(rows, "dist_m")[-1], rel=0.05)


@pytest.mark.parametrize(("run", "gear"), [("neutral", 0), ("gear6", 6), ("gear3", 3)])
def test_coasting(run, gear):
    rows = trace("coast-down", run=run)
    theirs = column(rows, "speedX_kmh")
    rig = Rig(plain()).place(along_m=0, km_h=theirs[0], gear=gear)
    assert speeds_at(column(rows, "t_s"), rig, gear=gear) == pytest.approx(theirs, rel=0.05)


def test_steady_cornering():
    rows = trace("steady-cornering", steady="1")
    ours = [
        steady_cornering(float(row["target_kmh"]), float(row["steer"]), int(row["gear"]))
        for row in rows
    ]
    assert column(ours, "yaw_rate") == pytest.approx(column(rows, "yaw_rate_rad_s"), rel=0.05)
    assert column(ours, "slip_deg") == pytest.approx(column(rows, "body_slip_deg"), abs=1)
