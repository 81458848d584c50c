"""Stands for a worker with secrets: it runs the reviews' trials in real sandboxes, and prints what
came of them. It is a program, so that it can be any user and its fork server starts afresh.

Its arguments are a Landlock ABI and an empty folder.
"""

import io
import json
import os
import re
import select
import socket
import subprocess
import sys
import zipfile
from contextlib import ExitStack, closing, suppress
from functools import partial
from pathlib import Path

import psutil

from simulation.sandbox.linux import machine
from simulation.sandbox.order import Order
from simulation.sandbox.syscalls import NUMBERS
from simulation.sandbox.tree import image
from simulation.sandbox.tree.cell import Tree, order_for
from simulation.seats import sandboxed
from simulation.seats.building import build
from simulation.seats.limits import Limits
from tests.sandbox.review import single, tree
from tests.sandbox.rig import BRIEFING, acting, drive, entry_of

PROBE = (Path(__file__).parent / "probe.py").read_text()
_LOOKING_AROUND = """{
    env; ls -lR /proc/[0-9]*/fd; cat "$0"/*; ls "$0"
    for file in /proc/[0-9]*/environ /proc/[0-9]*/cmdline /proc/1/environ; do cat $file; done
    for number in 3 4 5 6 7 8 9; do cat /dev/fd/$number; done
} > /tmp/seen 2>&1; cp /tmp/seen seen"""


def possible(reviews):
    """The trials whose calls this processor has."""
    trials = [trial for review in reviews for trial in review.expected]
    return [it for it in trials if {*re.findall(r"call\.(\w+)", it)} <= NUMBERS[machine()].keys()]


def set_up_targets(folder, cleanup):
    kit = folder / "kit"
    paths = {"kit": kit, "secret": folder / "secret", "tool": kit / "tool"}
    for name in ("secret", "tool"):
        paths[name].write_text(name)
    listeners = [cleanup.enter_context(socket.socket(type=socket.SOCK_DGRAM))]
    listeners[0].bind(("127.0.0.1", 0))
    for name, kind in {"door": socket.SOCK_DGRAM, "stream_door": socket.SOCK_STREAM}.items():
        paths[name] = kit / name
        listeners.append(cleanup.enter_context(socket.socket(socket.AF_UNIX, kind)))
        listeners[-1].bind(str(paths[name]))
    listeners[-1].listen()
    for path in paths.values():
        path.chmod(0o777)
    other = cleanup.enter_context(subprocess.Popen(["sleep", "600"]))
    cleanup.callback(other.kill)
    numbers = {"other": other.pid, "port": listeners[0].getsockname()[1]}
    return paths, numbers, listeners


def try_calls(abi, folder):
    with ExitStack() as cleanup:
        paths, numbers, listeners = set_up_targets(folder, cleanup)
        before = {name: path.stat().st_ctime_ns for name, path in paths.items()}

        def files(reviews):
            order = {
                "trials": possible(reviews),
                "numbers": NUMBERS[machine()],
                "paths": {name: str(path) for name, path in paths.items()},
                "numbers_of_targets": numbers,
            }
            return {"trials.json": json.dumps(order).encode()}

        alone = drive(sandboxed.SandboxedSeat(entry_of(PROBE, **files(single.REVIEWS)))).lines
        order = order_for(["python3", "-S", "probe.py"], Limits(), [], {}, newest_landlock_abi=abi)
        sources = image.of_sources({"probe.py": PROBE.encode(), **files(tree.REVIEWS)})
        with closing(Tree(order, sources)) as program:
            program.await_ending(120)
            printed = program.read_output(2**20, 0)
            assert program.ending == {"code": 0}, (program.ending, printed)
        touched = [name for name, path in paths.items() if path.stat().st_ctime_ns != before[name]]
        touched += map(repr, select.select(listeners, [], [], 0)[0])
        return {"single": json.loads(alone[0]), "tree": json.loads(printed), "touched": touched}


def memory_of(pid):
    with Path(f"/proc/{pid}/mem").open("rb", 0) as memory:
        for area in psutil.Process(pid).memory_maps(grouped=False):
            start, end = (int(edge, 16) for edge in area.addr.split("-"))
            if area.perms.startswith("rw") and area.rss:
                with suppress(OSError):
                    yield os.pread(memory.fileno(), end - start, start)


def holdings(pid):
    """Its memory, which has its environment, and the names of its open files."""
    return [*memory_of(pid), *(bytes(fd.resolve()) for fd in Path(f"/proc/{pid}/fd").iterdir())]


def look_for_secrets(folder):
    """Who has the password. The files' folder is the worst case, one inside a toolchain."""
    password = os.environ["AWS_SECRET_ACCESS_KEY"]
    files = folder / "kit/files"
    files.mkdir()
    (files / password).write_text(password)
    os.set_inheritable(os.open(files / password, os.O_RDONLY), True)
    seen = {"worker": holdings(os.getpid())}

    with closing(sandboxed.SandboxedSeat(acting("pass"))) as seat:
        seat.open(BRIEFING)
        seen["controller"], seen["keeper"] = map(holdings, (seat._cell.pid, seat._cell.keeper_pid))
    for name, private in {"build": [files], "build with no folder covered": []}.items():
        command = ("sh", "-c", _LOOKING_AROUND, str(files))
        product = build(command, image.of_sources({}), Limits(), private)
        seen[name] = [zipfile.ZipFile(io.BytesIO(product)).read("seen")]
        assert b"PATH=" in seen[name][0]
    return [name for name, parts in seen.items() if any(password.encode() in it for it in parts)]


if __name__ == "__main__":
    abi, folder = int(sys.argv[1]), Path(sys.argv[2])
    sandboxed.Order = partial(Order, newest_landlock_abi=abi)
    (folder / "kit").mkdir()
    os.environ["RACECRAFT_TOOLCHAINS"] = str(folder / "kit")
    knowing = look_for_secrets(folder)  # first, so that the fork server could inherit its file
    print(json.dumps(try_calls(abi, folder) | {"have_the_password": knowing}))
