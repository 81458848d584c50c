"""What every seat in the sandbox does alike: it keeps the accounts of time and output."""

import signal
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace

from simulation.errors import PlatformFault
from simulation.names import megabytes
from simulation.sandbox.cores import team
from simulation.sandbox.launcher import Lodging, fork_server
from simulation.seats.bank import TimeBank
from simulation.seats.base import Briefing, ControllerFailure, SeatReport, Verdict
from simulation.seats.diagnosis import Diagnosis, moment
from simulation.seats.limits import Limits
from simulation.seats.output import excerpt
from simulation.seats.patience import Patience
from simulation.seats.stamps import BEFORE_START, Stamps


class ConfinedSeat:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._cleanup = ExitStack()
        self._bank = TimeBank(limits, 0)
        self._began_ns = 0  # the CPU clock when the present step of starting began
        self._started = False
        self._stamps = Stamps()
        self._asked_tick = BEFORE_START  # it gets all that is printed until the next is asked

    def _join_team(self, libraries: tuple[str, ...] = ()) -> None:
        fork_server(libraries)  # before this thread is pinned, so that the server is not
        team.join(self)
        self._cleanup.callback(team.leave, self)

    def _move_in(self, lodging: Lodging) -> None:
        self._lodging = lodging
        self._cleanup.callback(lodging.close)
        self._started = True
        self._patience = Patience(self._limits, lodging)

    def _open_bank(self, briefing: Briefing, hand_over_ns: int) -> None:
        limits = self._limits
        if not briefing.has_time_bank:  # then a tick may take all the time that an answer may
            limits = replace(limits, tick_seconds=limits.answer_seconds)
        self._bank = TimeBank(limits, hand_over_ns)
        self._readings = self._bank.readings

    def last_act_seconds(self) -> float:
        return self._bank.last_tick_seconds()

    def _look_in(self, tick: int | None, sampled_seconds: float) -> None:
        """Check a controller that has yet to answer."""
        cpu_ns = self._lodging.cpu_ns()
        if tick is None:
            computing_seconds = (cpu_ns - self._began_ns) / 1e9
        else:
            computing_seconds = self._bank.settle_unfinished(tick, cpu_ns)
        self._patience.check(tick, computing_seconds, sampled_seconds)
        team.review()

    def _check_output(self, tick: int | None) -> None:
        if self._lodging.output_size() >= self._limits.output_bytes:
            raise output_limit(self._limits).failure(tick)

    def close(self) -> SeatReport:
        with self._cleanup:
            if not self._started:
                return SeatReport()
            self._started = False
            self._lodging.stop()
            output, warnings = printed(self._lodging, self._limits)
            self._stamps.add(self._asked_tick, self._lodging.output_size())
            by_tick = self._stamps.cut(self._lodging.read_output, self._limits.stamped_output_bytes)
        warnings = (*self._bank.warnings(), *warnings)
        return SeatReport(output, warnings, *self._bank.figures(), printed=by_tick)


def printed(lodging: Lodging, limits: Limits) -> tuple[str, tuple[str, ...]]:
    """The output to keep, and a warning if that is not all."""
    return excerpt(lodging.read_output, lodging.output_size(), limits.kept_output_bytes)


def output_limit(limits: Limits) -> Diagnosis:
    return Diagnosis(Verdict.OUTPUT_LIMIT, f"the output reached {megabytes(limits.output_bytes)}")


def scratch_advice(limits: Limits) -> str:
    size = megabytes(limits.scratch_bytes)
    return f"The scratch allowance is {size} in {limits.scratch_files} files"


def death(code: int, subject: str = "the controller") -> Diagnosis:
    """From an exit code, which is negative for a signal."""
    if code == -signal.SIGKILL:
        return Diagnosis(Verdict.KILLED, f"the machine killed {subject}")
    if code >= 0:
        return Diagnosis(Verdict.CRASHED, f"{subject} exited with code {code}")
    name = next((known.name for known in signal.Signals if known == -code), -code)
    return Diagnosis(Verdict.CRASHED, f"{subject} was ended by signal {name}")


def protocol_error(tick: int | None) -> ControllerFailure:
    return ControllerFailure(Verdict.PROTOCOL_ERROR, f"Reply was not an action {moment(tick)}")


@contextmanager
def our_faults(tick: int | None = None) -> Iterator[None]:
    try:
        yield
    except BlockingIOError:  # it has been answering requests without reading them
        raise protocol_error(tick) from None
    except OSError as error:
        raise PlatformFault(f"The sandbox failed: {error}") from error
