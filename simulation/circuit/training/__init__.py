"""The circuit's training methods. Kernels are imported once one runs, to keep listing light."""

from simulation.circuit.training.learner_settings import Neat, RuleTable, TemporalDifference
from simulation.circuit.training.wcci import WCCI_2008
from simulation.training.method import Method, on_demand
from simulation.training.settings import BRIEFEST, VectorSettings, with_defaults

METHODS = {
    "champion": Method(
        "Tunes our best driver, which maps the track, plans a racing line and overtakes.",
        with_defaults(VectorSettings, population=16, generations=60),
        on_demand(f"{__name__}.champion:train"),
        BRIEFEST,
        {"laps": 2},
    ),
    "cultural": Method(
        "Learns a speed limit for each angle of turn, by a cultural algorithm.",
        with_defaults(VectorSettings, generations=30, optimizer="cultural"),
        on_demand(f"{__name__}.tuned:cultural"),
        BRIEFEST,
    ),
    "hacked": Method(
        "Evolves the constants of a hand-tuned driver that holds the middle of the road.",
        with_defaults(VectorSettings, generations=30, optimizer="es"),
        on_demand(f"{__name__}.tuned:hacked"),
        BRIEFEST,
    ),
    "longest-ray": Method(
        "Tunes a driver that heads for the longest range finder, by an evolution strategy.",
        with_defaults(VectorSettings, generations=30, optimizer="es"),
        on_demand(f"{__name__}.tuned:longest_ray"),
        BRIEFEST,
    ),
    "neat": Method(
        "Evolves a recurrent network and its shape, by NEAT.",
        Neat,
        on_demand(f"{__name__}.neuroevolution:train"),
        BRIEFEST,
        {"ticks": 4000},
    ),
    "rules": Method(
        "Finds a table of 120 rules that laps, and evolves it a rule at a time.",
        RuleTable,
        on_demand(f"{__name__}.rule_table:train"),
        BRIEFEST,
        {"laps": 1},
    ),
    "td": Method(
        "Learns as it drives, by SARSA(lambda) with tile coding.",
        TemporalDifference,
        on_demand(f"{__name__}.temporal_difference:train"),
        BRIEFEST,
    ),
}

EXPERIMENTS = {"wcci-2008": WCCI_2008}
