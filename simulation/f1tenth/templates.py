"""Ready-made F1TENTH competitions."""

from dataclasses import replace

from simulation.scoring.template import Number, StageSpec, Template
from simulation.timing.length import HEADWAY_M

_PRACTICE = StageSpec(
    key="practice",
    title="Practice",
    kind="time_trial",
    ranked=False,
    venue_count=2,
    repeats=1,
    rules={"laps": 2},
    headway=HEADWAY_M,
)
_TRIAL = replace(_PRACTICE, key="trial", title="Time trial", ranked=True, venue_count=3, repeats=3)

TIME_TRIAL = Template(
    title="F1TENTH time trial",
    description=(
        "Each driver laps hidden maps alone, from a standing start, and the least time wins. "
        "Hitting a wall ends a run."
    ),
    stages=(_PRACTICE, _TRIAL),
    numbers=(
        Number("venues", "Hidden maps", 1, 10, ("trial",), "venue_count"),
        Number("runs", "Runs per map", 1, 30, ("trial",), "repeats"),
        Number("laps", "Laps per run", 1, 20, ("practice", "trial"), "laps"),
    ),
)

HEAD_TO_HEAD = Template(
    title="F1TENTH head-to-head",
    description=(
        "A time trial on hidden maps seeds a knockout. Two cars start side by side, and every "
        "race is run again with their sides swapped. Hitting a wall or ramming the other car "
        "ends a run."
    ),
    stages=(
        _PRACTICE,
        replace(_TRIAL, key="qualifying", title="Qualifying", venue_count=2),
        StageSpec(
            key="knockout",
            title="Knockout",
            kind="knockout",
            venue_count=2,
            repeats=1,
            rules={"laps": 2},
            field_size=16,
            headway=HEADWAY_M,
        ),
    ),
    numbers=(
        Number("venues", "Hidden maps", 1, 10, ("qualifying", "knockout"), "venue_count"),
        Number("runs", "Qualifying runs per map", 1, 30, ("qualifying",), "repeats"),
        Number("finalists", "Places in the knockout", 2, 64, ("knockout",), "field_size"),
        Number("meetings", "Pairs of races per tie and map", 1, 10, ("knockout",), "repeats"),
        Number("laps", "Laps", 1, 20, ("practice", "qualifying", "knockout"), "laps"),
    ),
)

TEMPLATES = {"f1tenth-time-trial": TIME_TRIAL, "f1tenth-head-to-head": HEAD_TO_HEAD}
