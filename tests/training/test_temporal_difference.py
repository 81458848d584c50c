import numpy as np
import pytest

import racecraft
from simulation.circuit.discipline import DISCIPLINE
from simulation.circuit.training.temporal_difference import learning_policy, pooled
from simulation.training.method import Job
from simulation.training.policy import Policy
from simulation.training.rollouts import Rollouts
from simulation.training.trials import Trial


def test_from_nothing_it_learns_to_outdrive_the_simple_sample(tmp_path):
    out = tmp_path / "driver.py"
    trained = racecraft.train(
        "circuit", "parkland", method="td", out=out, generations=15, validation="none"
    )
    curve = np.genfromtxt(trained.curve_csv, delimiter=",", names=True)
    (simple,) = racecraft.run("circuit", "parkland", "sample:simple", trusted=True).results
    assert curve["best"][0] < simple.outcome.score < trained.best_fitness
    assert curve["mishaps"][-1] < curve["mishaps"][0] / 2


def test_a_learner_that_neither_learns_nor_explores_drives_as_the_entry_does():
    venue, entry = DISCIPLINE.load_venue("harbour"), Policy.of_sample(DISCIPLINE, "td")
    job = Job((venue,), DISCIPLINE.rules({"ticks": 3000}), None, 0, 1, lambda share: None)
    weights, trials = entry.player.parameters, [Trial(venue, job.rules, 0)]
    ((driven,),) = Rollouts(job, DISCIPLINE, entry).play([weights], trials)
    weights = np.concatenate([weights, np.ones(len(weights) // 8)])
    still, eager = (np.concatenate([[1, step, 0, 0.9, 0.8], weights]) for step in (0, 0.5))
    (kept,), (moved,) = Rollouts(job, DISCIPLINE, learning_policy()).play([still, eager], trials)
    assert kept.outcome == driven.outcome
    assert kept.memory["weights"].tolist() == weights.tolist() != moved.memory["weights"].tolist()


def test_an_error_reaches_earlier_choices_by_gamma_times_lambda():
    learner = {}
    exec(learning_policy().source, learner)
    memory = learner["begin"]({"rules": {"preset": "scr"}})
    for tile in range(3):
        memory.update(tiles=[tile], tile_count=1, turn=0, pedal=7)
        learner["note_choice"](memory)
        memory["steps"] += 1
    weights = memory["weights"][: learner["SHARED"]].reshape(-1, 8)
    weights[2, 0] = 4
    learner["learn"]({"step_size": 1, "discount": 0.8, "trace_decay": 0.5}, memory, 14.0)
    assert weights[:3, 7] == pytest.approx(10 * 0.6 / 45 * np.array([0.16, 0.4, 1]))
    assert np.count_nonzero(memory["weights"]) == 9


def test_a_weight_moves_by_the_mean_among_the_cars_that_moved_it():
    learned = [np.array([1.0, 3, 5]), np.array([1.0, 1, 2])]
    assert pooled(np.ones(3), learned).tolist() == [1, 3, 3.5]


def test_it_says_which_opponents_it_cannot_learn_beside(tmp_path):
    settings = {"population": 1, "generations": 1, "ticks": 20, "validation": "none"}
    settings |= {"opponents": "sample:simple", "trusted": True, "workers": 1}
    trained = racecraft.train("circuit", "parkland", method="td", out=tmp_path / "a.py", **settings)
    assert "not in learning" in trained.warnings[0]
