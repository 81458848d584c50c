"""Teach a small network to imitate sample:simple, and write it as a NumPy and an ONNX entry.

python examples/neural/train.py FOLDER
"""

import argparse
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import onnx

import racecraft
from simulation.registry import get_discipline

HERE = Path(__file__).parent
TRACKS = ["parkland", "harbour", "highlands", "quarry"]
INPUTS, HIDDEN, OUTPUTS = 24, 32, 2
STEPS, BATCH = 8000, 128

Weights = dict[str, np.ndarray]


def collect_lessons(seed: int) -> np.ndarray:
    """A row for each tick: the network's inputs, then the outputs that it should give."""
    with TemporaryDirectory() as name:
        folder = write_entry(Path(name), "teacher.py")
        simple = get_discipline("circuit").sample("simple")
        (folder / "simple.py").write_bytes(simple.files[simple.main])
        for track in TRACKS:
            # Trusted, because the sandbox would not let it keep a file.
            racecraft.run("circuit", track, str(folder), ticks=6000, seed=seed, trusted=True)
        return np.fromfile(folder / "lessons.bin", np.float32).reshape(-1, INPUTS + OUTPUTS)


def train(lessons: np.ndarray, seed: int) -> Weights:
    """Gradient descent with momentum on the squared error."""
    random = np.random.default_rng(seed)
    weights = {
        "w1": random.normal(0, 0.1, (INPUTS, HIDDEN)),
        "b1": np.zeros(HIDDEN),
        "w2": random.normal(0, 0.1, (HIDDEN, OUTPUTS)),
        "b2": np.zeros(OUTPUTS),
    }
    momentum = {name: np.zeros_like(value) for name, value in weights.items()}
    for step in range(STEPS):
        inputs, wanted = np.hsplit(random.choice(lessons, BATCH), [INPUTS])
        hidden = np.tanh(inputs @ weights["w1"] + weights["b1"])
        error = (hidden @ weights["w2"] + weights["b2"] - wanted) / BATCH
        hidden_error = error @ weights["w2"].T * (1 - hidden**2)
        gradients = {
            "w1": inputs.T @ hidden_error,
            "b1": hidden_error.sum(0),
            "w2": hidden.T @ error,
            "b2": error.sum(0),
        }
        for name, gradient in gradients.items():
            momentum[name] = 0.9 * momentum[name] + gradient
            weights[name] -= 0.03 * (1 - step / STEPS) * momentum[name]
    return {name: value.astype(np.float32) for name, value in weights.items()}


def to_onnx(weights: Weights) -> onnx.ModelProto:
    model = onnx.parser.parse_model(f"""
        <ir_version: 8, opset_import: ["": 17]>
        driver (float[1, {INPUTS}] inputs) => (float[1, {OUTPUTS}] outputs) {{
            sums = Gemm(inputs, w1, b1)
            hidden = Tanh(sums)
            outputs = Gemm(hidden, w2, b2)
        }}
    """)
    for name, value in weights.items():
        model.graph.initializer.append(onnx.numpy_helper.from_array(value, name))
    return model


def write_entry(folder: Path, driver: str) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(HERE / driver, folder / "controller.py")
    shutil.copyfile(HERE / "features.py", folder / "features.py")
    return folder


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path, help="gets the entries numpy-driver and onnx-driver")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    as_numpy, as_onnx = arguments.folder / "numpy-driver", arguments.folder / "onnx-driver"
    if as_numpy.exists() or as_onnx.exists():
        parser.error(f"{arguments.folder} already holds these entries; name another folder")

    weights = train(collect_lessons(arguments.seed), arguments.seed)
    np.savez_compressed(write_entry(as_numpy, "numpy_driver.py") / "weights.npz", **weights)
    onnx.save(to_onnx(weights), write_entry(as_onnx, "onnx_driver.py") / "model.onnx")
    print(f"Race them: racecraft run circuit parkland {as_numpy} {as_onnx} --laps 1")


if __name__ == "__main__":
    main()
