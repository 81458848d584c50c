"""What the match loop asks of a seat, and how a seat reports its controller's failure."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple, NoReturn, Protocol

from simulation.errors import BadInput
from simulation.layout import Control, Sensor


class Status(StrEnum):
    OK = "ok"
    ERROR = "error"
    TIMEOUT = "timeout"
    MEMORY = "memory"
    INVALID_ACTION = "invalid_action"


class Verdict(StrEnum):
    """A failure's headline. No controller writes it, so it may be shown for a hidden venue."""

    FAILED_TO_BUILD = "Failed to build"
    FAILED_TO_START = "Failed to start"
    CRASHED = "Crashed"
    KILLED = "Killed"
    NOT_RESPONDING = "Not responding"
    OUT_OF_TIME = "Out of time"
    OUT_OF_MEMORY = "Out of memory"
    PROCESS_LIMIT = "Process limit"
    OUTPUT_LIMIT = "Output limit"
    DISK_LIMIT = "Disk limit"
    ACCESS_DENIED = "Access denied"
    NETWORK_BLOCKED = "Network blocked"
    INVALID_ACTION = "Invalid action"
    PROTOCOL_ERROR = "Protocol error"

    @property
    def status(self) -> Status:
        return _STATUS_OF.get(self, Status.ERROR)

    @property
    def may_be_our_fault(self) -> bool:
        """A busy or broken machine can cause these, so a ranked match is tried again first."""
        return self in {Verdict.KILLED, Verdict.NOT_RESPONDING, Verdict.OUT_OF_TIME}


_STATUS_OF = {
    Verdict.NOT_RESPONDING: Status.TIMEOUT,
    Verdict.OUT_OF_TIME: Status.TIMEOUT,
    Verdict.OUT_OF_MEMORY: Status.MEMORY,
    Verdict.INVALID_ACTION: Status.INVALID_ACTION,
    Verdict.PROTOCOL_ERROR: Status.INVALID_ACTION,
}


class ControllerFailure(Exception):
    """The controller retires. `explanation` may hold its own text, so it is private to its team."""

    def __init__(self, verdict: Verdict, explanation: str) -> None:
        super().__init__(f"{verdict}: {explanation}")
        self.verdict = verdict
        self.explanation = explanation


class Undecided(ControllerFailure):
    """From `open`: the entry's author must say which of these classes drives."""

    def __init__(self, choices: list[str], chosen: str) -> None:
        fault = f"There is no class {chosen}" if chosen else "Several classes could drive"
        super().__init__(Verdict.FAILED_TO_START, f"{fault}. Choose from: {', '.join(choices)}")
        self.choices = tuple(choices)  # each CLASS or FILE:CLASS

    def refuse(self, path: str) -> NoReturn:
        raise BadInput(f"{path}: {self.explanation}. Name one, as in {path}:{self.choices[0]}")


class MatchStopped(Exception):
    """From `act`: the whole match ends here, with the results so far."""


@dataclass(frozen=True)
class Briefing:
    """All that a seat is told before its controller loads."""

    sensors: tuple[Sensor, ...]
    controls: tuple[Control, ...]
    declarations: tuple[str, ...]  # attributes of the controller that the discipline reads
    seed: int  # for `random` and NumPy's global generator; 32 bits, derived from the match's
    has_time_bank: bool = True  # under the lag rule, slowness has its own price
    discipline: str = ""  # its name, which tells whose convention a driver may follow
    learning: str = ""  # the rule of that name


Printed = tuple[tuple[int, str], ...]  # ticks in order, each with what was printed on it


@dataclass(frozen=True)
class SeatReport:
    """What a seat saw of its controller. All of it is private to the controller's team."""

    output: str = ""  # what it printed, with the traceback last if it crashed
    warnings: tuple[str, ...] = ()
    cpu_seconds: float | None = None
    typical_tick_seconds: float | None = None
    worst_tick_seconds: float | None = None
    printed: Printed = ()  # the output again, and more of it
    class_choices: tuple[str, ...] = ()  # if it was `Undecided`


class Seat(Protocol):
    """One controller in one match. `open`, `reset` and `act` raise `ControllerFailure` when the
    controller is to blame and `PlatformFault` when we are."""

    def open(self, briefing: Briefing) -> dict[str, Any]:
        """Load the controller. Gives those of `briefing.declarations` that it sets, as JSON."""

    def reset(self, info: dict[str, Any]) -> None:
        """Start an episode. `info` is plain JSON."""

    def act(self, tick: int, observation: memoryview, action: memoryview) -> None:
        """Show the observation's bytes and fill the action's bytes; `layout` has both formats."""

    def last_act_seconds(self) -> float:
        """The CPU time that the controller took over its last action."""

    def close(self) -> SeatReport:
        """End the controller. Called once, whether or not `open` was called or succeeded."""


class Contact(NamedTuple):
    """How compiled code reaches a sandboxed controller. It holds until the seat is next used."""

    flags: int  # these four are addresses
    observation: int
    action: int
    tripwire: int  # of a byte that is 0 until the controller prints
    requests: int  # a descriptor
    clock: int  # of its CPU time
    due_ns: int  # a tick that ends past this reading is for the seat to judge


class RelayedSeat(ABC):
    """A seat for which a `relay.Relay` may stand in."""

    @abstractmethod
    def contact(self) -> Contact | None:
        """None if its next tick needs the seat itself."""

    @abstractmethod
    def catch_up(self, first_tick: int, readings: list[int], is_asked: bool) -> None:
        """The relay has played a tick for each of these readings of the clock. If it has also asked
        for the next, `act` must not ask again."""
