"""A racetrack controller that looks up its moves in tables, made by `racecraft train`.

A table has a line for each cell (x, y): a group of digits for each vy from -5 to 5, and in each
group a digit for each vx from -5 to 5. The digit is the acceleration, with y pointing down:

    0 1 2
    3 4 5
    6 7 8
"""

from typing import Any

# Each has the track's "name" and "grid", the "crash" rule, the "table", and "by_start": the lines
# that differ in a race from a certain start cell.
TRACKS: list[dict[str, Any]] = []


class Controller:
    def reset(self, info: dict[str, Any]) -> None:
        known = [track for track in TRACKS if track["grid"] == info["grid"]]
        if not known:
            names = ", ".join(track["name"] for track in TRACKS)
            raise ValueError(
                f"This controller was not trained for this track, only for {names}. "
                "Give every track that it will race on to `racecraft train`"
            )
        self.track = known[0]
        self.table: dict[tuple[int, int], str] = {}
        if info["episode"] == 0 and info["rules"]["crash"] != self.track["crash"]:
            print(f"Trained for crash={self.track['crash']}, so not at its best under this rule.")

    def act(self, obs: dict[str, int]) -> dict[str, int]:
        cell = obs["x"], obs["y"]
        if not self.table:  # the first move, so this is the start cell
            self.table = self.track["table"] | self.track["by_start"].get(cell, {})
        digit = int(self.table[cell][12 * (obs["vy"] + 5) + obs["vx"] + 5])
        return {"ax": digit % 3 - 1, "ay": digit // 3 - 1}
