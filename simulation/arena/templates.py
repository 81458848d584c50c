"""Ready-made arena competitions."""

from dataclasses import replace

from simulation.arena.state import MAX_ROBOTS
from simulation.scoring.template import Number, StageSpec, Template

_PRACTICE = StageSpec(
    key="practice",
    title="Practice",
    kind="solo",
    ranked=False,
    venue_count=2,
    repeats=3,
    rules={"life": 60, "ticks": 6000},
)
_SURVIVAL = replace(
    _PRACTICE, key="survival", title="Survival", ranked=True, venue_count=3, repeats=9
)
_FINAL = replace(
    _SURVIVAL,
    key="final",
    title="Final",
    kind="melee",
    repeats=5,
    field_size=MAX_ROBOTS,
    grid_size=MAX_ROBOTS,
    points=(10, 8, 6, 5, 4, 3, 2, 1),
)


def _numbers(*ranked: str) -> tuple[Number, ...]:
    return (
        Number("venues", "Hidden arenas", 1, 10, ranked, "venue_count"),
        Number("runs", "Lives per arena", 1, 30, ("survival",), "repeats"),
        Number("life", "Seconds of life at the start", 1, 600, ("practice", *ranked), "life"),
        Number("ticks", "Longest life, in ticks", 100, 36_000, ("practice", *ranked), "ticks"),
    )


SURVIVAL = Template(
    title="Arena survival",
    description=(
        "Each robot lives alone in hidden arenas, by its camera. Yellow pyramids lengthen its "
        "life and red cubes shorten it. The longest life wins."
    ),
    stages=(_PRACTICE, _SURVIVAL),
    numbers=_numbers("survival"),
)

WITH_FINAL = replace(
    SURVIVAL,
    title="Arena survival and final",
    description=SURVIVAL.description.replace(
        "The longest life wins.", "The longest-lived then share an arena and compete for pyramids."
    ),
    stages=(*SURVIVAL.stages, _FINAL),
    numbers=(
        *_numbers("survival", "final"),
        Number("finalists", "Places in the final", 2, 64, ("final",), "field_size"),
        Number("finals", "Final matches per arena", 1, 30, ("final",), "repeats"),
    ),
)

TEMPLATES = {"arena-championship": WITH_FINAL, "arena-survival": SURVIVAL}
