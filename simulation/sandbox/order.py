"""What passes between the process that wants a cell and the keeper that makes it."""

from dataclasses import dataclass

REQUESTS_DESCRIPTOR = 3
REPLIES_DESCRIPTOR = 4

MAX_NOTE_BYTES = 2**14
NEWEST_LANDLOCK_ABI = 6  # that we use; tests order a lower one, to stand for older kernels


@dataclass(frozen=True)
class Order:
    mailbox_bytes: int
    memory_bytes: int
    scratch_bytes: int
    scratch_files: int
    output_bytes: int
    newest_landlock_abi: int = NEWEST_LANDLOCK_ABI
