"""Which trials each generation gets, and on which the result is tested."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import count, islice

from simulation.discipline import GENERATED, Discipline, Json, Venue
from simulation.errors import BadInput
from simulation.training.method import Job
from simulation.training.players import player_named
from simulation.training.policy import Player
from simulation.training.settings import SearchSettings
from simulation.training.trials import Trial

TEST_VENUES = 2
_GENERATIONS_APART = 5  # of the champions that a generation meets


class Schedule:
    """A method may override `trials`."""

    def __init__(self, job: Job, discipline: Discipline) -> None:
        self.job = job
        self.settings: SearchSettings = job.settings
        self.discipline = discipline.at(job.venues[0])
        for venue in (*job.venues, *self.test_venues):
            if (other := discipline.at(venue)) is not self.discipline:
                raise BadInput(
                    f"{venue.name} is for {other.title.lower()} and {job.venues[0].name} for "
                    f"{self.discipline.title.lower()}. Train on venues of one task."
                )
        if self.discipline.max_seats == 1 and (
            self.settings.opponents or self.settings.coevolution
        ):
            raise BadInput(f"{self.discipline.title} is played alone, so it takes no opponents.")
        self.opponents = [
            player_named(discipline, name, trusted=self.settings.trusted)
            for name in self.settings.opponents
        ]
        self.fixed_trials = self.on(job.venues, job.seed, self.opponents)

    @cached_property
    def test_venues(self) -> list[Venue]:
        trained = [venue.document for venue in self.job.venues]
        if self.settings.validation is None:
            made = (
                replace(self.discipline.generate_venue(seed), name=f"{GENERATED}{seed}")
                for seed in count(1)
            )
            return list(islice((v for v in made if v.document not in trained), TEST_VENUES))
        venues = [self.discipline.load_venue(name) for name in self.settings.validation]
        for venue in venues:
            if venue.document in trained:
                raise BadInput(f"{venue.name} is trained on, so it cannot be for validation.")
        return venues

    @cached_property
    def test_trials(self) -> list[Trial]:
        return self.on(self.test_venues, self.job.seed, self.opponents)

    @property
    def changes(self) -> bool:
        """If so, fitnesses of different generations cannot be compared."""
        return self.settings.fresh_seeds or self.settings.coevolution > 0

    def trials(self, generation: int, champions: Sequence[Player]) -> list[Trial]:
        """`champions` are the best of each generation so far."""
        if not self.changes:
            return self.fixed_trials
        later = self.settings.fresh_seeds * (generation + 1) * self.settings.repeats
        return self.on(self.job.venues, self.job.seed + later, self._rivals(champions))

    def final_trials(self, champions: Sequence[Player]) -> list[Trial]:
        """On which the entry is chosen."""
        if not self.changes:
            return self.trials(0, ())
        return self.on(self.job.venues, self.job.seed, self._rivals(champions))

    def _rivals(self, champions: Sequence[Player]) -> list[Player]:
        return [*self.opponents, *champions[::-_GENERATIONS_APART][: self.settings.coevolution]]

    def on(self, venues: Sequence[Venue], seed: int, rivals: Sequence[Player]) -> list[Trial]:
        """Rivals that do not fit into one match are met in several. The candidate starts last, and
        one place further up in each repeat."""
        room = max(self.discipline.max_seats - 1, 1)
        groups = [tuple(rivals[at : at + room]) for at in range(0, len(rivals), room)] or [()]
        return [
            Trial(venue, self.job.rules, seed + repeat, group, ~repeat % (len(group) + 1))
            for venue in venues
            for group in groups
            for repeat in range(self.settings.repeats)
        ]


def shortened_count(laps_or_ticks: int, effort: float) -> int:
    return max(round(laps_or_ticks * effort), 1)


def shortened_trial(trial: Trial, effort: float) -> Trial:
    """With that share of its laps or ticks."""
    length: Json = {
        name: shortened_count(trial.rules[name], effort)
        for name in ("laps", "ticks")
        if trial.rules.get(name)
    }
    return replace(trial, rules=trial.rules | length)
