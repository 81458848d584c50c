import math

import numpy as np
import pytest

from simulation.soccer import physics
from simulation.soccer.impulses import collide
from simulation.soccer.overlaps import TOUCH_M, separate
from simulation.soccer.pitch import Pitch
from simulation.soccer.state import BALL_RADIUS_M, ROBOT_M, TICK_S
from tests.soccer.rig import FULL, STANDARD, assert_solid, drive, energy, speed, table_with, towards

AHEAD, STILL = (FULL, FULL), (0, 0)
TOP_M_S = 440 / 60 * 2 * math.pi * 0.026
NOSE_M = ROBOT_M / 2 + BALL_RADIUS_M
ODD_PITCHES = [
    Pitch(length_m=1.2, width_m=0.9, goal_width_m=0.15, goal_depth_m=0.3, corner_m=0.2, grip=2),
    Pitch(goal_width_m=1.15, goal_depth_m=0.08, corner_m=0, grip=0.1, rolling_friction=0.001),
]
# Where piles form: in a corner, at a post, in a goal, on a wall and in the open.
SPOTS = [(1, 1), (-1, 0.31), (1.13, 0), (-1.13, -0.3), (0, -1), (0.1, 0.1)]


def scattered(random, pitch=STANDARD, spread=1.0):
    """Six robots and the ball, none touching."""
    cells = [(x, y) for x in np.linspace(-1, 1, 5) for y in np.linspace(-1, 1, 4)]
    reach = (np.array([pitch.length_m, pitch.width_m]) / 2 - 0.17) * spread
    *places, ball = random.permutation(cells)[:7] * reach
    poses = [(*place, random.uniform(-4, 4)) for place in places]
    return table_with(*poses, ball=ball, pitch=pitch)


def test_a_robot_reaches_its_wheels_speed_after_a_lag_and_within_its_grip():
    speeds = drive(table_with((-0.65, 0, 0)), [AHEAD], 30)["vx"][:, 0]
    assert speeds[0] == pytest.approx(0.7 * 9.81 * TICK_S)
    assert speeds[-1] == pytest.approx(TOP_M_S, abs=0.001)
    gentle = drive(table_with((0, 0, 0)), [(-20, -20)], 3)["vx"][-1, 0]
    assert gentle == pytest.approx(-20 / 127 * TOP_M_S * (1 - math.exp(-3 * TICK_S / 0.1)), 0.03)


def test_unequal_wheels_turn_it_on_the_circle_that_geometry_gives():
    robot = drive(table_with((0, -0.2, 0)), [(30, 50)], 40)[-1, 0]
    assert speed(robot) / robot["spin"] == pytest.approx(ROBOT_M / 2 * 80 / 20, rel=0.01)
    spun = drive(table_with((0, 0, 0)), [(FULL, -FULL)], 30)[-1, 0]
    assert (spun["x"], spun["spin"]) == pytest.approx((0, -TOP_M_S / (ROBOT_M / 2)), abs=0.01)


def test_it_slides_in_a_turn_that_is_too_tight_for_the_floor():
    def slide(grip):
        table = table_with((-0.6, -0.4, 0), pitch=Pitch(grip=grip))
        table.bodies["vx"][0] = TOP_M_S
        robot = drive(table, [(105, FULL)], 10)[-1, 0]
        return abs(math.atan2(robot["vy"], robot["vx"]) - robot["heading"])

    assert slide(0.7) < 0.03 and slide(0.15) > 0.1


def test_a_ball_rolls_to_rest_and_bounces_off_walls_and_corners():
    table = table_with(ball=(-0.4, 0))
    table.bodies["vx"] = 0.5
    ball = drive(table, [], 80)[-1, 0]
    assert (ball["x"], ball["vx"]) == pytest.approx((-0.4 + 0.25 / 2 / 0.245, 0), abs=0.005)

    table = table_with(ball=(0, 0.6))
    table.bodies["vy"] = 2
    assert drive(table, [], 1)["vy"][-1, 0] == pytest.approx(-1.2, abs=0.01)

    table = table_with(ball=(0.55, 0.62))
    table.bodies["vx"] = 2
    assert drive(table, [], 3)["vy"][-1, 0] < -1


def test_spin_bends_a_rebound():
    table = table_with(ball=(0, 0.6))
    table.bodies["vy"], table.bodies["spin"] = 1, 60
    ball = drive(table, [], 2)[-1, 0]
    assert ball["vx"] > 0.2 and ball["spin"] < 40


def test_a_robot_pushes_a_standing_one_ahead_of_it():
    robots = drive(table_with((-0.3, 0, 0), (-0.2, 0, 0)), [AHEAD, STILL], 40)[-1]
    assert robots["x"][1] > 0.2
    assert robots["x"][1] - robots["x"][0] == pytest.approx(ROBOT_M, abs=0.001)


def test_a_robot_blocks_another_and_a_shot():
    history = drive(table_with((-0.3, 0, 0), (0.3, 0, math.pi)), [AHEAD, AHEAD], 60)
    assert history["x"][-1, :2] == pytest.approx([-ROBOT_M / 2, ROBOT_M / 2], abs=0.003)

    table = table_with((0.69, 0, math.pi / 2), ball=(0, 0))
    table.bodies["vx"][-1] = 3
    history = drive(table, [STILL], 30)
    assert history["x"][:, -1].max() < 0.69 and history["vx"][-1, -1] < -0.3


def test_a_robot_dribbles():
    table = table_with((-0.6, 0, 0), ball=(-0.6 + NOSE_M, 0.01))
    history = np.vstack([drive(table, [(power, power)], 1) for power in range(10, 90, 2)])
    robot, ball = history[:, 0], history[:, 1]
    assert ball["x"][-1] > -0.1
    assert (ball["x"] - robot["x"]).max() < NOSE_M + 0.001
    assert abs(ball["y"] - robot["y"]).max() < ROBOT_M / 2


@pytest.mark.parametrize("way", [1, -1])
def test_a_robot_kicks_by_spinning(way):
    table = table_with((0, 0, 0), ball=(0.2, 0))
    table.bodies["vx"][-1] = -0.4
    ball = drive(table, [(-way * FULL, way * FULL)], 20)[-1, -1]
    assert speed(ball) > 0.7 and way * ball["vy"] > 0.4


def test_a_robot_stops_square_against_a_wall_or_a_ball_that_it_traps_there():
    history = drive(table_with((0, 0, math.pi / 2 - 0.2), ball=(0.5, 0)), [AHEAD], 60)
    assert (history["y"][-1, 0], history["heading"][-1, 0]) == pytest.approx(
        (0.65 - ROBOT_M / 2, math.pi / 2), abs=TOUCH_M / ROBOT_M
    )
    history = drive(table_with((0, 0, math.pi / 2), ball=(0, 0.62)), [AHEAD], 60)
    assert history["y"][-1] == pytest.approx([0.6285 - NOSE_M, 0.6285], abs=0.001)
    assert_solid(history)


@pytest.mark.parametrize("pitch", [STANDARD, *ODD_PITCHES])
@pytest.mark.parametrize("spot", SPOTS)
def test_a_pile_at_full_power_stays_solid_and_on_the_pitch(pitch, spot):
    random = np.random.default_rng(SPOTS.index(spot))
    table = scattered(random, pitch)
    x, y = spot[0] * pitch.length_m / 2, spot[1] * pitch.width_m / 2
    table.bodies["vx"][-1], table.bodies["vy"][-1] = x, y
    history = []
    for turn in range(40):
        aim = (x, y) if turn < 20 else (table.bodies["x"][-1], table.bodies["y"][-1])
        wheels = towards(table.bodies[:-1], *aim)
        wheels[random.random(6) < 0.15] = FULL, -FULL
        history.append(drive(table, wheels, 3))
    assert_solid(np.vstack(history), pitch)


@pytest.mark.parametrize("pitch", [STANDARD, *ODD_PITCHES])
@pytest.mark.parametrize("pace", [2, 20, 300])
def test_at_any_speed_nothing_leaves_the_pitch_or_gains_energy(pitch, pace):
    random = np.random.default_rng(pace)
    for _ in range(8):
        table = scattered(random, pitch)
        for field, scale in (("vx", pace), ("vy", pace), ("spin", 20 * pace)):
            table.bodies[field] = random.uniform(-scale, scale, 7)
        before = energy(table.bodies)
        history = drive(table, [], 12)
        assert_solid(history, pitch)
        assert (np.diff([before, *energy(history)]) <= 0).all()


@pytest.mark.parametrize("pace", [1, 5, 50, 1000])
def test_a_ball_never_passes_through_a_robot(pace):
    for start in np.linspace(-0.3, -0.2, 11):
        table = table_with((0, 0, 0), ball=(start, 0))
        table.bodies["vx"][-1] = pace
        history = drive(table, [STILL], 10)
        assert (history["x"][:, 1] < history["x"][:, 0]).all()


def test_contact_alone_never_adds_energy_and_keeps_momentum():
    random, contacts = np.random.default_rng(0), 0
    for _ in range(300):
        table = scattered(random, spread=0.2)
        bodies = table.bodies
        for field, scale in (("vx", 2), ("vy", 2), ("spin", 40)):
            bodies[field] = random.uniform(-scale, scale, 7)
        count = separate(table)
        before = bodies.copy()
        collide(table, count)
        contacts += count
        assert energy(bodies) <= energy(before)
        for field in ("vx", "vy"):
            assert ((bodies[field] - before[field]) / bodies["per_kg"]).sum() == pytest.approx(0)
    assert contacts > 500


def test_a_half_turn_of_the_pitch_changes_nothing():
    random = np.random.default_rng(3)
    for _ in range(20):
        table = scattered(random)
        wheels = random.integers(40, FULL, (6, 2))
        turned = table_with(*[(0, 0, 0)] * 6)
        for body, copy in zip(table.bodies, turned.bodies, strict=True):
            physics.place(copy, -body["x"], -body["y"], body["heading"] + math.pi)
        one, other = drive(table, wheels, 20)[-1], drive(turned, wheels, 20)[-1]
        assert one["x"] == pytest.approx(-other["x"], abs=1e-6)
