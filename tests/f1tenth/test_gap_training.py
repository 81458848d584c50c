import csv
import math
from pathlib import Path

import numpy as np
import pytest

import racecraft
from racecraft.local.experiments import reproduce, reproduce_and_write
from racecraft.local.jobs import Watcher
from simulation.errors import BadInput
from simulation.f1tenth.discipline import DISCIPLINE
from simulation.f1tenth.training import POPULATIONS, Comparison, experiment, gap, ranking
from simulation.f1tenth.training.lookup import search
from simulation.f1tenth.training.ranking import Ranking, points_of
from simulation.training.players import player_named
from simulation.training.space import Space

MAP = """name = "{name}"
width = 3
course = [
    {{ x = 0, y = 0, cut = 3 }},
    {{ x = 8, y = 0, cut = 3 }},
    {{ x = 8, y = 7, cut = 3 }},
    {{ x = 0, y = 7, cut = 3 }},
]
"""
BRIEFLY = {"laps": 2, "repeats": 1}


@pytest.fixture(autouse=True)
def two_values_a_side(monkeypatch):
    monkeypatch.setitem(gap.STRIDES, "small", (5, 3, 5, 3, 14, 14))
    monkeypatch.setattr(ranking, "BLOCK", 16)


def square(folder, name="Square"):
    path = folder / "square.toml"
    path.write_text(MAP.format(name=name))
    return path


def made_up(after_lap_s, driven_s=1.0):
    space = gap.grid(gap.gap_follower(), "small")
    count = len(points_of(space))
    return Ranking(space, np.zeros(count), np.full(count, driven_s), after_lap_s(count))


def test_the_grids_have_their_stated_sizes_and_lie_within_the_papers(monkeypatch):
    monkeypatch.undo()
    small, medium, full = (gap.grid(gap.gap_follower(), size) for size in gap.STRIDES)
    assert full.levels.tolist() == [6, 4, 6, 4, 15, 15]
    for space, count in (small, 900), (medium, 8100):
        points = points_of(space)
        assert len(np.unique(points, axis=0)) == count
        assert ((points - full.low) % full.step == 0).all() and (points >= full.low).all()


@pytest.mark.parametrize(("name", "speed"), [("simple", 5), ("fast", 8)])
def test_a_gap_follower_is_an_opponent_with_its_own_speeds(name, speed):
    assert player_named(DISCIPLINE, f"sample:{name}").parameters[4] == speed


def test_the_trained_sample_beats_the_quick_starts_settings():
    tuned, fast = (
        racecraft.run("f1tenth", "slalom", f"sample:{name}", laps=1, trusted=True).results[0]
        for name in ("tuned", "fast")
    )
    assert tuned.outcome.measures["finish_time_s"] < fast.outcome.measures["finish_time_s"]


def test_a_search_that_ends_within_a_piece_is_judged_on_all_its_laps(tmp_path):
    venue, settings = square(tmp_path), {"population": 4, "generations": 2, "validation": "none"}
    trained = racecraft.train("f1tenth", venue, method="pnc", out=tmp_path / "a.py", **settings)
    (result,) = racecraft.run("f1tenth", venue, trained.out, laps=10).results
    assert trained.best_fitness == result.outcome.measures["finish_time_s"]


def test_the_table_holds_what_shorter_and_whole_matches_give(tmp_path):
    venue = square(tmp_path)
    (figures,) = reproduce("fireworks", venue, out=tmp_path, **BRIEFLY).figures["maps"]
    with Path(figures["grid_file"]).open() as file:
        rows = [{name: float(row[name]) for name in row} for row in csv.DictReader(file)]
    assert 0 < figures["finishers"] < len(rows) == 64
    assert rows[0]["after_lap_2_s"] == figures["best_s"]
    assert figures["best"].items() <= rows[0].items()
    for row, laps in (rows[0], 1), (rows[0], 2), (rows[-1], 2):
        entry = gap.gap_follower().entry(np.array(list(row.values())[:6]))
        (tmp_path / "a.py").write_bytes(entry.files[entry.main])
        match = racecraft.run("f1tenth", venue, tmp_path / "a.py", laps=laps, trusted=True)
        time_s = match.results[0].outcome.measures["finish_time_s"] or math.nan
        assert row[f"after_lap_{laps}_s"] == pytest.approx(time_s, abs=0.002, nan_ok=True)
    assert (match.ticks / 100, match.results[0].outcome.score) == (
        row["driven_s"],
        row["distance_m"],
    )


def test_a_grid_is_resumed_then_reused_and_driven_again_if_damaged(tmp_path, monkeypatch):
    driven, row = [], ranking._row
    monkeypatch.setattr(ranking, "_row", lambda *given: driven.append(1) or row(*given))
    venue, rules = square(tmp_path), {"laps": 1, "repeats": 1}

    def run(**changes):
        driven.clear()
        return reproduce("fireworks", venue, out=tmp_path, **rules | changes).figures["maps"][0]

    def interrupt(status):
        if "32 of" in status:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        reproduce_and_write("fireworks", [venue], tmp_path, 0, 2, rules, Watcher(tell=interrupt))
    resumed = run()
    assert len(driven) == 32 and not list(tmp_path.glob("*.resume"))
    assert run(repeats=2)["best"] == resumed["best"] and not driven
    (table,) = tmp_path.glob("grid.*")
    table.write_bytes(table.read_bytes()[:-2])
    assert run() == resumed and len(driven) == 64
    assert run(noise=False)["grid_file"] != resumed["grid_file"]


@pytest.mark.parametrize(("name", "is_theirs"), [("Sochi", True), ("Square", False)])
def test_the_papers_figures_stand_beside_ours(tmp_path, name, is_theirs):
    report = reproduce("fireworks", square(tmp_path, name), out=tmp_path, laps=1, repeats=2)
    table, methods = report.tables[-1], report.figures["maps"][0]["methods"]
    assert [row[-1] for row in table.rows[1:]] == ["35.5x", "69.9x", "77.9x", "-"]
    ours = methods["random"]["median_s"] / methods["pnc"]["median_s"]
    assert table.rows[2][1] == f"{ours:.1f}x" + " (76.7x)" * is_theirs
    assert ("Not the paper's maps" not in table.note) == is_theirs


def test_a_map_that_nobody_finishes_and_a_timed_run_are_refused(tmp_path, monkeypatch):
    with pytest.raises(BadInput, match="no ticks"):
        reproduce("fireworks", out=tmp_path, ticks=100)
    too_fast = dict.fromkeys(["STRAIGHTS_SPEED", "CORNERS_SPEED"], (19, 20, 1))
    space = Space.of(gap.gap_follower().parameters, too_fast)
    monkeypatch.setattr(experiment, "grid", lambda *_: space)
    with pytest.raises(BadInput, match="No setting of the grid finishes 10 laps of Square"):
        reproduce("fireworks", square(tmp_path), out=tmp_path)


@pytest.mark.parametrize("name", POPULATIONS)
def test_every_search_finds_a_lone_finisher_and_pays_for_no_run_twice(name):
    lone = made_up(lambda count: np.full((count, 10), np.nan))
    lone.after_lap_s[37] = np.arange(1, 11) * 100
    found = search(lone, name, Comparison(), seed=1)
    assert found.records == [(found.driven_s, 1000)]
    pieces_s = {"pnc": {100, 300}, "leaky-pnc": {100, 300, 500}}.get(name, set())
    assert 1000 <= found.driven_s <= 1000 + sum(pieces_s) + 63 * (1 + len(pieces_s))


def test_random_search_drives_half_of_the_grid_in_the_median():
    slope = made_up(lambda count: 100 + np.arange(count)[:, None] / 1e3)
    driven_s = [search(slope, "random", Comparison(), seed).driven_s for seed in range(200)]
    assert np.median(driven_s) == pytest.approx(32 * 100, rel=0.15)


def test_a_time_near_enough_to_the_best_ends_a_search():
    slope = made_up(lambda count: 100 + np.arange(count)[:, None] / 100.0)
    assert search(slope, "fireworks", Comparison(within=1), seed=0).runs == 1
