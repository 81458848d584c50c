"""What passes between the process that wants a cell and the keeper that makes it."""

import time
from dataclasses import dataclass

REQUESTS_DESCRIPTOR = 3
REPLIES_DESCRIPTOR = 4

# The keeper writes this byte among the replies at every beat. So the referee can wait in a plain
# read, which costs less than any wait with a timeout, and is still woken to look at the clock.
NUDGE = b"\0"
BEAT_SECONDS = 0.05

MAX_NOTE_BYTES = 2**14


def beat() -> int:
    return int(time.monotonic() / BEAT_SECONDS)


@dataclass(frozen=True)
class Order:
    mailbox_bytes: int
    memory_bytes: int
    scratch_bytes: int
    scratch_files: int
    output_bytes: int
    newest_landlock_abi: int = 6  # tests lower it, to stand for older kernels
