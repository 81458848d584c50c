"""Soccer's training. Kernels are imported once it runs, to keep listing light."""

from simulation.soccer.training.settings import Genetic, Study
from simulation.training.method import Experiment, Method, on_demand

METHODS = {
    "gp": Method(
        "Genetic programming with low-level nodes: a ball follower, or a whole team.",
        Genetic,
        on_demand(f"{__name__}.evolution:gp"),
        {"population": 2, "generations": 1, "ticks": 1, "validation": "none"},
    ),
}

EXPERIMENTS = {
    "mirosot": Experiment(
        "Evolves ball followers on one scenario and on eight, and tests them on unseen starts.",
        Study,
        on_demand(f"{__name__}.mirosot:mirosot"),
        lambda: ("follow-one", "follow-eight"),
    ),
}
