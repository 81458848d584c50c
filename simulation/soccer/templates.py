"""Ready-made soccer competitions."""

from dataclasses import replace

from simulation.scoring.template import Number, StageSpec, Template

_RULES = {"half_seconds": 90}
_EVERY_STAGE = ("practice", "league", "cup")

LEAGUE_AND_CUP = Template(
    title="Soccer league and cup",
    description=(
        "Three robots a side. Teams practise against the samples, then all meet in a league, and "
        "its best go into the draw for a cup."
    ),
    stages=(
        StageSpec(
            key="practice",
            title="Practice",
            kind="sparring",
            ranked=False,
            venue_count=1,
            repeats=2,
            rules=_RULES,
            opponents=("chaser", "pack", "simple"),
        ),
        StageSpec(
            key="league", title="League", kind="league", venue_count=1, repeats=1, rules=_RULES
        ),
        StageSpec(
            key="cup",
            title="Cup",
            kind="knockout",
            venue_count=1,
            repeats=1,
            rules=_RULES | {"decider": True},
            field_size=16,
            drawn=True,
            single_leg=True,
        ),
    ),
    numbers=(
        Number("half_seconds", "Seconds in a half", 5, 600, _EVERY_STAGE, "half_seconds"),
        Number("meetings", "League meetings per pair", 1, 10, ("league",), "repeats"),
        Number("finalists", "Places in the cup", 2, 256, ("cup",), "field_size"),
        Number("practice_runs", "Practice matches per sample", 1, 10, ("practice",), "repeats"),
    ),
)

_FOLLOWING = StageSpec(
    key="practice",
    title="Practice",
    kind="solo",
    task="following",
    ranked=False,
    venue_count=3,
    repeats=1,
)

BALL_FOLLOWING = Template(
    title="Ball following",
    description=(
        "One robot gets to the ball and stays by it. Practice has one scenario, eight and random "
        "ones; the assessment has only starts that nobody has seen."
    ),
    practice_venues=("follow-eight", "follow-one", "follow-random"),
    stages=(
        _FOLLOWING,
        replace(
            _FOLLOWING, key="assessment", title="Assessment", ranked=True, venue_count=2, repeats=9
        ),
    ),
    numbers=(
        Number("venues", "Hidden pitches", 1, 10, ("assessment",), "venue_count"),
        Number("runs", "Runs per pitch", 1, 30, ("assessment",), "repeats"),
    ),
)

TEMPLATES = {"soccer-league": LEAGUE_AND_CUP, "ball-following": BALL_FOLLOWING}
