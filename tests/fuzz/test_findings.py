"""Inputs that once gave another exception, or took far too much time or memory."""

import json
from io import BytesIO

import numpy as np
import pytest
from pydantic import ValidationError

from simulation.errors import BadInput
from simulation.f1tenth.maps.model import Document, to_ring
from simulation.packing import pack
from simulation.registry import get_discipline
from simulation.replay import Replay
from simulation.results import MatchSpec
from simulation.telemetry import answers, ghosts
from simulation.telemetry.seat import Telemetry
from simulation.validation import validator_of
from tests.fuzz.mutations import members_of
from tests.fuzz.replays import play_back, replay_of
from tests.fuzz.rig import bounded
from tests.fuzz.venues import files_of
from tests.readers.packing import zipped


def refusal(discipline, filename, data):
    with bounded(), pytest.raises(BadInput) as caught:
        get_discipline(discipline).read_venue(filename, data)
    return str(caught.value)


def refusal_of_stored(discipline, change):
    stored = json.loads(files_of(discipline)["stored.json"])
    change(stored["document"])
    return refusal(discipline, "stored.json", json.dumps(stored).encode())


def forged(kind, member, change):
    members = members_of(replay_of(kind))
    document = json.loads(members[member])
    change(document)
    return BytesIO(zipped(members | {member: json.dumps(document)}))


def test_only_the_first_bad_item_of_a_list_makes_an_error():
    with pytest.raises(ValidationError) as caught:
        Document(resolution_m=1, walls=[[""] * 100] * 100)
    assert caught.value.error_count() == 1
    spec = {"discipline": "", "venue": {"name": "", "document": {}}, "rules": {}, "seed": 0}
    with pytest.raises(ValidationError) as caught:
        validator_of(MatchSpec).validate_json(json.dumps(spec | {"names": [0] * 100}))
    assert caught.value.error_count() == 1


def test_a_table_of_countless_keys():
    keys = dict.fromkeys(range(2000), 0)
    assert "over 1,000 keys" in refusal_of_stored("circuit", lambda it: it["grid"].update(keys))


@pytest.mark.parametrize(("length_m", "count"), [(5e-324, 1), (1e-300, 1), (1e-6, 2000)])
def test_sections_of_no_length(length_m, count):
    def insert(document):
        document["sections"][1:1] = [{"length": length_m, "width": 12}] * count

    assert "too short to drive on" in refusal_of_stored("circuit", insert)


def test_walls_that_cross_the_map_again_and_again():
    zigzag = [-900_000] * 2 + [1_800_000, 1_800_000, -1_800_000, -1_799_999] * 200
    assert "over 500 km" in refusal_of_stored("f1tenth", lambda it: it["walls"].append(zigzag))


def test_bridges_that_each_span_the_whole_lap():
    angles = np.linspace(0, 2 * np.pi, 2000, endpoint=False)
    loop = {
        "centreline": to_ring(70 * np.column_stack([np.cos(angles), np.sin(angles)])),
        **dict.fromkeys(("left_cm", "right_cm"), [200_000] * len(angles)),
        "bridges": [[leg, leg + 1] for leg in range(64)],
    }
    assert "railings" in refusal_of_stored("f1tenth", lambda it: it["loop"].update(loop))


@pytest.mark.parametrize(
    ("kind", "change"),
    [
        ("f1tenth", lambda shown: shown["rules"].update(laps=[])),
        ("racetrack", lambda shown: shown["rules"].clear()),
        ("racetrack", lambda shown: [each.update(name="") for each in shown["channels"]]),
        ("solo", lambda shown: shown["scene"].clear()),
    ],
)
def test_ghosts_whose_scene_does_not_fit(kind, change):
    with pytest.raises(BadInput, match="damaged"):
        ghosts.merge([Replay(forged(kind, "presentation.json", change))] * 2)


def test_a_scene_with_a_number_for_each_table():
    def change(shown):
        shown["scene"] = dict.fromkeys(shown["scene"], 1)

    with pytest.raises(BadInput, match="damaged"):
        play_back(forged("race", "presentation.json", change))


@pytest.mark.parametrize(
    "change",
    [
        lambda shown: shown.update(frame_rows=10**9),
        lambda shown: shown.update(tick_seconds=float("nan")),
        lambda shown: shown["channels"][0].update(steps_per_unit=10**400),
    ],
)
def test_an_impossible_layout(change):
    with bounded(), pytest.raises(BadInput, match="impossible"):
        _ = Replay(forged("race", "presentation.json", change)).presentation


def test_failures_of_more_seats_than_there_are():
    def change(record):
        record["result"]["results"] *= 2

    page = answers.answer(Telemetry(Replay(forged("race", "record.json", change)), 0), "ticks/0")
    assert "do not fit its seats" in page["note"]


def test_frames_that_claim_countless_laps():
    replay = Replay(BytesIO(replay_of("f1tenth")))
    frames, channels = replay.frames(0), replay.presentation.channels
    frames[-1, 0, [each.name for each in channels].index("laps")] = 2**31 - 1
    packed = pack(frames, [each.smooth for each in channels])
    replay = Replay(BytesIO(zipped(members_of(replay_of("f1tenth")) | {"frames/0": packed})))
    with bounded(), pytest.raises(BadInput, match="laps"):
        answers.everything(Telemetry(replay, 0))
