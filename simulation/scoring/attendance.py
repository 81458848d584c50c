"""Who took part in a stage, and when."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Change:
    """Who came and went just before a round."""

    round: int
    joined: tuple[int, ...] = ()
    left: tuple[int, ...] = ()


@dataclass(frozen=True)
class Attendance:
    """What befell a stage from outside. With its results, this gives every round's plan again."""

    changes: tuple[Change, ...] = ()
    round_limit: int | None = None  # an organizer ended it after so many rounds

    def present(self, field: Sequence[int], round: float = math.inf) -> list[int]:
        """Who takes part in that round, or else in the end, of a stage that began with `field`."""
        present = dict.fromkeys(field)
        for change in self.changes:
            if change.round <= round:
                for competitor in change.left:
                    present.pop(competitor, None)
                present |= dict.fromkeys(change.joined)
        return list(present)

    def everybody(self, field: Sequence[int]) -> set[int]:
        return {*field, *(competitor for change in self.changes for competitor in change.joined)}

    def changed_to(self, field: Sequence[int], wanted: Sequence[int], round: int) -> "Attendance":
        """With `wanted` present from that round on."""
        before, after = set(self.present(field)), set(wanted)
        if before == after:
            return self
        change = Change(round, tuple(sorted(after - before)), tuple(sorted(before - after)))
        return replace(self, changes=(*self.changes, change))


UNCHANGED = Attendance()


@dataclass(frozen=True)
class Draw:
    """How things stood when a stage took its field from the one before."""

    edition: int  # of that stage
    disqualified: tuple[int, ...]  # entrants
