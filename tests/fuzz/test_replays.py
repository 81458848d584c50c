"""A damaged replay is refused, or can be verified, played back and analysed."""

import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from simulation.packing import pack
from simulation.registry import get_discipline
from simulation.replay import Replay
from tests.fuzz.mutations import as_json, damaged, members_of, one_change
from tests.fuzz.replays import KINDS, USES, replay_of
from tests.fuzz.rig import done_or_refused, examples
from tests.readers.packing import zipped

each_kind = pytest.mark.parametrize("kind", KINDS)


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("fuzz") / "damaged.replay"


def use_in_every_way(path, content):
    path.write_bytes(content)
    for use in USES:
        with done_or_refused():
            use(path)


@each_kind
def test_the_replays_are_valid_before_they_are_damaged(path, kind):
    path.write_bytes(replay_of(kind))
    can_merge = get_discipline(KINDS[kind][0]).has_ghosts and kind in {"solo", "f1tenth"}
    for use in USES if can_merge else USES[:-1]:
        use(path)


@each_kind
@examples(12)
@given(data=st.data())
def test_a_damaged_file(path, kind, data):
    use_in_every_way(path, data.draw(damaged("replay", replay_of(kind))))


@each_kind
@examples(20)
@given(data=st.data())
def test_an_extreme_value(path, kind, data):
    use_in_every_way(path, data.draw(one_change("replay", replay_of(kind))))


@each_kind
@examples(8)
@given(data=st.data())
def test_a_forged_venue_rules_or_seed(path, kind, data):
    members = members_of(replay_of(kind))
    record, shown = (json.loads(members[f"{name}.json"]) for name in ("record", "presentation"))
    part = data.draw(st.sampled_from(["venue", "venue", "rules", "rules", "seed"]))
    record["spec"][part] = json.loads(data.draw(as_json(json.dumps(record["spec"][part]))))
    shown["rules"] = record["spec"]["rules"]  # so that it passes the first comparison
    forged = {"record.json": json.dumps(record), "presentation.json": json.dumps(shown)}
    use_in_every_way(path, zipped(members | forged))


@each_kind
@examples(6)
@given(data=st.data())
def test_forged_frames_or_actions(path, kind, data):
    path.write_bytes(replay_of(kind))
    part = data.draw(st.sampled_from(["frames", "frames", "actions"]))
    with Replay(path) as replay:
        values = getattr(replay, part)(0)
        smooth = [part == "frames" and each.smooth for each in replay.presentation.channels]
    for _ in range(data.draw(st.integers(1, 4))):
        tick, row, column = (data.draw(st.sampled_from(range(size))) for size in values.shape)
        value = data.draw(st.sampled_from([-1, 0, 1, 2, 99, 10**6, 2**31 - 1, -(2**31)]))
        values[tick : data.draw(st.sampled_from([tick + 1, None])), row, column] = np.int32(value)
    forged = {f"{part}/0": pack(values, smooth[: values.shape[2]])}
    use_in_every_way(path, zipped(members_of(replay_of(kind)) | forged))
