"""Ready-made racetrack competitions."""

from dataclasses import replace

from simulation.scoring.template import Number, StageSpec, Template

_RULES = {"crash": "stop", "episodes": 100, "ticks": 500}

COURSE = Template(
    title="Racetrack course",
    description=(
        "An assignment in reinforcement learning. Every controller drives the same episodes, and "
        "is ranked by how many moves it gives away to the optimal policy. A crash stops the car."
    ),
    venue_noun="track",
    stages=(
        StageSpec(
            key="practice",
            title="Practice",
            kind="optimality",
            ranked=False,
            venue_count=3,
            repeats=3,
            rules=_RULES,
        ),
        StageSpec(
            key="assessment",
            title="Assessment",
            kind="optimality",
            venue_count=3,
            repeats=10,
            rules=_RULES,
        ),
    ),
    numbers=(
        Number("venues", "Assessed tracks", 1, 10, ("assessment",), "venue_count"),
        Number("runs", "Runs per track", 2, 30, ("assessment",), "repeats"),
        Number("episodes", "Episodes per run", 1, 1000, ("practice", "assessment"), "episodes"),
        Number("ticks", "Most moves per episode", 10, 10_000, ("practice", "assessment"), "ticks"),
        Number("practice_runs", "Practice runs per track", 1, 10, ("practice",), "repeats"),
    ),
)

COURSE_WITH_RESTARTS = replace(
    COURSE,
    title="Racetrack course, with restarts",
    description=COURSE.description.replace("stops the car", "sends the car back to its start"),
    stages=tuple(replace(stage, rules=_RULES | {"crash": "restart"}) for stage in COURSE.stages),
)

TEMPLATES = {"racetrack-course": COURSE, "racetrack-course-restart": COURSE_WITH_RESTARTS}
