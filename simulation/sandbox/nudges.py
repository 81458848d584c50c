"""The keeper's nudges, which it writes among a confined process's replies.

They let the referee wait in a plain read, which costs less than any wait with a timeout, and still
be woken to look at the process. They come at random moments and begin with a secret, so the
process can neither foresee nor choose when it is looked at.
"""

import os
import random
import struct
import time
from contextlib import suppress

_GAP_SECONDS = (0.025, 0.075)
_BODY = struct.Struct("dd")  # when it was sent, and the time that it stands for
chance = random.SystemRandom()


def random_gap() -> float:
    return chance.uniform(*_GAP_SECONDS)


class Nudger:
    def __init__(self, pipe: int) -> None:
        self.secret = os.urandom(8)
        # Opened anew, so that its not blocking is beyond the reach of the confined process.
        self._pipe = os.open(f"/proc/self/fd/{pipe}", os.O_WRONLY | os.O_NONBLOCK)
        self._schedule()

    def _schedule(self) -> None:
        self._gap = random_gap()
        self._due = time.monotonic() + self._gap

    def nudge_if_due(self) -> float:
        """Gives the seconds until the next."""
        if time.monotonic() >= self._due:
            with suppress(BlockingIOError):
                os.write(self._pipe, self.secret + _BODY.pack(time.monotonic(), self._gap))
            self._schedule()
        return max(self._due - time.monotonic(), 0)

    def close(self) -> None:
        os.close(self._pipe)


def separate(data: bytes, secret: bytes, since: float) -> tuple[bytes, float]:
    """What the process itself wrote, and the seconds that the last nudge stands for: 0 if none
    was sent after `since`."""
    own, *rest = data.split(secret)
    seconds = 0.0
    for part in rest:
        sent_at, gap = _BODY.unpack_from(part)
        seconds = gap if sent_at > since else 0.0
        own += part[_BODY.size :]
    return own, seconds
