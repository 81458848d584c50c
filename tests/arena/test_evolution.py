"""WoxBot's machine, its evolution, and the paper's experiment."""

import csv
import runpy
from statistics import fmean

import numpy as np
import pytest

import racecraft
from simulation.arena.discipline import DISCIPLINE
from simulation.arena.training.evolution import genome_bits, machines, random_machine
from simulation.errors import BadInput
from simulation.training.method import Job
from simulation.training.policy import Policy
from simulation.training.rollouts import Rollouts
from simulation.training.space import flattened
from simulation.training.trials import Trial
from tests.arena.rig import EAST, seen, staged

BRIEF = {"population": 4, "generations": 2, "repeats": 1, "validation": ()}


def train(out, **settings):
    return racecraft.train("arena", "woxbot", method="ga", out=out, **BRIEF | settings)


@pytest.mark.parametrize("sample", ["simple", "evolved"])
def test_the_samples_have_the_papers_258_bits(sample):
    parameters = Policy.of_sample(DISCIPLINE, sample).parameters
    assert len(parameters["genome"]) == genome_bits(parameters["states"]) == 258


def test_a_genome_is_read_by_state_then_pyramid_then_cube_and_ends_with_the_first_state(tmp_path):
    table = np.zeros((3, 4, 4, 4))
    table[2, 2, 1] = 0, 1, 1, 1  # to state 1, back
    table[1, 2, 1] = 1, 1, 1, 0  # to state 3, which goes round to 0, right
    table[0, 2, 1] = 0, 0, 0, 1  # stay, ahead
    entry = machines().entry(np.array([3, *table.ravel(), 1, 0]))
    entry.write_to(tmp_path)
    robot = runpy.run_path(tmp_path / entry.main)["Controller"]()
    robot.reset({"sensors": {"image": [24, 32, 3]}})
    image = seen(staged([(5, 5, EAST)], pyramids=[(9, 5)], cubes=[(9, 6.6)]))
    assert [robot.act({"image": image})["move"] for _ in range(4)] == [3, 2, 1, 1]


@pytest.mark.parametrize(("states", "bits"), [(1, 32), (3, 194), (64, 8198)])
def test_a_machine_of_any_size_lives_in_a_match_as_it_did_in_training(states, bits, tmp_path):
    trained = train(tmp_path / "a.py", states=states, life=20)
    assert len(runpy.run_path(trained.out)["PARAMETERS"]["genome"]) == bits
    (result,) = racecraft.run("arena", "woxbot", trained.out, trusted=True, life=20).results
    assert (result.status, result.outcome.score) == ("ok", trained.best_fitness)


def test_the_evolved_sample_clearly_outlives_random_machines_on_unseen_seeds():
    venue, rules, policy = DISCIPLINE.load_venue("woxbot"), DISCIPLINE.rules({}), machines()
    randoms = [flattened(random_machine(4, seed)) for seed in range(8)]
    rollouts = Rollouts(Job((venue,), rules, None, 0, 1, print), DISCIPLINE, policy)
    trials = [Trial(venue, rules, seed) for seed in range(500, 510)]
    played = rollouts.play([policy.player.parameters, *randoms], trials)
    evolved, *others = (fmean(each.outcome.score for each in lives) for lives in played)
    assert evolved > 1.5 * max(others)

    in_sandbox = racecraft.run("arena", "woxbot", "sample:evolved", seed=500).results[0].outcome
    assert in_sandbox == played[0][0].outcome


def test_evolution_finds_a_reflex_that_lengthens_life(tmp_path):
    (venue := tmp_path / "rich.toml").write_text("width = 10\ndepth = 10\ncubes = 0")
    settings = {"states": 1, "population": 12, "generations": 6, "repeats": 2, "validation": ()}
    trained = racecraft.train(
        "arena", venue, method="ga", out=tmp_path / "a.py", life=10, ticks=400, **settings
    )
    assert trained.best_fitness > 30


@pytest.mark.parametrize(("share", "is_reflex"), [(1, True), (0, False)])
def test_at_first_a_move_depends_only_on_the_pyramid(share, is_reflex, tmp_path):
    trained = train(tmp_path / "a.py", reflex_share=share, life=5)
    entries = np.reshape(runpy.run_path(trained.out)["PARAMETERS"]["genome"][:-2], (4, 4, 4, 4))
    is_copy = entries == entries[:1, :, :1]
    assert is_copy[..., 2:].all() == is_reflex
    assert not is_copy[..., :2].all()


def test_other_optimizers_evolve_it_too_but_refuse_the_settings_of_ga(tmp_path):
    trained = train(tmp_path / "a.py", optimizer="es", life=5)
    assert set(runpy.run_path(trained.out)["PARAMETERS"]["genome"]) == {0, 1}
    with pytest.raises(BadInput, match="mutation is for the optimizer ga, not es"):
        train(tmp_path / "a.py", optimizer="es", mutation=0.1)


def test_the_experiment_has_each_run_and_its_winner_beside_the_others(tmp_path):
    settings = {"population": 3, "generations": 2, "runs": 2, "test_lives": 3, "ticks": 300}
    done = racecraft.reproduce("woxbot", out=tmp_path, workers=1, life="10,20", **settings)
    runs = done.figures["runs"]
    assert [(run["life_s"], run["run"]) for run in runs] == [(10, 1), (10, 2), (20, 1), (20, 2)]
    assert len({run["seed"] for run in runs}) == 4
    tested = {(row["life_s"], row["robot"]): row for row in done.figures["tested"]}
    for life in 10, 20:
        assert tested[life, "Stands still"]["mean_s"] == life
        assert tested[life, "sample:simple, designed"]["gain_s"] > 0
        assert (life, "Winner 2") in tested
    rows = list(csv.DictReader((tmp_path / "woxbot.curve.csv").read_text().splitlines()))
    assert [row["generation"] for row in rows] == ["1", "2"] * 2
    assert "428" in done.tables[0].rows[-1]


@pytest.mark.parametrize("life", ["0", "60,4000", "soon", "", ()], ids=repr)
def test_the_experiment_refuses_a_life_that_no_match_can_have(life, tmp_path):
    with pytest.raises(BadInput, match="life"):
        racecraft.reproduce("woxbot", out=tmp_path, life=life)
