"""`make chaos`. docs/reference/testing.md says what it does."""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

SIZES = ("small", "large")


def main():
    parser = argparse.ArgumentParser(prog="make chaos ARGS=", description=__doc__)
    parser.add_argument("--size", choices=[*SIZES, "both"], default="both")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--faults", type=int, default=200, help="and at least one of each kind")
    parser.add_argument("--within", type=int, default=30, help="seconds for work to resume")
    parser.add_argument("--only", nargs="+", metavar="KIND", help="such as kill_worker")
    options = parser.parse_args()
    sizes = SIZES if options.size == "both" else [options.size]
    if "large" in sizes and os.geteuid():
        parser.error("The large size needs root, for its networks. Without it, use --size small.")
    codes = [run_apart(size, options) for size in sizes]
    sys.exit(int(any(codes)))


def run_apart(size, options):
    """In namespaces of its own: it can signal no other process and fill no real disk, and
    whatever it starts ends with it."""
    folder = Path(tempfile.mkdtemp(prefix=f"racecraft-chaos-{size}-"))
    folder.chmod(0o711)
    apart = ["unshare", "--mount", "--ipc", "--pid", "--mount-proc", "--kill-child"]
    apart += ["--net"] * (size == "large") + ["--map-root-user"] * bool(os.geteuid())
    arguments = [folder, size, options.seed, options.faults, options.within, *(options.only or [])]
    code = subprocess.call([*apart, sys.executable, "-m", "tests.chaos.run", *map(str, arguments)])
    if code:
        print(f"The logs are in {folder}.")
    else:
        shutil.rmtree(folder)
    return code


if __name__ == "__main__":
    main()
