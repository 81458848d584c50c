"""Genetic programming: the programs, their breeding, and what evolves."""

import ast
import math
import random
import re

import numpy as np
import pytest

import racecraft
from racecraft.local.experiments import reproduce
from simulation.errors import BadInput
from simulation.soccer.discipline import DISCIPLINE
from simulation.soccer.samples import trees
from simulation.soccer.state import OBSERVATION
from simulation.soccer.training.breeding import Breeder
from simulation.soccer.training.evolution import tree_policy
from simulation.soccer.training.programs import Anatomy
from simulation.soccer.training.settings import Genetic
from simulation.training.method import Job
from simulation.training.rollouts import Rollouts
from simulation.training.trials import Trial
from tests.soccer.test_matches import run

INFO = {"pitch": {"length_m": 1.5}}
X, BALL_X = (trees.INPUT + trees.INPUTS.index(name) for name in ("x", "ball_x"))


def bred(generations, *, is_team=True, **given):
    """Programs that were selected for their length."""
    random.seed(0)
    settings = Genetic(population=20, **given).for_task(is_team=is_team)
    breeder = Breeder(settings, Anatomy.of(settings, is_team=is_team), is_noisy=False)
    for _ in range(generations):
        breeder.tell([float(len(each)) for each in breeder.ask()])
    return breeder.ask()


def source_of(program):
    return tree_policy("gp-team").entry(program).files["controller.py"].decode()


def shown(source):
    """The formulas in an entry's comment, by name."""
    comment = " ".join(re.findall(r"^    # (.*)", source.split("PARAMETERS = {")[1], re.MULTILINE))
    _, *parts = re.split(r"(\w+)(?:\(a, b\))? = ", comment)
    return dict(zip(parts[::2], map(str.strip, parts[1::2]), strict=True))


def value_of(formula, names):
    """As the docs define the nodes."""

    def bounded(value):
        return max(-1e6, min(1e6, value))

    match formula:
        case ast.Name(name):
            return names[name]
        case ast.Call(ast.Name(name), arguments):
            return names[name](*(value_of(each, names) for each in arguments))
        case ast.BinOp(left, operator, right):
            a, b = value_of(left, names), value_of(right, names)
            quotient = bounded(a / b) if abs(b) > 1e-6 else 1
            values = {ast.Add: a + b, ast.Sub: a - b, ast.Mult: bounded(a * b), ast.Div: quotient}
            return values[type(operator)]
    return float(ast.literal_eval(formula))


def wheels_by(formulas, inputs, number):
    parsed = {name: ast.parse(text, mode="eval").body for name, text in formulas.items()}
    names = vars(math) | {"min": min, "max": max, "abs": abs}
    names |= dict(zip(trees.INPUTS, inputs, strict=True))
    names["if_less"] = lambda a, b, then, otherwise: then if a < b else otherwise
    for name, body in parsed.items():
        names[name] = lambda a, b, body=body: value_of(body, names | {"a": a, "b": b})
    drive, turn = (
        value_of(parsed.get(name) or parsed[f"{name}_{number}"], names)
        for name in ("drive", "turn")
    )
    return (127 * np.clip([drive - turn, drive + turn], -1, 1)).tolist()


@pytest.mark.parametrize("settings", [{"adfs": 0}, {"adfs": 4, "specialists": True}])
def test_an_entry_does_what_its_comment_says(settings):
    rng, inputs = np.random.default_rng(0), [0.0] * len(trees.INPUTS)
    for program in bred(8, **settings)[::2]:
        source, entry = source_of(program), {}
        exec(source, entry)
        controller = entry["Controller"]()
        controller.reset(INFO)
        obs = rng.uniform(-1, 1, OBSERVATION.itemsize // 8).view(OBSERVATION)[0]
        assert ("adf" in "".join(shown(source))) == (settings["adfs"] > 0)
        for number, wheels in enumerate(controller.act(obs)["wheels"]):
            trees.sense(inputs, obs, number, 0.75)
            assert wheels == pytest.approx(wheels_by(shown(source), inputs, number))


def test_terminals_mean_what_they_are_called():
    obs = {
        "ball": [0.0, 0.6, 0.7, 0.8],
        "team": [
            [-0.7, 0, 0, 0, 0, 0],
            [0.1, 0.1, 0, 0, 0, 0],
            [0.3, 0.2, math.pi / 2, 0, -0.5, 4],
        ],
        "opponents": [[0.7, 0, 0, 0, 0, 0], [0.4, 0.4, 0, 0, 0, 0], [-0.3, 0, 0, 0, 0, 0]],
    }
    inputs = [0.0] * len(trees.INPUTS)
    trees.sense(inputs, obs, 2, 0.75)
    expected = {
        "": {"a": 0, "b": 0, "number": 1, "x": 0.3, "y": 0.2, "heading": math.pi / 2},
        "ball_": {"x": 0, "y": 0.6, "vx": 0.7, "vy": 0.8, "ahead": 0.4, "left": 0.3},
        "goal_": {"x": 0.75, "ahead": -0.2, "left": -0.45, "distance": math.hypot(0.2, 0.45)},
        "mate_": {"x": 0.1, "y": 0.1, "ahead": -0.1, "left": 0.2},
        "opponent_": {"x": 0.4, "y": 0.4, "ahead": 0.2, "left": -0.1},
    }
    named = {of + name: value for of in expected for name, value in expected[of].items()}
    named |= {"speed": -0.5, "spin": 4, "ball_distance": 0.5, "ball_bearing": math.atan2(3, 4)}
    named["goal_bearing"] = math.atan2(-0.45, -0.2)
    assert dict(zip(trees.INPUTS, inputs, strict=True)) == pytest.approx(named)


def test_overflow_and_division_by_zero_play_alike_compiled_and_not():
    huge = [99] + [99, trees.MULTIPLY] * 99  # would be 1e199, and its square infinite
    not_a_number = [*huge, trees.CALL, trees.SIN]
    by_zero = [X, X, trees.SUBTRACT, BALL_X, trees.DIVIDE]
    main = [*by_zero, 0, *not_a_number, trees.STOP]
    square = [trees.INPUT, trees.INPUT, trees.MULTIPLY, trees.RETURN]
    extreme = np.array([0, 0, 0, 0, len(main), 0, 0, 0, *main, *square], float)
    programs = [extreme, *bred(30, is_team=False, nodes=200)[::4]]

    venue, rules = DISCIPLINE.load_venue("follow-eight"), DISCIPLINE.rules({})
    job, policy = Job((venue,), rules, None, 0, 1, lambda share: None), tree_policy("gp-follower")
    played = Rollouts(job, DISCIPLINE, policy).play(programs, [Trial(venue, rules, 0)])
    for program, (rollout,) in zip(programs, played, strict=True):
        (result,) = run(policy.entry(program), venue="follow-eight").results
        assert result.status == "ok" and result.outcome == rollout.outcome


def test_trees_keep_to_their_size_and_their_terminals():
    programs = bred(40, is_team=False, nodes=9, terminals="basic", adfs=0)
    formulas = [text for program in programs for text in shown(source_of(program)).values()]
    sizes = [len(re.findall(r"-?[\w.]+|[-+*/]", text)) for text in formulas]
    names = set(re.findall(r"[a-z]\w*", " ".join(formulas))) & set(trees.INPUTS)
    assert max(sizes) == 9 and names and names <= {"x", "y", "heading", "ball_x", "ball_y"}


def test_the_best_program_survives_its_childrens_changes():
    random.seed(0)
    settings = Genetic(population=30).for_task(is_team=True)
    breeder = Breeder(settings, Anatomy.of(settings, is_team=True), is_noisy=False)
    first = breeder.ask()[0]
    for _ in range(10):
        breeder.tell([-float(at) for at in range(30)])
        assert np.array_equal(breeder.ask()[0], first)


def test_in_noisy_trials_a_long_record_beats_one_lucky_match():
    random.seed(0)
    settings = Genetic(population=10).for_task(is_team=True)
    breeder = Breeder(settings, Anatomy.of(settings, is_team=True), is_noisy=True)
    steady = breeder.ask()[0]
    for _ in range(6):
        breeder.tell([3.0] + [0.0] * 9)
        breeder.ask()
    assert np.array_equal(breeder.ask()[breeder.champion([3.0] + [0.0] * 8 + [6.0])], steady)


def test_eight_scenarios_generalize_better_than_one(tmp_path):
    report = reproduce("mirosot", out=tmp_path, runs=1, population=80, generations=12, tests=1)
    rows = {(row["venue"], row["terminals"], row["adfs"]): row for row in report.figures["evolved"]}
    first, second = rows["Follow one", "basic", 0], rows["Follow eight", "extended", 0]
    idle = report.figures["baselines"]["idle"]
    assert first["seen"][0] < 0.6 * idle["seen"][0] and first["unseen"][0] > idle["unseen"]
    assert second["unseen"][0] < 0.9 * idle["unseen"]


def test_the_experiment_is_for_ball_following(tmp_path):
    with pytest.raises(BadInput, match="Standard is not for ball following"):
        reproduce("mirosot", "standard", out=tmp_path)


@pytest.mark.parametrize("more", [{}, {"opponents": "none", "coevolution": 1, "specialists": True}])
def test_on_an_ordinary_pitch_a_team_evolves(tmp_path, more):
    out, rules = tmp_path / "team.py", {"ticks": 400}
    settings = {"population": 6, "generations": 2, "validation": "none", "bout_seconds": 3}
    trained = racecraft.train(
        "soccer", "standard", method="gp", out=out, **settings, **rules, **more
    )
    assert ("turn_2" if more else "turn") in shown(out.read_text())
    (match,) = trained.venues[0]["matches"]
    assert match["seat"] == (0 if more else 1)  # after the chaser
    assert trained.curves[0].columns[-1].values[-1] <= 2 * 6 * 99  # ticks


def test_the_shipped_team_beats_the_chaser_from_either_seat():
    for seat in range(2):
        teams = ["gp-team", "chaser"][:: -1 if seat else 1]
        results = run(*teams, seed=1_000_000 + seat).results
        assert results[seat].outcome.measures["goal_difference"] > 0
