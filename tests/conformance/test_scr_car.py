"""The car against traces of the real SCR server."""

import csv
from pathlib import Path

import numpy as np
import pytest

from simulation.circuit.race import start
from tests.simulation.rig import Rig, plain, shipped, steady_cornering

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


def test_the_yaw_rate_follows_a_steering_step():
    rows = trace("steer-step", target_kmh="100", steer="0.1")
    rig = Rig(plain()).place(along_m=0, km_h=100, gear=2)
    rates = [0.0]
    while rig.seconds < column(rows, "t_s")[-1]:
        rates.append(float(rig.hold(0.02, steer=0.1, gear=2, accel=0.23).car["yaw_rate"]))
    # The trace is a central difference of headings, and its action came a tick late.
    settled = column(rows, "t_s") > 0.1
    ours = np.interp(column(rows, "t_s") - 0.022, np.arange(len(rates)) * 0.02, rates)
    assert ours[settled] == pytest.approx(column(rows, "yaw_rate_rad_s")[settled], rel=0.05)


def test_sensors_read_what_the_scr_server_read_along_a_lap():
    rows = trace("simpledriver-lap-g-track-3")
    names = [name for name in rows[0] if name.startswith("track_")]
    track = shipped("/usr/share/games/torcs/tracks/road/g-track-3/g-track-3.xml")
    rig = Rig(track, angles=[float(name.removeprefix("track_")) for name in names])
    sensed = []
    for row in rows:
        rig.place(along_m=float(row["distFromStart"]))
        car, yaw = rig.car, float(row["yaw"])
        car["x"], car["y"] = float(row["x"]) - 446.824, float(row["y"]) - 129.481
        car["heading"], car["sin"], car["cos"] = yaw, np.sin(yaw), np.cos(yaw)
        start(rig.race)
        sensed.append(rig.obs.copy())
    sensed = np.array(sensed)
    for name, tolerance in (("angle", 0.002), ("trackPos", 0.005), ("distFromStart", 0.1)):
        assert sensed[name] == pytest.approx(column(rows, name), abs=tolerance)
    errors_m = abs(sensed["track"] - np.column_stack([column(rows, name) for name in names]))
    # A ray that grazes an edge may pass it in one and meet it in the other.
    assert np.median(errors_m) < 0.02
    assert np.mean(errors_m < 0.25) > 0.99
