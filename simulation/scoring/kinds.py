"""The kinds of stage, by the name that a `StageSpec` gives."""

from simulation.scoring.knockout import Knockout
from simulation.scoring.ladder import Ladder
from simulation.scoring.league import League
from simulation.scoring.learning import Learning
from simulation.scoring.optimality import Optimality
from simulation.scoring.races import Melee, Races
from simulation.scoring.round_robin import RoundRobin
from simulation.scoring.sparring import Sparring
from simulation.scoring.stage import StageKind
from simulation.scoring.time_trial import SoloRuns, TimeTrial

KINDS: dict[str, StageKind] = {
    "time_trial": TimeTrial(),
    "races": Races(),
    "round_robin": RoundRobin(),
    "knockout": Knockout(),
    "ladder": Ladder(),
    "optimality": Optimality(),
    "league": League(),
    "sparring": Sparring(),
    "solo": SoloRuns(),
    "melee": Melee(),
    "learning": Learning(),
}
