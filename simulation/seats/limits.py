"""What a sandboxed controller may use in one match."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Limits:
    start_seconds: float = 5.0  # to load, and again for each `reset`
    answer_seconds: float = 2.0  # for any one tick, computing or asleep
    bank_seconds: float = 4.0  # the CPU time in the bank at the first tick
    tick_seconds: float = 0.002  # what every tick adds to the bank
    memory_bytes: int = 512 * 2**20  # beyond what Python and NumPy take themselves
    scratch_bytes: int = 16 * 2**20
    scratch_files: int = 100
    kept_output_bytes: int = 64 * 2**10  # half from the start and half from the end
    stamped_output_bytes: int = 4 * 2**20  # likewise, of the output by tick
    output_bytes: int = 32 * 2**20  # a controller that prints this much retires
    # Only for an entry that is a program of its own:
    tasks: int = 64  # processes and threads together
    build_seconds: float = 60.0  # of CPU time
    build_memory_bytes: int = 2**30
    build_tasks: int = 256
    build_bytes: int = 128 * 2**20  # of the built folder, and again of its temporary files

    @property
    def later_resets_seconds(self) -> float:
        """For all the resets after the first together. Each adds `tick_seconds` to it."""
        return 6 * self.start_seconds
