"""Whatever a controller or an SCR client sends ends in an action or a verdict."""

import json
import math
import os
import struct

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from simulation.circuit.scr.dialect import MAX_DATAGRAM_BYTES, ScrDialect
from simulation.match import play
from simulation.registry import discipline_names, get_discipline
from simulation.results import MatchSpec
from simulation.sandbox.linux import machine
from simulation.sandbox.policy import RULES
from simulation.sandbox.seccomp import ASK
from simulation.sandbox.syscalls import NUMBERS
from simulation.seats import wire
from simulation.seats.base import SeatReport, Verdict
from simulation.seats.choice import seat_for
from simulation.seats.dialect import Reply
from simulation.seats.limits import Limits
from simulation.seats.sandboxed import SandboxedSeat
from tests.fuzz.mutations import as_bytes, as_json, as_text, damaged
from tests.fuzz.rig import bounded, examples
from tests.programs.rig import BRIEFING, CIRCUIT, Shelf, program
from tests.sandbox.rig import acting, entry_of, forging, sandboxed

ACTION = b"(accel 1)(brake 0.0)(gear 1)(steer -0.25e-1)(clutch 0)(focus 0)(meta 0)"
ANGLES = list(range(-90, 91, 10))
GREETING = b"SCR(init %b)" % " ".join(map(str, ANGLES)).encode()
REPORT = json.dumps(["Crashed", "it raised", "mend it", "Traceback"]).encode()
_QUESTIONS = {call for rule in RULES if rule.action == ASK for call in rule.calls.split()}
ASKED = [number for call, number in NUMBERS[machine()].items() if call in _QUESTIONS]

datagrams = st.one_of(
    *(way(valid) for way in (as_text, as_bytes) for valid in (ACTION, GREETING)),
    st.binary(),
    # These end at the last byte of the buffer.
    st.sampled_from(range(len(ACTION))).map(lambda end: ACTION[:end].rjust(MAX_DATAGRAM_BYTES)),
)


def check_a_match(discipline, seat):
    """It ends, and its result can be stored and shown."""
    venue = discipline.load_venue(discipline.ordinary_venue)
    with bounded():
        result = play(MatchSpec(discipline.name, venue, {"ticks": 4}, 0, ("a",)), [seat]).results[0]
    assert math.isfinite(result.outcome.score)
    report = result.report
    for text in (result.detail, report.output, *dict(report.printed).values()):
        assert b"\0" not in text.encode()
    assert len(result.detail) < 5000
    return result


@pytest.fixture(scope="module")
def dialect():
    return ScrDialect(BRIEFING)


@examples(300)
@given(datagram=datagrams, stale=st.sampled_from([b")", b"9", b"(meta 1)"]))
def test_a_datagram_is_read_alike_whatever_lies_behind_it(dialect, datagram, stale):
    datagram, readings = datagram[:MAX_DATAGRAM_BYTES], set()
    for behind in (b"\0", stale):
        dialect.inbox[:] = (datagram + behind * MAX_DATAGRAM_BYTES)[:MAX_DATAGRAM_BYTES]
        action = memoryview(bytearray(8 * len(BRIEFING.controls)))
        readings.add((Reply(dialect.read(len(datagram), action)), bytes(action)))
    assert len(readings) == 1
    CIRCUIT.seat_setup(dialect.read_greeting(datagram) or {})


@examples(50)
@given(value=st.floats())
def test_any_observation_fits_its_datagram(dialect, value):
    observation = np.full(len(dialect.text.sensors), value)
    text = bytes(dialect.write(observation.data.cast("B")))
    assert text.endswith(b")\0")
    assert text.count(b"(") == len(BRIEFING.sensors)


@examples(12)
@given(sent=st.lists(datagrams, max_size=4), printed=st.binary(), code=st.integers(0, 255))
def test_a_program_s_datagrams_and_last_words(sent, printed, code):
    body = f"""
        for datagram in {sent!r}: line.sendto(datagram[:60000], ("127.0.0.1", 3001))
        os.write(1, {printed!r}); os._exit({code})
    """
    check_a_match(CIRCUIT, seat_for(program(body=body), CIRCUIT, Shelf()))


@examples(60)
@given(data=st.data())
def test_a_python_seat_s_messages(data):
    valid, reply = data.draw(
        st.sampled_from(
            [
                (REPORT, wire.FAILED),
                (json.dumps({"angles": ANGLES}).encode(), wire.LOAD),
                (b'["a.py:A", "a.py:B"]', wire.LOAD),
            ]
        )
    )
    source = forging(data.draw(as_json(valid) | damaged("message", valid)), reply)
    source = source.replace("time.sleep(100)", "os._exit(0)")
    entry = (
        acting(source) if reply == wire.FAILED and data.draw(st.booleans()) else entry_of(source)
    )
    assert check_a_match(CIRCUIT, SandboxedSeat(entry, Limits())).failure


WORDS = st.sampled_from([0, 1, 3, 5, 99, -1, -100, 2**31, 2**63 - 1, os.O_CREAT | os.O_RDWR])
PATHS = st.lists(st.sampled_from([b".", b"..", b"../scratch", b"a", b"\xff\n", b"b" * 300]))


@examples(10)
@given(
    calls=st.lists(
        st.tuples(st.sampled_from(ASKED), st.tuples(*[WORDS | PATHS.map(b"/".join)] * 4)),
        min_size=20,
    )
)
def test_no_question_ends_the_keeper(calls):
    """That would kill the controller, and count as our fault."""
    body = f"""
        for number, words in {calls!r}:
            ctypes.CDLL(None).syscall(
                number, *[ctypes.c_long(it) if isinstance(it, int) else it for it in words]
            )
    """
    assert sandboxed(body, answer_seconds=60).verdict in {None, Verdict.OUTPUT_LIMIT}


class Scribbler:
    """Leaves any bits where its action belongs, as a controller can in its shared memory."""

    def __init__(self, numbers):
        self._numbers = numbers

    def open(self, briefing):
        return {}

    def reset(self, info): ...

    def act(self, tick, observation, action):
        action[:] = (self._numbers[8 * tick :] + self._numbers * len(action))[: len(action)]

    def close(self):
        return SeatReport()


@pytest.mark.parametrize("name", discipline_names())
@examples(8)
@given(
    numbers=st.lists(
        st.floats().map(struct.Struct("d").pack) | st.binary(min_size=8, max_size=8), min_size=1
    )
)
def test_any_bits_are_an_action(name, numbers):
    assert not check_a_match(get_discipline(name), Scribbler(b"".join(numbers))).failure
