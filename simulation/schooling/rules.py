"""The two rules that make a match a learning match. A discipline adds them to its own."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from simulation.errors import BadInput
from simulation.seats.asking import WEIGHTS
from simulation.validation import Strict

DRIVING = "driving"
MODES = (WEIGHTS, DRIVING)
LEARNING_RULES = ("learning", "budget")
LEAST_BUDGET = 1000
# A tick of driving is a round trip to the sandbox and a row of the replay. A trial's is neither.
USUAL_BUDGET = {WEIGHTS: 1_000_000, DRIVING: 100_000}
MOST_BUDGET = {WEIGHTS: 20_000_000, DRIVING: 1_000_000}
CHECK_BUDGET = {WEIGHTS: 20_000, DRIVING: 2000}
FEWEST_RUNS = 5  # of the exam's length, in a budget that is not doubted

MOST_TRIALS = 5000  # each is charged at least its share of the budget, which bounds a replay
RESTART_TICKS = 10
CURVE_POINTS = 20
TRIAL_SPEED_UP = 15  # roughly, of a trial's tick over one in the sandbox

Mode = Annotated[
    Literal["weights", "driving"] | None,
    BeforeValidator(lambda name: name if name is None else str(name).lower()),
    Field(
        description=(
            "Learn first, and be scored in an exam: weights, to propose those of the standard "
            "network, or driving, to drive and restart at will."
        )
    ),
]
Budget = Annotated[
    int | None,
    Field(
        description=(
            f"With learning: the ticks to learn in. Left out: {USUAL_BUDGET[WEIGHTS]:,} for "
            f"weights and {USUAL_BUDGET[DRIVING]:,} for driving."
        )
    ),
]


def settle_budget(rules: Strict) -> None:
    """For a model's validator: check the budget, or fill in the usual one."""
    mode, budget = (rules.__dict__[name] for name in LEARNING_RULES)
    if not mode:
        if budget is not None:
            raise ValueError("a budget needs the rule learning, which is weights or driving")
    elif budget is None:
        rules.__dict__["budget"] = USUAL_BUDGET[mode]
    elif not LEAST_BUDGET <= budget <= MOST_BUDGET[mode]:
        raise ValueError(
            f"a budget of {budget:,} is too {'small' if budget < LEAST_BUDGET else 'large'}; "
            f"for {mode}, give from {LEAST_BUDGET:,} to {MOST_BUDGET[mode]:,} ticks"
        )


def mode_of(rules: Mapping[str, Any]) -> str:
    """Empty for an ordinary match."""
    return str(rules.get("learning") or "").lower()


def refuse_learning(rules: Mapping[str, Any]) -> None:
    """For what takes a discipline's rules but plays no match."""
    if mode_of(rules):
        raise BadInput("The rule learning is for matches, in which the referee counts the budget.")


def without_learning(rules: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in rules.items() if name not in LEARNING_RULES}


def check_budget(rules: Mapping[str, Any]) -> dict[str, int]:
    """What an upload's check adds to its rules, to be short."""
    if not (mode := mode_of(rules)):
        return {}
    return {"budget": min(CHECK_BUDGET[mode], budget_of(rules))}


def budget_of(rules: Mapping[str, Any]) -> int:
    """Of valid rules, which may leave it out. 0 for an ordinary match."""
    return int(rules.get("budget") or USUAL_BUDGET.get(mode_of(rules), 0))


def lessons_in_ticks(rules: Mapping[str, Any]) -> float:
    """About how many of a match's own ticks take as long as its lessons."""
    return budget_of(rules) / (TRIAL_SPEED_UP if mode_of(rules) == WEIGHTS else 1)


def doubts_about_budget(rules: Mapping[str, Any]) -> list[str]:
    """`rules` are all the rules."""
    if not mode_of(rules) or rules["budget"] >= FEWEST_RUNS * rules["ticks"]:
        return []
    return [
        f"A budget of {rules['budget']:,} ticks is less than {FEWEST_RUNS} runs of "
        f"{rules['ticks']:,}, which leaves little to learn from."
    ]


def least_trial_ticks(budget: int) -> int:
    return -(-budget // MOST_TRIALS)


def curve_ticks(budget: int) -> tuple[int, ...]:
    """How much of the budget has been spent at each point of a learning curve."""
    return tuple(budget * point // CURVE_POINTS for point in range(1, CURVE_POINTS + 1))
