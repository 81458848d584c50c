import time

import pytest

from simulation.seats.base import Verdict
from tests.programs.rig import BRIEFING, acting, client, drive, program, seat, step

TICKS = list(range(300))
_IN_A_THREAD = b"import threading; threading.Thread(target=__import__, args=['client']).start()"


def test_each_answer_belongs_to_its_observation_and_the_last_words_are_kept():
    source = client() + b"print('goodbye')"
    result = drive(seat(program(files={"client.py": source})), len(TICKS))
    assert result.actions == TICKS
    assert (result.lines, result.report.warnings) == (["goodbye"], ())


def test_the_greeting_declares_angles_and_other_datagrams_before_it_are_ignored():
    angles = list(range(-9, 10))
    greeting = f'send("hello"); send("SCR(init {" ".join(map(str, angles))})")'
    source = client().replace(b'send("SCR")', greeting.encode())
    assert drive(seat(program(files={"client.py": source}))).declared == {"angles": angles}


def test_every_seat_has_the_same_port_to_itself():
    seats = [seat(program(body=f"reply = '(accel {number})'")) for number in range(3)]
    try:
        for each in seats:
            each.open(BRIEFING)
        assert [step(each, 0)["accel"] for each in seats] == [0, 1, 2]
    finally:
        for each in seats:
            each.close()


def test_the_environment_holds_the_seed():
    assert acting("print(os.environ['RACECRAFT_SEED'])").lines == [str(BRIEFING.seed)]


def test_meta_is_ignored():
    result = acting("reply += '(meta 1)'", 3)
    assert (result.actions, result.report.warnings) == ([0, 1, 2], ())


@pytest.mark.parametrize("reply", ["''", "'\\xff' * 30_000", "'(accel nan)'", "'(accel fast)'"])
def test_a_malformed_reply_is_the_default_action_with_a_warning(reply):
    result = acting(f"if tick == 2: reply = {reply}", 4)
    assert result.actions == [0, 1, 0, 3]
    assert result.report.warnings[0].startswith("Malformed replies: 1, the first at tick 2")


def test_repeated_greetings_shift_nothing():
    result = acting("send('SCR(init 1 2 3)'); send('SCR')", len(TICKS))
    assert (result.actions, result.report.warnings) == (TICKS, ())


@pytest.mark.parametrize("copies", [1, 500])
def test_extra_replies_shift_nothing(copies):
    body = f"send(reply)\nfor _ in range({copies} - 1): send('(accel -1)')"
    result = acting(body, 50)
    assert result.actions == TICKS[:50]
    assert result.report.warnings[-1].startswith("Extra replies")


@pytest.mark.parametrize("thread", ["main", "second"])
def test_a_rare_extra_reply_shifts_nothing(thread):
    body = "if tick % 10 == 9: send(reply); burn(0.005); reply = '(accel -1)'"
    files = {"client.py": client(body), "start.py": _IN_A_THREAD}
    script = "client.py" if thread == "main" else "start.py"
    assert drive(seat(program(f"python3 -S {script}", files=files)), 40).actions == TICKS[:40]


def test_a_flood_of_greetings_is_no_answer():
    result = acting("for _ in range(10**6): send('SCR')", answer_seconds=0.2)
    assert result.verdict == Verdict.NOT_RESPONDING


@pytest.mark.parametrize(
    "run",
    ["./start.sh", ["./start.sh"], "start.sh", ["./bare"], "python3 -S client.py &"],
    ids=str,
)
def test_wrappers_work_without_their_executable_bit_and_with_windows_line_ends(run):
    files = {
        "start.sh": b'\xef\xbb\xbf#!/bin/bash\r\ncd "$(dirname "$0")"\r\npython3 -S client.py\r\n',
        "bare": b"python3 -S client.py\n",
    }
    assert drive(seat(program(run, files=files)), 3).actions == [0, 1, 2]


def test_the_lag_rule_has_no_bank_and_gets_each_ticks_cpu_time():
    lagging = seat(program(body="burn(0.05 * (tick % 2))"), bank_seconds=0.01)
    seconds = []
    result = drive(
        lagging, 4, lambda _: seconds.append(lagging.last_act_seconds()), has_time_bank=False
    )
    assert result.failure is None
    assert [each > 0.045 for each in seconds] == [False, True, False, True]


def test_waiting_for_others_costs_nothing():
    result = drive(seat(program(), answer_seconds=0.2), 3, lambda _: time.sleep(0.3))
    assert result.actions == [0, 1, 2]
