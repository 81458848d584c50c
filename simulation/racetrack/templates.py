"""Ready-made racetrack competitions."""

from dataclasses import replace

from simulation.schooling.templates import BOTH, learning_templates
from simulation.scoring.template import Number, StageSpec, Template

_RULES = {"crash": "stop", "episodes": 100, "ticks": 500}
_ASSIGNMENT = (
    "An assignment in reinforcement learning. Every controller drives the same episodes, and is "
    "ranked by how many moves it gives away to the optimal policy."
)

COURSE = Template(
    title="Racetrack course",
    description=(
        f"{_ASSIGNMENT} The assessed tracks are hidden, so it must plan or learn from the grid "
        "that it is given. A crash stops the car."
    ),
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

KNOWN_TRACKS = replace(
    COURSE,
    title="Racetrack course on known tracks",
    description=(
        f"{_ASSIGNMENT} It is assessed in new episodes on the practice tracks, so it may be "
        "trained on them beforehand. A crash stops the car."
    ),
    hides_venues=False,
    numbers=(
        Number("venues", "Tracks", 1, 5, ("practice", "assessment"), "venue_count"),
        *COURSE.numbers[1:],
    ),
)


def _with_restarts(course: Template) -> Template:
    rules = _RULES | {"crash": "restart"}
    return replace(
        course,
        title=f"{course.title}, with restarts",
        description=course.description.replace("stops the car", "sends the car back to its start"),
        stages=tuple(replace(stage, rules=rules) for stage in course.stages),
    )


TEMPLATES = {
    "racetrack-course": COURSE,
    "racetrack-course-restart": _with_restarts(COURSE),
    "racetrack-known-tracks": KNOWN_TRACKS,
    "racetrack-known-tracks-restart": _with_restarts(KNOWN_TRACKS),
    **learning_templates(
        {"episodes": 20, "ticks": 200},
        Number("episodes", "Episodes of the exam", 1, 1000, BOTH, "episodes"),
        Number("ticks", "Most moves per episode", 10, 10_000, BOTH, "ticks"),
    ),
}
