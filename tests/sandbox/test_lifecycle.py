"""Nothing outlives a match, and our own failures are never the entrant's."""

import errno
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from simulation.errors import PlatformFault, SandboxUnavailable
from simulation.sandbox.availability import sandbox_problem
from simulation.sandbox.launcher import fork_server
from simulation.seats.base import ControllerFailure, Verdict
from simulation.seats.limits import Limits
from simulation.seats.sandboxed import SandboxedSeat
from tests.sandbox.rig import BRIEFING, acting, drive, eventually, sandboxed, step

CHECKOUT = Path(__file__).parents[2]


def is_gone(pid):
    with suppress(psutil.NoSuchProcess):
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    return True


def python(code, **options):
    return subprocess.Popen(
        [sys.executable, "-c", code], cwd=CHECKOUT, stdout=subprocess.PIPE, text=True, **options
    )


@pytest.fixture
def seat():
    seat = SandboxedSeat(acting("tempfile.mkstemp(dir=tempfile.mkdtemp())"))
    seat.open(BRIEFING)
    step(seat, 0)
    yield seat
    seat.close()


def test_closing_leaves_no_process_folder_or_descriptor(seat):
    pid, folder = seat._cell.pid, seat._cell.entry_folder.parent
    seat.close()
    assert not psutil.pid_exists(pid) and not folder.exists()
    held = psutil.Process().num_fds()
    for body in ("pass", "1 / 0", "os._exit(0)"):
        sandboxed(body)
    assert psutil.Process().num_fds() <= held


def test_nothing_outlives_a_killed_worker(tmp_path):
    code = """
from tests.sandbox.rig import *
seat = SandboxedSeat(acting("tempfile.mkstemp()\\nwhile True: pass"), Limits(answer_seconds=99))
seat.open(BRIEFING)
print(flush=True)
step(seat, 0)
"""
    with python(code, env=os.environ | {"TMPDIR": str(tmp_path)}) as worker:
        worker.stdout.readline()
        family = psutil.Process(worker.pid).children(recursive=True)
        eventually(lambda: list(tmp_path.glob("*/scratch/*")))
        worker.kill()
    assert len(family) == 3  # the fork server, the keeper and the controller
    eventually(lambda: all(is_gone(process.pid) for process in family))
    assert list(tmp_path.iterdir()) == []


def test_a_kill_from_outside_may_be_our_fault(seat):
    os.kill(seat._cell.pid, signal.SIGKILL)
    with pytest.raises(ControllerFailure) as raised:
        step(seat, 1)
    assert raised.value.verdict == Verdict.KILLED


def test_a_service_managers_request_to_stop_lets_the_match_finish(seat):
    for pid in (seat._cell.pid, seat._cell.keeper_pid):
        os.kill(pid, signal.SIGTERM)
    assert len(step(seat, 1)) == 4


def test_a_killed_keeper_is_a_platform_fault_and_takes_the_controller_along(seat):
    cell = seat._cell
    os.kill(cell.keeper_pid, signal.SIGKILL)
    eventually(lambda: is_gone(cell.pid))
    with pytest.raises(PlatformFault):
        step(seat, 1)
    seat.close()
    assert not cell.entry_folder.parent.exists()


def test_a_crash_that_is_reported_as_the_keeper_dies_is_a_platform_fault(monkeypatch):
    crashing = SandboxedSeat(acting("open('missing')"))

    def kill_keeper(tick):
        os.kill(crashing._cell.keeper_pid, signal.SIGKILL)
        eventually(lambda: is_gone(crashing._cell.pid))
        diagnose(tick)

    diagnose = crashing._raise_diagnosis
    monkeypatch.setattr(crashing, "_raise_diagnosis", kill_keeper)
    try:
        crashing.open(BRIEFING)
        with pytest.raises(PlatformFault):
            step(crashing, 0)
    finally:
        crashing.close()


def test_a_killed_fork_server_is_replaced_and_its_matches_go_on(seat):
    os.kill(fork_server().process.pid, signal.SIGKILL)
    assert sandboxed("print('again')").lines == ["again"]
    step(seat, 1)


def test_a_forked_worker_gets_a_fork_server_of_its_own():
    code = """
import os
from simulation.sandbox.launcher import fork_server
from tests.sandbox.rig import sandboxed
inherited = fork_server()
if os.fork() == 0:
    print(sandboxed("print('child')").lines, fork_server() is inherited)
    raise SystemExit
os.wait()
print(sandboxed("print('parent')").lines, fork_server() is inherited)
"""
    assert python(code).communicate()[0] == "['child'] False\n['parent'] True\n"


def test_a_match_shares_one_core_and_gives_the_others_back():
    allowed = os.sched_getaffinity(0)
    seats = [SandboxedSeat(acting("pass")) for _ in range(3)]
    try:
        for seat in seats:
            seat.open(BRIEFING)
        cores = [os.sched_getaffinity(pid) for pid in [0, *(seat._cell.pid for seat in seats)]]
    finally:
        for seat in seats:
            seat.close()
    assert len(set.union(*cores)) == 1
    assert os.sched_getaffinity(0) == allowed


def test_a_match_that_is_held_up_moves_to_an_idle_core(monkeypatch):
    other_cores = set(os.sched_getaffinity(0))
    seat = SandboxedSeat(acting("time.sleep(0.03)"), Limits(bank_seconds=60))
    try:
        seat.open(BRIEFING)
        first = os.sched_getaffinity(0)
        other_cores -= first
        monkeypatch.setattr(
            "simulation.sandbox.cores._idle_seconds",
            lambda: dict.fromkeys(first, 0) | dict.fromkeys(other_cores, time.monotonic()),
        )
        eventually(lambda: step(seat, 0) and os.sched_getaffinity(0) <= (other_cores or first))
        assert os.sched_getaffinity(seat._cell.pid) == os.sched_getaffinity(0)
    finally:
        seat.close()


def test_this_machine_can_enforce_the_sandbox():
    assert sandbox_problem() is None


@pytest.mark.parametrize(
    ("call", "problem"),
    [
        ("landlock_create_ruleset", "The sandbox needs Landlock"),
        ("landlock_restrict_self", "The sandbox cannot be set up here"),
        ("seccomp", "The sandbox cannot be set up here"),
    ],
)
def test_where_the_kernel_refuses_nothing_runs(tmp_path, call, problem):
    code = f"""
import os
from simulation.sandbox import linux, seccomp
from simulation.sandbox.availability import sandbox_problem
from tests.sandbox.rig import *
from simulation.sandbox.seccomp import ALLOW, Rule, compile_filter, refuse
refusal = compile_filter([Rule({call!r}, refuse({errno.EDOM}))], linux.machine())
for default in ({errno.EPERM}, {errno.ENOSYS}):
    refusal = refusal.replace(struct.pack("I", refuse(default)), struct.pack("I", ALLOW))
linux.prctl(linux.PR_SET_NO_NEW_PRIVS, 1)
os.close(seccomp.install(refusal, 0))
print(sandbox_problem())
try: sandboxed("open({str(tmp_path / "ran")!r}, 'w')")
except Exception as error: print(type(error).__name__)
"""
    message, raised = python(code).communicate()[0].splitlines()
    assert message.startswith(problem) and os.strerror(errno.EDOM) in message
    assert raised == SandboxUnavailable.__name__
    assert list(tmp_path.iterdir()) == []


def test_an_entry_that_cannot_be_written_is_a_platform_fault(monkeypatch):
    def disk_full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", disk_full)
    with pytest.raises(PlatformFault, match="No space left"):
        drive(SandboxedSeat(acting("pass")))
