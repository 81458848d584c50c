"""The tracks and sample drivers that ship with the discipline."""

from pathlib import Path

from simulation.entry.model import Entry
from simulation.errors import BadInput

TRACK_FOLDER = Path(__file__).parent / "tracks"
SAMPLE_FOLDER = Path(__file__).parent / "samples"
ORDINARY_TRACK = "parkland"
# Samples are entries like any other. Those that import this module get it beside them.
SHARED_MODULE = "racer"


def track_names() -> list[str]:
    names = (path.stem for path in TRACK_FOLDER.glob("*.toml"))
    return sorted(names, key=lambda name: (name != ORDINARY_TRACK, name))


def sample_names() -> list[str]:
    names = (path.stem for path in SAMPLE_FOLDER.glob("*.py"))
    return sorted(name for name in names if name != SHARED_MODULE)


def sample(name: str) -> Entry:
    if name not in sample_names():
        raise BadInput(f"There is no sample {name!r}. Choose from: {', '.join(sample_names())}.")
    files = {"controller.py": (SAMPLE_FOLDER / f"{name}.py").read_bytes()}
    if f"from {SHARED_MODULE} import".encode() in files["controller.py"]:
        files[f"{SHARED_MODULE}.py"] = (SAMPLE_FOLDER / f"{SHARED_MODULE}.py").read_bytes()
    return Entry(files)
