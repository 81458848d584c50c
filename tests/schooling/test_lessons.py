"""What a learner is told, what it is charged, and what becomes of one that fails."""

import json

import pytest
from click.testing import CliRunner

import racecraft
from racecraft.cli import new, run
from simulation.errors import BadInput
from simulation.match import play as play_spec
from simulation.registry import get_discipline
from simulation.results import MatchSpec
from simulation.schooling.lessons import lessons_for
from simulation.schooling.rules import CURVE_POINTS, RESTART_TICKS
from simulation.seats.trusted import TrustedSeat
from tests.schooling.rig import SHORT, asker, play, printed

DISCIPLINES = pytest.mark.parametrize("discipline", ["circuit", "racetrack"])
RESTARTER = """\
import json

class Controller:
    def reset(self, info):
        self.moves, self.is_exam = 0, info["learning"]["is_exam"]
        print(json.dumps([info["episode"], self.is_exam, "grid" in info]))

    def act(self, obs):
        self.moves += 1
        assert bool(obs["ticks_left"]) != self.is_exam
        return {"restart": self.moves > 15}
"""


@DISCIPLINES
def test_trials_spend_the_budget_exactly_and_tell_nothing_of_the_venue(tmp_path, discipline):
    source = asker('{"weights": self.asked, "ticks": 37}')
    played = play(tmp_path, discipline, source, "weights", seed=987654321)
    info, *results = printed(played)
    [result] = played.results

    assert result.status == "ok"
    assert sum(each["ticks"] for each in results) == 1000
    assert max(each["ticks"] for each in results) == 37 and results[-1]["ticks_left"] == 0
    assert result.outcome.measures["learning_runs"] == len(results)
    name = get_discipline(discipline).load_venue("generated:1").name
    assert not any(secret in json.dumps(info) for secret in (name, "987654321", "grid", "#"))


def test_short_trials_cannot_exceed_their_number(tmp_path):
    source = asker('{"weights": self.asked, "ticks": 1}')
    played = play(tmp_path, "racetrack", source, "weights", budget=15_000, trusted=True)
    assert played.results[0].outcome.measures["learning_runs"] == 5000


def test_a_trial_can_end_at_its_first_mistake(tmp_path):
    def longest(asked):
        _, *results = printed(play(tmp_path, "circuit", asker(asked), "weights", budget=9000))
        return [each["ticks"] for each in results[:20]]

    whole, careful = longest("self.asked"), longest('{"weights": self.asked, "until_mistake": 1}')
    assert set(whole) == {300} and 0 < min(careful) < 300


def test_weights_that_suit_one_wiring_do_not_suit_another():
    circuit = get_discipline("circuit")
    rules = circuit.rules({"learning": "weights"})
    world = circuit.world(venue := circuit.load_venue("parkland"), rules, 0, [{}])

    def action(seed):
        network = lessons_for(circuit, MatchSpec("circuit", venue, rules, seed, ("one",))).network
        network.weights[:] = [(index % 7 - 3) / 20 for index in range(len(network.weights))]
        network.decide(world.observations[0].data)
        return network.rounded.tobytes()

    assert action(1) == action(1) and len(set(map(action, range(8)))) == 8


@DISCIPLINES
def test_a_restart_is_charged_and_the_exam_has_none(tmp_path, discipline):
    played = play(tmp_path, discipline, RESTARTER, "driving")
    resets, exams = printed(played), SHORT[discipline].get("episodes", 1)
    lessons = 1000 // (15 + RESTART_TICKS)

    assert played.results[0].status == "ok"
    assert [is_exam for _, is_exam, _ in resets] == [False] * lessons + [True] * exams
    assert [episode for episode, _, _ in resets] == list(range(lessons + exams))
    assert played.results[0].outcome.measures["learning_runs"] == lessons
    assert not any(has_grid for *_, has_grid in resets)
    assert played.ticks >= SHORT[discipline]["ticks"] * exams


def test_a_driver_is_told_of_its_crashes_and_its_finish(tmp_path):
    (track := tmp_path / "lane.txt").write_text("1,4\nS..F\n")
    source = """\
import json

KEYS = "x", "reward", "mistake", "finished", "ended", "ticks_left"

class Controller:
    moves = iter([{"ay": 1}, {"ax": 1}, {"ax": 1}, {"ax": 1}, {}])

    def act(self, obs):
        if (move := next(self.moves, None)) is not None:
            print(json.dumps([obs[key] for key in KEYS]))
        return move or {}
"""
    assert printed(play(tmp_path, "racetrack", source, "driving", track, failure=0)) == [
        [0, 0, 0, 0, 0, 1000],
        [0, -1, 1, 0, 0, 999],
        [1, -1, 0, 0, 0, 998],
        [3, -1, 0, 1, 1, 997],
        [0, 0, 0, 0, 0, 997 - RESTART_TICKS],
    ]


@pytest.mark.parametrize(
    ("source", "mode", "status", "words"),
    [
        (asker("[1, 2, 3]"), "weights", "invalid_action", "had 3 numbers at tick 0; expected 80"),
        (asker("self.asked * np.nan"), "weights", "invalid_action", "weights was NaN"),
        (asker("None"), "weights", "invalid_action", "weights was None"),
        (asker('{"ticks": 5}'), "weights", "invalid_action", "ask gave a dict without 'weights'"),
        (asker("1 / 0"), "weights", "error", "while learning, with 1,000 ticks of the budget left"),
        (asker().replace("def best", "def worst"), "weights", "error", "no method best(self)"),
        (RESTARTER, "weights", "error", "a learner of weights needs ask, tell, best"),
        (asker(), "driving", "error", "no method act(self, obs)"),
    ],
)
def test_a_learner_that_fails_is_told_why_and_scores_nothing(tmp_path, source, mode, status, words):
    replay = tmp_path / "failed.replay"
    [result] = play(tmp_path, "circuit", source, mode, replay=replay).results
    assert (result.status, result.outcome.score, result.outcome.finished) == (status, 0, False)
    assert words in result.detail
    racecraft.verify(replay)


def test_a_program_is_told_that_it_cannot_learn(tmp_path):
    (tmp_path / "entry.toml").write_text('run = "true"\n')
    [result] = racecraft.run("circuit", "parkland", tmp_path, learning="driving").results
    assert "a learner must be written in Python" in result.detail


@pytest.mark.parametrize(
    ("rules", "seats", "words"),
    [
        ({"learning": "weights", "budget": 999}, 1, "a budget of 999 is too small"),
        ({"learning": "driving", "budget": 2_000_000}, 1, "too large; for driving"),
        ({"budget": 5000}, 1, "a budget needs the rule learning"),
        ({"learning": "magic"}, 1, "'weights' or 'driving'"),
        ({"learning": "driving", "laps": 2}, 1, "give ticks and not laps"),
        ({"learning": "driving", "lag": True}, 1, "cannot be combined with lag"),
        ({"learning": "weights", "vision": True}, 1, "cannot be combined with vision"),
        ({"learning": "driving"}, 2, "takes 1 controller, not 2"),
    ],
)
def test_rules_that_cannot_be_played_are_refused(rules, seats, words):
    with pytest.raises(BadInput, match=words):
        racecraft.run("circuit", "parkland", *["sample:idle"] * seats, **rules)


def test_lessons_can_be_abandoned():
    def check():
        raise TimeoutError

    circuit = get_discipline("circuit")
    spec = MatchSpec("circuit", circuit.load_venue("parkland"), {"learning": "driving"}, 0, ("a",))
    with pytest.raises(TimeoutError):
        play_spec(spec, [TrustedSeat(circuit.sample("idle"))], check=check)


@pytest.mark.parametrize(
    ("discipline", "venue", "mode", "budget", "exam"),
    [
        ("circuit", "speedway", "weights", 150_000, {"ticks": 1000}),
        ("circuit", "speedway", "driving", 25_000, {"ticks": 2500}),
        ("racetrack", "generated:10", "weights", 100_000, {"ticks": 100, "episodes": 5}),
        ("racetrack", "corner", "driving", 12_000, {"ticks": 60, "episodes": 5}),
    ],
)
def test_each_starter_learns(discipline, venue, mode, budget, exam):
    chosen = get_discipline(discipline)
    starter, rival, *_ = chosen.samples_for({"learning": mode})

    def outcome(sample, budget):
        rules = {"learning": mode, "budget": budget, **exam}
        played = racecraft.run(discipline, venue, f"sample:{sample}", trusted=True, **rules)
        return played.results[0].outcome

    learned, sign = outcome(starter, budget), 1 if chosen.higher_is_better else -1
    first, *_, last = learned.measures["learning_curve"]
    assert learned.finished and sign * (last - first) > 0.2 * first
    assert sign * learned.score > sign * outcome(starter, 1000).score
    if rival != "simple":  # which takes a longer budget to beat
        assert sign * learned.score > sign * outcome(rival, 1000).score
    if mode == "weights":
        assert last == pytest.approx(learned.score)


def test_the_commands_write_a_learner_and_print_its_curve(tmp_path):
    wrote = CliRunner().invoke(new.command, [str(tmp_path), "--learning", "weights"])
    assert f"run circuit parkland {tmp_path} --set learning=weights" in wrote.output

    arguments = ["circuit", "parkland", str(tmp_path), "--ticks", "200"]
    arguments += ["--set", "learning=weights", "--set", "budget=4000"]
    [result] = json.loads(CliRunner().invoke(run.command, [*arguments, "--json"]).stdout)["results"]
    assert (len(result["learning_curve"]), result["learning_ticks"]) == (CURVE_POINTS, 4000)
    lines = CliRunner().invoke(run.command, arguments).stdout.splitlines()
    assert lines[CURVE_POINTS].split()[:2] == ["100%", f"{result['score']:.2f}"]
