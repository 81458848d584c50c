import gymnasium
import numpy as np
import onnx
import onnxruntime
import pytest

import racecraft
from simulation.errors import BadInput
from tests.learning.rig import episode, make, wavering


def assert_match_repeats(env, policy, entry):
    """In the sandbox. The score shows any difference, since these policies magnify it."""
    seen, _ = episode(env, policy, seed=9)
    task = env.unwrapped.matches.batch.tasks[0]
    name, venue = task.discipline.name, task.discipline.ordinary_venue
    played = racecraft.run(name, venue, entry, seed=9, **task.rules)
    (result,), (outcome,) = played.results, env.unwrapped.outcomes()
    assert (result.failure, result.report.warnings) == (None, ())
    assert result.outcome.score == outcome.score != 0
    assert outcome.measures.items() <= result.outcome.measures.items()
    assert len(seen) == -(-played.ticks // env.spec.kwargs.get("action_repeat", 1))


@pytest.mark.parametrize(
    ("name", "keywords"),
    [
        ("Circuit", {"noise": True, "action_repeat": 3, "angles": list(range(-45, 46, 5))}),
        ("Circuit", {"preset": "2008"}),
        ("F1tenth", {"pose": False}),
        ("Racetrack", {}),
    ],
)
def test_a_function_repeats_its_episode_in_a_match(name, keywords, tmp_path):
    env, policy = make(name, ticks=200, **keywords), wavering(name)
    assert_match_repeats(env, policy, racecraft.save_policy(env, policy, tmp_path / "entry"))


def test_a_function_of_raw_sensors_repeats_its_episode(tmp_path):
    def policy(seen):
        return np.concatenate([seen["angle"] - seen["trackPos"], 1 - seen["speedX"] / 50])

    env = make("Circuit", observation="sensors", ticks=200)
    assert_match_repeats(env, policy, racecraft.save_policy(env, policy, tmp_path))


@pytest.mark.parametrize(("name", "outputs"), [("Circuit", 2), ("Racetrack", 9)])
def test_an_onnx_model_repeats_its_episode_in_a_match(name, outputs, tmp_path):
    env = make(name, ticks=200)
    (inputs,) = env.observation_space.shape
    model = onnx.parser.parse_model(f"""
        <ir_version: 8, opset_import: ["": 17]>
        policy (float[N, {inputs}] seen) => (float[N, {outputs}] action) {{
            sums = MatMul(seen, weights)
            waves = Sin(sums)
            action = Abs(waves)
        }}
    """)
    weights = np.random.default_rng(0).normal(0, 30, (inputs, outputs)).astype(np.float32)
    model.graph.initializer.append(onnx.numpy_helper.from_array(weights, "weights"))
    session = onnxruntime.InferenceSession(model.SerializeToString())
    onnx.save(model, tmp_path / "model.onnx", save_as_external_data=True, size_threshold=0)

    def policy(observation):
        (action,) = session.run(None, {"seen": observation[None]})[0]
        return action if outputs == 2 else action.argmax()

    entry = racecraft.save_policy(env, tmp_path / "model.onnx", tmp_path / "entry")
    assert_match_repeats(env, policy, entry)


def test_a_table_repeats_its_episode_in_a_match(tmp_path):
    env = make("Racetrack", observation="discrete", ticks=200)
    values = np.random.default_rng(0).random((*env.observation_space.nvec, 9))
    for table in (values, values.argmax(axis=-1)):
        entry = racecraft.save_policy(env, table, tmp_path)
        assert_match_repeats(env, lambda seen: values[tuple(seen)].argmax(), entry)


@pytest.mark.parametrize(
    ("policy", "message"),
    [
        (lambda seen: [0, 0, 0], "must give 2 numbers, not 3"),
        (lambda seen: [0, np.nan], "NaN"),
        (lambda seen: gymnasium.spaces.Discrete(2).sample(), "gymnasium"),
        (np.zeros((3, 3)), 'observation="discrete"'),
        ("missing.onnx", "cannot be read"),
        (__file__, "not a whole ONNX model"),
        (object(), "of the type object"),
    ],
)
def test_a_policy_that_would_fail_is_refused(policy, message, tmp_path):
    with pytest.raises(BadInput, match=message):
        racecraft.save_policy(make("Circuit"), policy, tmp_path / "entry")
    assert not (tmp_path / "entry").exists()


def test_a_wrapper_that_the_entry_would_lack_is_refused(tmp_path):
    wrappers, env = gymnasium.wrappers, make("Circuit")
    for changed in (
        wrappers.FrameStackObservation(env, 2),
        wrappers.TransformAction(env, np.negative, env.action_space),
    ):
        with pytest.raises(BadInput, match="wrapper"):
            racecraft.save_policy(wrappers.TimeLimit(changed, 9), wavering("Circuit"), tmp_path)


def test_somebodys_own_controller_is_not_overwritten(tmp_path):
    (tmp_path / "controller.py").write_text("mine")
    with pytest.raises(BadInput, match="Name a new folder"):
        racecraft.save_policy(make("Circuit"), wavering("Circuit"), tmp_path)
    assert (tmp_path / "controller.py").read_text() == "mine"
