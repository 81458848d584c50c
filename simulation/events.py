"""What happened in a match, as found in its frames. docs/reference/stream.md lists the kinds."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

UNEXPLAINED = "Controller failed"  # where no verdict is told


@dataclass(frozen=True)
class Event:
    tick: int  # the first frame that shows it
    kind: str
    seats: tuple[int, ...]  # who did it, then to whom
    facts: dict[str, Any] = field(default_factory=dict)

    def as_json(self) -> dict[str, Any]:
        return {"tick": self.tick, "kind": self.kind, "seats": list(self.seats), **self.facts}


class EventFinder:
    """Follows one match. This one, for a discipline that has no events, finds nothing."""

    def find(self, frames: NDArray[np.int32], verdicts: Mapping[int, str]) -> list[Event]:
        """The events of the next frames, in order. However a match is cut into runs of frames,
        it has the same events. `verdicts` says, by seat, why a controller failed."""
        return []
