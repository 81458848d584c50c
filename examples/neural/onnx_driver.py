"""Drives with an ONNX model, such as PyTorch and Keras export."""

import onnxruntime
from features import action, inputs


class Controller:
    def __init__(self) -> None:
        self.session = onnxruntime.InferenceSession("model.onnx")

    def act(self, obs: dict) -> dict:
        (outputs,) = self.session.run(None, {"inputs": inputs(obs)[None]})
        return action(outputs[0])
