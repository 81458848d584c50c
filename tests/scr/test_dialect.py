import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simulation.circuit.discipline import DISCIPLINE
from simulation.circuit.scr.dialect import ScrDialect
from simulation.circuit.scr.text import read_number, write_number
from simulation.circuit.state import OBSERVATION
from simulation.seats.base import Briefing
from simulation.seats.dialect import Reply

DEFAULTS = {"accel": 0, "brake": 0, "steer": 0, "clutch": 0, "focus": 0, "gear": 1}
seeded = settings(max_examples=300, derandomize=True, deadline=None, database=None)


@pytest.fixture(scope="module")
def read():
    dialect = ScrDialect(Briefing(DISCIPLINE.sensors({}), DISCIPLINE.controls, (), 0))
    observation = np.zeros(1, OBSERVATION)
    observation["gear"] = 4
    dialect.write(observation.view(np.uint8).data)

    def read_datagram(datagram):
        action = np.zeros(6)
        dialect.inbox[: len(datagram)] = datagram
        reply = dialect.read(len(datagram), action.data.cast("B"))
        values = [None if math.isnan(value) else value for value in action]
        return Reply(reply), dict(zip(DEFAULTS, values, strict=True))

    return read_datagram


def written(value):
    out = np.zeros(16, np.uint8)
    return out[: write_number(out, 0, value)].tobytes().decode()


def test_numbers_are_written_as_printf_writes_them():
    random = np.random.default_rng(0)
    values = random.normal(size=20_000) * 10.0 ** random.integers(-12, 12, 20_000)
    edges = [200, -0.982, 1.74846e-07, 999999.7, 100000, 9.9999996, 0.0001, 0.000099999996, 1e6, 10]
    for value in map(float, [*edges, *values, *values.round(2)[values.round(2) != 0][:50]]):
        assert written(value) == f"{value:g}"
    assert [written(value) for value in (0.0, -0.0, 1e-300)] == ["0", "0", "0"]


@seeded
@given(st.floats(-1e20, 1e20), st.sampled_from(["{!r}", "{:g}", "{:.3f}", "{:+E}", "{:.25f}"]))
def test_numbers_are_read_however_they_are_written(value, form):
    text = np.frombuffer(bytearray(form.format(value), "ascii"), np.uint8)
    expected = float(form.format(value))
    assert read_number(text, 0, len(text)) == pytest.approx(expected, rel=1e-13, abs=1e-40)


@pytest.mark.parametrize(
    ("datagram", "changes"),
    [
        (
            b"(accel 0.370)(brake 0.000)(clutch 0.000)(gear 3.000)(steer 0.146)"
            b"(focus -90 -45 0 45 90)(meta 0.000)",
            {"accel": 0.37, "gear": 3, "steer": 0.146, "focus": -90},
        ),
        (b"(gear 3)(clutch 0.0)(steer 5.5e-03)(meta 0)\0(accel 1)", {"gear": 3, "steer": 0.0055}),
        (b"hello (horn 1) ( steer  -.5 )\n(steering 1)(steer 1)", {"steer": -0.5}),
        (b"(gear 1.9)(focus -7.9)", {"gear": 1, "focus": -7}),
        (b"(gear -1)(accel 7)", {"gear": -1, "accel": 7}),
        (b"(gear 7)", {"gear": 4}),
        (b"(gear -2)", {"gear": 4}),
        (b"(focus 360)", {"focus": None}),
        (b"(meta 2)", {}),
    ],
)
def test_an_action_is_read_as_the_scr_server_reads_it(read, datagram, changes):
    assert read(datagram) == (Reply.ACTION, DEFAULTS | changes)


@pytest.mark.parametrize(
    "datagram", [b"", b"\xff\xfe", b"(accel nan)", b"(accel 1", b"(accel)", b")(", b"SCR(init 0 1)"]
)
def test_a_malformed_action_is_all_defaults(read, datagram):
    assert read(datagram) == (Reply.MALFORMED, DEFAULTS)


def test_meta_1_asks_for_a_restart(read):
    assert read(b"(meta 1)")[0] == read(b"(accel 1)(meta 1.000)\0")[0] == Reply.RESTART


@seeded
@given(st.lists(st.sampled_from([*DEFAULTS, *"() .-e\0", "9" * 400, "1", "(gear ", "(steer "])))
def test_no_text_gives_an_action_that_the_physics_cannot_take(read, pieces):
    _, action = read("".join(pieces).encode()[:4096])
    assert action["gear"] in range(-1, 7)
    assert all(action[name] is not None for name in ("accel", "brake", "steer", "clutch"))


@pytest.mark.parametrize(
    ("greeting", "declared"),
    [
        (b"SCR(init -.5" + b" 10" * 18 + b")\0", {"angles": [-0.5] + [10] * 18}),
        (b"SCR-7 (init" + b" 350" * 20 + b")", {"angles": [-10] * 19}),
        (b"SCR(init 1 2 3)", {}),
        (b"SCR(init" + b" nan" * 19 + b")", {}),
        (b"SCR(init" + b" inf" * 19 + b")", {}),
        (b"SCR", {}),
        (b"scr(init)", None),
    ],
)
def test_a_greeting_sets_the_angles_only_with_nineteen_numbers(greeting, declared):
    assert ScrDialect.read_greeting(greeting) == declared
