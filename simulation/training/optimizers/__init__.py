"""Ask-and-tell optimizers. Each module is imported when it is used, since libraries load slowly."""

from collections.abc import Callable
from importlib import import_module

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
    module, kind = _HOMES[name].split(":")
    return getattr(import_module(f"{__name__}.{module}"), kind)
