"""The F1TENTH car and its gap follower against what f1tenth_gym does."""

import csv
from pathlib import Path

import numpy as np
import pytest

import racecraft
from simulation.f1tenth.samples.simple import Controller as GapFollower
from simulation.replay import Replay
from tests.f1tenth.rig import Rig

pytestmark = pytest.mark.conformance

REFERENCE = Path(__file__).parents[3] / "shared" / "f1tenth"
SOUND_PATHS = ["straight", "step_steer", "slalom", "creep", "full_lock", "fault_no_grip_limit"]
LAPS_S = {  # at 8 and 5 m/s, and at 5 and 3
    "Oschersleben": {"fast": (32.22, 31.81), "simple": (49.88, 49.62)},
    "Silverstone": {"fast": (56.57, 56.15), "simple": (88.90, 88.62)},
    "Sochi": {"simple": (90.48, 90.22)},  # at 8 and 5 the gym's own car crashes
    "Spielberg": {"fast": (42.68, 42.25), "simple": (67.26, 67.03)},
    "BrandsHatch": {"fast": (43.67, 43.24), "simple": (68.63, 68.35)},
}


def golden(name):
    return np.genfromtxt(REFERENCE / "golden" / f"{name}.csv", delimiter=",", names=True)


@pytest.mark.parametrize("name", [*SOUND_PATHS, "step_steer_euler"])
def test_the_state_follows_the_golden_one(name):
    rig, is_euler = Rig(), name.endswith("euler")
    rig.race.session["euler"] = is_euler
    for row in golden(f"traj_{name}")[1:]:
        rig.drive(row["cmd_speed"], np.clip(row["cmd_steer"], -0.65, 0.65))
        ours = rig.car[["x", "y", "steer_rad", "speed_m_s", "yaw_rate", "slip_rad"]].item()
        theirs = row[["x", "y", "steer", "speed", "yaw_rate", "slip"]].item()
        # Just above 0.5 m/s, where the gym's Euler diverges, ours takes half steps.
        assert ours == pytest.approx(theirs, abs=1e-3 if is_euler else 1e-7)


@pytest.fixture(scope="module")
def open_field(tmp_path_factory):
    """A centreline so wide that no path reaches a wall. It starts at (0, 0), along +x."""
    from PIL import Image

    folder = tmp_path_factory.mktemp("field")
    image = np.zeros((500, 500), np.uint8)
    image[2:-2, 2:-2] = 255
    Image.fromarray(image).save(folder / "field.png")
    (folder / "field.yaml").write_text("image: field.png\nresolution: 0.2\norigin: [-50, -50, 0]")
    corners = np.array([(0, 0), (40, 0), (40, 40), (-40, 40), (-40, 0), (0, 0)])
    sides = map(np.linspace, corners[:-1], corners[1:], [100] * 5, [False] * 5)
    rows = [f"{x}, {y}, 5, 5" for side in sides for x, y in side]
    (folder / "field_centerline.csv").write_text("\n".join(rows))
    return folder / "field.yaml"


@pytest.mark.parametrize("name", SOUND_PATHS)
def test_a_scripted_controller_drives_the_golden_path(name, open_field, tmp_path):
    rows = golden(f"traj_{name}")
    actions = [{"steer": row[1], "speed": row[2]} for row in rows[1:].tolist()]
    script, replay_path = tmp_path / "script.py", tmp_path / "replay"
    script.write_text(
        f"class Controller:\n actions = iter({actions})\n"
        " def act(self, obs): return next(self.actions)"
    )
    racecraft.run(
        "f1tenth", open_field, script, ticks=len(actions), trusted=True, replay=replay_path
    )
    with Replay(replay_path) as replay:
        x, y = replay.frames(0)[:, 0, :2].T / 1000
    assert np.hypot(x - rows["x"], y - rows["y"]).max() < 0.001


def test_the_gap_follower_answers_the_golden_scans_alike():
    with (REFERENCE / "golden" / "scan_poses.csv").open() as file:
        poses = list(csv.DictReader(file))
    assert len(poses) == 10
    follower = GapFollower()
    follower.STRAIGHTS_SPEED, follower.CORNERS_SPEED = 8, 5
    for pose in poses:
        action = follower.act({"scan": golden(f"scans_{pose['map']}")[pose["column"]]})
        expected = {"speed": float(pose["gap_speed"]), "steer": float(pose["gap_steer"])}
        assert action == pytest.approx(expected, abs=1e-8)


@pytest.mark.parametrize(("name", "sample"), [(n, s) for n, row in LAPS_S.items() for s in row])
def test_the_gap_follower_laps_in_the_gyms_times(name, sample):
    path = REFERENCE / "maps" / f"{name}_map.yaml"
    (result,) = racecraft.run("f1tenth", path, f"sample:{sample}", trusted=True).results
    assert result.outcome.measures["lap_times_s"] == pytest.approx(LAPS_S[name][sample], rel=0.005)
