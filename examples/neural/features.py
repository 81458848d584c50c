"""What the network sees, and what its outputs mean. Training and both entries share this."""

import numpy as np


def inputs(obs: dict) -> np.ndarray:
    """24 numbers of about the same size."""
    wheelspin = obs["wheelSpinVel"][2:].mean() - obs["wheelSpinVel"][:2].mean()
    car = [obs["angle"] * 5, obs["trackPos"] * 2, obs["speedX"] / 50, obs["speedY"] / 10]
    ranges = np.sqrt(np.maximum(obs["track"], 0)) / 4
    return np.array([*car, wheelspin / 20, *ranges], np.float32)


def action(outputs: np.ndarray) -> dict:
    steer, pedal = np.clip(outputs, -1, 1).tolist()
    return {"steer": steer, "accel": max(pedal, 0), "brake": max(-pedal, 0)}
