"""Each guard is tried on a file, listener or process that the test itself has made."""

import os
import signal
import socket
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from simulation.errors import PlatformFault
from simulation.sandbox.tree import toolchains
from simulation.seats.base import Verdict
from tests.programs.rig import BRIEFING, acting, after_script, drive, program, seat, step
from tests.sandbox.rig import eventually


def test_it_sees_only_toolchains_its_entry_and_its_scratch(tmp_path, monkeypatch):
    (tmp_path / "secret").write_text("hush")
    monkeypatch.setenv("RACECRAFT_SECRET", "hush")
    result = after_script(f"""
        echo $(ls /); echo $(ls /etc); echo $(ls); echo $(ls -A /tmp); echo $(ls /dev)
        id -un; cat {tmp_path}/secret; env
    """)
    root, settings, own, scratch, devices, user = (set(line.split()) for line in result.lines[:6])
    assert root <= {"bin", "lib", "lib64", "usr", "etc", "dev", "proc", "entry", "tmp"}
    assert {name for name in settings if not name.startswith(("java", "crypto-"))} <= {
        *("alternatives", "ld.so.cache", "hosts", "nsswitch.conf", "passwd", "group")
    }
    assert (own, scratch, user) == ({"client.py", "entry.toml", "script.sh"}, set(), {"entry"})
    assert devices - {"fd", "shm", "stdin", "stdout", "stderr"} == {
        *("null", "zero", "random", "urandom")
    }
    assert "hush" not in result.report.output


@pytest.fixture
def toolchain(tmp_path, monkeypatch):
    """A folder of the host that trees see, as they see /usr."""
    folder = tmp_path / "kit"
    for path in ("bin/greet", "site/data/key", "open"):
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text("#!/bin/sh\necho hello\n")
    for path in (folder, *folder.rglob("*")):
        path.chmod(0o777)
    monkeypatch.setenv("RACECRAFT_TOOLCHAINS", str(folder))
    return folder


def test_a_toolchain_is_read_only_and_private_folders_inside_it_are_hidden(toolchain):
    script = f"greet; cd {toolchain}; ls site/data; echo x > open; touch new; chmod 700 open"
    assert "key" in after_script(script).lines
    result = after_script(script, private=[toolchain / "site/data"])
    assert result.lines[0] == "hello"
    assert ["Read-only" in line for line in result.lines[1:]] == [True] * 3
    assert (toolchain / "site/data/key").exists()


def test_the_checkout_and_its_packages_are_hidden_inside_a_toolchain(monkeypatch):
    checkout = Path(__file__).resolve().parents[2]
    monkeypatch.setenv("RACECRAFT_TOOLCHAINS", f"{checkout.parent}:{Path(sys.prefix).parent}")
    assert str(checkout) in toolchains.hidden_folders([])
    assert str(Path(pytest.__file__).resolve().parents[1]) in toolchains.hidden_folders([])


def test_it_is_never_the_hosts_root_and_has_no_capabilities():
    running = seat(program())
    try:
        running.open(BRIEFING)
        for pid in running._tree.pids:
            assert 0 not in (*psutil.Process(pid).uids(), *psutil.Process(pid).gids())
            status = Path(f"/proc/{pid}/status").read_text()
            assert f"CapPrm:\t{0:016}" in status
            assert "Seccomp:\t2" in status
    finally:
        running.close()


def test_the_hosts_listeners_are_out_of_reach():
    name = f"\0racecraft-test-{os.getpid()}"
    with (
        socket.create_server(("127.0.0.1", 0)) as tcp,
        socket.socket(type=socket.SOCK_DGRAM) as udp,
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as unix,
    ):
        udp.bind(("127.0.0.1", 0))
        unix.bind(name)
        for body in (
            f"line.sendto(b'x', {udp.getsockname()})\n"
            f"socket.create_connection({tcp.getsockname()})",
            f"socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM).sendto(b'x', {name!r})",
        ):
            result = acting(body)
            assert result.verdict == Verdict.NETWORK_BLOCKED
            assert "in the zip" in result.explanation
        for listener in (udp, unix):
            with pytest.raises(BlockingIOError):
                listener.recv(1, socket.MSG_DONTWAIT)


def test_it_sees_only_its_own_processes():
    with subprocess.Popen(["sleep", "30"]) as bystander:
        body = f"""
            print(os.path.exists("/proc/{bystander.pid}"), os.path.exists("/proc/1/cmdline"))
            print(sum(name.isdigit() for name in os.listdir("/proc")))
        """
        result = drive(seat(program(["python3", "-S", "client.py"], body=body)))
        bystander.kill()
    assert result.lines == ["False False", "1"]


def test_it_cannot_nest_namespaces_leave_its_core_or_hold_uncounted_memory():
    body = """
        libc = ctypes.CDLL(None, use_errno=True)
        print(libc.unshare(0x10000000), libc.shmget(0, 4096, 0o600), libc.memfd_create(b"a", 0))
        stack = ctypes.create_string_buffer(2**16)
        top = ctypes.c_void_p(ctypes.addressof(stack) + 2**16)
        print(*[libc.clone(libc._exit, top, flag | 17, None) for flag in (0x10000000, 0x800000)])
        os.sched_setaffinity(0, range(os.cpu_count()))
        print(len(os.sched_getaffinity(0)))
        for share in (lambda: mmap.mmap(-1, 4096), lambda: open("/dev/zero", "r+b")):
            try: share()
            except OSError as error: print(errno.errorcode[error.errno])
    """
    assert acting(body).lines == ["-1 -1 -1", "-1 -1", "1", "ENOMEM", "EACCES"]


_DAEMONS = "for _ in range(3): os.fork() or (os.setsid(), time.sleep(30), os._exit(0))"


def _is_gone(processes):
    return not psutil.wait_procs(processes, 0)[1] or all(
        process.status() == psutil.STATUS_ZOMBIE for process in processes if process.is_running()
    )


def test_nothing_outlives_the_seat():
    running, descriptors = seat(program(body=_DAEMONS)), psutil.Process().num_fds()
    policy = os.sched_getscheduler(0)
    running.open(BRIEFING)
    step(running, 0)
    tree = psutil.Process(running._tree.keeper_pid).children(recursive=True)
    running.close()
    assert len(tree) >= 5
    assert not any(process.is_running() for process in tree)
    assert psutil.Process().num_fds() == descriptors
    assert os.sched_getscheduler(0) == policy


def test_the_tree_dies_with_its_keeper_and_that_is_our_fault():
    running = seat(program(body=f"if tick == 0:\n    {_DAEMONS}"))
    try:
        running.open(BRIEFING)
        step(running, 0)
        keeper = psutil.Process(running._tree.keeper_pid)
        tree = keeper.children(recursive=True)
        keeper.kill()
        eventually(lambda: _is_gone(tree))
        with pytest.raises(PlatformFault):
            step(running, 1)
    finally:
        running.close()


def test_a_kill_by_the_machine_earns_a_retry():
    running = seat(program(["python3", "-S", "client.py"]))
    result = drive(running, 2, lambda _: os.kill(running._tree.pids[0], signal.SIGKILL))
    assert result.verdict == Verdict.KILLED


def test_nothing_outlives_a_killed_worker():
    script = f"""if True:
        from tests.programs.rig import *
        running = seat(program(body={_DAEMONS!r}))
        running.open(BRIEFING); step(running, 0); print(flush=True); input()
    """
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(
        [sys.executable, "-c", script], cwd=Path(__file__).parents[2], **pipes
    ) as worker:
        worker.stdout.readline()
        descendants = psutil.Process(worker.pid).children(recursive=True)
        worker.kill()
    assert len(descendants) >= 7
    eventually(lambda: _is_gone(descendants))
