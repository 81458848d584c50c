"""Drives by a trained policy, which sees and acts as it did in its environment.

`racecraft.save_policy` wrote this entry. policy.json says how sensors become the policy's
observation, and how its action becomes controls.
"""

import json
import pickle
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from scaling import scaled  # type: ignore[import-not-found]

SAVED = json.loads(Path("policy.json").read_text())
_ONNX_TYPES = {"float": "float32", "double": "float64"}


class Controller:
    def __init__(self) -> None:
        vars(self).update(SAVED["declarations"])
        self.policy = {"onnx": load_onnx, "table": load_table, "function": load_function}[
            SAVED["form"]
        ]()

    def reset(self, info: dict[str, Any]) -> None:
        self.tick = 0

    def act(self, obs: dict[str, Any]) -> dict[str, Any]:
        if self.tick % SAVED["action_repeat"] == 0:
            self.controls = controls_for(self.policy(observation_of(obs)))
        self.tick += 1
        return self.controls


def observation_of(obs: dict[str, Any]) -> Any:
    if SAVED["observation"] == "image":
        return obs["image"]
    if SAVED["observation"] == "sensors":
        return {name: np.atleast_1d(value) for name, value in obs.items()}
    parts = [
        scaled(np.float64(obs[name] if part is None else obs[name].flat[part]), *scale).ravel()
        for name, part, *scale in SAVED["features"]
    ]
    return np.concatenate(parts).astype(int if SAVED["observation"] == "discrete" else np.float32)


def controls_for(action: Any) -> dict[str, Any]:
    if isinstance(action, dict):
        return action
    numbers, choices = np.ravel(action).astype(float), SAVED["choices"]
    if choices:
        if len(numbers) == len(choices):  # a value for each choice
            return dict(choices[numbers.argmax()])
        if len(numbers) != 1 or numbers[0] not in range(len(choices)):
            count = len(choices)
            raise ValueError(f"The policy must give one of 0 to {count - 1}, or {count} values.")
        return dict(choices[int(numbers[0])])
    if len(numbers) != SAVED["action_size"]:
        raise ValueError(
            f"The policy must give {SAVED['action_size']} numbers, not {len(numbers)}."
        )
    return {name: scaled(numbers[index], *scale) for name, index, *scale in SAVED["levers"]}


def load_onnx() -> Callable[[Any], Any]:
    import onnxruntime  # type: ignore[import-untyped]

    session = onnxruntime.InferenceSession("policy.onnx")
    inputs = [
        (each.name, _ONNX_TYPES.get(kind := each.type[len("tensor(") : -1], kind), len(each.shape))
        for each in session.get_inputs()
    ]

    def policy(observation: Any) -> Any:
        feed = {}
        for name, dtype, axes in inputs:
            value = observation[name] if isinstance(observation, dict) else observation
            feed[name] = np.array(
                value, dtype, ndmin=axes
            )  # as a batch of one, if it takes batches
        return session.run(None, feed)[0]

    return policy


def load_table() -> Callable[[Any], Any]:
    table = np.load("policy.npz")["table"]
    return lambda observation: table[tuple(observation)]


def load_function() -> Callable[[Any], Any]:
    if SAVED["python"] != list(sys.version_info[:2]):
        saved, own = (".".join(map(str, each[:2])) for each in (SAVED["python"], sys.version_info))
        raise RuntimeError(f"The function was saved by Python {saved}. Save it with Python {own}.")
    function: Callable[[Any], Any] = pickle.loads(Path("policy.pickle").read_bytes())
    return function
