"""The ready-made learning competitions, which differ between disciplines only in their exams."""

from typing import Any

from simulation.schooling.rules import DRIVING, LEAST_BUDGET, MOST_BUDGET, USUAL_BUDGET, WEIGHTS
from simulation.scoring.template import Number, StageSpec, Template

BOTH = ("practice", "final")
# A search does its sums once a generation, and its steps are too few to earn much time.
_LIMITS = {WEIGHTS: {"bank_seconds": 30.0}, DRIVING: {}}
_WHAT_IT_DOES = {
    WEIGHTS: (
        "proposes weights for a standard network and is told how they drove. Its best weights "
        "then take an exam. The network is wired afresh for every run, so weights that were "
        "trained beforehand do not fit."
    ),
    DRIVING: "drives and restarts as it likes, with no map. It then takes an exam.",
}


def learning_templates(exam: dict[str, Any], *numbers: Number) -> dict[str, Template]:
    """`exam` has the discipline's own rules, and `numbers` adjust them."""
    return {f"learning-{mode}": _template(mode, exam, numbers) for mode in (WEIGHTS, DRIVING)}


def _template(mode: str, exam: dict[str, Any], numbers: tuple[Number, ...]) -> Template:
    rules = {"learning": mode, "budget": USUAL_BUDGET[mode], **exam}
    shared: dict[str, Any] = {"kind": "learning", "rules": rules, "limits": _LIMITS[mode]}
    return Template(
        title=f"Learning {'weights' if mode == WEIGHTS else 'by driving'}",
        description=(
            "A competition for learning algorithms. Within a budget of ticks on a hidden track, "
            f"an entry {_WHAT_IT_DOES[mode]} Only the exam is ranked."
        ),
        stages=(
            StageSpec("practice", "Practice", ranked=False, venue_count=2, repeats=1, **shared),
            StageSpec("final", "Final", venue_count=3, repeats=5, **shared),
        ),
        numbers=(
            Number("venues", "Hidden tracks", 1, 10, ("final",), "venue_count"),
            Number("runs", "Runs per track", 1, 30, ("final",), "repeats"),
            Number("budget", "Ticks to learn in", LEAST_BUDGET, MOST_BUDGET[mode], BOTH, "budget"),
            *numbers,
            Number("practice_runs", "Practice runs per track", 1, 10, ("practice",), "repeats"),
        ),
    )
