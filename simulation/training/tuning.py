"""The method `tune`: any optimizer of real vectors, on a controller that the user names."""

import math
from dataclasses import replace

from simulation.discipline import Discipline
from simulation.errors import BadInput
from simulation.training.declared import Declared
from simulation.training.matches import play_matches
from simulation.training.method import Job, Trained
from simulation.training.players import policy_in, python_entry
from simulation.training.policy import Player, Policy
from simulation.training.search import Search
from simulation.training.settings import Tuning
from simulation.training.space import Space
from simulation.training.trials import Rollout

MOST_NUMBERS = 2000  # CMA-ES keeps the square of this
AGREEMENT = 0.01  # of a compiled policy's score with that of its match


class Tuned:
    """A controller that is set up for a search."""

    def __init__(self, job: Job, discipline: Discipline) -> None:
        settings: Tuning = job.settings
        entry = python_entry(discipline, settings.controller)
        if job.is_for_one_file and len(entry.files) > 1:
            raise BadInput(f"{settings.controller} has several files. Write a .zip or a folder.")
        policy = policy_in(discipline, settings.controller, entry)
        self.family = policy or Declared(entry, settings.ranges)
        has_own_ranges = policy and settings.ranges
        self.space = (
            Space.of(self.family.parameters, settings.ranges or {})
            if has_own_ranges
            else self.family.space()
        )
        self.search = Search(job, discipline, self.family)
        self._job, self._discipline = job, discipline

    def in_a_match(self, player: Player) -> Rollout:
        job, trial = self._job, self.search.schedule.fixed_trials[0]
        trusted = job.settings.trusted or isinstance(player.family, Policy)
        pairs, name = [(trial, player)], self._discipline.name
        return play_matches(name, pairs, None, workers=job.workers, trusted=trusted)[0]

    def refuse_unless_it_starts(self) -> None:
        first = self.in_a_match(Player(self.family, self.space.values))
        if first.failed and first.ticks <= 1:
            raise BadInput(f"{self._job.settings.controller} fails as it stands. {first.detail}")


def tune_controller(discipline: Discipline, job: Job) -> Trained:
    tuned = Tuned(job, discipline)
    family, space, search = tuned.family, tuned.space, tuned.search
    if space.dimensions > MOST_NUMBERS:
        raise BadInput(f"Tune at most {MOST_NUMBERS:,} numbers, not {space.dimensions:,}.")
    tuned.refuse_unless_it_starts()
    trained = search.through(space, to_beat=space.values)

    warnings = list(trained.warnings)
    if isinstance(family, Declared) and family.is_guessed:
        warnings.append(
            "With no RANGES, these were tuned from half to twice their values: "
            f"{', '.join(family.parameters)}."
        )
    if isinstance(family, Policy):
        real = tuned.in_a_match(Player(family, search.best))
        compiled = trained.venues[0]["matches"][0]["score"]
        if real.failed or not math.isclose(real.outcome.score, compiled, rel_tol=AGREEMENT):
            warnings.append(
                f"It scores {compiled:g} compiled and {real.outcome.score:g} in a match. Its "
                f"Controller must do no more than call begin and policy. {real.detail}".rstrip()
            )
    return replace(trained, warnings=tuple(warnings))
