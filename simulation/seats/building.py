"""Builds a program in the sandbox, once."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Protocol

from simulation.entry.manifest import Command, arguments
from simulation.sandbox.tree.cell import Tree, order_for
from simulation.seats.autopsy import explain, own_output
from simulation.seats.base import ControllerFailure, Verdict
from simulation.seats.confined import printed
from simulation.seats.limits import Limits

_PRODUCT_FILES = 10_000
_WALL_PER_CPU_SECOND = 3  # room for a busy machine


class Shelf(Protocol):
    """Where one entry's build is kept."""

    def is_filled(self) -> bool: ...

    def get(self) -> bytes | None: ...

    def put(self, image: bytes) -> None: ...


class BuildFailure(ControllerFailure):
    def __init__(self, explanation: str, output: str) -> None:
        super().__init__(Verdict.FAILED_TO_BUILD, explanation)
        self.output = output


def build(command: Command, sources: bytes, limits: Limits, private: Sequence[Path]) -> bytes:
    """The image of the folder once the command has run in it."""
    limits = replace(
        limits,
        start_seconds=limits.build_seconds,
        memory_bytes=limits.build_memory_bytes,
        tasks=limits.build_tasks,
        scratch_bytes=limits.build_bytes,
        scratch_files=_PRODUCT_FILES,
    )
    order = order_for(
        arguments(command),
        limits,
        private,
        {},
        product_bytes=limits.build_bytes,
        product_files=_PRODUCT_FILES,
    )
    wall_seconds = _WALL_PER_CPU_SECOND * limits.build_seconds
    with closing(Tree(order, sources)) as tree:
        tree.await_ending(wall_seconds)
        if tree.ending == {"code": 0}:
            return tree.product()
        tree.stop()
        if tree.ending is None:
            explanation = f"the build had not ended after {wall_seconds:g} s"
        else:
            diagnosis = explain(tree, limits, is_build=True)
            explanation = "; ".join(filter(None, [diagnosis.fault, diagnosis.advice]))
        raise BuildFailure(explanation, own_output(printed(tree, limits)[0]))
