"""Ask-and-tell optimizers. Each module is imported when it is used, since libraries load slowly."""

from collections.abc import Callable
from pkgutil import resolve_name

from simulation.training.optimizers.base import VectorOptimizer
from simulation.training.settings import OptimizerName
from simulation.training.space import Space

_HOMES = {
    "cma": "cma_es:Optimizer",
    "es": "evolution_strategy:Optimizer",
    "cultural": "cultural:Optimizer",
    "random": "random_search:Optimizer",
    "fireworks": "fireworks:Optimizer",
    "pnc": "piece_and_conquer:Optimizer",
    "leaky-pnc": "piece_and_conquer:Leaky",
    "ga": "genetic:Optimizer",
}


def optimizer_named(name: OptimizerName) -> Callable[[Space, int, int], VectorOptimizer]:
    return resolve_name(f"{__name__}.{_HOMES[name]}")
