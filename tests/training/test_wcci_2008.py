import json

import pytest

import racecraft
from simulation.circuit.discipline import DISCIPLINE
from simulation.circuit.templates import ENTRIES_OF_2008
from simulation.circuit.training import wcci
from simulation.circuit.training.wcci import published
from simulation.circuit.training.wcci.tables import distances_table, points_table
from simulation.errors import BadInput

BROKEN = """\
class Controller:
    def act(self, obs):
        return 1 / 0
"""


@pytest.fixture(scope="module")
def held(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wcci")
    (folder / "broken.py").write_text(BROKEN)
    entrants = [folder / "broken.py", "sample:hacked"]
    settings = {"runs": 1, "races": 1, "laps": 1, "ticks": 300, "jitter": False}
    return racecraft.reproduce(
        "wcci-2008", "speedway", out=folder, workers=1, entrants=entrants, **settings
    )


def test_a_solo_run_is_the_match_that_anybody_can_play(held):
    medians = {row["entrant"]: row["medians"] for row in held.figures["stage_1"]}
    assert set(medians) == {*ENTRIES_OF_2008, "broken.py", "hacked 2"}
    (alone,) = racecraft.run(
        "circuit", "speedway", "sample:cultural", ticks=300, jitter=False, preset=2008, trusted=True
    ).results
    assert medians["cultural"] == [alone.outcome.score]
    assert medians["hacked"] == medians["hacked 2"] != medians["cultural"]


def test_a_race_gives_the_papers_points(held):
    assert [row["score"] for row in held.figures["stage_2"]] == [10, 8, 6, 5, 4, 0, 0]
    assert json.loads(held.files[0].read_text())["stage_2"] == held.figures["stage_2"]


def test_an_entrant_that_fails_is_last_and_is_told_why(held):
    for stage, table in zip(("stage_1", "stage_2"), held.tables, strict=True):
        assert held.figures[stage][-1]["entrant"] == "broken.py"
        assert "broken.py failed" in table.note
        assert "ZeroDivisionError" in table.note


def test_the_papers_figures_stand_beside_its_own_tracks_only():
    rows = [
        {"entrant": "mine", "medians": [1.0, None], "score": 9.0, "unfinished": 1},
        {"entrant": "rules", "medians": [3.0, 4.5], "score": 7.5, "unfinished": 0},
    ]
    headings, mine, rules, *_, java = distances_table(["Mine", "D-Speedway"], rows, "").rows
    assert headings == ["Entry", "Mine", "D-Speedway", "paper"]
    assert (mine, rules) == (["mine", "1.0", "-", "-"], ["rules", "3.0", "4.5", "-317.3"])
    assert java == ["Its Java sample", "-", "-", "5,689.9"]
    points = points_table(["Mine", "D-Speedway"], rows, "")
    assert points.rows[2] == ["rules", "3", "4.5", "5", "7.5", "0"]


def test_without_torcs_it_says_how_to_give_the_tracks(monkeypatch, tmp_path):
    monkeypatch.setattr(wcci, "TORCS_FOLDERS", [tmp_path])
    with pytest.raises(BadInput, match="reproduce wcci-2008 tracks/road/ruudskogen "):
        racecraft.reproduce("wcci-2008", out=tmp_path)


@pytest.mark.parametrize(
    ("entrants", "message"), [(["sample:nobody"], "Choose from"), (["sample:idle"] * 16, "15")]
)
def test_bad_entrants_are_refused(tmp_path, entrants, message):
    with pytest.raises(BadInput, match=message):
        racecraft.reproduce("wcci-2008", "speedway", out=tmp_path, entrants=entrants)


@pytest.mark.conformance
def test_the_papers_tracks_are_found_and_known_by_name():
    names = [DISCIPLINE.load_venue(track).name for track in wcci.installed_tracks()]
    assert names == list(published.TRACKS)
