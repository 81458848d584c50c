"""What a controller cannot do. Every target is a file, listener or process of the test's own."""

import errno
import os
import socket
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest

from simulation.sandbox.order import Order
from simulation.seats.base import Verdict
from simulation.seats.libraries import numpy_environment
from simulation.seats.sandboxed import SandboxedSeat
from tests.sandbox.rig import BRIEFING, acting, drive, sandboxed


@pytest.fixture(params=[1, 6], ids=["oldest Landlock", "newest Landlock"], autouse=True)
def landlock_abi(request, monkeypatch):
    order = partial(Order, newest_landlock_abi=request.param)
    monkeypatch.setattr("simulation.seats.sandboxed.Order", order)


@pytest.fixture
def secret(tmp_path):
    path = tmp_path / "secret"
    path.write_text("swordfish")
    return path


@pytest.fixture
def bystander():
    with subprocess.Popen(["sleep", "600"]) as process:
        yield process
        process.kill()


@pytest.mark.parametrize(
    "attempt",
    [
        "print(open(path).read())",
        "print(open(os.path.relpath(path)).read())",
        "open(path + ' that does not exist')",
        "os.listdir(os.path.dirname(path))",
        "open(path, 'a')",
        "os.open(path, os.O_PATH)",
        "os.truncate(path, 0)",
        "os.unlink(path)",
        "os.rename(path, tempfile.gettempdir() + '/mine')",
        "os.link(path, tempfile.gettempdir() + '/mine')",
        "os.symlink(path, tempfile.gettempdir() + '/mine')",
        "os.chmod(path, 0o777)",
        "os.chown(path, os.getuid(), os.getgid())",
        "os.utime(path, (0, 0))",
        "os.setxattr(path, 'user.a', b'b')",
        "os.statvfs(path)",
        "os.chdir(os.path.dirname(path))",
        "os.mkdir(path + '2')",
    ],
)
def test_others_files_are_out_of_reach(secret, attempt):
    before = secret.stat()
    result = sandboxed(f"path = {str(secret)!r}\n{attempt}")
    assert result.verdict == Verdict.ACCESS_DENIED
    assert "Only your own files are readable" in result.explanation
    assert "swordfish" not in result.report.output
    assert (secret.stat(), list(secret.parent.iterdir())) == (before, [secret])


def test_others_files_do_not_seem_to_exist(secret):
    body = f"""
        secret = {str(secret)!r}
        for path in [secret, os.path.relpath(secret), os.path.dirname(secret) + "/.."]:
            print(os.path.lexists(path), os.access(path, os.F_OK))
    """
    assert sandboxed(body).lines == ["False False"] * 3


@pytest.mark.parametrize(
    "attempt",
    [
        "open('controller.py', 'a')",
        "open('new.txt', 'w')",
        "os.open('controller.py', os.O_RDONLY | os.O_TRUNC)",
        "os.open('controller.py', os.O_ACCMODE)",
        "os.fchmod(os.open('controller.py', os.O_RDONLY), 0)",
        "os.unlink('controller.py')",
        "os.rename('controller.py', tempfile.gettempdir() + '/mine')",
        "os.mkdir(tempfile.gettempdir() + '/locked', 0)",
        "os.listdir('..')",
        "open('/proc/self/environ')",
        "open('/proc/self/fd/4')",
        "os.memfd_create('unaccounted')",
        "os.dup2(os.dup(0), 1)",
        "os.close(4)",
        "os.kill(os.getpid(), signal.SIGKILL)",
        "import fcntl; fcntl.flock(open('controller.py'), fcntl.LOCK_SH)",
        "import fcntl; fcntl.fcntl(3, fcntl.F_SETOWN, os.getpid())",
        "os.sched_setaffinity(0, os.sched_getaffinity(0))",
    ],
)
def test_its_own_folder_is_read_only_and_its_process_is_fixed(attempt):
    assert sandboxed(attempt).verdict == Verdict.ACCESS_DENIED


def test_our_code_and_packages_are_neither_importable_nor_readable():
    body = f"""
        import importlib.util
        print([name for name in ["simulation", "racecraft", "competitions", "django", "pip"]
               if importlib.util.find_spec(name)])
        for path in [{__file__!r}, {pytest.__file__!r}]:
            try: open(path)
            except PermissionError: print("denied")
    """
    assert sandboxed(body).lines == ["[]", "denied", "denied"]


def test_landlock_holds_without_the_keepers_help(secret):
    code = f"""
import os
from simulation.sandbox import landlock, linux, policy
grants = policy.runtime_grants()
hidden = [next(folder.rglob("*.*")) for folder in policy.hidden_folders() if any(folder.iterdir())]
linux.prctl(linux.PR_SET_NO_NEW_PRIVS, 1)
landlock.restrict(grants, 1)
import fractions
for path in [{str(secret)!r}, landlock.__file__, *filter(os.path.isfile, hidden)]:
    try: print(open(path).name)
    except PermissionError: pass
"""
    assert subprocess.check_output([sys.executable, "-c", code]) == b""


def test_another_entry_is_out_of_reach():
    other = SandboxedSeat(acting("pass", **{"weights.txt": b"swordfish"}))
    try:
        other.open(BRIEFING)
        result = sandboxed(f"open({str(other._cell.entry_folder / 'weights.txt')!r})")
    finally:
        other.close()
    assert result.verdict == Verdict.ACCESS_DENIED


def test_it_inherits_no_environment_descriptor_or_capability():
    seat = SandboxedSeat(acting("pass"))
    try:
        seat.open(BRIEFING)
        process = Path(f"/proc/{seat._cell.pid}")
        names = {line.partition("=")[0] for line in (process / "environ").read_text().split("\0")}
        held = {str(link.readlink()).partition(":")[0] for link in (process / "fd").iterdir()}
        status = (process / "status").read_text()
    finally:
        seat.close()
    assert "PATH" in os.environ.keys() - names and len(names - numpy_environment().keys()) <= 6
    assert held == {"/dev/null", "pipe", "/memfd"}
    for line in ["CapEff:\t" + "0" * 16, "CapPrm:\t" + "0" * 16, "NoNewPrivs:\t1", "Threads:\t1"]:
        assert line in status


@pytest.mark.parametrize(
    "attempt",
    [
        "socket.create_connection(('127.0.0.1', port))",
        "socket.socket(type=socket.SOCK_DGRAM)",
        "socket.socket(socket.AF_UNIX)",
        "import urllib.request; urllib.request.urlopen(f'http://127.0.0.1:{port}/')",
    ],
)
def test_the_network_is_blocked_even_on_loopback(attempt):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        result = sandboxed(f"port = {listener.getsockname()[1]}\n{attempt}")
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()
    assert result.verdict == Verdict.NETWORK_BLOCKED
    assert "Put weights in the zip" in result.explanation


@pytest.mark.parametrize(
    "attempt",
    [
        "os.fork()",
        "os.execv(sys.executable, ['python', '-V'])",
        "import subprocess; subprocess.run(['true'])",
        "import threading; threading.Thread(target=int).start()",
        "import multiprocessing; multiprocessing.Pool(2)",
    ],
)
def test_no_process_or_thread_starts(attempt):
    result = sandboxed(attempt)
    assert result.verdict == Verdict.PROCESS_LIMIT
    assert "Controllers cannot start processes" in result.explanation


@pytest.mark.parametrize(
    "call",
    [
        "kill(pid, 15)",
        "tgkill(pid, pid, 15)",
        "ptrace(16, pid, 0, 0)",
        "prlimit(pid, 7, bytes(16), None)",
        "prlimit(0, 7, bytes(16), None)",
        "setpriority(0, pid, 19)",
        "sched_setaffinity(pid, 8, b'\\xff' * 8)",
        "process_vm_readv(pid, None, 0, None, 0, 0)",
        "clock_gettime(~pid << 3 | 2, ctypes.create_string_buffer(16))",
        "prctl(1, 0, 0, 0, 0)",
        "setsid()",
        "shmget(0, 0, 0)",
    ],
)
def test_calls_that_reach_past_landlock_are_refused(bystander, call):
    body = f"pid = {bystander.pid}\n"
    body += f"print(ctypes.CDLL(None, use_errno=True).{call}, ctypes.get_errno())"
    assert sandboxed(body).lines == [f"-1 {errno.EPERM}"]
    assert bystander.poll() is None


def test_a_caught_denial_races_on(secret):
    body = f"""
        for attempt in [lambda: open({str(secret)!r}), socket.socket, os.fork]:
            try: attempt()
            except OSError: print("denied")
    """
    assert sandboxed(body, ticks=2).lines == ["denied"] * 6


def test_a_crash_after_a_caught_denial_is_a_crash():
    assert sandboxed("try: os.fork()\nexcept OSError: 1 / 0").verdict == Verdict.CRASHED


def test_the_standard_library_and_numpy_work():
    source = """
        import asyncio, bz2, csv, datetime, decimal, gzip, hashlib, json, logging, lzma, platform
        import secrets, sqlite3, statistics, uuid, xml.dom.minidom
        import numpy.ma, numpy.polynomial
        logging.warning("%s", np.linalg.solve(np.eye(2), np.fft.fft([1, 0]).real))
        platform.system(), datetime.datetime.now(), uuid.uuid4(), np.random.default_rng().random()
        print("é".encode("cp1252"), hash("racecraft"))
        np.log(np.zeros(1))
    """
    code = "print(hash('racecraft'))"
    fixed = subprocess.check_output(
        [sys.executable, "-c", code], env=os.environ | {"PYTHONHASHSEED": "0"}
    )
    assert drive(SandboxedSeat(acting(source))).lines[:3] == [
        "WARNING:root:[1. 1.]",
        f"b'\\xe9' {int(fixed)}",
        "controller.py:11: RuntimeWarning: divide by zero encountered in log",
    ]
