"""Tells whether uploads can run on this machine."""

from contextlib import closing
from functools import cache

from simulation.entry.manifest import manifest_of, programs_named
from simulation.entry.model import Entry
from simulation.errors import BadInput, PlatformFault
from simulation.layout import Control, Sensor
from simulation.names import quoted
from simulation.sandbox.requirements import missing_for_trees
from simulation.sandbox.tree import image, toolchains
from simulation.sandbox.tree.cell import Tree, order_for
from simulation.sandbox.tree.order import ENTRY_FOLDER, SCRATCH_FOLDER
from simulation.seats.base import Briefing, ControllerFailure
from simulation.seats.limits import Limits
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


def program_problem() -> str | None:
    """Why this machine cannot confine programs, or None. Only success is remembered."""
    if problem := missing_for_trees():
        return problem
    try:
        _try_a_tree()
    except (PlatformFault, OSError) as fault:
        return str(fault)
    return None


@cache
def _try_a_tree() -> None:
    with closing(Tree(order_for(["true"], Limits(), [], {}), image.of_sources({}))) as tree:
        tree.await_ending(30)
        if tree.ending != {"code": 0}:
            raise PlatformFault("The sandbox cannot run even an empty program here.")


def refuse_unless_runnable(entry: Entry, *, is_built: bool = False) -> None:
    """For an entry that is a program."""
    if problem := program_problem():
        raise BadInput(
            f"An entry with an entry.toml runs only in a private network namespace. {problem} "
            "Python controllers need no namespaces."
        )
    manifest = manifest_of(entry)
    for command in filter(None, [None if is_built else manifest.build, manifest.run]):
        for name in programs_named(command):
            if not _is_own(name, entry) and not toolchains.find(name):
                installed = ", ".join(map(" ".join, toolchains.toolchains().items()))
                raise BadInput(
                    f"{entry.main} needs {quoted(name)}, which is not installed for entries on "
                    f"this machine. It has: {installed or 'no compiler'}. "
                    "Name a program of your own by its path in the entry, such as ./driver."
                )


def _is_own(name: str, entry: Entry) -> bool:
    if name.startswith("/"):
        return name.startswith((f"{ENTRY_FOLDER}/", f"{SCRATCH_FOLDER}/"))
    return "/" in name or name in entry.files
