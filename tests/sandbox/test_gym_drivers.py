"""Drivers written for f1tenth_gym, as entries."""

import struct
from dataclasses import replace
from math import tau
from textwrap import dedent

import numpy as np
import pytest

from simulation.entry.archive import from_zip, to_zip
from simulation.entry.reading import read_path, read_upload, split_choice
from simulation.errors import BadInput
from simulation.layout import Control, Sensor
from simulation.seats.base import Briefing, ControllerFailure, Undecided, Verdict
from simulation.seats.sandboxed import SandboxedSeat
from simulation.seats.trusted import TrustedSeat
from tests.readers.packing import under, zipped

BRIEFING = Briefing(
    (Sensor("scan", (3,)), Sensor("speed"), Sensor("yaw_rate"), Sensor("pose", (3,))),
    (Control("speed", -9, 9), Control("steer", -1, 1)),
    (),
    seed=0,
    discipline="f1tenth",
)
OBSERVATION = struct.pack("8d", 1, 2, 3, 4, 0.5, 6, 7, -1)


def driver(name, answer="2, 0.25", bases=""):
    return (
        f"class {name}({bases}):\n    def process_lidar(self, ranges):\n        return {answer}\n"
    )


def lone(source, choice=""):
    return read_upload("my drivers.py", dedent(source).encode(), choice)


def answer(entry, seat=SandboxedSeat, briefing=BRIEFING):
    """The second action, or the failure."""
    seated, action = seat(entry), np.zeros(2)
    observation = memoryview(OBSERVATION)[: 64 if len(briefing.sensors) == 4 else 40]
    try:
        seated.open(briefing)
        seated.reset({})
        for tick in range(2):
            seated.act(tick, observation, action.data.cast("B"))
    except ControllerFailure as failure:
        return failure
    finally:
        seated.close()
    return action.tolist()


@pytest.mark.parametrize(
    "source",
    [
        driver("A", "[np.float32(2), np.array([0.25])]") + "import numpy as np\n",
        driver("A", "np.array([2, 0.25])") + "import numpy as np\n",
        driver("A", "ranges.__imul__(2)[0], 0.25"),
        driver("A") + "    def reset(self): 1 / 0\nif __name__ == '__main__':\n    import gym\n",
        driver("Controller") + "Alias = Controller\n",
        "class Controller:\n    gain = 1\n" + driver("A"),
        driver("BaseDriver") + "class A(BaseDriver): pass\n",
        driver("Template", "self.plan()")
        + "    def plan(self): raise NotImplementedError\n"
        + "class A(Template):\n    def plan(self): return 2, 0.25\n",
        driver("Smoothed", "0, 0") + "    def __init__(self, inner): pass\n" + driver("A"),
        driver("A", "0, 0")
        + "    def process_observation(s, *, ranges, ego_odom): return 2, .25\n",
    ],
)
def test_a_file_with_one_driver_is_an_entry_as_it_stands(source):
    assert answer(lone(source)) == [2, 0.25]


def test_odometry_has_the_gyms_keys_unless_the_pose_is_withheld():
    entry = lone(f"""
        class A:
            def process_observation(self, ranges=None, ego_odom=None):
                assert ego_odom["linear_vel_x"] == 4 and ego_odom["pose_x"] == 6
                assert ego_odom == dict(pose_x=6, pose_y=7, pose_theta={tau - 1},
                                        linear_vel_x=4, linear_vel_y=0, angular_vel_z=0.5)
                return ranges[2], 0
    """)
    assert answer(entry) == [3, 0]
    blind = answer(entry, briefing=replace(BRIEFING, sensors=BRIEFING.sensors[:3]))
    assert "pose_x: the rules of this match withhold the pose" in blind.explanation


@pytest.mark.parametrize(
    ("returned", "words"),
    [
        ("None", "process_lidar returned None at tick 0; expected (speed, steer)"),
        ("1, 2, 3", "process_lidar returned (1, 2, 3)"),
        ("dict(speed=1, steer=0)", "(dict) at tick 0; expected (speed, steer)"),
        ("1, float('nan')", "steer was NaN"),
        ("ranges, 0", "speed was an array"),
    ],
)
def test_a_wrong_answer_is_named(returned, words):
    failure = answer(lone(driver("A", returned)))
    assert failure.verdict is Verdict.INVALID_ACTION
    assert words in failure.explanation


INIT = {"pkg/__init__.py": "", "pkg/base.py": driver("Gap", "self.SPEED, 0.25")}
RUNNER = "import gym\nfrom pkg.drivers import Mine\nclass GymRunner(object): pass\n"


@pytest.mark.parametrize("seat", [SandboxedSeat, TrustedSeat])
@pytest.mark.parametrize("module", ["pkg.base", ".base", "base"])
def test_a_driver_may_inherit_within_a_project(tmp_path, seat, module):
    package = INIT | {"pkg/drivers.py": f"from {module} import Gap\nclass Mine(Gap): SPEED = 2\n"}
    project = under("start/pkg/src/", package | {"pkg/main.py": RUNNER, "pkg/controller.py": "a=1"})
    project |= {"start/pkg/setup.py": "1 / 0", "start/docker-compose.yml": ""}
    for files in (package, project):
        entry = read_upload("a.zip", zipped(files))
        assert entry.main.endswith("drivers.py")
        assert answer(from_zip(to_zip(entry)), seat) == [2, 0.25]
    entry.write_to(tmp_path)
    assert answer(read_path(tmp_path / "pkg/src/pkg"), seat) == [2, 0.25]


@pytest.mark.parametrize("seat", [SandboxedSeat, TrustedSeat])
def test_several_classes_are_listed_and_one_can_be_named(seat):
    source = driver("Slow", "1, 0") + driver("Fast", bases="Slow")
    assert answer(lone(source), seat).choices == ("Slow", "Fast")
    assert answer(lone(source, "Slow"), seat) == [1, 0]
    assert "no class Quick. Choose from: Slow, Fast" in str(answer(lone(source, "Quick"), seat))


def test_a_folder_named_like_its_module_is_still_the_working_directory():
    mine = "from gap import Gap\nclass Mine(Gap): SPEED = int(open('speed').read())\n"
    files = {"gap.py": INIT["pkg/base.py"], "mine.py": mine, "speed": "2"}
    assert answer(read_upload("a.zip", zipped(under("gap/", files)))) == [2, 0.25]


def test_a_choice_between_files_stays_with_the_stored_zip():
    data = zipped({"a.py": driver("Driver", "1, 0"), "b.py": driver("Driver")})
    undecided = answer(read_upload("a.zip", data))
    assert isinstance(undecided, Undecided)
    assert undecided.choices == ("a.py:Driver", "b.py:Driver")
    stored = to_zip(read_upload("a.zip", data, "b.py:Driver"))
    assert from_zip(stored) == read_upload("download.zip", stored)
    assert answer(from_zip(stored)) == [2, 0.25]
    for choice, cause in [("Driver", "FILE:CLASS"), ("c.py:A", "no file"), ("a b", "not the name")]:
        with pytest.raises(BadInput, match=cause):
            read_upload("a.zip", data, choice)


def test_a_path_keeps_its_drive_and_its_own_colons(tmp_path):
    (odd := tmp_path / "at 10:30.py").touch()
    for path, choice in [(r"C:\me\d.py", ""), (r"C:\me\d.py", "A"), (odd, ""), (odd, "a.py:B")]:
        found = split_choice(f"{path}:{choice}".rstrip(":"))
        assert (str(found[0]), found[1]) == (str(path), choice)


@pytest.mark.parametrize("source", [driver("A"), driver("A") + driver("B")])
def test_another_discipline_says_whose_driver_it_is(source):
    failure = answer(lone(source), briefing=replace(BRIEFING, discipline="circuit"))
    assert "has process_lidar, so it is a driver for f1tenth; circuit needs" in failure.explanation


def test_scipy_is_there_and_a_missing_library_is_named():
    entry = lone("""
        from scipy import interpolate, io, linalg, ndimage, optimize, signal, spatial
        class A:
            def process_lidar(self, ranges):
                nearest = spatial.KDTree([[0], [5]]).query([4])[1]
                speed = linalg.solve([[2]], [ndimage.maximum_filter1d(ranges, 3)[0]])[0]
                return speed + nearest, optimize.minimize(lambda x: (x[0] - 0.25) ** 2, [0]).x
    """)
    assert answer(entry) == pytest.approx([2, 0.25], abs=1e-5)
    missing = answer(lone("import yaml\n" + driver("A"))).explanation
    assert all(word in missing for word in ("'yaml'", "line 1", "NumPy, SciPy", "TOML"))


def test_a_driver_may_use_numba_and_the_names_of_numpy_1():
    entry = lone("""
        import numba
        from numba import njit, prange
        from numpy import Inf, NaN, float as real

        @njit(fastmath=False, cache=True)
        def nearest(ranges):
            least = Inf
            for index in prange(len(ranges)):
                least = min(least, ranges[index])
            return least

        half = numba.jit("f8(f8)", nopython=True)(lambda value: value / 2)
        same = njit(lambda value: value)

        class A:
            def process_lidar(self, ranges):
                return real(same(nearest(ranges))), half(0.5)
    """)
    assert answer(entry) == pytest.approx([1, 0.25])


def test_a_driver_may_divide_by_a_speed_of_zero_as_in_the_gym():
    entry = lone("""
        class A:
            def process_observation(self, ranges, ego_odom):
                return min(1 / (ego_odom["linear_vel_x"] - 4), 3), 0
    """)
    assert answer(entry) == pytest.approx([3, 0])
