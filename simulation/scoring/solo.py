"""What the kinds of stage share in which everybody plays alone, on the same seeds."""

from collections.abc import Sequence

from simulation.scoring.attendance import UNCHANGED, Attendance
from simulation.scoring.runs import Run
from simulation.scoring.stage import PlannedMatch, Size, StageKind, fixtures
from simulation.scoring.template import StageSpec


class SoloKind(StageKind):
    repeats_label = "Runs per venue"
    least_seats = 1
    can_practise = True

    def size(self, spec: StageSpec, field_size: int) -> Size:
        matches = field_size * spec.venue_count * spec.repeats
        return Size(matches, matches)

    def plan(
        self,
        spec: StageSpec,
        field: Sequence[int],
        runs: Sequence[Run],
        seed: int,
        attendance: Attendance = UNCHANGED,
    ) -> list[PlannedMatch]:
        played = {(run.competitor, run.venue, run.repeat) for run in runs}
        return [
            PlannedMatch(f"{competitor}/{venue}/{repeat}", venue, repeat, match_seed, (competitor,))
            for venue, repeat, match_seed in fixtures(spec, seed)
            for competitor in field
            if (competitor, venue, repeat) not in played
        ]
