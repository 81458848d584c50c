"""A match goes by the relay where it can. No result or limit may depend on whether it did."""

import os
import pty
import signal
import sys
import time

import psutil
import pytest

import racecraft
from simulation.match import play
from simulation.registry import get_discipline
from simulation.results import MatchSpec
from simulation.seats import relay
from simulation.seats.base import Verdict
from simulation.seats.limits import Limits
from simulation.seats.sandboxed import SandboxedSeat
from simulation.seats.trusted import TrustedSeat
from tests.sandbox.rig import acting, eventually

AT = relay.COLD_TICKS + 10
COUNTING = "self.tick = tick = getattr(self, 'tick', -1) + 1\n"


@pytest.fixture(autouse=True)
def relayed_ticks(monkeypatch):
    """Those that the relay asked for. It never rests, however busy the machine is."""
    monkeypatch.setattr(relay, "_REST_PER_TIME_LOST", 0)
    monkeypatch.setattr(relay, "_SHORTEST_REST_NS", 0)
    ticks, catch_up = set(), SandboxedSeat.catch_up

    def noting(seat, first_tick, readings, is_asked):
        ticks.update(range(first_tick, first_tick + len(readings) + is_asked))
        catch_up(seat, first_tick, readings, is_asked)

    monkeypatch.setattr(SandboxedSeat, "catch_up", noting)
    return ticks


def match(seats, name="circuit", observer=None, **rules):
    discipline = get_discipline(name)
    venue = discipline.load_venue(discipline.ordinary_venue)
    spec = MatchSpec(name, venue, rules or {"ticks": 60}, 0, ("",) * len(seats))
    return play(spec, seats, observer=observer)


def seat(body, **limits):
    return SandboxedSeat(acting(COUNTING + body), Limits(**limits))


def burn(seconds):
    return f"\n  end = time.process_time() + {seconds}\n  while time.process_time() < end: pass"


def test_each_tick_is_answered_once_and_from_its_own_observation(relayed_ticks):
    body = """if tick % 7 == 0: time.sleep(0.001)
if tick == 40: 1 / (obs["racePos"] - 1)
return {"accel": 1, "steer": math.sin(tick * obs["distRaced"])}"""
    entries = [acting(COUNTING + body)] * 3
    relayed = match([SandboxedSeat(entry) for entry in entries], ticks=90)
    trusted = match([TrustedSeat(entry) for entry in entries], ticks=90)
    assert relayed.digest == trusted.digest
    assert [result.retired_at_tick for result in relayed.results] == [40, None, None]
    assert len(relayed_ticks) > 30


def test_the_command_goes_by_the_relay_too(relayed_ticks):
    racecraft.run("circuit", "parkland", "sample:simple", ticks=AT + 1)
    assert AT in relayed_ticks


def test_episodes_are_the_same_by_the_relay(relayed_ticks):
    entry = get_discipline("racetrack").sample("simple")
    sandboxed, trusted = (
        match([kind(entry)], "racetrack", episodes=4) for kind in (SandboxedSeat, TrustedSeat)
    )
    assert sandboxed.digest == trusted.digest
    assert relayed_ticks


@pytest.mark.parametrize(
    ("fault", "verdict"),
    [
        ("1 / 0", Verdict.CRASHED),
        ("os._exit(3)", Verdict.CRASHED),
        ("return {'steer': math.nan}", Verdict.INVALID_ACTION),
        ("time.sleep(1000)", Verdict.NOT_RESPONDING),
        ("os.read(3, 1); time.sleep(1000)", Verdict.NOT_RESPONDING),
        ("\n  while True: os.sched_yield()", Verdict.NOT_RESPONDING),
    ],
)
def test_a_fault_is_found_at_its_tick_and_the_others_race_on(relayed_ticks, fault, verdict):
    seats = [seat("pass"), seat(f"if tick == {AT}: {fault}", answer_seconds=0.1), seat("pass")]
    before, faulty, after = match(seats).results
    assert (faulty.failure.verdict, faulty.failure.tick) == (verdict, AT)
    assert before.failure is after.failure is None
    assert AT in relayed_ticks


def test_quick_ticks_are_paid_from_the_bank():
    body = f"if tick > {relay.COLD_TICKS}: {burn(0.0001)}"
    (result,) = match([seat(body, bank_seconds=0.01, tick_seconds=0)], ticks=200).results
    assert result.failure.verdict == Verdict.OUT_OF_TIME
    assert relay.COLD_TICKS < result.failure.tick < relay.COLD_TICKS + 110


def test_a_long_tick_cannot_hide_behind_the_wait_for_another_seat():
    sleeper = seat(f"if tick == {AT}: time.sleep(0.5)")
    _, hider = match([sleeper, seat(f"if tick == {AT}: {burn(0.06)}", answer_seconds=0.05)]).results
    assert hider.explanation == f"No answer for 0.05 s at tick {AT}"


def test_output_keeps_its_tick(relayed_ticks):
    (result,) = match([seat(f"if tick in ({AT}, {AT + 1}, 50, 59): print(tick)")]).results
    assert result.report.printed == tuple((at, f"{at}\n") for at in (AT, AT + 1, 50, 59))
    assert {AT, 50} <= relayed_ticks


def test_a_controller_does_not_pay_while_the_referee_is_away():
    class Dawdler:
        def begin(self, presentation): ...

        def failed(self, failure): ...

        def frames(self, frames):
            time.sleep(0.1)

    (result,) = match([seat("pass")], observer=Dawdler(), ticks=160).results
    assert result.report.cpu_seconds < 0.03


def test_a_stopped_controller_is_cleared_away_when_its_referee_dies(tmp_path, monkeypatch):
    """They share a session, for the relay's sake, and the kernel then hangs up on the keeper."""
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    code = "from tests.sandbox.rig import *; seat = SandboxedSeat(acting('pass')); "
    code += "seat.open(BRIEFING); print(seat._cell.pid, flush=True); input()"
    ours, theirs = pty.openpty()
    options = {"stdin": theirs, "stdout": theirs, "preexec_fn": lambda: os.login_tty(0)}
    with psutil.Popen([sys.executable, "-c", code], **options) as referee:
        controller = psutil.Process(int(os.read(ours, 100)))
        assert referee.terminal() and not controller.terminal()
        controller.send_signal(signal.SIGSTOP)
        eventually(lambda: controller.status() == psutil.STATUS_STOPPED)
        referee.kill()
    eventually(lambda: not list(tmp_path.iterdir()))
    for descriptor in (ours, theirs):
        os.close(descriptor)
