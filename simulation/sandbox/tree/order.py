"""What passes between the process that wants a tree and the keeper that makes it."""

from dataclasses import dataclass
from enum import StrEnum

from simulation.sandbox.order import NEWEST_LANDLOCK_ABI

ENTRY_FOLDER = "/entry"
SCRATCH_FOLDER = "/tmp"


@dataclass(frozen=True)
class TreeOrder:
    command: list[str]
    environment: dict[str, str]
    toolchains: list[str]  # the host's folders and files that it sees, read-only
    hidden: list[str]  # folders inside those that it must not see
    memory_bytes: int
    tasks: int  # processes and threads together
    scratch_bytes: int
    scratch_files: int
    output_bytes: int
    unattended_seconds: float  # of CPU time, after the client's last sign of attention
    port: int = 0  # of the one socket through which it is reached
    product_bytes: int = 0  # for a build: its folder is writable up to this size, and is kept
    product_files: int = 0
    newest_landlock_abi: int = NEWEST_LANDLOCK_ABI


class Breach(StrEnum):
    """Why a tree was ended for it."""

    MEMORY = "memory"
    OUTPUT = "output"
    TIME = "time"
    PRODUCT = "product"
