import numpy as np
import pytest
from pydantic_core import to_json

import racecraft
from simulation.discipline import Venue
from simulation.entry.model import Entry
from simulation.errors import BadInput
from simulation.match import play
from simulation.results import MatchSpec
from simulation.scoring.wording import describe_format
from simulation.seats.trusted import TrustedSeat
from simulation.soccer.discipline import DISCIPLINE
from simulation.soccer.pitch import Pitch, pitch_of
from tests.simulation.test_match import driver


def run(*entries, venue="standard", seed=0, replay=None, **rules):
    names = tuple(f"team {index}" for index in range(len(entries)))
    seats = [TrustedSeat(e if isinstance(e, Entry) else DISCIPLINE.sample(e)) for e in entries]
    spec = MatchSpec("soccer", DISCIPLINE.load_venue(venue), rules, seed, names)
    return play(spec, seats, replay=replay)


def sending(wheels):
    return driver(
        "def act(self, obs):", "    import numpy as np", f"    return {{'wheels': {wheels}}}"
    )


def test_a_failure_forfeits_and_the_replay_verifies(tmp_path):
    quitter = driver("def act(self, obs): return {'wheels': [9] * (6 if obs['time'] < 2 else 5)}")
    with (tmp_path / "replay").open("wb") as replay:
        match = run(quitter, "idle", replay=replay, half_seconds=2, decider=True)
    results = [result.as_json() for result in match.results]
    assert [(r["status"], r["score"], r["position"]) for r in results] == [
        ("invalid_action", 0, 2),
        ("ok", 3, 1),
    ]
    assert racecraft.verify(tmp_path / "replay").digest == match.digest


@pytest.mark.parametrize("seed", [0, 1, 2, 3])
def test_a_team_alone_plays_standing_robots(seed):
    checker = driver(
        "def reset(self, info):",
        "    assert info['pitch']['goal_width_m'] == 0.4 and info['half_seconds'] == 20 / 33",
        "def act(self, obs):",
        "    assert list(obs) == ['ball', 'team', 'opponents', 'score', 'time']",
        "    assert obs['team'][0, 0] < -0.6 and obs['opponents'][0, 0] > 0.6",
        "    assert not obs['opponents'][:, 3:].any() and obs['team'][1, 5] >= 0",
        "    return {'wheels': [0, 0, -50, 50, 0, 0]}",
    )
    match = run(checker, seed=seed, ticks=40)
    assert (match.ticks, match.results[0].detail, match.results[0].outcome.position) == (40, "", 1)


def test_wheels_may_come_in_any_natural_shape():
    pairs = "[[90, 20], [-30, 40], [127, 110]]"
    shapes = [pairs, f"np.ravel({pairs}).tolist()", f"np.float32([{pairs}])", f"tuple({pairs})"]
    digests = {run(sending(wheels), ticks=10).digest for wheels in shapes}
    assert len(digests) == 1 and run("idle", ticks=10).digest not in digests


@pytest.mark.parametrize(
    ("venue", "wheels", "message"),
    [
        ("standard", "[[1, 2], [3, 4]]", "wheels had 4 numbers at tick 0; expected 6, in shape"),
        ("standard", "np.zeros((2, 3))", "in shape (2, 3) at tick 0; expected numbers in shape"),
        ("standard", "[[1, 2], [3, 4], [5]]", "expected numbers in shape (3, 2)"),
        ("follow-one", "[1, 2, 3]", "wheels had 3 numbers at tick 0; expected 2, in shape"),
    ],
)
def test_wrong_wheels_are_named(venue, wheels, message):
    assert message in run(sending(wheels), venue=venue, ticks=10).results[0].detail


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("goal_width_m = 1.2", "goal_width_m is 1.2, but width_m and corner_m leave room for 1.01"),
        ("goal_width_m = 0.03", "goal_width_m: input should be greater than or equal to 0.15"),
        ("length_m = 150", "length_m: input should be less than or equal to 5"),
        ("grip = nan", "grip: input should be a finite number"),
        ("length_m = true", "length_m: input should be a number"),
        ("length = 2", "length: there is no such key; choose from"),
        ("length_m: 2", "not valid TOML"),
        ('{"length_m": 2}', "JSON, which is read only as the copy in a starter kit"),
        ("", "sets nothing"),
    ],
)
def test_an_impossible_pitch_is_refused_by_name(text, message):
    with pytest.raises(BadInput, match=f"mine.toml: .*{message}"):
        DISCIPLINE.read_venue("mine.toml", text.encode())


def test_a_pitch_file_changes_only_what_it_names():
    venue = DISCIPLINE.read_venue("wide.toml", "\ufeffwidth_m = 2\r\n".encode())
    assert (venue.name, pitch_of(venue)) == ("wide", Pitch(width_m=2))
    assert pitch_of(DISCIPLINE.load_venue("standard")).record() == Pitch().record()


@pytest.mark.parametrize("name", DISCIPLINE.venue_names())
def test_a_pitch_in_a_starter_kit_reads_as_it_was_stored(name):
    venue = DISCIPLINE.load_venue(name)
    assert DISCIPLINE.read_venue("venue-1.json", to_json(venue)) == venue


def test_a_replays_pitch_is_checked_before_the_kernels_read_it():
    with pytest.raises(BadInput, match="width_m"):
        DISCIPLINE.world(Venue("forged", {"width_m": 0}), DISCIPLINE.rules({}), 0, [{}])


def test_generated_pitches_differ_slightly():
    pitches = [pitch_of(DISCIPLINE.generate_venue(seed)) for seed in range(30)]
    assert len(set(pitches)) == 30 and pitches[7] == pitch_of(DISCIPLINE.load_venue("generated:7"))
    assert all(1.4 <= pitch.length_m <= 1.8 for pitch in pitches)


def test_the_picture_shows_the_pitch_to_scale():
    def floor_px(name):
        pixels = np.array(DISCIPLINE.venue_picture(DISCIPLINE.load_venue(name)))
        rows, columns = np.nonzero((pixels == (0x1F, 0x5C, 0x3D)).all(axis=-1))
        return np.ptp(columns) / np.ptp(rows)

    assert (floor_px("standard"), floor_px("large")) == pytest.approx((1.7 / 1.3, 2.5 / 1.8), 0.01)


def test_a_stage_gives_the_length_of_a_half_in_seconds():
    league = DISCIPLINE.templates()["soccer-league"].stages[1]
    assert describe_format(league, "meeting", "pitch") == "1 meeting on 1 pitch (half 90 s)"
