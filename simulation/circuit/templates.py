"""Ready-made circuit competitions."""

from dataclasses import replace

from simulation.schooling.templates import BOTH, learning_templates
from simulation.scoring.template import Demo, Number, StageSpec, Template
from simulation.timing.length import HEADWAY_M

ENTRIES_OF_2008 = ("cultural", "hacked", "neat", "rules", "longest-ray")

WCCI_2008 = Template(
    title="WCCI 2008 protocol",
    description=(
        "The protocol of the WCCI 2008 simulated car racing competition. Each controller first "
        "drives alone on hidden tracks. The best then race each other on the same tracks, from "
        "random grids."
    ),
    stages=(
        StageSpec(
            key="practice",
            title="Practice",
            kind="time_trial",
            ranked=False,
            venue_count=3,
            repeats=3,
            rules={"ticks": 10_000},
            headway=HEADWAY_M,
        ),
        StageSpec(
            key="stage-1",
            title="Stage 1: time trial",
            kind="time_trial",
            venue_count=3,
            repeats=10,
            rules={"ticks": 10_000},
            headway=HEADWAY_M,
        ),
        StageSpec(
            key="stage-2",
            title="Stage 2: races",
            kind="races",
            venue_count=3,
            repeats=10,
            rules={"laps": 3},
            field_size=10,
            points=(10, 8, 6, 5, 4),
            headway=HEADWAY_M,
        ),
    ),
    numbers=(
        Number("venues", "Hidden tracks", 1, 10, ("stage-1", "stage-2"), "venue_count"),
        Number("runs", "Solo runs per track", 1, 30, ("stage-1",), "repeats"),
        Number("ticks", "Ticks per solo run", 100, 50_000, ("practice", "stage-1"), "ticks"),
        Number("finalists", "Finalists", 2, 20, ("stage-2",), "field_size"),
        Number("grids", "Races per track", 1, 30, ("stage-2",), "repeats"),
        Number("laps", "Laps per race", 1, 20, ("stage-2",), "laps"),
        Number("practice_runs", "Practice runs per track", 1, 10, ("practice",), "repeats"),
    ),
    # Few enough to leave places in the final.
    baselines=("cautious", "fast", "novice", "reckless", "simple", "sprinter", "steady"),
    demo=Demo(title="WCCI 2008 demo", samples=ENTRIES_OF_2008, exhibition_rules={"laps": 2}),
)

WCCI_2008_ORIGINAL = replace(
    WCCI_2008,
    title="WCCI 2008 protocol, with the 2008 car",
    description=(
        f"{WCCI_2008.description} The car has that year's sensors and steering lock, and a slow "
        "controller acts late instead of running out of time."
    ),
    stages=tuple(
        replace(stage, rules={**stage.rules, "preset": "2008", "lag": True})
        for stage in WCCI_2008.stages
    ),
    demo=None,
)

BY_CAMERA = replace(
    WCCI_2008,
    title="Driving by camera",
    description=(
        "Each controller sees the road and the other cars only as a picture of 64 by 64 pixels, "
        "with no range finders. It first drives alone on hidden tracks, and the best then race "
        "each other there. Entries are in Python, and may bring a neural network."
    ),
    stages=tuple(
        replace(stage, rules={**stage.rules, "vision": True, "range_finders": False})
        for stage in WCCI_2008.stages
    ),
    baselines=(),
    demo=None,
)

TEMPLATES = {
    "wcci-2008": WCCI_2008,
    "wcci-2008-original": WCCI_2008_ORIGINAL,
    "by-camera": BY_CAMERA,
    **learning_templates(
        {"ticks": 5000}, Number("ticks", "Ticks of the exam", 100, 50_000, BOTH, "ticks")
    ),
}
