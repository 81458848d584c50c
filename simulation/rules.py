"""What the rules of every discipline have in common."""

from collections.abc import Mapping
from typing import Any, Self

from simulation.validation import Strict, validated

MAX_TICKS = 10_000_000


class MatchRules(Strict):
    """A discipline's have `ticks` at least. The match loop itself reads `lag` and `learning`."""

    @classmethod
    def of(cls, given: Mapping[str, Any]) -> Self:
        """With the defaults for those left out. Raises `BadInput`."""
        return validated(cls, given, "Rules")
