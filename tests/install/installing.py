"""Installs this checkout as a user would, into a folder that its user cannot write to."""

import os
import shlex
import shutil
import subprocess
import sys
from importlib.metadata import distribution
from importlib.util import cache_from_source
from pathlib import Path

from packaging.requirements import Requirement

ROOT = Path(__file__).parents[2]
AS_NOBODY = ["setpriv", "--reuid=nobody", "--regid=nogroup", "--clear-groups"]


def call(*command):
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def declared():
    return [Requirement(line) for line in (ROOT / "requirements.txt").read_text().splitlines()]


def build_wheel(folder):
    call(sys.executable, "-m", "build", "--wheel", "--outdir", folder, ROOT)
    return next(folder.glob("*.whl"))


def public_python():
    """This version of Python, from where any user may run it."""
    for python in Path(sys.executable).resolve(), "/usr/bin/python{}.{}".format(*sys.version_info):
        if subprocess.run([*AS_NOBODY, "env", python, "-V"], capture_output=True).returncode == 0:
            return python
    raise AssertionError("This test needs this version of Python where `nobody` can run it.")


def install(folder, python, source):
    call(python, "-m", "venv", folder)
    call(folder / "bin/pip", "install", source)


def install_offline(folder, python, wheel):
    """It borrows from this environment only what the requirements lead to. pip checks that."""
    call(python, "-m", "venv", "--without-pip", folder)
    (packages,) = folder.glob("lib/*/site-packages")
    for borrowed in _needed(declared()):
        files = {str(file) for file in borrowed.files if ".." not in file.parts}
        for file in files | {cache_from_source(file) for file in files if file.endswith(".py")}:
            if (source := borrowed.locate_file(file)).exists():
                _borrow(source, packages / file)
    pip = [sys.executable, "-m", "pip", "--python", folder / "bin/python"]
    call(*pip, "install", "--no-index", wheel)


def _needed(requirements):
    found, seen = {}, set()
    for requirement in requirements:
        each = distribution(requirement.name)
        found[each.name] = each
        for extra in {"", *requirement.extras}:
            if (each.name, extra) not in seen:
                seen.add((each.name, extra))
                for more in map(Requirement, each.requires or ()):
                    if not more.marker or more.marker.evaluate({"extra": extra}):
                        requirements.append(more)
    return found.values()


def _borrow(source, target):
    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        os.link(source, target)
    except OSError:  # another file system
        shutil.copy2(source, target)


def command_as_nobody(script, installed, *, inside, **environment):
    """Writes a `racecraft` that runs the installed one, with nothing of this process's setting."""
    variables = [f"{name}={value}" for name, value in environment.items()]
    clean = ["env", "--ignore-environment", f"--chdir={inside}", "PATH=/usr/bin:/bin", *variables]
    words = [*AS_NOBODY, *clean, str(installed / "bin/racecraft")]
    script.write_text(f'#!/bin/sh\nexec {shlex.join(words)} "$@"\n')
    script.chmod(0o755)
    return str(script)
