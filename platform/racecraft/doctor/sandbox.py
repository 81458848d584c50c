from tempfile import NamedTemporaryFile

from racecraft.doctor.findings import Finding
from racecraft.doctor.surroundings import refused
from simulation.entry.model import Entry
from simulation.match import play
from simulation.registry import MAIN_DISCIPLINE, get_discipline
from simulation.results import MatchSpec
from simulation.sandbox.availability import program_problem, sandbox_problem
from simulation.sandbox.landlock import abi_version
from simulation.sandbox.requirements import missing_requirement
from simulation.sandbox.tree.toolchains import toolchains
from simulation.seats.sandboxed import SandboxedSeat

TICKS = 20
_READER = """\
class Controller:
    def reset(self, info):
        try:
            open({path!r}).close()
        except OSError:
            print("refused")

    def act(self, obs):
        return {{}}
"""
_MEND = (
    "Use Linux 5.13 or later with `landlock` in its `lsm=` list. A container or a service unit "
    "must allow the Landlock and seccomp system calls, and TMPDIR must be writable. "
    "Until then, uploads and matches wait."
)


def check_sandbox() -> Finding:
    if problem := missing_requirement():
        return refused(problem)
    if problem := sandbox_problem():
        return Finding("failed", problem, _MEND)
    discipline = get_discipline(MAIN_DISCIPLINE)
    venue = discipline.load_venue(discipline.ordinary_venue)
    spec = MatchSpec(discipline.name, venue, discipline.rules({"ticks": TICKS}), 0, ("doc",))
    with NamedTemporaryFile() as forbidden:
        reader = Entry({"controller.py": _READER.format(path=forbidden.name).encode()})
        played = play(spec, [SandboxedSeat(reader)])
    [seat] = played.results
    if seat.failure:
        return Finding("failed", f"A sound controller failed. {seat.explanation}", _MEND)
    if seat.report.output.split() != ["refused"]:
        mend = "Stop this machine's workers: uploads are not confined here. Report it as a bug."
        return Finding("failed", "A controller opened a file outside its sandbox.", mend)
    return Finding(
        "ok",
        f"A controller played {played.ticks} ticks, and was refused a file of this user's "
        f"(Landlock version {abi_version()}).",
    )


def check_programs() -> Finding:
    """Only a warning, since Python controllers need none of this."""
    if problem := program_problem():
        mend = "To take them, allow this user to make user and network namespaces."
        return Finding("warning", f"Entries with an entry.toml cannot run. {problem}", mend)
    installed = toolchains()
    listed = ", ".join(map(" ".join, installed.items())) or "no toolchain"
    if missing := [name for name in ("g++", "javac") if name not in installed]:
        mend = f"To take entries that need {' or '.join(missing)}, install it on every machine."
        return Finding("warning", f"A program ran confined, but entries have only {listed}.", mend)
    return Finding("ok", f"A program ran confined. Entries have {listed}.")
