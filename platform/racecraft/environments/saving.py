"""Turns a trained policy into an entry."""

import json
import os
import pickle
import sys
from collections.abc import Callable
from io import BytesIO
from pathlib import Path
from typing import Any

import cloudpickle  # type: ignore[import-untyped]
import numpy as np
from gymnasium import ActionWrapper, ObservationWrapper
from gymnasium.vector import VectorActionWrapper, VectorObservationWrapper
from numpy.typing import NDArray

from racecraft.environments import spaces
from racecraft.local.build_cache import CachedBuild
from simulation.entry.model import Entry
from simulation.errors import BadInput
from simulation.learning import scaling
from simulation.learning.batch import Batch
from simulation.match import play
from simulation.results import MatchSpec
from simulation.seats.choice import seat_for

PathLike = str | os.PathLike[str]
Files = dict[str, bytes]

_SCALE = ["gain", "offset", "low", "high"]
_TRIAL_TICKS = 20
_CHANGING_WRAPPERS = (
    ObservationWrapper,
    ActionWrapper,
    VectorObservationWrapper,
    VectorActionWrapper,
)


def save_policy(
    env: Any, policy: PathLike | NDArray[Any] | Callable[[Any], Any], folder: PathLike
) -> Path:
    """Write an entry in which `policy` sees and acts as it does in `env`, and give its folder.

    The policy is an ONNX file, a function of the observation that needs only NumPy, or a table
    that is indexed by a discrete observation. It is tried in a short match first.
    """
    batch = _batch_of(env)
    if isinstance(policy, np.ndarray):
        form, files = "table", _table_files(policy, batch)
    elif isinstance(policy, str | os.PathLike):
        form, files = "onnx", _onnx_files(Path(policy))
    elif callable(policy):
        form, files = "function", _function_files(policy)
    else:
        raise BadInput(
            "A policy is the path of an ONNX file, a function or a NumPy array. "
            f"This is of the type {type(policy).__name__}."
        )
    files["controller.py"] = Path(__file__).with_name("saved_controller.py").read_bytes()
    files["scaling.py"] = Path(scaling.__file__).read_bytes()
    files["policy.json"] = json.dumps({"form": form, **_description(batch)}, indent=1).encode()
    entry, folder = Entry(files), Path(folder)
    _refuse_to_overwrite(folder)
    _try_out(entry, batch)
    for earlier in ("policy.onnx", "policy.npz", "policy.pickle"):
        (folder / earlier).unlink(missing_ok=True)
    entry.write_to(folder)
    return folder


def _batch_of(env: Any) -> Batch:
    inner = getattr(env, "unwrapped", None)
    if inner is None or not hasattr(inner, "matches"):
        raise BadInput(f"Give one of Racecraft's environments, not this {type(env).__name__}.")
    if _is_changed_by_a_wrapper(env):
        raise BadInput(
            "A wrapper changes this environment's observations or actions, and an entry would not. "
            "Do the same in the policy, and give env.unwrapped."
        )
    batch: Batch = inner.matches.batch
    features = batch.worlds.features
    if batch.observation == "features" and (features != features[0]).any():
        raise BadInput("These venues scale features differently. Give an environment of one.")
    return batch


def _is_changed_by_a_wrapper(env: Any) -> bool:
    if env is env.unwrapped:
        return False
    inner = env.env
    return (
        isinstance(env, _CHANGING_WRAPPERS)
        or (env.observation_space, env.action_space)
        != (inner.observation_space, inner.action_space)
        or _is_changed_by_a_wrapper(inner)
    )


def _description(batch: Batch) -> dict[str, Any]:
    task, worlds = batch.tasks[0], batch.worlds
    features = worlds.features[0].copy()
    features["high"] = worlds.features["high"].max(axis=0)
    levers, column = [], 0
    for control in task.discipline.controls:
        rows = worlds.levers[np.isin(worlds.levers["column"], range(column, column + control.size))]
        if len(rows):
            indices = rows["index"].reshape(control.shape).tolist()
            levers.append([control.name, indices, *rows[_SCALE][0].item()])
        column += control.size
    return {
        "observation": batch.observation,
        "action_repeat": batch.options.action_repeat,
        "declarations": batch.setup,
        "features": [
            [feature.sensor, feature.part, *row.item()]
            for feature, row in zip(task.features(), features[_SCALE], strict=False)
        ],
        "action_size": worlds.actions.shape[-1],
        "levers": levers,
        "choices": task.choices,
        "python": sys.version_info[:2],
    }


def _table_files(table: NDArray[Any], batch: Batch) -> Files:
    if batch.observation != "discrete":
        raise BadInput('A table needs an environment with observation="discrete".')
    space: Any = spaces.observation_space(batch)
    shape, count = tuple(space.nvec.tolist()), len(batch.worlds.choices)
    if table.shape == (*shape, count):
        table = table.argmax(axis=-1).astype(np.uint8)
    if table.shape != shape or not np.isin(table, range(count)).all():
        raise BadInput(
            f"A table holds actions from 0 to {count - 1} in the shape {shape}, or their values "
            f"in the shape {(*shape, count)}. This one's is {table.shape}."
        )
    np.savez_compressed(packed := BytesIO(), table=table.astype(np.uint8))
    return {"policy.npz": packed.getvalue()}


def _onnx_files(path: Path) -> Files:
    import onnx
    from google.protobuf.message import DecodeError  # type: ignore[import-untyped]

    try:
        # Loading brings in the weights that an exporter put in a file beside it.
        return {"policy.onnx": onnx.load(path, format="protobuf").SerializeToString()}
    except OSError as error:
        raise BadInput(f"{path} cannot be read: {error.strerror}.") from error
    except (DecodeError, onnx.checker.ValidationError) as error:
        raise BadInput(f"{path} is not a whole ONNX model: {error}") from error


def _function_files(function: Callable[[Any], Any]) -> Files:
    """The function goes by value, with the arrays and functions that it uses, and so does the
    library that can load it."""
    name = getattr(function, "__module__", None) or ""
    module = sys.modules.get(name)
    is_own = module and name.partition(".")[0] not in {"numpy", *sys.stdlib_module_names}
    if is_own:
        cloudpickle.register_pickle_by_value(module)
    try:
        files = {"policy.pickle": cloudpickle.dumps(function)}
    except (TypeError, pickle.PicklingError) as error:
        raise BadInput(f"The function uses something that cannot be saved: {error}.") from error
    finally:
        if is_own:
            cloudpickle.unregister_pickle_by_value(module)
    library = Path(cloudpickle.__file__).parent
    return files | {f"cloudpickle/{path.name}": path.read_bytes() for path in library.glob("*.py")}


def _refuse_to_overwrite(folder: Path) -> None:
    is_free = not folder.exists() or (folder.is_dir() and not any(folder.iterdir()))
    if not (is_free or ((folder / "policy.json").exists() and (folder / "scaling.py").exists())):
        raise BadInput(f"{folder} holds something other than a saved policy. Name a new folder.")


def _has_sandbox() -> bool:
    if sys.platform != "linux":
        return False
    from simulation.sandbox.availability import sandbox_problem

    return not sandbox_problem()


def _try_out(entry: Entry, batch: Batch) -> None:
    task = batch.tasks[0]
    rules = task.discipline.check_rules(task.rules) | {"ticks": _TRIAL_TICKS}
    spec = MatchSpec(task.discipline.name, task.venue, rules, 0, ("policy",))
    seat = seat_for(entry, task.discipline, CachedBuild(entry), trusted=not _has_sandbox())
    (result,) = play(spec, [seat]).results
    if result.failure:
        raise BadInput(f"The policy fails in a match: {result.explanation}")
