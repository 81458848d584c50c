"""A show's clock. It is four numbers in the database, so every process and screen can read it."""

import math
from dataclasses import dataclass

# A change takes effect this much later, by when every screen has heard of it.
NOTICE_SECONDS = 1.0


@dataclass(frozen=True)
class Pace:
    """It reads `seconds` at the moment `at`, and runs at `rate_before` until then."""

    seconds: float = 0.0
    at: float = 0.0  # in seconds since 1970
    rate: float = 0.0
    rate_before: float = 0.0

    def reading(self, now: float) -> float:
        rate = self.rate_before if now < self.at else self.rate
        return self.seconds + (now - self.at) * rate

    def airs_at(self, seconds: float) -> float:
        """When it reads that much."""
        rate = self.rate if seconds > self.seconds else self.rate_before
        if not rate:
            return math.inf if seconds > self.seconds else -math.inf
        return self.at + (seconds - self.seconds) / rate

    def at_rate(self, rate: float, now: float) -> "Pace":
        """It goes on without a jump."""
        if now < self.at:
            return Pace(self.seconds, self.at, rate, self.rate_before)
        at = now + NOTICE_SECONDS
        return Pace(self.reading(at), at, rate, self.rate)
