"""F1TENTH's training methods. Kernels are imported once one runs, to keep listing light."""

from typing import Literal

from pydantic import Field

from simulation.training.method import Experiment, Method, on_demand
from simulation.training.settings import BRIEFEST, OptimizerName, VectorSettings, with_defaults
from simulation.validation import Strict

_RULES = {"laps": 10}

# Tan and Zhu's 5 fireworks with 55 sparks, and what CMA-ES takes by default for six parameters.
POPULATIONS: dict[OptimizerName, int] = {
    "random": 60,
    "fireworks": 60,
    "pnc": 60,
    "leaky-pnc": 60,
    "cma": 9,
}


class Comparison(Strict):
    grid: Literal["small", "medium", "full"] = Field(
        default="small", description="Of 900, 8,100 or the paper's 129,600 settings."
    )
    repeats: int = Field(default=30, ge=1, le=1000, description="Searches by each method.")
    population: int | None = Field(
        default=None, ge=2, le=10_000, description="Candidates at a time. Left out: each method's."
    )
    within: float = Field(
        default=0, ge=0, le=100, description="A time so many percent over the best counts as it."
    )


def _method(name: OptimizerName, how: str, generations: int) -> Method:
    defaults = {"optimizer": name, "population": POPULATIONS[name], "generations": generations}
    return Method(
        f"Tunes Follow the Gap by {how}.",
        with_defaults(VectorSettings, **defaults),
        on_demand(f"{__name__}.gap:train"),
        BRIEFEST if name == "random" else None,  # they all compile the same policy
        _RULES,
    )


METHODS = {
    "random": _method("random", "random search", 15),
    "fireworks": _method("fireworks", "the fireworks algorithm", 15),
    "pnc": _method("pnc", "fireworks on a tenth of the laps, then three tenths, then all", 25),
    "leaky-pnc": _method("leaky-pnc", "pnc, with half of the laps in some rounds", 25),
    "cma": _method("cma", "CMA-ES", 60),
}
EXPERIMENTS = {
    "fireworks": Experiment(
        "Ranks a grid of Follow the Gap's settings, and times each search's way to the best.",
        Comparison,
        on_demand(f"{__name__}.experiment:run"),
        lambda: ("hall", "sweepers", "slalom"),
        _RULES,
    )
}
