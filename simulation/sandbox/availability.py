"""Tells whether uploads can run on this machine."""

from simulation.entry.model import Entry
from simulation.errors import PlatformFault
from simulation.layout import Control, Sensor
from simulation.seats.base import Briefing, ControllerFailure
from simulation.seats.sandboxed import SandboxedSeat

_PROBE = Entry({"controller.py": b"class Controller:\n    def act(self, obs): ...\n"})


def sandbox_problem() -> str | None:
    """Why the sandbox cannot be enforced, or None. It finds out by starting one."""
    seat = SandboxedSeat(_PROBE)
    try:
        seat.open(Briefing((Sensor("time"),), (Control("move", 0, 1),), (), seed=0))
    except PlatformFault as fault:
        return str(fault)
    except ControllerFailure as failure:
        return f"The sandbox cannot run even an empty controller here. {failure}"
    finally:
        seat.close()
    return None
