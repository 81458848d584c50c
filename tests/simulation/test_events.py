"""Events, in scripted races and in real ones."""

import math
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from functools import partial
from io import BytesIO

import numpy as np
import pytest

from simulation.circuit import state
from simulation.circuit.blueprint import Grid
from simulation.circuit.discipline import DISCIPLINE
from simulation.circuit.events import behind_line_m
from simulation.circuit.scene import track_scene
from simulation.circuit.track import build_track
from simulation.match import play
from simulation.replay import Replay
from simulation.results import MatchSpec, Presentation
from simulation.seats.trusted import TrustedSeat
from tests.simulation.rig import Rig, shipped, stadium

TRACK = stadium()
LAP_M = TRACK.length_m
COLUMNS = {channel.name: (at, channel.steps_per_unit) for at, channel in enumerate(state.CHANNELS)}


class Filmed(Rig):
    """The real physics, with every frame kept."""

    def __init__(self, track=TRACK, cars=1, **rules):
        super().__init__(track, cars, **rules)
        scene, names = track_scene(track.blueprint), ("",) * cars
        self.presentation = Presentation(
            "circuit", "", DISCIPLINE.rules(rules), names, state.TICK_S, cars, state.CHANNELS, scene
        )
        self.world.draw(self.frame)
        self.frames = [self.frame.copy()]

    def tick(self, *actions, **action):
        super().tick(*actions, **action)
        self.frames.append(self.frame.copy())

    def events(self, *kinds):
        return found(self.presentation, np.array(self.frames), *kinds)


def found(presentation, frames, *kinds, batch=50, verdicts=None):
    finder = DISCIPLINE.event_finder(presentation)
    batches = (frames[at : at + batch] for at in range(0, len(frames), batch))
    events = [event for each in batches for event in finder.find(each, verdicts or {})]
    return [event.as_json() for event in events if not kinds or event.kind in kinds]


def scripted(progress_m, *kinds, laps=5, verdicts=None, **channels):
    """Frames in which the cars are this far past the line, a row per tick."""
    rig = Filmed(cars=progress_m.shape[1], laps=laps)
    frames = np.repeat(rig.frames, len(progress_m), axis=0)
    positions = (-progress_m).argsort().argsort() + 1
    channels |= {"distance": progress_m + rig.cars["grid_m"], "position": positions}
    for name, values in channels.items():
        frames[:, :, COLUMNS[name][0]] = np.rint(values * COLUMNS[name][1])
    return found(rig.presentation, frames, *kinds, verdicts=verdicts)


def duel(*second_leads_by_m):
    """The second car starts 10 m behind, and gets to each of these leads in 100 ticks."""
    ticks = np.arange(100 * len(second_leads_by_m) + 1)
    lead_m = np.interp(ticks, ticks[::100], [-10, *second_leads_by_m])
    return np.column_stack([ticks - 25.0, ticks - 25 + lead_m])


def test_a_pass_counts_once_the_car_is_a_length_clear_and_so_does_the_pass_back():
    assert scripted(duel(10, -10), "overtake") == [
        {"tick": 73, "kind": "overtake", "seats": [1, 0], "position": 1},
        {"tick": 173, "kind": "overtake", "seats": [0, 1], "position": 1},
    ]


def test_cars_side_by_side_swap_places_without_overtaking():
    assert not scripted(duel(2, -2, 4, -4, 1, -10), "overtake")


def test_lapping_is_no_overtake():
    assert not scripted(duel(-0.9 * LAP_M, -1.1 * LAP_M), "overtake")


def test_passing_a_retired_car_is_no_overtake_and_the_retirement_gives_its_verdict():
    states = np.zeros((101, 2))
    states[40:, 0] = state.FAILED
    assert scripted(duel(10), state=states, verdicts={0: "Out of time"}) == [
        {"tick": 40, "kind": "retirement", "seats": [0], "why": "Out of time"}
    ]


def test_in_a_timed_run_an_overtake_is_on_the_road_and_for_no_position():
    assert not scripted(duel(-1), "overtake", laps=None)
    assert scripted(duel(10), "overtake", laps=None) == [
        {"tick": 73, "kind": "overtake", "seats": [1, 0]}
    ]


def test_sectors_are_thirds_of_a_lap_and_reversing_does_not_repeat_one():
    third_m = LAP_M / 3
    places_m = [-25, third_m + 9, third_m - 9, third_m + 9, 2 * third_m, 2 * third_m + 50]
    progress_m = np.interp(np.arange(2501), np.arange(6) * 500, places_m)[:, None]
    first, second = scripted(progress_m, "sector")
    assert (first["sector"], second["sector"]) == (1, 2)
    assert first["seconds"] == pytest.approx(10 * (third_m + 25) / (third_m + 34), abs=0.003)
    assert first["seconds"] + second["seconds"] == pytest.approx(40, abs=0.02)


def test_a_car_that_runs_into_another_is_named_first_and_a_bystander_not_at_all():
    rig = Filmed(cars=3)
    rig.place(0, along_m=120, km_h=20).place(1, along_m=100, km_h=100)
    rig.place(2, along_m=120, left_m=2.2, km_h=20).hold(1.5)
    hit_at = next(tick for tick, it in enumerate(rig.frames) if it[1, COLUMNS["damage"][0]])
    assert rig.events("contact") == [{"tick": hit_at, "kind": "contact", "seats": [1, 0]}]


def test_a_scrape_along_the_barrier_is_one_contact_and_a_later_hit_is_another():
    rig = Filmed().place(along_m=50, left_m=7, turned_deg=10, km_h=100, gear=3)
    rig.hold(3, accel=0.5, steer=0.1)
    assert sum(bool(it[0, COLUMNS["flags"][0]] & state.CONTACT) for it in rig.frames) > 20
    rig.place(along_m=200, km_h=50).hold(3).place(along_m=300, turned_deg=-30, km_h=80).hold(2)
    assert [event["seats"] for event in rig.events("contact")] == [[0], [0]]


def test_two_cars_in_a_row_that_each_hit_the_barrier_have_not_hit_each_other():
    rig = Filmed(cars=2)
    for car, along_m in enumerate((100, 105.5)):
        rig.place(car, along_m=along_m, left_m=7, turned_deg=10, km_h=100)
    assert [event["seats"] for event in rig.hold(1).events("contact")] == [[0], [1]]


def test_ghosts_that_hit_the_barrier_at_one_place_have_not_hit_each_other():
    rig = Filmed().place(along_m=100, left_m=7, turned_deg=10, km_h=100).hold(1)
    twins = replace(rig.presentation, frame_rows=2, ghosts={})
    contacts = found(twins, np.repeat(rig.frames, 2, axis=1), "contact")
    assert [event["seats"] for event in contacts] == [[0], [1]]


def test_a_spin_is_told_once_and_neither_cornering_nor_reversing_is_one():
    wide = stadium(width=100, side=100)
    spinning = Filmed(wide).place(along_m=100, km_h=120).hold(0.1)
    spinning.car["yaw_rate"] = 8
    assert abs(spinning.hold(4).car["heading"]) > math.pi / 2
    assert len(spinning.events("spin")) == 1

    steady = Filmed(wide).hold(4, accel=0.4, gear=1).hold(2, accel=0.2, steer=0.2)
    steady.hold(3, brake=0.5).hold(5, accel=0.6, gear=-1)
    assert steady.obs["speedX"] < -20
    assert not steady.events("spin")


def test_a_wreck_says_so():
    rig = Filmed().hold(0.1)
    rig.car["damage"] = 10_001
    assert rig.hold(1).events() == [
        {"tick": 6, "kind": "retirement", "seats": [0], "why": "Wrecked"}
    ]


def with_grid(track, **grid):
    return build_track(track.blueprint.model_copy(update={"grid": Grid(**grid)}))


GRIDS = {
    **{name: partial(shipped, name) for name in DISCIPLINE.venue_names()},
    "round a hairpin": lambda: stadium(straight_m=120, radius_m=15, width=10),
    "on the line": lambda: with_grid(shipped("highlands"), first=0, abreast=5, stagger=0),
}


@pytest.mark.parametrize("name", GRIDS)
def test_the_grid_is_found_from_the_first_frame(name):
    rig = Filmed(GRIDS[name](), cars=20, jitter=True)
    measured_m = behind_line_m(rig.presentation.scene, *(rig.frame[:, :2].T / 100))
    assert measured_m == pytest.approx(rig.cars["grid_m"], abs=0.15)


@pytest.fixture(scope="module")
def race():
    names = ("novice", "simple", "reckless", "sprinter", "fast")
    rules = {"laps": 2, "countdown": True}
    spec = MatchSpec("circuit", DISCIPLINE.load_venue("harbour"), rules, 3, names)
    file = BytesIO()
    result = play(spec, [TrustedSeat(DISCIPLINE.sample(name)) for name in names], replay=file)
    with Replay(file) as replay:
        frames = np.concatenate([replay.frames(chunk) for chunk in range(replay.chunk_count)])
        return replay.presentation, frames, [each.outcome for each in result.results]


def test_a_race_has_the_same_events_however_it_is_cut(race):
    presentation, frames, _ = race
    events = found(presentation, frames)
    assert {"overtake", "contact", "finish"} <= {event["kind"] for event in events}
    for batch in (7, 1000, len(frames)):
        assert found(presentation, frames, batch=batch) == events


def test_laps_sectors_and_finishes_agree_with_the_results(race):
    presentation, frames, outcomes = race
    events = found(presentation, frames)

    def of(seat, kind, fact):
        return [it[fact] for it in events if it["kind"] == kind and it["seats"] == [seat]]

    for seat, outcome in enumerate(outcomes):
        laps_s = outcome.measures["lap_times_s"]
        assert of(seat, "lap", "seconds") == pytest.approx(laps_s, abs=0.0011)
        sectors_s = np.reshape(of(seat, "sector", "seconds")[: 3 * len(laps_s)], (-1, 3))
        assert sectors_s.sum(axis=1) == pytest.approx(laps_s, abs=0.0011)
        assert of(seat, "finish", "position") == [outcome.position] * outcome.finished
    records_s = [it["seconds"] for it in events if it["kind"] == "fastest_lap"]
    laps_s = [it["seconds"] for it in events if it["kind"] == "lap"]
    assert records_s == sorted(set(np.minimum.accumulate(laps_s)), reverse=True)


def test_overtakes_add_up_to_the_places_gained_among_the_finishers(race):
    presentation, frames, outcomes = race
    passes = Counter(tuple(it["seats"]) for it in found(presentation, frames, "overtake"))
    finishers = [seat for seat, outcome in enumerate(outcomes) if outcome.finished]
    pairs = [(ahead, behind) for ahead in finishers for behind in finishers if ahead < behind]
    swapped = [outcomes[behind].position < outcomes[ahead].position for ahead, behind in pairs]
    assert any(swapped)
    assert [passes[behind, ahead] - passes[ahead, behind] for ahead, behind in pairs] == swapped


def test_finding_events_loads_no_compiler():
    code = "import sys, simulation.circuit.events; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
