"""Weight files, ONNX models and missing libraries, in the sandbox and trusted."""

import io
import json
import os
import subprocess
import sys
import sysconfig
from pathlib import Path

import numpy as np
import onnx
import pytest

from simulation.seats import libraries
from simulation.seats.base import Verdict
from simulation.seats.sandboxed import SandboxedSeat
from simulation.seats.trusted import TrustedSeat
from tests.sandbox.rig import acting, drive, entry_of, sandboxed
from tests.site_process import racecraft

ROOT = Path(__file__).parents[2]
WEIGHTS = np.random.default_rng(1).normal(0, 0.01, (512, 512)).astype(np.float32)
STEER = pytest.approx(WEIGHTS[:, 0].sum(), abs=1e-5)  # what a row of ones gives

ONNX_DRIVER = """
    from pathlib import Path
    import numpy as np
    import onnxruntime as ort

    class Controller:
        def __init__(self):
            self.session = ort.InferenceSession({arguments})

        def act(self, obs):
            return dict(steer=self.session.run(None, dict(x=np.ones((1, 512), "f")))[0][0, 0])
"""


def model(body="y = MatMul(x, w)"):
    parsed = onnx.parser.parse_model(f"""
        <ir_version: 8, opset_import: ["": 17]>
        g (float[1, 512] x) => (float[1, 512] y) {{ {body} }}
    """)
    parsed.graph.initializer.append(onnx.numpy_helper.from_array(WEIGHTS, "w"))
    return parsed


def onnx_entry(arguments="'model.onnx'", files=None):
    files = files or {"model.onnx": model().SerializeToString()}
    return entry_of(ONNX_DRIVER.format(arguments=arguments), **files)


def steering_in_both_seats(entry, ticks=1):
    confined, trusted = (drive(seat(entry), ticks) for seat in (SandboxedSeat, TrustedSeat))
    assert confined.lines == trusted.lines == []
    assert np.array_equal(confined.actions, trusted.actions, equal_nan=True)
    return [action[1] for action in confined.actions]


@pytest.mark.parametrize(
    ("save", "name", "load"),
    [
        (np.save, "w.npy", "np.load('w.npy')"),
        (np.save, "w.npy", "np.load('w.npy', mmap_mode='r')"),
        (np.savez, "net/w.npz", "np.load('net/w.npz')['arr_0']"),
        (np.savez_compressed, "w.npz", "np.load(os.path.dirname(__file__) + '/w.npz')['arr_0']"),
        (
            lambda file, weights: np.save(file, {"w": weights}),
            "w.npy",
            "np.load('w.npy', allow_pickle=True).item()['w']",
        ),
    ],
)
def test_numpy_weights_load(save, name, load):
    file = io.BytesIO()
    save(file, WEIGHTS)
    entry = acting(f"return dict(steer=(np.ones(512) @ {load})[0])", **{name: file.getvalue()})
    assert steering_in_both_seats(entry) == [STEER]


def test_a_large_product_has_the_same_bits_in_a_trusted_run(tmp_path, monkeypatch):
    monkeypatch.setenv("OPENBLAS_CORETYPE", "Nehalem")
    acting("""
        import zlib
        weights = np.random.default_rng(0).normal(size=(1000, 1000)).astype("f")
        return dict(accel=1, steer=zlib.crc32(weights[:4] @ weights) / 2**32)
    """).write_to(tmp_path)
    command = ("run", "circuit", "quarry", tmp_path, "--ticks", 3, "--json")
    confined, trusted = (
        json.loads(racecraft(*command, *how).stdout) for how in ([], ["--trusted"])
    )
    assert confined["results"][0]["status"] == "ok"
    assert confined["digest"] == trusted["digest"]


@pytest.mark.parametrize(
    "arguments",
    [
        "'model.onnx'",
        "Path(__file__).with_name('model.onnx'), ort.SessionOptions()",
        "Path('model.onnx').read_bytes(), providers=['CPUExecutionProvider']",
    ],
)
def test_a_plain_session_runs_in_silence(arguments):
    assert steering_in_both_seats(onnx_entry(arguments)) == [STEER]


def test_a_model_may_keep_its_weights_in_another_file(tmp_path):
    onnx.save(model(), tmp_path / "m.onnx", save_as_external_data=True, location="m.onnx.data")
    files = {f"net/{path.name}": path.read_bytes() for path in tmp_path.iterdir()}
    assert len(files["net/m.onnx"]) < 1000
    assert steering_in_both_seats(onnx_entry("'net/m.onnx'", files)) == [STEER]


def test_a_model_that_draws_random_numbers_repeats():
    files = {"model.onnx": model("r = RandomUniformLike(x)  y = MatMul(r, w)").SerializeToString()}
    draws = steering_in_both_seats(onnx_entry(files=files), ticks=3)
    assert len(set(draws)) == 3
    assert steering_in_both_seats(onnx_entry(files=files), ticks=3) == draws


@pytest.mark.parametrize(
    ("statement", "verdict", "words"),
    [
        ("ort.InferenceSession('gone.onnx')", Verdict.CRASHED, "only if it is in the entry's"),
        ("ort.InferenceSession('controller.py')", Verdict.CRASHED, "Protobuf parsing failed"),
        ("ort.InferenceSession(outside)", Verdict.ACCESS_DENIED, "Only your own files"),
        ("open(outside)", Verdict.ACCESS_DENIED, "Only your own files"),
        ("open('/proc/self/fd/3')", Verdict.ACCESS_DENIED, "Only your own files"),
        ("os.readlink('/proc/self/exe')", Verdict.CRASHED, "FileNotFoundError"),
        ("socket.socket()", Verdict.NETWORK_BLOCKED, "no network"),
        (
            "o = ort.SessionOptions(); o.intra_op_num_threads = 4; "
            "ort.InferenceSession('model.onnx', o)",
            Verdict.PROCESS_LIMIT,
            "threads",
        ),
        (
            "ort.InferenceSession('huge.onnx').run(None, dict(x=np.ones((1, 512), 'f')))",
            Verdict.OUT_OF_MEMORY,
            "512 MB",
        ),
    ],
)
def test_an_onnx_entry_meets_the_same_walls(tmp_path, statement, verdict, words):
    onnx.save(model(), outside := tmp_path / "outside.onnx")
    huge = model("""
        shape = Constant<value_ints = [500000, 512]>()
        wide = Expand(x, shape)
        y = ReduceMax<axes = [0]>(wide)
    """)
    files = {"model.onnx": outside.read_bytes(), "huge.onnx": huge.SerializeToString()}
    body = f"import onnxruntime as ort\noutside = {str(outside)!r}\n{statement}"
    result = drive(SandboxedSeat(acting(body, **files)))
    assert result.verdict is verdict and words in result.explanation


def test_other_entries_neither_carry_nor_see_the_runtime():
    assert drive(SandboxedSeat(onnx_entry())).failure is None
    root = str(libraries.installed()["onnxruntime"].parent)
    body = f"""
        name = "onnx" + "runtime"
        print(name in sys.modules, os.path.exists({root!r} + "/" + name))
    """
    assert sandboxed(body).lines == ["False False"]


def test_the_listed_versions_are_those_that_an_entry_gets():
    body = """
        import onnxruntime, scipy, platform
        print(platform.python_version(), np.__version__, scipy.__version__, onnxruntime.__version__)
        print(os.environ["ORT_DISABLE_TELEMETRY"])
    """
    assert list(libraries.versions()) == ["Python", "NumPy", "SciPy", "onnxruntime"]
    assert sandboxed(body).lines == [" ".join(libraries.versions().values()), "1"]


def test_a_trusted_run_turns_telemetry_off_before_the_import(monkeypatch):
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY")
    monkeypatch.setattr(libraries, "_loaded", {})
    seen = []

    def record(name):
        seen.append(os.environ["ORT_DISABLE_TELEMETRY"])
        return __import__(name)

    monkeypatch.setattr(libraries, "import_module", record)
    assert drive(TrustedSeat(onnx_entry())).failure is None
    assert seen == ["1"]


@pytest.mark.parametrize(
    ("module", "ending"),
    [("torch.nn", "export the model to ONNX"), ("numba", "plain Python"), ("onnx", "own files")],
)
def test_a_missing_library_s_verdict_says_what_there_is(module, ending):
    explanation = sandboxed(f"import {module}").explanation
    assert "only the standard library, NumPy, SciPy, onnxruntime and" in explanation
    assert explanation.rstrip(".").endswith(ending)


def test_without_the_extra_the_verdict_names_it(tmp_path):
    packages = tmp_path / "packages"
    packages.mkdir()
    for path in Path(sysconfig.get_path("purelib")).iterdir():
        if not path.name.startswith("onnx"):
            (packages / path.name).symlink_to(path)
    code = """if True:
        import json
        from simulation.seats.libraries import versions
        from tests.sandbox.rig import sandboxed
        print(json.dumps([list(versions()), sandboxed("import onnxruntime").explanation]))
    """
    environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(ROOT), str(packages)])}
    output = subprocess.check_output([sys.executable, "-S", "-c", code], env=environment)
    listed, explanation = json.loads(output)
    assert listed == ["Python", "NumPy", "SciPy"]
    assert "only the standard library, NumPy, SciPy and its own files" in explanation
    assert "racecraft[onnx]" in explanation
