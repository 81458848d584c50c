import json
import math

import pytest

import racecraft
from simulation.circuit.discipline import DISCIPLINE
from simulation.entry.model import Entry
from simulation.match import play
from simulation.results import MatchSpec
from simulation.seats.limits import Limits
from simulation.seats.sandboxed import SandboxedSeat
from tests.simulation.rig import Rig, stadium

SENSORS_OF_2008 = """angle curLapTime damage distFromStartLine distRaced fuel gear lastLapTime
    opponents racePos rpm speedX speedY track trackPos wheelSpinVel"""

REPORTER = """
import json
class Controller:
    def act(self, obs):
        print(json.dumps(obs, default=list))
        return {}
"""
SLOW = """
import time
class Controller:
    def act(self, obs):
        print(round(obs["curLapTime"] / 0.02))
        until = time.thread_time() + SECONDS
        while time.thread_time() < until:
            pass
        return {"accel": obs["curLapTime"] > 0.3}
"""


def test_the_2008_car_senses_what_the_paper_lists(tmp_path):
    (tmp_path / "reporter.py").write_text(REPORTER)
    field = ["sample:idle", tmp_path / "reporter.py", "sample:idle"]
    match = racecraft.run("circuit", "parkland", *field, ticks=2, preset=2008, jitter=False)
    obs = json.loads(match.results[1].report.output.splitlines()[1])
    assert list(obs) == SENSORS_OF_2008.split()
    assert obs["curLapTime"] == 0.02
    assert obs["distFromStartLine"] == pytest.approx(2397.45 - 35, abs=0.01)
    assert max(obs["track"]) == 100
    # Pole is 23 degrees to the left. The car behind is outside the 18 sectors.
    pole_m = math.hypot(10, 13 / 3)
    assert obs["opponents"] == pytest.approx([pole_m if s == 6 else 100 for s in range(18)])


def test_the_2008_lock_is_45_degrees():
    rig = Rig(stadium(), preset="2008").hold(0.5, steer=1)
    assert rig.car["steer_rad"] == pytest.approx(math.radians(45))


@pytest.mark.parametrize("name", [name for name in DISCIPLINE.samples_for({}) if name != "idle"])
def test_the_samples_drive_the_2008_car(name):
    match = racecraft.run(
        "circuit", "parkland", f"sample:{name}", laps=1, preset=2008, trusted=True
    )
    assert match.results[0].outcome.finished


@pytest.mark.parametrize("trusted", [False, True])
def test_under_the_lag_rule_a_slow_controller_acts_on_stale_data(tmp_path, capsys, trusted):
    (tmp_path / "slow.py").write_text(SLOW.replace("SECONDS", "0.061"))
    (tmp_path / "quick.py").write_text(SLOW.replace("SECONDS", "0"))
    options = {"ticks": 40, "lag": True, "jitter": False, "trusted": trusted}
    slow, quick = racecraft.run(
        "circuit",
        "parkland",
        tmp_path / "slow.py",
        "sample:simple",
        replay=tmp_path / "r",
        **options,
    ).results
    asked_at = (capsys.readouterr().err if trusted else slow.report.output).split()
    assert asked_at == [str(tick) for tick in range(0, 40, 4)]
    assert (slow.status, slow.detail) == ("ok", "Slow: an old action was repeated on 30 ticks")
    assert quick.detail == ""
    assert racecraft.verify(tmp_path / "r").results[0].outcome == slow.outcome
    (prompt,) = racecraft.run("circuit", "parkland", tmp_path / "quick.py", **options).results
    assert 0 < slow.outcome.score < prompt.outcome.score


def test_the_lag_rule_lifts_the_time_bank():
    entry = Entry({"controller.py": SLOW.replace("SECONDS", "0.01").encode()})

    def status(lag):
        spec = MatchSpec(
            "circuit", DISCIPLINE.load_venue("parkland"), {"ticks": 30, "lag": lag}, 0, ("a",)
        )
        return play(spec, [SandboxedSeat(entry, Limits(bank_seconds=0.05))]).results[0].status

    assert (status(lag=False), status(lag=True)) == ("timeout", "ok")
