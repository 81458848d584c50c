"""Opponents that share the training script's process."""

import os
from pathlib import Path

import gymnasium
import numpy as np


def test_the_script_keeps_its_folder_its_random_numbers_and_its_output(capfd):
    folder, expected = Path.cwd(), np.random.RandomState(5).random(2).tolist()
    np.random.seed(5)
    with gymnasium.make("racecraft:Racetrack-v0", opponents=["sample:random"], trusted=True) as env:
        drawn = []
        for call in (env.reset, lambda: env.step(4)):
            call()
            assert Path.cwd() == folder
            drawn.append(np.random.random())
            os.write(1, b"mine ")
    assert drawn == expected
    assert capfd.readouterr().out == "mine mine "
