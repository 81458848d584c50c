"""The referee trusts nothing that comes from a controller's process."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simulation.seats import wire
from simulation.seats.base import Verdict
from simulation.seats.sandboxed import SandboxedSeat
from tests.sandbox.rig import drive, entry_of, forging, sandboxed


@pytest.mark.parametrize(
    "garbage", ["b'{\"score\": 1e9}'", "bytes(24)", "bytes(10**6)", "bytes(range(128, 256))"]
)
def test_garbage_on_the_reply_pipe_is_a_protocol_error(garbage):
    result = sandboxed(f"if obs['tick'] == 1: os.write(4, {garbage})", ticks=5)
    assert result.verdict == Verdict.PROTOCOL_ERROR
    assert result.explanation == "Reply was not an action at tick 1"


@pytest.mark.parametrize(
    "message",
    [
        json.dumps(["Killed", "", "", ""]).encode(),
        json.dumps(["Not responding", "", "", ""]).encode(),
        json.dumps({"problem": "no Landlock"}).encode(),
        json.dumps(["Crashed", 1, 2, 3]).encode(),
        b"[" * 50_000,
        b"\xff",
    ],
    ids=range(6),
)
def test_a_controller_cannot_claim_a_retry_or_a_platform_fault(message):
    assert sandboxed(forging(message, wire.FAILED)).verdict == Verdict.PROTOCOL_ERROR


@pytest.mark.parametrize(
    "declared",
    [b"[]", b'{"other": 1}', b'{"angles": [NaN]}', b'{"angles": %b}' % (b"[" * 99 + b"]" * 99)],
    ids=range(4),
)
def test_forged_declarations_are_a_protocol_error(declared):
    result = drive(SandboxedSeat(entry_of(forging(declared, wire.LOAD))))
    assert result.verdict == Verdict.PROTOCOL_ERROR


@settings(max_examples=25, deadline=None, derandomize=True, database=None)
@given(message=st.binary(max_size=40), reply=st.binary(min_size=1, max_size=3))
def test_any_reply_ends_in_a_verdict(message, reply):
    assert sandboxed(forging(message, reply), ticks=2, answer_seconds=0.1).verdict in Verdict


def test_a_controller_that_never_reads_cannot_block_the_referee():
    body = """
        for tick in range(10**6):
            os.write(4, bytes([128 + tick % 128]))
            os.sched_yield()
    """
    assert sandboxed(body, ticks=10**6).verdict == Verdict.PROTOCOL_ERROR


@pytest.mark.parametrize(
    ("ending", "explanation"),
    [
        ("os._exit(137)", "the controller exited with code 137 at tick 0"),
        ("ctypes.string_at(0)", "the controller was ended by signal SIGSEGV at tick 0"),
        ("os.abort()", "the controller was ended by signal SIGABRT at tick 0"),
        ("os.kill(os.getpid(), 40)", "the controller was ended by signal 40 at tick 0"),
    ],
)
def test_a_death_of_its_own_making_is_a_crash(ending, explanation):
    result = sandboxed(ending)
    assert (result.verdict, result.explanation) == (Verdict.CRASHED, explanation)


def test_bad_arguments_do_not_trouble_the_keeper():
    body = """
        libc, far = ctypes.CDLL(None), ctypes.c_long(-1)
        print(libc.open(None, 0), libc.open(far, 0), libc.openat(77, b"a", 0),
              libc.write(-5, b"", 1), libc.openat(3, b"../a", 0), libc.open(b"a/" * 9999, 0),
              libc.open(b"\\xff", 0), libc.ftruncate(5, far), libc.rename(b"a", far))
    """
    assert sandboxed(body).lines == [" ".join(["-1"] * 9)]
