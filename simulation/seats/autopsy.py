"""Explains why a program ended, from what its keeper saw and what it printed last."""

import re
import signal
from dataclasses import replace

from simulation.names import megabytes
from simulation.sandbox.tree.cell import Tree
from simulation.sandbox.tree.order import ENTRY_FOLDER, SCRATCH_FOLDER, Breach
from simulation.seats.base import Verdict
from simulation.seats.confined import death, output_limit, printed, scratch_advice
from simulation.seats.diagnosis import Diagnosis
from simulation.seats.limits import Limits

_FOREIGN_PATH = rf"(?<![\w./:])(?!({ENTRY_FOLDER}|{SCRATCH_FOLDER}|/bin|/usr|/lib)\b)/\w"
# How C, C++, Java, Python and the shell word a refusal. None of these verdicts earns a retry, so
# a program gains nothing by printing one.
_SYMPTOMS = {
    Verdict.PROCESS_LIMIT: r"Cannot fork|(create native|start new) thread|temporarily unavailable",
    Verdict.OUT_OF_MEMORY: r"bad_alloc|MemoryError|Cannot allocate memory|out of memory",
    Verdict.DISK_LIMIT: r"No space left on device",
    Verdict.NETWORK_BLOCKED: (
        r"Network is (unreachable|down)|Connection refused|UnknownHostException"
        r"|Name or service not known|failure in name resolution"
    ),
    Verdict.ACCESS_DENIED: (
        r"Permission denied|Read-only file system|Operation not permitted"
        rf"|^(?=.*No such file).*{_FOREIGN_PATH}"
    ),
}
_COMPLAINT = re.compile(r"error|exception|not found|undefined|\*\*\*", re.IGNORECASE)
_OUR_TRACES = re.compile(
    rf"^Picked up JAVA_TOOL_OPTIONS: [^\n\0]*\n|^stdbuf: |(?<![\w./]){ENTRY_FOLDER}/", re.MULTILINE
)
_LAST_LINES = 20
_LINE_CHARACTERS = 300


def own_output(output: str) -> str:
    return _OUR_TRACES.sub("", output)


def explain(tree: Tree, limits: Limits, *, is_build: bool = False) -> Diagnosis:
    subject = "the build" if is_build else "the program"
    match tree.ending:
        case {"breach": Breach.OUTPUT}:
            return output_limit(limits)
        case {"breach": Breach.MEMORY, "memory_bytes": held}:
            return _advised(Verdict.OUT_OF_MEMORY, f"{subject} held {megabytes(held)}", limits)
        case {"breach": Breach.TIME}:
            fault = f"{subject} computed for {limits.start_seconds:g} s on end"
            return Diagnosis(Verdict.OUT_OF_TIME, fault)
        case {"breach": Breach.PRODUCT}:
            fault = f"the build left over {megabytes(limits.build_bytes)}, or an unreadable file"
            return Diagnosis(Verdict.DISK_LIMIT, fault)
        case {"code": int(code)}:
            # This is how a shell passes on the signal that ended its command.
            code = 128 - code if 128 < code < 160 else code
            if code in {-signal.SIGKILL, -signal.SIGTERM}:  # as when a service is stopped
                return death(-signal.SIGKILL, subject)
            ending = death(code, subject)
        case _:
            return death(-signal.SIGKILL, subject)

    lines = [line[:_LINE_CHARACTERS] for line in own_output(printed(tree, limits)[0]).splitlines()]
    lines = [line.strip() for line in lines if line.strip()]
    for line in reversed(lines[-_LAST_LINES:]):
        for verdict, symptom in _SYMPTOMS.items():
            if re.search(symptom, line):
                return _advised(verdict, f"{ending.fault} ({line})", limits)
    if tree.was_full:
        return _advised(Verdict.PROCESS_LIMIT, ending.fault, limits)
    # A compiler's first complaint is the cause of the others.
    likely = lines if is_build else lines[: -_LAST_LINES - 1 : -1]
    telling = next(filter(_COMPLAINT.search, likely), lines[-1] if lines else "")
    return replace(ending, advice=telling and f"it printed: {telling}")


def process_limit(limits: Limits) -> Diagnosis:
    return _advised(Verdict.PROCESS_LIMIT, "the program stalled with no process left", limits)


def _advised(verdict: Verdict, fault: str, limits: Limits) -> Diagnosis:
    advice = {
        Verdict.PROCESS_LIMIT: f"The limit is {limits.tasks} processes and threads together",
        Verdict.OUT_OF_MEMORY: f"The limit is {megabytes(limits.memory_bytes)} in all",
        Verdict.DISK_LIMIT: scratch_advice(limits),
        Verdict.NETWORK_BLOCKED: "There is no network. Put libraries and weights in the zip",
        Verdict.ACCESS_DENIED: (
            f"Only your own files and the toolchains are readable. Write in {SCRATCH_FOLDER}"
        ),
    }
    return Diagnosis(verdict, fault, advice[verdict])
